"""Time series are tested forward in time, and tables that are merely sorted are not."""

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

from rpht_bench.errors import InputError
from rpht_bench.loading.files import load_file

DAYS = pd.date_range("2021-01-01", periods=300)


def walks(rng, rows=300, memory=1.0):
    """Three features and a target that are independent of each other, and their true times."""
    values = lfilter([1], [1, -memory], rng.normal(size=(rows, 4)), axis=0)
    return pd.DataFrame(values.round(3), columns=["a", "b", "c", "y"]).assign(_time=range(rows))


def independent(rng, rows=300):
    frame = pd.DataFrame(rng.normal(size=(rows, 3)).round(3), columns=["a", "b", "c"])
    return frame.assign(y=(frame.a + frame.b + rng.normal(0, 0.3, rows)).round(3))


def dated(frame):
    return frame.assign(date=DAYS[frame._time].strftime("%Y-%m-%d"))


def shuffled(frame):
    return frame.sample(frac=1, random_state=0)


def panel(rng, name="city", labels="ABCDE", rows=60):
    series = [walks(rng, rows).assign(**{name: label}) for label in labels]
    return pd.concat([frame.assign(y=frame.y + 30 * rng.normal()) for frame in series])


def monthly(rng, rows=72):
    time = np.arange(rows)
    sales = 1000 + 20 * time + 80 * np.sin(time * np.pi / 6) + rng.normal(0, 20, rows)
    return pd.DataFrame({"_time": time, "price": rng.normal(size=rows), "y": sales}).round(2)


def with_column(frame, name, function):
    return frame.assign(**{name: function(frame)})


SERIES = {
    "dated": lambda rng: dated(walks(rng)),
    "undated": walks,
    "undated and short": lambda rng: walks(rng, 80),
    "undated and stationary": lambda rng: walks(rng, memory=0.85),
    "newest first": lambda rng: dated(walks(rng))[::-1],
    "shuffled": lambda rng: shuffled(dated(walks(rng))),
    "panel by series": lambda rng: dated(panel(rng)),
    "panel by date": lambda rng: dated(panel(rng)).sort_values("date"),
    "panel shuffled": lambda rng: shuffled(dated(panel(rng))),
    "panel with an id": lambda rng: shuffled(dated(panel(rng, "store_id", range(12), 25))),
    "panel undated": panel,
    "panel undated and interleaved": lambda rng: panel(rng).sort_values(["_time", "city"]),
    "panel of years": lambda rng: with_column(
        panel(rng, "country", [f"c{n}" for n in range(30)], 12), "year", lambda f: 2000 + f._time
    ),
    "year and month": lambda rng: shuffled(
        monthly(rng).assign(year=lambda f: 2010 + f._time // 12, month=lambda f: f._time % 12 + 1)
    ),
    "months as dates": lambda rng: monthly(rng, 24).assign(
        month=pd.period_range("2018-01", periods=24, freq="M").astype(str)
    ),
    "unix times": lambda rng: shuffled(
        walks(rng).assign(timestamp=1_600_000_000 + np.cumsum(rng.integers(1, 900, 300)))
    ),
    "a counter with an unknown name": lambda rng: walks(rng)[["_time", "y"]].assign(Tag=range(300)),
    "lagged targets": lambda rng: with_column(
        walks(rng)[["_time", "y"]], "previous", lambda f: f.y.shift(fill_value=0)
    ),
    "classes": lambda rng: with_column(
        walks(rng, memory=0.9), "y", lambda f: np.where(f.y > 0, "high", "low")
    ),
    "drift masked by a feature": lambda rng: dated(
        walks(rng).assign(d=rng.normal(size=300), y=lambda f: f.y + 100 * f.d)
    ),
    "long": lambda rng: walks(rng, 25_000, memory=0.9995),
    "only the target drifts far": lambda rng: with_column(
        walks(rng, 4000, memory=0.9), "y", lambda f: f.y + f._time / 500
    ),
    "only one feature drifts far": lambda rng: with_column(
        walks(rng, 4000, memory=0.9), "a", lambda f: f.a + f._time / 500
    ),
    "dated, without a long drift": lambda rng: walks(rng, 4000, memory=0.9).assign(t=range(4000)),
    "long and shuffled": lambda rng: shuffled(
        walks(rng, 40_000, memory=0.6).assign(t=range(40_000))
    ),
}


def sorted_curve(rng, x):
    return pd.DataFrame({"x": x, "y": np.sin(x) + rng.normal(0, 0.05, len(x))}).round(3)


def blobs(rng, classes):
    labels = np.repeat(np.arange(classes), 300 // classes)
    X = 5 * rng.normal(size=(classes, 3))[labels] + rng.normal(size=(len(labels), 3))
    return pd.DataFrame(X, columns=["a", "b", "c"]).assign(y=[f"k{n}" for n in labels])


NOT_SERIES = {
    "independent": independent,
    "independent and dated": lambda rng: independent(rng).assign(date=DAYS),
    "sorted by target": lambda rng: independent(rng).sort_values("y"),
    "sorted by target, and dated": lambda rng: independent(rng).assign(date=DAYS).sort_values("y"),
    "sorted by a feature": lambda rng: independent(rng).sort_values("a"),
    "sorted by one of two collinear features": lambda rng: with_column(
        independent(rng), "b", lambda f: f.a + f.b / 30
    ).sort_values("a"),
    "sorted by category and target": lambda rng: (
        independent(rng).assign(kind=rng.choice(list("pqr"), 300)).sort_values(["kind", "y"])
    ),
    "sorted by class": lambda rng: blobs(rng, 3),
    "sorted by many classes": lambda rng: blobs(rng, 30),
    "two files sorted by class": lambda rng: pd.concat([blobs(rng, 5), blobs(rng, 5)]),
    "a curve on a grid": lambda rng: sorted_curve(rng, np.linspace(0, 10, 300)),
    "a curve at sorted points": lambda rng: sorted_curve(rng, np.sort(rng.uniform(0, 10, 300))),
    "a surface on a grid": lambda rng: pd.DataFrame(
        [(a, b, np.sin(a / 3) + np.cos(b / 3)) for a in range(18) for b in range(18)],
        columns=["a", "b", "y"],
    ),
    "a car's year": lambda rng: independent(rng).assign(
        year=rng.integers(2000, 2020, 300), y=lambda f: f.y + f.year
    ),
    "sorted by a car's year": lambda rng: (
        independent(rng)
        .assign(year=rng.integers(2000, 2020, 300), y=lambda f: f.y + f.year)
        .sort_values("year")
    ),
    "a sweep of temperatures": lambda rng: sorted_curve(rng, np.linspace(0, 10, 300)).rename(
        columns={"x": "T"}
    ),
    "a duration called time": lambda rng: independent(rng).rename(columns={"a": "time"}),
    "a date of birth": lambda rng: shuffled(
        independent(rng).assign(birth_date=DAYS, y=np.arange(300) + rng.normal(size=300))
    ),
    "a rare class, dated": lambda rng: independent(rng).assign(
        date=DAYS, y=np.isin(range(300), [40, 41, 150, 222])
    ),
}


def load(frame, **options):
    return load_file(frame.drop(columns="_time", errors="ignore"), target="y", **options)


def splits(data, protocol):
    return [protocol.split(data, 0, 0, fold) for fold in range(protocol.folds)]


def assert_forward(frame, data, protocol):
    times = frame._time.to_numpy()
    for split in splits(data, protocol):
        assert times[split.train].max() < times[split.validation].min()
        assert times[split.validation].max() < times[split.test].min()


@pytest.mark.parametrize("kind", SERIES)
def test_a_time_series_is_tested_forward(kind):
    frame = SERIES[kind](np.random.default_rng(0))
    data, protocol = load(frame)
    assert_forward(frame, data, protocol)
    assert data.groups is None


@pytest.mark.parametrize("kind", NOT_SERIES)
def test_other_tables_are_split_at_random(kind):
    data, _ = load(NOT_SERIES[kind](np.random.default_rng(0)))
    assert data.times is None
    assert data.groups is None


@pytest.mark.parametrize("name", ["date", "date (UTC)"])
def test_a_trend_with_many_rows_a_day_is_found_whatever_the_date_is_called(name):
    frame = independent(np.random.default_rng(0)).assign(_time=np.arange(300) // 10)
    frame = shuffled(dated(frame.assign(y=frame.y + frame._time)))
    assert_forward(frame, *load(frame.rename(columns={"date": name})))


def test_a_sample_that_leaves_too_few_periods_is_refused():
    frame = independent(np.random.default_rng(0)).assign(wave=[*(np.arange(299) % 3), 3])
    assert load(frame, time="wave")[1].folds == 2
    with pytest.raises(InputError, match="`sample`"):
        load(frame, time="wave", sample=20)


def test_undated_rows_that_resemble_only_close_neighbours_are_tested_in_blocks():
    frame = walks(np.random.default_rng(0), 4000, memory=0.9)
    data, protocol = load(frame)
    tested = [split.test for split in splits(data, protocol)]
    assert sorted(np.concatenate(tested)) == list(range(4000))
    for split in splits(data, protocol):
        assert np.isin(split.test + 1, split.test).mean() > 0.99
    assert_forward(frame, *load(frame, time="rows"))
    assert load(frame, shuffle=True)[0].groups is None


def test_blocks_do_not_part_duplicate_rows():
    frame = walks(np.random.default_rng(0), 4000, memory=0.9)
    for split in splits(*load(pd.concat([frame, frame[:3333]]))):
        assert not set(split.train % 4000) & set(split.test % 4000)


def test_shuffle_overrides_the_detection():
    assert load(dated(walks(np.random.default_rng(0))), shuffle=True)[0].times is None


@pytest.mark.parametrize("time", ["date", "rows"])
def test_time_overrides_the_detection(time):
    frame = dated(walks(np.random.default_rng(0), memory=0))
    assert_forward(frame, *load(frame, time=time))


def test_few_periods_give_fewer_folds_and_too_few_are_refused():
    frame = independent(np.random.default_rng(0)).assign(_time=np.arange(300) % 4)
    data, protocol = load(frame.assign(wave=frame._time), time="wave")
    assert protocol.folds == 2
    assert_forward(frame, data, protocol)
    with pytest.raises(InputError, match="wave"):
        load(frame.assign(wave=frame._time % 3), time="wave")


def test_a_row_without_a_time_only_trains():
    frame = dated(walks(np.random.default_rng(0)))
    frame.loc[299, "date"] = None
    assert all(299 in split.train for split in splits(*load(frame)))


def test_time_and_group_together_test_on_later_rows_of_new_groups():
    frame = dated(panel(np.random.default_rng(0), labels="ABCDEFGH"))
    data, protocol = load(frame, time="date", group="city")
    assert_forward(frame, data, protocol)
    for split in splits(data, protocol):
        cities = [
            set(frame.city.iloc[rows]) for rows in (split.train, split.validation, split.test)
        ]
        assert sum(map(len, cities)) == 8


def test_sets_of_given_sizes_follow_one_another():
    frame = shuffled(dated(walks(np.random.default_rng(0))))
    data, protocol = load(frame, sizes=[200, 40, 60])
    assert_forward(frame, data, protocol)
    assert len(splits(data, protocol)[0].test) == 60


def test_with_a_test_file_every_run_trains_on_the_latest_rows(tmp_path):
    frame = dated(walks(np.random.default_rng(0)))
    frame[240:].to_csv(tmp_path / "test.csv", index=False)
    data, protocol = load(frame[:240], test=tmp_path / "test.csv")
    for split in splits(data, protocol):
        assert (split.train.max(), len(split.validation)) == (239, pytest.approx(57, abs=2))


def test_a_series_that_was_pasted_twice_is_not_tested_on_its_training_rows():
    frame = walks(np.random.default_rng(0))
    for split in splits(*load(pd.concat([frame, frame]))):
        assert not set(split.train % 300) & set(split.test % 300)


def test_dates_that_separate_the_classes_are_refused():
    frame = independent(np.random.default_rng(0)).assign(date=DAYS, y=np.arange(300) > 150)
    with pytest.raises(InputError, match="shuffle"):
        load(frame)


def test_a_table_listed_town_by_town_is_not_a_time_series():
    rng = np.random.default_rng(0)
    towns = walks(rng, 80, memory=0.8).loc[np.repeat(range(80), 6)]
    noise = rng.normal(0, 0.5, (2, len(towns)))
    assert load(towns.assign(d=towns.a + noise[0], y=towns.y + noise[1]))[0].times is None
