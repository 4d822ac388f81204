"""The index of a results directory, and when it keeps or deletes the front pages."""

import pytest

from rpht_bench.files import Folder
from rpht_bench.report.index import build_index, register_front_pages

FRONT_PAGES = ("index.html", "claims.html", "tables/table-4.2.csv")


@pytest.fixture(params=["stamped", "format 2"])
def directory(request, store, tmp_path):
    """A bundled experiment with front pages, as this release or the last one left them."""
    is_stamped = request.param == "stamped"
    store("vowel", {"vowel": {"cbp": [30, 31]}}, **{} if is_stamped else {"format_version": 2})
    for name in FRONT_PAGES:
        Folder(tmp_path).write(name, "the papers")
    if is_stamped:
        register_front_pages(tmp_path, FRONT_PAGES)
    return tmp_path


def test_a_users_study_leaves_the_front_pages_alone(store, directory):
    store("mine", {"d": {"m": [1]}}, bundled=False)
    assert build_index(directory) == ("index.html", [])
    assert {(directory / name).read_text() for name in FRONT_PAGES} == {"the papers"}
    assert "mine/report.html" in (directory / "studies.html").read_text("utf-8")


@pytest.mark.parametrize("experiment", ["vowel", "glass"])
def test_new_bundled_runs_leave_no_stale_page(store, directory, experiment):
    build_index(directory)
    store(experiment, {experiment: {"cbp": [30, 31, 32]}})
    build_index(directory)
    assert f"{experiment}/report.html" in (directory / "index.html").read_text("utf-8")
    assert not any((directory / name).exists() for name in (*FRONT_PAGES[1:], "studies.html"))


def test_a_page_that_the_user_edited_is_never_deleted(store, directory):
    (directory / FRONT_PAGES[2]).write_text("my notes")
    store("glass", {"glass": {"cbp": [30]}})
    build_index(directory)
    assert (directory / FRONT_PAGES[2]).read_text() == "my notes"


def test_a_damaged_experiment_is_named_and_the_rest_are_listed(store, tmp_path):
    for name in ("whole", "damaged"):
        store(name, {"d": {"m": [1]}}, bundled=False)
    (tmp_path / "damaged" / "runs.csv").write_text("cut sh")
    _, [message] = build_index(tmp_path)
    assert "damaged" in message
    for name in ("index.html", "README.md"):
        page = (tmp_path / name).read_text("utf-8")
        assert ("whole/report.html" in page, "damaged/report.html" in page) == (True, False)


@pytest.mark.parametrize("name", ["index.html", "README.md"])
def test_a_users_studies_come_first_with_their_settings(store, tmp_path, name):
    store("glass", {"glass": {"cbp": [30]}})
    store("glass@faithful+population-7", {"glass": {"cbp": [30]}}, variant={"population": 7})
    store("zoo", {"d": {"m": [1]}}, bundled=False)
    build_index(tmp_path)
    page = (tmp_path / name).read_text("utf-8")
    assert page.index("population=7") < page.index("zoo/report") < page.index("glass/report")
