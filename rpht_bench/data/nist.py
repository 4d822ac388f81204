"""NIST StRD nonlinear regression files, and the curve problems made of them (section 3.3.1.1)."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from rpht_bench.arrays import Floats, Rng
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.difficulty import p_global
from rpht_bench.errors import InputError
from rpht_bench.learners.curves.formula import Formula, FormulaError

MAX_BYTES = 1_000_000
_SIGNATURE = "NIST/ITL StRD"
_PATTERNS = 1000
_RESTORE = "restore the file as NIST publishes it"


@dataclass(frozen=True)
class Reference:
    """The contents of a NIST file."""

    model: str  # the formula's right-hand side, without its error term
    starts: Floats  # (coefficients, 2)
    certified: Floats
    sigma: float
    x: Floats
    y: Floats


def is_nist(path: Path) -> bool:
    """Tell whether the file can be read and starts with NIST's heading."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(200).lstrip().startswith(_SIGNATURE)
    except OSError:
        return False


def read_curve(path: Path, patterns: int | None = None) -> Dataset:
    """Read NIST's observations, and add simulated points up to `patterns` (by default 1000)."""
    reference = read_reference(path)
    formula, certified, sigma = Formula(reference.model), reference.certified, reference.sigma
    curve, rng = partial(formula, certified), np.random.default_rng(0)
    x, y = _add_simulated(reference.x, reference.y, patterns or _PATTERNS, curve, sigma, rng)
    if not np.isfinite(y).all():
        where = x[~np.isfinite(y)][0]
        raise InputError(f"{path}: the certified curve has no value at x = {where:g}; {_RESTORE}")

    lower, upper = _bounds(formula, reference)
    given = {"formula": reference.model, "lower": lower.tolist(), "upper": upper.tolist()}
    facts = {
        "coefficients": len(certified),
        "observations": len(reference.x),
        "sigma": sigma,
        "p_global": p_global(formula, x, y, certified, lower, upper),
        **{f"certified_{n}": b for n, b in zip(formula.names, certified.tolist(), strict=True)},
    }
    return Dataset(
        "curve", x[:, None], y, ("x",), given=given | {"tolerance": 2 * sigma}, facts=facts
    )


def resimulate(data: Dataset, rng: Rng) -> Dataset:
    """Return a curve data set with its simulated points drawn anew, and its rows shuffled."""
    observed = slice(int(data.facts["observations"]))
    curve, sigma = partial(certified_curve, data), data.facts["sigma"]
    x, y = data.X[observed, 0], np.asarray(data.y)[observed]
    x, y = _add_simulated(x, y, len(data), curve, sigma, rng)
    order = rng.permutation(len(x))
    return replace(data, X=x[order, None], y=y[order])


def _add_simulated(
    x: Floats, y: Floats, size: int, curve: Callable[[Floats], Floats], sigma: float, rng: Rng
) -> tuple[Floats, Floats]:
    """Append noisy points of `curve` to the observations, until there are `size` points."""
    new_x = rng.uniform(x.min(), x.max(), max(size - len(x), 0))
    new_y = curve(new_x) + rng.normal(0, sigma, len(new_x))
    return np.append(x, new_x), np.append(y, new_y)


def certified_curve(data: Dataset, x: Floats) -> Floats:
    """Evaluate the true curve of a data set, for scores and figures. No learner may see it."""
    formula = Formula(data.given["formula"])
    return formula(np.array([data.facts[f"certified_{name}"] for name in formula.names]), x)


def read_reference(path: Path) -> Reference:
    """Parse a file, and check that its sections agree with its certified residuals."""
    file = _File(path)
    model = file.model()
    formula = Formula(model)
    values = file.coefficients(formula.names)
    squares_line, squares = file.labelled_number("Residual Sum of Squares")
    sigma_line, sigma = file.labelled_number("Residual Standard Deviation")
    y, x = file.observations().T

    certified = values[:, 2]
    with np.errstate(all="ignore"):
        recomputed = np.sum((formula(certified, x) - y) ** 2)
        # Coefficients are printed to 11 digits, which shows in a fit that is all but exact.
        agrees = abs(recomputed - squares) <= 1e-9 * squares + 1e-19 * np.sum(y**2) < np.inf
    if not agrees:
        raise file.error_at(
            squares_line,
            f"the residual sum of squares is given as {squares:.10g}, but the formula, certified "
            f"values and observations make it {recomputed:.10g}, so one of them was edited",
        )
    degrees_of_freedom = len(x) - len(certified)
    if sigma <= 0 or not math.isclose(sigma * sigma * degrees_of_freedom, squares, rel_tol=1e-8):
        raise file.error_at(sigma_line, "this does not follow from the residual sum of squares")
    return Reference(model, values[:, :2], certified, sigma, x, y)


def _bounds(formula: Formula, reference: Reference) -> tuple[Floats, Floats]:
    """Derive the lower and upper bound of each coefficient from NIST's starting values.

    A range runs from zero to twice the larger start, or to both sides of zero if the sign is in
    doubt. In a formula of waves an amplitude's sign depends on the phase, so it is always in doubt.
    A range that would miss the certified value is widened, so that the problem has a solution.
    """
    starts, certified = reference.starts, reference.certified
    limit = 2 * np.abs(starts).max(axis=1)
    limit[limit == 0] = 1
    while (limit < np.abs(certified)).any():
        limit[limit < np.abs(certified)] *= 2
    waves = formula.periodic
    both_signs = np.array([bool(waves) and name not in waves for name in formula.names])
    known = np.column_stack([starts, certified])
    lower = np.where(both_signs | (known.min(axis=1) < 0), -limit, 0.0)
    return lower, np.where(both_signs | (known.max(axis=1) >= 0), limit, 0.0)


class _File:
    """The sections of a file, found by their headings. Lines are indexed from 0."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if path.stat().st_size > MAX_BYTES:
                raise InputError(f"{path}: a NIST file may hold at most {MAX_BYTES:,} bytes")
            text = path.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise InputError(f"{path}: cannot be read ({error.strerror}); check the path") from None
        self.lines = [line.strip() for line in text.rstrip().split("\n")]
        if not is_nist(path):
            raise self.error_at(0, f"the heading {_SIGNATURE!r} is missing")

    def error_at(self, index: int, problem: str, hint: str = _RESTORE) -> InputError:
        return InputError(f"{self.path}, line {index + 1}: {problem}; {hint}")

    def find(self, pattern: str, what: str, start: int = 0) -> int:
        for index in range(start, len(self.lines)):
            if re.match(pattern, self.lines[index], re.IGNORECASE):
                return index
        raise self.error_at(len(self.lines) - 1, f"the file ends with no {what}")

    def numbers(self, index: int, count: int, after: str = "") -> list[float]:
        text = self.lines[index].partition(after)[2] if after else self.lines[index]
        try:
            numbers = [float(word) for word in text.split()]
        except ValueError:
            numbers = []
        if len(numbers) != count or not all(abs(number) < 1e150 for number in numbers):
            expected = "a number" if count == 1 else f"{count} numbers"
            raise self.error_at(index, f"expected {expected}, found {text.strip()[:80]!r}")
        return numbers

    def labelled_number(self, label: str) -> tuple[int, float]:
        index = self.find(f"{label}:", f"line {label!r}")
        return index, self.numbers(index, 1, after=":")[0]

    def model(self) -> str:
        heading = self.find(r"\d+\s+Parameters?\b", "model", self.find("Model:", "model"))
        end = self.find("Starting values", "starting values", heading)
        filled = [index for index in range(heading + 1, end) if self.lines[index]]
        if filled and re.match(r"pi\s*=", self.lines[filled[0]]):
            index = filled.pop(0)
            if not math.isclose(self.numbers(index, 1, after="=")[0], math.pi):
                raise self.error_at(index, "this is not the value of pi")
        if not filled:
            raise self.error_at(heading, "no formula follows")

        first, last = filled[0], filled[-1]
        response, _, right = "\n".join(self.lines[first : last + 1]).partition("=")
        if response.strip() != "y":
            problem = f"the model is of {response.strip()[:40]!r}"
            raise self.error_at(first, problem, "only y as a function of one predictor x is read")
        model, error_terms = re.subn(r"\+\s*e$", "", right)
        try:
            Formula(model)
        except FormulaError as error:
            raise InputError(f"{self.path}, line {first + error.line + 1}: {error}") from None
        if not error_terms:
            raise self.error_at(last, "the formula stops short of its closing '+ e'")
        return " ".join(model.split())

    def coefficients(self, names: list[str]) -> Floats:
        """Read each coefficient's two starts, certified value and standard deviation."""
        first = self.find(r"Start 1\b", "starting values") + 1
        end = self.find("Residual", "certified residuals", first)
        rows = [index for index in range(first, end) if self.lines[index]]
        for index, name in zip([*rows, end], [*names, "Residual"], strict=False):
            if not re.match(rf"{name}\b", self.lines[index]):
                problem = f"expected {name!r} here, as the formula has b1 to {names[-1]}"
                raise self.error_at(index, problem)
        return np.array([self.numbers(index, 4, after="=") for index in rows])

    def observations(self) -> Floats:
        """Read the observations, as rows of (y, x)."""
        count_line, count = self.labelled_number("Number of Observations")
        first = self.find(r"Data:\s+y\s+x$", "heading 'Data: y x'", count_line) + 1
        rows = [self.numbers(i, 2) for i in range(first, len(self.lines)) if self.lines[i]]
        if len(rows) != count or not rows:
            problem = f"{len(rows)} observations end here, but line {count_line + 1} says {count:g}"
            raise self.error_at(len(self.lines) - 1, problem)
        return np.array(rows)
