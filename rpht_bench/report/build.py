"""Write an experiment's page, tables and figures from its stored runs."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import pandas as pd
from pydantic import BaseModel, ValidationError

from rpht_bench.errors import InputError
from rpht_bench.files import Folder
from rpht_bench.methods.registry import METHODS
from rpht_bench.report import experiment_page, findings, terms
from rpht_bench.report.claims import write_user_verdicts
from rpht_bench.report.extras import NO_EXTRAS, Extras
from rpht_bench.report.gallery import intact, remove_files, report_digest, save_figures
from rpht_bench.report.lines import as_table, suite_section
from rpht_bench.report.names import Names
from rpht_bench.report.pages import write_page
from rpht_bench.report.paper_table import paper_table, write_tables
from rpht_bench.report.variant import variant_section
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import Leaderboard, leaderboards, varies_choices
from rpht_bench.stats.suite import MANY, Suite, suites

if TYPE_CHECKING:
    from rpht_bench.report.figures.style import Plot

_STAMP = ".built"


class Stamp(BaseModel):
    """A digest of what the report was last built from, and the files that were written."""

    digest: str = ""
    files: list[str] = []

    @classmethod
    def read(cls, folder: Folder, name: str) -> "Stamp":
        """Read a stamp. One that is missing or damaged is empty, and matches no digest."""
        try:
            return cls.model_validate_json(folder.read(name) or b"")
        except ValidationError:
            return cls()


def build_experiment(results: Results, extras: Extras | None = None) -> None:
    """Write an experiment's report into its folder, unless that is up to date.

    The report is report.html, summary.csv, pairs.csv, table.* and figures/. `extras` adds to the
    page, and can select the figures.

    Raises
    ------
    InputError
        If the plot data are damaged. Everything that does not need them is written first.
    """
    extras = extras or NO_EXTRAS
    folder, provenance = Folder(results.folder), results.provenance
    index = "../" + Folder(results.folder.parent).free_name("index.html")
    shown = repr((provenance.model_dump(exclude={"written"}), provenance.day, index, extras))
    default = runs_fingerprint(results.default) if results.default else b""
    digest = report_digest(_figure_inputs(results, extras) + shown.encode() + default)
    before = Stamp.read(folder, _STAMP)
    if before.digest == digest and intact(folder, before.files):
        return
    folder.remove(_STAMP)  # an interrupted build must not pass for an up-to-date one

    cautions = findings.cautions(results)
    try:
        plot_data = results.plot_data
    except InputError:
        name = results.plot_data_file.name
        cautions.append(f"{name} is damaged, so some figures are missing: run it again.")
        _write(results, {}, extras, folder, cautions=cautions, index=index)
        raise
    files = _write(results, plot_data, extras, folder, cautions=cautions, index=index)
    remove_files(folder, set(before.files) - set(files))
    folder.write(_STAMP, Stamp(digest=digest, files=files).model_dump_json())


def runs_fingerprint(results: Results) -> bytes:
    """Return bytes that change whenever an experiment's runs or its design do."""
    irrelevant = {"written", "commit", "machine", "other_machines", "versions"}
    return b"".join(
        [
            results.provenance.model_dump_json(exclude=irrelevant).encode(),
            repr(list(results.runs)).encode(),
            pd.util.hash_pandas_object(results.runs).to_numpy().tobytes(),
        ]
    )


def _write(
    results: Results, plot_data: dict[str, Any], extras: Extras, folder: Folder, **context: Any
) -> list[str]:
    boards = leaderboards(results)
    by_task = suites(boards)
    tables = [paper_table(suite) for suite in by_task]
    files = write_tables(results, by_task, tables, folder)
    for name, frame in csv_frames(results, boards).items():
        files[name] = folder.write_csv(name, frame)
    claims = write_user_verdicts(results, folder)
    if claims:
        files["verdicts.csv"] = folder.free_name("verdicts.csv")

    provenance = results.provenance
    names = Names(provenance)
    variant = variant_section(results, names)
    if variant.lines:
        files["variant.csv"] = folder.write_csv("variant.csv", variant.tests)
    first, *others = boards.values()
    is_choosing = not (others or provenance.bundled or provenance.draws or varies_choices(results))
    uses = [METHODS[method.use] for method in provenance.methods.values() if method.use in METHODS]
    summed_up = [suite for suite in by_task if suite.is_summed_up]
    plots = _plots(boards, by_task, plot_data, extras)
    figures = save_figures(plots, folder, _figure_inputs(results, extras))
    page = write_page(
        folder,
        "report.html",
        provenance=provenance,
        title=findings.title(results),
        terms=terms,
        abbreviations=experiment_page.abbreviations(results),
        glossary=experiment_page.glossary(results),
        has_setup=any(method.in_papers for method in uses),
        advice=findings.recommendation(first, names) if is_choosing and first.comparisons else "",
        variant=variant,
        variant_table=as_table(variant.lines),
        files=files,
        tables=tables if len(boards) > 1 and not varies_choices(results) else [],
        suites=[suite_section(suite, extras.suite_note) for suite in by_task if suite.is_rankable],
        summary=extras.summary,
        refitting=findings.refitting(results, names),
        extra_sections=list(extras.sections),
        user_claims=claims,
        sections=[
            experiment_page.dataset_section(board, plot_data.get(dataset, {}), extras)
            for dataset, board in boards.items()
        ],
        many=len(boards) >= MANY,
        summed_up=[suite.task for suite in summed_up],
        warnings=[text for suite in summed_up for text in findings.suite_warnings(suite, names)],
        failures=experiment_page.failures(results),
        figures=figures,
        **context,
    )
    return [page, *files.values(), *(name for figure in figures for name in figure.files.values())]


def csv_frames(results: Results, boards: dict[str, Leaderboard]) -> dict[str, pd.DataFrame]:
    """Return the content of summary.csv, pairs.csv and, for a study with draws, choices.csv."""
    frames = {
        "summary.csv": [board.summary for board in boards.values()],
        "pairs.csv": [board.pairs.assign(dataset=name) for name, board in boards.items()],
    }
    if results.provenance.draws:
        frames["choices.csv"] = [board.by_choice for board in boards.values()]
    # An empty frame is left out, since it would turn the others' numbers into objects.
    joined = {
        name: pd.concat([frame for frame in group if len(frame)] or group[:1])
        for name, group in frames.items()
    }
    return {name: frame.set_index("dataset").reset_index() for name, frame in joined.items()}


def _plots(
    boards: dict[str, Leaderboard], by_task: list[Suite], plot_data: dict[str, Any], extras: Extras
) -> Iterator["Plot"]:
    from rpht_bench.report.figures.experiment import plots  # matplotlib is slow to import

    yield from plots(boards, by_task, plot_data, extras)


def _figure_inputs(results: Results, extras: Extras) -> bytes:
    inputs = runs_fingerprint(results) + repr((extras.printed, extras.figures)).encode()
    with suppress(OSError):
        inputs += results.plot_data_file.read_bytes()
    return inputs
