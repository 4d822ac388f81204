"""How training time grows with the rows."""

from typing import Any

from tabulate import tabulate

from benchmarks.measure import first_fold, letters, training_cost

_SIZES = (2_000, 20_000, 200_000)
_ENTRANTS: dict[str, tuple[str, dict[str, Any]]] = {
    "rphs-mcgd, no guard": ("rphs-mcgd", {"guard": False}),
    "rphs-kernel": ("rphs-kernel", {}),
    "rphs-plus": ("rphs-plus", {}),
}


def table() -> str:
    folds, rows = [first_fold(letters(size)) for size in _SIZES], []
    for label, (method, params) in _ENTRANTS.items():
        costs = [training_cost(method, fold, **params) for fold in folds]
        seconds = [cost.seconds for cost in costs]
        rows.append([label, *seconds, seconds[-1] / seconds[-2], costs[-1].megabytes])
    headers = ["seconds", *(f"{size:,} rows" for size in _SIZES), "last ÷ middle", "peak MB"]
    return tabulate(rows, headers, "github", floatfmt=["", *[".2f"] * 3, ".1f", ".0f"])
