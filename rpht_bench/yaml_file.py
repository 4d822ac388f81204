"""Read and write YAML 1.2, and name the line of a mistake in a file."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from rpht_bench.errors import InputError

MAX_BYTES = 1_000_000
MAX_VALUES = 100_000  # with every alias written out
MAX_DEPTH = 30

KeyPath: TypeAlias = Sequence[str | int]  # keys and list positions, from the top of the file

_TAG = "tag:yaml.org,2002:"
# PyYAML follows YAML 1.1, where `no` is false, `010` is 8, `1:30` is 90 and `1e-3` is text.
_SCALARS = {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(\d[\d_]*|0b[01][01_]*|0o[0-7][0-7_]*|0x[\da-fA-F][\da-fA-F_]*)",
    "float": r"[-+]?(\d[\d_]*\.?[\d_]*([eE][-+]?\d+)?|\.\d[\d_]*([eE][-+]\d+)?|\.(inf|Inf|INF))"
    r"|\.(nan|NaN|NAN)",
    "merge": r"<<",
}
# These keys hold learners' parameters. Anywhere else, `010` or `2024.10` is a name.
_PARAMETER_KEYS = {"params", "per_dataset", "grid", "tune", "choices"}


class _Loader(yaml.SafeLoader):
    """PyYAML's safe loader, with the scalars, anchors and brackets of YAML 1.2."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012 - filled in below
    _as_letters = ""  # a pattern of the characters that the scanner should not stop at

    def peek(self, index: int = 0) -> str:
        character = super().peek(index)
        if character == "\t" and self.flow_level:  # as in JSON that is indented with tabs
            return " "
        return "a" if self._as_letters and re.match(self._as_letters, character) else character

    def check_value(self) -> bool:
        """Let unquoted text in a list start with a colon."""
        return super().check_value() and not self._starts_text_with_colon()

    def check_plain(self) -> bool:
        return super().check_plain() or self._starts_text_with_colon()

    def _starts_text_with_colon(self) -> bool:
        follows_key = self.flow_level in self.possible_simple_keys
        return self.peek() == ":" and self.peek(1).isalnum() and not follows_key

    def scan_plain(self) -> Any:
        """Allow a question mark in unquoted text between brackets."""
        self._as_letters = r"\?" if self.flow_level else ""
        token = super().scan_plain()
        self._as_letters = ""
        return token

    def scan_anchor(self, token_class: Any) -> Any:
        """Allow any visible character but a bracket or a comma in an anchor's name."""
        self._as_letters = r"[^\s\0,\[\]{}&*]"
        token = super().scan_anchor(token_class)
        self._as_letters = ""
        return token

    def compose_node(self, parent: Any, index: Any) -> Any:
        """Let an anchor be defined again."""
        if not self.check_event(yaml.AliasEvent):
            self.anchors.pop(self.peek_event().anchor, None)
        return super().compose_node(parent, index)

    def construct_yaml_int(self, node: ScalarNode) -> int:
        digits = node.value.replace("_", "")
        return int(digits, 10 if digits.lstrip("+-").isdigit() else 0)

    def construct_date(self, node: ScalarNode) -> str:
        """Leave a date as text, since YAML 1.2 has no dates."""
        return node.value


class _Dumper(yaml.SafeDumper):
    """A dumper that quotes any text which YAML 1.1 or 1.2 would read as another type."""


_Loader.add_constructor(f"{_TAG}int", _Loader.construct_yaml_int)
_Loader.add_constructor(f"{_TAG}timestamp", _Loader.construct_date)
for _type, _pattern in _SCALARS.items():
    for _class in (_Loader, _Dumper):
        _class.add_implicit_resolver(_TAG + _type, re.compile(rf"({_pattern})\Z", re.ASCII), None)


@dataclass(frozen=True)
class YamlFile:
    """The content of a YAML file, with the syntax tree that knows each value's line."""

    path: Path
    content: Any
    tree: Node | None = None

    def error(self, place: KeyPath, problem: str) -> InputError:
        """Make an error that names this file, and the line of the value at `place`."""
        node, line = self.tree, None
        for step in place:
            if isinstance(node, MappingNode):
                matches = [(key, value) for key, value in node.value if key.value == step]
                if not matches:
                    break
                key, node = matches[-1]  # a key overrides a merged one, which comes before it
                line = key.start_mark.line
            elif isinstance(node, SequenceNode) and isinstance(step, int):
                item: Node = node.value[step]
                node, line = item, item.start_mark.line
        where = self.path if line is None else f"{self.path}, line {line + 1}"
        return InputError(f"{where}: {problem}")


def read_yaml(path: Path, *, only_parameters: bool = False) -> YamlFile:
    """Read a YAML file. With `only_parameters`, no number in it is taken for a name."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: a spec may have at most {MAX_BYTES:,} bytes")
        return parse_yaml(path.read_bytes(), path, only_parameters=only_parameters)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def parse_yaml(text: str | bytes, path: Path, *, only_parameters: bool = False) -> YamlFile:
    """Parse YAML text. Errors name `path` as its source."""
    try:
        loader = _Loader(text)
        tree = loader.get_single_node()
        if tree is None:
            return YamlFile(path, None)
        _check_tree(path, tree)
        _keep_names_as_typed(tree, is_name=not only_parameters, keys_are_names=not only_parameters)
        return YamlFile(path, loader.construct_document(tree), tree)
    except InputError:
        raise
    except RecursionError:
        raise InputError(f"{path}: a spec may nest at most {MAX_DEPTH} deep") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = ", ".join(filter(None, [error.context, error.problem]))
        raise InputError(f"{path}, line {line}: broken YAML: {problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{path}: this is not YAML text in UTF-8 or UTF-16 ({cause})") from None


def yaml_text(content: Any) -> str:
    """Write plain data as YAML that `parse_yaml` reads back unchanged."""
    return yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True)


def inline(value: Any) -> str:
    """Write a value on one line, for use in a name."""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def _check_tree(path: Path, tree: Node) -> None:
    """Refuse a repeated key, and aliases that loop or multiply, before any value is built."""
    waiting, n_values = [(tree, 0)], 1
    while waiting:
        node, depth = waiting.pop()
        children = node.value if isinstance(node, SequenceNode) else []
        if isinstance(node, MappingNode):
            _check_keys(path, node)
            children = [child for pair in node.value for child in pair]
        n_values += len(children)
        if n_values > MAX_VALUES or depth > MAX_DEPTH:
            limits = f"at most {MAX_VALUES:,} values, nested {MAX_DEPTH} deep"
            raise InputError(f"{path}: with its aliases written out, a spec may hold {limits}")
        waiting += [(child, depth + 1) for child in children]


def _check_keys(path: Path, mapping: MappingNode) -> None:
    seen = set()
    for key, _ in mapping.value:
        where = f"{path}, line {key.start_mark.line + 1}"
        if not isinstance(key, ScalarNode):
            raise InputError(f"{where}: a key must be a name, not a list or a mapping")
        if key.value in seen:
            raise InputError(f"{where}: {key.value!r} is given twice; remove one")
        seen.add(key.value)


def _keep_names_as_typed(node: Node, is_name: bool, keys_are_names: bool) -> None:
    """Mark as text each name whose spelling would change if it were read as a number.

    `is_name` is false below a key of `_PARAMETER_KEYS`. The keys directly below it are still names.
    """
    if isinstance(node, SequenceNode):
        for child in node.value:
            _keep_names_as_typed(child, is_name, is_name)
    elif isinstance(node, MappingNode):
        for key, child in node.value:
            if keys_are_names and key.tag != f"{_TAG}merge":
                key.tag = f"{_TAG}str"
            _keep_names_as_typed(child, is_name and key.value not in _PARAMETER_KEYS, is_name)
    elif is_name and _is_respelt_number(node):
        node.tag = f"{_TAG}str"


def _is_respelt_number(node: Node) -> bool:
    is_number = node.tag in (f"{_TAG}int", f"{_TAG}float")
    return is_number and str(yaml.load(node.value, _Loader)) != node.value
