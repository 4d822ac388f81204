"""MkDocs hooks that assemble the site: the manual, the API reference and the reference report.

The site has the layout of the repository, so one relative link works in both.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from pygments.formatters import HtmlFormatter

import rpht_bench

ROOT = Path(__file__).resolve().parents[2]
REPORT = ROOT / "results" / "reference"
API = "docs/reference/api"
PUBLIC_NAMES = [name for name in rpht_bench.__all__ if not name.startswith("_")]

_RELATIVE_LINK = re.compile(r'(?:\]\(|<img src=")(?!https?:)([^)#"]+)')


class CopiedFile(File):
    """A file that is copied as it is, even if it is Markdown."""

    def is_documentation_page(self) -> bool:
        return False


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Replace the files of docs/ with those of the whole site, and keep the theme's."""

    def from_repository(path: Path, kind: type[File]) -> File:
        name = path.relative_to(ROOT).as_posix()
        return kind(name, str(ROOT), config.site_dir, config.use_directory_urls)

    pages = {ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "datasets" / "NOTICE.md"}
    pages |= set((ROOT / "docs").rglob("*.md"))
    copied = {path for page in pages for path in _linked_files(page)} - pages
    copied |= {path for path in REPORT.rglob("*") if path.is_file()}
    copied |= set((ROOT / "docs" / "theme").glob("manual.*"))
    code_style = HtmlFormatter(style="friendly").get_style_defs(".highlight")
    return Files(
        [
            *(file for file in files if file.src_dir != config.docs_dir),
            *(from_repository(path, File) for path in sorted(pages)),
            *(from_repository(path, CopiedFile) for path in sorted(copied)),
            *(_api_page(name, config) for name in PUBLIC_NAMES),
            File.generated(config, "css/code.css", content=code_style),
        ]
    )


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """Link to what only the site can show: the report as HTML, and each public name's page."""
    if page.file.src_uri == f"{API}.md":
        for name in PUBLIC_NAMES:
            markdown = markdown.replace(f"`{name}`", f"[`{name}`](api/{name}.md)")
    markdown = markdown.replace("results/reference/README.md", "results/reference/index.html")
    return re.sub(r"(results/reference/[^/)]+)/table\.md", r"\1/report.html", markdown)


def _linked_files(page: Path) -> Iterator[Path]:
    """Yield the files that a page links to. MkDocs reports any link that leads nowhere."""
    for link in _RELATIVE_LINK.findall(page.read_text(encoding="utf-8")):
        path = (page.parent / link).resolve()
        if path.is_file():
            yield path


def _api_page(name: str, config: MkDocsConfig) -> File:
    content = f"---\ntitle: {name}\n---\n::: rpht_bench.{name}\n"
    inclusion = InclusionLevel.NOT_IN_NAV
    return File.generated(config, f"{API}/{name}.md", content=content, inclusion=inclusion)
