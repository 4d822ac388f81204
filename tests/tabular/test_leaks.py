"""On random labels, nothing should let the nearest neighbour beat chance."""

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier

from rpht_bench.data.preprocessing import prepare
from rpht_bench.errors import InputError
from rpht_bench.loading.files import load_file


@pytest.fixture
def load(save):
    return lambda frame, **options: load_file(save(frame.to_csv(index=False).encode()), **options)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def noise(rng, rows, columns=3):
    frame = pd.DataFrame(rng.normal(size=(rows, columns)).round(4)).add_prefix("f")
    return frame.assign(label=rng.choice(["no", "yes"], rows))


def error(data, protocol):
    wrong = []
    for fold in range(protocol.folds):
        sets = prepare(protocol.split(data, 0, 0, fold), "standard")
        model = KNeighborsClassifier(1).fit(sets.train.X, sets.train.y)
        wrong += list(model.predict(sets.test.X) != sets.test.y)
    return np.mean(wrong)


def notes(data):
    return " ".join(data.notes)


@pytest.mark.parametrize("columns", [1, 3])
def test_duplicates_stay_in_one_fold_unless_the_user_says_not(load, rng, columns):
    frame = pd.concat([noise(rng, 100, columns)] * 4)
    frame.insert(0, "id", range(len(frame)))
    data, protocol = load(frame)
    assert error(data, protocol) > 0.35
    assert data.groups.max() + 1 == 100
    assert error(*load(frame, copies="random")) < 0.15


def test_duplicates_stay_together_in_sets_of_given_sizes(load, rng):
    data, protocol = load(pd.concat([noise(rng, 50)] * 4), sizes=[100, 40, 60])
    split = protocol.split(data, 0, 0, 0)
    sets = [split.train, split.validation, split.test]
    assert [len(rows) for rows in sets] == [100, 40, 60]
    assert sum(len(np.unique(data.X[rows], axis=0)) for rows in sets) == 50


@pytest.mark.parametrize(("rows", "copies"), [(30, 12), (8, 25)])
def test_coarse_rows_that_were_copied_many_times_stay_together(load, rng, rows, copies):
    frame = pd.DataFrame(rng.integers(1, 6, (rows, 8))).add_prefix("f")
    data, _ = load(pd.concat([frame.assign(label=np.arange(rows) % 2)] * copies))
    assert data.groups.tolist() == list(range(rows)) * copies


@pytest.mark.parametrize("one_hot", [False, True])
def test_coarse_features_repeat_naturally(load, rng, one_hot):
    frame = pd.DataFrame(rng.choice(["p", "q", "r"], (400, 3))).add_prefix("f")
    label = (frame.f0 == frame.f1) ^ (frame.f2 == "p")
    frame = (pd.get_dummies(frame, dtype=int) if one_hot else frame).assign(label=label)
    data, protocol = load(frame)
    assert data.groups is None
    assert error(data, protocol) < 0.02
    assert load(frame, copies="together")[0].groups.max() + 1 == 27


def test_one_very_common_row_does_not_stop_other_duplicates_staying_together(load, rng):
    zeros = noise(rng, 300).assign(f0=0, f1=0, f2=0)
    data, _ = load(pd.concat([noise(rng, 50)] * 4 + [zeros]))
    assert data.groups[:200].tolist() == list(range(50)) * 4
    assert len(set(data.groups[200:])) == 300


@pytest.fixture
def visits(rng):
    """Six visits each of 60 patients, whose measurements tell who they are."""
    frame = pd.concat([noise(rng, 60)] * 6).reset_index(names="patient_id")
    frame[["f0", "f1", "f2"]] += rng.normal(0, 0.01, (360, 3))
    return frame


@pytest.mark.parametrize(
    "name",
    ["patient_id", "PatientID", "id", "Subject No.", "userid", "speaker", "customer", "mouse_no"],
)
@pytest.mark.parametrize("spelling", ["{}", "P{:03}"])
def test_an_id_that_repeats_groups_the_rows(load, visits, name, spelling):
    visits["patient_id"] = visits["patient_id"].map(spelling.format)
    data, protocol = load(visits.rename(columns={"patient_id": name}))
    assert data.features == ("f0", "f1", "f2")
    assert error(data, protocol) > 0.35
    assert data.groups.max() + 1 == 60


@pytest.mark.parametrize(("name", "is_id"), [("patient", True), ("subject", False)])
def test_names_are_ids_unless_their_header_has_another_sense(load, visits, name, is_id):
    visits[name] = visits.pop("patient_id").map(lambda n: "abcdef"[n % 6] * 3)
    assert (name not in load(visits, target="label")[0].features) == is_id


@pytest.mark.parametrize("option", ["keep", "categorical", "drop"])
def test_the_user_may_overrule_an_id(load, visits, option):
    data, _ = load(visits, **{option: "patient_id"}, copies="random")
    assert data.groups is None
    assert ("patient_id" in data.features) == (option != "drop")


def test_ids_and_duplicates_join_their_groups(load, visits):
    visits.loc[1, ["f0", "f1", "f2"]] = visits.loc[0, ["f0", "f1", "f2"]]
    visits.loc[2, "patient_id"] = None
    groups = load(visits)[0].groups
    assert groups[0] == groups[1] == groups[60] == groups[61]
    assert len(set(groups)) == 60  # two patients are one, and the row without an id is another


def test_an_id_of_the_class_neither_groups_nor_informs(load, rng):
    classes = rng.choice(5, 100)
    data, _ = load(noise(rng, 100).assign(class_id=classes, label=classes), target="label")
    assert (data.groups, len(data.features)) == (None, 3)
    assert "class_id" in notes(data)


def test_too_few_groups_for_the_folds_are_refused(load, visits):
    with pytest.raises(InputError, match=r"60 groups.*61"):
        load(visits, folds=61)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "recode"),
    [
        ("label", lambda frame: (frame.label == "yes") * 7),
        ("label", lambda frame: frame.label.map({"yes": "sick", "no": "well"})),
        ("label", lambda frame: frame.label + (frame.f1 > 0).astype(str)),
        ("f0", lambda frame: (frame.f0 * -2.54).round(3)),
        ("label", lambda frame: frame.label.map({"yes": "left"})),
        ("f0", lambda frame: np.exp(frame.f0)),
        ("f0", lambda frame: np.log(frame.f0 + 9).round(3)),
        ("label", lambda frame: frame.f1.where(frame.label == "yes")),
    ],
)
@pytest.mark.parametrize("rows", [40, 3000])
def test_a_feature_that_is_the_target_recoded_is_named_first(load, rng, target, recode, rows):
    frame = noise(rng, rows)
    data, _ = load(frame.assign(twin=recode(frame)), target=target)
    assert "twin" in data.notes[0]
    assert "--drop" in data.notes[0]


def test_a_feature_that_only_predicts_well_is_not_named(load, rng):
    frame = noise(rng, 200)
    assert "recoded" not in notes(load(frame.assign(label=frame.f0 > 0))[0])
    assert "recoded" not in notes(load(frame.assign(label=frame.f0 + frame.f1 / 9))[0])


def test_a_second_id_that_would_chain_the_groups_together_is_not_used(load, rng):
    frame = noise(rng, 200)
    frame.insert(0, "individual_id", np.arange(200) // 2)
    chained = np.where(np.arange(200) < 180, (np.arange(200) + 1) // 2, np.arange(200) // 2 + 50)
    frame.insert(0, "sample_no", np.where(np.arange(200) >= 90, chained + 1, chained))
    data, protocol = load(frame)
    sizes = [len(protocol.split(data, 0, 0, fold).test) for fold in range(4)]
    assert min(sizes) >= 45


def test_a_group_that_leaves_a_fold_a_handful_of_rows_is_refused(load, rng):
    frame = noise(rng, 200)
    frame.insert(0, "patient", np.maximum(np.arange(200) - 185, 0))
    with pytest.raises(InputError, match=r"186 of the 200 rows.*`drop`"):
        load(frame)


def stores(rng, header, count=12, rows=360):
    store = rng.integers(count, size=rows)
    frame = noise(rng, rows).drop(columns="label")
    sales = 100 * rng.normal(size=count)[store] + frame.f0
    return frame.assign(**{header: store, "sales": sales})


@pytest.mark.parametrize(("header", "count"), [("store_id", 12), ("ProductID", 50), ("id", 5)])
def test_an_id_with_many_separate_observations_is_a_category(load, rng, header, count):
    frame = stores(rng, header, count)
    data, _ = load(frame)
    assert (data.features[3], data.text_features, data.groups) == (header, (3,), None)
    assert load(frame, group=header)[0].groups.max() + 1 == count


@pytest.mark.parametrize(
    "change",
    [
        lambda frame: frame.rename(columns={"batch_id": "patient_id"}),
        lambda frame: frame.assign(sales=np.sin(frame.batch_id)),
        lambda frame: frame.assign(
            **{f"f{n}": frame[f"f{n}"] / 10 + np.sin(n + 7 * frame.batch_id) for n in range(3)}
        ),
    ],
    ids=["a subject", "it fixes the target", "the features reveal it"],
)
def test_an_id_whose_rows_are_not_separate_observations_groups_them(load, rng, change):
    data, _ = load(change(stores(rng, "batch_id")))
    assert (len(data.features), data.groups.max() + 1) == (3, 12)


def test_text_with_two_rows_or_fewer_for_each_value_is_still_a_feature(load, rng):
    frame = noise(rng, 300)
    frame.insert(0, "town", [f"T{n}" for n in rng.integers(300, size=300)])
    assert "town" in load(frame)[0].features


def test_quantities_that_cannot_be_read_are_refused_and_not_dropped(load, rng):
    frame = noise(rng, 100)
    frame.insert(0, "size", [f"{n}.5 {('qux', 'zog')[n % 2]}" for n in range(100)])
    with pytest.raises(InputError, match=r"size.*categorical"):
        load(frame)


def test_a_nearly_exact_measurement_or_a_clock_is_not_the_target_recoded(load, rng):
    frame = noise(rng, 200)
    assert "recoded" not in notes(load(frame.assign(label=frame.f0 + frame.f1 / 200))[0])
    growth = frame.assign(f0=np.arange(1800, 2000), label=np.cumsum(1 + rng.random(200)))
    assert "recoded" not in notes(load(growth)[0])


def test_text_that_is_unique_in_most_rows_is_not_a_feature(load, rng):
    frame = noise(rng, 200)
    frame.insert(0, "car", [f"model {n if n < 130 else n % 25}" for n in range(200)])
    assert "car" not in load(frame)[0].features
    frame.loc[130:, "car"] = ["common", "usual"] * 35
    assert "car" in load(frame)[0].features


@pytest.mark.parametrize(
    ("header", "is_code"), [("ZipCode", True), ("product_code", True), ("lines of code", False)]
)
def test_numbers_that_are_named_as_codes_are_categories(load, rng, header, is_code):
    frame = stores(rng, header)
    assert load(frame)[0].text_features == ((3,) if is_code else ())
    assert load(frame, keep=header)[0].text_features == ()
