"""The methods that a spec can name. A new one is a class and a line here."""

from dataclasses import dataclass, field
from typing import Any

from rpht_bench.data.dataset import TaskName


@dataclass(frozen=True)
class Builtin:
    classes: dict[TaskName, str]  # module:Class, for each task that it can do
    cost: float = 1  # rough relative time: orders the runs and weighs the progress bar
    summary: str = ""  # where the class's own first line would not tell variants apart
    params: dict[str, Any] = field(default_factory=dict)
    tune: dict[str, list[Any]] = field(default_factory=dict)
    in_papers: bool = False  # a setup applies to it

    def class_for(self, task: TaskName) -> str | None:
        """Any regressor can fit a curve."""
        fallback = self.classes.get("regression") if task == "curve" else None
        return self.classes.get(task, fallback)


def _papers(task: TaskName, path: str, cost: float, summary: str = "", **params: Any) -> Builtin:
    family = "curves" if task == "curve" else task
    target = f"rpht_bench.learners.{family}.{path}"
    return Builtin({task: target}, cost, summary, params, in_papers=True)


def _classifier(path: str, cost: float) -> Builtin:
    return _papers("classification", path, cost)


def _rphs(cost: float, summary: str, **params: Any) -> Builtin:
    return _papers("classification", "rphs:RPHSClassifier", cost, f"RPHS: {summary}", **params)


def _both(stem: str, cost: float, summary: str = "", **more: Any) -> Builtin:
    classes: dict[TaskName, str] = {
        "classification": f"{stem}Classifier",
        "regression": f"{stem}Regressor",
    }
    return Builtin(classes, cost, summary, **more)


_PLUS, _PEERS = "rpht_bench.learners.plus", "rpht_bench.learners.peers.scikit_learn"

METHODS: dict[str, Builtin] = {
    "1nn": _classifier("one_nn:NearestNeighbourClassifier", 0.1),
    "cbp": _classifier("cbp:CBPClassifier", 9),  # first, since the fold's guards borrow it
    "multisieving": _classifier("multisieving:MultisievingClassifier", 2),
    "op": _classifier("op:OPClassifier", 8),
    "op-pd": _classifier("op_pd:OPPDClassifier", 4),
    "tss": _classifier("tss:TSSClassifier", 4),
    "single-clustering": _classifier("single_clustering:SingleClusteringClassifier", 3),
    "rphs-gand": _rphs(2, "GA, whole validation set.", search="ga", decompose_validation=False),
    "rphs-gad": _rphs(2, "GA, decomposed validation set.", search="ga"),
    "rphs-mcgnd": _rphs(1, "minimal coded GA, whole validation set.", decompose_validation=False),
    "rphs-mcgd": _rphs(1, "minimal coded GA, decomposed validation set."),
    "rphs-separation": _rphs(3, "GAD that favours separable subsets.", search="ga", separation=0.5),
    "rphs-stepwise": _rphs(6, "MCGD that stops when validation error rises.", stepwise=True),
    "rsl-cc": _classifier("rsl_cc:RSLCCClassifier", 6),
    "p-rphs": _classifier("p_rphs:ParallelRPHSClassifier", 1.5),
    "op-rphs": _classifier("op_rphs:OPRPHSClassifier", 8),
    "kmeans": _papers("clustering", "kmeans:KMeansClusterer", 0.2),
    "som": _papers("clustering", "som:SOMClusterer", 1),
    "hon": _papers("clustering", "hon:HONClusterer", 1),
    "hon-2": _papers("clustering", "hon:HONClusterer", 1, "Neurons of order 2.", order=2),
    "hon-3": _papers("clustering", "hon:HONClusterer", 1, "Neurons of order 3.", order=3),
    "esom": _papers("clustering", "esom:ESOMClusterer", 1),
    "ehon": _papers("clustering", "ehon:EHONClusterer", 5),
    "recursive-som": _papers("clustering", "recursive_som:RecursiveSOMClusterer", 2),
    "recursive-hon": _papers("clustering", "recursive_hon:RecursiveHONClusterer", 8),
    "consensus": _papers("clustering", "consensus:ConsensusClusterer", 2),
    "li": _papers("curve", "li:LIFitter", 4),
    "php": _papers("curve", "php:PHPFitter", 3),
    "rphs-curve": _papers("curve", "rphs:RPHSFitter", 3),
    "least-squares": _papers("curve", "least_squares:LeastSquaresFitter", 1),
    "rphs-least-squares": _papers(
        "curve", "rphs:RPHSFitter", 3, "RPHS refined by least squares.", refinement="least-squares"
    ),
    "mola": _papers("regression", "mola:MOLARegressor", 2),
    "ola": _papers("regression", "ola:OLARegressor", 4),
    "bagging": _papers("regression", "bagging:BaggingRegressor", 1),
    "adaboost-r2": _papers("regression", "adaboost_r2:AdaBoostR2Regressor", 2),
    "learned-distributor": Builtin(
        {"classification": f"{_PLUS}.learned_distributor:LearnedDistributorClassifier"}, 6
    ),
    "rphs-kernel": _both(f"{_PLUS}.rphs_kernel:RPHSKernel", 2),
    "rphs-plus": _both(f"{_PLUS}.rphs_plus:RPHSPlus", 7),
    "dummy": _both("sklearn.dummy:Dummy", 0.1, "The commonest class, or the mean."),
    "linear": Builtin(
        {
            "classification": "sklearn.linear_model:LogisticRegression",
            "regression": "sklearn.linear_model:Ridge",
        },
        0.5,
        "Logistic or ridge regression.",
        {"max_iter": 1000},
    ),
    "svm": _both(
        f"{_PEERS}:SVM",
        8,
        "RBF support vector machine, tuned on validation.",
        tune={"C": [10, 100], "gamma": [0.25, 1, 3]},
    ),
    "extra-trees": _both(
        "sklearn.ensemble:ExtraTrees",
        3,
        "Extremely randomised trees.",
        params={"n_estimators": 300},
    ),
    "gradient-boosting": _both(
        "sklearn.ensemble:HistGradientBoosting", 4, "Histogram gradient boosting."
    ),
    "mlp": Builtin(
        {
            "classification": "sklearn.neural_network:MLPClassifier",
            "regression": f"{_PEERS}:StandardisedMLPRegressor",
        },
        4,
        "scikit-learn's default perceptron.",
    ),
    "lightgbm": _both(
        "rpht_bench.learners.peers.boosting:LightGBM", 3, "LightGBM (the peers extra)."
    ),
    "catboost": _both(
        "rpht_bench.learners.peers.boosting:CatBoost", 20, "CatBoost (the peers extra)."
    ),
}

# `compare` always runs these, so that a ranking shows whether anything was learnt.
BASELINES = ["dummy", "linear"]
_RIVALS = ["rphs-kernel", "rphs-plus", "svm", "extra-trees", "gradient-boosting"]
# What `compare` runs unless told otherwise.
COMPARED: dict[TaskName, list[str]] = {
    "classification": ["1nn", "cbp", "op", "rphs-mcgd", "p-rphs", *_RIVALS],
    "clustering": ["kmeans", "som", "hon-2", "esom", "recursive-som"],
    "curve": ["li", "php", "rphs-curve", "least-squares"],
    "regression": ["mola", "ola", "bagging", "adaboost-r2", *_RIVALS],
}
