"""Suspect targets and rows of totals are refused, and real extremes are not."""

import numpy as np
import pandas as pd
import pytest

from rpht_bench.errors import InputError
from rpht_bench.loading.files import load_file
from rpht_bench.tabular import ReadOptions, read_table


def frame(rows=200, seed=0, target=lambda rng, rows: rng.normal(50, 10, rows)):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {"x": rng.normal(size=rows), "z": rng.normal(size=rows), "y": target(rng, rows)}
    )


def read(table, **options):
    return read_table(table, ReadOptions(shuffle=True, **options))


@pytest.mark.parametrize("rows", [40, 3000])
@pytest.mark.parametrize("typos", [[99999], [5230], [-999] * 8, [52300, 47100], [999]])
def test_a_suspect_target_is_refused_with_two_ways_out(rows, typos):
    table = frame(rows)
    table.loc[7 : 6 + len(typos), "y"] = typos
    with pytest.raises(
        InputError, match=rf"row 8, column 3 \(y\): '{typos[0]}'.*--missing.*--keep"
    ):
        read(table)
    assert read(table, keep="y").y[7] == typos[0]
    assert len(read(table, missing=typos)) == rows - len(typos)


@pytest.mark.parametrize(
    "target",
    [
        lambda rng, rows: rng.lognormal(10, 2, rows),
        lambda rng, rows: rng.pareto(1.2, rows),
        lambda rng, rows: rng.standard_t(2, rows),
        lambda rng, rows: rng.lognormal(5, 1.5, rows) * (rng.random(rows) < 0.15),
        lambda rng, rows: rng.normal(1000, 5, rows) * (rng.random(rows) < 0.8),
    ],
)
def test_a_long_tail_or_common_zeros_are_not_suspect(target):
    for seed in range(5):
        table = frame(400, seed, target)
        assert read(table).y.tolist() == table["y"].tolist()


def test_a_large_target_that_a_feature_explains_is_not_suspect():
    table = frame()
    table.loc[7, ["x", "y"]] = 500, 25000
    assert read(table).y[7] == 25000


def test_a_suspect_target_in_a_test_file_is_refused(save):
    train = save(frame().to_csv(index=False).encode())
    with pytest.raises(InputError, match=r"test\.csv, line 4.*'99999'"):
        load_file(train, test=save(["x,z,y", "0,0,", "0,1,50", "1,0,99999"], "test.csv"))


def test_an_unlabelled_row_of_totals_is_refused_unless_it_is_kept():
    table = frame(20).abs()
    table.loc[20] = table.sum()
    with pytest.raises(InputError, match=r"row 21: .*sum.*--keep"):
        read(table)
    assert len(read(table, keep="y")) == 21


def test_a_last_value_that_happens_to_be_a_sum_is_data():
    doubling = 2.0 ** np.arange(20)
    assert len(read(frame(20).assign(x=doubling, z=3 * doubling))) == 20
    assert len(read(frame(20).assign(x=[1, 2] * 9 + [3, 30]))) == 20
