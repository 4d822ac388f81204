"""Assemble printed.csv, the pages of printed errors and of inconsistencies, and their figures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import nan
from typing import TYPE_CHECKING, Any

import pandas as pd

from rpht_bench.files import csv_text
from rpht_bench.report.names import dataset_label
from rpht_bench.report.wording import NOTHING, interval, number
from rpht_bench.reproduction.accounts import (
    MATCHED,
    REACHED,
    Account,
    MatchCount,
    all_accounts,
    count_matches,
)
from rpht_bench.reproduction.causes import causes
from rpht_bench.reproduction.inconsistencies import inconsistencies, run_check
from rpht_bench.reproduction.published import PAPER_NAMES, contents, row_label
from rpht_bench.reproduction.result_sets import FAITHFUL, SETUPS, STRENGTHENED, ResultSet
from rpht_bench.reproduction.tables import PrintedTable
from rpht_bench.results.provenance import Paper
from rpht_bench.stats.verdicts import BETTER, INCONCLUSIVE, MATCHES, NOT_COMPARABLE, WORSE

if TYPE_CHECKING:
    from rpht_bench.report.figures.style import Plot

_UNMATCHED = (BETTER, WORSE, INCONCLUSIVE)


@dataclass(frozen=True, eq=False)
class PrintedReport:
    """What the report says of the papers' printed figures, apart from the tables themselves."""

    setups: Mapping[str, ResultSet]

    @cached_property
    def accounts(self) -> list[Account]:
        return all_accounts(self.setups[FAITHFUL], self.setups[STRENGTHENED])

    def count(self, paper: Paper) -> MatchCount:
        """Count the matches among one paper's printed errors."""
        return count_matches(self._accounts_of(paper))

    @property
    def counts(self) -> dict[str, MatchCount]:
        """The count of each paper under its name, and then of both."""
        by_paper = {name: self.count(paper) for paper, name in PAPER_NAMES.items()}
        return by_paper | {"Both": count_matches(self.accounts)}

    @cached_property
    def files(self) -> dict[str, str]:
        """The contents of its data files, by name."""
        return {"printed.csv": csv_text(pd.DataFrame(map(_csv_row, self.accounts)))}

    def pages(self, tables: Sequence[PrintedTable]) -> dict[str, tuple[str, str, dict[str, Any]]]:
        """Return each page's navigation label, template and context, by file name."""
        rows = {
            name: _page_rows(self._accounts_of(paper), tables)
            for paper, name in PAPER_NAMES.items()
        }
        checked = {
            name: (entry, run_check(entry, self.setups[FAITHFUL]))
            for name, entry in inconsistencies().items()
        }
        return {
            "printed.html": ("Printed errors", "printed.html", {"rows_by_paper": rows}),
            "inconsistencies.html": (
                "Inconsistencies",
                "inconsistencies.html",
                {"inconsistencies": checked},
            ),
        }

    def plots(self) -> Iterator["Plot"]:
        """Yield its figures. They depend on nothing that printed.csv does not hold."""
        from rpht_bench.reproduction.figures import agreement, spirals  # matplotlib loads slowly

        yield from agreement.plots(self.accounts)
        yield spirals.data_sets()

    def _accounts_of(self, paper: Paper) -> list[Account]:
        return [account for account in self.accounts if account.printed.paper == paper]


def _csv_row(account: Account) -> dict[str, object]:
    printed, draws, neighbour = account.printed, account.draw_range, account.nearest_neighbour
    draws_low, draws_high = draws.bounds if draws else (nan, nan)
    return {
        "paper": printed.paper,
        "tables": "; ".join(printed.tables),
        "dataset": account.form,
        "method": printed.method,
        "metric": printed.metric,
        "printed": printed.value,
        "status": account.status,
        "calibration": int(account.is_calibration),
        "counted": int(account.is_counted),
        "faithful": account.faithful.mean,
        "faithful_runs": account.faithful.runs,
        "faithful_verdict": account.verdict,
        "strengthened": account.strengthened.mean,
        "strengthened_verdict": account.verdict_on(account.strengthened),
        "nearest_neighbour": neighbour.mean,
        "nearest_neighbour_verdict": account.verdict_on(neighbour) if neighbour.runs else "",
        "draws": len(draws.errors) if draws else 0,
        "draws_low": draws_low,
        "draws_high": draws_high,
        "draws_near": draws.near if draws else nan,
        "in_range": int(draws.contains_printed) if draws else nan,
        "choice": account.choice,
        "cause": " ".join(causes(account)),
    }


def _page_rows(
    accounts: list[Account], tables: Sequence[PrintedTable]
) -> dict[str, list[dict[str, Any]]]:
    """Return the page's rows, under a heading for each data set and kind of error."""
    groups: dict[str, list[dict[str, Any]]] = {}
    for account in sorted(accounts, key=lambda account: account.status == NOT_COMPARABLE):
        printed, draws = account.printed, account.draw_range
        its_tables = [table for table in tables if table.key in printed.tables]
        quantity = contents().metrics[printed.metric].label
        is_matched_by_neighbour = account.verdict_on(account.nearest_neighbour) == MATCHES
        groups.setdefault(f"{dataset_label(printed.dataset)}: {quantity}", []).append(
            {
                "anchor": printed.anchor,
                "method": row_label(printed.method),
                "form": dataset_label(account.form) if account.form != printed.dataset else "",
                "tables": its_tables,
                "printed": f"{printed.value:g}",
                "is_calibration": account.is_calibration,
                "faithful": number(account.faithful.mean),
                "strengthened": number(account.strengthened.mean),
                "other_values": {
                    setup: dict(_other_values(account, its_tables, setup)) for setup in SETUPS
                },
                "range": interval(*draws.bounds) if draws else NOTHING,
                "status": account.status,
                "reached_by": _reached_by(account),
                "choice": account.choice,
                "cause": " ".join(causes(account)),
                "strengthened_differs": account.verdict_on(account.strengthened) in _UNMATCHED,
                "matches_1nn_too": account.status == MATCHED and is_matched_by_neighbour,
            }
        )
    return groups


def _reached_by(account: Account) -> str:
    """Say how few draws a reached error may rest on."""
    draws = account.draw_range
    if account.status != REACHED or account.verdict == MATCHES or draws is None:
        return ""
    return f"by {draws.near} of {len(draws.errors)} draws"


def _other_values(
    account: Account, tables: Sequence[PrintedTable], setup: str
) -> Iterator[tuple[str, str]]:
    """Yield, with a label, each other form in which these tables show one setup's error.

    A reader who follows a table's link must find the value that was in the table.
    """
    printed = account.printed
    for table, form in product(tables, contents().forms_of(printed.dataset)):
        for metric in (printed.metric, "accuracy"):
            cell = table.cells[setup].get((form, printed.method, metric))
            if cell is None or not cell.measured.runs:
                continue
            labels = [] if metric == printed.metric else [metric]
            labels += [] if form == account.form else ["other form"]
            if labels:
                yield ", ".join(labels), number(cell.measured.mean)
            if cell.unguarded.runs:
                yield ", ".join([*labels, "unguarded"]), number(cell.unguarded.mean)
