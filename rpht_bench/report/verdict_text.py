"""Put the result of testing a claim into words and tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import isnan

from rpht_bench.report.names import dataset_label, method_label
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.wording import counted, interval, listed, number, p_value, share
from rpht_bench.results.provenance import Provenance
from rpht_bench.stats.claims import ChoiceEffect, ClaimResult
from rpht_bench.stats.comparisons import Comparison, Rule
from rpht_bench.stats.estimates import ALPHA
from rpht_bench.stats.verdicts import HOLDS, INCONCLUSIVE, NEGLIGIBLE, NOT_RUN, REFUTED
from rpht_bench.tasks.metrics import METRICS

MEANINGS = {
    HOLDS: "The runs support the claim.",
    REFUTED: "The runs contradict the claim.",
    NEGLIGIBLE: "Any effect is too small to matter.",
    INCONCLUSIVE: "The runs cannot tell.",
    NOT_RUN: "None of the runs that it needs has finished.",
}


@dataclass(frozen=True)
class VerdictText:
    """A claim's result in one study, as the pages show it."""

    result: ClaimResult

    @property
    def verdict(self) -> str:
        return self.result.verdict

    @property
    def meaning(self) -> str:
        return MEANINGS[self.verdict]

    @property
    def effect(self) -> str:
        """The effect of the deciding test, with its interval."""
        return _with_interval(self.result.deciding)

    @property
    def mean(self) -> str:
        """The effect of the deciding test alone."""
        return effect_text(self.result.deciding.rule, self.result.deciding.effect.mean)

    @property
    def subject(self) -> str:
        """What the deciding test compares, if the claim has other tests too."""
        test = self.result.deciding
        if len(self.result.tests) == 1 or not test.effect.runs:
            return ""
        varying = []
        if len({other.methods for other in self.result.tests}) > 1:
            varying.append(self._methods(test.methods))
        if len({other.rivals for other in self.result.tests}) > 1:
            varying.append(f"against {self._methods(test.rivals)}")
        if self.result.claim.over != "average" and len(self._all_datasets) > 1:
            varying.append(f"on {self._datasets(test.datasets)}")
        return " ".join(varying)

    @property
    def printed(self) -> str:
        """The effect in the papers' tables, or its range if the claim has several tests."""
        tests = self.result.tests
        values = [test.printed for test in tests if not isnan(test.printed)]
        if not values:
            return ""
        rule = tests[0].rule
        if self.result.claim.over == "best":
            values = [min(values, key=rule.excess)]
        ends = (effect_text(rule, end) for end in (min(values), max(values)))
        return " to ".join(dict.fromkeys(ends))

    @property
    def requirement(self) -> str:
        """What the effect is, and what the claim needs of it."""
        tests, over = self.result.tests, self.result.claim.over
        rules = {(test.rule.metric, test.rule.expect): test.rule for test in reversed(tests)}
        parts = [listed(f"{effect_name(rule)} {_needed(rule)}" for rule in rules.values())]
        if over == "average":
            parts.append("on average")
        if len(tests) > 1:
            parts.append(f"in {'any' if over == 'best' else 'each'} of {len(tests)} tests")
        return f"Needs a {', '.join(parts)}."

    @property
    def tally(self) -> str:
        """How many of the draws, or of the data sets, go the claim's way."""
        in_favour, total = self.result.tally
        unit = "draw" if self.result.study.over == "draws" else "data set"
        return f"{in_favour} of {counted(total, unit)} in favour" if total else ""

    @property
    def flags(self) -> list[str]:
        """What a reader must know before relying on the verdict."""
        return list(self._flags()) if self.verdict != NOT_RUN else []

    def _flags(self) -> Iterator[str]:
        result, test = self.result, self.result.deciding
        if not result.is_complete:
            lacking = (name for single in result.singles for name in single.missing)
            yield f"runs are missing on {self._datasets(lacking)}"
        if test.verdict == INCONCLUSIVE and test.raw_p < ALPHA:
            yield "not significant after Holm's correction"
        if self.verdict == HOLDS and test.falls_short:
            yield "smaller than printed"
        if self.verdict != HOLDS and len(result.tests) > 1:
            n_holding = sum(other.verdict == HOLDS for other in result.tests)
            if n_holding:
                yield f"holds in {n_holding} of its {len(result.tests)} tests"
        if result.rests_on:
            dataset, rest = result.rests_on
            mean = effect_text(rest.rule, rest.effect.mean)
            yield f"rests on {self._datasets([dataset])} ({mean} without it)"
        for verb, parts in zip(("holds", "fails"), result.disagreement, strict=True):
            if parts:
                places = (
                    f"{self._datasets(part.datasets)} ({effect_text(part.rule, part.effect.mean)})"
                    for part in parts
                )
                yield f"{verb} on {listed(places)}"
        yield from self._worse_than_printed()
        if result.diverged:
            draws = counted(len(result.diverged), "draw")
            yield f"where a baseline failed to learn, its result is left out ({draws})"

    def _worse_than_printed(self) -> Iterator[str]:
        poor = self.result.much_worse_than_printed
        methods = list(dict.fromkeys(method for _, method in poor))
        if len(methods) > 1:
            datasets = self._datasets(dataset for dataset, _ in poor)
            yield f"{self._methods(methods)} are much worse here than printed, on {datasets}"
        elif methods:
            places = (
                f"{self._datasets([dataset])} ({number(measured)} against {number(printed)})"
                for (dataset, _), (measured, printed) in poor.items()
            )
            yield f"{self._methods(methods)} is much worse here than printed, on {listed(places)}"

    def sides(self, choice: ChoiceEffect) -> str:
        """Give the effect under each value of a choice, from the most favourable to the least."""
        tests = {value: result.deciding for value, result in choice.values.items()}
        ordered = sorted(tests, key=lambda value: tests[value].excess)
        sides = (
            f"{value} gives {effect_text(tests[value].rule, tests[value].effect.mean)} "
            f"({choice.values[value].verdict})"
            for value in ordered
        )
        return f"{choice.name}: {', '.join(sides)}"

    @property
    def table(self) -> TextTable:
        """Every test, and below them the comparisons that went into an average."""
        result = self.result
        heads = ["Effect", "95% interval", "p", "Runs", "Verdict"]
        if any(not isnan(single.printed) for single in result.singles):
            heads.insert(0, "Printed")
        if result.is_guarded and result.reading != "unguarded":
            heads.insert(-1, "Guard fell back")
        rows = [self._row(test, heads, is_test=True) for test in result.tests]
        if len(result.singles) > len(result.tests) and result.study.over != "datasets":
            rows.append(TextRow(["The parts of the average, which decide nothing alone"]))
            rows += [self._row(single, heads, is_test=False) for single in result.singles]
        if result.study.over == "datasets":
            heads[heads.index("Runs")] = "Data sets"
        return TextTable(["Data set", "Comparison"], heads, rows)

    @property
    def choices_table(self) -> TextTable:
        """The deciding effect under each value of each choice."""
        turning = self.result.turns_on
        rows = []
        for choice in [*turning, *(c for c in self.result.choices if not c.turns)]:
            for position, (value, result) in enumerate(choice.values.items()):
                test = result.deciding
                cells = [
                    TextCell(effect_text(test.rule, test.effect.mean)),
                    TextCell(_interval(test)),
                    TextCell(str(test.effect.runs)),
                    TextCell(verdict=result.verdict),
                    TextCell("" if position else p_value(choice.p)),
                    TextCell("yes" if choice.turns and not position else ""),
                ]
                rows.append(TextRow(["" if position else choice.name, value], cells))
        heads = ["Effect", "95% interval", "Draws", "Verdict", "p that values differ", "Sensitive"]
        return TextTable(["Choice", "Value"], heads, rows)

    def _row(self, test: Comparison, heads: list[str], is_test: bool) -> TextRow:
        if is_test:
            after_holm = test.raw_p < ALPHA and test.p > test.raw_p
            aside = f"{p_value(test.p)} after Holm" if after_holm else ""
            verdict = TextCell(verdict=test.verdict, aside=aside)
        else:
            verdict = TextCell("against" if test.excess > 0 else "")
        cells = {
            "Printed": TextCell(effect_text(test.rule, test.printed)),
            "Effect": TextCell(effect_text(test.rule, test.effect.mean)),
            "95% interval": TextCell(_interval(test)),
            "p": TextCell(p_value(test.raw_p)),
            "Runs": TextCell(str(test.effect.runs)),
            "Guard fell back": TextCell(share(test.fell_back)),
            "Verdict": verdict,
        }
        place = self._datasets(test.datasets)
        if len(test.datasets) > 1:
            place = f"Over {len(test.by_dataset) or len(test.datasets)}"
        pair = f"{self._methods(test.methods)} against {self._methods(test.rivals)}"
        return TextRow([place, pair], [cells[head] for head in heads])

    @property
    def scope(self) -> str:
        """The data sets on which the claim was tested."""
        if self.result.study.over == "datasets":
            return counted(len(self._all_datasets), "data set")
        return self._datasets(self._all_datasets)

    @property
    def _all_datasets(self) -> list[str]:
        return list(dict.fromkeys(single.datasets[0] for single in self.result.singles))

    def _datasets(self, names: Iterable[str]) -> str:
        return listed(dataset_label(name, self._provenance(dataset=name)) for name in names)

    def _methods(self, names: Sequence[str]) -> str:
        if len(names) > 2:
            return f"{len(names)} methods"
        return listed(method_label(name, self._provenance(method=name)) for name in names)

    def _provenance(self, dataset: str = "", method: str = "") -> Provenance | None:
        """Find an experiment that ran this data set or this method, since it records the label."""
        for its_dataset, its_method in sorted(self.result.claim.names()):
            if dataset == its_dataset or method == its_method:
                scores = self.result.study.scores(its_dataset, its_method)
                if scores:
                    return scores.results.provenance
        return None


def effect_name(rule: Rule) -> str:
    """Name what an effect measures, such as "difference in test error (%)"."""
    measure = rule.metric.replace("_pct", " (%)").replace("_", " ")
    if rule.metric in METRICS:
        measure = METRICS[rule.metric].label
    if rule.scale == "difference":
        return f"difference in {measure}"
    measure = measure.removesuffix(" (%)")
    if rule.scale == "ratio":
        return f"ratio of {measure}"
    return f"percentage {'fall' if rule.wants_lower else 'rise'} in {measure}"


def _needed(rule: Rule) -> str:
    if rule.expect == "no effect":
        if isnan(rule.margin):
            return "within the margin"
        return f"between {effect_text(rule, -rule.margin)} and {effect_text(rule, rule.margin)}"
    boundary = rule.boundary(0)
    limit = "the margin" if isnan(boundary) else number(round(rule.shown(boundary), 10))
    return f"{'below' if rule.side(0) > 0 else 'above'} {limit}"


def effect_text(rule: Rule, effect: float) -> str:
    prefix = "×" if rule.scale == "ratio" and not isnan(effect) else ""
    suffix = "%" if rule.scale == "gain" and not isnan(effect) else ""
    return prefix + number(rule.shown(effect)) + suffix


def _interval(test: Comparison) -> str:
    return interval(test.rule.shown(test.effect.low), test.rule.shown(test.effect.high))


def _with_interval(test: Comparison) -> str:
    if not test.effect.runs:
        return ""
    if isnan(test.effect.low):
        return effect_text(test.rule, test.effect.mean)
    return f"{effect_text(test.rule, test.effect.mean)} ({_interval(test)})"
