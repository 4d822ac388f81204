"""Expand a spec's methods, grids and choices into one flat list."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from rpht_bench.methods.resolve import settings_for
from rpht_bench.spec.model import MethodEntry, Spec
from rpht_bench.yaml_file import inline


@dataclass(frozen=True)
class Variant:
    """One method on one data set, at one point of its grid and under one set of choices."""

    position: int  # of its entry in the spec's `methods`
    entry: MethodEntry
    dataset: str
    name: str  # in the results
    params: dict[str, Any]
    grid_point: dict[str, Any] = field(default_factory=dict)
    # The settings with which each choice overrides the parameters, by the name of the choice.
    chosen: dict[str, dict[str, Any]] = field(default_factory=dict)
    choice: tuple[str, str] | None = None  # the one choice that it varies, and the value
    draw: int | None = None

    @property
    def settings(self) -> dict[str, Any]:
        """The settings of all its choices together."""
        return {name: value for group in self.chosen.values() for name, value in group.items()}


def expand(spec: Spec, settings: dict[str, Any], draws: list[dict[str, str]]) -> list[Variant]:
    """List every variant of every method, in the order of the spec.

    Parameters
    ----------
    spec : Spec
        The spec to expand.
    settings : dict
        Values that replace those of the spec's methods, as `--set` gives them.
    draws : list of dict
        The value of each choice in each draw. If it is empty, the choices vary one at a time.
    """
    variants: list[Variant] = []
    for position, entry in enumerate(spec.methods):
        entry = with_settings(entry, settings)
        for dataset in spec.dataset_names:
            if entry.only and dataset not in entry.only:
                continue
            for variant in _grid_points(position, entry, dataset):
                if draws:
                    variants += _in_draws(spec, variant, draws)
                else:
                    variants += _one_at_a_time(spec, variant)
    return variants


def with_settings(entry: MethodEntry, settings: dict[str, Any]) -> MethodEntry:
    """Override an entry's values with `settings`. What they set is no longer varied or tuned."""

    def replaced(params: dict[str, Any]) -> dict[str, Any]:
        return params | settings_for(params, settings)

    fixed = settings_for(entry.grid | entry.tune, settings)
    changes = {
        "params": replaced(entry.params) | fixed,
        "per_dataset": {name: replaced(params) for name, params in entry.per_dataset.items()},
        "grid": {name: values for name, values in entry.grid.items() if name not in fixed},
        "tune": {name: values for name, values in entry.tune.items() if name not in fixed},
    }
    return entry.model_copy(update=changes)


def _grid_points(position: int, entry: MethodEntry, dataset: str) -> Iterator[Variant]:
    for values in product(*entry.grid.values()):
        point = dict(zip(entry.grid, values, strict=True))
        name = entry.result_name
        if point:
            name += f" [{' '.join(f'{key}={inline(value)}' for key, value in point.items())}]"
        params = entry.params | point | entry.per_dataset.get(dataset, {})
        yield Variant(position, entry, dataset, name, params, grid_point=point)


def _one_at_a_time(spec: Spec, variant: Variant) -> Iterator[Variant]:
    yield variant
    for choice, values in spec.choices.items():
        for value in values:
            settings = _choice_settings(variant, values[value])
            if settings is not None:
                name = f"{variant.name} [{choice}: {value}]"
                yield replace(variant, name=name, chosen={choice: settings}, choice=(choice, value))


def _in_draws(spec: Spec, variant: Variant, draws: list[dict[str, str]]) -> Iterator[Variant]:
    for number, draw in enumerate(draws):
        chosen = {
            choice: _choice_settings(variant, spec.choices[choice][value]) or {}
            for choice, value in draw.items()
        }
        yield replace(variant, chosen=chosen, draw=number)


def _choice_settings(variant: Variant, value: dict[str, Any]) -> dict[str, Any] | None:
    """Return the settings of a choice's value, or None if its `only` leaves the variant out."""
    if "only" in value and not {variant.entry.result_name, variant.dataset} & set(value["only"]):
        return None
    return {name: setting for name, setting in value.items() if name != "only"}
