"""Give a bundled experiment's page and terminal table what the papers add to them."""

from rpht_bench.report.extras import NO_EXTRAS, Extras, FigureOptions
from rpht_bench.reproduction import beyond
from rpht_bench.reproduction.outline import outline
from rpht_bench.reproduction.published import printed_headline, table_name
from rpht_bench.results.folder import Results


def extras_for(results: Results) -> Extras:
    """Return an experiment's printed values, questions and figures. A user's study has none."""
    provenance = results.provenance
    if not provenance.bundled:
        return NO_EXTRAS
    printed = {}
    for dataset, record in provenance.datasets.items():
        for method in record.methods:
            headline = printed_headline(results, dataset, method)
            if headline:
                value, table = headline
                printed[dataset, method] = value, table_name(table)
    figures = {
        kind: FigureOptions(entry.citation, entry.methods, entry.name)
        for kind, entry in outline().figures_of(provenance.experiment).items()
    }
    if provenance.role != "beyond":
        return Extras(printed=printed, figures=figures)
    note = outline().suite_notes.get(provenance.experiment, "")
    if provenance.experiment == outline().held_out.experiment:
        return Extras(figures=figures, summary=beyond.held_out_section(results, note))
    questions = list(beyond.question_sections(beyond.rankable_suites(results)))
    return Extras(printed, questions, note, figures)
