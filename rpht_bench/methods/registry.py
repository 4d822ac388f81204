"""The built-in methods, by the name that a spec uses. To add one, add its class to `METHODS`."""

from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any

from rpht_bench.data.dataset import TaskName
from rpht_bench.results.provenance import MethodRole


@dataclass(frozen=True)
class Builtin:
    """A built-in method: its classes, its parameters, and the facts that reports need."""

    label: str  # the name that pages, tables and figures show
    classes: dict[TaskName, str]  # module:Class, for each task that it supports
    cost: float = 1  # rough relative time, which orders the runs and weights the progress bar
    summary: str = ""  # replaces the docstring's first line, where several names share a class
    params: dict[str, Any] = field(default_factory=dict)
    tune: dict[str, list[Any]] = field(default_factory=dict)
    in_papers: bool = False  # a setup's parameters then apply to it, and it is never refitted
    role: MethodRole | None = None
    default_baseline: bool = False  # errors and times are divided by its own, unless a spec says
    slow_on_large_files: bool = False  # `compare` then runs it only on request

    def class_for(self, task: TaskName) -> str | None:
        """Return the `module:Class` for a task, if any. Any regressor can fit a curve."""
        fallback = self.classes.get("regression") if task == "curve" else None
        return self.classes.get(task, fallback)

    def missing_library(self) -> str | None:
        """Return the optional library that the method needs, if that is not installed."""
        library = getattr(resolve_name(next(iter(self.classes.values()))), "library", None)
        return library if library and not find_spec(library) else None


def _from_papers(task: TaskName, label: str, path: str, cost: float, **facts: Any) -> Builtin:
    folder = "curves" if task == "curve" else task
    classes = {task: f"rpht_bench.learners.{folder}.{path}"}
    return Builtin(label, classes, cost, in_papers=True, **facts)


_classifier = partial(_from_papers, "classification")
_clusterer = partial(_from_papers, "clustering")
_curve_fitter = partial(_from_papers, "curve")
_regressor = partial(_from_papers, "regression", slow_on_large_files=True)


def _rphs(label: str, cost: float, summary: str, **params: Any) -> Builtin:
    facts = {"summary": f"RPHS: {summary}", "params": params, "slow_on_large_files": True}
    return _classifier(label, "rphs:RPHSClassifier", cost, **facts)


def _hon(order: int) -> Builtin:
    facts = {"summary": f"Neurons of order {order}.", "params": {"order": order}}
    return _clusterer(f"HON-{order}", "hon:HONClusterer", 1, **facts)


def _classifier_and_regressor(label: str, stem: str, cost: float, **facts: Any) -> Builtin:
    classes: dict[TaskName, str] = {
        "classification": f"{stem}Classifier",
        "regression": f"{stem}Regressor",
    }
    return Builtin(label, classes, cost, **facts)


_PLUS = "rpht_bench.learners.plus.estimators"
_PEERS = "rpht_bench.learners.peers"

METHODS: dict[str, Builtin] = {
    "1nn": _classifier("1-NN", "one_nn:NearestNeighbourClassifier", 0.1, role="nearest-neighbour"),
    # Its cost makes it run first on each split, so that the guarded methods can reuse its fit.
    "cbp": _classifier("CBP", "cbp:CBPClassifier", 9, slow_on_large_files=True),
    "multisieving": _classifier("Multisieving", "multisieving:MultisievingClassifier", 7),
    "op": _classifier("OP", "op:OPClassifier", 4, slow_on_large_files=True),
    "op-pd": _classifier("OP-PD", "op_pd:OPPDClassifier", 6),
    "tss": _classifier("TSS", "tss:TSSClassifier", 4),
    "single-clustering": _classifier(
        "Single clustering", "single_clustering:SingleClusteringClassifier", 3
    ),
    "rphs-gand": _rphs(
        "RPHS-GAND", 2, "GA, whole validation set.", search="ga", decompose_validation=False
    ),
    "rphs-gad": _rphs("RPHS-GAD", 2, "GA, decomposed validation set.", search="ga"),
    "rphs-mcgnd": _rphs(
        "RPHS-MCGND", 1, "minimal coded GA, whole validation set.", decompose_validation=False
    ),
    "rphs-mcgd": _rphs("RPHS-MCGD", 1, "minimal coded GA, decomposed validation set."),
    "rphs-separation": _rphs(
        "RPHS-separation", 3, "GAD that favours separable subsets.", search="ga", separation=0.5
    ),
    "rphs-stepwise": _rphs(
        "RPHS-stepwise", 6, "MCGD that stops when validation error rises.", stepwise=True
    ),
    "rsl-cc": _classifier("RSL-CC", "rsl_cc:RSLCCClassifier", 6),
    "p-rphs": _classifier("P-RPHS", "p_rphs:ParallelRPHSClassifier", 1.5, slow_on_large_files=True),
    "op-rphs": _classifier("OP-RPHS", "op_rphs:OPRPHSClassifier", 8),
    "kmeans": _clusterer("k-means", "kmeans:KMeansClusterer", 0.2),
    "som": _clusterer("SOM", "som:SOMClusterer", 1),
    "hon": _clusterer("HON", "hon:HONClusterer", 1),
    "hon-2": _hon(2),
    "hon-3": _hon(3),
    "esom": _clusterer("eSOM", "esom:ESOMClusterer", 1),
    "ehon": _clusterer("eHON", "ehon:EHONClusterer", 5),
    "recursive-som": _clusterer("Recursive SOM", "recursive_som:RecursiveSOMClusterer", 2),
    "recursive-hon": _clusterer("Recursive HON", "recursive_hon:RecursiveHONClusterer", 8),
    "consensus": _clusterer("Consensus", "consensus:ConsensusClusterer", 2),
    "li": _curve_fitter("LI", "li:LIFitter", 4),
    "php": _curve_fitter("PHP", "php:PHPFitter", 3),
    "rphs-curve": _curve_fitter("RPHS-curve", "rphs:RPHSFitter", 3),
    "least-squares": _curve_fitter("Least squares", "least_squares:LeastSquaresFitter", 1),
    "rphs-least-squares": _curve_fitter(
        "RPHS with least squares",
        "rphs:RPHSFitter",
        3,
        summary="RPHS refined by least squares.",
        params={"refinement": "least-squares"},
    ),
    "mola": _regressor("MOLA", "mola:MOLARegressor", 2),
    "ola": _regressor("OLA", "ola:OLARegressor", 4),
    "bagging": _regressor("Bagging", "bagging:BaggingRegressor", 1),
    "adaboost-r2": _regressor("AdaBoost.R2", "adaboost_r2:AdaBoostR2Regressor", 2),
    "learned-distributor": Builtin(
        "Learned distributor",
        {"classification": f"{_PLUS}:LearnedDistributorClassifier"},
        6,
    ),
    "rphs-kernel": _classifier_and_regressor("RPHS-kernel", f"{_PLUS}:RPHSKernel", 2),
    "rphs-plus": _classifier_and_regressor("RPHS-plus", f"{_PLUS}:RPHSPlus", 7),
    "dummy": _classifier_and_regressor(
        "Dummy",
        "sklearn.dummy:Dummy",
        0.1,
        summary="The most frequent class, or the mean.",
        role="dummy",
    ),
    "linear": Builtin(
        "Linear",
        {
            "classification": "sklearn.linear_model:LogisticRegression",
            "regression": "sklearn.linear_model:Ridge",
        },
        0.5,
        summary="Logistic or ridge regression.",
        params={"max_iter": 1000},
        role="linear",
    ),
    "svm": _classifier_and_regressor(
        "SVM",
        f"{_PEERS}.scikit_learn:SVM",
        8,
        summary="RBF support vector machine, tuned on the validation set.",
        tune={"C": [1, 10, 100], "gamma": [0.05, 0.25, 1, 3]},
        slow_on_large_files=True,
    ),
    "extra-trees": _classifier_and_regressor(
        "Extra trees",
        "sklearn.ensemble:ExtraTrees",
        3,
        summary="Extremely randomised trees.",
        params={"n_estimators": 300},
    ),
    "gradient-boosting": _classifier_and_regressor(
        "Gradient boosting",
        "sklearn.ensemble:HistGradientBoosting",
        4,
        summary="Histogram gradient boosting.",
    ),
    "mlp": Builtin(
        "MLP",
        {
            "classification": "sklearn.neural_network:MLPClassifier",
            "regression": f"{_PEERS}.scikit_learn:StandardisedMLPRegressor",
        },
        4,
        summary="scikit-learn's multilayer perceptron, trained until it converges.",
        params={"max_iter": 5000},
    ),
    "lightgbm": _classifier_and_regressor(
        "LightGBM", f"{_PEERS}.boosting:LightGBM", 3, summary="LightGBM (the peers extra)."
    ),
    "lightgbm-tuned": _classifier_and_regressor(
        "LightGBM, tuned",
        f"{_PEERS}.tuned_lightgbm:TunedLightGBM",
        30,
        summary="LightGBM, tuned by a random search (the peers extra).",
    ),
    "catboost": _classifier_and_regressor(
        "CatBoost",
        f"{_PEERS}.boosting:CatBoost",
        20,
        summary="CatBoost (the peers extra).",
        default_baseline=True,
    ),
}

# `compare` always runs these, so that a ranking shows whether anything was learnt.
BASELINES = [name for name, method in METHODS.items() if method.role in ("dummy", "linear")]
_MODERN = [
    *("rphs-kernel", "rphs-plus", "svm", "extra-trees", "gradient-boosting"),
    *("lightgbm", "catboost"),
]
# The methods that `compare` runs when `--methods` is not given, if their libraries are installed.
COMPARED: dict[TaskName, list[str]] = {
    "classification": ["rphs-mcgd", *_MODERN],
    "clustering": ["kmeans", "som", "hon-2", "esom", "recursive-som"],
    "curve": ["li", "php", "rphs-curve", "least-squares"],
    "regression": ["mola", *_MODERN],
}
