from .api import Results as Results
from .api import load_dataset as load_dataset
from .api import load_results as load_results
from .api import run as run
from .arrays import Patterns as Patterns
from .data.dataset import Dataset as Dataset
from .learners.classification.cbp import CBPClassifier as CBPClassifier
from .learners.classification.multisieving import MultisievingClassifier as MultisievingClassifier
from .learners.classification.one_nn import NearestNeighbourClassifier as NearestNeighbourClassifier
from .learners.classification.op import OPClassifier as OPClassifier
from .learners.classification.op_pd import OPPDClassifier as OPPDClassifier
from .learners.classification.op_rphs import OPRPHSClassifier as OPRPHSClassifier
from .learners.classification.p_rphs import ParallelRPHSClassifier as ParallelRPHSClassifier
from .learners.classification.rphs import RPHSClassifier as RPHSClassifier
from .learners.classification.rsl_cc import RSLCCClassifier as RSLCCClassifier
from .learners.classification.single_clustering import (
    SingleClusteringClassifier as SingleClusteringClassifier,
)
from .learners.classification.tss import TSSClassifier as TSSClassifier
from .learners.clustering.consensus import ConsensusClusterer as ConsensusClusterer
from .learners.clustering.ehon import EHONClusterer as EHONClusterer
from .learners.clustering.esom import ESOMClusterer as ESOMClusterer
from .learners.clustering.hon import HONClusterer as HONClusterer
from .learners.clustering.kmeans import KMeansClusterer as KMeansClusterer
from .learners.clustering.recursive_hon import RecursiveHONClusterer as RecursiveHONClusterer
from .learners.clustering.recursive_som import RecursiveSOMClusterer as RecursiveSOMClusterer
from .learners.clustering.som import SOMClusterer as SOMClusterer
from .learners.core.parameters import param as param
from .learners.core.recursion import Problem as Problem
from .learners.core.recursion import recurse as recurse
from .learners.curves.least_squares import LeastSquaresFitter as LeastSquaresFitter
from .learners.curves.li import LIFitter as LIFitter
from .learners.curves.php import PHPFitter as PHPFitter
from .learners.curves.rphs import RPHSFitter as RPHSFitter
from .learners.plus.estimators import (
    LearnedDistributorClassifier as LearnedDistributorClassifier,
)
from .learners.plus.estimators import RPHSKernelClassifier as RPHSKernelClassifier
from .learners.plus.estimators import RPHSKernelRegressor as RPHSKernelRegressor
from .learners.plus.estimators import RPHSPlusClassifier as RPHSPlusClassifier
from .learners.plus.estimators import RPHSPlusRegressor as RPHSPlusRegressor
from .learners.regression.adaboost_r2 import AdaBoostR2Regressor as AdaBoostR2Regressor
from .learners.regression.bagging import BaggingRegressor as BaggingRegressor
from .learners.regression.mola import MOLARegressor as MOLARegressor
from .learners.regression.ola import OLARegressor as OLARegressor
from .methods.model import make_model as make_model

__version__: str
