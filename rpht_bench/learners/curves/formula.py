"""A curve's formula as a tree of arithmetic. The text is parsed, and never executed."""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from rpht_bench.arrays import Floats
from rpht_bench.errors import InputError

MAX_LENGTH, MAX_DEPTH = 1000, 100

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS = {"exp": np.exp, "sin": np.sin, "cos": np.cos, "arctan": np.arctan}
_COEFFICIENT = re.compile(r"b[1-9]\d?")
_ALLOWED = f"use only numbers, x, pi, b1 to b99, + - * / ** and {', '.join(_FUNCTIONS)}"


class FormulaError(InputError):
    """A formula cannot be read. `line` is the line of the mistake within it, from 0."""

    def __init__(self, problem: str, line: int = 0) -> None:
        super().__init__(problem)
        self.line = line


@dataclass(frozen=True)
class Operation:
    apply: Callable[..., Any]
    operands: tuple["Node", ...]


Node: TypeAlias = Operation | float | str  # a string is `x` or a coefficient's name


class Formula:
    """y = f(x; b1, b2, ...), as NIST writes it: on several lines, and with ( ) or [ ]."""

    def __init__(self, text: str) -> None:
        self._tree = _Parser(text).parse()
        used = _coefficients(self._tree)
        self.names = [f"b{number + 1}" for number in range(len(used))]
        missing = [name for name in self.names or ["b1"] if name not in used]
        if missing:
            raise FormulaError(f"the formula lacks {missing[0]}; number its coefficients from b1")

    def __call__(self, b: Floats, x: Floats) -> Floats:
        """Evaluate coefficients (..., names) at x, giving (..., points), inf or NaN at a pole."""
        values = {name: b[..., i, None] for i, name in enumerate(self.names)} | {"x": x}
        with np.errstate(all="ignore"):
            y = _evaluate(self._tree, values)
        shape = (*b.shape[:-1], len(x))
        return y if y.shape == shape else np.broadcast_to(y, shape)  # a formula may lack x

    @property
    def periodic(self) -> set[str]:
        """The coefficients that stand inside a sine or a cosine."""
        operations = (node for node in _walk(self._tree) if isinstance(node, Operation))
        waves = (node for node in operations if node.apply in (np.sin, np.cos))
        return {name for wave in waves for name in _coefficients(wave)}


@dataclass
class _Parser:
    """Parse a formula with Python's grammar, and accept only the nodes of arithmetic."""

    text: str

    def parse(self) -> Node:
        if len(self.text) > MAX_LENGTH:
            raise FormulaError(f"the formula is over {MAX_LENGTH} characters long; shorten it")
        # A letter straight after a number is caught here, since Python would only warn of `1if`.
        stray = re.search(r"(?a)[^\w\s.+\-*/()\[\]]|[\d.](?![eE][-+]?\d)[A-Za-z_]", self.text)
        if stray:
            raise self._error(f"{stray[0]!r} is not arithmetic; {_ALLOWED}", stray.start())
        self._indent = len(self.text) - len(self.text.lstrip())
        self._source = re.sub(r"\s", " ", self.text).strip()
        try:
            return self._node(ast.parse(self._source, mode="eval").body, depth=0)
        except SyntaxError as error:
            at = self._indent + (error.offset or len(self._source)) - 1
            raise self._error(f"the formula is malformed ({error.msg}); {_ALLOWED}", at) from None

    def _node(self, node: ast.expr, depth: int) -> Node:
        def operation(apply: Callable[..., Any], *operands: ast.expr) -> Operation:
            return Operation(apply, tuple(self._node(child, depth + 1) for child in operands))

        at, piece = self._indent + node.col_offset, ast.get_source_segment(self._source, node)
        if depth > MAX_DEPTH:
            raise self._error(f"the formula nests over {MAX_DEPTH} operations; simplify it", at)
        match node:
            case ast.Constant(value) if type(value) in (int, float):
                return float(str(value))  # through text, a huge integer gives inf, not an error
            case ast.Name(name) if name == "x" or _COEFFICIENT.fullmatch(name):
                return name
            case ast.Name("pi"):
                return np.pi
            case ast.BinOp(left, symbol, right) if type(symbol) in _OPERATORS:
                return operation(_OPERATORS[type(symbol)], left, right)
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                return operation(_OPERATORS[type(sign)], operand)
            case ast.Call(ast.Name(name), [inner], []) | ast.Subscript(ast.Name(name), inner) if (
                name in _FUNCTIONS
            ):
                return operation(_FUNCTIONS[name], inner)
            case ast.List([bracketed]):
                return self._node(bracketed, depth + 1)
        raise self._error(f"{piece!r} is not arithmetic; {_ALLOWED}", at)

    def _error(self, problem: str, at: int) -> FormulaError:
        return FormulaError(problem, self.text.count("\n", 0, max(at, 0)))


def _evaluate(node: Node, values: Mapping[str, Floats]) -> Any:
    if isinstance(node, Operation):
        return node.apply(*[_evaluate(operand, values) for operand in node.operands])
    # Numbers take x's type, so that numpy's rules hold for 1/0 and single precision stays single.
    return values[node] if isinstance(node, str) else values["x"].dtype.type(node)


def _walk(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Operation):
        for operand in node.operands:
            yield from _walk(operand)


def _coefficients(tree: Node) -> set[str]:
    return {node for node in _walk(tree) if isinstance(node, str) and node != "x"}
