"""Describe one fit of a recursive method, for standard output."""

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
    Member,
    Recursion,
)
from rpht_bench.report.wording import NOTHING, counted, listed

_CLASSES_SHOWN = 4
_MAX_NAME_LENGTH = 20
_TEXT_COLUMNS = {"classes learnt", "their clusters", "orders", "member", "test error"}


def explanation(title: str, sets: SplitData, facts: Facts) -> str:
    """Write the tables and sentences that `explain` prints."""
    if isinstance(facts, ClustererFacts):
        return "\n\n".join(_clusterer_paragraphs(title, sets, facts))
    return "\n\n".join(_classifier_paragraphs(title, sets, facts))


def module_name(decomposition: Decomposition, classes: Sequence[str]) -> str:
    """Name a module of OP-RPHS after its classes."""
    names = [_short_name(classes[label]) for label in decomposition.module_classes]
    return f"Module for {'class' if len(names) == 1 else 'classes'} {listed(names)}"


def _classifier_paragraphs(title: str, sets: SplitData, facts: ClassifierFacts) -> Iterator[str]:
    classes, is_blend = sets.split.data.classes, facts.members is not None
    yield (
        f"{title}: {len(sets.train)} training, {len(sets.validation)} validation "
        f"and {len(sets.test)} test patterns."
    )
    for decomposition in facts.decompositions:
        yield _decomposition_text(decomposition, classes)
    if is_blend:
        yield "This method does not route patterns. It blends the predictions of all its members."
    if facts.members:
        yield _table([_member_row(member) for member in facts.members])

    errors = {}
    if any(module.guard and module.guard.fell_back for module in facts.decompositions):
        errors["with the guard"] = facts.error
    errors["the blend" if is_blend else "the ensemble, as routed"] = facts.unguarded_error
    errors["under perfect routing"] = facts.perfect_error
    errors["the nearest neighbour alone"] = facts.neighbour_error
    yield _table([{"test error": name, "": _percent(error)} for name, error in errors.items()])
    expert = "member" if is_blend else "subnetwork"
    yield (
        f"Perfect routing sends each pattern to a {expert} that gets it right, if any does.\n"
        "It needs the labels, so it is a bound and not a result."
    )


def _decomposition_text(decomposition: Decomposition, classes: Sequence[str]) -> str:
    rows = []
    for level, recursion in enumerate(decomposition.recursions):
        row = _count_cells(level, recursion)
        row["units"] = NOTHING if recursion.units is None else str(recursion.units)
        row["validation error"] = _error_cell(recursion)
        row["classes learnt"] = _classes_cell(recursion, classes)
        rows.append(row)
    heading = f"{module_name(decomposition, classes)}:\n" if decomposition.module_classes else ""
    return f"{heading}{_table(rows)}\n{_guard_line(decomposition.guard)}"


def _clusterer_paragraphs(title: str, sets: SplitData, facts: ClustererFacts) -> Iterator[str]:
    (decomposition,) = facts.decompositions
    total, sampled = len(sets.train), decomposition.recursions[0].entered
    sample = f"; it trained on a sample of {sampled}" if sampled < total else ""
    yield f"{title}: {total} patterns{sample}."

    rows = []
    for level, recursion in enumerate(decomposition.recursions):
        row = _count_cells(level, recursion) | {"neurons": str(recursion.units)}
        if recursion.orders:
            row["orders"] = ", ".join(map(str, recursion.orders))
        row["their clusters"] = ", ".join(str(cluster + 1) for cluster in recursion.clusters)
        if facts.misassigned is not None:
            row["misassigned"] = _error_cell(recursion)
            row["classes learnt"] = _classes_cell(recursion, sets.split.data.classes)
        rows.append(row)
    yield f"{_table(rows)}\nGuard: none, because a clusterer has no labels to validate on."

    sizes = enumerate(np.bincount(facts.clusters), start=1)
    clusters = ", ".join(f"{cluster} ({size})" for cluster, size in sizes if size)
    yield f"Clusters, with their sizes: {clusters}."
    if facts.misassigned is not None:
        yield (
            f"Misassigned: {counted(facts.misassigned, 'pattern')} as merged, and "
            f"{facts.perfectly_merged} under perfect routing.\n"
            "Perfect routing gives each neuron the most frequent class among its patterns.\n"
            "It needs the labels, so it is a bound and not a result."
        )


def _member_row(member: Member) -> dict[str, str]:
    return {
        "member": member.name,
        "weight": f"{member.weight:.2f}",
        "validation error": _percent(member.validation_error),
    }


def _count_cells(level: int, recursion: Recursion) -> dict[str, str]:
    return {
        "recursion": str(level + 1),
        "in": str(recursion.entered),
        "learnt": str(recursion.learnt),
        "left": str(recursion.left),
    }


def _guard_line(guard: Guard | None) -> str:
    if guard is None:
        return "Guard: none."
    decision = "fell back on the base learner" if guard.fell_back else "kept the ensemble"
    return (
        f"Guard: {decision}. The validation error is {_percent(guard.ensemble)} for the ensemble "
        f"and {_percent(guard.base)} for the base learner."
    )


def _classes_cell(recursion: Recursion, names: Sequence[str]) -> str:
    counts = [f"{_short_name(names[label])} ({size})" for label, size in recursion.classes.items()]
    more = f" and {len(counts) - _CLASSES_SHOWN} more" if len(counts) > _CLASSES_SHOWN else ""
    return ", ".join(counts[:_CLASSES_SHOWN]) + more


def _short_name(label: str) -> str:
    """Fit a user's class label on one short line."""
    line = "".join(character if character.isprintable() else " " for character in label)
    return line if len(line) <= _MAX_NAME_LENGTH else f"{line[:12]}…{line[-7:]}"


def _error_cell(recursion: Recursion) -> str:
    if not recursion.n_scored:
        return NOTHING
    return f"{_percent(recursion.error)} of {recursion.n_scored}"


def _percent(error: float) -> str:
    return NOTHING if isnan(error) else f"{error:.1f}%"


def _table(rows: list[dict[str, str]]) -> str:
    alignment = ["left" if heading in _TEXT_COLUMNS else "right" for heading in rows[0]]
    return tabulate(rows, "keys", disable_numparse=True, colalign=alignment)
