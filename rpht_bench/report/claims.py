"""Test a user's claims, and tabulate the results of any claims for CSV files."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial

import pandas as pd

from rpht_bench.files import Folder
from rpht_bench.report.verdict_text import VerdictText
from rpht_bench.results.folder import Results
from rpht_bench.stats.claim_model import Claim
from rpht_bench.stats.claims import ClaimResult, evaluate
from rpht_bench.stats.comparisons import Comparison, Study
from rpht_bench.stats.scores import Scores

VERDICT_COLUMNS = (
    *("claim", "source", "statement", "setup", "effect", "low", "high", "p", "verdict"),
    *("share", "diverged", "turns_on", "flags"),
)
COMPARISON_COLUMNS = (
    *("claim", "source", "dataset", "effect", "low", "high", "p", "verdict", "method", "against"),
    *("metric", "expected", "reading", "runs", "fell_back", "claim_verdict", "statement"),
    *("raw_p", "printed"),
)
CHOICE_COLUMNS = (
    *("claim", "choice", "value", "effect", "low", "high", "verdict"),
    *("draws", "p", "turns_on"),
)


@dataclass(frozen=True, eq=False)
class Answer:
    """All that one study says of one claim."""

    name: str  # of the claim
    result: ClaimResult

    @property
    def text(self) -> VerdictText:
        return VerdictText(self.result)

    @cached_property
    def other_readings(self) -> list[ClaimResult]:
        """The results under the claim's further readings, which differ only if a guard ran."""
        claim, study = self.result.claim, self.result.study
        if not self.result.is_guarded:
            return []
        return [evaluate(claim, study, reading) for reading in claim.readings[1:]]

    @cached_property
    def beside(self) -> ClaimResult | None:
        """The same comparisons on the claim's second metric."""
        claim = self.result.claim
        if claim.beside is None:
            return None
        return evaluate(claim.measured_by(claim.beside), self.result.study)

    @property
    def further(self) -> dict[str, VerdictText]:
        """The results that are shown with the verdict but do not decide it, by their titles."""
        results = {
            f"{'with' if result.reading == 'guarded' else 'without'} the guard": result
            for result in self.other_readings
        }
        if self.beside and self.beside.deciding.effect.runs:
            results[f"in {str(self.result.claim.beside).replace('_', ' ')}"] = self.beside
        return {title: VerdictText(result) for title, result in results.items()}


def planned_scores(results: Results, dataset: str, method: str) -> Scores | None:
    """Return a method's scores on a data set, or None if the experiment did not plan them."""
    record = results.provenance.datasets.get(dataset)
    return Scores(results, dataset, method) if record and method in record.methods else None


def user_answers(results: Results) -> list[Answer]:
    """Test the claims that an experiment's spec names."""
    provenance = results.provenance
    settings = (f"{key}={value}" for key, value in provenance.variant.items())
    study = Study(
        name=" ".join([provenance.setup, *settings]),
        scores=partial(planned_scores, results),
        over="draws" if provenance.draws else "runs",
        # A dummy method is meant to guess, so it cannot diverge.
        is_baseline=lambda _, method: provenance.methods[method].role != "dummy",
    )
    return [
        Answer(name, evaluate(Claim(**entry), study)) for name, entry in provenance.claims.items()
    ]


def write_user_verdicts(results: Results, folder: Folder) -> list[Answer]:
    """Test the claims that an experiment's spec names, and write its verdicts.csv."""
    answers = user_answers(results)
    if answers:
        folder.write_csv("verdicts.csv", verdicts_frame(answers))
    else:
        folder.remove("verdicts.csv")
    return answers


def verdicts_frame(answers: Iterable[Answer]) -> pd.DataFrame:
    """Tabulate the verdicts, with a row for each answer."""
    rows = []
    for answer in answers:
        result = answer.result
        rows.append(
            _claim_columns(answer)
            | _effect_columns(result.deciding)
            | {
                "setup": result.study.name,
                "verdict": result.verdict,
                "share": result.share,
                "diverged": len(result.diverged) if result.draws else None,
                "turns_on": "; ".join(choice.name for choice in result.turns_on),
                "flags": "; ".join(answer.text.flags),
            }
        )
    return pd.DataFrame(rows, columns=VERDICT_COLUMNS).astype({"diverged": "Int64"})


def comparisons_frame(answers: Iterable[Answer]) -> pd.DataFrame:
    """Tabulate every test, and every comparison that went into an average, in each reading."""
    rows = []
    for answer in answers:
        for result in [answer.result, *answer.other_readings]:
            averages = result.tests if result.claim.over == "average" else []
            rows += [_comparison_row(answer, result, test, "average") for test in averages]
            rows += [_comparison_row(answer, result, c, c.datasets[0]) for c in result.singles]
    return pd.DataFrame(rows, columns=COMPARISON_COLUMNS)


def choices_frame(answers: Iterable[Answer]) -> pd.DataFrame:
    """Tabulate each claim's effect under each value of each choice."""
    rows = [
        _effect_columns(result.deciding)
        | {"claim": answer.name, "choice": choice.name, "value": value, "verdict": result.verdict}
        | {"draws": result.deciding.effect.runs, "p": choice.p, "turns_on": int(choice.turns)}
        for answer in answers
        for choice in answer.result.choices
        for value, result in choice.values.items()
    ]
    return pd.DataFrame(rows, columns=CHOICE_COLUMNS)


def _claim_columns(answer: Answer) -> dict[str, object]:
    claim = answer.result.claim
    return {"claim": answer.name, "source": claim.source, "statement": claim.statement}


def _effect_columns(test: Comparison) -> dict[str, object]:
    values = {"effect": test.effect.mean, "low": test.effect.low, "high": test.effect.high}
    return {name: test.rule.shown(value) for name, value in values.items()} | {"p": test.p}


def _comparison_row(
    answer: Answer, result: ClaimResult, test: Comparison, dataset: str
) -> dict[str, object]:
    rule = test.rule
    metric, expected = rule.metric, str(rule.expect)
    if rule.scale == "gain":
        metric, expected = "relative_fall_pct", f"at least {test.boundary:g}"
    elif rule.scale == "ratio":
        expected = f"ratio {'below' if test.side > 0 else 'above'} {rule.shown(test.boundary):g}"
    return (
        _claim_columns(answer)
        | _effect_columns(test)
        | {
            "dataset": dataset,
            "verdict": test.verdict,
            "method": ", ".join(test.methods),
            "against": ", ".join(test.rivals),
            "metric": metric,
            "expected": expected,
            "reading": result.reading,
            "runs": test.effect.runs,
            "fell_back": test.fell_back,
            "claim_verdict": result.verdict,
            "raw_p": test.raw_p,
            "printed": rule.shown(test.printed),
        }
    )
