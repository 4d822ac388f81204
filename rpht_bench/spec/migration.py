"""Open the specs that an earlier release stored, which list every parameter of every method."""

import warnings
from typing import Any

_BLENDING_METHODS = ("rphs-kernel", "rphs-plus", "learned-distributor")
# Formats 1 and 2 gave those methods these parameters, which did nothing by default.
_IDLE_PARAMETERS = {
    *("centre", "activation", "optimizer", "learning_rate", "batch_size", "flat_spot"),
    *("initial_range", "generalization_loss", "stagnation_epochs", "min_gain", "max_epochs"),
    *("max_hidden_units", "unit_patience", "direct_connections", "focus", "confidence"),
}
# Any value but these switched on a part that the methods no longer have.
_SWITCHES = {"levels": 1, "vote": False, "network": False, "guard": False}


def migrated_method(entry: Any) -> Any:
    """Drop the removed parameters from an item of `methods`, and from any method nested in it."""
    if isinstance(entry, list):
        return [migrated_method(item) for item in entry]
    if type(entry) is not dict:
        return entry
    entry = {key: migrated_method(value) for key, value in entry.items()}
    use = entry.get("use") or entry.get("name")
    if not (isinstance(use, str) and use in _BLENDING_METHODS):
        return entry

    groups = [entry.get(key) for key in ("params", "grid", "tune")]
    if isinstance(entry.get("per_dataset"), dict):
        groups += entry["per_dataset"].values()
    for params in groups:
        for name in sorted(_IDLE_PARAMETERS | _SWITCHES.keys()):
            if not (isinstance(params, dict) and name in params):
                continue
            value = params.pop(name)
            if name in _SWITCHES and value != _SWITCHES[name]:
                problem = f"{use} no longer has {name}, so `{name}: {value}` is ignored"
                warnings.warn(f"{problem}; remove it from the spec", stacklevel=1)
    return entry
