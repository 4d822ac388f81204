"""The overview of a results directory: its experiments, and what they say of the papers."""

import os
from pathlib import Path

from rpht_bench.files import Folder
from rpht_bench.report.findings import cautions
from rpht_bench.report.gallery import save_figures, saved_figures
from rpht_bench.report.names import display_name
from rpht_bench.report.pages import write_page
from rpht_bench.reproduction.build import reproduce
from rpht_bench.reproduction.result_sets import gather
from rpht_bench.results.folder import read_all

# All that a reproduction may write, other than its figures and the two front pages.
_REPRODUCTION = (
    *("claims*.csv", "verdicts*.csv", "headlines*.csv", "sensitivity*.csv"),
    *("*.html", "tables/*.*", "tables/*/*.*"),
)


class Overview:
    """Made in two steps, since only its pages need the experiments' own reports to be done.

    The first writes the tables, verdicts and figures, once a bundled experiment has run.
    """

    def __init__(self, directory: Path) -> None:
        self.damage: list[str] = []
        self._folder, self._found = Folder(directory), read_all(directory, self.damage.append)
        setups, variants = gather(self._found.values())
        groups = [*setups.values(), *variants]
        self._outdated = {results.name for group in groups for results in group.outdated.values()}
        self._reproduction = None
        if self._outdated or any(group.experiments for group in groups):
            self._reproduction = reproduce(self._folder, setups, variants)
        elif saved_figures(directory):
            save_figures([], self._folder)

    def write_pages(self) -> str:
        """Returns the name under which the index was written."""
        folder, found = self._folder, self._found
        damage = (each.removeprefix(f"{folder.path}{os.sep}") for each in self.damage)
        context = {
            "experiments": found,
            "states": {name: cautions(results) for name, results in found.items()},
            "outdated": self._outdated,
            "figures": {name: saved_figures(results.folder) for name, results in found.items()},
            "damage": [f"Left out: {each}." for each in damage],
            "datasets": {n: [*map(display_name, r.provenance.datasets)] for n, r in found.items()},
        }
        if self._reproduction:
            written = self._reproduction.write_pages(context)
        else:
            fronts = {"index.html": "own.html", "README.md": "own.md"}
            written = {
                write_page(folder, name, f"overview/{template}.jinja", navigation={}, **context)
                for name, template in fronts.items()
            }
        _remove_the_rest(folder, written)
        return folder.free_name("index.html")


def build_overview(directory: Path) -> tuple[str, list[str]]:
    """Returns the name of the index, and what is wrong with each experiment that it leaves out."""
    overview = Overview(directory)
    return overview.write_pages(), overview.damage


def _remove_the_rest(folder: Folder, written: set[str]) -> None:
    """Nothing that an earlier report wrote may outlive the runs that it came from."""
    for path in [path for pattern in _REPRODUCTION for path in folder.path.glob(pattern)]:
        name = path.relative_to(folder.path).as_posix()
        if name not in written and not folder.is_foreign(name):
            folder.remove(name)
