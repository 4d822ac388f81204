"""The methods that a spec can name. A new one is a class and a line here."""

from dataclasses import dataclass, field
from typing import Any

from rpht_bench.data.dataset import TaskName


@dataclass(frozen=True)
class Method:
    task: TaskName
    target: str  # module:Class
    params: dict[str, Any] = field(default_factory=dict)
    cost: float = 1  # rough relative time: orders the runs and weighs the progress bar
    summary: str = ""  # where the class's own first line would not tell variants apart

    def suits(self, task: TaskName) -> bool:
        return task == self.task or (task, self.task) == ("curve", "regression")


def _ours(task: TaskName, path: str, cost: float, summary: str = "", **params: Any) -> Method:
    family: str = "curves" if task == "curve" else task
    if path.startswith(("rphs_plus", "learned_")):
        family = "plus"
    return Method(task, f"rpht_bench.learners.{family}.{path}", params, cost, summary)


def _rphs(cost: float, summary: str, **params: Any) -> Method:
    return _ours("classification", "rphs:RPHSClassifier", cost, f"RPHS: {summary}", **params)


def _peer(target: str, cost: float, summary: str, **params: Any) -> Method:
    return Method("classification", target, params, cost, f"{summary} (the peers extra).")


METHODS: dict[str, Method] = {
    "1nn": _ours("classification", "one_nn:NearestNeighbourClassifier", 0.1),
    "cbp": _ours("classification", "cbp:CBPClassifier", 4),
    "multisieving": _ours("classification", "multisieving:MultisievingClassifier", 2),
    "op": _ours("classification", "op:OPClassifier", 8),
    "op-pd": _ours("classification", "op_pd:OPPDClassifier", 4),
    "tss": _ours("classification", "tss:TSSClassifier", 4),
    "single-clustering": _ours("classification", "single_clustering:SingleClusteringClassifier", 3),
    "rphs-gand": _rphs(2, "GA, whole validation set.", search="ga", decompose_validation=False),
    "rphs-gad": _rphs(2, "GA, decomposed validation set.", search="ga"),
    "rphs-mcgnd": _rphs(1, "minimal coded GA, whole validation set.", decompose_validation=False),
    "rphs-mcgd": _rphs(1, "minimal coded GA, decomposed validation set."),
    "rphs-separation": _rphs(3, "GAD that favours separable subsets.", search="ga", separation=0.5),
    "rphs-stepwise": _rphs(6, "MCGD that stops when validation error rises.", stepwise=True),
    "rsl-cc": _ours("classification", "rsl_cc:RSLCCClassifier", 6),
    "p-rphs": _ours("classification", "p_rphs:ParallelRPHSClassifier", 1.5),
    "op-rphs": _ours("classification", "op_rphs:OPRPHSClassifier", 8),
    "learned-distributor": _ours(
        "classification", "learned_distributor:LearnedDistributorClassifier", 6
    ),
    "rphs-plus": _ours("classification", "rphs_plus:RPHSPlusClassifier", 10),
    "svm": _peer("rpht_bench.experiment.peers:TunedSVC", 8, "RBF SVM, tuned on validation"),
    "extra-trees": _peer(
        "sklearn.ensemble:ExtraTreesClassifier", 3, "Extremely randomised trees", n_estimators=300
    ),
    "gradient-boosting": _peer(
        "sklearn.ensemble:HistGradientBoostingClassifier", 4, "Histogram gradient boosting"
    ),
    "mlp": _peer("sklearn.neural_network:MLPClassifier", 4, "scikit-learn's default perceptron"),
    "kmeans": _ours("clustering", "kmeans:KMeansClusterer", 0.2),
    "som": _ours("clustering", "som:SOMClusterer", 1),
    "hon": _ours("clustering", "hon:HONClusterer", 1),
    "hon-2": _ours("clustering", "hon:HONClusterer", 1, "Neurons of order 2.", order=2),
    "hon-3": _ours("clustering", "hon:HONClusterer", 1, "Neurons of order 3.", order=3),
    "esom": _ours("clustering", "esom:ESOMClusterer", 1),
    "ehon": _ours("clustering", "ehon:EHONClusterer", 5),
    "recursive-som": _ours("clustering", "recursive:RecursiveSOMClusterer", 2),
    "recursive-hon": _ours("clustering", "recursive:RecursiveHONClusterer", 8),
    "consensus": _ours("clustering", "consensus:ConsensusClusterer", 2),
    "li": _ours("curve", "li:LIFitter", 4),
    "php": _ours("curve", "php:PHPFitter", 3),
    "rphs-curve": _ours("curve", "rphs:RPHSFitter", 3),
    "least-squares": _ours("curve", "least_squares:LeastSquaresFitter", 1),
    "rphs-least-squares": _ours(
        "curve", "rphs:RPHSFitter", 3, "RPHS refined by least squares.", refinement="least-squares"
    ),
    "mola": _ours("regression", "mola:MOLARegressor", 2),
    "ola": _ours("regression", "ola:OLARegressor", 4),
    "bagging": _ours("regression", "bagging:BaggingRegressor", 1),
    "adaboost-r2": _ours("regression", "adaboost_r2:AdaBoostR2Regressor", 2),
}

# What `compare` runs unless told otherwise.
COMPARED: dict[TaskName, list[str]] = {
    "classification": ["1nn", "cbp", "op", "rphs-mcgd", "p-rphs", "rphs-plus"],
    "clustering": ["kmeans", "som", "hon-2", "esom", "recursive-som"],
    "curve": ["li", "php", "rphs-curve", "least-squares"],
    "regression": ["mola", "ola", "bagging", "adaboost-r2"],
}
