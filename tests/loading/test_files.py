"""Files are loaded for training with their ids in the right role, and without false alarms."""

import numpy as np
import pandas as pd
import pytest

from rpht_bench import paths
from rpht_bench.loading.catalogue import cards
from rpht_bench.loading.files import load_file, load_training_file

# OZONE is a daily series. SATELLITE lists overlapping patches of one image, line by line.
DEPENDENT_ROWS = {"ozone", "satellite"}


@pytest.mark.slow
def test_bundled_files_read_as_a_users_raise_no_false_alarms():
    for name, card in cards().items():
        if card.file and card.task != "curve":
            data, _ = load_file(paths.DATASETS / card.file, target=card.target)
            assert (data.times is not None) == (name in DEPENDENT_ROWS), name
            assert not data.missing_codes, name
            if data.groups is not None:  # only exact duplicates are grouped
                assert data.groups.max() + 1 >= len(data.frame().drop_duplicates()), name


@pytest.mark.parametrize(
    ("new_columns", "options", "is_feature"),
    [
        ({"customer_id": [1, 2, 99]}, {}, True),
        ({"customer_id": [1, 98, 99]}, {}, False),
        ({}, {}, False),
        ({"customer_id": [1, 2, 3]}, {"group": "customer_id"}, False),
    ],
)
def test_an_id_is_a_feature_if_the_new_rows_have_the_same_ids(
    tmp_path, new_columns, options, is_feature
):
    rng = np.random.default_rng(0)
    train = pd.DataFrame({"customer_id": rng.integers(12, size=100), "x": rng.normal(size=100)})
    train.assign(y=train.customer_id + train.x).to_csv(tmp_path / "train.csv", index=False)
    pd.DataFrame(new_columns | {"x": [0.5] * 3}).to_csv(tmp_path / "new.csv", index=False)
    data, _ = load_training_file(tmp_path / "train.csv", tmp_path / "new.csv", **options)
    assert ("customer_id" in data.features) == is_feature
    assert (data.groups is None) == is_feature
