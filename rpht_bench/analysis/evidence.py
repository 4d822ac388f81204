"""The runs that may speak to the papers: bundled experiments, all made by the same code."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rpht_bench.analysis.sample import Sample
from rpht_bench.experiment.results import Results


@dataclass(frozen=True)
class Evidence:
    experiments: dict[str, Results]
    outdated: dict[str, Results]  # left out until they are run again

    def holding(self, experiments: Iterable[str], dataset: str) -> Results | None:
        """The one among `experiments` that has run on `dataset`."""
        present = (self.experiments[name] for name in experiments if name in self.experiments)
        return next((each for each in present if dataset in each.provenance.datasets), None)

    def sample(self, experiments: Iterable[str], dataset: str, method: str) -> Sample | None:
        results = self.holding(experiments, dataset)
        if results and method in results.provenance.datasets[dataset].methods:
            return Sample(results, dataset, method)
        return None


def gather(found: Mapping[str, Results]) -> Evidence:
    """Where two experiments ran one method from different code, the older is outdated."""
    bundled = {name: results for name, results in found.items() if results.provenance.bundled}
    newest_code: dict[str, str] = {}
    outdated = {}
    for results in sorted(bundled.values(), key=lambda r: r.provenance.written, reverse=True):
        codes = {method.use: str(method.revision) for method in results.provenance.methods.values()}
        if any(newest_code.get(use, code) != code for use, code in codes.items()):
            outdated[results.name] = results
        newest_code = codes | newest_code
    return Evidence({n: results for n, results in bundled.items() if n not in outdated}, outdated)
