"""The parameters of global training."""

from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.network.population import Genome
from rpht_bench.learners.core.arrays import Patterns
from rpht_bench.learners.core.parameters import param


class GeneticClassifier(Classifier):
    population: int = param(50, "chromosomes (Table 3.3)", low=4, high=10_000)
    crossover: float = param(0.9, "chance that parents are crossed (Table 3.3)", low=0, high=1)
    mutation: float = param(0.2, "chance that a gene mutates (Table 3.3)", low=0, high=1)


class EvolvingNetworksClassifier(GeneticClassifier):
    tolerance: float = param(0.1, "ξ: a learnt pattern's lead in logits (Table 3.3)", low=0)
    min_units: int = param(5, "fewest hidden units in a chromosome", low=1)
    max_units: int = param(35, "most hidden units in a chromosome", low=1, high=1000)

    def check_params(self) -> None:
        super().check_params()
        if self.min_units > self.max_units:
            raise ParameterError("min_units", f"min_units exceeds max_units ({self.max_units})")

    def _genome(self, train: Patterns) -> Genome:
        shape = train.X.shape[1], len(self.classes_)
        return Genome(*shape, self.min_units, self.max_units, self.crossover, self.mutation)
