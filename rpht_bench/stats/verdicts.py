"""The words of a verdict. Each has one meaning, in every file and on every page."""

from rpht_bench.stats.estimates import ALPHA
from rpht_bench.tasks.metrics import Metric

# Of any test.
INCONCLUSIVE = "inconclusive"
NOT_RUN = "not run"

# Of one value against another.
BETTER = "better"
WORSE = "worse"
IDENTICAL = "identical"  # on every split

# Of a measured value against a printed one, besides those.
MATCHES = "matches"
CONFIRMED = "confirmed"
DIFFERS = "differs"
NOT_COMPARABLE = "not comparable"

# Of a claim.
HOLDS = "holds"
NEGLIGIBLE = "negligible"
REFUTED = "refuted"
FAILING = (REFUTED, NEGLIGIBLE)

# The headline of one of the papers' claims.
REPRODUCES = "reproduces"
DEPENDS = "depends on the interpretation"
DOES_NOT_REPRODUCE = "does not reproduce"
UNDECIDED = "undecided"
HEADLINES = (REPRODUCES, DEPENDS, DOES_NOT_REPRODUCE, UNDECIDED)


def better_or_worse(metric: Metric, difference: float, p: float) -> str:
    """Judge a method whose value of `metric` is `difference` above its rival's."""
    if not p < ALPHA:
        return INCONCLUSIVE
    return BETTER if metric.loss(difference) < 0 else WORSE
