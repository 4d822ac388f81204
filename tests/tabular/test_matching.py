"""A second file is read as the training file was."""

import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from rpht_bench.errors import InputError
from rpht_bench.loading import catalogue
from rpht_bench.loading.files import load_file
from rpht_bench.tabular.matching import read_like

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
    assert like(*lines).X.tolist() == [[1.25, 2024, 4, 0, 1, 2]]


def test_every_row_is_kept_with_its_gaps_and_unseen_categories(like, train):
    new = like(HEADER, "1;;;green;7;", ";;;;;", "Total;3 kg;?;GREEN;00;b", "1;;;green;7;")
    assert_array_equal(
        new.X[:, [0, 1, 4, 5]], [[nan, nan, 2, 3], [nan] * 4, [3, nan, 2, 0], [nan, nan, 2, 3]]
    )
    assert "New categories in colour: 'green'." in new.notes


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


def test_libsvm_rows_need_not_reach_the_last_index(like, read):
    train = read([f"{n % 2} 1:{n * n} 3:1" for n in range(12)])
    assert like("0 1:5", train=train).X.tolist() == [[5, 0, 0]]


def test_a_given_test_file_is_the_test_part_of_every_run(save):
    lines = [HEADER, "1;7 kg;;green;00;B.", "2;8 kg;;red;00;", "3;9 kg;;red;00;c", ROWS[0]]
    data, protocol = load_file(save([HEADER, *ROWS]), folds=3, test=save(lines, "test.csv"))
    splits = [protocol.split(data, 0, 0, fold) for fold in range(protocol.folds)]
    for split in splits:
        assert data.X[split.test, 0].tolist() == [7, 9, 0.5]
        assert sorted([*split.train, *split.validation]) == list(range(12))
    assert sorted(np.concatenate([split.validation for split in splits])) == list(range(12))
    assert [data.classes[index] for index in data.y[12:]] == ["b", "c", "a"]
    for note in (
        "Skipped line 3: the target is missing.",
        "Rows whose features repeat a training row's: 1.",
    ):
        assert f"test.csv: {note}" in data.notes


def test_a_test_file_that_shares_subjects_is_named(save):
    lines = ["patient_id,size,kind", *(f"P{n // 2},{n * n},{'ab'[n % 2]}" for n in range(12))]
    data, _ = load_file(save(lines), test=save([lines[0], "P1,3,a", "P9,3,b"], "test.csv"))
    assert any("1 values of patient_id are in training too" in note for note in data.notes)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["mass;seen;colour;ward", "1;;red;00"], "no column kind"),
        ([HEADER, "1;1;;red;00;"], "no row has a target"),
        ([HEADER, "1;1;;red;00;0"], "'0' is no class of the training data"),
    ],
)
def test_a_test_file_needs_the_target(save, lines, message):
    with pytest.raises(InputError, match=message):
        load_file(save([HEADER, *ROWS]), test=save(lines, "test.csv"))


def test_a_bundled_table_takes_a_test_file(save):
    data, protocol = catalogue.load("iris", test=save(["5,3,1,0.2,setosa"]))
    assert data.X[protocol.split(data, 0, 0, 0).test].tolist() == [[5, 3, 1, 0.2]]
