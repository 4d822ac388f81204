"""The papers' tables, with each setup's values beside the printed ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import isnan, nan

import pandas as pd

from rpht_bench.files import csv_text
from rpht_bench.report.names import display_name
from rpht_bench.report.text_table import (
    TextCell,
    TextRow,
    TextTable,
    as_markdown,
    latex_float,
    markdown_text,
)
from rpht_bench.report.wording import NOTHING, interval, mean_sd, number, share, tally
from rpht_bench.reproduction.cells import (
    ERROR_VERDICTS,
    CellKey,
    PrintedCell,
    pairs_in_order,
    printed_metric,
    table_cells,
)
from rpht_bench.reproduction.protocol import fewer_repeats
from rpht_bench.reproduction.published import TableLayout, contents, table_name
from rpht_bench.reproduction.result_sets import ResultSet
from rpht_bench.stats import verdicts
from rpht_bench.stats.estimates import Estimate
from rpht_bench.stats.verdicts import NOT_COMPARABLE, NOT_RUN

CSV_COLUMNS = (
    *("dataset", "method", "metric", "published", "measured", "sd", "runs", "verdict"),
    *("low", "high", "unguarded", "unguarded_sd", "unguarded_verdict", "fell_back", "experiment"),
)
# What a further setup adds, by the column that it mirrors.
FURTHER_COLUMNS = {"measured": "", "sd": "_sd", "runs": "_runs", "verdict": "_verdict"}
VERDICTS = (*ERROR_VERDICTS, verdicts.CONFIRMED, verdicts.DIFFERS)
_AXES = ("dataset", "method", "metric")
_MARKS = {
    "c": "was in view when the faithful setup was chosen, and is left out of the count of matches",
    "p": "was copied by the thesis from another paper, which had its own set-up (footnote 7)",
}


@dataclass(frozen=True, eq=False)
class PrintedTable:
    key: str
    setups: Sequence[ResultSet]  # the last fills the unprefixed columns of the CSV

    @property
    def layout(self) -> TableLayout:
        return contents().tables[self.key]

    @property
    def name(self) -> str:
        return table_name(self.key)

    @property
    def stem(self) -> str:
        return "table_" + self.key.replace(".", "_").replace("-", "_")

    @cached_property
    def cells(self) -> dict[str, dict[CellKey, PrintedCell]]:
        """By setup and place, wherever something was printed or planned."""
        found = {setup.name: table_cells(setup, self.key) for setup in self.setups}
        used = {place for own in found.values() for place, cell in own.items() if cell.has_content}
        return {
            name: {place: cell for place, cell in own.items() if place in used}
            for name, own in found.items()
        }

    @property
    def sources(self) -> list[str]:
        found = (cell.source for own in self.cells.values() for cell in own.values())
        return list(dict.fromkeys(filter(None, found)))

    def tally(self, setup: str) -> dict[str, int]:
        cells = self.cells[setup].values()
        return tally((cell.verdict for cell in cells if not cell.is_calibration), VERDICTS)

    @property
    def notes(self) -> list[str]:
        return [*filter(None, [self.layout.note]), *self._keys(), *self._cautions()]

    @cached_property
    def blocks(self) -> list[TextTable]:
        """The table, cut into parts; then its details, and how far the orders agree."""
        layout = self.layout
        names = {
            "dataset": layout.datasets,
            "method": layout.methods + layout.controls,
            "metric": layout.metrics,
        }
        side = names.pop(layout.rows)
        groups = [dict(zip(names, each, strict=True)) for each in product(*names.values())]
        width = -(-len(groups) // layout.parts)
        blocks = [
            self._block(layout.rows, side, groups[start : start + width])
            for start in range(0, len(groups), width)
        ]
        if details := [{"method": method, "metric": metric} for method, metric in layout.details]:
            blocks.append(self._block("dataset", layout.datasets, details))
        return [block for block in [*blocks, self._orders()] if block.rows]

    def files(self) -> dict[str, str]:
        """Its CSV, Markdown and LaTeX, by file name."""
        notes = " ".join(self.notes)
        title = markdown_text(f"{self.name}: {self.layout.title}")
        markdown = (f"# {title}", *map(as_markdown, self.blocks), markdown_text(notes))
        caption = f"{self.layout.title} (after {self.name})"
        floats = [latex_float(self.blocks[0], caption, notes)]
        floats += [latex_float(block, f"{caption}, continued", "") for block in self.blocks[1:]]
        return {
            f"{self.stem}.csv": csv_text(self._frame()),
            f"{self.stem}.md": "\n\n".join(markdown).rstrip() + "\n",
            f"{self.stem}.tex": "\n".join(floats),
        }

    def _frame(self) -> pd.DataFrame:
        frames = {
            name: pd.DataFrame(
                [row for cell in cells.values() for row in _csv_rows(cell)],
                columns=[*CSV_COLUMNS, "calibration"],
            )
            for name, cells in self.cells.items()
        }
        _, frame = frames.popitem()
        for (name, further), (column, suffix) in product(frames.items(), FURTHER_COLUMNS.items()):
            frame.insert(len(frame.columns) - 1, name + suffix, further[column])
        return frame

    def _block(self, axis: str, side: list[str], groups: list[dict[str, str]]) -> TextTable:
        """`side` names the rows along `axis`; a group of columns fixes the other two axes."""
        columns: list[tuple[str, str, list[TextCell]]] = []
        for group in groups:
            places = [_place(group | {axis: name}) for name in side]
            said = {axis: name for axis, name in group.items() if name}
            if len(self.layout.datasets) == 1:  # the title has it
                said.pop("dataset", None)
            title = ": ".join(_label(*each) for each in said.items())
            columns += [(title, head, cells) for head, cells in self._columns(places)]
        rows = []
        for index, name in enumerate(side):
            cells = [column[index] for *_, column in columns]
            if any(cell.text for cell in cells):
                rows.append((name, TextRow([_label(axis, name)], cells)))
        body = [row for name, row in rows if name not in self.layout.controls]
        if controls := [row for name, row in rows if name in self.layout.controls]:
            body += [TextRow(["Controls, not in the paper"]), *controls]
        titles, heads = [title for title, *_ in columns], [head for _, head, _ in columns]
        stub = {"dataset": "Problem", "method": "Method", "metric": ""}[axis]
        return TextTable([stub], heads, body, titles if any(titles) else [])

    def _columns(self, places: list[CellKey]) -> Iterator[tuple[str, list[TextCell]]]:
        """Printed, then each setup with what its guard hid; none that would be empty."""
        columns = {}
        for name, own in self.cells.items():
            cells = [own.get(place) for place in places]
            columns["Printed", ""] = [self._printed(cell) if cell else TextCell() for cell in cells]
            for head, draw in (
                (name[0].upper() + name[1:], _measured),
                ("Unguarded", _unguarded),
                ("Fell back", _fell_back),
            ):
                columns[head, name] = [draw(cell) if cell else TextCell() for cell in cells]
        return ((head, cells) for (head, _), cells in columns.items() if any(c.text for c in cells))

    def _printed(self, cell: PrintedCell) -> TextCell:
        spread = f" ± {cell.printed_sd}" if cell.printed_sd else ""
        return TextCell(cell.printed + spread, mark=",".join(self._marks(cell)))

    def _marks(self, cell: PrintedCell) -> list[str]:
        applies = {"c": cell.is_calibration, "p": cell.method in self.layout.copied}
        return [mark for mark in _MARKS if cell.printed and applies[mark]]

    def _orders(self) -> TextTable:
        rows = []
        for metric in dict.fromkeys(metric for *_, metric in next(iter(self.cells.values()))):
            counts = [_pairs_in_order(own, metric) for own in self.cells.values()]
            if any(total for _, total in counts):
                texts = (f"{agree} of {total}" if total else NOTHING for agree, total in counts)
                rows.append(TextRow([printed_metric(metric).label], [*map(TextCell, texts)]))
        heads = [name[0].upper() + name[1:] for name in self.cells]
        return TextTable(["Pairs in the printed order"], heads, rows)

    def _keys(self) -> Iterator[str]:
        cells = [cell for own in self.cells.values() for cell in own.values()]
        marks = {mark for cell in cells for mark in self._marks(cell)}
        yield from (f"A value marked {m} {meaning}." for m, meaning in _MARKS.items() if m in marks)
        if any(cell.unguarded.runs for cell in cells):
            yield (
                "Unguarded is the ensemble's own value in the setup to its left. Fell back is how "
                "often the guard chose the base learner in its place."
            )
        if any(cell.dataset in contents().one_split for cell in cells):
            yield (
                "The printed errors probably come from one split, so each is held against the "
                "range in brackets, in which we expect 95% of single splits."
            )

    def _cautions(self) -> Iterator[str]:
        for setup in self.setups:
            used = [each for each in setup.experiments.values() if each.name in self.sources]
            yield from fewer_repeats(setup.name, used)
            printed = [cell for cell in self.cells[setup.name].values() if cell.printed]
            if missing := sum(cell.verdict == NOT_RUN for cell in printed):
                yield f"Not yet run in {setup.name}: {missing} of {len(printed)} printed cells."


def all_tables(setups: Sequence[ResultSet]) -> list[PrintedTable]:
    return [PrintedTable(key, setups) for key in contents().tables]


def _place(names: dict[str, str]) -> CellKey:
    dataset, method, metric = (names[axis] for axis in _AXES)
    return dataset, method, metric


def _label(axis: str, name: str) -> str:
    return printed_metric(name).label if axis == "metric" else display_name(name)


def _pairs_in_order(cells: dict[CellKey, PrintedCell], metric: str) -> tuple[int, int]:
    """Where sizes cannot be compared: among a data set's methods, or one method's data sets."""
    own = [cell for cell in cells.values() if cell.metric == metric and cell.printed]
    if any(cell.is_error or cell.kind in (None, "exact") for cell in own):
        return 0, 0
    several = len({cell.method for cell in own}) > 1
    groups = defaultdict(list)
    for cell in own:
        if cell.dataset not in contents().printed_as:  # the other form of it stands for both
            groups[cell.dataset if several else ""].append(cell)
    counts = [pairs_in_order(group) for group in groups.values()]
    return sum(agree for agree, _ in counts), sum(total for _, total in counts)


def _measured(cell: PrintedCell) -> TextCell:
    ours = cell.measured
    if isnan(ours.mean):
        if ours.runs:
            return TextCell("too few runs")
        if cell.finished:  # the method has no such metric
            return TextCell(NOTHING)
        return TextCell("failed" if cell.failed else NOT_RUN)
    asides = []
    if printed_metric(cell.metric).spread and ours.runs < cell.planned:
        asides.append(f"{ours.runs} of {cell.planned} runs")
    if cell.is_error and cell.dataset in contents().one_split and ours.runs > 1:
        asides.append(interval(ours.of_one_run.low, ours.of_one_run.high))
    return _value(cell, ours, "; ".join(asides))


def _unguarded(cell: PrintedCell) -> TextCell:
    return _value(cell, cell.unguarded) if cell.unguarded.runs else TextCell()


def _fell_back(cell: PrintedCell) -> TextCell:
    is_shown = cell.unguarded.runs and printed_metric(cell.metric).spread
    return TextCell(share(cell.fell_back) if is_shown else "")


def _value(cell: PrintedCell, ours: Estimate, aside: str = "") -> TextCell:
    if printed_metric(cell.metric).spread:
        text = mean_sd(ours.mean, ours.sd)
    elif cell.metric == "p_mola_better":
        text = f"{ours.mean:.2f}"
    else:
        text = f"{ours.mean:g}" if cell.kind == "exact" else number(ours.mean)
    verdict = cell.verdict_on(ours)
    return TextCell(text, verdict if verdict in VERDICTS else "", aside)


def _csv_rows(cell: PrintedCell) -> Iterator[tuple[object, ...]]:
    ours, bare = cell.measured, cell.unguarded
    runs = ours.runs if ours.runs or isnan(ours.mean) else nan  # a fact takes no runs
    yield (
        *(cell.dataset, cell.method, cell.metric, cell.printed, ours.mean, ours.sd, runs),
        *(cell.verdict, ours.low, ours.high, bare.mean, bare.sd),
        *(cell.verdict_on(bare) if bare.runs else "", cell.fell_back, cell.source),
        int(cell.is_calibration),
    )
    if cell.printed_sd:
        yield (
            *(cell.dataset, cell.method, f"{cell.metric}_sd", cell.printed_sd, ours.sd, nan),
            *(runs, NOT_COMPARABLE if ours.runs else NOT_RUN, nan, nan, bare.sd, nan),
            *("", cell.fell_back, cell.source, 0),
        )
