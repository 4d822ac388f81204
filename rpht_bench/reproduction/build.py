"""Write what the bundled experiments say of the papers: tables, verdicts, figures and pages."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from rpht_bench import paths
from rpht_bench.errors import InputError
from rpht_bench.files import Folder, csv_text
from rpht_bench.report.claims import Answer, choices_frame, comparisons_frame, verdicts_frame
from rpht_bench.report.gallery import SavedFigure, save_figures, source_digest
from rpht_bench.report.index import STUDIES_PAGE
from rpht_bench.report.pages import write_page
from rpht_bench.report.terms import abbreviations, definitions
from rpht_bench.report.verdict_text import MEANINGS, effect_name
from rpht_bench.reproduction import beyond, protocol, studies
from rpht_bench.reproduction.answers import (
    HEADLINE_MEANINGS,
    INTERPRETATIONS,
    QUESTIONS,
    answer_claims,
    by_headline,
    headlines_frame,
    in_setup,
)
from rpht_bench.reproduction.article import write_article
from rpht_bench.reproduction.figures.specification import specification_curve
from rpht_bench.reproduction.outline import outline
from rpht_bench.reproduction.printed_report import PrintedReport
from rpht_bench.reproduction.published import claims, contents
from rpht_bench.reproduction.result_sets import FAITHFUL, STRENGTHENED, ResultSet
from rpht_bench.reproduction.tables import PrintedTable, all_tables
from rpht_bench.stats.draws import values_by_choice
from rpht_bench.stats.scores import Scores

if TYPE_CHECKING:
    from rpht_bench.report.figures.style import Plot

# A page's label in the navigation, its template, and the context that only it gets.
Page = tuple[str, str, dict[str, Any]]
_TITLE = "Recursive training and modular networks: do they reproduce?"
_DIAGRAM = Path(__file__).with_name("templates") / "rphs.svg"


@dataclass(frozen=True)
class Variant:
    """A user's settings, which get tables and verdicts apart from those of the named setups."""

    result_set: ResultSet
    tables: list[PrintedTable]
    answers: list[Answer]

    @classmethod
    def of(cls, result_set: ResultSet) -> "Variant":
        tables = [table for table in all_tables([result_set]) if table.sources]
        answers = [Answer(name, in_setup(claim, result_set)) for name, claim in claims().items()]
        return cls(result_set, tables, answers)

    @property
    def stem(self) -> str:
        """A name for its page and its folder that is safe in a path, and unique."""
        name = self.result_set.name
        digest = hashlib.sha256(repr((name, self.result_set.variant)).encode()).hexdigest()[:6]
        return f"{re.sub(r'[^a-z0-9]+', '-', name.lower())[:60].strip('-')}-{digest}"


class PaperReport:
    """The report on the two papers. Call `write_data`, and then `write_pages`."""

    def __init__(
        self, folder: Folder, setups: dict[str, ResultSet], variants: list[ResultSet]
    ) -> None:
        self._folder = folder
        self._setups = setups
        self._variants = [Variant.of(result_set) for result_set in variants]
        self._claims = answer_claims(setups)
        self._tables = all_tables(list(setups.values()))
        self._printed = PrintedReport(setups)
        self._links: dict[str, str] = {}  # the name that each file is written under
        self._figures: list[SavedFigure] = []

    def write_data(self) -> None:
        """Write the CSV files, the tables and the figures."""
        files = dict(self._data_files()) | self._printed.files
        self._links = {name: self._folder.write(name, text) for name, text in files.items()}
        errors = {name: _ranked_errors(setup) for name, setup in self._setups.items()}
        recursion = _recursion_on_spirals(self._setups[FAITHFUL])
        plot_data = [
            source_digest(Path(__file__).parent, paths.PUBLISHED),
            self._printed.files,
            [table.to_csv() for table in errors.values()],
            recursion,
        ]
        plots = self._plots(errors, recursion)
        self._figures = save_figures(plots, self._folder, repr(plot_data).encode())

    def write_pages(self, index: Mapping[str, Any]) -> set[str]:
        """Write the pages, given `report.index.index_context`. Return the names of all files."""
        pages = self._pages()
        links = self._links | {name: self._folder.free_name(name) for name in pages}
        links[STUDIES_PAGE] = self._folder.free_name(STUDIES_PAGE)
        context = dict(index) | self._context(index["figures"])
        context["links"] = links
        context["article"] = write_article(context)
        context["navigation"] = {page[0]: links[name] for name, page in pages.items() if page[0]}
        context["navigation"]["All studies"] = links[STUDIES_PAGE]
        for name, (_, template, extra) in pages.items():
            page_context = context | extra
            write_page(self._folder, links[name], f"{template}.jinja", __package__, **page_context)
        figure_files = {name for figure in self._figures for name in figure.files.values()}
        return {*self._links.values(), *(links[name] for name in pages), *figure_files}

    def _data_files(self) -> Iterator[tuple[str, str]]:
        every_answer = [answer for claim in self._claims for answer in claim.answers.values()]
        yield "figures/rphs.svg", _DIAGRAM.read_text("utf-8")
        yield "verdicts.csv", csv_text(verdicts_frame(every_answer))
        yield "headlines.csv", csv_text(headlines_frame(self._claims))
        for question in QUESTIONS:
            answers = [c.answers[question] for c in self._claims if question in c.answers]
            # As with the experiments' folders, the default setup has the plain name.
            name = "claims.csv" if question == STRENGTHENED else f"claims@{question}.csv"
            yield name, csv_text(comparisons_frame(answers))
            if question == INTERPRETATIONS:
                yield "sensitivity.csv", csv_text(choices_frame(answers))
        yield from _table_files("tables/", self._tables)
        for variant in self._variants:
            place = f"tables/{variant.stem}/"
            yield f"{place}verdicts.csv", csv_text(verdicts_frame(variant.answers))
            yield f"{place}claims.csv", csv_text(comparisons_frame(variant.answers))
            yield from _table_files(place, variant.tables)

    def _plots(
        self, errors: Mapping[str, pd.DataFrame], recursion: dict[str, Any]
    ) -> Iterator["Plot"]:
        from rpht_bench.report.figures import ranks  # matplotlib loads slowly
        from rpht_bench.reproduction.figures import spirals

        if "regions" in recursion:
            yield spirals.recursion(recursion)
        yield from self._printed.plots()
        for setup, table in errors.items():
            name = "ranks" if setup == STRENGTHENED else f"ranks-{setup}"
            for plot in ranks.plots(table):
                title = f"{plot.title}, {setup}"
                yield replace(plot, name=name, title=title, kind=outline().ranks_chapter)

    def _pages(self) -> dict[str, Page]:
        pages: dict[str, Page] = {
            "README.md": ("", "README.md", {}),
            "index.html": ("Overview", "front.html", {}),
            "claims.html": ("Claims", "claims-page.html", {}),
            "contents.html": ("Tables", "contents.html", {}),
            **self._printed.pages(self._tables),
            "sensitivity.html": ("Sensitivity", "sensitivity.html", {}),
            "beyond.html": ("Beyond", "beyond.html", {}),
            "protocol.html": ("Terms", "protocol.html", {}),
        }
        for key in contents().chapters:
            pages[f"chapter-{key}.html"] = "", "chapter.html", {"key": key}
        for variant in self._variants:
            extra = {"variant": variant, "cautions": list(protocol.cautions([variant.result_set]))}
            pages[f"variant-{variant.stem}.html"] = "", "variant.html", extra
        return pages

    def _context(self, figures: Mapping[str, list[SavedFigure]]) -> dict[str, Any]:
        setups = self._setups
        suite = setups[STRENGTHENED].experiments.get(outline().suite)
        ranked = beyond.rankable_suites(suite) if suite else []
        held_out = setups[STRENGTHENED].experiments.get(outline().held_out.experiment)
        bundled = [results for setup in setups.values() for results in setup.experiments.values()]
        return {
            "title": _TITLE,
            "abbreviations": abbreviations,
            "definitions": definitions,
            "setups": setups,
            "variants": self._variants,
            "bundled": sorted(bundled, key=lambda results: results.name),
            "cautions": list(protocol.cautions(list(setups.values()))),
            "repeats": [
                sentence
                for name, setup in setups.items()
                for sentence in protocol.fewer_repeats(name, setup.experiments.values())
            ],
            "questions": QUESTIONS,
            "meanings": HEADLINE_MEANINGS,
            "verdict_meanings": MEANINGS,
            "effect_name": effect_name,
            "specification_curve": specification_curve,
            "claims": self._claims,
            "groups": by_headline(self._claims),
            "our_claims": [claim for claim in self._claims if claim.claim.ours],
            "counts": self._printed.counts,
            "tables": self._tables,
            "chapters": contents().chapters,
            "chapter_figures": _chapter_figures(setups, figures),
            "overview": {figure.name: figure for figure in self._figures},
            "values_by_choice": values_by_choice,
            "studies": studies.sections(setups),
            "held_out": held_out,
            "held_out_section": held_out
            and beyond.held_out_section(held_out, beyond.caveats(held_out)),
            "suite": suite,
            "suite_sections": [*beyond.overall_sections(ranked), *beyond.question_sections(ranked)],
        }


def _table_files(place: str, tables: Sequence[PrintedTable]) -> Iterator[tuple[str, str]]:
    for table in tables:
        for name, text in table.files().items():
            yield place + name, text


def _chapter_figures(
    setups: Mapping[str, ResultSet], figures: Mapping[str, list[SavedFigure]]
) -> dict[str, dict[str, list[tuple[str, SavedFigure]]]]:
    """Sort the experiments' figures by chapter and setup. Each comes with its folder's name."""
    by_chapter: dict[str, dict[str, list[tuple[str, SavedFigure]]]] = {
        chapter: {name: [] for name in setups} for chapter in contents().chapters
    }
    for name, setup in setups.items():
        for experiment, entries in outline().figures.items():
            results = setup.experiments.get(experiment)
            for figure in figures[results.name] if results else []:
                chapter = entries[figure.kind].chapter if figure.kind in entries else None
                if results and chapter:
                    by_chapter[chapter][name].append((results.name, figure))
    return by_chapter


def _recursion_on_spirals(faithful: ResultSet) -> dict[str, Any]:
    """Return the plot data of the run that shows how RPHS works, or nothing if there is none."""
    example = outline().example
    results = faithful.experiments.get(example.dataset)
    with suppress(InputError):  # the experiment's own report names a damaged file
        if results:
            return dict(results.plot_data.get(example.dataset, {}).get(example.method, {}))
    return {}


def _ranked_errors(setup: ResultSet) -> pd.DataFrame:
    """Tabulate the mean errors that rank the classifiers, with a row for each data set."""
    ranking, errors = contents().ranking, {}
    for dataset in ranking.datasets:
        results = setup.holding(ranking.experiments, dataset)
        if results:
            methods = results.provenance.datasets[dataset].methods
            errors[dataset] = {m: Scores(results, dataset, m).score.mean for m in methods}
    return pd.DataFrame(errors).T
