import shutil

import numpy as np
import pandas as pd
import pytest

from rpht_bench import paths
from rpht_bench.errors import InputError
from rpht_bench.loading.catalogue import cards, load

SHAPES = {
    "vowel": (990, 10, 11),
    "segmentation": (2310, 19, 7),
    "letter": (20000, 16, 26),
    "spam": (4601, 57, 2),
    "pendigits": (7494, 16, 10),
    "glass": (214, 9, 6),
    "iris": (150, 4, 3),
    "wine": (178, 13, 3),
    "boston": (506, 13, 0),
    "ozone": (330, 8, 0),
}


@pytest.mark.parametrize("name", SHAPES)
def test_a_bundled_table_reads_as_pandas_reads_it(name):
    data, _ = load(name)
    assert (*data.X.shape, len(data.classes)) == SHAPES[name]
    table = pd.read_csv(paths.DATASETS / cards()[name].file)
    y = table[cards()[name].target].to_numpy()
    np.testing.assert_allclose(data.X, table[list(data.features)], rtol=1e-13)
    np.testing.assert_array_equal(
        data.y, np.unique(y, return_inverse=True)[1] if data.classes else y
    )


def test_every_card_says_where_its_data_come_from():
    for card in cards().values():
        assert all([card.source, card.credit, card.licence])
        assert card.generator or card.sha256


def test_a_changed_file_is_refused(tmp_path, monkeypatch):
    copy = shutil.copytree(paths.DATASETS, tmp_path / "datasets")
    iris = copy / "iris.csv"
    iris.write_bytes(iris.read_bytes().replace(b"5.1", b"5.2", 1))
    monkeypatch.setattr(paths, "DATASETS", copy)
    with pytest.raises(InputError, match=r"iris\.csv does not match its checksum"):
        load("iris")


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(InputError, match="did you mean 'vowel'"):
        load("vowle")


def test_a_card_is_labelled_by_its_name_unless_it_says_otherwise():
    assert (cards()["gauss1"].label, cards()["two-spiral-split"].label) == (
        "GAUSS1",
        "TWO-SPIRAL 2:1:1",
    )


def test_a_resimulated_curve_has_new_points_in_each_repeat():
    data, protocol = load("gauss1", resimulate=True)
    first, again, second = (protocol.split(data, 0, repeat, 0) for repeat in (0, 0, 1))
    assert (len(first.train), len(first.validation), len(first.test)) == (250, 125, 125)
    assert np.array_equal(first.data.y, again.data.y)
    assert len(np.intersect1d(first.data.X, second.data.X)) == 250  # NIST's observations


@pytest.mark.parametrize("name", ["iris", "two-spiral", "sine-clusters"])
def test_only_a_curve_can_be_resimulated(name):
    with pytest.raises(InputError, match="resimulate"):
        load(name, resimulate=True)


def test_bundled_sets_keep_random_splits_unless_told():
    assert load("segmentation")[0].groups is None
    assert load("segmentation", copies="together")[0].groups.max() + 1 == 2310 - 224
    assert load("boston", copies="together")[0].fingerprint == load("boston")[0].fingerprint


@pytest.mark.parametrize("name", ["boston", "sine-clusters", "wine"])
def test_the_sizes_of_the_sets_can_be_given(name):
    data, protocol = load(name, sizes=[100, 40, 30])
    split = protocol.split(data, 0, 0, 0)
    assert (len(split.train), len(split.validation), len(split.test)) == (100, 40, 30)
    with pytest.raises(InputError, match="`sizes` add up to 900"):
        load(name, sizes=[300, 300, 300])
