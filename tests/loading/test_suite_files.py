"""The compressed data sets, and what the docs and the notice say of them."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from rpht_bench import paths
from rpht_bench.loading.catalogue import cards, load

COMPRESSED = [name for name, card in cards().items() if str(card.file).endswith(".gz")]
DOCS = (Path(__file__).parents[2] / "docs" / "datasets.md").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("name", COMPRESSED)
def test_a_set_reads_whole_as_pandas_reads_it_and_as_the_docs_say(name):
    (data, _), table = load(name), pd.read_csv(paths.DATASETS / cards()[name].file)
    inputs, y = table.iloc[:, :-1], table.iloc[:, -1]
    assert data.features == tuple(inputs)
    numbers = np.delete(data.X, data.text_features, axis=1)
    np.testing.assert_allclose(numbers, inputs.select_dtypes("number"), rtol=1e-13)
    if data.classes:
        assert np.take(data.classes, data.y).tolist() == y.astype(str).tolist()
    else:
        np.testing.assert_allclose(data.y, y, rtol=1e-13)
    classes = f" {len(data.classes)} |" if data.classes else ""
    assert f"| `{name}` | {len(data):,} | {len(data.features)} |{classes}" in DOCS


def test_the_notice_gives_every_files_terms_as_its_card_does():
    notice = (paths.DATASETS / "NOTICE.md").read_text(encoding="utf-8")
    licensed, unconfirmed = (
        set(re.findall(r"`([\w-]+)`", part)) for part in notice.split("## LicenseRef")
    )
    for name, card in cards().items():
        if card.file:
            assert (name in licensed) == card.licence.startswith("CC BY 4.0"), name
            assert (name in licensed) != (name in unconfirmed), name
