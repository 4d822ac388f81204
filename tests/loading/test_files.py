"""Files are loaded for training with their ids in the right role, and without false alarms."""

import numpy as np
import pandas as pd
import pytest

from rpht_bench import paths
from rpht_bench.errors import InputError
from rpht_bench.loading.catalogue import cards
from rpht_bench.loading.files import check_new_ids, load_file

# OZONE is a daily series. SATELLITE lists overlapping patches of one image, line by line.
TIME_SERIES, IN_BLOCKS = "ozone", "satellite"


@pytest.mark.slow
def test_bundled_files_read_as_a_users_raise_no_false_alarms():
    for name, card in cards().items():
        if card.file and card.task != "curve":
            data, _ = load_file(paths.DATASETS / card.file, target=card.target)
            assert (data.times is not None) == (name == TIME_SERIES), name
            assert not data.missing_codes, name
            if name == IN_BLOCKS:
                assert data.groups.max() + 1 == 20
            elif data.groups is not None:  # only exact duplicates are grouped
                assert data.groups.max() + 1 >= len(data.frame().drop_duplicates()), name


@pytest.fixture
def load_for(tmp_path):
    """Load purchases by 12 customers, to predict those of the given customers."""

    def load_for(customers, effect=1, **options):
        rng = np.random.default_rng(0)
        table = pd.DataFrame({"customer_id": rng.integers(12, size=100), "x": rng.normal(size=100)})
        train, new = tmp_path / "train.csv", tmp_path / "new.csv"
        table.assign(y=effect * table.customer_id + table.x).to_csv(train, index=False)
        columns = {"customer_id": customers} if customers else {}
        pd.DataFrame(columns | {"x": [0.5] * 3}).to_csv(new, index=False)
        data, _ = load_file(train, **options)
        check_new_ids(data, train, new)
        return data

    return load_for


def test_an_id_that_would_help_to_predict_the_new_rows_needs_a_role(load_for):
    with pytest.raises(InputError, match=r"customer_id.*--keep.*--group"):
        load_for([1, 2, 99])
    kept = load_for([1, 2, 99], keep="customer_id")
    assert (kept.features, kept.groups) == (("customer_id", "x"), None)
    assert load_for([1, 2, 99], group="customer_id").features == ("x",)


@pytest.mark.parametrize(("customers", "effect"), [([1, 98, 99], 1), ([], 1), ([1, 2, 3], 0)])
def test_any_other_id_groups_the_rows_as_in_compare(load_for, customers, effect):
    data = load_for(customers, effect)
    assert (data.features, data.groups.max()) == (("x",), 11)


def test_a_sample_keeps_whole_rows_in_order_with_their_groups_and_every_class():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.normal(size=1000), "site": rng.integers(200, size=1000)})
    table["y"] = ["rare", *rng.choice(["a", "b", None], size=999)]
    whole, _ = load_file(table, group="site")
    sample, _ = load_file(table, group="site", sample=50)
    rows = np.flatnonzero(np.isin(whole.X[:, 0], sample.X[:, 0]))
    assert len(rows) == 50 and rows[-1] > len(whole) / 2
    assert (whole.X[rows] == sample.X).all() and (sample.y == whole.y[rows]).all()
    assert (pd.factorize(sample.groups)[0] == pd.factorize(whole.groups[rows])[0]).all()
    assert set(sample.y) == {0, 1, 2}
    assert load_file(table, group="site", sample=50)[0].fingerprint == sample.fingerprint
    assert load_file(table, group="site", sample=1000)[0].fingerprint == whole.fingerprint
