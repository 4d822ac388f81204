import csv

import numpy as np
import pandas as pd
import pytest

from rpht_bench.files import csv_text, read_csv, write_atomically

NAMES = ["=1+1", "+a", "-a", "@a", "'a", "\ta", "a\rb", "NA", "007", "", 'a,"b"\nc', "é"]


def test_a_file_is_replaced_and_no_draft_is_left(tmp_path):
    path = tmp_path / "new" / "file"
    write_atomically(path, b"old")
    write_atomically(path, "é")
    assert path.read_bytes() == "é".encode()
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_write_leaves_what_was_there(tmp_path):
    kept = tmp_path / "folder" / "kept"
    write_atomically(kept, "old")
    with pytest.raises(OSError, match="folder"):
        write_atomically(kept.parent, "new")
    assert sorted(tmp_path.rglob("*")) == [kept.parent, kept]


def test_text_and_numbers_survive_a_round_trip(tmp_path):
    table = pd.DataFrame({"name": NAMES, "error": np.resize([-1.5, np.nan, 1e-9], len(NAMES))})
    write_atomically(tmp_path / "t.csv", csv_text(table))
    pd.testing.assert_frame_equal(read_csv(tmp_path / "t.csv", ["name"]), table, check_dtype=False)


def test_a_spreadsheet_finds_no_formula_but_still_finds_numbers(tmp_path):
    write_atomically(tmp_path / "t.csv", csv_text(pd.DataFrame({"name": NAMES[:4], "error": -1.5})))
    rows = list(csv.reader((tmp_path / "t.csv").read_text().splitlines()))
    assert rows[1:] == [[f"'{name}", "-1.5"] for name in NAMES[:4]]
