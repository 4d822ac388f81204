"""The overview of a results directory: its experiments, and what they say of the papers."""

import os
from collections.abc import Callable
from pathlib import Path

from rpht_bench.analysis.evidence import gather
from rpht_bench.experiment.results import read_all
from rpht_bench.files import Folder
from rpht_bench.report.findings import cautions
from rpht_bench.report.gallery import save_figures, saved_figures
from rpht_bench.report.names import display_name
from rpht_bench.report.pages import write_page
from rpht_bench.report.reproduction import write_reproduction

# All that a reproduction may write, other than its figures and the two front pages.
_REPRODUCTION = (
    *("claims*.csv", "verdicts*.csv", "headlines*.csv", "sensitivity*.csv"),
    *("*.html", "tables/*.*", "tables/*/*.*"),
)


def build_overview(directory: Path, on_damage: Callable[[str], None] | None = None) -> str:
    """Write index.html and README.md; and, once a bundled experiment has run, what it bears on.

    Returns the name under which the index was written.
    """
    damage: list[str] = []
    found = read_all(directory, damage.append)
    if on_damage:
        for message in damage:
            on_damage(message)
    folder, (setups, variants) = Folder(directory), gather(found.values())
    groups = [*setups.values(), *variants]
    context = {
        "experiments": found,
        "states": {name: cautions(results) for name, results in found.items()},
        "outdated": {results.name for group in groups for results in group.outdated.values()},
        "figures": {name: saved_figures(results.folder) for name, results in found.items()},
        "damage": [f"Left out: {each.removeprefix(f'{directory}{os.sep}')}." for each in damage],
        "datasets": {n: [*map(display_name, r.provenance.datasets)] for n, r in found.items()},
    }
    if any(group.experiments or group.outdated for group in groups):
        written = write_reproduction(folder, setups, variants, context)
    else:
        if saved_figures(directory):
            save_figures([], folder)
        written = {
            write_page(folder, "index.html", "overview/own.html.jinja", navigation={}, **context),
            write_page(folder, "README.md", "overview/own.md.jinja", **context),
        }
    _remove_the_rest(folder, written)
    return folder.free_name("index.html")


def _remove_the_rest(folder: Folder, written: set[str]) -> None:
    """Nothing that an earlier report wrote may outlive the runs that it came from."""
    for path in [path for pattern in _REPRODUCTION for path in folder.path.glob(pattern)]:
        name = path.relative_to(folder.path).as_posix()
        if name not in written and not folder.is_foreign(name):
            folder.remove(name)
