"""A second file is read as the training file was."""

import numpy as np
import pandas as pd
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from rpht_bench.errors import InputError
from rpht_bench.loading import catalogue
from rpht_bench.loading.files import load_file
from rpht_bench.tabular import read_column, read_like

HEADER = "id;mass;seen;colour;ward;kind"
ROWS = [
    f"{n};{n * n},5 kg;{n + 10}/03/2024;{('blue', 'red')[n % 2]};0{n % 3};{'ab'[n // 6]}"
    for n in range(12)
]


@pytest.fixture
def train(read):
    return read([HEADER, *ROWS], categorical="ward")


@pytest.fixture
def like(save, train):
    return lambda *lines, train=train: read_like(save(lines, "new.csv"), train)


def test_the_training_file_reads_as_it_did(like, train):
    assert_array_equal(like(HEADER, *ROWS).X, train.X)


@pytest.mark.parametrize(
    "lines",
    [
        [HEADER, "99;1,250 kg;01/04/2024;red;02;a"],
        ["Ward,COLOUR,remark,seen,mass ", "02,Red.,new,2024-04-01,1.2500"],
        ["To be judged", "", "ward;colour;seen;mass", "02;red;01/04/2024;1,250"],
        ["99;1,250 kg;01/04/2024;red;02;a"],
        ["99;1,250 kg;01/04/2024;red;02"],
        ["99;1,250 kg;01/04/2024;red;02;"],
    ],
)
def test_one_row_is_read_by_name_or_position_with_the_training_spellings(like, lines):
    assert like(*lines).X.tolist() == [[1.25, 19814, 1, 0, 1, 2]]


def test_every_row_is_kept_with_its_missing_values_and_new_categories(like):
    new = like(HEADER, "1;;;green;7;", ";;;;;", "Total;3 kg;?;GREEN;00;b", "1;;;red;7;")
    assert_array_equal(
        new.X[:, [0, 1, 4, 5]], [[nan, nan, 2, 3], [nan] * 4, [3, nan, 2, 0], [nan, nan, 1, 3]]
    )
    assert any("colour" in note and "'green'" in note for note in new.notes)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["mass;seen;ward", "1;;00"], "no column colour;"),
        (["1;2;3"], "3 columns, where the training data have 6"),
        ([HEADER, "1;heavy;;red;00;a"], r"line 2, column 2 \(mass\): 'heavy' is not a number"),
        ([HEADER, "1;5 lb;;red;00;a"], "'5 lb' is not a number"),
        ([HEADER, "1;5;soon;red;00;a"], "'soon' is not a date"),
        ([HEADER], "no rows"),
    ],
)
def test_what_does_not_match_is_named(like, lines, message):
    with pytest.raises(InputError, match=rf"new\.csv.*{message}"):
        like(*lines)


@pytest.mark.parametrize("last", [";;;;;", ";;;dark red;;", "Total;5;;;;"])
def test_the_last_row_is_kept_whatever_it_looks_like(like, last):
    lines = [f"bird {line}" for line in ROWS]
    assert len(like(HEADER, *lines, last, "")) == 13


def test_without_headers_a_first_target_may_be_left_out(like, read):
    train = read([f"{'ab'[n % 2]},{n * n},{('x', 'y', 'z')[n % 3]}" for n in range(12)], target=1)
    assert like("?,y", "5,z", train=train).X[:, 1].tolist() == [1, 2]
    assert like("b,5,z", train=train).X.tolist() == [[5, 2]]


def test_a_single_column_is_not_split_at_its_spaces(like, read):
    train = read(["home town,kind", *["New York,a", "Las Vegas,b"] * 6])
    assert like("home town", "New York", '""', "Las Vegas", train=train).frame().shape == (3, 1)


def test_a_word_among_numbers_is_marked_as_in_training(like, read):
    train = read(["pay,kind", *(f"{n * n if n % 4 else 'refused'},{n % 3}" for n in range(60))])
    assert_array_equal(like("pay", "refused", "5", train=train).X, [[nan, 1], [5, 0]])
    assert like("pay", *map(str, range(99)), train=train).X.tolist() == [[n, 0] for n in range(99)]


@pytest.fixture
def column_like(read, save):
    """Train on a column `x` of these cells, and read the new cells like it."""

    def column_like(trained, new, **options):
        rows = [f'"{cell}";{"ab"[n % 2]}' for n, cell in enumerate(trained * 12)]
        train = read(["x;kind", *rows], **options)
        lines = ["other,x", *(f'0,"{cell}"' for cell in new)]
        return read_like(save(lines, "new.csv"), train)

    return column_like


@pytest.mark.parametrize(
    ("trained", "new", "expected"),
    [
        (["01/14/1970", "02/01/1970"], ["01/02/1970"], [1]),
        (["14/01/1970", "02/01/1970"], ["01/02/1970", "1970-01-02"], [31, 1]),
        (["14/01/1930", "02/01/1940"], ["01/01/45"], [-9131]),
        (["1970-01-05", "1970-02-01", "never"], ["13/01/1970", "never"], [12, nan]),
        (["0,5", "2,25"], ["1,250"], [1.25]),
        (["0,5", "2,25"], ["1.250", "0.5"], [1.25, 0.5]),
        (["1.000,5", "2,25"], ["1.250"], [1250]),
        (["1,000.5", "2.25"], ["1,250", "1.250"], [1250, 1.25]),
        (["5%", "7.5%"], ["12 %", "0"], [12, 0]),
        (["$1.5M", "$20K"], ["$300K", "2bn", "450", "$1,000.5"], [3e5, 2e9, 450, 1000.5]),
        (["False", "True"], ["1", "0", "yes", "N", "TRUE", "1.0"], [1, 0, 1, 0, 1, 1]),
        (["no", "yes"], ["true", "0"], [1, 0]),
        (["0", "1"], ["Yes", "false"], [1, 0]),
        (["007", "A1", "B2"], ["7"], [0]),
        (["3:05", "14:59"], ["3:01", "75:00"], [181, 4500]),
        (["9:30", "17:45"], ["17:30:00", "00:30:00"], [1050, 30]),
        (["1:00:05", "0:03:00"], ["1h 30m", "PT45S"], [5400, 45]),
    ],
)
def test_new_cells_are_read_by_the_training_rules(column_like, trained, new, expected):
    assert_array_equal(column_like(trained, new).X[:, 0], expected)


@pytest.mark.parametrize(
    ("trained", "new", "named"),
    [
        (["01/14/2023", "02/01/2023"], ["03/11/2023", "25/11/2023"], "line 3.*month first"),
        (["14/01/2023", "02/01/2023"], ["11/25/2023"], "day first"),
        (["2023-01-14", "2023-02-01"], ["03/11/2023"], "--day-first"),
        (["2023-01-14", "2023-02-01"], ["2023-01-15", "2023-02-30"], "line 3"),
        (["2023-01-14", "2023-02-01"], ["45189"], "45189"),
        (["0,5", "2,25"], ["1.250"], "--decimal"),
        (["0,5", "2,25"], [f"{n}.125" for n in range(1, 99)], "--decimal"),
        (["0.5", "2.25"], ["1,250"], "--decimal"),
        (["5%", "7.5%"], ["0.05"], "'%'"),
        (["5%", "7.5%"], [n / 100 for n in range(99)], "'%'"),
        (["0.05", "0.075"], ["5%"], "no unit"),
        (["300K", "450K"], ["300000"], "'K'"),
        (["$5", "$7"], ["€5"], r"'\$'"),
        (["no", "yes"], ["ja", "nein"], "'no', 'yes'.*--keep"),
        (["F", "M"], ["0", "1"], "'F', 'M'"),
        (["0", "1", "2"], ["yes"], "'yes'"),
        (["3:05", "14:59"], ["1:02:03"], "h:mm:ss"),
        (["1:00:05", "0:03:00"], ["3:01"], "h:mm:ss"),
        (["3:05", "14:59"], ["181"], "'181'"),
    ],
)
def test_new_cells_that_the_training_rules_do_not_settle_are_refused(
    column_like, trained, new, named
):
    with pytest.raises(InputError, match=rf"new\.csv.*{named}"):
        column_like(trained, new)


@pytest.mark.parametrize(
    ("trained", "new", "options", "expected"),
    [
        (["0,5", "2,25"], "1.250", {"decimal": ","}, 1250),
        (["1970-01-14", "1970-02-01"], "01/02/1970", {"day_first": True}, 31),
        (["blue", "red"], "green", {"keep": "x"}, 2),
        (["5", "7"], "-1", {"missing": -1}, nan),
    ],
)
def test_an_option_settles_a_new_cell(column_like, trained, new, options, expected):
    assert_array_equal(column_like(trained, [new], **options).X[:, 0], [expected])


def test_a_column_without_values_is_refused_unless_training_was_like_that(column_like):
    with pytest.raises(InputError, match=r"x has no values.*--keep"):
        column_like(["5", "7"], [""] * 8)
    assert np.isnan(column_like(["5", "7"], [""] * 8, keep="x").X).all()
    assert np.isnan(column_like(["5", "7", *[""] * 6], [""] * 8).X).all()


def test_a_new_category_is_accepted_where_training_had_many_rare_ones(like, read):
    train = read(["town,kind", *(f"T{min(n, 20)},{'ab'[n % 2]}" for n in range(60))])
    assert like("town", "Ely", train=train).X.tolist() == [[21]]


@pytest.mark.parametrize(
    ("trained", "near", "far"),
    [(["10", "20"], "23", "30"), (["2020-01-01", "2023-01-01"], "2023-03-01", "2018-01-01")],
)
def test_values_far_outside_the_training_range_are_named_and_unchanged(
    column_like, trained, near, far
):
    assert column_like(trained, [near]).notes == ()
    new = column_like(trained, [near, far])
    (note,) = new.notes
    assert new.warnings == (note,)
    assert f"'{far}' on line 3" in note
    assert new.X[1, 0] in (30, 17532)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["x", "1", "", "3", ""], [1, nan, 3]),
        (["x", "", "1", "", ""], [nan, 1, nan]),
        (["x", "", ""], [nan]),
        (["", "1", " ", "3"], [nan, 1, nan, 3]),
        (["x,note", ",", "1,a", "", "#N/A,", ","], [nan, 1, nan, nan]),
        ([",", "1,a", "2,b"], [nan, 1, 2]),
    ],
)
def test_an_empty_row_is_a_row_to_predict(like, read, lines, expected):
    train = read(["x,kind", *(f"{n * n},{'ab'[n % 2]}" for n in range(12))])
    assert_array_equal(like(*lines, train=train).X[:, 0], expected)


def test_a_first_row_with_a_word_is_not_skipped_as_units(like, read):
    rows = [f"{n * n},{('red', 'blue')[n % 2]},{n % 3}" for n in range(12)]
    train = read(["x,colour,kind", "furlongs,name,code", *rows], skip_rows=0)
    assert len(like("x,colour", "furlongs,name", "1,red", "2,red", "3,red", train=train)) == 3
    with pytest.raises(InputError, match=r"line 2.*'lots'"):
        like("x,colour", "lots,red", "1,red", "2,red", "3,red", train=train)


@pytest.mark.parametrize("header", [[HEADER], []])
def test_a_column_is_returned_as_typed_with_a_cell_for_each_row(save, train, header):
    ids = ["007", "", "NA", "1.50", *(f"{n:020}" for n in range(99))]
    path = save([*header, *(f"{cell};1;11/03/2024;red;00;" for cell in ids)], "new.csv")
    assert read_column(path, train, "ID").tolist() == ids
    assert len(read_like(path, train)) == len(ids)


def test_a_second_file_may_be_in_the_given_encoding_or_in_utf8(read, save):
    text = "ответ,kind\n" + "да,a\nнет,b\n" * 6
    train = read(text.encode("cp1251"), encoding="cp1251")
    for encoding in ("cp1251", "utf-8"):
        assert_array_equal(read_like(save(text.encode(encoding), "new.csv"), train).X, train.X)


def test_a_frame_is_matched_by_name_and_an_array_by_position(read):
    train = read(["a,b,kind", *(f"{n * n},{n % 5}%,{'ab'[n % 2]}" for n in range(12))])
    assert read_like(pd.DataFrame({"b": ["2%"], "c": 0, "a": 1.5}), train).X.tolist() == [[1.5, 2]]
    assert read_like(pd.DataFrame([[1.5, "2%"]]), train).X.tolist() == [[1.5, 2]]
    with pytest.raises(InputError, match=r"row 1.*'%'"):
        read_like(pd.DataFrame({"a": [1.5], "b": 0.02}), train)


def test_a_test_file_may_spell_yes_and_no_otherwise(save):
    lines = ["x,ill", *(f"{n * n},{('no', 'yes')[n % 2]}" for n in range(12))]
    data, _ = load_file(save(lines), test=save(["x,ill", "1,1", "2,0"], "test.csv"))
    assert (data.classes, data.y[12:].tolist()) == (("no", "yes"), [1, 0])


def test_libsvm_rows_need_not_reach_the_last_index(like, read):
    train = read([f"{n % 2} 1:{n * n} 3:1" for n in range(12)])
    assert like("0 1:5", train=train).X.tolist() == [[5, 0, 0]]


def test_a_given_test_file_is_the_test_set_of_every_run(save):
    lines = [HEADER, "1;7 kg;;green;00;B.", "2;8 kg;;red;00;", "3;9 kg;;red;00;c", ROWS[0]]
    data, protocol = load_file(save([HEADER, *ROWS]), folds=3, test=save(lines, "test.csv"))
    splits = [protocol.split(data, 0, 0, fold) for fold in range(protocol.folds)]
    for split in splits:
        assert data.X[split.test, 0].tolist() == [7, 9, 0.5]
        assert sorted([*split.train, *split.validation]) == list(range(12))
    assert sorted(np.concatenate([split.validation for split in splits])) == list(range(12))
    assert [data.classes[index] for index in data.y[12:]] == ["b", "c", "a"]
    assert any(note.startswith("test.csv") and "line 3" in note for note in data.notes)


def test_a_test_file_that_shares_subjects_is_named(save):
    lines = ["patient_id,size,kind", *(f"P{n // 2},{n * n},{'ab'[n % 2]}" for n in range(12))]
    data, _ = load_file(save(lines), test=save([lines[0], "P1,3,a", "P9,3,b"], "test.csv"))
    assert any(note.startswith("test.csv: LEAK?") and "patient_id" in note for note in data.notes)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["mass;seen;colour;ward", "1;;red;00"], "no column kind"),
        ([HEADER, "1;1;;red;00;"], "no row has a target"),
        ([HEADER, "1;1;;red;00;0"], "line 2.*'0'.*a, b"),
    ],
)
def test_a_test_file_needs_the_target(save, lines, message):
    with pytest.raises(InputError, match=message):
        load_file(save([HEADER, *ROWS]), test=save(lines, "test.csv"))


def test_a_bundled_table_takes_a_test_file(save):
    data, protocol = catalogue.load("iris", test=save(["5,3,1,0.2,setosa"]))
    assert data.X[protocol.split(data, 0, 0, 0).test].tolist() == [[5, 3, 1, 0.2]]
