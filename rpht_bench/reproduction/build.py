"""Write what the bundled experiments say of the papers: tables, verdicts, figures and pages."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from rpht_bench.files import Folder, csv_text
from rpht_bench.report.claims import ClaimText
from rpht_bench.report.gallery import SavedFigure, save_figures
from rpht_bench.report.pages import write_page
from rpht_bench.reproduction import beyond, protocol, studies
from rpht_bench.reproduction.answer import answers, by_paper
from rpht_bench.reproduction.cells import PrintedCell, distinct_errors
from rpht_bench.reproduction.published import claims, contents
from rpht_bench.reproduction.result_sets import STRENGTHENED, ResultSet
from rpht_bench.reproduction.sensitivity import Choices, all_variations, sensitivity_frame
from rpht_bench.reproduction.tables import PrintedTable, all_tables
from rpht_bench.stats.claims import comparisons_frame, evaluate_papers_claims, verdicts_frame
from rpht_bench.stats.scores import Scores

if TYPE_CHECKING:
    from rpht_bench.report.figures.style import Plot

Page = tuple[str, str, dict[str, Any]]  # its label in the navigation, its template, its own context


@dataclass(frozen=True)
class Variant:
    """A user's own settings, which get tables and verdicts apart from the named setups'."""

    evidence: ResultSet
    tables: list[PrintedTable]
    claims: list[ClaimText]

    @property
    def stem(self) -> str:
        name = self.evidence.name
        digest = hashlib.sha256(repr((name, self.evidence.variant)).encode()).hexdigest()[:6]
        return f"{re.sub(r'[^a-z0-9]+', '-', name.lower())[:60].strip('-')}-{digest}"


@dataclass(frozen=True)
class Reproduction:
    """One whose tables, verdicts and figures are written, and whose pages are still to come."""

    folder: Folder
    links: dict[str, str]  # the name that each file is written under
    context: dict[str, Any]

    def write_pages(self, of_experiments: dict[str, Any]) -> set[str]:
        """Returns the names of all its files, but for the figures'."""
        pages = _pages(self.context["variants"])
        links = self.links | {name: self.folder.free_name(name) for name in pages}
        context = of_experiments | self.context
        context |= {
            "links": links,
            "navigation": {label: links[name] for name, (label, *_) in pages.items() if label},
            "chapter_figures": _chapter_figures(context["setups"], context["figures"]),
        }
        for name, (_, template, own) in pages.items():
            write_page(self.folder, links[name], f"overview/{template}.jinja", **context, **own)
        return set(links.values())


def reproduce(
    folder: Folder, setups: dict[str, ResultSet], variants: list[ResultSet]
) -> Reproduction:
    """Judge the printed values and the claims, and write the tables, verdicts and figures."""
    findings = {name: evaluate_papers_claims(setup) for name, setup in setups.items()}
    variations = all_variations(map(Choices, setups.values()))
    texts = [
        ClaimText(name, claim, [own[name] for own in findings.values()], variations.get(name, []))
        for name, claim in claims().items()
    ]
    tables = all_tables(list(setups.values()))
    errors = {
        name: distinct_errors(cell for table in tables for cell in table.cells[name].values())
        for name in setups
    }
    own_variants = [_variant(evidence) for evidence in variants]

    files = dict(_data_files("", "tables/", texts, tables))
    files["headlines.csv"] = csv_text(_headlines(texts))
    files["sensitivity.csv"] = csv_text(sensitivity_frame(variations))
    for each in own_variants:
        place = f"tables/{each.stem}/"
        files |= dict(_data_files(place, place, each.claims, each.tables))
    links = {name: folder.write(name, content) for name, content in files.items()}

    losses = {name: _losses(setup) for name, setup in setups.items()}
    points = [(c.measured.mean, c.verdict) for cells in errors.values() for c in cells]
    drawn_from = repr(
        [points, files["sensitivity.csv"], [each.to_csv() for each in losses.values()]]
    )
    figures = save_figures(_plots(errors, texts, losses), folder, drawn_from.encode())

    router = next(each for each in texts if each.name == studies.ROUTER_CLAIM)
    wider = list(filter(None, map(setups[STRENGTHENED].experiments.get, ("suite", "modern"))))
    context = {
        "setups": setups,
        "variants": own_variants,
        "claims": texts,
        "by_paper": by_paper(texts),
        "tables": tables,
        "sections": [(results, beyond.sections(results)) for results in wider[:1]],
        "smaller_studies": wider[1:],
        "further": list(studies.new_speakers(setups[STRENGTHENED])),
        "chapters": contents().chapters,
        "overview": {figure.name: figure for figure in figures},
        "answers": list(answers(texts, errors)),
        "cautions": list(protocol.cautions(list(setups.values()))),
        "repeats": [
            sentence
            for name, setup in setups.items()
            for sentence in protocol.fewer_repeats(name, setup.experiments.values())
        ],
        "questions": [*studies.high_errors(setups), *studies.router(setups, router.findings)],
    }
    return Reproduction(folder, links, context)


def _pages(variants: list[Variant]) -> dict[str, Page]:
    pages: dict[str, Page] = {
        "README.md": ("", "README.md", {}),
        "index.html": ("Answer", "index.html", {}),
        "claims.html": ("Claims", "claims-page.html", {}),
    }
    for key in contents().chapters:
        label = "MOLA" if key == "mola" else f"Ch. {key}"
        pages[f"chapter-{key}.html"] = label, "chapter.html", {"key": key}
    pages |= {
        "sensitivity.html": ("Sensitivity", "sensitivity.html", {}),
        "beyond.html": ("Beyond the thesis", "beyond.html", {}),
        "contents.html": ("Tables and figures", "contents.html", {}),
        "protocol.html": ("Protocol and terms", "protocol.html", {}),
    }
    for each in variants:
        own = {"variant": each, "own_cautions": list(protocol.cautions([each.evidence]))}
        pages[f"variant-{each.stem}.html"] = "", "variant.html", own
    return pages


def _chapter_figures(
    setups: Mapping[str, ResultSet], figures: Mapping[str, list[SavedFigure]]
) -> dict[str, dict[str, list[tuple[str, SavedFigure]]]]:
    """By chapter and setup, the experiments' figures that belong there, each with its folder."""
    return {
        key: {
            name: [
                (results.name, figure)
                for results in filter(None, map(setup.experiments.get, chapter.figures_from))
                for figure in figures[results.name]
                if figure.chapter == key
            ]
            for name, setup in setups.items()
        }
        for key, chapter in contents().chapters.items()
    }


def _variant(evidence: ResultSet) -> Variant:
    found = evaluate_papers_claims(evidence)
    texts = [ClaimText(name, claims()[name], [readings]) for name, readings in found.items()]
    return Variant(evidence, [table for table in all_tables([evidence]) if table.sources], texts)


def _data_files(
    verdicts_in: str, tables_in: str, texts: Sequence[ClaimText], tables: Sequence[PrintedTable]
) -> Iterator[tuple[str, str]]:
    """As with the experiments' folders, the last setup has the plain name."""
    firsts = (finding for each in texts for finding in each.findings)
    yield f"{verdicts_in}verdicts.csv", csv_text(verdicts_frame(firsts))
    *further, last = zip(*(each.by_setup for each in texts), strict=True)
    named = {"claims.csv": last} | {f"claims@{own[0][0].setup}.csv": own for own in further}
    for name, own in named.items():
        frame = comparisons_frame(finding for readings in own for finding in readings)
        yield verdicts_in + name, csv_text(frame)
    for table in tables:
        yield from ((tables_in + name, content) for name, content in table.files().items())


def _headlines(texts: Sequence[ClaimText]) -> pd.DataFrame:
    rows = [
        (each.name, each.headline, "; ".join(dict.fromkeys(v.choice for v in each.turned_by)))
        for each in texts
    ]
    return pd.DataFrame(rows, columns=["claim", "headline", "turns_on"])


def _losses(setup: ResultSet) -> pd.DataFrame:
    """The mean errors that chapter 4's ranks come from: a row a data set."""
    ranking, errors = contents().ranking, {}
    for dataset in ranking.datasets:
        if results := setup.holding(ranking.experiments, dataset):
            methods = results.provenance.datasets[dataset].methods
            errors[dataset] = {m: Scores(results, dataset, m).score.mean for m in methods}
    return pd.DataFrame(errors).T


def _plots(
    errors: Mapping[str, list[PrintedCell]],
    texts: list[ClaimText],
    losses: Mapping[str, pd.DataFrame],
) -> Iterator["Plot"]:
    from rpht_bench.report.figures import ranks  # slow to import
    from rpht_bench.reproduction.figures import agreement, sensitivity

    yield from agreement.plots(errors)
    yield from sensitivity.plots(texts)
    for setup, own in losses.items():
        for plot in ranks.plots(own, "4"):
            name = plot.name if setup == STRENGTHENED else f"{plot.name}-{setup}"
            yield replace(plot, name=name, title=f"{plot.title}, {setup}")
