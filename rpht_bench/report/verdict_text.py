"""One verdict on a claim in words, with the table of its evidence."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import isnan

from rpht_bench.report.names import display_name
from rpht_bench.report.text_table import TextCell, TextRow, TextTable
from rpht_bench.report.wording import agreeing, counted, interval, listed, number, p_value, share
from rpht_bench.reproduction.published import contents
from rpht_bench.stats.claims import ClaimResult
from rpht_bench.stats.comparisons import Comparison
from rpht_bench.stats.estimates import ALPHA, Estimate
from rpht_bench.stats.verdicts import INCONCLUSIVE, NEGLIGIBLE, NOT_RUN, REFUTED
from rpht_bench.tasks.metrics import METRICS


@dataclass(frozen=True)
class ClaimResultText:
    finding: ClaimResult

    @property
    def verdict(self) -> str:
        return self.finding.verdict

    @property
    def title(self) -> str:
        finding = self.finding
        readings = {"guarded": ", with the guard", "unguarded": ", without the guard"}
        reading = readings.get(finding.reading, "") if finding.is_guarded else ""
        return finding.setup[0].upper() + finding.setup[1:] + reading

    @property
    def effect(self) -> str:
        """The deciding effect and its interval."""
        return _with_interval(self.finding.deciding.effect)

    @property
    def aside(self) -> str:
        """In a few words, what the effect and the verdict alone would leave puzzling."""
        test = self.finding.deciding
        if self.verdict == INCONCLUSIVE and not self.finding.is_complete:
            return "only partly run"
        if _lost_to_holm(test):
            return "not significant after Holm's correction"
        notes = ["real, but smaller than printed"] if test.is_real_but_smaller else []
        if rests_on := self.finding.rests_on:
            notes.append(f"rests on {display_name(rests_on[0])}")
        return "; ".join(notes)

    @property
    def reasons(self) -> str:
        if self.verdict == NOT_RUN:
            return "None of the runs that it needs has finished."
        parts = [*self._tally(), *self._deciding(), *self._against(), *self._lacking()]
        return " ".join(parts)

    @property
    def table(self) -> TextTable:
        finding = self.finding
        columns = ["Printed", "Effect", "95% interval", "p", "Runs", "Guard fell back", "Verdict"]
        rows = [_row(test, TextCell("", test.verdict, _holm_aside(test))) for test in finding.tests]
        if len(finding.singles) > len(finding.tests):
            rows.append(TextRow(["The parts of the average, which decide nothing alone"]))
            rows += [_row(single, _leaning(single)) for single in finding.singles]
        empty = {"Printed": all(isnan(each.printed) for each in finding.tests + finding.singles)}
        empty["Guard fell back"] = not finding.is_guarded
        kept = [index for index, head in enumerate(columns) if not empty.get(head)]
        rows = [TextRow(row.stubs, [row.cells[i] for i in kept if row.cells]) for row in rows]
        return TextTable(["Data set", "Comparison"], [columns[index] for index in kept], rows)

    def _tally(self) -> Iterator[str]:
        counts = Counter(test.verdict for test in self.finding.tests)
        if (total := counts.total()) > 1:
            parts = (f"{n} {agreeing(verdict, n)}" for verdict, n in counts.most_common())
            yield f"It has {total} tests: {', '.join(parts)}."

    def _deciding(self) -> Iterator[str]:
        finding, test = self.finding, self.finding.deciding
        where = "The"
        if len(finding.tests) > 1:
            on = "" if finding.singles else f" on {_shown(test.datasets)}"
            where = f"For {versus(test)}{on}, the"
        printed = "" if isnan(test.printed) else f", against a printed {number(test.printed)}"
        yield f"{where} {effect_name(test)} is {self.effect}{printed}."
        if test.verdict == NEGLIGIBLE:
            yield f"The whole interval lies within the margin of ±{number(test.margin)}."
        elif _lost_to_holm(test):
            tests = counted(len(finding.tests), "test")
            yield f"That is significant alone, but not after Holm's correction for {tests}."
        elif test.verdict == INCONCLUSIVE and not isnan(test.raw_p):
            yield f"The interval reaches both sides of {number(test.boundary)}."
        elif isnan(test.effect.low):
            yield "There are too few runs for a test."
        if test.is_real_but_smaller:
            yield "The effect is real, but smaller than printed."
        if finding.rests_on:
            dataset, rest = finding.rests_on
            without = _with_interval(rest.effect)
            yield f"It rests on {display_name(dataset)}: without that, it is {without}."

    def _against(self) -> Iterator[str]:
        """Name the parts of an average that go against the claim."""
        singles = self.finding.singles
        if len(singles) <= len(self.finding.tests):
            return
        totals = Counter(each.datasets[0] for each in singles)
        against = Counter(each.datasets[0] for each in singles if each.verdict == REFUTED)
        places = [
            display_name(name)
            + (f" ({n} of {totals[name]} comparisons)" if n < totals[name] else "")
            for name, n in against.items()
        ]
        if places:
            yield f"The runs go significantly against the claim on {listed(places)}."
        leaning = (each.datasets[0] for each in singles if each.excess > 0)
        if len(totals) > 1 and (others := [name for name in leaning if name not in against]):
            yield f"A comparison leans against it on {_shown(others)}."

    def _lacking(self) -> Iterator[str]:
        every = self.finding.singles or self.finding.tests
        if lacking := [each.datasets[0] for each in every if not each.effect.runs]:
            yield f"Runs are still missing on {_shown(lacking)}."


def effect_name(test: Comparison) -> str:
    if test.metric in METRICS:
        measure = METRICS[test.metric].label
    elif known := contents().metrics.get(test.metric):
        measure = known.label[0].lower() + known.label[1:]
    else:
        measure = test.metric
    if test.fall_pct is None:
        return f"difference in {measure}"
    return f"percentage fall in {measure.removesuffix(' (%)').removesuffix(' (s)')}"


def versus(test: Comparison) -> str:
    methods, rivals = (
        _shown(names) if len(names) < 3 else f"{len(names)} variants"
        for names in (test.methods, test.rivals)
    )
    return f"{methods} against {rivals}"


def _with_interval(effect: Estimate) -> str:
    if isnan(effect.low):
        return number(effect.mean) if effect.runs else ""
    size = max(abs(effect.low), abs(effect.high))
    return f"{number(effect.mean, size)} ({interval(effect.low, effect.high)})"


def _shown(names: Iterable[str]) -> str:
    return listed(map(display_name, names))


def _lost_to_holm(test: Comparison) -> bool:
    return test.verdict == INCONCLUSIVE and test.raw_p < ALPHA


def _holm_aside(test: Comparison) -> str:
    if test.missing:
        return "only partly run" if test.effect.runs else ""
    return f"{p_value(test.p)} after Holm" if test.raw_p < ALPHA and test.p > test.raw_p else ""


def _leaning(single: Comparison) -> TextCell:
    if single.verdict == REFUTED:
        return TextCell("goes against", tint=REFUTED)
    if not single.effect.runs:
        return TextCell(NOT_RUN)
    return TextCell("leans against", aside=_holm_aside(single)) if single.excess > 0 else TextCell()


def _row(test: Comparison, last: TextCell) -> TextRow:
    effect = test.effect
    ran = len(test.datasets) - len(test.missing) or len(test.datasets)
    where = _shown(test.datasets) if len(test.datasets) == 1 else f"Average of {ran}"
    size = max(abs(effect.low), abs(effect.high))
    texts = [
        *(number(test.printed, size), number(effect.mean, size), interval(effect.low, effect.high)),
        *(p_value(test.raw_p), str(effect.runs), share(test.fell_back)),
    ]
    return TextRow([where, versus(test)], [*map(TextCell, texts), last])
