"""The words of a verdict. Each has one meaning, in every file and on every page."""

from rpht_bench.stats.estimates import ALPHA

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


def better_or_worse(difference: float, p: float, lower_is_better: bool = True) -> str:
    """Judge a method whose score is `difference` above its rival's."""
    if not p < ALPHA:
        return INCONCLUSIVE
    is_better = difference < 0 if lower_is_better else difference > 0
    return BETTER if is_better else WORSE


def opposite(verdict: str) -> str:
    """Return the verdict of the same test as seen from the rival's side."""
    return {BETTER: WORSE, WORSE: BETTER}.get(verdict, verdict)
