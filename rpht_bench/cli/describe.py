"""`rpht-bench list` and `rpht-bench describe`."""

import inspect
import json
from dataclasses import fields
from pkgutil import resolve_name
from textwrap import fill

from tabulate import tabulate

from rpht_bench.data import catalogue
from rpht_bench.errors import InputError, unknown
from rpht_bench.experiment.methods import METHODS, Method
from rpht_bench.experiment.spec import bundled_specs, parse_spec
from rpht_bench.experiment.yaml_file import read_yaml


def listing(kind: str) -> str:
    if kind == "datasets":
        rows = [(name, card.task, card.title) for name, card in catalogue.cards().items()]
        return tabulate(rows, ["name", "task", "title"])
    if kind == "methods":
        rows = [(name, method.task, _summary(method)) for name, method in METHODS.items()]
        return tabulate(rows, ["name", "task", "summary"])
    specs = {name: parse_spec(read_yaml(path)) for name, path in bundled_specs().items()}
    table = [(name, len(spec.methods), spec.repeats, spec.title) for name, spec in specs.items()]
    return tabulate(table, ["name", "methods", "repeats", "title"])


def description(name: str) -> str:
    if name in METHODS:
        return _method(name, METHODS[name])
    if name in catalogue.cards():
        return _dataset(name, catalogue.cards()[name])
    if name in bundled_specs():
        return bundled_specs()[name].read_text(encoding="utf-8")
    raise InputError(unknown("name", name, [*METHODS, *catalogue.cards(), *bundled_specs()]))


def _summary(method: Method) -> str:
    return method.summary or str(resolve_name(method.target).__doc__).splitlines()[0]


def _method(name: str, method: Method) -> str:
    if not method.target.startswith("rpht_bench.learners."):
        settings = json.dumps(method.params) if method.params else "its defaults"
        return f"{name} ({method.task}): {method.summary}\n\n{method.target}, with {settings}"
    learner = resolve_name(method.target)
    rows = [
        (each.name, json.dumps(method.params.get(each.name, each.default)), each.metadata["doc"])
        for each in reversed(fields(learner))
    ]
    table = tabulate(rows, ["parameter", "default", "meaning"], disable_numparse=True)
    heading = f"{name} ({method.task}, {learner.__name__}) {method.summary}".strip()
    return f"{heading}\n\n{inspect.getdoc(learner)}\n\n{table}"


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
