"""Recursive pattern based hybrid training and observational learning, reproduced.

The learners follow scikit-learn's conventions. Each is imported on first use.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rpht_bench.learners.classification.cbp import CBPClassifier
    from rpht_bench.learners.classification.multisieving import MultisievingClassifier
    from rpht_bench.learners.classification.one_nn import NearestNeighbourClassifier
    from rpht_bench.learners.classification.op import OPClassifier
    from rpht_bench.learners.classification.op_pd import OPPDClassifier
    from rpht_bench.learners.classification.op_rphs import OPRPHSClassifier
    from rpht_bench.learners.classification.p_rphs import ParallelRPHSClassifier
    from rpht_bench.learners.classification.rphs import RPHSClassifier
    from rpht_bench.learners.classification.rsl_cc import RSLCCClassifier
    from rpht_bench.learners.classification.single_clustering import SingleClusteringClassifier
    from rpht_bench.learners.classification.tss import TSSClassifier
    from rpht_bench.learners.clustering.consensus import ConsensusClusterer
    from rpht_bench.learners.clustering.ehon import EHONClusterer
    from rpht_bench.learners.clustering.esom import ESOMClusterer
    from rpht_bench.learners.clustering.hon import HONClusterer
    from rpht_bench.learners.clustering.kmeans import KMeansClusterer
    from rpht_bench.learners.clustering.recursive import (
        RecursiveHONClusterer,
        RecursiveSOMClusterer,
    )
    from rpht_bench.learners.clustering.som import SOMClusterer
    from rpht_bench.learners.curves.least_squares import LeastSquaresFitter
    from rpht_bench.learners.curves.li import LIFitter
    from rpht_bench.learners.curves.php import PHPFitter
    from rpht_bench.learners.curves.rphs import RPHSFitter
    from rpht_bench.learners.plus.learned_distributor import LearnedDistributorClassifier
    from rpht_bench.learners.plus.rphs_plus import RPHSPlusClassifier
    from rpht_bench.learners.regression.adaboost_r2 import AdaBoostR2Regressor
    from rpht_bench.learners.regression.bagging import BaggingRegressor
    from rpht_bench.learners.regression.mola import MOLARegressor
    from rpht_bench.learners.regression.ola import OLARegressor

__all__ = [
    "AdaBoostR2Regressor",
    "BaggingRegressor",
    "CBPClassifier",
    "ConsensusClusterer",
    "EHONClusterer",
    "ESOMClusterer",
    "HONClusterer",
    "KMeansClusterer",
    "LIFitter",
    "LearnedDistributorClassifier",
    "LeastSquaresFitter",
    "MOLARegressor",
    "MultisievingClassifier",
    "NearestNeighbourClassifier",
    "OLARegressor",
    "OPClassifier",
    "OPPDClassifier",
    "OPRPHSClassifier",
    "PHPFitter",
    "ParallelRPHSClassifier",
    "RPHSClassifier",
    "RPHSFitter",
    "RPHSPlusClassifier",
    "RSLCCClassifier",
    "RecursiveHONClusterer",
    "RecursiveSOMClusterer",
    "SOMClusterer",
    "SingleClusteringClassifier",
    "TSSClassifier",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from rpht_bench.experiment.methods import METHODS

    return resolve_name(next(m.target for m in METHODS.values() if m.target.endswith(f":{name}")))
