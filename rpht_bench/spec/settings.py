"""Find what `--set` changes, by comparing a plan with the default: the same plan without it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rpht_bench.methods.resolve import settings_for
from rpht_bench.spec.plan import DATA_SETTINGS, Cell, Plan
from rpht_bench.yaml_file import inline


def with_default(plan: Plan, default: Plan) -> Plan:
    """Add to a plan the values that its settings replace, and the default to compare it with."""
    replaced = {setting: _replaced(setting, plan, default) for setting in plan.settings}
    if any(replaced.get(setting) for setting in DATA_SETTINGS):  # no run could be paired
        return replace(plan, replaced=replaced)
    keys = {run.key for run in plan.runs()}
    changed = {run.cell.name for run in default.runs(plan.selected) if run.key not in keys}
    if not changed:
        return replace(plan, replaced=replaced)
    default = replace(default, overrides=replace(default.overrides, methods=changed))
    return replace(plan, replaced=replaced, default=default)


def _replaced(setting: str, plan: Plan, default: Plan) -> dict[str, str]:
    """Return the default's values of a setting, for each of the spec's entries that it changes."""
    variant_cells = _by_entry(plan)
    values: defaultdict[str, list[Any]] = defaultdict(list)
    for (dataset, entry), cells in _by_entry(default).items():
        others = variant_cells.get((dataset, entry), [])
        before = [_value(setting, cell) for cell in cells]
        after = [_value(setting, cell) for cell in others]
        # A nested method's defaults are not written out, so only its identity shows a no-op.
        if before != after and list(map(_inputs, cells)) != list(map(_inputs, others)):
            values[entry] += ["the data set's own"] if setting in DATA_SETTINGS else before
    return {entry: " or ".join(dict.fromkeys(texts)) for entry, texts in values.items()}


def _by_entry(plan: Plan) -> dict[tuple[str, str], list[Cell]]:
    cells = defaultdict(list)
    for cell in plan.cells:
        cells[cell.dataset, cell.entry].append(cell)
    return cells


def _inputs(cell: Cell) -> tuple[str, ...]:
    """Return the parts of a run's key that a setting can change."""
    return cell.identity, cell.scaling, cell.fingerprint, repr(cell.protocol)


def _value(setting: str, cell: Cell) -> str:
    """Write the values that a cell has for all the parameters that a setting applies to."""
    if setting in DATA_SETTINGS:
        return f"{cell.fingerprint} {cell.protocol!r}"
    if setting == "scaling":
        return cell.scaling
    params = dict(_flattened(cell.params | dict.fromkeys(cell.method.tune, "a tuned value")))
    texts = [inline(params[name]) for name in settings_for(params, {setting: None})]
    return " and ".join(dict.fromkeys(texts)) or "its default"


def _flattened(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """List every nested value under a name such as `base__params__C`."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield f"{path}{key}", inner
            yield from _flattened(inner, f"{path}{key}__")
