"""Say what `--set` changed, and tabulate the variant against its default."""

from dataclasses import dataclass

import pandas as pd

from rpht_bench.report import terms
from rpht_bench.report.lines import Line, verdict_cells, without_empty_columns
from rpht_bench.report.names import Names
from rpht_bench.report.wording import NOTHING, interval, listed, number
from rpht_bench.results.folder import Results
from rpht_bench.stats.variant import against_default
from rpht_bench.stats.verdicts import IDENTICAL
from rpht_bench.yaml_file import inline

_KEY = (
    "The means are over the splits that both finished, and the difference is the variant's minus "
    f"the default's. {terms.PAIRED_TEST.format(family='several methods')}"
)
_NOT_TRAINED = (
    "The default has no finished runs on these splits. To train it and compare the two, run the "
    "same command without --skip-default."
)
_NOT_PAIRED = (
    "The variant is not compared with the default, because the settings change the splits or "
    "replace a grid, so that no runs can be paired."
)


@dataclass(frozen=True, eq=False)
class VariantSection:
    """What a variant changes, and how it compares with its default. It is empty without `--set`."""

    changes: list[str]
    tests: pd.DataFrame  # as `against_default` returns them
    lines: list[Line]
    key: str

    @property
    def has_guard(self) -> bool:
        return any("unguarded" in metric for metric in self.tests.metric)


def variant_section(results: Results, names: Names) -> VariantSection:
    """Describe each setting, and test each method that the settings change."""
    tests = against_default(results)
    key = _KEY
    if tests.empty:
        key = _NOT_TRAINED if results.default else _NOT_PAIRED
        key = key if any(results.provenance.replaced.values()) else ""
    texts = changes(results, names)
    if len(tests) and set(tests.verdict) == {IDENTICAL}:
        texts.append("The settings change no score: every run scores just as the default's does.")
    lines = []
    for row in tests.itertuples():
        size, is_unguarded = max(abs(row.default), abs(row.variant)), "unguarded" in row.metric
        line = {"method": names.method(row.method) + (", unguarded" if is_unguarded else "")}
        line["data set"] = names.dataset(row.dataset) if tests.dataset.nunique() > 1 else NOTHING
        line["default"], line["variant"] = number(row.default, size), number(row.variant, size)
        line["difference"] = number(row.effect, size, sign="+")
        line["95% interval"] = interval(row.low, row.high)
        line["runs"] = str(row.runs)
        lines.append(line | verdict_cells(row))
    return VariantSection(texts, tests, without_empty_columns(lines), key)


def changes(results: Results, names: Names) -> list[str]:
    """Say what each setting replaced and in which methods, or that it changes nothing."""
    provenance, texts = results.provenance, []
    for setting, replaced in provenance.replaced.items():
        value = inline(provenance.variant[setting])
        if not replaced:
            texts.append(
                f"{setting}={value} changes nothing: these methods run the same without it."
            )
        for before in dict.fromkeys(replaced.values()):
            methods = listed(names.method(name) for name in replaced if replaced[name] == before)
            texts.append(f"Changed {setting} from {before} to {value} in {methods}.")
    return texts
