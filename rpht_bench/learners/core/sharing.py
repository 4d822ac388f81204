"""Reuse work that several methods have in common, and charge each of them for it."""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeAlias, TypeVar

import numpy as np

from rpht_bench.arrays import Patterns
from rpht_bench.learners.core.cost import Meter, charge

Result = TypeVar("Result")
SharedWork: TypeAlias = dict[str, bytes]  # pickled results and their costs, by a hash of the call

_store: ContextVar[SharedWork | None] = ContextVar("shared_work", default=None)


@contextmanager
def sharing(store: SharedWork) -> Iterator[None]:
    """Let the learners fitted in this block reuse the work in `store`, and add theirs to it."""
    token = _store.set(store)
    try:
        yield
    finally:
        _store.reset(token)


def shared(function: Callable[..., Result], *arguments: Any) -> Result:
    """Return `function(*arguments)`, from the store of an enclosing `sharing` block if it is there.

    The function must be defined at module level, and depend on nothing but its arguments. These
    may be arrays, `Patterns`, or values that `repr` shows in full. Pass a seed and not a random
    generator, whose state a reused call would fail to advance.
    """
    store = _store.get()
    if store is None:
        return function(*arguments)
    key = _hash(function.__module__, function.__qualname__, *arguments)
    if key in store:
        result, cost = pickle.loads(store[key])
        charge(cost)
        return result
    with Meter() as meter:
        result = function(*arguments)
    store[key] = pickle.dumps((result, meter.cost))
    return result


def _hash(*values: Any) -> str:
    digest = hashlib.sha256()
    for value in values:
        for part in (value.X, value.y) if isinstance(value, Patterns) else (value,):
            if isinstance(part, np.ndarray):
                digest.update(repr((part.dtype.str, part.shape)).encode())
                digest.update(part.tobytes())
            else:
                digest.update(repr((part,)).encode())
    return digest.hexdigest()
