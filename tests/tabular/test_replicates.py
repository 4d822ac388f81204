"""Repeated measurements of one sample stay in one fold, and ordinary rows are not grouped."""

import numpy as np
import pandas as pd
import pytest

from rpht_bench.loading.files import load_file


def replicates(rng, samples=60, copies=5, noise=0.1, columns=4):
    """Each sample has a random label, and `copies` rows (a number, or one for each sample)."""
    sample = np.repeat(np.arange(samples), copies)
    X = rng.normal(size=(samples, columns))[sample] + rng.normal(0, noise, (len(sample), columns))
    frame = pd.DataFrame(X.round(4)).add_prefix("p")
    copy = pd.Series(sample).groupby(sample).cumcount() + 1
    return frame.assign(_sample=sample, _copy=copy, y=rng.choice(["a", "b"], samples)[sample])


def named(frame, pattern, header="SampleID"):
    names = [
        pattern.format(sample=sample, copy=copy, letter="_abcde"[copy])
        for sample, copy in zip(frame._sample, frame._copy, strict=True)
    ]
    return frame.assign(**{header: names}).sample(frac=1, random_state=0)


def shuffled(frame):
    return frame.sample(frac=1, random_state=0)


REPLICATED = {
    "007_3": lambda rng: named(replicates(rng, noise=0.5), "{sample:03}_{copy}"),
    "S7c": lambda rng: named(replicates(rng, noise=0.5), "S{sample}{letter}"),
    "rep3-7": lambda rng: named(replicates(rng, noise=0.5), "rep{copy}-{sample}"),
    "file names": lambda rng: named(replicates(rng, noise=0.5), "s{sample}_{copy}.png", "file"),
    "a category": lambda rng: named(replicates(rng, noise=0.25), "leaf {sample}", "plant"),
    "a category that fixes the class": lambda rng: shuffled(
        replicates(rng, samples=20, copies=30, noise=0.6).assign(
            name=lambda f: f._sample.map("leaf {}".format)
        )
    ),
    "consecutive": lambda rng: replicates(rng, noise=0.2),
    "consecutive pairs": lambda rng: replicates(rng, copies=2),
    "consecutive and numbered": lambda rng: replicates(rng).assign(run=lambda f: f._copy),
    "consecutive and long": lambda rng: replicates(rng, samples=20, copies=40),
    "consecutive, with numeric targets": lambda rng: replicates(rng).assign(
        y=lambda f: rng.normal(size=60)[f._sample] + rng.normal(0, 0.1, len(f))
    ),
    "consecutive and sorted by class": lambda rng: replicates(rng).sort_values(["y", "_sample"]),
    "shuffled": lambda rng: shuffled(replicates(rng, noise=0.05)),
    "shuffled and wide": lambda rng: shuffled(replicates(rng, noise=0.2, columns=30)),
    "shuffled, of a few rows": lambda rng: shuffled(
        replicates(rng, samples=300, copies=[1] * 240 + [2] * 60, noise=0.005)
    ),
}


def load(frame, **options):
    return load_file(frame.drop(columns=["_sample", "_copy"]), target="y", **options)


@pytest.mark.parametrize("kind", REPLICATED)
def test_replicates_stay_in_one_fold(kind):
    frame = REPLICATED[kind](np.random.default_rng(0))
    data, protocol = load(frame)
    split, sample = protocol.split(data, 0, 0, 0), frame._sample.to_numpy()
    assert np.isin(sample[split.test], sample[split.train]).mean() < 0.05
    assert len(split.test) == pytest.approx(len(frame) / 4, rel=0.3)
    assert data.times is None


def test_random_copies_override_the_detection():
    frame = named(replicates(np.random.default_rng(0)), "{sample}_{copy}")
    assert load(frame, copies="random", shuffle=True)[0].groups is None


def test_ids_with_stems_do_not_group_rows_that_are_unalike():
    frame = named(replicates(np.random.default_rng(0), noise=100), "{sample}_{copy}")
    assert load(frame)[0].groups is None


def test_ids_that_start_with_the_class_do_not_group_it():
    frame = replicates(np.random.default_rng(0), samples=12).assign(y=lambda f: f._sample)
    assert load(named(frame, "{sample}_{copy}"))[0].groups is None


@pytest.mark.parametrize("columns", [1, 2, 3, 10])
@pytest.mark.parametrize("order", [None, "p0", "y"])
def test_independent_rows_of_a_smooth_function_are_not_grouped(columns, order):
    frame = replicates(np.random.default_rng(0), samples=300, copies=1, columns=columns)
    frame["y"] = np.sin(frame.p0)
    assert load(frame.sort_values(order) if order else frame)[0].groups is None
