import numpy as np
import pytest
from sklearn.metrics import log_loss, mean_squared_error

from rpht_bench.learners.peers.boosting import LightGBMRegressor
from rpht_bench.learners.peers.tuned_lightgbm import TunedLightGBMClassifier, TunedLightGBMRegressor

lightgbm = pytest.importorskip("lightgbm")
QUICK = {"trials": 5, "max_trees": 60, "patience": 5, "slowdown": 2}


@pytest.fixture
def sets():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 4))
    y = X[:, 0] + X[:, 1] + rng.normal(size=300)
    return X[:200], y[:200], X[200:], y[200:]


def test_it_keeps_the_trial_that_validates_best_and_bins_the_rows_once(sets, monkeypatch):
    trials, train = [], lightgbm.train

    def recorded(params, rows, *arguments, **keywords):
        model = train(params, rows, *arguments, **keywords)
        trials.append((rows, mean_squared_error(sets[3], model.predict(sets[2]))))
        return model

    untuned = LightGBMRegressor(max_trees=60, patience=5).fit(*sets)
    monkeypatch.setattr(lightgbm, "train", recorded)
    tuned = TunedLightGBMRegressor(**QUICK, refit=False).fit(*sets)
    binned, losses = zip(*trials, strict=True)
    assert len(set(losses)) == 6
    assert all(rows is binned[0] for rows in binned)
    assert losses[0] == pytest.approx(mean_squared_error(sets[3], untuned.predict(sets[2])))
    assert mean_squared_error(sets[3], tuned.predict(sets[2])) == min(losses) < losses[0]


def test_it_chooses_by_the_metric_that_it_is_given(sets):
    X, y, X_val, y_val = sets[0], sets[1] > 0, sets[2], sets[3] > 0
    by_loss, by_error = (
        TunedLightGBMClassifier(**QUICK, refit=False).fit(X, y, X_val, y_val, tuning_metric=metric)
        for metric in ("log_loss", "error_pct")
    )
    assert by_error.score(X_val, y_val) > by_loss.score(X_val, y_val)
    losses = [log_loss(y_val, model.predict_proba(X_val)) for model in (by_loss, by_error)]
    assert losses[0] < losses[1]


def test_it_is_refitted_with_what_it_chose(sets):
    X, y = np.vstack(sets[::2]), np.concatenate(sets[1::2])
    chosen = TunedLightGBMRegressor(**QUICK, refit=False).fit(*sets)
    refitted = TunedLightGBMRegressor(**QUICK).fit(*sets)
    params = chosen.settings_ | {"seed": refitted.model_.params["seed"], "verbose": -1}
    expected = lightgbm.train(params, lightgbm.Dataset(X, y), chosen.rounds_)
    np.testing.assert_allclose(refitted.predict(X), expected.predict(X))


def test_the_seed_fixes_the_search_and_it_holds_out_its_own_validation_rows(sets):
    X, y = sets[0], sets[1] > 0
    first, again, other = (
        TunedLightGBMClassifier(**QUICK, random_state=seed).fit(X, y) for seed in (0, 0, 1)
    )
    assert first.settings_ == again.settings_ != other.settings_
    assert first.score(sets[2], sets[3] > 0) > 0.7
