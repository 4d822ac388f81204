"""LightGBM, tuned by a random search on the validation set."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Patterns, Rng
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.peers.boosting import (
    BoostedClassifier,
    BoostedRegressor,
    LightGBM,
    RunTrial,
    Trial,
)

_SEARCH_RATE = 0.1  # LightGBM's default learning rate, and the highest in TabArena's space
# For each of LightGBM's objectives: the loss that stops a trial, and the other metrics that can
# choose among the trials, by their names in a spec.
_METRICS = {
    "binary": ("binary_logloss", {"error_pct": "binary_error"}),
    "multiclass": ("multi_logloss", {"error_pct": "multi_error"}),
    "regression": ("l2", {"mae": "l1"}),
}


class TunedLightGBM(LightGBM):
    _holds_out = True

    refit: bool = param(True, "boost again on both sets, with what validation chose")
    trials: int = param(20, "number of settings to try, of which the first is the default", low=1)
    slowdown: int = param(
        5,
        "the best setting is tried again with its learning rate divided by this, and with "
        "max_trees and patience multiplied by it",
        low=1,
    )

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
        categorical: Sequence[int] = (),
        tuning_metric: str = "",
    ) -> Self:
        """Search and fit. An experiment passes the metric that it ranks by as `tuning_metric`."""
        self._tuning_metric = tuning_metric
        return super().fit(X, y, X_val, y_val, categorical)

    def _fixed_settings(self, train: Patterns) -> dict[str, Any]:
        settings = super()._fixed_settings(train)
        stopping_loss, others = _METRICS[settings["objective"]]
        settings["metric"] = [stopping_loss, others.get(self._tuning_metric, stopping_loss)]
        # Otherwise the bins would depend on `min_data_in_leaf`, and trials could not share them.
        return settings | {"feature_pre_filter": False}

    def _choose(self, trial: RunTrial, seed: int) -> Trial:
        trials = (trial(drawn, self.max_trees, self.patience) for drawn in self._candidates(seed))
        best = min(trials, key=attrgetter("losses"))
        slow_settings = best.settings | {"learning_rate": _SEARCH_RATE / self.slowdown}
        slow = trial(slow_settings, self.max_trees * self.slowdown, self.patience * self.slowdown)
        return min(slow, best, key=attrgetter("losses"))

    def _candidates(self, seed: int) -> Iterator[dict[str, Any]]:
        rng = np.random.default_rng(seed)
        yield {"learning_rate": _SEARCH_RATE}
        for _ in range(self.trials - 1):
            yield {"learning_rate": _SEARCH_RATE} | _random_settings(rng)


def _random_settings(rng: Rng) -> dict[str, Any]:
    """Draw from TabArena's search space for LightGBM, apart from the learning rate."""

    def log_uniform(low: float, high: float) -> float:
        return float(np.exp(rng.uniform(np.log(low), np.log(high))))

    return {
        "num_leaves": round(log_uniform(2, 200)),
        "min_data_in_leaf": round(log_uniform(1, 64)),
        "extra_trees": bool(rng.integers(2)),
        "feature_fraction": rng.uniform(0.4, 1),
        "bagging_fraction": rng.uniform(0.7, 1),
        "bagging_freq": 1,
        "lambda_l1": rng.uniform(1e-4, 1),
        "lambda_l2": rng.uniform(1e-4, 2),
        "min_data_per_group": round(log_uniform(2, 100)),
        "cat_l2": log_uniform(5e-3, 2),
        "cat_smooth": log_uniform(1e-3, 100),
        "max_cat_to_onehot": round(log_uniform(8, 100)),
    }


# TunedLightGBM comes first, because a parameter takes its default from the first base class.
class TunedLightGBMClassifier(TunedLightGBM, BoostedClassifier):
    """LightGBM, with the best of 20 seeded random settings, each stopped early on validation.

    Notes
    -----
    Log loss or squared error stops each trial. It also chooses among them, unless `tuning_metric`
    is `error_pct` or `mae`, in which case it only breaks ties. The settings are compared at a
    learning rate of 0.1. A lower rate costs more rounds in proportion, so only the best setting is
    tried again at one. Without `X_val`, a third of the rows validate.

    References
    ----------
    The search space is TabArena's: https://github.com/autogluon/tabarena, in
    tabarena/tabarena/models/lightgbm/generate.py.
    """


class TunedLightGBMRegressor(TunedLightGBM, BoostedRegressor):
    __doc__ = TunedLightGBMClassifier.__doc__
