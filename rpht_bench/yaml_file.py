"""YAML 1.2 files that remember their lines, so that a mistake can be named by its place."""

import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from ruamel.yaml import YAML, MappingNode, Node, ScalarNode, SequenceNode, YAMLError
from ruamel.yaml.error import MarkedYAMLError

from rpht_bench.errors import InputError
from rpht_bench.paths import located

MAX_BYTES = 1_000_000
MAX_VALUES = 100_000  # with every alias written out
MAX_DEPTH = 30

KeyPath: TypeAlias = Sequence[str | int]  # keys and list positions, from the top

_TAG = "tag:yaml.org,2002:"
# Under these keys stand learners' parameters. Elsewhere, `010` or `2024.10` is somebody's name.
_PARAMETERS = {"params", "per_dataset", "grid", "tune", "choices"}


@dataclass(frozen=True)
class YamlFile:
    path: Path
    content: Any
    tree: Node | None = None
    shown_as: Path | None = None  # what to blame, if the user did not write this file

    def beside(self, name: str) -> Path:
        """A path that the file gives. `compare` plans its spec before making that spec's folder."""
        path = located(name, self.path.parent)
        return path if self.path.parent.is_dir() else path.resolve()

    def error(self, place: KeyPath, problem: str) -> InputError:
        node, line = self.tree, None
        for step in place:
            if isinstance(node, MappingNode):
                key, node = next(((k, v) for k, v in node.value if k.value == step), (None, None))
                line = key.start_mark.line if key else line
            elif isinstance(node, SequenceNode) and isinstance(step, int):
                node = node.value[step]
                line = node.start_mark.line if node else line
        where = self.shown_as or self.path if line is None else f"{self.path}, line {line + 1}"
        return InputError(f"{where}: {problem}")


def read_yaml(path: Path, *, only_parameters: bool = False) -> YamlFile:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: a spec may have at most {MAX_BYTES:,} bytes")
        return parse_yaml(path.read_bytes(), path, only_parameters=only_parameters)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def parse_yaml(text: str | bytes, path: Path, *, only_parameters: bool = False) -> YamlFile:
    yaml = _yaml()
    try:
        if (tree := yaml.compose(text)) is None:
            return YamlFile(path, None)
        _check_tree(path, tree)
        _keep_names_as_typed(tree, not only_parameters, not only_parameters)
        return YamlFile(path, yaml.constructor.construct_document(tree), tree)
    except InputError:
        raise
    except RecursionError:
        raise InputError(f"{path}: a spec may nest at most {MAX_DEPTH} deep") from None
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        problem = ", ".join(filter(None, [error.context, error.problem]))
        raise InputError(f"{path}, line {line}: broken YAML: {problem}") from None
    except (YAMLError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{path}: not YAML text in UTF-8 or UTF-16 ({cause})") from None


def yaml_text(content: Any) -> str:
    yaml, text = _yaml(), io.StringIO()
    yaml.default_flow_style = False
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(content, text)
    return text.getvalue()


def inline(value: Any) -> str:
    """A value on one line, for a label."""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def _yaml() -> YAML:
    return YAML(typ="safe", pure=True)  # its compiled parser reads YAML 1.1


def _check_tree(path: Path, tree: Node) -> None:
    """Refuse a key given twice, and aliases that loop or multiply, before building any values."""
    waiting, seen = [(tree, 0)], 1
    while waiting:
        node, depth = waiting.pop()
        children = node.value if isinstance(node, SequenceNode) else []
        if isinstance(node, MappingNode):
            children, keys = [each for pair in node.value for each in pair], set()
            for key, _ in node.value:
                where = f"{path}, line {key.start_mark.line + 1}"
                if not isinstance(key, ScalarNode):
                    raise InputError(f"{where}: a key must be a name")
                if key.value in keys:
                    raise InputError(f"{where}: {key.value!r} is given twice")
                keys.add(key.value)
        seen += len(children)
        if seen > MAX_VALUES or depth > MAX_DEPTH:
            limits = f"{MAX_VALUES:,} values, nested {MAX_DEPTH} deep"
            raise InputError(f"{path}: with its aliases written out, a spec may hold {limits}")
        waiting += [(child, depth + 1) for child in children]


def _keep_names_as_typed(node: Node, is_name: bool, has_named_keys: bool) -> None:
    """Retag as text each date, and each name that would be spelt otherwise as a number."""
    if isinstance(node, SequenceNode):
        for child in node.value:
            _keep_names_as_typed(child, is_name, is_name)
    elif isinstance(node, MappingNode):
        for key, child in node.value:
            if has_named_keys and key.tag != f"{_TAG}merge":
                key.tag = f"{_TAG}str"
            _keep_names_as_typed(child, is_name and key.value not in _PARAMETERS, is_name)
    elif node.tag == f"{_TAG}timestamp" or (is_name and _is_respelt(node)):
        node.tag = f"{_TAG}str"


def _is_respelt(node: Node) -> bool:
    is_number = node.tag in (f"{_TAG}int", f"{_TAG}float")
    return is_number and str(_yaml().load(node.value)) != node.value
