"""Fill the templates. Whatever a template prints is escaped, in Markdown as in HTML."""

from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rpht_bench.files import Folder
from rpht_bench.report import wording
from rpht_bench.report.text_table import as_markdown, markdown_text

_PACKAGE = "rpht_bench.report"


def write_page(
    folder: Folder, name: str, template: str | None = None, package: str = _PACKAGE, **context: Any
) -> str:
    """Fill a template and write it as `name`. Return the name under which it was written.

    The default template is named after the page. It is looked up in the templates/ of `package`,
    and then among the report's.
    """
    page = render(template or f"{name}.jinja", package, page_name=name, **context)
    return folder.write(name, page)


def render(template: str, package: str = _PACKAGE, **context: Any) -> str:
    """Fill a template. A name that ends in .html.jinja or .md.jinja selects how text is escaped."""
    suffix = Path(template.removesuffix(".jinja")).suffix
    return _environment(suffix, package).get_template(template).render(context)


@cache
def _environment(suffix: str, package: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(_PACKAGE)]),
        autoescape=suffix == ".html",
        finalize=_markdown_unless_safe if suffix == ".md" else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "url": lambda path: Markup(quote(path)),
        "markdown_table": lambda table: Markup(as_markdown(table)),
        "agreeing": wording.agreeing,
        "counted": wording.counted,
        "listed": wording.listed,
        "settings": wording.settings,
    }
    return environment


def _markdown_unless_safe(value: object) -> str:
    return value if isinstance(value, Markup) else markdown_text(value)
