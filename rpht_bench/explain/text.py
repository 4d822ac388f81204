"""One fit of a recursive method, for standard output."""

from collections.abc import Iterator, Sequence
from math import isnan

import numpy as np
from tabulate import tabulate

from rpht_bench.data.preprocessing import SplitData
from rpht_bench.explain.facts import (
    ClassifierFacts,
    ClustererFacts,
    Decomposition,
    Facts,
    Guard,
    Recursion,
)
from rpht_bench.report.wording import NOTHING, counted, listed

_CLASSES_SHOWN = 4
_NAME_LENGTH = 20


def explanation(title: str, parts: SplitData, facts: Facts) -> str:
    if isinstance(facts, ClustererFacts):
        return "\n\n".join(_of_clusterer(title, parts, facts))
    return "\n\n".join(_of_classifier(title, parts, facts))


def module_name(decomposition: Decomposition, classes: Sequence[str]) -> str:
    noun = "class" if len(decomposition.module) == 1 else "classes"
    return f"Module for {noun} {listed(_name(classes[c]) for c in decomposition.module)}"


def _of_classifier(title: str, parts: SplitData, facts: ClassifierFacts) -> Iterator[str]:
    classes, is_blend = parts.split.data.classes, facts.members is not None
    yield (
        f"{title}: {len(parts.train)} patterns train, {len(parts.validation)} validate "
        f"and {len(parts.test)} test."
    )
    for each in facts.decompositions:
        heading = [f"{module_name(each, classes)}:"] if each.module else []
        lines = [
            _sizes(level, recursion)
            | {
                "units": NOTHING if recursion.units is None else str(recursion.units),
                "validation error": _error_of(recursion),
                "classes learnt": _classes(recursion, classes),
            }
            for level, recursion in enumerate(each.recursions)
        ]
        yield "\n".join([*heading, _table(lines), _guard(each.guard)])
    if is_blend:
        yield "It routes nothing: every member answers, and their answers are blended."
    if facts.members:
        yield _table(
            [
                {"member": m.name, "weight": f"{m.weight:.2f}", "validation error": _pct(m.error)}
                for m in facts.members
            ]
        )
    errors = {}
    if any(each.guard and each.guard.fell_back for each in facts.decompositions):
        errors["with the guard"] = facts.error
    errors["the blend" if is_blend else "the ensemble, as routed"] = facts.unguarded_error
    errors["under perfect routing"] = facts.perfect_error
    errors["the nearest neighbour alone"] = facts.neighbour_error
    yield _table([{"test error": name, "": _pct(error)} for name, error in errors.items()])
    part = "member" if is_blend else "subnetwork"
    yield (
        f"Perfect routing sends each pattern to a {part} that gets it right, if any does.\n"
        "It needs the labels, so it is a bound and not a result."
    )


def _of_clusterer(title: str, parts: SplitData, facts: ClustererFacts) -> Iterator[str]:
    (decomposition,) = facts.decompositions
    total, seen = len(parts.train), decomposition.recursions[0].entered
    sample = f"; it trained on a sample of {seen}" if seen < total else ""
    yield f"{title}: {total} patterns{sample}."
    lines = []
    for level, recursion in enumerate(decomposition.recursions):
        line = _sizes(level, recursion) | {"neurons": str(recursion.units)}
        if recursion.orders:
            line["orders"] = ", ".join(map(str, recursion.orders))
        line["their clusters"] = ", ".join(str(cluster + 1) for cluster in recursion.joins)
        if facts.misassigned is not None:
            line["misassigned"] = _error_of(recursion)
            line["classes learnt"] = _classes(recursion, parts.split.data.classes)
        lines.append(line)
    yield f"{_table(lines)}\nGuard: none; a clusterer has no labels to validate on."
    sizes = np.bincount(facts.clusters)
    named = (f"{cluster + 1} ({size})" for cluster, size in enumerate(sizes) if size)
    yield f"Clusters, with their sizes: {', '.join(named)}."
    if facts.misassigned is not None:
        yield (
            f"Misassigned: {counted(facts.misassigned, 'pattern')} as merged, and "
            f"{facts.perfectly_merged} under perfect routing.\n"
            "There each neuron stands for the commonest class of the patterns that it takes.\n"
            "That needs the labels, so it is a bound and not a result."
        )


def _sizes(level: int, recursion: Recursion) -> dict[str, str]:
    counts = level + 1, recursion.entered, recursion.learnt, recursion.left
    return dict(zip(("recursion", "in", "learnt", "left"), map(str, counts), strict=True))


def _guard(guard: Guard | None) -> str:
    if guard is None:
        return "Guard: none."
    decision = "fell back on the base learner" if guard.fell_back else "kept the ensemble"
    return (
        f"Guard: {decision}. On validation the ensemble errs on {_pct(guard.ensemble)}, "
        f"and the base learner on {_pct(guard.base)}."
    )


def _classes(recursion: Recursion, names: Sequence[str]) -> str:
    counts = [f"{_name(names[c])} ({count})" for c, count in recursion.classes.items()]
    more = f" and {len(counts) - _CLASSES_SHOWN} more" if counts[_CLASSES_SHOWN:] else ""
    return ", ".join(counts[:_CLASSES_SHOWN]) + more


def _name(text: str) -> str:
    """A user's class, on one short line."""
    line = "".join(character if character.isprintable() else " " for character in text)
    return line if len(line) <= _NAME_LENGTH else f"{line[:12]}…{line[-7:]}"


def _error_of(recursion: Recursion) -> str:
    return f"{_pct(recursion.error)} of {recursion.judged}" if recursion.judged else NOTHING


def _pct(error: float) -> str:
    return NOTHING if isnan(error) else f"{error:.1f}%"


def _table(lines: list[dict[str, str]]) -> str:
    words = {"classes learnt", "their clusters", "orders", "member", "test error"}
    alignment = ["left" if head in words else "right" for head in lines[0]]
    return tabulate(lines, "keys", disable_numparse=True, colalign=alignment)
