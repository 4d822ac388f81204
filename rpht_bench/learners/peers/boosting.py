"""LightGBM and CatBoost as peers: their default settings, one thread, and early stopping.

Each library is imported when it is first fitted, so that neither is needed to list the methods.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin, RegressorMixin, is_classifier
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.utils.validation import check_is_fitted, validate_data

from rpht_bench.arrays import Floats, Patterns
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.learners.core.parameters import param


class Booster(Estimator, ABC):
    """A library's boosted trees. They learn from the training set, and validation stops them."""

    library: ClassVar[str]
    _input_checks: ClassVar[dict[str, Any]] = {
        "dtype": np.float64,
        "ensure_all_finite": "allow-nan",
    }

    max_trees: int = param(1000, "maximum number of rounds of boosting", low=1)
    patience: int = param(50, "stop after this many rounds with no gain on validation", low=1)

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
        categorical: Sequence[int] = (),
    ) -> Self:
        """Fit the trees. NaN marks a missing value, and `categorical` columns hold codes from 0."""
        self.check_params()
        train, validation = self._checked_sets(X, y, X_val, y_val)
        if is_classifier(self):
            self.classes_, classes = np.unique(train.y, return_inverse=True)
            # Both libraries refuse to validate on a class that they did not train on.
            validation = validation[np.isin(validation.y, self.classes_)]
            validation = Patterns(validation.X, self.classes_.searchsorted(validation.y))
            train = Patterns(train.X, classes)

        self.categorical_ = [int(column) for column in categorical]
        varied = (pd.DataFrame(train.X).nunique(dropna=False) > 1).any()
        if np.ptp(train.y) and varied:
            self.model_ = self._boost(train, validation, int(self._new_rng().integers(2**31)))
        else:  # CatBoost refuses data with nothing to learn
            dummy = DummyClassifier() if is_classifier(self) else DummyRegressor()
            self.model_ = dummy.fit(train.X, train.y)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _new_table(self, X: ArrayLike) -> pd.DataFrame:
        check_is_fitted(self)
        return self._table(validate_data(self, X, reset=False, **self._input_checks))

    def _table(self, X: Floats) -> pd.DataFrame:
        """Turn category codes into integers, with −1 for a missing one, as LightGBM expects."""
        table = pd.DataFrame(X)
        for column in self.categorical_:
            table[column] = table[column].fillna(-1).astype(int)
        return table

    @abstractmethod
    def _boost(self, train: Patterns, validation: Patterns, seed: int) -> Any: ...


class BoostedClassifier(ClassifierMixin, Booster):
    def predict(self, X: ArrayLike) -> NDArray[Any]:
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def predict_proba(self, X: ArrayLike) -> Floats:
        table = self._new_table(X)
        return self.model_.predict_proba(table)


class BoostedRegressor(RegressorMixin, Booster):
    def predict(self, X: ArrayLike) -> Floats:
        table = self._new_table(X)
        return self.model_.predict(table)


class LightGBM(Booster):
    library = "lightgbm"

    def _boost(self, train: Patterns, validation: Patterns, seed: int) -> Any:
        lightgbm = import_module(self.library)
        kind = lightgbm.LGBMClassifier if is_classifier(self) else lightgbm.LGBMRegressor
        model = kind(n_estimators=self.max_trees, random_state=seed, n_jobs=1, verbose=-1)
        options: dict[str, Any] = {"categorical_feature": self.categorical_}
        if len(validation):
            options["eval_X"], options["eval_y"] = self._table(validation.X), validation.y
            options["callbacks"] = [lightgbm.early_stopping(self.patience, verbose=False)]
        return model.fit(self._table(train.X), train.y, **options)


class CatBoost(Booster):
    library = "catboost"

    def _boost(self, train: Patterns, validation: Patterns, seed: int) -> Any:
        catboost = import_module(self.library)
        kind = catboost.CatBoostClassifier if is_classifier(self) else catboost.CatBoostRegressor
        model = kind(
            iterations=self.max_trees,
            random_seed=seed,
            thread_count=1,
            allow_writing_files=False,
            logging_level="Silent",
        )
        options: dict[str, Any] = {"cat_features": self.categorical_}
        if len(validation):
            options["eval_set"] = self._table(validation.X), validation.y
            options["early_stopping_rounds"] = self.patience
        return model.fit(self._table(train.X), train.y, **options)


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
    CatBoost handles categories and missing values itself, and chooses its learning rate.
    """


class CatBoostRegressor(BoostedRegressor, CatBoost):
    __doc__ = CatBoostClassifier.__doc__
