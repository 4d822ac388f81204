import math
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rpht_bench.errors import InputError
from rpht_bench.yaml_file import parse_yaml, yaml_text


def parse(text):
    return parse_yaml(text, Path("spec.yaml")).content


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("010", 10),
        ("0o17", 15),
        ("0x1F", 31),
        ("1_000", 1000),
        ("1e-3", 0.001),
        ("-.inf", -math.inf),
        ("True", True),
        ("~", None),
        ("no", "no"),
        ("on", "on"),
        ("1:30", "1:30"),
        ("2024-01-01", "2024-01-01"),
        ("Does it win?", "Does it win?"),
        ("sklearn.svm:SVC", "sklearn.svm:SVC"),
        ("[:a]", [":a"]),
    ],
)
def test_parameters_follow_yaml_1_2(text, value):
    for spec in (f"params: {{a: {text}}}", f"params:\n  a: {text}"):
        parsed = parse(spec)["params"]["a"]
        assert (parsed, type(parsed)) == (value, type(value))


def test_names_stay_as_typed():
    content = parse("{target: 010, sheet: 2024.10, name: 1e3, repeats: 3, params: {d: {0: 1}}}")
    names = {"target": "010", "sheet": "2024.10", "name": "1e3"}
    assert content == names | {"repeats": 3, "params": {"d": {0: 1}}}


def test_json_with_tabs_and_anchors_of_any_name():
    assert parse('{\n\t"a":1,\n\t"b":\t[2]\n}') == {"a": 1, "b": [2]}
    text = "a: &net.1 {x: 1}\nb: {<<: *net.1, y: 2}\nc: &net.1 3\nd: *net.1"
    assert parse(text) == {"a": {"x": 1}, "b": {"x": 1, "y": 2}, "c": 3, "d": 3}


def test_errors_name_the_line():
    file = parse_yaml("a:\n  - 1\n  - b: 2\n    c: 3", Path("spec.yaml"))
    assert str(file.error(["a", 1, "c"], "wrong")).startswith("spec.yaml, line 4")
    with pytest.raises(InputError, match="line 2"):
        parse("a: 1\n  b: 2")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("0123456789eox._-+: ~ntrué?#") | st.floats(allow_nan=False) | st.integers())
def test_what_is_written_reads_back_unchanged(value):
    content = {"params": {"a": value, "b": [value]}}
    assert parse(yaml_text(content)) == content
