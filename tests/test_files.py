import csv
import errno
import ntpath

import numpy as np
import pandas as pd
import pytest

from rpht_bench import paths
from rpht_bench.files import (
    MANIFEST,
    Folder,
    csv_text,
    exact_csv_text,
    read_csv,
    write_atomically,
    writing_to,
)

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


def test_a_label_that_is_a_plain_number_is_left_alone():
    assert csv_text(pd.DataFrame({"-1": ["-1", "+1", "-1+1"]})).split() == [
        "-1",
        "-1",
        "+1",
        "'-1+1",
    ]


@pytest.mark.parametrize(
    "text",
    [
        *("=SUM(A1)", "+sum (1)", "-2+3+cmd|' /C calc'!A0", "@SUM(1)", "=1+1", "=[a.xlsx]b!A1"),
        *("\t=RAND()", " -LOG10(1)", "-1\n+NOW()", "\uff1dRAND\uff08\uff09", "=СУММ(1)"),
    ],
)
def test_the_exact_format_escapes_and_lists_what_a_spreadsheet_would_run(text):
    written, escaped = exact_csv_text(pd.DataFrame({text: [text]}))
    assert list(csv.reader(written.splitlines(keepends=True))) == [[f"'{text}"]] * 2
    assert escaped == [text]


def test_the_exact_format_keeps_other_text_and_every_digit():
    labels = ["+", "-", "=", "-5 or less", "+/-", "-1 (low)", "@home", "'a", "f(x)", "a|b"]
    written, escaped = exact_csv_text(pd.DataFrame({"label": labels, "value": 0.1 + 0.2}))
    assert list(csv.reader(written.splitlines()))[1:] == [[x, repr(0.1 + 0.2)] for x in labels]
    assert not escaped


def test_a_path_through_a_missing_folder_does_not_hide_a_users_file(tmp_path):
    (tmp_path / "a.txt").write_text("the user's")
    assert Folder(tmp_path / "missing/..").write("a.txt", "generated") == "a.rpht-bench.txt"
    assert (tmp_path / "a.txt").read_text() == "the user's"


def test_a_file_cut_in_mid_number_is_refused(tmp_path):
    (tmp_path / "t.csv").write_text(csv_text(pd.DataFrame({"error": [31.25, 31.25]}))[:-5])
    with pytest.raises(ValueError, match="cut short"):
        read_csv(tmp_path / "t.csv", [])


def test_a_folder_replaces_and_removes_only_what_it_wrote(tmp_path):
    for text in ("first", "second"):
        assert Folder(tmp_path).write("a/b.txt", text) == "a/b.txt"
    (tmp_path / "a/b.txt").write_text("the user's edit")
    assert Folder(tmp_path).write("a/b.txt", "third") == "a/b.rpht-bench.txt"
    Folder(tmp_path).remove("a/b.txt")
    assert [path.read_text() for path in (tmp_path / "a").iterdir()] == ["the user's edit"]


def test_a_disk_without_locks_is_written_to_all_the_same(tmp_path, monkeypatch):
    def no_locks(*arguments):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    with writing_to(tmp_path):
        Folder(tmp_path).write("a", "b")
    assert (tmp_path / "a").read_text() == "b"


def test_a_path_on_another_drive_is_kept_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("os.path.relpath", lambda path, start: ntpath.relpath("C:/a", "D:/b"))
    assert paths.relative(tmp_path / "a.csv", tmp_path) == (tmp_path / "a.csv").as_posix()


def test_the_hidden_files_of_format_2_become_the_manifest(tmp_path):
    Folder(tmp_path).write("old.txt", "generated")
    (tmp_path / MANIFEST).rename(tmp_path / ".written")
    (tmp_path / ".study").write_text("bundled 12ab")
    assert Folder(tmp_path).owner == "bundled 12ab"
    Folder(tmp_path).write("new.txt", "generated")
    assert {path.name for path in tmp_path.iterdir()} == {"old.txt", "new.txt", MANIFEST}
    assert Folder(tmp_path).owner == "bundled 12ab"
    assert not Folder(tmp_path).is_foreign("old.txt")
