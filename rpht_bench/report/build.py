"""Write an experiment's own page, tables and figures, from its stored runs."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import pandas as pd
from pydantic import BaseModel, ValidationError

from rpht_bench.errors import InputError
from rpht_bench.files import Folder
from rpht_bench.report import experiment_page, findings
from rpht_bench.report.claims import write_own_verdicts
from rpht_bench.report.gallery import intact, report_digest, save_figures
from rpht_bench.report.names import display_name
from rpht_bench.report.pages import write_page
from rpht_bench.report.paper_table import paper_table, write_tables
from rpht_bench.reproduction import beyond
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import Leaderboard, PairedTest, standings, varies_choices
from rpht_bench.stats.suite import MANY, Suite, suites

if TYPE_CHECKING:
    from rpht_bench.report.figures.style import Plot

_STAMP = ".built"


class Stamp(BaseModel):
    """What the report was last built from, and the files that it came to."""

    digest: str
    files: list[str]


def build_experiment(results: Results) -> None:
    """Write report.html, summary.csv, pairs.csv, table.* and figures/, unless they are current.

    If the examples are damaged, all that does not need them is written before InputError is raised.
    """
    folder = Folder(results.folder)
    index = "../" + Folder(results.folder.parent).free_name("index.html")
    shown = f"{results.provenance.model_dump(exclude={'written'})}{results.provenance.day}{index}"
    digest = report_digest(_drawn_from(results) + shown.encode(), folder)
    before = _last_built(folder)
    if before.digest == digest and intact(folder, before.files):
        return
    folder.remove(_STAMP)  # if we are stopped halfway, the files are of neither set of runs

    cautions = findings.cautions(results)
    try:
        examples = results.examples
    except InputError:
        name = results.examples_file.name
        cautions.append(f"{name} is damaged, so some figures are missing: run it again.")
        _write(results, {}, folder, cautions=cautions, index=index)
        raise
    files = _write(results, examples, folder, cautions=cautions, index=index)
    for name in set(before.files) - set(files):
        if not folder.is_foreign(name):
            folder.remove(name)
    folder.write(_STAMP, Stamp(digest=digest, files=files).model_dump_json())


def _last_built(folder: Folder) -> Stamp:
    try:
        return Stamp.model_validate_json((folder.path / folder.free_name(_STAMP)).read_bytes())
    except (FileNotFoundError, ValidationError):
        return Stamp(digest="", files=[])


def _write(results: Results, examples: dict[str, Any], folder: Folder, **context: Any) -> list[str]:
    found = standings(results)
    tasks = suites(found)
    tables = [paper_table(suite) for suite in tasks]
    summary = pd.concat([each.summary for each in found.values()])
    pairs = pd.DataFrame(
        [pair for each in found.values() for pair in each.pairs], None, PairedTest._fields
    )
    files = write_tables(results, tasks, tables, folder)
    files["summary.csv"] = folder.write_csv("summary.csv", summary)
    files["pairs.csv"] = folder.write_csv("pairs.csv", pairs)
    if claims := write_own_verdicts(results, folder):
        files["verdicts.csv"] = folder.free_name("verdicts.csv")

    ranked = [suite for suite in tasks if suite.is_rankable]
    asked = ranked if results.provenance.bundled else []
    together = [suite for suite in tasks if suite.is_summed_up]
    warnings = [text for each in together for text in findings.suite_warnings(each, display_name)]
    figures = save_figures(_plots(found, tasks, examples), folder, _drawn_from(results))
    page = write_page(
        folder,
        "report.html",
        provenance=results.provenance,
        title=findings.title(results),
        setup=findings.setup_name(results),
        files=files,
        tables=tables if len(found) > 1 and not varies_choices(results) else [],
        studies=[beyond.standing(suite) for suite in ranked],
        questions=[study for suite in asked for study in beyond.questions(suite)],
        own_claims=claims,
        sections=[experiment_page.section(own, examples.get(d, {})) for d, own in found.items()],
        many=len(found) >= MANY,
        summed_up=[suite.task for suite in together],
        warnings=warnings,
        failures=experiment_page.failures(results),
        figures=figures,
        **context,
    )
    return [page, *files.values(), *(name for each in figures for name in each.files.values())]


def _plots(
    found: dict[str, Leaderboard], tasks: list[Suite], examples: dict[str, Any]
) -> Iterator["Plot"]:
    from rpht_bench.report.figures.experiment import plots  # only if there is drawing to do

    yield from plots(found, tasks, examples)


def _drawn_from(results: Results) -> bytes:
    """All that the figures depend on."""
    unseen = {"written", "commit", "machine", "other_machines", "versions"}
    parts = [
        results.provenance.model_dump_json(exclude=unseen).encode(),
        repr(list(results.runs)).encode(),
        pd.util.hash_pandas_object(results.runs).to_numpy().tobytes(),
    ]
    with suppress(OSError):
        parts.append(results.examples_file.read_bytes())
    return b"".join(parts)
