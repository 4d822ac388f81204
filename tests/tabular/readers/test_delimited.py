"""However a table is saved, it gives the same data, or a refusal that names the line."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rpht_bench.errors import InputError
from rpht_bench.loading.files import load_file

HEADER = ["Größe", "mass", "kind"]
KINDS = ("café", "thé vert", "œuf")
X = [[(n * 7 % 12) / 4 - 1, 1.125 + n * n] for n in range(12)]
ROWS = [[*x, KINDS[n % 3]] for n, x in enumerate(X)]
LINES = [",".join(map(str, row)) for row in [HEADER, *ROWS]]
quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def is_the_table(data):
    return (data.X.tolist(), data.y.tolist(), data.classes) == (X, [0, 1, 2] * 4, KINDS)


@pytest.mark.slow
@quick
@given(
    marks=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", "|.", " .", " ,", ",,"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    has_header=st.booleans(),
    title=st.sampled_from(["", "Breakfast", "# saved by hand, on a Monday; twice"]),
    blank_at=st.integers(0, 13),
)
def test_any_dialect_gives_the_same_data(
    read, marks, encoding, end, quoting, has_header, title, blank_at
):
    separator, decimal = marks
    rows = [[str(cell).replace(".", decimal) for cell in row] for row in ROWS]
    rows = [HEADER] * has_header + rows
    rows.insert(blank_at, [])
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting).writerows(rows)
    data = read((title + end + text.getvalue()).encode(encoding))
    assert is_the_table(data)
    assert data.features == (("Größe", "mass") if has_header else ("column 1", "column 2"))


@pytest.mark.parametrize(
    ("label", "encoding"), [("±x", "utf-8"), ("а", "utf-8"), ("é", "cp1252"), ("猫", "utf-16")]
)
def test_a_short_table_of_symbols_is_decoded_rightly(read, label, encoding):
    text = "".join(f"{n * n},{[label, 'b'][n % 2]}\n" for n in range(8))
    assert read(text.encode(encoding)).classes == ("b", label)


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        (["Breakfast,,", "Saved,2024", ",,", *LINES], "lines 1, 2: above the header"),
        ([LINES[0], "cm,g,", *LINES[1:]], "line 2: more header"),
        ([*LINES[:5], "# a pause", "---,---,---", *LINES[5:]], "lines 6, 7: comments"),
        ([*LINES[:5], LINES[0], *LINES[5:]], "line 6: the header again"),
        ([*LINES, "Total,519.5,", "Source: the kitchen"], "line 14: 'Total'"),
        (["Plant survey, Kew, spring", *LINES], "line 1: above the header"),
        (["Plant survey,Kew,2024", *LINES], "line 1: above the header"),
        (["Plant survey, Kew", "", *LINES], "line 1: above the header"),
        (["Plants, herbs, and trees, Kew, spring", *LINES], "line 1: above the header"),
        (["Plant survey, Kew, spring", LINES[0], "(cm),kg,-", *LINES[1:]], "line 3: more header"),
        (
            [LINES[0], "How tall is it now?,What does it weigh?,What did you call it?", *LINES[1:]],
            "line 2: more",
        ),
        (
            ['# a comment, "never closed', *LINES, '# another, "one', ",,", ""],
            "lines 1, 15: comments",
        ),
        (
            [f"| {line.replace(',', ' | ')} |" for line in [LINES[0], "---,---,---", *LINES[1:]]],
            "line 2",
        ),
        ([LINES[0], "furlongs,stone,", *LINES[1:]], "line 2: more header"),
        ([line.replace(",", "\t") for line in [*LINES[:5], ",,", " , ,", *LINES[5:], ",,"]], ""),
        ([*LINES, "Source: Kew, 2024"], "line 14: 'Source: Kew'"),
        ([*LINES, "\x1a"], "line 14"),
        (["sep=,", *LINES], ""),
        (["# " + LINES[0], *LINES[1:]], ""),
        ([line + "," for line in LINES], ""),
        ([LINES[0], *(line + "," for line in LINES[1:])], ""),
        (["," + line for line in LINES], ""),
    ],
)
def test_what_surrounds_the_table_is_skipped(read, lines, note):
    data = read(lines)
    assert is_the_table(data)
    assert data.features == ("Größe", "mass")
    assert note in " ".join(data.notes)


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("cp1251", ("да", "нет")),
        ("shift_jis", ("犬", "猫")),
        ("gbk", ("猫", "女")),
        ("utf-16-le", "ab"),
    ],
)
def test_the_encoding_can_be_given(read, encoding, labels):
    text = "size,kind\n" + "".join(f"{n * n},{labels[n % 2]}\n" for n in range(12))
    assert set(read(text.encode(encoding), encoding=encoding).classes) == set(labels)


@pytest.mark.parametrize(("saved", "named"), [("cp1251", "cp1252"), ("utf-16", "utf_16")])
def test_an_assumed_encoding_is_named_unless_it_is_utf8(read, saved, named):
    text = "size,kind\n" + "".join(f"{n * n},{('да', 'нет')[n % 2]}\n" for n in range(12))
    assert any(named in note and "--encoding" in note for note in read(text.encode(saved)).notes)
    assert not any("--encoding" in note for note in read(text.encode()).notes)


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "klingon", "base64"])
def test_a_wrong_encoding_is_refused(read, encoding):
    with pytest.raises(InputError, match="encoding"):
        read("\n".join(LINES).encode("cp1252"), encoding=encoding)


def test_a_header_one_name_short_leaves_the_first_column_unnamed(read):
    data = read(["a,b", *(f"{kind},{a},{b}" for a, b, kind in ROWS)], target=1)
    assert is_the_table(data)
    assert data.features == ("a", "b")


@pytest.mark.parametrize(
    "line", ["{0},5;red;{1}", "{0}1,12 High Street,{1}", "{0}.5,a;b,{1}", "{0}.5 \t red  {1}"]
)
def test_another_separator_within_cells_is_not_taken_for_the_real_one(read, line):
    data = read([line.format(n * n, "ab"[n % 2]) for n in range(12)])
    assert (data.X.shape, data.text_features, data.classes) == ((12, 2), (1,), ("a", "b"))


def test_a_comma_between_digits_is_the_separator_if_the_header_has_it(read):
    data = read(["size,term", *(f"{n * n},{n % 2 + 1} weeks" for n in range(12))])
    assert (data.features, data.classes) == (("size",), ("1 weeks", "2 weeks"))


def test_a_header_is_found_above_text_alone(read):
    rows = ["red,yes", "blue,no", "red,no"] * 4
    assert read(["colour,ripe", *rows]).features == ("colour",)
    assert len(read(rows)) == 12


def test_a_label_that_starts_like_a_comment_is_data(read):
    assert read([f"#{n % 2},{n * n}" for n in range(12)], target=1).classes == ("#0", "#1")


@pytest.mark.parametrize("first", ["400,410,kind", "0,1,2,3", "400,410,420,430"])
def test_a_header_of_numbers_is_asked_about(read, first):
    rows = LINES[1:] if "kind" in first else [f"{a},{b},{a},{b}" for a, b in X]
    with pytest.raises(InputError, match=r"line 1: .*--header or --no-header"):
        read([first, *rows])
    assert len(read([first, *rows], header=True)) == 12
    assert len(read([first, *rows], header=False)) == 13


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ([*LINES[:4], "", "1,2", *LINES[4:]], "line 6: 2 cells .* column 3 is missing"),
        ([*LINES, "1,2,café,3"], "line 14: 4 cells .* column 4 is extra"),
        (["1", *LINES[1:]], "line 1: "),
        ([LINES[0], "1,2", *LINES[1:]], "line 2: 2 cells"),
        ([line.replace(".", ",") for line in LINES], "line 1: 3 cells where .* have 5"),
        ([*LINES[:11], '1,2,"café', *LINES[11:]], "line 12: a quote is never closed"),
        ([], "no rows"),
        (LINES[:1], "rows of data"),
        (LINES[:8], "7 rows of data"),
        (['[{"a": 1, "b": 2},', *['{"a": 1, "b": 2},'] * 9], "JSON"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text table"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_broken_file_is_refused(read, content, message):
    with pytest.raises(InputError, match=rf"own\.data.*{message}"):
        read(content)


def test_a_folder_or_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a file"):
        load_file(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        load_file(tmp_path / "absent.csv")


def test_a_title_is_told_from_the_header_of_a_table_of_text(read):
    rows = ["red,tall,yes", "blue,tall,no", "red,short,no", "blue,short,yes"] * 3
    data = read(["Plant survey, Kew, spring", "colour,height,ripe", *rows])
    assert (data.features, len(data)) == (("colour", "height"), 12)


def test_the_row_that_names_the_target_is_the_header(read):
    assert is_the_table(read([LINES[0], "furlongs,stone,name", *LINES[1:]], target="kind"))


def test_a_header_of_years_is_known_by_the_name_of_the_target(read):
    assert read(["2019,2020,kind", *LINES[1:]], target="kind").features == ("2019", "2020")
    with pytest.raises(InputError, match="no column 'café'"):
        read(LINES[1:], target="café")


def test_reading_text_takes_no_memory_from_pyarrow(read):
    """Its allocator would reserve a gigabyte, which fails under a cap on the address space."""
    pool = pytest.importorskip("pyarrow").default_memory_pool()
    before = pool.num_allocations()
    read([f"{n % 28 + 1}/03/2024,{LINES[1 + n % 12]}" for n in range(2000)])
    assert pool.num_allocations() == before


def test_a_last_row_is_no_total_if_its_word_is_a_category(read):
    rows = [f"{('Good', 'Average')[n % 2]},{n * n},{n % 3}" for n in range(12)]
    assert len(read(["grade,size,kind", *rows])) == 12


def test_skip_rows_settles_what_is_ambiguous(read):
    data = read(["1,2,café", "3,4,œuf", LINES[0], "furlongs,stone,name", *LINES[1:]], skip_rows=2)
    assert is_the_table(data)
    assert data.features == ("Größe", "mass")
    assert "Skipped lines 1, 2: as asked." in data.notes
    assert is_the_table(read(["Plant survey, Kew, spring", *LINES[1:]], skip_rows=1))


def test_quoted_cells_may_hold_separators_and_run_over_lines(read):
    cells = ['"Ash, A"', '"two\nlines"', '5" pipe', '"say ""hi"""']
    rows = [f"{cells[n % 4]},{n * n},{'ab'[n % 2]}" for n in range(12)]
    data = read(["what,size,kind", *rows])
    assert data.categories[0] == ('5" pipe', "Ash, A", 'say "hi"', "two lines")
    with pytest.raises(InputError, match="line 17: 2 cells"):
        read(["what,size,kind", *rows, '"Ash, A",a'])


@pytest.mark.parametrize("separator", [",", ";", " "])
def test_a_long_file_follows_the_same_rules_far_down(read, separator):
    """Beyond the rows that are sampled, where pandas parses the numbers."""
    mark = "," if separator == ";" else "."
    rows = [f"{n * 7 % 3001}{mark}5{separator}{'ab'[n % 2]}" for n in range(3000)]

    def with_line(line):
        return read([f"size{separator}kind", *rows[:2500], line, *rows[2500:]])

    expected = [n * 7 % 3001 + 0.5 for n in range(3000)]
    for line in ("# a pause", "", f"size{separator}kind", f"1{separator}?"):
        assert with_line(line).X[:, 0].tolist() == expected
    assert np.isnan(with_line(f"-{separator}a").X[2500, 0])
    with pytest.raises(InputError, match=r"line 2502, column 1 \(size\): 'oops'"):
        with_line(f"oops{separator}a")
    with pytest.raises(InputError, match="line 2502: 1 cells"):
        with_line("12")
