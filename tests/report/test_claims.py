import numpy as np
import pytest
import yaml

from rpht_bench import paths
from rpht_bench.analysis.claims import examine
from rpht_bench.analysis.evidence import gather
from rpht_bench.analysis.published import Claim, claims


@pytest.fixture
def verdict_on(store):
    """Test the claim that method a is as `expect`ed against b, on every data set in `scores`."""

    def run(scores, expect="lower", **keys):
        compare = {"methods": ["a"], "against": ["b"], "datasets": list(scores), "expect": expect}
        claim = Claim(statement="", source="", experiments=["e"], compare=[compare], **keys)
        return examine("claim", claim, gather({"e": store("e", scores)}))

    return run


@pytest.mark.parametrize(
    ("expect", "effect", "sd", "verdict"),
    [
        ("lower", -2, 1, "holds"),
        ("lower", 2, 1, "refuted"),
        ("lower", -0.7, 1, "inconclusive"),  # a plain t-test would give p < 0.001
        ("higher", 2, 1, "holds"),
        ("higher", -2, 1, "refuted"),
        ("no worse", -5, 1, "holds"),
        ("no worse", 0.5, 0.2, "holds"),
        ("no worse", 0, 3, "inconclusive"),
        ("no worse", 1.5, 0.2, "refuted"),
        ("no effect", 0.3, 0.2, "holds"),
        ("no effect", -0.3, 0.2, "holds"),
        ("no effect", 0, 3, "inconclusive"),
        ("no effect", 3, 1, "refuted"),
        ("no effect", -3, 1, "refuted"),
    ],
)
def test_each_verdict_arises_from_runs_that_deserve_it(
    verdict_on, around, expect, effect, sd, verdict
):
    base = around(20, 3)
    found = verdict_on({"d": {"a": base + around(effect, sd), "b": base}}, expect)
    assert found.verdict == verdict
    assert found.readings[0].comparisons[0].effect.mean == pytest.approx(effect, abs=1e-6)


def test_identical_runs_are_no_better_and_no_worse(verdict_on, around):
    scores = {"d": dict.fromkeys("ab", around(9))}
    assert verdict_on(scores).verdict == "inconclusive"
    assert verdict_on(scores, "no worse").verdict == "holds"


@pytest.mark.parametrize(
    ("second", "verdict", "said"),
    [
        (7, "holds", "Both comparisons are borne out on x and y."),
        (10, "inconclusive", "Of 2 comparisons: 1 borne out on x; 1 undecided."),
        (13, "refuted", "Of 2 comparisons: 1 borne out on x; 1 contradicted on y."),
        (np.nan, "inconclusive", "Of 2 comparisons: 1 borne out on x; 1 not run."),
    ],
)
def test_a_claim_must_hold_wherever_it_was_made(verdict_on, around, second, verdict, said):
    means = {"x": 7, "y": second}
    found = verdict_on({d: {"a": around(mean), "b": around(10)} for d, mean in means.items()})
    assert (found.verdict, found.readings[0].finding) == (verdict, said)


def test_holm_corrects_within_a_claim(verdict_on, around):
    marginal = {"a": around(8.7, 1), "b": np.full(40, 10)}  # p = 0.036
    assert verdict_on({"x": marginal}).verdict == "holds"
    assert verdict_on({"x": marginal, "y": marginal}).verdict == "inconclusive"


def test_the_guard_cannot_hide_a_bad_ensemble(verdict_on, around):
    base = around(5)
    guarded = {"error_pct": base, "unguarded_error_pct": around(9), "fell_back": 1}
    found = verdict_on({"d": {"a": guarded, "b": base}}, readings=["guarded", "unguarded"])
    assert [each.verdict for each in found.readings] == ["inconclusive", "refuted"]
    assert found.readings[0].comparisons[0].fell_back == 1


@pytest.mark.parametrize(
    ("errors", "average", "best"),
    [((3, 4), "holds", "holds"), ((4, 11), "refuted", "holds"), ((8, 9), "refuted", "refuted")],
)
def test_a_relative_fall_on_average_and_at_best(verdict_on, around, errors, average, best):
    scores = {f"d{e}": {"a": around(e, 0.2), "b": around(10, 0.2)} for e in errors}
    found = verdict_on(scores, fall_pct=40, over="average")
    assert found.readings[0].comparisons[0].effect.mean == pytest.approx(100 - 5 * sum(errors))
    assert found.verdict == average
    assert verdict_on(scores, fall_pct=40, over="best").verdict == best


def test_voting_is_judged_on_the_ensembles_own_answers(store, around):
    columns = dict.fromkeys(["error_pct", "unvoted_error_pct"], around(5))
    columns |= {"fell_back": 1}
    columns |= {"unguarded_error_pct": around(7), "unguarded_unvoted_error_pct": around(10)}
    letter = store("letter", {"letter": {f"p-rphs-{n}": columns for n in range(2, 6)}})
    assert examine("", claims()["voting-helps"], gather({"letter": letter})).verdict == "holds"


@pytest.mark.parametrize("name", claims())
def test_the_bundled_specs_run_what_each_claim_compares(name):
    claim, planned = claims()[name], set()
    for experiment in claim.experiments:
        spec = yaml.safe_load((paths.EXPERIMENTS / f"{experiment}.yaml").read_bytes())
        datasets, methods = (
            [each if isinstance(each, str) else each.get("name") or each["use"] for each in entries]
            for entries in (spec["datasets"], spec["methods"])
        )
        planned |= {(dataset, method) for dataset in datasets for method in methods}
    asked = {(d, m) for c in claim.compare for d in c.datasets for m in c.methods + c.against}
    assert asked <= planned
    assert examine(name, claim, gather({})).verdict == "not run"
