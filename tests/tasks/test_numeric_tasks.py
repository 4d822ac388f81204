"""The curve and regression tasks, and the figures drawn from their examples."""

import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor

from rpht_bench.data.catalogue import load
from rpht_bench.data.nist import certified_curve
from rpht_bench.data.preprocessing import prepare
from rpht_bench.learners.curves.least_squares import LeastSquaresFitter
from rpht_bench.learners.curves.rphs import RPHSFitter
from rpht_bench.learners.regression.mola import MOLARegressor
from rpht_bench.report.figures import curve, regression
from rpht_bench.report.figures.style import render, styled
from rpht_bench.tasks.curve import TASK as CURVE
from rpht_bench.tasks.regression import TASK as REGRESSION


def parts_of(name, scaling="none"):
    data, protocol = load(name)
    return prepare(protocol.split(data, 1, 0, 0), scaling)


def answering(predict):
    return SimpleNamespace(fit=lambda X, y: None, predict=predict)


def drawn(figures, task, parts, learners, folder):
    """Each plot's panels, from examples that have been through strict JSON."""
    data, examples = parts.split.data, {}
    for name, learner in learners.items():
        task.evaluate(learner, parts)
        examples[name] = json.loads(json.dumps(task.example(learner, parts), allow_nan=False))
    record = SimpleNamespace(task=data.task, facts=data.facts)
    provenance = SimpleNamespace(datasets={"own": record}, bundled=False)
    with styled():
        plots = list(
            figures.plots(SimpleNamespace(provenance=provenance, examples={"own": examples}))
        )
        for plot in plots:
            render(plot.figure)
    return {plot.name: plot.figure.axes for plot in plots}


@pytest.fixture(scope="module")
def gauss():
    return parts_of("gauss1")


def test_the_certified_curve_scores_the_noise_ceiling(gauss):
    oracle = answering(lambda X: certified_curve(gauss.split.data, X[:, 0])[:, None])
    scores = CURVE.evaluate(oracle, gauss)
    assert scores["accuracy"] == scores["noise_ceiling"] == pytest.approx(0.955, abs=0.04)
    assert scores["rmse_over_sigma"] == pytest.approx(1, abs=0.15)
    assert "recursions" not in scores


def test_least_squares_nears_the_ceiling_from_what_it_is_given(gauss):
    scores = CURVE.evaluate(LeastSquaresFitter(**CURVE.given_params(gauss.split.data)), gauss)
    assert scores["accuracy"] > scores["noise_ceiling"] - 0.03
    assert set(CURVE.metrics) <= set(scores)


def test_a_pole_at_a_test_point_is_one_miss(gauss):
    scores = CURVE.evaluate(answering(lambda X: np.append(np.nan, gauss.test.y[1:])), gauss)
    assert scores["accuracy"] == pytest.approx(124 / 125)
    assert "rmse" not in scores


def test_curve_figures_show_the_recursive_method_and_its_history(gauss, tmp_path):
    rphs = RPHSFitter(**CURVE.given_params(gauss.split.data), max_evaluations=3000)
    plots = drawn(curve, CURVE, gauss, {"knn": KNeighborsRegressor(), "rphs": rphs}, tmp_path)
    fit, errors = plots["fitted-curves"]
    assert fit.get_title("left") == "own: rphs"
    assert len(errors.collections) == len(set(rphs.recursion_of(gauss.test.X)))
    assert plots["curve-training"][0].get_legend_handles_labels()[1] == ["rphs"]


def test_mse_is_in_the_targets_units():
    parts = parts_of("ozone", "standard")
    scores = REGRESSION.evaluate(answering(lambda X: parts.test.y[:, None] + 3), parts)
    assert scores["mse"] == pytest.approx(9)
    assert "networks" not in scores


def test_mola_is_handed_the_generating_clusters():
    parts, mola = parts_of("sine-clusters"), MOLARegressor(partition="given")
    assert REGRESSION.evaluate(mola, parts)["networks"] == 4
    np.testing.assert_array_equal(mola.clusters_, parts.split.data.groups[:320])


@pytest.mark.parametrize("known_surface", [True, False])
def test_the_mesh_is_in_the_datas_units_whatever_the_scaling(known_surface):
    split = parts_of("sine-clusters").split
    data = replace(
        split.data, y=split.data.X @ [1, 2], given=split.data.given if known_surface else {}
    )
    parts, plane = prepare(replace(split, data=data), "standard"), LinearRegression()
    REGRESSION.evaluate(plane, parts)
    mesh = REGRESSION.example(plane, parts)["mesh"]
    x1, x2 = np.meshgrid(*mesh["axes"])
    np.testing.assert_allclose(mesh["fitted"], x1 + 2 * x2, atol=1e-3)
    assert (mesh["true"] is not None) == known_surface


def test_probes_7_9_17_and_19_are_the_cluster_centres(tmp_path):
    parts = parts_of("sine-clusters")
    plots = drawn(regression, REGRESSION, parts, {"line": LinearRegression()}, tmp_path)
    places = {text.get_text(): text.xy for text in plots["surface-own"][0].texts}
    centres = [places[number] for number in ("7", "9", "17", "19")]
    np.testing.assert_allclose(centres, [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)])


def test_wider_tables_are_drawn_as_predicted_against_true(tmp_path):
    parts = parts_of("ozone")
    plots = drawn(regression, REGRESSION, parts, {"line": LinearRegression()}, tmp_path)
    (panel,) = plots["predictions-own"]
    np.testing.assert_allclose(panel.collections[0].get_offsets()[:, 0], parts.test.y)
