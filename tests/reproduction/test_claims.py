from functools import partial

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from rpht_bench import paths
from rpht_bench.files import Folder
from rpht_bench.report.claims import write_own_verdicts
from rpht_bench.report.verdict_text import ClaimResultText
from rpht_bench.reproduction.published import claims
from rpht_bench.reproduction.result_sets import ResultSet, gather, scores_of
from rpht_bench.results.folder import read_all
from rpht_bench.stats.claim_model import Claim
from rpht_bench.stats.claims import evaluate, evaluate_papers_claims, headline
from rpht_bench.yaml_file import read_yaml


@pytest.fixture
def readings_of(store):
    """Test the claim that method a is as `expect`ed against b, on every data set in `scores`."""

    def run(scores, expect="lower", metric="error_pct", **keys):
        compare = {"methods": ["a"], "against": ["b"], "datasets": list(scores)}
        claim = Claim(
            statement="", compare=[compare | {"expect": expect, "metric": metric}], **keys
        )
        return evaluate("claim", claim, "strengthened", partial(scores_of, store("e", scores)))

    return run


@pytest.fixture
def finding_on(readings_of):
    return lambda *args, **keys: readings_of(*args, **keys)[0]


@pytest.fixture
def apart(around):
    """Scores in which a's error is b's plus each of `effects`, a data set for each."""

    def scores(*effects, sd=0.5):
        base = around(20, 3)
        return {f"d{i}": {"a": base + around(e, sd), "b": base} for i, e in enumerate(effects)}

    return scores


def papers_finding(directory, name):
    setups, _ = gather(read_all(directory).values())
    return evaluate_papers_claims(setups["strengthened"])[name][0]


@pytest.mark.parametrize(
    ("expect", "effect", "sd", "verdict"),
    [
        ("lower", -2, 1, "holds"),
        ("lower", -0.3, 0.1, "holds"),  # small, but nothing larger was printed
        ("lower", 2, 1, "refuted"),
        ("lower", -0.7, 1, "inconclusive"),  # a plain t-test would give p < 0.001
        ("lower", -0.1, 0.5, "negligible"),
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
    finding_on, apart, expect, effect, sd, verdict
):
    found = finding_on(apart(effect, sd=sd), expect)
    assert found.verdict == verdict
    assert found.deciding.effect.mean == pytest.approx(effect, abs=1e-6)


def test_identical_runs_differ_negligibly_and_are_no_worse(finding_on, around):
    scores = {"d": dict.fromkeys("ab", around(9))}
    assert finding_on(scores).verdict == "negligible"
    assert finding_on(scores, "no worse").verdict == "holds"


@pytest.mark.parametrize(("auc", "verdict"), [(0.95, "holds"), (0.895, "holds"), (0.85, "refuted")])
def test_no_worse_follows_the_direction_and_scale_of_its_metric(finding_on, around, auc, verdict):
    runs = {
        m: {"error_pct": around(9), "auc": around(x, 0.001)} for m, x in (("a", auc), ("b", 0.9))
    }
    assert finding_on({"d": runs}, "no worse", "auc").verdict == verdict


@pytest.mark.parametrize(
    ("second", "verdict"), [(-3, "holds"), (0.6, "inconclusive"), (3, "refuted")]
)
def test_a_claim_on_each_data_set_goes_by_its_weakest(finding_on, apart, second, verdict):
    found = finding_on(apart(-4, second))
    assert (found.verdict, found.deciding.datasets) == (verdict, ("d1",))


def test_holm_is_for_refuting_a_claim_that_every_test_must_pass(finding_on, apart):
    assert finding_on(apart(-1.3, -1.3, sd=1)).verdict == "holds"  # p = 0.036 for each
    assert finding_on(apart(1.3, sd=1)).verdict == "refuted"
    found = finding_on(apart(1.3, 1.3, sd=1))
    assert (found.verdict, found.deciding.effect.low > 0) == ("inconclusive", True)
    assert "not after Holm's correction for 2 tests" in ClaimResultText(found).reasons


def test_holm_is_for_upholding_a_claim_that_one_test_may_pass(finding_on, apart):
    assert finding_on(apart(-1.3, -1.3, sd=1), over="best").verdict == "inconclusive"
    assert finding_on(apart(1.3, 1.3, sd=1), over="best").verdict == "refuted"


def test_a_general_claim_is_pooled_and_names_what_goes_against_it(finding_on, apart):
    found = finding_on(apart(-6, -5, 2), over="average")
    assert (found.verdict, found.deciding.effect.mean) == ("holds", pytest.approx(-3))
    assert "significantly against the claim on d2." in ClaimResultText(found).reasons


def test_an_average_that_one_data_set_carries_says_so(finding_on, apart):
    found = finding_on(apart(-20, 0.5, 0.5), over="average")
    assert (found.verdict, ClaimResultText(found).aside) == ("holds", "rests on d0")
    assert finding_on(apart(-20, -3, -3), over="average").rests_on is None


def test_pooling_decides_what_no_data_set_can_alone(finding_on, apart):
    found = finding_on(apart(-1, -1, -1, -1, sd=1), over="average")
    assert found.verdict == "holds"
    assert {each.verdict for each in found.singles} == {"inconclusive"}


def test_a_partial_run_shows_its_effect_but_settles_no_average(finding_on, apart):
    found = finding_on(apart(-6, np.nan), over="average")
    assert (found.verdict, found.deciding.effect.mean) == ("inconclusive", pytest.approx(-6))
    assert "missing on d1" in ClaimResultText(found).reasons


def test_the_guard_cannot_hide_a_bad_ensemble(readings_of, around):
    base, both = around(5), ["guarded", "unguarded"]
    guarded = {"error_pct": base, "unguarded_error_pct": around(9), "fell_back": 1}
    found = readings_of({"d": {"a": guarded, "b": base}}, readings=both)
    assert [each.verdict for each in found] == ["negligible", "refuted"]
    assert found[0].deciding.fell_back == 1
    assert len(readings_of({"d": {"a": base, "b": base}}, readings=both)) == 1


@pytest.mark.parametrize(
    ("errors", "average", "best"),
    [((3, 4), "holds", "holds"), ((4, 11), "refuted", "holds"), ((8, 9), "refuted", "refuted")],
)
def test_a_relative_fall_on_average_and_at_best(finding_on, around, errors, average, best):
    scores = {f"d{e}": {"a": around(e, 0.2), "b": around(10, 0.2)} for e in errors}
    found = finding_on(scores, fall_pct=40, over="average")
    assert found.deciding.effect.mean == pytest.approx(100 - 5 * sum(errors))
    assert found.verdict == average
    assert finding_on(scores, fall_pct=40, over="best").verdict == best


def test_a_round_number_holds_when_it_is_met_exactly(finding_on, around):
    scores = {"d": {"a": around(6, 0.1), "b": around(10, 0.1)}}
    assert finding_on(scores, fall_pct=40).verdict == "inconclusive"
    assert finding_on(scores, fall_pct=40, margin=5).verdict == "holds"


@pytest.mark.parametrize(
    ("gain", "verdict", "smaller"),
    [(3, "holds", False), (1.5, "holds", True), (0.1, "negligible", True)],
)
def test_voting_is_held_against_its_printed_gain(store, around, tmp_path, gain, verdict, smaller):
    columns = dict.fromkeys(["error_pct", "unvoted_error_pct"], around(5)) | {"fell_back": 1}
    own = around(7)
    columns |= {"unguarded_error_pct": own, "unguarded_unvoted_error_pct": own + around(gain, 0.03)}
    store("letter", {"letter": {f"p-rphs-{n}": columns for n in range(2, 6)}})
    found = papers_finding(tmp_path, "voting-helps")
    assert found.deciding.printed == pytest.approx(-(3.37 + 3.47 + 2.65 + 2.59) / 4)
    assert found.verdict == verdict
    assert ("real, but smaller than printed" in ClaimResultText(found).reasons) == smaller


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (-3, -3, "holds in both"),
        (3, 0, "fails in both"),
        (-3, 3, "depends on the setup"),
        (0.6, -3, "depends on the setup"),
        (0.6, 0.6, "inconclusive in both"),
        (-3, np.nan, "needs both setups"),
    ],
)
def test_one_headline_for_both_setups(finding_on, apart, first, second, expected):
    assert headline([finding_on(apart(first)), finding_on(apart(second))]) == expected


def test_a_lack_of_runs_is_no_dependence_on_the_setup(finding_on, apart):
    found = [finding_on(apart(-3, second), over="average") for second in (np.nan, -3)]
    assert headline(found) == "needs both setups"


def test_the_printed_tables_pass_the_rule_of_every_claim(reproduction, tmp_path):
    reproduction()
    setups, _ = gather(read_all(tmp_path).values())
    printed = 0
    for name, (finding, *_) in evaluate_papers_claims(setups["strengthened"]).items():
        assert finding.is_complete, name
        if finding.claim.compare[0].against_fact or finding.claim.compare[0].expect == "no effect":
            continue
        excess = [
            t.side * (t.printed - t.boundary) for t in finding.tests if not np.isnan(t.printed)
        ]
        worst = (min if finding.claim.over == "best" else max)(excess, default=-1)
        assert worst < 0, name
        printed += bool(excess)
    assert printed > 30


def test_a_printed_effect_comes_from_one_table_and_from_accuracies():
    found = evaluate_papers_claims(ResultSet("strengthened"))
    # Tables 7.1 to 7.3 print accuracies, and other errors of OP than Table 4.2 does.
    assert found["op-rphs-beats-op"][0].deciding.printed == pytest.approx(-(4.1 + 1.2 + 17.9) / 3)
    assert {readings[0].verdict for readings in found.values()} == {"not run"}


def test_the_fixed_spiral_decides_no_claim_but_its_own():
    using = [name for name, claim in claims().items() if "two-spiral" in dict(claim.names())]
    assert using == ["rphs-beats-tss"]


@pytest.mark.parametrize("name", claims())
def test_the_bundled_specs_run_what_each_claim_compares(name):
    claim, planned = claims()[name], set()
    for experiment in claim.experiments:
        spec = read_yaml(paths.EXPERIMENTS / f"{experiment}.yaml").content
        datasets, methods = (
            [each if isinstance(each, str) else each.get("name") or each["use"] for each in entries]
            for entries in (spec["datasets"], spec["methods"])
        )
        planned |= {(dataset, method) for dataset in datasets for method in methods}
    assert claim.names() <= planned


def test_a_users_own_claims_are_tested_on_their_own_runs(store, around):
    asked = {"methods": ["rphs-mcgd"], "against": ["cbp"], "datasets": ["vowel"]}
    own = {"mine": {"statement": "=Mine wins.", "experiments": ["vowel"], "compare": [asked]}}
    scores = {"vowel": {"rphs-mcgd": around(5), "cbp": around(8)}}
    results = store("study", scores, bundled=False, claims=own)
    [text] = write_own_verdicts(results, Folder(results.folder))
    [row] = pd.read_csv(results.folder / "verdicts.csv").itertuples()
    assert (row.claim, row.statement, row.setup) == ("mine", "'=Mine wins.", "strengthened")
    assert (row.effect, row.verdict, text.printed) == (pytest.approx(-3), "holds", "")

    assert write_own_verdicts(store("study", scores), Folder(results.folder)) == []
    assert not (results.folder / "verdicts.csv").exists()


@pytest.mark.parametrize("keys", [{}, {"against": ["b"], "against_fact": "classes"}])
def test_a_claim_needs_one_kind_of_rival(keys):
    with pytest.raises(ValidationError, match="against"):
        Claim(statement="", compare=[{"methods": ["a"], "datasets": ["d"], **keys}])
