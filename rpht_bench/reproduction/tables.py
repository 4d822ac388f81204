"""Lay out the papers' tables, with each setup's values beside the printed ones."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, product
from math import isnan
from operator import attrgetter
from textwrap import fill

from rpht_bench.files import csv_text
from rpht_bench.report.latex import latex_floats
from rpht_bench.report.names import dataset_label
from rpht_bench.report.text_table import (
    TERMINAL_WIDTH,
    TextCell,
    TextRow,
    TextTable,
    as_markdown,
    as_plain_text,
    markdown_text,
)
from rpht_bench.report.wording import NOTHING, interval, mean_sd, number, share, tally
from rpht_bench.reproduction.cells import (
    ERROR_VERDICTS,
    CellKey,
    PrintedCell,
    pairs_in_order,
    table_cells,
)
from rpht_bench.reproduction.printed_errors import error_anchor
from rpht_bench.reproduction.protocol import fewer_repeats
from rpht_bench.reproduction.published import (
    ERROR_KINDS,
    TableLayout,
    ValueKey,
    contents,
    row_label,
    table_name,
)
from rpht_bench.reproduction.result_sets import ResultSet, gather
from rpht_bench.reproduction.table_csv import table_frame
from rpht_bench.results.folder import Results
from rpht_bench.stats.estimates import Estimate
from rpht_bench.stats.verdicts import CONFIRMED, DIFFERS, MATCHES, NOT_RUN

VERDICTS = (*ERROR_VERDICTS, CONFIRMED, DIFFERS)
_STUBS = {"dataset": "Problem", "method": "Method", "metric": ""}
_MARKS = {
    "c": "was in view when the faithful setup was chosen, and is left out of the count of matches",
    "p": "was copied by the thesis from another paper, which had its own set-up (footnote 7)",
}


@dataclass(frozen=True, eq=False)
class PrintedTable:
    """One of the papers' tables, filled from named setups or from one variant of a user's."""

    key: str
    setups: Sequence[ResultSet]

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
        by_setup = {_column_name(setup): table_cells(setup, self.key) for setup in self.setups}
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
    def key_to_columns(self) -> str:
        """What the columns and the verdicts mean, for a table that is read outside the report."""
        sentences = [
            "Printed is the paper's value, faithful is our best guess at the authors' set-up, and "
            "strengthened uses modern training."
        ]
        if any(cell.is_error for cell in self._all_cells()):
            sentences.append(
                "An error (mean ± sd) matches if it is within 10% of the printed one and its 95% "
                "interval comes within 5%. Otherwise it is better or worse, or inconclusive if "
                "the interval includes the printed error."
            )
        if any(cell.metric.endswith("seconds") for cell in self._all_cells()):
            sentences.append("Our times are CPU seconds, so only their order can be compared.")
        return " ".join(sentences)

    @property
    def notes(self) -> list[str]:
        """The sentences that go under the table."""
        return [*filter(None, [self.layout.note]), *self._legend(), *self._cautions()]

    @cached_property
    def blocks(self) -> list[TextTable]:
        """A block for each of the paper's columns, errors first; then the details and orders."""
        layout, definitions = self.layout, contents().metrics
        axes = {
            "metric": sorted(
                layout.metrics, key=lambda metric: definitions[metric].judged_as not in ERROR_KINDS
            ),
            "dataset": layout.datasets,
            "method": layout.methods + layout.controls,
        }
        row_names = axes.pop(layout.rows)
        blocks = [
            self._block(layout.rows, row_names, dict(zip(axes, names, strict=True)))
            for names in product(*axes.values())
        ]
        blocks += [
            self._block("dataset", layout.datasets, {"method": method, "metric": metric})
            for method, metric in layout.details
        ]
        return [block for block in [*blocks, self._orders()] if block.rows]

    def as_text(self) -> str:
        """Write it for a terminal."""
        title, notes = f"{self.name}: {self.layout.title}", " ".join(self.notes)
        paragraphs = [
            fill(text, TERMINAL_WIDTH, break_on_hyphens=False)
            for text in (title, self.key_to_columns, notes)
        ]
        paragraphs[2:2] = [as_plain_text(block) for block in self.blocks]
        return "\n\n".join(filter(None, paragraphs)) + "\n"

    def as_csv(self) -> str:
        return csv_text(table_frame(self.cells))

    def as_markdown(self) -> str:
        title = markdown_text(f"{self.name}: {self.layout.title}")
        key, notes = markdown_text(self.key_to_columns), markdown_text(" ".join(self.notes))
        paragraphs = [f"# {title}", key, *map(as_markdown, self.blocks), notes]
        return "\n\n".join(filter(None, paragraphs)) + "\n"

    def as_latex(self) -> str:
        caption = f"{self.layout.title} (after {self.name})"
        label = self.key if self.key.startswith("mola") else f"thesis-{self.key}"
        variants = [setup.name for setup in self.setups if setup.variant]
        notes = " ".join([self.key_to_columns, *self.notes])
        return latex_floats(self.blocks, caption, notes, " ".join([label, *variants]))

    def files(self) -> dict[str, str]:
        """Return its CSV, Markdown and LaTeX, by file name."""
        return {
            f"{self.stem}.csv": self.as_csv(),
            f"{self.stem}.md": self.as_markdown(),
            f"{self.stem}.tex": self.as_latex(),
        }

    def _all_cells(self) -> list[PrintedCell]:
        return [cell for cells in self.cells.values() for cell in cells.values()]

    def _block(self, axis: str, row_names: list[str], fixed: dict[str, str]) -> TextTable:
        """Lay out one block. Its rows run along `axis`, and `fixed` gives the other two axes."""
        rows: list[TextRow] = []
        controls: list[TextRow] = []
        for name in row_names:
            key = _cell_key(**fixed, **{axis: name})
            cells = [cells[key] for cells in self.cells.values() if key in cells]
            if cells:
                section = controls if name in self.layout.controls else rows
                section += self._rows(_label(axis, name), cells)
        if controls:
            rows += [TextRow(["Controls, not in the paper"]), *controls]
        heads = ["Printed", *map(str.capitalize, self.cells), "Fell back"]
        block = TextTable([_STUBS[axis]], heads, rows, title=self._block_title(fixed))
        return _without_empty_columns(block)

    def _block_title(self, fixed: dict[str, str]) -> str:
        names = {axis: fixed[axis] for axis in _STUBS if fixed.get(axis)}
        if len(self.layout.datasets) == 1:  # the table's title already names it
            names.pop("dataset", None)
        return ": ".join(_label(axis, name) for axis, name in names.items())

    def _rows(self, label: str, cells: list[PrintedCell]) -> list[TextRow]:
        """Lay out one place's cell in each setup. A guarded error gets a second row, unguarded."""
        guarded = [cell for cell in cells if cell.unguarded.runs and cell.definition.spread]
        fell_back = TextCell(", ".join(share(cell.fell_back) for cell in guarded))
        measured = [self._linked(cell, _measured_text(cell)) for cell in cells]
        rows = [TextRow([label], [self._printed_text(cells[0]), *measured, fell_back])]
        if guarded:
            unguarded = [self._linked(cell, _unguarded_text(cell)) for cell in cells]
            rows.append(TextRow(["unguarded"], [TextCell(), *unguarded, TextCell()], indented=True))
        return rows

    def _linked(self, cell: PrintedCell, text: TextCell) -> TextCell:
        """Link an error that is not matched to its cause. A variant's errors have none."""
        is_judged = cell.printed and cell.kind in ERROR_KINDS and cell.measured.runs
        is_variant = any(setup.variant for setup in self.setups)
        if not (is_judged and text.text) or text.verdict == MATCHES or is_variant:
            return text
        place = ValueKey(self.key, cell.dataset, cell.method, cell.metric)
        return replace(text, anchor=error_anchor(place))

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
            measures = {definition.label: attrgetter("mean_without_guard")}
            if definition.counted_by:
                measures[f"{definition.label}, against our {definition.counted_by}"] = attrgetter(
                    "work"
                )
            for label, measure in measures.items():
                counts = [
                    pairs_in_order(cells.values(), metric, measure) for cells in self.cells.values()
                ]
                if any(total for _, total in counts):
                    texts = [f"{same} of {total}" if total else NOTHING for same, total in counts]
                    rows.append(TextRow([label], [TextCell(text) for text in texts]))
        heads = [setup.capitalize() for setup in self.cells]
        return TextTable(["Measure"], heads, rows, title="Pairs in the printed order")

    def _legend(self) -> Iterator[str]:
        yield from (f"The variant is {setup.name}." for setup in self.setups if setup.variant)
        cells = self._all_cells()
        for mark, meaning in _MARKS.items():
            if any(mark in self._marks(cell) for cell in cells):
                yield f"A value marked {mark} {meaning}."
        if any(cell.unguarded.runs for cell in cells):
            yield (
                "Our guard, which the thesis lacks, answers with the base learner when that has "
                "the better validation score. Fell back is how often it did, and unguarded is the "
                "method's own value."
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
            printed = [cell for cell in self.cells[_column_name(setup)].values() if cell.printed]
            missing = sum(cell.verdict == NOT_RUN for cell in printed)
            if missing:
                yield f"Not yet run in {setup.name}: {missing} of {len(printed)} printed cells."


def all_tables(setups: Sequence[ResultSet]) -> list[PrintedTable]:
    """Return all the papers' tables, filled from these setups."""
    return [PrintedTable(key, setups) for key in contents().tables]


def filled_tables(keys: Sequence[str], experiments: Iterable[Results]) -> list[PrintedTable]:
    """Fill tables from the named setups among these experiments, and then from each variant."""
    named, variants = gather(experiments)
    groups = [[setup for setup in named.values() if setup.experiments], *([v] for v in variants)]
    tables = (PrintedTable(key, setups) for key in keys for setups in groups)
    return [table for table in tables if table.sources]


def _cell_key(dataset: str, method: str, metric: str) -> CellKey:
    return dataset, method, metric


def _label(axis: str, name: str) -> str:
    if axis == "metric":
        return contents().metrics[name].label
    return dataset_label(name) if axis == "dataset" else row_label(name)


def _column_name(setup: ResultSet) -> str:
    return "variant" if setup.variant else setup.setup


def _without_empty_columns(table: TextTable) -> TextTable:
    full_rows = [row.cells for row in table.rows if row.cells]
    is_used = [any(cell.text for cell in column) for column in zip(*full_rows, strict=True)]
    rows = [replace(row, cells=list(compress(row.cells, is_used))) for row in table.rows]
    return replace(table, columns=list(compress(table.columns, is_used)), rows=rows)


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
    if cell.unguarded.runs and not cell.definition.spread:
        asides.append(f"unguarded {_unguarded_text(cell).text}")
    return _estimate_text(cell, measured, "; ".join(asides))


def _unguarded_text(cell: PrintedCell) -> TextCell:
    return _estimate_text(cell, cell.unguarded) if cell.unguarded.runs else TextCell()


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
