"""What is made of a table's columns, and what it refuses."""

import numpy as np
import pytest

from rpht_bench.data import limits
from rpht_bench.errors import InputError
from rpht_bench.loading.files import load_file

SIZE = [2.5, 1.25, 7.0, 3.5, 0.5, 9.75, 4.0, 6.5, 8.25, 5.5, 1.5, 3.0]
KIND = ["hen", "cat", "dog"] * 4
ROWS = range(12)


@pytest.fixture
def read(tmp_path):
    """Write columns, with `size` before them and `kind` after, and read them back."""

    def read(columns=(), separator=",", **options):
        table = {"size": SIZE, **dict(columns)}
        table["kind"] = table.pop("kind", KIND)
        rows = [table, *zip(*table.values(), strict=True)]
        path = tmp_path / "own.csv"
        text = "".join(separator.join(map(str, row)) + "\n" for row in rows)
        path.write_text(text, encoding="utf-8")
        return load_file(path, **options)[0]

    return read


def but(cells, at, cell):
    return [*cells[:at], cell, *cells[at + 1 :]]


def said(data):
    return " ".join(data.notes)


def test_the_last_column_is_the_target(read):
    data = read()
    assert (data.task, data.features) == ("classification", ("size",))
    assert data.X[:, 0].tolist() == SIZE
    assert data.classes == ("cat", "dog", "hen")
    assert [data.classes[index] for index in data.y] == KIND
    assert "The target is kind" in said(data)


@pytest.mark.parametrize("target", ["size", " SIZE ", 1, "1"])
def test_a_column_goes_by_name_or_number(read, target):
    data = read(target=target)
    assert (data.task, data.y.tolist(), data.text_features) == ("regression", SIZE, (0,))


def test_a_name_wins_over_a_number(read):
    assert read({"1": SIZE[::-1]}, target=1, header=True).y.tolist() == SIZE[::-1]


def test_numbered_classes_sort_as_numbers_however_written(read):
    data = read({"kind": ["10", "2", "-1", "10.0", "2", "-1"] * 2})
    assert (data.classes, data.y[:4].tolist()) == (("-1", "2", "10"), [2, 1, 0, 2])


def test_many_whole_numbers_are_a_quantity(read):
    assert read({"kind": [n * n for n in ROWS]}).task == "regression"


def test_clustering_has_labels_only_if_asked(read):
    unlabelled = read(task="clustering")
    assert (unlabelled.y, unlabelled.features) == (None, ("size", "kind"))
    assert read(task="clustering", target="kind").classes == ("cat", "dog", "hen")


def test_text_becomes_category_numbers_and_missing_values_nan(read):
    data = read({"size": ["", "?", "NA", "-", *SIZE[4:]], "metal": ["none", "Na", "?"] * 4})
    np.testing.assert_array_equal(data.X[:, 0], [np.nan] * 4 + SIZE[4:])
    np.testing.assert_array_equal(data.X[:3, 1], [1, 0, np.nan])
    assert data.text_features == (1,)
    assert "4 in size" in said(data)
    assert "4 in metal" in said(data)


@pytest.mark.parametrize(
    "cells",
    [
        ["2", "3", "4", "more"] * 3,
        ["1_2", "12", "2_1"] * 4,
        ["1bed"] * 10 + ["Loft", "2room"],
        ["1bed"] * 8 + ["2bed"] * 3 + ["Loft"],
        ["1. Basic", "2. Plus", "3. Max"] * 4,
        ["< 100 DM", "101 - 500 DM", "> 1000 DM", "unknown"] * 3,
        ["1Fam"] * 8 + ["2fmCon", "2fmCon", "Duplex", "Twnhs"],
        ["QX 700", *map(str, range(31000, 31005))] * 2,
    ],
)
def test_a_column_with_a_real_share_of_text_is_categorical(read, cells):
    data = read({"code": cells})
    assert data.text_features == (1,)
    assert len(set(data.X[:, 1])) == len(set(cells))


@pytest.mark.parametrize(
    ("name", "cells", "why"),
    [
        ("n", [n + 1 for n in ROWS], "row number"),
        ("n", [5 * n % 12 for n in ROWS], "row number"),
        ("sample_id", [1000 + n**3 for n in ROWS], "names each row"),
        ("who", [f"bird {n}" for n in ROWS], "names each row"),
        ("Serial No.", [n + 1 for n in ROWS], "row number"),
        ("Unnamed: 0", [n * n % 29 for n in ROWS], "row number"),
        ("Unnamed: 0.1", list(ROWS), "row number"),
        ("row_number", [*range(6), *range(6)], "row number"),
        ("_fold", [0, 1] * 6, "starts with _"),
        ("remark", [""] * 12, "empty"),
    ],
)
def test_columns_that_are_no_features_are_left_out_with_a_note(read, name, cells, why):
    data = read({name: cells})
    assert data.features == ("size",)
    assert any(why in note and note.endswith(f"{name}.") for note in data.notes)


@pytest.mark.parametrize("target", ["size", "kind"])
@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("year", [2000 + n for n in ROWS]),
        ("age", [1 + n for n in ROWS]),
        ("NO", [n**3 % 401 for n in ROWS]),
        ("NO", [5 * n % 12 + 1 for n in ROWS]),
        ("x", [1 + n for n in ROWS]),
        ("atomic number", [1 + n for n in ROWS]),
        ("refractive index", SIZE[::-1]),
        ("pipe ID", SIZE[::-1]),
    ],
)
def test_in_every_task_a_measurement_is_kept_and_a_row_number_is_not(read, target, name, cells):
    data = read({name: cells, "": list(ROWS), "row_number": list(ROWS)}, target=target)
    assert set(data.features) == {"size", "kind", name} - {target}


@pytest.mark.parametrize("name", ["NO", "X", "V1"])
def test_a_doubtful_name_is_a_row_number_only_if_it_comes_first_and_counts(save, name):
    path = save([f"{name},size,kind", *(f"{n + 1},{SIZE[n]},{KIND[n]}" for n in ROWS)])
    assert load_file(path)[0].features == ("size",)


@pytest.mark.parametrize(("word", "count"), [("refused", 40), ("<0.5", 10), ("not asked", 150)])
def test_a_measurement_keeps_both_its_numbers_and_a_word_that_is_common(read, word, count):
    income = [n * n + 0.5 for n in range(200 - count)]
    data = read({"size": income + [word] * count, "kind": ["a", "b"] * 100})
    assert data.features == ("size", f"size ({word})")
    np.testing.assert_array_equal(data.X, [[n, 0] for n in income] + [[np.nan, 1]] * count)
    assert repr(word) in said(data)


def test_magnitudes_without_a_currency_multiply_when_several_occur(read):
    cells = ["950", "1.5K", "2M", "1.25B", *(f"{n}K" for n in range(2, 10))]
    assert read({"views": cells}, keep="views").X[:4, 1].tolist() == [950, 1500, 2e6, 1.25e9]


@pytest.mark.parametrize("odd", ["{} g", "about {}", "€{}"])
def test_measurements_with_many_odd_cells_are_refused_and_not_dropped_as_names(read, odd):
    cells = [odd.format(n) if n % 4 == 3 else f"${n}.5" for n in range(60)]
    columns = {"size": cells, "age": [n * n for n in range(60)], "kind": ["a", "b"] * 30}
    with pytest.raises(InputError, match=r"line 5, column 1.*--categorical"):
        read(columns)
    assert read(columns, categorical="size").text_features == (0,)


@pytest.mark.parametrize("rows", [12, 120])  # pandas parses the longer column
def test_the_user_can_name_missing_values(read, rows):
    size = ["-1", "-1.0", "lost", *(n * n + 0.5 for n in range(3, rows))]
    data = read({"size": size, "kind": ["a", "b", "a", "lost"] * (rows // 4)}, missing=[-1, "lost"])
    np.testing.assert_array_equal(data.X[:4, 0], [np.nan, np.nan, np.nan, 16.5])
    assert data.classes == ("a", "b")


def test_the_time_column_is_not_the_default_target(save):
    lines = ["size,kind,day", *(f"{SIZE[n]},{KIND[n]},2024-03-{20 - n:02}" for n in ROWS)]
    data = load_file(save(lines), time="day")[0]
    assert data.target == "kind"
    assert np.diff(data.times).tolist() == [-1] * 11


def test_keep_overrules_the_rules(read):
    data = read({"n": list(ROWS), "who": [f"bird {n}" for n in ROWS]}, keep=["n", "who"])
    assert data.features == ("size", "n", "who")


@pytest.mark.parametrize(
    "labels",
    [
        ("1.1", "1.10", "1.2"),
        ("01", "1", "2"),
        ("APAC", "EU", "NA"),
        ("N/A", "high", "low"),
        ("+", "-", "-5 or less"),
        ("a  b", "e\u0301", "c"),
        ("1 week", "2 weeks", "1 month"),
        ("$5", "$10", "$1K"),
    ],
)
@pytest.mark.parametrize("count", [4, 400])
def test_labels_stay_as_typed(read, labels, count):
    data = read({"size": range(3 * count), "kind": list(labels) * count})
    assert [data.classes[index] for index in data.y] == list(labels) * count


def test_na_among_answers_is_a_missing_target(read):
    data = read({"kind": ["yes", "no", "no", "NA"] * 3})
    assert (data.classes, len(data)) == (("no", "yes"), 9)
    assert "lines 5, 9, 13: the target is missing" in said(data)


def test_spellings_of_one_word_are_one_category_with_a_note(read):
    colours = ["blue", "BLUE", "blue.", "ｂｌｕｅ", "dark red", "darkred"] * 2
    data = read({"colour": ["blue", *colours[1:]], "kind": but(KIND, 3, "Hen.")})
    assert (data.categories[1], data.classes) == (("blue", "dark red"), ("cat", "dog", "hen"))
    assert data.X[:6, 1].tolist() == [0, 0, 0, 0, 1, 1]
    assert "'hen' and 'Hen.'" in said(data)


def test_letters_that_may_differ_stay_apart_in_a_feature(read):
    data = read({"allele": ["a", "A", "b"] * 4})
    assert data.categories[1] == ("A", "a", "b")
    assert "'a' and 'A'" in said(data)


def test_the_frame_has_names_and_categories(read):
    frame = read({"metal": ["tin", "", "gold"] * 4}).frame()
    assert frame["size"].tolist() == SIZE
    assert frame["metal"].cat.categories.tolist() == ["gold", "tin"]
    assert frame["metal"].cat.codes.tolist() == [1, -1, 0] * 4


def test_a_constant_column_is_kept(read):
    assert read({"legs": [2] * 12}).features == ("size", "legs")


def test_twin_and_empty_names_get_their_column_numbers(read):
    columns = {"size ": SIZE, "": SIZE}
    assert read(columns).features == ("size (column 1)", "size (column 2)", "column 3")
    with pytest.raises(InputError, match="columns 1 and 2 are all called 'size'"):
        read(columns, drop=["size"])


def test_a_row_without_a_target_is_skipped(read):
    data = read({"kind": but(KIND, 2, "?")})
    assert data.X[:, 0].tolist() == SIZE[:2] + SIZE[3:]
    assert "line 4: the target is missing" in said(data)


def test_groups_are_no_feature(read):
    data = read({"farm": [10, 9, 8, 7] * 3, "junk": SIZE}, group="farm", drop=[3])
    assert (data.features, data.groups.tolist()) == (("size",), [3, 2, 1, 0] * 3)


def test_spaces_around_a_label_do_not_count(read):
    assert read({"kind": but(KIND, 0, '" hen "')}).fingerprint == read().fingerprint


def test_categorical_keeps_labels_that_differ_in_case(read):
    assert read({"kind": ["a", "A"] * 6}, categorical=["kind"]).classes == ("A", "a")


@pytest.mark.parametrize(
    ("cell", "options", "value"),
    [
        ("1,234.5", {}, 1234.5),
        ("1.234,5", {}, 1234.5),
        ("1 234,5", {}, 1234.5),
        ("1'234", {}, 1234),
        ("1,234,567", {}, 1234567),
        ("1,234", {}, 1234),  # `size` shows that the file's decimal mark is a point
        ("0,234", {}, 0.234),
        ("−1,5e2", {}, -150),
        ("$5.50", {}, 5.5),
        ("₹5.50", {}, 5.5),
        ("(5.50)", {}, -5.5),
        ("12 %", {}, 12),
        ("(12%)", {}, -12),
        ("5.50-", {}, -5.5),
        ("12,34,567", {}, 1234567),
        ("USD 5.50", {}, 5.5),
        ("R$ 5.50", {}, 5.5),
        ("$300K", {}, 300_000),
        ("-$1.5 million", {}, -1_500_000),
        ("2,5 Mio €", {}, 2_500_000),
        ("300K", {}, 300),  # without a currency, these may be kelvins
        ("1.234", {"decimal": ",", "drop": ["size"]}, 1234),
        ("1,234", {"decimal": ",", "drop": ["size"]}, 1.234),
    ],
)
def test_numbers_as_people_write_them(read, cell, options, value):
    assert read({"cost": [cell] * 12}, ";", **options).X[:, -1].tolist() == [value] * 12


@pytest.mark.parametrize("cell", ["1,234", "1.234"])
def test_a_mark_that_nothing_explains_is_not_guessed(read, cell):
    with pytest.raises(InputError, match=r"line 3, column 1 .*--decimal"):
        read({"size": ["987", cell] * 6}, ";")


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"size": but(SIZE, 3, "big")}, {}, r"line 5, column 1 \(size\): 'big' is not a number"),
        ({"size": but(SIZE, 0, "big")}, {}, "line 2, column 1"),
        ({"size": but(SIZE, 3, '"3,5"')}, {}, "line 5, column 1"),
        ({"size": but([f"{s} cm" for s in SIZE], 3, "2 m")}, {}, "line 5, column 1"),
        ({"size": but(SIZE, 3, "-inf")}, {}, "line 5, column 1.*beyond"),
        ({"size": but(SIZE, 3, "1e200")}, {}, "line 5, column 1.*beyond"),
        ({"kind": ["a", "A", "b"] * 4}, {}, "line 3, column 2.*'A' is nearly the same as 'a'"),
        ({"kind": ["Aa", "AA", "aa"] * 4}, {}, "line 3, column 2.*nearly the same"),
        ({"kind": ["hen"] * 12}, {}, "line 2, column 2.*only class"),
        ({"kind": [""] * 12}, {}, "column 2.*another --target"),
        ({"kind": ["2024-01-01", "2024-01-02"] * 6}, {}, "column 2.*date"),
        ({"kind": [1] * 12}, {"task": "regression"}, "only value"),
        ({"kind": ["?"] * 6 + KIND[6:]}, {}, "6 rows of data"),
        ({}, {"task": "regression"}, "line 2, column 2.*needs numbers"),
        ({}, {"task": "classification", "target": 1}, "12 classes in 12 rows"),
        ({}, {"target": "knid"}, "did you mean 'kind'"),
        ({}, {"target": 0}, "from 1 to 2"),
        ({}, {"target": "kind", "drop": [2]}, "kind is the target"),
        ({}, {"drop": ["size"]}, "no column is left"),
        ({}, {"drop": [1, 2]}, "no column is left"),
        ({}, {"tagret": 1}, "did you mean 'target'"),
        ({}, {"decimal": ";"}, "`decimal`: input should be"),
        ({}, {"time": "size", "shuffle": True}, "`time` or `shuffle`"),
        ({"farm": KIND}, {"time": "farm"}, "line 2, column 2.*--time"),
        ({"farm": KIND}, {"group": "farm"}, "column 2: 3 groups"),
        ({"farm": but(list(ROWS), 5, "")}, {"group": "farm"}, "line 7, column 2.*no group"),
    ],
)
def test_refusals_name_the_place(read, columns, options, message):
    with pytest.raises(InputError, match=rf"own\.csv.*{message}"):
        read(columns, **options)


@pytest.mark.parametrize("what", limits.LIMITS)
def test_each_limit_is_enforced(read, monkeypatch, what):
    monkeypatch.setitem(limits.LIMITS, what, 2)
    with pytest.raises(InputError, match=f"limit of 2 {what};"):
        read({"twin": KIND})
