"""The formats that declare something of their own, and archives of them."""

import bz2
import gzip
import io
import lzma
import sys
import zipfile
from datetime import datetime, time, timedelta
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from rpht_bench.data import limits
from rpht_bench.errors import InputError
from rpht_bench.tabular import read_like

X = [[n * 7 % 12 / 4 - 1, 1.125 + n * n] for n in range(12)]
Y = [0, 1] * 6
HEADER = ["a", "b", "c"]
ROWS = [[*x, ("high", "low")[y]] for x, y in zip(X, Y, strict=True)]
CSV = "".join(f"{a},{b},{c}\n" for a, b, c in [HEADER, *ROWS]).encode()
MARCH_FIRST = (datetime(2024, 3, 1) - datetime(1970, 1, 1)).days
ATTRIBUTES = ["@attribute a numeric", "@attribute b real", "@attribute c {high, low}"]


def is_the_table(data):
    return (data.X.tolist(), data.y.tolist(), len(data.classes)) == (X, Y, 2)


def arff(row, attributes=ATTRIBUTES):
    return ["@relation t", *attributes, "@data", *(row.format(*cells) for cells in ROWS)]


@pytest.mark.parametrize(
    "row",
    [
        "{},{},{}",
        "{} {} {}",
        "{}\t{}\t'{}'",
        ' {} , {} , "{}" ',
        "{},{},{},",
        "{},{},{} % it's a remark",
        "{{0 {}, 1 {}, 2 {}}}",
    ],
)
def test_arff_rows_in_any_form(read, row):
    assert is_the_table(read(arff(row)))


@pytest.mark.parametrize("row", ["{},{},{},{{2}}", "{} {} {} {{0.5}}", "{{0 {},1 {},2 {}}}, {{3}}"])
def test_arff_weights_are_ignored_with_a_note(read, row):
    data = read(arff(row))
    assert is_the_table(data)
    assert any("weights" in note for note in data.notes)


def test_arff_values_may_be_declared_with_spaces_between(read):
    assert is_the_table(read(arff("{} {} {}", [*ATTRIBUTES[:2], "@attribute c { high 'low' }"])))


def test_a_sparse_row_omits_zeros_and_first_values(read):
    data = read([*arff("{},{},{}"), "{1 5}", "{}", "{0 ?, 2 low}"])
    assert_array_equal(data.X[-3:], [[0, 5], [0, 0], [np.nan, 0]])
    assert data.y[-3:].tolist() == [0, 0, 1]


ARFF = [
    "% breakfast",
    "@RELATION meals",
    "@attribute 'cup size' REAL",
    "@attribute grade {1, 2, NA}",
    "@attribute kind{'it\\'s, hot', \"cold\"}",
    "@data",
    *["1.125, 2, 'it\\'s, hot' % a remark", "?,NA,cold", "", "3,?,'cold'"] * 3,
]


def test_arff_follows_its_declarations(read):
    data = read(ARFF)
    assert (data.features, data.text_features) == (("cup size", "grade"), (1,))
    assert (data.classes, data.y[:3].tolist()) == (("cold", "it's, hot"), [1, 0, 0])
    assert_array_equal(data.X[:3], [[1.125, 0], [np.nan, 1], [3, np.nan]])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1,3,cold", "'3' is not a declared value"),
        ("1,2", "2 values for 3"),
        ("{0 1, 3 cold}", "not an index below 3"),
        ("{0 1, 2 cold", "never closed"),
        ("big,2,cold", "'big' is not a number"),
    ],
)
def test_a_broken_arff_row_is_refused(read, line, message):
    with pytest.raises(InputError, match=f"line 19.*{message}"):
        read([*ARFF, line])


@pytest.mark.parametrize("mark", ["'?'", '"?"'])
@pytest.mark.parametrize("declared", ["{'?', x}", "string"])
def test_a_quoted_question_mark_in_arff_is_a_value_and_a_bare_one_is_missing(read, mark, declared):
    rows = [f"{cell},{n * n},{'ab'[n % 2]}" for n, cell in enumerate([mark, "?", "x"] * 4)]
    attributes = [f"@attribute sign {declared}", ATTRIBUTES[0], "@attribute kind {a, b}"]
    data = read([*attributes, "@data", *rows])
    assert data.categories[0] == ("?", "x")
    assert_array_equal(data.X[:3, 0], [0, np.nan, 1])


def test_a_quoted_question_mark_in_arff_may_be_a_class(read):
    rows = [f"{n * n},{cell}" for n, cell in enumerate(["'?'", "?", "x"] * 4)]
    data = read([ATTRIBUTES[0], "@attribute kind {'?', x}", "@data", *rows])
    assert (data.classes, data.y.tolist()) == (("?", "x"), [0, 1] * 4)


def test_declared_types_beat_what_the_cells_look_like(read):
    attributes = ["@attribute code string", "@attribute size numeric", "@attribute grade integer"]
    data = read([*attributes, "@data", *(f"{n % 3},{n * n},{n % 2}" for n in range(12))])
    assert (data.task, data.text_features) == ("regression", (0,))


@pytest.mark.parametrize(
    ("declared", "cell", "hour"),
    [
        ("yyyyMMdd", "20240301", 0),
        ('"dd/MM/yy HH:mm"', "'01/03/24 17:30'", 17.5),
        ("\"yyyy-MM-dd'T'HH:mm:ssZ\"", "2024-03-01T17:30:00+0900", 8.5),
        ("", "2024-03-01T17:30:00", 17.5),
    ],
)
def test_a_declared_date_is_read_in_its_format(read, declared, cell, hour):
    lines = arff(cell + ",{2}", [f"@attribute when date {declared}", ATTRIBUTES[2]])
    assert read(lines).X[0, 0] == pytest.approx(MARCH_FIRST + hour / 24, abs=1e-6)
    with pytest.raises(InputError, match=r"line 17.*'soon' is not a date"):
        read([*lines, "soon,low"])


def test_a_date_format_that_makes_no_sense_is_refused(read):
    with pytest.raises(InputError, match="date format that is not read"):
        read(arff("20240301,{2}", ["@attribute when date yyyyMMddMM", ATTRIBUTES[2]]))


def test_keel_names_its_inputs_and_outputs(read):
    attributes = [ATTRIBUTES[2], "@attribute a real[-1, 2]", "@attribute b real [0,200]"]
    attributes += ["@attribute spare integer [0, 9]", "@inputs a, b", "@outputs c"]
    lines = arff("{2}, {0}, {1}, 3", attributes)
    assert is_the_table(read(lines))
    assert np.isnan(read([*lines, "low, <null>, 1, 3"]).X[-1, 0])


@pytest.mark.parametrize("first", [0, 1])
def test_libsvm_has_zeros_where_an_index_is_absent(read, first):
    lines = [
        " ".join(
            [("-1", "+1")[y], *(f"{at}:{value}" for at, value in enumerate(x, first) if value)]
        )
        for x, y in zip(X, Y, strict=True)
    ]
    data = read(["# made up", *lines])
    assert is_the_table(data)
    assert data.classes == ("-1", "+1")
    with pytest.raises(InputError, match="not readable as LIBSVM"):
        read([*lines, "+1 2:1 1:5"])
    with pytest.raises(InputError, match="limit of 10,000 columns"):
        read([*lines, "+1 2000000000:1"])


@pytest.mark.parametrize("line", [1, 7])
@pytest.mark.parametrize("labels", ["0,2", "0, 2"])
def test_libsvm_with_several_labels_is_refused(read, line, labels):
    lines = [f"{n % 2} 1:{n * n} 2:0.5" for n in range(12)]
    lines[line - 1] = f"{labels} 1:3 2:0.5"
    with pytest.raises(InputError, match=f"line {line}: .*multi-label"):
        read(lines)


def proben(rows, bool_out=0, real_out=0):
    counts = {"bool_in": 0, "real_in": 2, "bool_out": bool_out, "real_out": real_out}
    counts |= {"training_examples": 6, "validation_examples": 3, "test_examples": 3}
    return [f"{name}={count}" for name, count in counts.items()] + rows


def test_proben_outputs_are_never_features(read):
    one_hot = [f"{a} {b} {1 - y} {y}" for (a, b), y in zip(X, Y, strict=True)]
    assert is_the_table(read(proben(one_hot, bool_out=2)))
    quantities = proben([f"{a} {b} {a + b} {a * b}" for a, b in X], real_out=2)
    data = read(quantities, target="output 1")
    assert (data.task, data.X.tolist(), data.y.tolist()) == ("regression", X, np.sum(X, 1).tolist())
    with pytest.raises(InputError, match=r"declares 12 rows.*there are 11"):
        read(quantities[:-1])


def workbook(merge=(), **sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cells in merge:
        sheet.merge_cells(cells)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize("decimal", [None, ","])
def test_the_one_sheet_with_a_table_is_read(read, decimal):
    book = workbook(About=[["Breakfast"]], Data=[["Title"], [], HEADER, *ROWS], merge=["A1:C1"])
    assert is_the_table(read(book, decimal=decimal))


def test_the_user_chooses_among_sheets_with_tables(read):
    book = workbook(Old=ROWS[::-1], New=ROWS)
    with pytest.raises(InputError, match="'Old', 'New' all hold tables"):
        read(book)
    with pytest.raises(InputError, match="did you mean 'New'"):
        read(book, sheet="Nwe")
    assert is_the_table(read(book, sheet="new"))
    assert is_the_table(read(book, sheet=3))


def test_text_in_a_sheet_that_may_hold_thousands_is_not_guessed(read):
    book = workbook(Data=[[], HEADER, *([a, str(b), kind] for a, b, kind in ROWS)])
    with pytest.raises(InputError, match=r"line 3, column 2 .*--decimal"):
        read(book)
    assert is_the_table(read(book, decimal="."))


def test_a_sheet_has_dates_and_errors(read):
    rows = [[datetime(2024, 3, 1, 17), *row] for row in ROWS]
    assert read(workbook(Data=rows)).X[0, 0] == MARCH_FIRST + 17 / 24
    with pytest.raises(InputError, match="line 13, column 1: '#DIV/0!'"):
        read(workbook(Data=[*ROWS, ["#DIV/0!", 1, "low"]]))


@pytest.mark.parametrize(
    ("number_format", "expected"), [("0%", 7), ("0.0%;[Red]-0.0%", 7), ('0.00"%"', 0.07)]
)
def test_a_cell_formatted_as_a_percentage_has_the_value_that_it_shows(
    read, number_format, expected
):
    book, content = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("Data")
    for row in [[], [None, "rate", *HEADER], *([None, 0.07, *row] for row in ROWS)]:
        sheet.append(row)
    for cell in sheet["B"]:
        cell.number_format = number_format
    book.save(content)
    assert read(content.getvalue()).X.tolist() == [[expected, *x] for x in X]


def test_a_percentage_in_ods_has_the_value_that_it_shows(read):
    content = ods([["rate", "size", "kind"], *(["7%", *row[1:]] for row in ROWS)])
    assert read(content).X[:, 0].tolist() == [7] * 12


@pytest.mark.parametrize(("cell", "seconds"), [(time(0, 3, 5), 185), (timedelta(1, 5), 86405)])
def test_times_and_durations_in_a_sheet_are_seconds(read, cell, seconds):
    book = workbook(Data=[["taken", *HEADER], *([cell, *row] for row in ROWS)])
    assert read(book).X[0, 0] == seconds


def test_an_empty_row_of_a_sheet_is_a_row_to_predict(read, save):
    new = read_like(save(workbook(Data=[["a", "b"], [1, 2], [], [3, 4]]), "new"), read(CSV))
    assert_array_equal(new.X, [[1, 2], [np.nan, np.nan], [3, 4]])


def test_a_stray_cell_far_from_the_table_is_refused_before_the_sheet_is_loaded(read):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save(content)
    with pytest.raises(InputError, match="row 1,000,000"):
        read(content.getvalue())


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def ods(rows):
    def cell(value, more=""):
        if isinstance(value, float):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        if value == "7%":
            return '<table:table-cell office:value-type="percentage" office:value="0.07"/>'
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string" {more}>{text}</table:table-cell>'

    lines = [
        '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>'
    ]
    for at, (site, *rest) in enumerate(rows):
        span = 'table:number-rows-spanned="4"' if at and site != "7%" else ""
        first = cell(site, span) if site else "<table:covered-table-cell/>"
        lines.append(f"<table:table-row>{first}{''.join(map(cell, rest))}</table:table-row>")
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    sheet = f'<table:table table:name="Data">{"".join(lines)}</table:table>'
    body = f"<office:body><office:spreadsheet>{sheet}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_merged_cells_all_have_the_value(read, kind):
    sites = {0: "east", 4: "north", 8: "west"}
    rows = [
        ["site", "size", "kind"],
        *([sites.get(n), n * n + 0.125, "ab"[n % 2]] for n in range(12)),
    ]
    content = {
        "xlsx": lambda: workbook(Data=rows, merge=["A2:A5", "A6:A9", "A10:A13"]),
        "xls": (Path(__file__).parent / "files" / "merged.xls").read_bytes,  # these same rows
        "ods": lambda: ods(rows),
    }[kind]()
    data = read(content)
    assert data.categories == {0: ("east", "north", "west")}
    assert data.X.tolist() == [[n // 4, n * n + 0.125] for n in range(12)]


@pytest.mark.parametrize("target", [None, "c"])
def test_a_header_of_two_rows_may_have_merged_cells(read, target):
    rows = [["Title"], ["Size", None, "c"], ["a", "b", None], *ROWS]
    data = read(workbook(Data=rows, merge=["A1:C1", "A2:B2", "C2:C3"]), target=target)
    assert is_the_table(data)
    assert data.features == ("a", "b")


def test_an_xls_cell_that_shows_a_percentage_is_read_as_one(read):
    data = read((Path(__file__).parent / "files" / "percentages.xls").read_bytes())
    assert data.X.tolist() == [[n * n + 0.5, n * n / 100] for n in range(12)]


def test_a_number_with_three_decimals_keeps_its_spelling_as_a_label(read):
    rows = [["a", "b", "c"], *([a, b, (1.125, 2.375)[n % 2]] for n, (a, b) in enumerate(X))]
    data = read(workbook(Data=rows))
    assert (data.classes, data.X.tolist()) == (("1.125", "2.375"), X)


def test_parquet_keeps_its_types(read):
    pytest.importorskip("pyarrow")
    frame = pd.DataFrame(ROWS, columns=HEADER)
    assert is_the_table(read(frame.to_parquet()))
    frame.insert(0, "ward", ["7", "8", None] * 4)
    frame.insert(1, "seen", pd.Timestamp("2024-03-01 17:00", tz="Asia/Tokyo"))
    frame.insert(2, "beds", pd.array([None, 2, 5, 3] * 3, "Int64"))
    data = read(frame.to_parquet())
    assert data.categories == {0: ("7", "8")}
    assert_array_equal(data.X[0, :3], [0, MARCH_FIRST + 8 / 24, np.nan])


def test_parquet_names_its_extra(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match=r"pip install .\.\[parquet\]"):
        read(b"PAR1 PAR1")


def zip_with_extras(content):
    return zipped({"d/": "", "d/t": content, "d/README.txt": "Hello", "__MACOSX/d/._t": "\0"})


PACKERS = [gzip.compress, bz2.compress, lzma.compress, zip_with_extras]


@pytest.mark.parametrize("pack", PACKERS)
def test_any_format_may_be_packed(read, pack):
    for content in (CSV, "\n".join(arff("{},{},{}")).encode(), workbook(Data=ROWS)):
        assert is_the_table(read(pack(content)))
    with pytest.raises(InputError, match="damaged"):
        read(pack(CSV)[:-30])


@pytest.mark.parametrize("pack", PACKERS)
def test_the_limit_is_on_the_unpacked_size(read, monkeypatch, pack):
    monkeypatch.setitem(limits.LIMITS, "bytes", 5000)
    packed = pack(CSV * 100)
    assert len(packed) < 5000
    with pytest.raises(InputError, match="limit of 5,000 bytes"):
        read(packed)


def test_an_archive_of_several_tables_is_not_guessed_at(read):
    with pytest.raises(InputError, match=r"holds 'train\.csv', 'test\.csv'; unpack"):
        read(zipped({"train.csv": CSV, "test.csv": CSV}))


@pytest.mark.parametrize(
    ("what", "content"),
    [
        ("cells", [" 1.5  2 3"] * 5000),
        ("bytes in a line", ["1.5," * 5000]),
        ("rows", ["1,2"] * 9000),
    ],
)
def test_a_file_past_a_limit_is_refused_before_it_is_parsed(read, monkeypatch, what, content):
    monkeypatch.setitem(limits.LIMITS, what, 2000)
    monkeypatch.delattr(pd, "read_csv")
    with pytest.raises(InputError, match=f"limit of 2,000 {what};"):
        read(content)


def test_a_table_at_the_limit_is_read(read, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "rows", 12)
    monkeypatch.setitem(limits.LIMITS, "cells", 36)
    assert is_the_table(read(b"Title\n\n" + CSV + b"\n\n"))
