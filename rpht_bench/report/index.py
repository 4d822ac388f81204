"""Write the index of a results directory, which lists its experiments.

The command line can put front pages in its place: those on the papers, which are made from the
bundled experiments. They are kept while those experiments stay the same, and deleted otherwise.
"""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rpht_bench.files import Folder
from rpht_bench.report.build import Stamp, runs_fingerprint
from rpht_bench.report.findings import cautions
from rpht_bench.report.gallery import remove_files, save_figures, saved_figures
from rpht_bench.report.names import dataset_label
from rpht_bench.report.pages import write_page
from rpht_bench.results.folder import Results, read_all

STUDIES_PAGE = "studies.html"  # the index's name while there are front pages
_STAMP = ".front-pages"
# The front pages of results in formats 1 and 2, which have no stamp to list them.
_UNSTAMPED = (
    *("*.html", "README.md", "tables/*.*", "tables/*/*.*"),
    *("claims*.csv", "verdicts.csv", "headlines.csv", "sensitivity.csv"),
)


def build_index(directory: Path) -> tuple[str, list[str]]:
    """List a directory's experiments, and delete front pages that are out of date.

    Returns
    -------
    name : str
        The name of the directory's first page.
    damage : list of str
        What is wrong with each experiment that could not be read.
    """
    folder = Folder(directory)
    damage: list[str] = []
    experiments = read_all(directory, damage.append)
    context = _context(directory, experiments, damage)
    front = _front_pages(folder, experiments)
    if front.digest == _bundled_digest(experiments):
        write_page(folder, STUDIES_PAGE, "index.html.jinja", has_front_pages=True, **context)
    else:
        remove_files(folder, {*front.files, _STAMP, folder.free_name(STUDIES_PAGE)})
        if saved_figures(directory):
            save_figures([], folder)
        write_page(folder, "index.html", has_front_pages=False, **context)
        write_page(folder, "README.md", **context)
    return folder.free_name("index.html"), damage


def register_front_pages(directory: Path, names: Iterable[str]) -> None:
    """Record the files of front pages that were just written, and delete earlier ones."""
    folder, files = Folder(directory), sorted(names)
    experiments = read_all(directory, on_damage=lambda message: None)
    remove_files(folder, set(_front_pages(folder, experiments).files) - set(files))
    folder.write(_STAMP, Stamp(digest=_bundled_digest(experiments), files=files).model_dump_json())


def index_context(directory: Path) -> dict[str, Any]:
    """Read a directory's experiments, and return what a page needs in order to list them."""
    damage: list[str] = []
    return _context(directory, read_all(directory, damage.append), damage)


def _context(directory: Path, experiments: dict[str, Results], damage: list[str]) -> dict[str, Any]:
    problems = [message.removeprefix(f"{directory}{os.sep}") for message in damage]
    return {
        "experiments": experiments,
        "states": {name: cautions(results) for name, results in experiments.items()},
        "figures": {name: saved_figures(results.folder) for name, results in experiments.items()},
        "datasets": {name: _datasets(results) for name, results in experiments.items()},
        "user_studies": [
            name
            for name, results in experiments.items()
            if results.provenance.variant or not results.provenance.bundled
        ],
        "damage": [f"Left out: {problem}." for problem in problems],
    }


def _datasets(results: Results) -> list[str]:
    """Name each data set, with its target if it has one."""
    return [
        dataset_label(name, results.provenance) + (record.target and f" (target: {record.target})")
        for name, record in results.provenance.datasets.items()
    ]


def _front_pages(folder: Folder, experiments: dict[str, Results]) -> Stamp:
    """Return the stamp of the front pages, which is empty if there are none."""
    stamp = Stamp.read(folder, _STAMP)
    if stamp.digest or folder.read("claims.html") is None:
        return stamp
    paths = [path for pattern in _UNSTAMPED for path in folder.path.glob(pattern)]
    bundled = [results.provenance for results in experiments.values() if results.provenance.bundled]
    is_current = bundled and all(provenance.format_version < 3 for provenance in bundled)
    return Stamp(
        digest=_bundled_digest(experiments) if is_current else "",
        files=[path.relative_to(folder.path).as_posix() for path in paths],
    )


def _bundled_digest(experiments: dict[str, Results]) -> str:
    """Digest what front pages are made from: the bundled experiments' runs and figures."""
    digest = hashlib.sha256()
    for name, results in experiments.items():
        if results.provenance.bundled:
            figures = [figure.stem for figure in saved_figures(results.folder)]
            digest.update(repr((name, figures)).encode() + runs_fingerprint(results))
    return digest.hexdigest()
