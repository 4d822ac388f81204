"""The one name under which pages, tables and figures show a method or a data set.

Files and commands keep the name that a user types. A name that is not ours is shown as given.
"""

import re
from functools import cache

from rpht_bench.loading.catalogue import cards

_NAMES = {
    "two-spiral-split": "TWO-SPIRAL 2:1:1",
    "1nn": "1-NN",
    "multisieving": "Multisieving",
    "single-clustering": "Single clustering",
    "rphs-separation": "RPHS-separation",
    "rphs-stepwise": "RPHS-stepwise",
    "rphs-2-recursions": "RPHS, 2 recursions",
    "rphs-3-recursions": "RPHS, 3 recursions",
    "rphs-curve": "RPHS-curve",
    "least-squares": "Least squares",
    "rphs-least-squares": "RPHS with least squares",
    "noise-ceiling": "The true curve",
    "kmeans": "k-means",
    "consensus": "Consensus",
    "esom": "eSOM",
    "ehon": "eHON",
    "recursive-som": "Recursive SOM",
    "recursive-hon": "Recursive HON",
    "adaboost-r2": "AdaBoost.R2",
    "adaboost-r2-20-epochs": "AdaBoost.R2, 20 epochs",
    "bagging-25-20-epochs": "Bagging-25, 20 epochs",
    "rphs-plus": "RPHS-plus",
    "rphs-kernel": "RPHS-kernel",
    "rphs-kernel-no-recursion": "RPHS-kernel, no recursion",
    "learned-distributor": "Learned distributor",
    "extra-trees": "Extra trees",
    "gradient-boosting": "Gradient boosting",
    "lightgbm": "LightGBM",
    "catboost": "CatBoost",
    "dummy": "Dummy",
    "linear": "Linear",
}
_ACRONYM = re.compile(
    r"(cbp|op|op-pd|tss|rphs|rphs-(ga|mcg)n?d|rsl-cc|p-rphs|op-rphs|li|php|som|hon|m?ola|svm|mlp)"
    r"(-\d+)?"
)


@cache
def display_name(name: str) -> str:
    """`adaboost-r2` is AdaBoost.R2, and `cbp [inputs: raw]` is CBP [inputs: raw]."""
    entry, bracket, settings = name.partition(" [")
    if bracket:
        return display_name(entry) + bracket + settings
    if name in _NAMES:
        return _NAMES[name]
    if found := re.fullmatch(r"op-rphs-(\d+)", name):
        return f"OP-RPHS [{' '.join(found[1])}]"
    if found := re.fullmatch(r"rphs-mcgd-xi-([\d.]+)", name):
        return f"RPHS-MCGD, ξ = {found[1]}"
    if re.fullmatch(r"bagging(-\d+)?", name):
        return name.capitalize()
    return name.upper() if _ACRONYM.fullmatch(name) or name in cards() else name
