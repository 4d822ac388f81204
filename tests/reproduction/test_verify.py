import numpy as np
import pytest

from rpht_bench.reproduction.verify import check_cells

ERRORS = np.random.default_rng(0).normal(10, 1, 40)
ANOTHER_MACHINE = {"machine": {"rounding": "another"}}


@pytest.fixture
def check(store):
    """Compare the user's runs of CBP with a reference's, and return the runs and the verdict."""

    def compare(yours, reference=ERRORS, *, both=None, **only_yours):
        both = both or {}
        yours = store("yours", {"vowel": {"cbp": yours}}, **(both | only_yours))
        reference = store("reference", {"vowel": {"cbp": reference}}, **both)
        return [(check.runs, check.verdict) for check in check_cells(yours, reference)]

    return compare


def test_only_the_runs_that_both_sides_have_are_compared(check):
    assert check(ERRORS[:6]) == [(6, "identical")]
    assert check(ERRORS, ERRORS[:12]) == [(12, "identical")]
    assert check([]) == []


@pytest.mark.parametrize(
    ("errors", "changes", "verdict"),
    [
        (ERRORS + np.eye(40)[0] * 0.4, {}, "different"),
        (ERRORS + 0.4, ANOTHER_MACHINE, "within noise"),
        (ERRORS + 0.4, {"revision": 2}, "within noise"),
        (ERRORS - 4, ANOTHER_MACHINE, "different"),
        (ERRORS + np.eye(40)[0] * 30, ANOTHER_MACHINE, "different"),
    ],
)
def test_only_other_arithmetic_or_a_new_revision_excuses_noise(check, errors, changes, verdict):
    assert check(errors, **changes) == [(40, verdict)]


def test_a_second_machine_in_either_folder_excuses_noise(check):
    second = {"other_machines": [{"rounding": "another"}]}
    assert check(ERRORS + 0.4, **second) == [(40, "within noise")]
    assert check(ERRORS + 0.4, both=second, other_machines=[]) == [(40, "within noise")]


def test_a_failed_run_is_different_unless_the_references_failed_too(check):
    failed = [*ERRORS[:3], np.nan]
    assert check(failed) == [(4, "different")]
    assert check(failed, failed) == [(3, "identical")]


def test_passes_must_agree_but_times_need_not(check):
    runs = {"error_pct": ERRORS, "passes": 1000, "train_seconds": 1.0}
    assert check(runs | {"train_seconds": 2.0}, runs) == [(40, "identical")]
    assert check(runs | {"passes": 1001}, runs) == [(40, "different")]
    assert check(ERRORS, runs) == [(40, "identical")]  # results from before passes were recorded


def test_a_draw_is_compared_only_with_the_same_choices(check):
    both = {"task": "regression", "draws": [{"inputs": "raw"}, {"inputs": "scaled"}] * 2}
    errors = [1.0, 2.0, 3.0, 4.0]
    assert check(errors[:2], errors, both=both) == [(2, "identical")]
    other_draws = [{"inputs": "raw"}] * 4
    assert check([1.0, 9.0, 3.0, 9.0], errors, both=both, draws=other_draws) == [(2, "identical")]


def test_a_diverged_reference_run_does_not_hide_a_shift(check):
    both, reference = {"task": "regression"}, np.append(ERRORS, np.inf)
    assert check(reference + 0.1, reference, both=both, **ANOTHER_MACHINE) == [(41, "within noise")]
    assert check(reference + 5, reference, both=both, **ANOTHER_MACHINE) == [(41, "different")]
