"""Describe the bundled methods, data sets and experiments, for `list` and `describe`."""

import inspect
import json
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pkgutil import resolve_name
from textwrap import fill

from tabulate import tabulate

from rpht_bench.errors import InputError, unknown
from rpht_bench.learners.core.parameters import docstring_sections
from rpht_bench.loading import catalogue
from rpht_bench.methods.registry import METHODS, Builtin
from rpht_bench.spec.bundled import bundled_specs
from rpht_bench.spec.model import parse_spec
from rpht_bench.yaml_file import read_yaml


def listing(kind: str) -> str:
    """Tabulate the bundled `datasets`, `methods` or `experiments`."""
    if kind == "datasets":
        rows = [(name, str(card.task), card.title) for name, card in catalogue.cards().items()]
        return tabulate(rows, ["name", "task", "title"])
    if kind == "methods":
        rows = [
            (name, ", ".join(method.classes), summary(method)) for name, method in METHODS.items()
        ]
        return tabulate(rows, ["name", "task", "summary"])
    specs = {name: parse_spec(read_yaml(path)) for name, path in bundled_specs().items()}
    table = [(name, len(spec.methods), spec.repeats, spec.title) for name, spec in specs.items()]
    return tabulate(table, ["name", "methods", "repeats", "title"])


def description(name: str) -> str:
    """Describe everything with this name: `vowel` is both a data set and an experiment."""
    blocks = list(_method(name, METHODS[name])) if name in METHODS else []
    if name in catalogue.cards():
        blocks.append(_dataset(name, catalogue.cards()[name]))
    if name in bundled_specs():
        spec = bundled_specs()[name].read_text(encoding="utf-8")
        blocks.append(f"The experiment {name}:\n\n{spec.rstrip()}")
    if not blocks:
        raise InputError(unknown("name", name, [*METHODS, *catalogue.cards(), *bundled_specs()]))
    return "\n\n\n".join(blocks)


def summary(method: Builtin) -> str:
    """Describe a built-in method in one line."""
    first = next(iter(method.classes.values()))
    return method.summary or str(resolve_name(first).__doc__).splitlines()[0]


def _method(name: str, method: Builtin) -> Iterator[str]:
    """Describe a method once for each task that it supports."""
    for task, target in method.classes.items():
        learner = resolve_name(target)
        if is_dataclass(learner):
            sections = docstring_sections(learner.__doc__ or "")
            about = "\n\n".join(
                f"{heading}:\n{sections[heading]}" if heading else sections[heading]
                for heading in ("", "Notes", "References")
                if sections.get(heading)
            )
            defaults = {
                field.name: (field.default, field.metadata.get("doc", ""))
                for field in reversed(fields(learner))
            }
        else:
            about = f"{target}; its own documentation explains the parameters."
            parameters = inspect.signature(learner).parameters.values()
            defaults = {p.name: (p.default, "") for p in parameters if p.default is not p.empty}
        rows = [
            (key, _shown(method, key, default), meaning)
            for key, (default, meaning) in defaults.items()
        ]
        table = tabulate(rows, ["parameter", "default", "meaning"], disable_numparse=True)
        heading = f"{name} ({task}, {target.rpartition(':')[2]}) {method.summary}".strip()
        yield f"{heading}\n\n{about}\n\n{table}"


def _shown(method: Builtin, parameter: str, default: object) -> str:
    if parameter in method.tune:
        return f"tuned from {json.dumps(method.tune[parameter])}"
    return json.dumps(method.params.get(parameter, default), default=repr)


def _dataset(name: str, card: catalogue.Card) -> str:
    data, _ = catalogue.load(name)
    facts = [
        ("task", card.task),
        ("shape", str(data)),
        *card.model_dump(include={"source", "credit", "licence", "sha256"}).items(),
        *(("caveat", caveat) for caveat in card.caveats),
    ]
    lines = [fill(f"{key:9}{text}", 100, subsequent_indent=" " * 9) for key, text in facts if text]
    return "\n".join([f"{name}: {card.title}", "", *lines])
