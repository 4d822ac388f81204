"""CPU time, and fits that the methods of one fold share while each is charged in full."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias, TypeVar

T = TypeVar("T")
SharedFits: TypeAlias = dict[str, tuple[Any, float]]  # key → (the fit, its CPU seconds)


@dataclass
class _Account:
    fits: SharedFits = field(default_factory=dict)
    borrowed_seconds: float = 0.0


_account: ContextVar[_Account | None] = ContextVar("account", default=None)


def _clock() -> float:
    account = _account.get()
    return time.process_time() + (account.borrowed_seconds if account else 0.0)


class Stopwatch:
    """`with Stopwatch() as watch:` leaves the block's CPU time in `watch.seconds`."""

    def __enter__(self) -> Self:
        self._start = _clock()
        return self

    def __exit__(self, *error: object) -> None:
        self.seconds = _clock() - self._start


@contextmanager
def sharing(fits: SharedFits) -> Iterator[None]:
    """Within the block, `shared` reads from and adds to `fits`."""
    token = _account.set(_Account(fits))
    try:
        yield
    finally:
        _account.reset(token)


def shared(key: str, fit: Callable[[], T]) -> T:
    """`fit()`, or an earlier result under `key`, whose time every running Stopwatch then adds."""
    account = _account.get()
    if account is None:
        return fit()
    if key in account.fits:
        account.borrowed_seconds += account.fits[key][1]
    else:
        with Stopwatch() as watch:
            result = fit()
        account.fits[key] = result, watch.seconds
    return account.fits[key][0]
