import pytest

from rpht_bench.reproduction import studies
from rpht_bench.reproduction.extras import extras_for
from rpht_bench.reproduction.outline import outline
from rpht_bench.reproduction.result_sets import gather
from rpht_bench.results.folder import read_all


@pytest.fixture
def rows_of(tmp_path):
    """Return the cells of one study's table, by the names of its rows."""

    def rows(study):
        sections = studies.sections(gather(read_all(tmp_path).values())[0])
        [table] = [section.table for section in sections.values() if section.title == study.title]
        return {row.stubs[0]: [cell.text for cell in row.cells] for row in table.rows}

    return rows


def test_each_change_to_the_training_is_set_beside_the_printed_error(store, around, rows_of):
    store("vowel@faithful", {"vowel": {"cbp": around(41)}})
    store("vowel", {"vowel": {"cbp": around(15)}})
    varied = {"cbp": around(40), "cbp [descent: Rprop]": around(20)}
    store("cbp-training@faithful", {"vowel": varied})
    column = outline().training.datasets.index("vowel")
    errors = {name: cells[column] for name, cells in rows_of(outline().training).items() if cells}
    assert errors == {
        "Printed": "37.2",
        "Faithful": "41.0",
        "Strengthened": "15.0",
        "no change": "40.0",
        "descent: Rprop": "20.0",
    }


def test_the_distributor_is_compared_with_the_unguarded_ensemble(store, around, rows_of):
    rphs = {"error_pct": around(15), "unguarded_error_pct": around(30), "fell_back": 1}
    rphs["unguarded_agrees_1nn_pct"] = 80
    store("vowel", {"vowel": {"cbp": around(15), "rphs-mcgd": rphs, "1nn": around(10)}})
    assert rows_of(outline().distributor)["VOWEL"][1:] == ["30.0 ± 0.5", "10.0 ± 0.5", "80%"]


def test_new_speakers_are_set_beside_the_usual_split(store, around, rows_of):
    store("vowel", {"vowel": {"cbp": around(15)}})
    store("vowel-by-speaker", {"vowel": {"cbp": around(44)}})
    assert rows_of(outline().speakers) == {"CBP": ["15.0 ± 0.5", "44.0 ± 0.5"]}


def test_only_a_bundled_experiment_gets_the_printed_values(store, around):
    scores = {"vowel": {"cbp": around(15), "1nn": around(5)}}
    assert extras_for(store("vowel", scores)).printed == {("vowel", "cbp"): (37.16, "Table 4.2")}
    assert extras_for(store("vowel", scores, bundled=False)).printed == {}
