import pickle

import numpy as np
import pytest
from sklearn.base import clone

from rpht_bench import KMeansClusterer, MOLARegressor
from rpht_bench.errors import ParameterError
from rpht_bench.learners.core.parameters import docstring_sections, param


class TrimmedKMeans(KMeansClusterer):
    """A user's subclass.

    Attributes
    ----------
    trimmed_ : int
        The rows left out.

    Notes
    -----
    Written by hand.
    """

    trim: float = param(0.05, "share of rows to ignore", low=0, high=0.5)


class WithConstructor(KMeansClusterer):
    colour: str

    def __init__(self, colour="red"):
        super().__init__(n_clusters=3)
        self.colour = colour


class Terse(KMeansClusterer):
    trimmed_: int
    trim = param(0.05, "share of rows to ignore", low=0, high=0.5)
    restarts = 3
    n_clusters: int = 5


class WithKeywords(KMeansClusterer):
    def __init__(self, colour="red", *arguments, **keywords):
        super().__init__(*arguments, **keywords)
        self.colour = colour


def test_a_plain_assignment_changes_a_default_and_keeps_its_checks():
    copy = clone(Terse(trim=0.2))
    assert (copy.trim, copy.restarts, copy.n_clusters) == (0.2, 3, 5)
    assert KMeansClusterer().restarts == 10
    for bad in ({"restarts": 0}, {"restarts": 1.5}, {"trim": 0.6}):
        with pytest.raises(ParameterError, match=next(iter(bad))):
            Terse(**bad).fit(np.eye(9))


def test_a_subclass_of_two_has_the_parameters_and_defaults_of_both():
    class Both(TrimmedKMeans, type("Few", (KMeansClusterer,), {"restarts": 2})):
        pass

    assert (clone(Both(trim=0.1)).trim, Both().restarts) == (0.1, 2)


def test_keywords_that_a_constructor_passes_on_survive_cloning():
    copy = clone(WithKeywords("blue", restarts=4)).set_params(n_clusters=7)
    assert (copy.colour, copy.restarts, copy.n_clusters) == ("blue", 4, 7)


def test_a_default_that_a_constructor_would_ignore_is_refused():
    with pytest.raises(TypeError, match="restarts = 3"):

        class Mixed(KMeansClusterer):
            restarts = 3

            def __init__(self):
                super().__init__()


def test_a_users_parameter_is_a_checked_keyword_that_survives_cloning():
    copy = pickle.loads(pickle.dumps(clone(TrimmedKMeans(trim=0.2, n_clusters=3))))
    assert (copy.trim, copy.n_clusters) == (0.2, 3)
    for bad in (0.6, "much"):
        with pytest.raises(ParameterError, match="trim"):
            TrimmedKMeans(trim=bad).fit(np.eye(3))


def test_a_subclass_that_declares_nothing_keeps_its_constructor():
    assert len(clone(WithConstructor("blue")).fit(np.eye(3)).cluster_centers_) == 3


def test_the_docstring_gains_parameters_and_inherited_attributes():
    sections = docstring_sections(TrimmedKMeans.__doc__)
    assert list(sections) == ["", "Parameters", "Attributes", "Notes"]
    assert sections["Parameters"].startswith("trim : float, default=0.05\n")
    assert "0.5" in sections["Parameters"].splitlines()[1]
    assert "\nrestarts : int, default=10\n" in sections["Parameters"]
    for attribute in ("trimmed_", "cluster_centers_", "labels_"):
        assert sections["Attributes"].count(f"{attribute} : ") == 1


def test_a_redeclared_parameter_is_listed_once_with_its_new_default():
    parameters = docstring_sections(MOLARegressor.__doc__)["Parameters"]
    assert parameters.count("\nepochs : ") == 1
    assert "\nepochs : int, default=5\n" in parameters
    assert "{'kmeans', 'som', 'given'}" in parameters
