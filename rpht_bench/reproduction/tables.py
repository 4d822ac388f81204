"""Lay out the papers' tables, with each setup's values beside the printed ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from math import ceil, isnan

from rpht_bench.files import csv_text
from rpht_bench.report.names import dataset_label
from rpht_bench.report.text_table import (
    TextCell,
    TextRow,
    TextTable,
    as_markdown,
    latex_float,
    markdown_text,
)
from rpht_bench.report.wording import NOTHING, interval, mean_sd, number, share, tally
from rpht_bench.reproduction.cells import ERROR_VERDICTS, CellKey, PrintedCell, table_cells
from rpht_bench.reproduction.protocol import fewer_repeats
from rpht_bench.reproduction.published import TableLayout, contents, row_label, table_name
from rpht_bench.reproduction.result_sets import ResultSet
from rpht_bench.reproduction.table_csv import table_frame
from rpht_bench.stats.estimates import Estimate
from rpht_bench.stats.verdicts import CONFIRMED, DIFFERS, NOT_RUN

VERDICTS = (*ERROR_VERDICTS, CONFIRMED, DIFFERS)
_STUBS = {"dataset": "Problem", "method": "Method", "metric": ""}
_MARKS = {
    "c": "was in view when the faithful setup was chosen, and is left out of the count of matches",
    "p": "was copied by the thesis from another paper, which had its own set-up (footnote 7)",
}


@dataclass(frozen=True, eq=False)
class PrintedTable:
    """One of the papers' tables, filled from one or more setups."""

    key: str
    setups: Sequence[ResultSet]  # the last one fills the CSV's columns that have no prefix

    @property
    def layout(self) -> TableLayout:
        return contents().tables[self.key]

    @property
    def name(self) -> str:
        return table_name(self.key)

    @property
    def stem(self) -> str:
        """The name of its files, without a suffix."""
        return "table_" + self.key.replace(".", "_").replace("-", "_")

    @cached_property
    def cells(self) -> dict[str, dict[CellKey, PrintedCell]]:
        """The cells of each setup, wherever something was printed or any setup planned runs."""
        by_setup = {setup.name: table_cells(setup, self.key) for setup in self.setups}
        used = {key for cells in by_setup.values() for key in cells if cells[key].has_content}
        return {
            setup: {key: cell for key, cell in cells.items() if key in used}
            for setup, cells in by_setup.items()
        }

    @property
    def sources(self) -> list[str]:
        """The results folders that fill it."""
        return list(dict.fromkeys(cell.source for cell in self._all_cells() if cell.source))

    def tally(self, setup: str) -> dict[str, int]:
        """Count one setup's verdicts, leaving out the calibration cells."""
        cells = self.cells[setup].values()
        return tally((cell.verdict for cell in cells if not cell.is_calibration), VERDICTS)

    @property
    def notes(self) -> list[str]:
        """The sentences that go under the table."""
        return [*filter(None, [self.layout.note]), *self._legend(), *self._cautions()]

    @cached_property
    def blocks(self) -> list[TextTable]:
        """The table cut into blocks, then its details, then how far the orders agree."""
        layout = self.layout
        axes = {
            "dataset": layout.datasets,
            "method": layout.methods + layout.controls,
            "metric": layout.metrics,
        }
        row_names = axes.pop(layout.rows)
        groups = [dict(zip(axes, names, strict=True)) for names in product(*axes.values())]
        width = ceil(len(groups) / layout.parts)
        blocks = [
            self._block(layout.rows, row_names, groups[start : start + width])
            for start in range(0, len(groups), width)
        ]
        if layout.details:
            details = [{"method": method, "metric": metric} for method, metric in layout.details]
            blocks.append(self._block("dataset", layout.datasets, details))
        return [block for block in [*blocks, self._orders()] if block.rows]

    def files(self) -> dict[str, str]:
        """Return its CSV, Markdown and LaTeX, by file name."""
        notes = " ".join(self.notes)
        title = markdown_text(f"{self.name}: {self.layout.title}")
        markdown = (f"# {title}", *map(as_markdown, self.blocks), markdown_text(notes))
        caption = f"{self.layout.title} (after {self.name})"
        floats = [latex_float(self.blocks[0], caption, notes)]
        floats += [latex_float(block, f"{caption}, continued", "") for block in self.blocks[1:]]
        return {
            f"{self.stem}.csv": csv_text(table_frame(self.cells)),
            f"{self.stem}.md": "\n\n".join(markdown).rstrip() + "\n",
            f"{self.stem}.tex": "\n".join(floats),
        }

    def _all_cells(self) -> list[PrintedCell]:
        return [cell for cells in self.cells.values() for cell in cells.values()]

    def _block(self, axis: str, row_names: list[str], groups: list[dict[str, str]]) -> TextTable:
        """Lay out one block. Its rows run along `axis`, and each group fixes the other two axes."""
        titles, heads, columns = [], [], []
        for group in groups:
            keys = [_cell_key(**group, **{axis: name}) for name in row_names]
            for head, column in self._columns(keys):
                titles.append(self._group_title(group))
                heads.append(head)
                columns.append(column)

        rows: list[TextRow] = []
        controls: list[TextRow] = []
        for position, name in enumerate(row_names):
            row = TextRow([_label(axis, name)], [column[position] for column in columns])
            if any(cell.text for cell in row.cells):
                (controls if name in self.layout.controls else rows).append(row)
        if controls:
            rows += [TextRow(["Controls, not in the paper"]), *controls]
        return TextTable([_STUBS[axis]], heads, rows, titles if any(titles) else [])

    def _group_title(self, group: dict[str, str]) -> str:
        names = {axis: name for axis, name in group.items() if name}
        if len(self.layout.datasets) == 1:  # the table's title already names it
            names.pop("dataset", None)
        return ": ".join(_label(axis, name) for axis, name in names.items())

    def _columns(self, keys: list[CellKey]) -> list[tuple[str, list[TextCell]]]:
        """Return a group's columns with their heads, leaving out those that would be empty."""

        def column(setup: str, text: Callable[[PrintedCell], TextCell]) -> list[TextCell]:
            cells = self.cells[setup]
            return [text(cells[key]) if key in cells else TextCell() for key in keys]

        columns = [("Printed", column(self.setups[0].name, self._printed_text))]
        for setup in self.cells:
            columns += [
                (_capitalised(setup), column(setup, _measured_text)),
                ("Unguarded", column(setup, _unguarded_text)),
                ("Fell back", column(setup, _fell_back_text)),
            ]
        return [(head, cells) for head, cells in columns if any(cell.text for cell in cells)]

    def _printed_text(self, cell: PrintedCell) -> TextCell:
        spread = f" ± {cell.printed_sd}" if cell.printed_sd else ""
        return TextCell(cell.printed + spread, mark=",".join(self._marks(cell)))

    def _marks(self, cell: PrintedCell) -> list[str]:
        applies = {"c": cell.is_calibration, "p": cell.method in self.layout.copied}
        return [mark for mark in _MARKS if cell.printed and applies[mark]]

    def _orders(self) -> TextTable:
        """Count the pairs in the printed order, for the metrics whose sizes cannot be compared."""
        rows = []
        for metric in dict.fromkeys(cell.metric for cell in self._all_cells()):
            definition = contents().metrics[metric]
            measures = {definition.label: _value_without_guard}
            if definition.counted_by:
                measures[f"{definition.label}, against our {definition.counted_by}"] = _work
            for label, measure in measures.items():
                counts = [
                    _pairs_in_order(cells.values(), metric, measure)
                    for cells in self.cells.values()
                ]
                if any(total for _, total in counts):
                    texts = [f"{same} of {total}" if total else NOTHING for same, total in counts]
                    rows.append(TextRow([label], [TextCell(text) for text in texts]))
        heads = [_capitalised(setup) for setup in self.cells]
        return TextTable(["Pairs in the printed order"], heads, rows)

    def _legend(self) -> Iterator[str]:
        cells = self._all_cells()
        for mark, meaning in _MARKS.items():
            if any(mark in self._marks(cell) for cell in cells):
                yield f"A value marked {mark} {meaning}."
        if any(cell.unguarded.runs for cell in cells):
            yield (
                "Unguarded is the ensemble's value without its guard, in the setup to its left. "
                "Fell back is how often the guard chose the base learner instead."
            )
        if any(cell.dataset in contents().one_split for cell in cells):
            yield (
                "The printed errors probably come from one split, so each is compared with the "
                "range in brackets, in which we expect 95% of single splits."
            )

    def _cautions(self) -> Iterator[str]:
        sources = self.sources
        for setup in self.setups:
            used = [results for results in setup.experiments.values() if results.name in sources]
            yield from fewer_repeats(setup.name, used)
            printed = [cell for cell in self.cells[setup.name].values() if cell.printed]
            missing = sum(cell.verdict == NOT_RUN for cell in printed)
            if missing:
                yield f"Not yet run in {setup.name}: {missing} of {len(printed)} printed cells."


def all_tables(setups: Sequence[ResultSet]) -> list[PrintedTable]:
    """Return all the papers' tables, filled from these setups."""
    return [PrintedTable(key, setups) for key in contents().tables]


def _cell_key(dataset: str, method: str, metric: str) -> CellKey:
    return dataset, method, metric


def _label(axis: str, name: str) -> str:
    if axis == "metric":
        return contents().metrics[name].label
    return dataset_label(name) if axis == "dataset" else row_label(name)


def _capitalised(setup: str) -> str:
    """Capitalise the first letter alone, since a variant's name holds a user's values."""
    return setup[0].upper() + setup[1:]


def _value_without_guard(cell: PrintedCell) -> float:
    """The papers have no guard, so its time must not count against a method."""
    return cell.unguarded.mean if cell.unguarded.runs else cell.measured.mean


def _work(cell: PrintedCell) -> float:
    return cell.work


def _pairs_in_order(
    cells: Iterable[PrintedCell], metric: str, measure: Callable[[PrintedCell], float]
) -> tuple[int, int]:
    """Count the pairs that we order as they are printed, and all the pairs that are not tied.

    A pair is two methods on one data set, or two data sets where only one method is printed.
    """
    printed = [cell for cell in cells if cell.metric == metric and cell.printed]
    if any(cell.is_error or cell.kind in (None, "exact") for cell in printed):
        return 0, 0
    has_several_methods = len({cell.method for cell in printed}) > 1
    groups = defaultdict(list)
    for cell in printed:
        if not isnan(measure(cell)):
            groups[cell.dataset if has_several_methods else ""].append(cell)
    agreements = [
        (float(first.printed) - float(second.printed)) * (measure(first) - measure(second)) > 0
        for group in groups.values()
        for first, second in combinations(group, 2)
        if float(first.printed) != float(second.printed)
    ]
    return sum(agreements), len(agreements)


def _measured_text(cell: PrintedCell) -> TextCell:
    measured = cell.measured
    if isnan(measured.mean):
        if measured.runs:
            return TextCell("too few runs")
        if cell.finished:  # the method has no such metric
            return TextCell(NOTHING)
        return TextCell("failed" if cell.failed else NOT_RUN)
    asides = []
    if cell.definition.spread and measured.runs < cell.planned:
        asides.append(f"{measured.runs} of {cell.planned} runs")
    if cell.is_error and cell.dataset in contents().one_split and measured.runs > 1:
        asides.append(interval(measured.of_one_run.low, measured.of_one_run.high))
    return _estimate_text(cell, measured, "; ".join(asides))


def _unguarded_text(cell: PrintedCell) -> TextCell:
    return _estimate_text(cell, cell.unguarded) if cell.unguarded.runs else TextCell()


def _fell_back_text(cell: PrintedCell) -> TextCell:
    is_shown = cell.unguarded.runs and cell.definition.spread
    return TextCell(share(cell.fell_back) if is_shown else "")


def _estimate_text(cell: PrintedCell, measured: Estimate, aside: str = "") -> TextCell:
    if cell.definition.spread:
        text = mean_sd(measured.mean, measured.sd)
    elif cell.definition.statistic == "p-value":
        text = f"{measured.mean:.2f}"
    elif cell.kind == "exact":
        text = f"{measured.mean:g}"
    else:
        text = number(measured.mean)
    verdict = cell.verdict_on(measured)
    return TextCell(text, verdict if verdict in VERDICTS else "", aside)
