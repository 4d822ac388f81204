from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest

from rpht_bench.data.preprocessing import prepare
from rpht_bench.loading import catalogue
from rpht_bench.yaml_file import read_yaml


def _first_fold(name, scaling="standard"):
    data, protocol = catalogue.load(name)
    return prepare(protocol.split(data, seed=7, repeat=0, fold=0), scaling)


@pytest.fixture(scope="session")
def first_fold():
    return _first_fold


@pytest.fixture(scope="session")
def vowel():
    return _first_fold("vowel")


@pytest.fixture(scope="session")
def raw_vowel():
    return _first_fold("vowel", "none")


@pytest.fixture(scope="session")
def faithful():
    """Builds a classifier with the faithful setup's values."""
    path = Path(__file__).parents[3] / "experiments/setups/faithful/classification.yaml"
    setup = read_yaml(path).content

    def build(method, name=None, **params):
        values = setup["params"] | setup["methods"].get(name, {})
        names = {field.name for field in fields(method)}
        return method(**{key: value for key, value in values.items() if key in names} | params)

    return build


@pytest.fixture(scope="session")
def spam():
    return _first_fold("spam")


@pytest.fixture(scope="session")
def spirals():
    return _first_fold("two-spiral")


@pytest.fixture(scope="session")
def fit():
    return lambda learner, parts: learner.fit(
        parts.train.X, parts.train.y, parts.validation.X, parts.validation.y
    )


@pytest.fixture
def blobs():
    """Three well-parted classes with text labels."""
    y = np.arange(90) % 3
    X = np.random.default_rng(0).normal(size=(90, 3)) * 0.3 + np.eye(3)[y] * 2
    return X, np.array(["b", "a", "c"])[y]
