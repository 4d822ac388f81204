"""Carry out one run, and score its predictions."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from rpht_bench import tasks
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import SplitData, prepare
from rpht_bench.data.splits import Split
from rpht_bench.digests import digest
from rpht_bench.learners.core.sharing import sharing
from rpht_bench.methods.pipeline import Fit, build_pipeline, fit_pipeline
from rpht_bench.results.outcome import Outcome, pack
from rpht_bench.spec.plan import Run
from rpht_bench.tasks.base import Predictions
from rpht_bench.tasks.decisions import BALANCED_ERROR, decide
from rpht_bench.tasks.row_variance import row_variance_columns


def fit_run(run: Run, data: Dataset) -> Fit:
    """Fit a run's pipeline on its split."""
    cell = run.cell
    pipeline = build_pipeline(cell.method, data.task, cell.scaling, run.learner_seed, cell.tuned_by)
    return fit_pipeline(pipeline, _split(run, data))


def execute(run: Run, data: Dataset, shared: dict[str, bytes]) -> Outcome:
    """Fit and score a run, and return all that the store keeps of it.

    The run reuses the work in `shared`, from earlier runs on the same split, and adds to it.
    """
    with sharing(shared):
        fit = fit_run(run, data)
    task, parts = tasks.task_named(data.task), fit.parts
    sizes = {f"n_{name}": len(getattr(fit.split, name)) for name in ("train", "validation", "test")}
    is_first_run = run.repeat == run.fold == 0
    return Outcome(
        "ok",
        values=sizes | fit.values,
        metrics=_score(run, parts, fit.predictions),
        scored_by=_scoring_digest(is_balanced=False),
        example=task.learner_plot_data(fit.learner, parts, fit.predictions) if is_first_run else {},
        packed=pack({"rows": parts.split.test, "true": parts.test.y, **fit.predictions}),
    )


def rescored(run: Run, data: Dataset, outcome: Outcome, metric: str) -> Outcome:
    """Bring a stored run's metrics up to date, for an experiment that ranks by `metric`.

    This trains nothing. If the metrics are up to date, it returns `outcome` itself.
    """
    scored_by = _scoring_digest(is_balanced=metric == BALANCED_ERROR)
    if outcome.scored_by == scored_by:
        return outcome
    needs_inputs = tasks.task_named(data.task).scores_inputs
    parts = prepare(_split(run, data), run.cell.scaling, encode=needs_inputs)
    predictions = dict(outcome.predictions)
    if "probabilities" in predictions and "priors" not in predictions:  # stored in format 2
        counts = np.bincount(parts.train.y, minlength=len(data.classes))
        predictions["priors"] = counts / counts.sum()
        outcome = replace(outcome, packed=pack(predictions))
    metrics = _score(run, parts, decide(predictions, metric))
    return replace(outcome, metrics=metrics, scored_by=scored_by)


def _split(run: Run, data: Dataset) -> Split:
    return run.cell.protocol.split(data, run.seed, run.repeat, run.fold)


def _score(run: Run, parts: SplitData, predictions: Predictions) -> dict[str, Any]:
    """Compute the metrics of the test set, and their standard errors."""
    data = parts.split.data
    metrics = tasks.task_named(data.task).score(parts, predictions)
    return metrics | row_variance_columns(
        parts.test.y,
        predictions,
        metrics,
        groups=None if data.groups is None else data.groups[parts.split.test],
        times=None if data.times is None else data.times[parts.split.test],
        keep_blocks=run.cell.protocol.test_sets == "fixed",
    )


@cache
def _scoring_digest(is_balanced: bool) -> str:
    """Identify the scoring code. Scoring is cheap, so any edit to that code has it done again."""
    files = [*sorted(Path(tasks.__file__).parent.glob("*.py")), Path(__file__)]
    return digest([file.read_text(encoding="utf-8") for file in files], is_balanced)
