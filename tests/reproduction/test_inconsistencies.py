import numpy as np
import pytest

from rpht_bench.loading import catalogue
from rpht_bench.reproduction.inconsistencies import inconsistencies, run_check, sampling_sd
from rpht_bench.reproduction.result_sets import ResultSet
from rpht_bench.tasks.metrics import misassigned_rows


def evidence(name, faithful=None):
    result = run_check(inconsistencies()[name], faithful or ResultSet("faithful"))
    return [[*row.stubs, *(cell.text for cell in row.cells)] for row in result.table.rows]


def test_every_check_finds_something_without_any_runs():
    for name, entry in inconsistencies().items():
        assert entry.check is None or evidence(name), name


def test_values_that_differ_by_rounding_are_no_disagreement():
    rows = {tuple(row[:3]): row[3] for row in evidence("tables-disagree")}
    assert rows["VOWEL", "CBP", "Error (%)"] == "37.16 (4.2, 5.1, 6.2) or 33.5 (7.3)"
    assert not [row for row in rows if row[0] == "PENDIGITS"]  # 1202.03 s and 1202.0 s


def test_the_sd_from_the_test_set_is_that_of_simulated_folds():
    is_wrong = np.arange(1000) < 200
    rng = np.random.default_rng(0)
    errors = [100 * rng.permutation(is_wrong)[:250].mean() for _ in range(2000)]
    assert sampling_sd(20, 250) == pytest.approx(np.std(errors), rel=0.05)


def test_the_three_zero_deviations_are_listed():
    zeros = [row[0] for row in evidence("small-deviations") if row[4] == "0"]
    assert sorted(zeros) == ["PENDIGITS", "SEGMENTATION", "VOWEL"]


def test_an_order_lists_only_its_exceptions():
    assert evidence("faster-than-op") == [["VOWEL", "RPHS-MCGD: 473.9", "OP: 418.9"]]


def test_random_labels_beat_the_printed_hon():
    printed, _, random, worst, single = (row[1] for row in evidence("worse-than-random"))
    classes, rng = catalogue.load("glass")[0].y, np.random.default_rng(1)
    by_the_metric = [misassigned_rows(classes, rng.integers(6, size=214)).sum() for _ in range(50)]
    assert int(random.split()[0]) == pytest.approx(np.mean(by_the_metric), abs=1.5)
    assert int(single) == 214 - 76  # all but the largest class
    assert int(worst) < int(printed)


def test_only_the_p_values_of_equal_means_disagree():
    rows = evidence("mola-p-values")
    far = [row[2:] for row in rows if abs(float(row[2]) - float(row[3])) > 0.05]
    assert far == [["0.99", "0.50"], ["1.00", "0.50"]]


def test_hahns_coefficients_are_scored_on_nists_observations():
    _, printed, certified = evidence("hahn-coefficients")[-1]
    assert float(certified) == pytest.approx(np.sqrt(1.5324382854 / 236), rel=0.01)  # NIST's RSS
    assert float(printed) > 100 * float(certified)


def test_1nn_joins_the_spam_errors_once_it_has_run(store, around):
    methods = {"1nn": {"use": "1nn", "role": "nearest-neighbour"}}
    results = store("spam@faithful", {"spam": {"1nn": around(20.6, 1.1)}}, methods=methods)
    rows = evidence("spam-is-1nn", ResultSet("faithful", experiments={"spam": results}))
    assert rows[-1][1] == "20.6 ± 1.1"
