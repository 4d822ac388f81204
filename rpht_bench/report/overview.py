"""The overview of a results directory: what its experiments say of the papers."""

from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd

from rpht_bench.analysis import cells, claims
from rpht_bench.analysis.evidence import Evidence, gather
from rpht_bench.analysis.published import contents
from rpht_bench.analysis.sample import Sample
from rpht_bench.analysis.summary import cautions, is_quick_look, shortfalls, summarise
from rpht_bench.experiment.results import read_all
from rpht_bench.files import Folder, csv_text, write_atomically
from rpht_bench.report import studies
from rpht_bench.report.figures import agreement, ranks
from rpht_bench.report.figures.style import Plot
from rpht_bench.report.gallery import save_figures, saved_figures
from rpht_bench.report.pages import write_page
from rpht_bench.report.tables import all_tables, judged
from rpht_bench.report.wording import listed, tally


def build_overview(directory: Path, on_damage: Callable[[str], None] | None = None) -> None:
    """index.html and README.md; and, once a bundled experiment has run, tables/ and claims.csv."""
    found = read_all(directory, on_damage)
    summaries = {name: summarise(results) for name, results in found.items()}
    evidence = gather(found)
    tables, findings = all_tables(evidence), claims.findings(evidence)
    entries = judged(tables)

    # Tables that an earlier report wrote must not outlive the runs that they came from.
    if evidence.experiments or (directory / "tables" / f"{tables[0].stem}.csv").exists():
        write_atomically(directory / "claims.csv", csv_text(claims.as_frame(findings)))
        for table in tables:
            table.write(directory / "tables")

    context = {
        "experiments": found,
        "summaries": summaries,
        "evidence": evidence,
        "cautions": list(_cautions(evidence, summaries)),
        "states": {name: cautions(found[name], summaries[name]) for name in found},
        "findings": sorted(findings, key=lambda each: claims.VERDICTS.index(each.verdict)),
        "claim_tally": tally((f.verdict for f in findings if not f.claim.ours), claims.VERDICTS),
        "cell_tally": tally((each.verdict for each in entries), cells.VERDICTS),
        "tables": tables,
        "chapters": contents().chapters,
        "ranked": contents().ranking.experiments,
        "explanations": studies.explanations(evidence),
        "modern": studies.modern(evidence),
        "pictures": {name: saved_figures(results.folder) for name, results in found.items()},
        "overview": {
            p.stem: p for p in save_figures(_overview_plots(evidence, entries), Folder(directory))
        },
    }
    for page in ("index.html", "README.md"):
        write_page(Folder(directory), page, navigation={}, **context)


def _overview_plots(evidence: Evidence, entries: list[cells.Entry]) -> Iterator[Plot]:
    yield from agreement.plots(entries)
    ranking, errors = contents().ranking, {}
    for dataset in ranking.datasets:
        if results := evidence.holding(ranking.experiments, dataset):
            methods = results.provenance.datasets[dataset].methods
            errors[dataset] = {m: Sample(results, dataset, m).score.mean for m in methods}
    yield from ranks.plots(pd.DataFrame(errors).T)


def _cautions(evidence: Evidence, summaries: dict[str, pd.DataFrame]) -> Iterator[str]:
    """What qualifies the verdicts as a whole."""
    present = evidence.experiments
    if quick := [name for name, results in present.items() if is_quick_look(results)]:
        which = "every experiment" if len(quick) == len(present) else listed(quick)
        yield (
            f"This is a quick look: {which} ran fewer repeats than the protocol calls for. "
            "Intervals are wide, and verdicts may change."
        )
    for name in present:
        if problems := shortfalls(summaries[name]):
            yield f"In {name}: {'; '.join(problems)}."
    if outdated := evidence.outdated:
        yield (
            f"Left out, because a later experiment ran other code for the same methods: "
            f"{listed(outdated)}. Run again: rpht-bench run {' '.join(outdated)}"
        )
    needed = dict.fromkeys(name for t in contents().tables.values() for name in t.experiments)
    if present and (absent := [n for n in needed if n not in present and n not in outdated]):
        yield f"The tables also need: rpht-bench run {' '.join(absent)}"
