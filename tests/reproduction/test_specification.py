import numpy as np
import pytest

from rpht_bench.reproduction.answers import answer_claims
from rpht_bench.reproduction.figures.specification import specification_curve
from rpht_bench.reproduction.result_sets import gather
from rpht_bench.spec.design import balanced_design

DRAWS = balanced_design({"weights": ["near", "far"], "decay": ["none", "some"]}, 40, seed=0)


@pytest.fixture
def curve_of(store, around):
    """Return the curve of a claim whose effect in each draw is given."""

    def curve(effects):
        rival = around(20)
        runs = {"ozone": {"adaboost-r2": rival, "mola": rival + effects}}
        results = store("sensitivity-mola@faithful", runs, task="regression", draws=DRAWS)
        claims = {claim.name: claim for claim in answer_claims(gather([results])[0])}
        assert specification_curve(claims["mola-wins-on-boston"]) is None
        return specification_curve(claims["mola-wins-on-ozone"])

    return curve


def test_the_draws_rise_from_left_to_right_above_their_values(curve_of):
    effects = np.array([-3 if draw["weights"] == "near" else 9 for draw in DRAWS], float)
    curve = curve_of(effects + np.linspace(-0.5, 0.5, 40))
    wins, losses = curve.draws["holds"], curve.draws["fails"]
    [zero] = curve.boundaries
    heights = [y for _, y in sorted(wins + losses)]
    assert heights == sorted(heights, reverse=True)  # in SVG, y grows downwards
    assert min(y for _, y in wins) > zero > curve.mean > max(y for _, y in losses)

    choice, near, far = curve.rows
    assert (choice.label, near.label, far.label) == ("weights", "near", "far")
    assert {x for x, _ in near.places} == {x for x, _ in wins}
    assert (near.text.verdict, far.text.verdict) == ("holds", "refuted")


def test_an_outlier_is_marked_and_does_not_flatten_the_curve(curve_of):
    curve = curve_of(np.append(np.linspace(1, 2, 39), 30))
    assert {kind: len(places) for kind, places in curve.draws.items()} == {
        "fails": 39,
        "fails far": 1,
    }
    assert np.ptp([y for _, y in curve.draws["fails"]]) > 30  # of 100
