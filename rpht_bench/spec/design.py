"""A balanced design for sampling all the choices of a spec jointly."""

from collections.abc import Collection, Mapping

import numpy as np

from rpht_bench.arrays import Indices


def balanced_design(
    choices: Mapping[str, Collection[str]], n_draws: int, seed: int
) -> list[dict[str, str]]:
    """Give each choice one of its values in each draw.

    The values of a choice occur equally often, to within one draw. The values of two choices
    meet about equally often, so that the effect of one is not mistaken for that of the other.
    """
    rng = np.random.default_rng(seed)
    draws: list[dict[str, str]] = [{} for _ in range(n_draws)]
    similarity = np.zeros((n_draws, n_draws), dtype=np.int64)
    for choice, values in choices.items():
        names = list(values)
        column = _spread(rng.permutation(n_draws) % len(names), similarity)
        # Sharing one of many values says more about two draws than sharing one of two.
        similarity += len(names) * (column[:, None] == column)
        np.fill_diagonal(similarity, 0)
        for draw, index in zip(draws, column, strict=True):
            draw[choice] = names[index]
    return draws


def _spread(column: Indices, similarity: Indices) -> Indices:
    """Swap values between draws for as long as that makes draws with one value less similar."""
    while True:
        # with_value[i, v] is the total similarity of draw i to the draws that have value v.
        with_value = similarity @ (column[:, None] == np.arange(column.max() + 1))
        after_move = with_value[:, column]
        move = after_move - after_move.diagonal()[:, None]
        swap = np.where(column[:, None] == column, 0, move + move.T - 2 * similarity)
        first, second = np.unravel_index(swap.argmin(), swap.shape)
        if swap[first, second] >= 0:
            return column
        column[[first, second]] = column[[second, first]]
