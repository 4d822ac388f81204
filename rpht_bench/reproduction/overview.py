"""Write the overview of a results directory, including any pages on the papers."""

from pathlib import Path

from rpht_bench.files import Folder
from rpht_bench.report.index import build_index, index_context, register_front_pages
from rpht_bench.reproduction.build import PaperReport
from rpht_bench.reproduction.result_sets import gather
from rpht_bench.results.folder import read_all


class Overview:
    """The overview of a results directory, written in two steps.

    Creating it writes the papers' tables, verdicts and figures. Only `write_pages` needs the
    experiments' own reports, so those can be built in the meantime.

    Attributes
    ----------
    damage : list of str
        What is wrong with each experiment that cannot be read.
    """

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self.damage: list[str] = []
        setups, variants = gather(read_all(directory, self.damage.append).values())
        self._report = None
        if any(group.experiments or group.outdated for group in [*setups.values(), *variants]):
            self._report = PaperReport(Folder(directory), setups, variants)
            self._report.write_data()

    def write_pages(self) -> str:
        """Write the pages, and return the name of the front one."""
        if self._report:
            written = self._report.write_pages(index_context(self._directory))
            register_front_pages(self._directory, written)
        front_page, _ = build_index(self._directory)
        return front_page
