import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import mahalanobis
from scipy.stats import multivariate_normal
from sklearn.metrics import r2_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from rpht_bench.errors import InputError
from rpht_bench.learners.regression.adaboost_r2 import AdaBoostR2Regressor
from rpht_bench.learners.regression.bagging import BaggingRegressor
from rpht_bench.learners.regression.marquardt import RegressionNetwork
from rpht_bench.learners.regression.mola import MOLARegressor
from rpht_bench.learners.regression.ola import OLARegressor

# Inputs that span ±1 and a standardised target, so that members_ work in these very units.
X = np.vstack([[-1, -1], [1, 1], np.random.default_rng(1).uniform(-1, 1, (118, 2))])
Y = np.sin(2 * X[:, 0]) + X[:, 1]
Y = (Y - Y.mean()) / Y.std()
SIDES = np.where(X[:, 0] < 0, "left", "right")
each_ensemble = pytest.mark.parametrize(
    "ensemble",
    [
        *(partial(method, networks=4) for method in (BaggingRegressor, AdaBoostR2Regressor)),
        *(partial(method, networks=4) for method in (OLARegressor, MOLARegressor)),
        partial(MOLARegressor, networks=4, partition="som"),
    ],
)


@pytest.fixture
def trainings(monkeypatch):
    """The patterns of each call that trains a network."""
    seen, train = [], RegressionNetwork.trained

    def spy(network, patterns, *settings):
        seen.append(patterns)
        return train(network, patterns, *settings)

    monkeypatch.setattr(RegressionNetwork, "trained", spy)
    return seen


@each_ensemble
def test_learns_in_a_pipeline(ensemble):
    pipeline = make_pipeline(StandardScaler(), ensemble())
    assert cross_val_score(pipeline, pd.DataFrame(X), pd.Series(Y), cv=3).min() > 0.85


@each_ensemble
def test_units_do_not_matter(ensemble):
    plain, other_X = ensemble().fit(X, Y), X * [1e6, 1e-6] + [5e6, 0]
    scaled = pickle.loads(pickle.dumps(ensemble().fit(other_X, 1e9 * Y + 4e9)))
    np.testing.assert_allclose(scaled.predict(other_X) / 1e9 - 4, plain.predict(X), atol=1e-6)
    assert plain.score(X, Y) == pytest.approx(r2_score(Y, plain.predict(X)))


@each_ensemble
@pytest.mark.parametrize("inputs", [X[:1], X[:3], np.ones((20, 2)), np.eye(6, 200), X[[0, 1] * 9]])
def test_awkward_tables(ensemble, inputs):
    assert np.isfinite(ensemble().fit(inputs, Y[: len(inputs)]).predict(inputs + 1)).all()
    assert (ensemble().fit(inputs, np.full(len(inputs), 7)).predict(inputs) == 7).all()


def test_bagging_averages_networks_of_different_samples(trainings):
    fitted = BaggingRegressor(networks=3).fit(X, Y)
    assert len({sample.X.tobytes() for sample in trainings}) == 3
    assert all(len(set(sample.y)) < len(sample) == len(X) for sample in trainings)
    np.testing.assert_allclose(fitted.predict(X), sum(f(X) for f in fitted.members_) / 3)


def test_boosting_votes_by_druckers_rule_and_takes_the_weighted_median():
    fitted = AdaBoostR2Regressor(networks=6, epochs=20).fit(X, Y)
    outputs, chances = np.array([f(X) for f in fitted.members_]), np.ones(len(X))
    assert fitted.networks_ > 2
    for output, vote in zip(outputs, fitted.votes_, strict=True):
        losses = np.abs(output - Y) / np.abs(output - Y).max()
        mean = np.average(losses, weights=chances)
        assert vote == pytest.approx(np.log((1 - mean) / mean))
        chances *= np.exp(-vote * (1 - losses))
    median = np.quantile(outputs, 0.5, axis=0, weights=fitted.votes_, method="inverted_cdf")
    np.testing.assert_allclose(fitted.predict(X), median)


def test_virtual_data_come_from_the_ensemble_and_are_replaced(trainings):
    first_step = OLARegressor(networks=2, generations=1).fit(X, Y)
    trainings.clear()
    OLARegressor(networks=2).fit(X, Y)
    assert [len(sample) for sample in trainings] == [120] * 2 + [240] * 6
    for real, merged in zip(trainings[:2], trainings[2:4], strict=True):
        np.testing.assert_array_equal(merged.y[:120], real.y)
        np.testing.assert_allclose(merged.y[120:], first_step.predict(merged.X[120:]))
        assert np.std(merged.X[120:] - real.X) == pytest.approx(0.3 * X.std(), rel=0.15)


def test_mola_gives_each_cluster_a_network_weighted_by_inverse_distance(trainings):
    fitted = MOLARegressor(partition="given", shrinkage=0.001).fit(X, Y, SIDES)
    nearness, probe = [], np.array([[0.3, -0.2]])
    for side, share in zip(("left", "right"), trainings, strict=False):
        rows = X[side == SIDES]
        np.testing.assert_allclose(share.X, rows)
        precision = np.linalg.inv(np.cov(rows.T, bias=True))
        nearness.append(1 / mahalanobis(probe[0], rows.mean(axis=0), precision))
    expected = np.average([f(probe) for f in fitted.members_], axis=0, weights=nearness)
    np.testing.assert_allclose(fitted.predict(probe), expected, rtol=1e-3)
    centre = rows.mean(axis=0, keepdims=True)
    np.testing.assert_allclose(fitted.predict(centre), fitted.members_[1](centre))


@pytest.mark.parametrize("weighting", ["inverse-square", "gaussian", "literal"])
def test_molas_other_weightings(weighting):
    fitted = MOLARegressor(partition="given", shrinkage=0.001, weighting=weighting)
    fitted.fit(X, Y + 10, SIDES)
    probe, betas = np.array([0.1, -0.2]), []
    for rows in X[SIDES == "left"], X[SIDES == "right"]:
        centre, covariance = rows.mean(axis=0), np.cov(rows.T, bias=True)
        d = mahalanobis(probe, centre, np.linalg.inv(covariance))
        density = multivariate_normal(centre, covariance).pdf(probe)
        betas.append({"inverse-square": d**-2, "gaussian": density, "literal": 1 / d}[weighting])
    total = np.dot(betas, [f(probe[None])[0] + 10 for f in fitted.members_])
    expected = total if weighting == "literal" else total / sum(betas)
    assert fitted.predict([probe]) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(("source", "on_the_right"), [("cluster", 0), ("training-set", 0.5)])
def test_molas_virtual_inputs_come_from_the_chosen_rows(trainings, source, on_the_right):
    MOLARegressor(partition="given", virtual_inputs=source, noise=0).fit(X, Y, SIDES)
    left, merged = trainings[0], trainings[2]
    virtual = merged.X[len(left) :]
    assert len(virtual) == len(left)
    assert set(map(tuple, virtual)) <= set(map(tuple, X))
    assert np.mean(virtual[:, 0] >= 0) == pytest.approx(on_the_right, abs=0.15)


def test_mola_reads_given_clusters_only_when_asked():
    assert MOLARegressor(networks=3).fit(X, Y, SIDES).networks_ == 3
    with pytest.raises(InputError, match="needs a cluster for each row"):
        MOLARegressor(partition="given").fit(X, Y)


@pytest.mark.parametrize(
    ("y", "message"),
    [(Y[1:], "inconsistent numbers"), (SIDES, "could not convert"), (Y * np.nan, "NaN")],
)
def test_bad_targets(y, message):
    with pytest.raises(ValueError, match=message):
        BaggingRegressor().fit(X, y)


def test_a_table_past_the_limit_is_refused_before_training():
    with pytest.raises(InputError, match="fewer hidden_units"):
        BaggingRegressor().check_problem(1_000_000, 50, 0)
