"""`help()` on every public name explains its parameters, and its example runs."""

import doctest
import inspect
import re

import pytest

import rpht_bench
from rpht_bench.learners.core.parameters import docstring_sections

PUBLIC = [name for name in rpht_bench.__all__ if not name.startswith("_")]


def documented_names(section):
    headings = re.findall(r"^(\S.*?)(?: : .*)?$", section, re.MULTILINE)
    return {name.strip("*\\ ") for heading in headings for name in heading.split(",")}


@pytest.mark.parametrize("name", PUBLIC)
def test_every_parameter_is_documented(name):
    public = getattr(rpht_bench, name)
    sections = docstring_sections(public.__doc__)
    documented = documented_names(sections.get("Parameters", ""))
    if inspect.isclass(public):  # a record's fields are its attributes
        documented |= documented_names(sections.get("Attributes", ""))
    parameters = {key for key in inspect.signature(public).parameters if not key.startswith("_")}
    assert parameters <= documented


@pytest.mark.slow
@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    public = getattr(rpht_bench, name)
    text = docstring_sections(public.__doc__).get("Examples", "")
    example = doctest.DocTestParser().get_doctest(text, {name: public}, name, None, None)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(example)
    assert attempted
    assert not failed
