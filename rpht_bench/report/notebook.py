"""Format an experiment's results as a fragment of HTML, for a notebook to show."""

import pandas as pd
from markupsafe import Markup

from rpht_bench.report import findings, lines, terms
from rpht_bench.report.lines import Line
from rpht_bench.report.names import AS_TYPED
from rpht_bench.report.variant import variant_section
from rpht_bench.results.folder import Results
from rpht_bench.stats.leaderboard import leaderboards
from rpht_bench.stats.suite import suites

# These classes stop MathJax 2 and 3 from typesetting a name between dollar signs.
_FRAGMENT = Markup('<div class="tex2jax_ignore mathjax_ignore">\n{}\n</div>')


def as_html(results: Results) -> str:
    """Show each data set's methods from best to worst, and their ranks over many data sets."""
    blocks, keys = [], []
    for suite in suites(leaderboards(results)):
        for board in [] if suite.is_summed_up else suite.leaderboards:
            rows = lines.method_lines(board, AS_TYPED, ranked=True)
            warnings = findings.dataset_warnings(board, AS_TYPED)
            blocks.append(_table(f"{board.dataset}: {board.metric.label}", rows))
            blocks.append(_paragraph(findings.best_method(board, AS_TYPED), *warnings))
            if board.comparisons:
                keys.append(terms.comparison_key(board, AS_TYPED))
            if "fell back" in rows[0]:
                keys.append(terms.GUARD)
        if suite.is_rankable:
            title = f"{suite.task}, over all data sets"
            warnings = findings.suite_warnings(suite, AS_TYPED) if suite.is_summed_up else []
            blocks.append(_table(title, lines.suite_lines(suite, AS_TYPED)))
            blocks.append(_paragraph(findings.overall(suite, AS_TYPED), *warnings))
            keys.append(terms.suite_key(suite, AS_TYPED))
    variant = variant_section(results, AS_TYPED)
    if variant.lines:
        blocks.append(_table("Against the default", variant.lines))
    if variant.changes:
        blocks.append(_paragraph(*variant.changes, variant.key))
    where = f"The setup is {findings.setup_name(results)}, and the report is in {results.folder}."
    blocks.append(_paragraph(*findings.cautions(results), *dict.fromkeys(keys), where))
    return str(_FRAGMENT.format(Markup("\n").join(blocks)))


def _table(title: str, rows: list[Line]) -> Markup:
    table = pd.DataFrame(rows).to_html(index=False, escape=True, border=0)
    return Markup("<p><b>{}</b></p>\n{}").format(title, Markup(table))


def _paragraph(*sentences: str) -> Markup:
    return Markup("<p>{}</p>").format(" ".join(sentences))
