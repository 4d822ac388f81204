"""OpenML data sets, from a local stand-in. No test contacts the service."""

import socket

import pytest
from numpy.testing import assert_array_equal
from openml_stand_in import pages_of, redirected_to, serving

from rpht_bench.errors import InputError
from rpht_bench.loading.files import load_file
from rpht_bench.loading.repositories import load_openml

URLOPEN = "sklearn.datasets._openml.urlopen"
HEADER = """@relation loans
@attribute ref numeric
@attribute risk {1,2}
@attribute amount numeric
@attribute purpose {car,'new tv'}
@attribute grade numeric
@data
"""
ROWS = [
    (1000 + 7 * i, 1 + i % 2, "?" if i == 3 else i * 7 % 40 + 0.5, ["car", "'new tv'"][i % 3 == 0])
    for i in range(40)
]
ROWS = [(*row, i * i % 5) for i, row in enumerate(ROWS)]
ARFF = HEADER + "".join(",".join(map(str, row)) + "\n" for row in ROWS)


@pytest.fixture(autouse=True)
def pages(monkeypatch, tmp_path):
    """What the stand-in serves. Every request goes to it, and is cached in a new folder."""
    pages = pages_of(ARFF, "risk", row_id="ref")
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path / "cache"))
    with serving(pages) as port:
        monkeypatch.setattr(URLOPEN, redirected_to(port))
        yield pages


@pytest.fixture
def local_port(monkeypatch):
    """Send the requests to a port of our own that refuses them, or after `listen` stays silent."""
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))

        def use():
            monkeypatch.setattr(URLOPEN, redirected_to(port.getsockname()[1]))
            return port

        yield use


def test_a_data_set_is_read_like_its_arff_file_and_then_needs_no_network(
    plan_of, tmp_path, local_port
):
    (tmp_path / "a.arff").write_text(ARFF)
    expected, _ = load_file(tmp_path / "a.arff", target="risk", drop=["ref", "grade"])
    spec = "{datasets: [{openml: 31, drop: grade}], methods: [dummy]}"
    data, _ = plan_of(spec).datasets["openml-31"]
    assert (data.features, data.classes) == (("amount", "purpose"), ("1", "2"))
    assert data.fingerprint == expected.fingerprint
    local_port()
    assert plan_of(spec).datasets["openml-31"][0].fingerprint == data.fingerprint


def test_a_sparse_data_set_is_read_like_a_dense_one(pages, monkeypatch, tmp_path):
    dense, _ = load_openml(31)
    rows = (",".join(f"{i} {value}" for i, value in enumerate(row) if value) for row in ROWS)
    arff = HEADER + "".join(f"{{{row}}}\n" for row in rows)
    pages.update(pages_of(arff, "risk", row_id="ref", format="Sparse_ARFF"))
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path / "another"))
    sparse, _ = load_openml(31)
    assert_array_equal(sparse.X, dense.X)
    assert_array_equal(sparse.y, dense.y)


def test_of_several_targets_one_must_be_chosen_and_no_other_is_a_feature(pages):
    pages.update(pages_of(ARFF, "risk,grade", row_id="ref", status="deactivated"))
    with pytest.raises(InputError, match="risk, grade"):
        load_openml(31)
    data, _ = load_openml(31, target="Grade")
    assert (data.task, data.features) == ("regression", ("amount", "purpose"))
    assert "inactive" in data.notes[-1]
    assert "risk" in load_openml(31, target="grade", keep="risk")[0].features


@pytest.mark.parametrize(
    ("changed", "message"),
    [({"data/31": 412}, "not found"), ({"data/31": 503}, "503"), ({"download/31": "cut"}, "md5")],
)
def test_a_bad_answer_is_bad_input(pages, changed, message):
    pages.update(changed)
    with pytest.raises(InputError, match=f"OpenML data set 31.*{message}"):
        load_openml(31)


def test_with_no_network_the_command_fails_without_waiting(cli, tmp_path, local_port, monkeypatch):
    local_port()
    monkeypatch.setattr("sklearn.datasets._openml.time", None)  # a retry would call `time.sleep`
    (tmp_path / "a.yaml").write_text("{datasets: [{openml: 31}], methods: [dummy]}")
    errors = cli("run a.yaml", expect=2).stderr
    assert "refused" in errors and "network" in errors and len(errors.splitlines()) == 1


def test_a_silent_server_is_given_up(local_port, monkeypatch):
    local_port().listen()
    monkeypatch.setattr("rpht_bench.loading.repositories._TIMEOUT", 0.02)
    with pytest.raises(InputError, match="timed out"):
        load_openml(31)
    assert socket.getdefaulttimeout() is None
