"""The metrics that can rank methods: their columns in runs.csv, their directions and ranges."""

from math import inf
from typing import NamedTuple


class Metric(NamedTuple):
    label: str
    lower_is_better: bool = True
    low: float = 0.0
    high: float = inf

    def loss(self, value: float) -> float:
        """A value or a difference, signed so that less is better."""
        return value if self.lower_is_better else -value


METRICS = {
    "error_pct": Metric("test error (%)", high=100),
    "balanced_error_pct": Metric("balanced test error (%)", high=100),
    "f1_macro": Metric("macro F1", False, high=1),
    "auc": Metric("AUC", False, high=1),
    "log_loss": Metric("log loss"),
    "mse": Metric("test MSE"),
    "rmse": Metric("test RMSE"),
    "mae": Metric("test MAE"),
    "r2": Metric("test R²", False, -inf, 1),
    "misassigned": Metric("misassigned patterns"),
    "adjusted_rand": Metric("adjusted Rand index", False, -0.5, 1),
    "silhouette": Metric("silhouette", False, -1, 1),
    "accuracy": Metric("share of test points within 2σ", False, high=1),
}
