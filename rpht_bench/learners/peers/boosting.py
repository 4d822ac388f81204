"""LightGBM and CatBoost as peers, on one thread and with early stopping.

Each library is imported when it is first fitted, so that neither is needed to list the methods.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin, RegressorMixin, is_classifier
from sklearn.dummy import DummyClassifier, DummyRegressor

from rpht_bench.arrays import Floats, Patterns
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.learners.core.parameters import param

# CatBoost derives these from the number of rounds and from whether it has a validation set.
_CATBOOST_DERIVED = ("learning_rate", "leaf_estimation_iterations", "max_ctr_complexity")


class Booster(Estimator, ABC):
    """A library's boosted trees. They learn from the training set, and validation stops them.

    Attributes
    ----------
    rounds_ : int
        The number of rounds of boosting that validation chose, or `max_trees` without it.
    settings_ : dict
        The library's parameters that were chosen with them. A refit uses both.
    """

    library: ClassVar[str]
    _holds_out: ClassVar[bool] = False  # whether a third of the rows validate if `X_val` is absent
    _input_checks: ClassVar[dict[str, Any]] = {
        "dtype": np.float64,
        "ensure_all_finite": "allow-nan",
    }

    max_trees: int = param(1000, "maximum number of rounds of boosting", low=1)
    patience: int = param(50, "stop after this many rounds with no gain on validation", low=1)
    refit: bool = param(False, "boost again on both sets, for the rounds that validation chose")

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
        categorical: Sequence[int] = (),
    ) -> Self:
        """Fit the trees. NaN marks a missing value, and `categorical` columns hold codes from 0."""
        train, validation, rng = self._labelled(X, y, X_val, y_val, hold_out=self._holds_out)
        self.categorical_ = [int(column) for column in categorical]
        self.rounds_ = self.max_trees
        self.settings_: dict[str, Any] = {}
        seed = int(rng.integers(2**31))

        self._fit_sets(train, validation, seed)
        if self.refit and len(validation):
            train = Patterns(np.vstack([train.X, validation.X]), np.append(train.y, validation.y))
            self._fit_sets(train, validation[:0], seed)
        if is_classifier(self):
            self.classes_ = self.classes_[np.unique(train.y)]
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _fit_sets(self, train: Patterns, validation: Patterns, seed: int) -> None:
        if is_classifier(self):
            present, classes = np.unique(train.y, return_inverse=True)
            # Both libraries refuse to validate on a class that they did not train on.
            validation = validation[np.isin(validation.y, present)]
            validation = Patterns(validation.X, present.searchsorted(validation.y))
            train = Patterns(train.X, classes)

        varied = (pd.DataFrame(train.X).nunique(dropna=False) > 1).any()
        if np.ptp(train.y) and varied:
            self.model_ = self._boost(train, validation, seed)
        else:  # CatBoost refuses data with nothing to learn
            dummy = DummyClassifier() if is_classifier(self) else DummyRegressor()
            self.model_ = dummy.fit(train.X, train.y)

    def _outputs(self, X: ArrayLike) -> Floats:
        """Return a classifier's probabilities, or a regressor's predictions."""
        inputs = self._inputs(X)
        if isinstance(self.model_, DummyClassifier):
            return self.model_.predict_proba(inputs)
        if isinstance(self.model_, DummyRegressor):
            return self.model_.predict(inputs)
        return self._boosted_outputs(inputs)

    @abstractmethod
    def _boost(self, train: Patterns, validation: Patterns, seed: int) -> Any:
        """Return the model of `rounds_` and `settings_`, which a validation set first chooses."""

    @abstractmethod
    def _boosted_outputs(self, X: Floats) -> Floats: ...


class BoostedClassifier(ClassifierMixin, Booster):
    def predict(self, X: ArrayLike) -> NDArray[Any]:
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def predict_proba(self, X: ArrayLike) -> Floats:
        return self._outputs(X)


class BoostedRegressor(RegressorMixin, Booster):
    def predict(self, X: ArrayLike) -> Floats:
        return self._outputs(X)


class Trial(NamedTuple):
    """A LightGBM model that was stopped early, with its validation losses."""

    losses: tuple[float, ...]  # in order of importance
    settings: dict[str, Any]
    model: Any


# Takes the settings, the most rounds to boost for, and the patience.
RunTrial: TypeAlias = Callable[[dict[str, Any], int, int], Trial]


class LightGBM(Booster):
    library = "lightgbm"

    def _boost(self, train: Patterns, validation: Patterns, seed: int) -> Any:
        lightgbm = import_module(self.library)
        common = self._fixed_settings(train) | {"seed": seed}
        # LightGBM bins a data set when it first trains on it, and then keeps the bins.
        binned = lightgbm.Dataset(train.X, train.y, categorical_feature=self.categorical_)
        if not len(validation):
            return lightgbm.train(common | self.settings_, binned, self.rounds_)
        held_out = binned.create_valid(validation.X, validation.y)

        def trial(settings: dict[str, Any], max_trees: int, patience: int) -> Trial:
            model = lightgbm.train(
                common | settings,
                binned,
                max_trees,
                [held_out],
                callbacks=[
                    lightgbm.early_stopping(patience, first_metric_only=True, verbose=False)
                ],
                keep_training_booster=True,  # otherwise each trial is written to text and parsed
            )
            stopping_loss, *other_losses = model.best_score["valid_0"].values()
            return Trial((*other_losses, stopping_loss), settings, model)

        best = self._choose(trial, seed)
        self.rounds_, self.settings_ = best.model.best_iteration, best.settings
        # The text holds only the trees up to the best round, and none of the data.
        return lightgbm.Booster(model_str=best.model.model_to_string())

    def _choose(self, trial: RunTrial, seed: int) -> Trial:
        """Return the trial to keep. An untuned LightGBM makes one, with the default settings."""
        return trial({}, self.max_trees, self.patience)

    def _fixed_settings(self, train: Patterns) -> dict[str, Any]:
        """Return the library's parameters that every trial shares."""
        # LightGBM would otherwise time two layouts of its histograms, and so not be repeatable.
        settings = {"num_threads": 1, "force_col_wise": True, "verbose": -1}
        if not is_classifier(self):
            return settings | {"objective": "regression"}
        if train.y.max() == 1:
            return settings | {"objective": "binary"}
        return settings | {"objective": "multiclass", "num_class": int(train.y.max()) + 1}

    def _boosted_outputs(self, X: Floats) -> Floats:
        outputs = self.model_.predict(X, num_threads=1)
        is_binary = is_classifier(self) and outputs.ndim == 1
        return np.column_stack([1 - outputs, outputs]) if is_binary else outputs


class CatBoost(Booster):
    library = "catboost"

    def _boost(self, train: Patterns, validation: Patterns, seed: int) -> Any:
        catboost = import_module(self.library)
        kind = catboost.CatBoostClassifier if is_classifier(self) else catboost.CatBoostRegressor
        model = kind(
            iterations=self.rounds_,
            random_seed=seed,
            thread_count=1,
            allow_writing_files=False,
            logging_level="Silent",
            **self.settings_,
        )
        if not len(validation):
            return model.fit(self._table(train.X), train.y, cat_features=self.categorical_)
        model.fit(
            self._table(train.X),
            train.y,
            cat_features=self.categorical_,
            eval_set=(self._table(validation.X), validation.y),
            early_stopping_rounds=self.patience,
        )
        used = model.get_all_params()
        self.settings_ = {name: used[name] for name in _CATBOOST_DERIVED if name in used}
        self.rounds_ = model.tree_count_
        return model

    def _boosted_outputs(self, X: Floats) -> Floats:
        predict = self.model_.predict_proba if is_classifier(self) else self.model_.predict
        return predict(self._table(X), thread_count=1)

    def _table(self, X: Floats) -> pd.DataFrame:
        """Turn category codes into integers, as CatBoost requires, with −1 for a missing one."""
        table = pd.DataFrame(X)
        for column in self.categorical_:
            table[column] = table[column].fillna(-1).astype(int)
        return table


class LightGBMClassifier(BoostedClassifier, LightGBM):
    """LightGBM's boosted trees, untuned, stopped early on the validation set.

    Notes
    -----
    LightGBM's default limit of 100 trees is raised to `max_trees`, so that validation is what stops
    it. It handles categories and missing values itself.
    """


class LightGBMRegressor(BoostedRegressor, LightGBM):
    __doc__ = LightGBMClassifier.__doc__


class CatBoostClassifier(BoostedClassifier, CatBoost):
    """CatBoost's boosted trees, untuned, stopped early on the validation set.

    Notes
    -----
    CatBoost handles categories and missing values itself, and chooses its learning rate. A refit
    keeps that rate.
    """


class CatBoostRegressor(BoostedRegressor, CatBoost):
    __doc__ = CatBoostClassifier.__doc__
