"""Write an experiment's own page from its stored runs."""

import json
from collections.abc import Iterator
from importlib import import_module

import pandas as pd

from rpht_bench.analysis.summary import cautions, summarise
from rpht_bench.experiment.results import Results
from rpht_bench.files import Folder, csv_text, write_atomically
from rpht_bench.metrics import METRICS
from rpht_bench.report import experiment_page
from rpht_bench.report.figures import ranks, scores
from rpht_bench.report.figures.style import Plot
from rpht_bench.report.gallery import save_figures
from rpht_bench.report.pages import write_page


def build_experiment(results: Results) -> None:
    """summary.csv, pairs.csv, figures/ and report.html, in the experiment's own folder."""
    summary = summarise(results)
    write_atomically(results.folder / "summary.csv", csv_text(summary))
    sections = [experiment_page.section(results, summary, d) for d in results.provenance.datasets]
    write_atomically(
        results.folder / "pairs.csv", csv_text(pd.concat([each.pairs for each in sections]))
    )
    write_page(
        Folder(results.folder),
        "report.html",
        navigation={},
        provenance=results.provenance,
        cautions=cautions(results, summary),
        sections=sections,
        failures=experiment_page.failures(results),
        pictures=save_figures(
            _experiment_plots(results, summary), Folder(results.folder), _drawn_from(results)
        ),
    )


def _drawn_from(results: Results) -> bytes:
    record = results.provenance.model_dump_json(exclude={"written", "commit", "machine"})
    return json.dumps([results.name, record, results.runs.to_csv(), results.examples]).encode()


def _experiment_plots(results: Results, summary: pd.DataFrame) -> Iterator[Plot]:
    records = results.provenance.datasets
    yield from scores.plots(results, summary)
    signs = summary.dataset.map(
        lambda name: 1 if METRICS[records[name].metric].lower_is_better else -1
    )
    losses = summary.assign(loss=signs * summary["mean"])
    chapter = {"clustering": "8", "modern": "modern"}.get(results.name, "")
    yield from ranks.plots(losses.pivot(index="dataset", columns="method", values="loss"), chapter)
    for task in dict.fromkeys(record.task for record in records.values()):
        yield from import_module(f"rpht_bench.report.figures.{task}").plots(results)
