"""The papers' tables in their own layouts, with our figures beside the printed ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import isnan, nan
from pathlib import Path

import pandas as pd

from rpht_bench.analysis.cells import NOT_COMPARABLE, VERDICTS, Entry, entry, metric_named
from rpht_bench.analysis.evidence import Evidence
from rpht_bench.analysis.published import Layout, contents, label, table_name
from rpht_bench.analysis.statistics import Estimate
from rpht_bench.analysis.summary import is_quick_look
from rpht_bench.files import csv_text, write_atomically
from rpht_bench.report.text_table import (
    TextCell,
    TextRow,
    TextTable,
    as_markdown,
    latex_float,
    markdown_text,
)
from rpht_bench.report.wording import NOT_RUN, listed, mean_sd, number, share, tally

CSV_COLUMNS = (
    *("dataset", "method", "metric", "published", "measured", "sd", "runs", "verdict"),
    *("low", "high", "unguarded", "unguarded_sd", "unguarded_verdict", "fell_back", "experiment"),
)
UNGUARDED_KEY = (
    "Unguarded is the ensemble's own figure; in brackets, how often the guard chose the base "
    "learner in its place."
)

Place = dict[str, str]  # some of dataset, method and metric


@dataclass(frozen=True)
class Table:
    key: str
    layout: Layout
    evidence: Evidence

    @property
    def name(self) -> str:
        return table_name(self.key)

    @property
    def stem(self) -> str:
        return "table_" + self.key.replace(".", "_").replace("-", "_")

    @cached_property
    def entries(self) -> dict[tuple[str, ...], Entry]:
        """By (data set, method, metric), wherever something was printed or planned."""
        layout = self.layout
        asked = [*product(layout.methods + layout.controls, layout.metrics), *layout.details]
        found = {
            (dataset, *what): entry(self.evidence, self.key, dataset, *what)
            for dataset, what in product(layout.datasets, asked)
        }
        return {place: each for place, each in found.items() if _has_content(each)}

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (e.ours.experiment for e in self.entries.values()))))

    @property
    def tally(self) -> dict[str, int]:
        """How many of the printed cells have each verdict."""
        verdicts = (each.verdict for each in self.entries.values() if each.printed)
        return tally(verdicts, (*VERDICTS, NOT_COMPARABLE, NOT_RUN))

    @property
    def cautions(self) -> list[str]:
        present = self.evidence.experiments
        quick = [name for name in self.sources if is_quick_look(present[name])]
        notes = [f"A quick look, with fewer runs than the protocol: {listed(quick)}."] * bool(quick)
        if missing := self.tally.get(NOT_RUN):
            cells = sum(self.tally.values())
            notes.append(f"No measurement yet for {missing} of {cells} printed cells.")
        return notes

    @property
    def notes(self) -> list[str]:
        guarded = any(each.ours.unguarded.runs for each in self.entries.values())
        return list(filter(None, [self.layout.note, UNGUARDED_KEY * guarded]))

    @cached_property
    def grids(self) -> list[TextTable]:
        layout = self.layout
        axes = {
            "dataset": layout.datasets,
            "method": layout.methods + layout.controls,
            "metric": layout.metrics,
        }
        side = axes.pop(layout.rows)
        places = [dict(zip(axes, names, strict=True)) for names in product(*axes.values())]
        heads = [axis for axis, names in axes.items() if len(names) > 1] or list(axes)[-1:]
        width = len(places) // layout.parts
        return [
            self._grid(side, places[i : i + width], heads) for i in range(0, len(places), width)
        ]

    def write(self, folder: Path) -> None:
        rows = [row for each in self.entries.values() for row in _csv_rows(each)]
        write_atomically(
            folder / f"{self.stem}.csv", csv_text(pd.DataFrame(rows, columns=CSV_COLUMNS))
        )

        notes = " ".join(self.cautions + self.notes)
        title = markdown_text(f"{self.name}: {self.layout.title}")
        blocks = (f"# {title}", *map(as_markdown, self.grids), markdown_text(notes))
        write_atomically(folder / f"{self.stem}.md", "\n\n".join(blocks).rstrip() + "\n")

        caption = f"{self.layout.title} (after {self.name})"
        floats = [
            latex_float(grid, caption + ", continued" * bool(index), notes)
            for index, grid in enumerate(self.grids)
        ]
        write_atomically(folder / f"{self.stem}.tex", "\n".join(floats))

    def _grid(self, side: list[str], places: list[Place], head_axes: list[str]) -> TextTable:
        layout, rows = self.layout, []
        for name in side:
            if layout.controls and name == layout.controls[0]:
                rows += [*self._details(places), TextRow(["Controls, not in the paper"])]
            own = list(self._rows(label(name), [place | {layout.rows: name} for place in places]))
            if name in layout.controls and not own:
                own = [TextRow([label(name), "ours"], [TextCell(NOT_RUN)] * len(places))]
            rows += own
        heads = [[self._head(place[axis]) for place in places] for axis in head_axes]
        stub = {"dataset": "Problem", "method": "Method", "metric": ""}[layout.rows]
        return TextTable([stub, ""], heads[-1], rows, groups=heads[0] if len(heads) > 1 else [])

    def _head(self, name: str) -> str:
        return (label(name) or "Value") + " (control)" * (name in self.layout.controls)

    def _details(self, places: list[Place]) -> Iterator[TextRow]:
        for method, metric in self.layout.details:
            yield from self._rows(
                f"{label(method)}: {label(metric).lower()}",
                [
                    place | {"method": method, "metric": metric}
                    if place["metric"] == self.layout.metrics[-1]
                    else {}
                    for place in places
                ],
            )

    def _rows(self, title: str, places: list[Place]) -> Iterator[TextRow]:
        """One row of the paper's: what it printed, what we measured, and that without the guard."""
        keys = [tuple(p.get(axis, "") for axis in ("dataset", "method", "metric")) for p in places]
        entries = [self.entries.get(key) for key in keys]
        for kind, draw in (("printed", _printed), ("ours", _ours), ("unguarded", _unguarded)):
            cells = [draw(each) if each else TextCell() for each in entries]
            if any(cell.text for cell in cells):
                yield TextRow([title, kind], cells, muted=kind == "printed")
                title = ""


def all_tables(evidence: Evidence) -> list[Table]:
    return [Table(key, layout, evidence) for key, layout in contents().tables.items()]


def judged(tables: list[Table]) -> list[Entry]:
    """The printed errors that have a verdict; one that several tables repeat counts once."""
    entries = (each for table in tables for each in table.entries.values())
    chosen = (each for each in entries if each.verdict in VERDICTS)
    return list({(e.dataset, e.method, e.metric, float(e.printed)): e for e in chosen}.values())


def _has_content(each: Entry) -> bool:
    """A metric that a method does not have, and that was not printed, is no missing cell."""
    ours = each.ours
    awaited = ours.planned > 0 and not ours.finished
    return bool(each.printed) or not isnan(ours.measured.mean) or awaited


def _printed(each: Entry) -> TextCell:
    return TextCell(each.printed + (each.printed_sd and f" ± {each.printed_sd}"))


def _ours(each: Entry) -> TextCell:
    ours, runs = each.ours, each.ours.measured.runs
    if isnan(ours.measured.mean):
        return TextCell("too few runs" if runs else "failed" if ours.failed else NOT_RUN)
    short = runs < ours.planned and metric_named(each.metric).spread
    return _figure(each, ours.measured, f"{runs} of {ours.planned} runs" * short)


def _unguarded(each: Entry) -> TextCell:
    if not each.ours.unguarded.runs:
        return TextCell()
    known = metric_named(each.metric).spread and not isnan(each.ours.fell_back)
    return _figure(each, each.ours.unguarded, share(each.ours.fell_back) * known)


def _figure(each: Entry, ours: Estimate, aside: str) -> TextCell:
    verdict = each.verdict_on(ours)
    if metric_named(each.metric).spread:
        text = mean_sd(ours.mean, ours.sd)
    elif each.metric == "p_mola_better":
        text = f"{ours.mean:.2f}"
    else:
        text = number(ours.mean) if each.method or each.metric == "p_global" else f"{ours.mean:g}"
    return TextCell(text, verdict * (verdict in VERDICTS), aside)


def _csv_rows(each: Entry) -> Iterator[tuple[object, ...]]:
    ours, measured, bare = each.ours, each.ours.measured, each.ours.unguarded
    runs = measured.runs if measured.runs or isnan(measured.mean) else nan  # a fact takes no runs
    yield (
        *(each.dataset, each.method, each.metric, each.printed, measured.mean, measured.sd, runs),
        *(each.verdict, measured.low, measured.high, bare.mean, bare.sd),
        *(each.verdict_on(bare) if bare.runs else "", ours.fell_back, ours.experiment),
    )
    if each.printed_sd:
        yield (
            *(each.dataset, each.method, f"{each.metric}_sd", each.printed_sd, measured.sd, nan),
            *(runs, NOT_COMPARABLE if measured.runs else NOT_RUN, nan, nan, bare.sd, nan),
            *("", ours.fell_back, ours.experiment),
        )
