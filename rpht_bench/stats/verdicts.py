"""The words of a verdict. Each has one meaning, in every file and on every page."""

from rpht_bench.stats.estimates import ALPHA
from rpht_bench.tasks.metrics import Metric

# Of any test.
INCONCLUSIVE = "inconclusive"
NOT_RUN = "not run"

# Of one value against another.
BETTER = "better"
WORSE = "worse"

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

# Of a claim in both setups.
HOLDS_IN_BOTH = "holds in both"
DEPENDS = "depends on the setup"
FAILS_IN_BOTH = "fails in both"
INCONCLUSIVE_IN_BOTH = "inconclusive in both"
NEEDS_BOTH = "needs both setups"


def better_or_worse(metric: Metric, difference: float, p: float) -> str:
    """The verdict on a method whose value of `metric` is `difference` above its rival's."""
    if not p < ALPHA:
        return INCONCLUSIVE
    return BETTER if metric.loss(difference) < 0 else WORSE
