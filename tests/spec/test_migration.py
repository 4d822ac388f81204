"""Specs that were stored when rphs-plus had more parameters."""

import pytest

from rpht_bench.spec.model import MethodEntry

STORED = {"learning_rate": 0.01, "guard": False, "levels": 1, "focus": 0.25, "units": 64}


def test_parameters_that_did_nothing_are_dropped_at_any_depth():
    plus = {"use": "rphs-plus", "params": STORED, "per_dataset": {"iris": {"centre": False}}}
    entry = MethodEntry.model_validate(plus)
    assert (entry.params, entry.per_dataset) == ({"units": 64}, {"iris": {}})
    outer = MethodEntry.model_validate(
        {"use": "rphs-mcgd", "params": {"guard": True, "base": plus}}
    )
    assert outer.params["guard"]
    assert outer.params["base"]["params"] == {"units": 64}


def test_a_part_that_was_switched_on_is_reported():
    with pytest.warns(UserWarning, match="levels: 3"):
        entry = MethodEntry.model_validate({"name": "rphs-plus", "params": STORED | {"levels": 3}})
    assert entry.params == {"units": 64}
