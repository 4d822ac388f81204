import numpy as np
import pandas as pd
import pytest

from rpht_bench.files import Folder
from rpht_bench.report import terminal
from rpht_bench.report.build import build_experiment
from rpht_bench.report.claims import write_user_verdicts
from rpht_bench.spec.design import balanced_design


def claims_about(dataset, **group):
    compare = {"methods": ["mine"], "against": ["cbp"], "datasets": [dataset]} | group
    return {"wins": {"statement": "=Mine <b>wins.", "compare": [compare]}}


def verdict_row(results):
    [row] = pd.read_csv(results.folder / "verdicts.csv").itertuples()
    return row


def test_a_users_claims_are_tested_on_their_runs_and_go_with_them(store, around):
    scores = {"vowel": {"mine": around(5), "cbp": around(25)}}
    results = store("study", scores, bundled=False, claims=claims_about("vowel"))
    [answer] = write_user_verdicts(results, Folder(results.folder))
    row = verdict_row(results)
    assert (row.claim, row.statement, row.setup) == ("wins", "'=Mine <b>wins.", "strengthened")
    assert (row.effect, row.verdict, answer.text.printed) == (pytest.approx(-20), "holds", "")

    assert write_user_verdicts(store("study", scores), Folder(results.folder)) == []
    assert not (results.folder / "verdicts.csv").exists()


def test_the_terminal_gives_the_verdict_on_a_users_claim(store, around):
    scores = {"vowel": {"mine": around(5), "cbp": around(25)}}
    results = store("study", scores, bundled=False, claims=claims_about("vowel"))
    text = " ".join(terminal.table([results]).split())
    assert "Claim wins: holds. Needs a difference in test error (%) below 0." in text
    assert "The effect is -20.0 (" in text


def test_a_users_claims_keep_the_corrected_test(store, around):
    base = around(30, 3)
    scores = {"d": {"mine": base + around(-2, 3), "cbp": base}}  # the plain test gives p < 0.001
    results = store("study", scores, bundled=False, claims=claims_about("d"))
    write_user_verdicts(results, Folder(results.folder))
    assert verdict_row(results).verdict == "inconclusive"


@pytest.mark.slow
def test_a_users_draws_name_the_choice_that_their_claim_turns_on(store, around):
    draws = balanced_design({"<i>inputs": ["raw", "scaled"], "units": ["few", "many"]}, 40, seed=0)
    effects = np.array([-9 if draw["<i>inputs"] == "raw" else 3 for draw in draws])
    scores = {"d": {"mine": around(20, 0.2) + effects, "cbp": around(20, 0.2)}}
    claims = claims_about("d", metric="mse")
    results = store("study", scores, task="regression", bundled=False, draws=draws, claims=claims)
    build_experiment(results)
    row = verdict_row(results)
    assert (row.verdict, row.share, row.diverged, row.turns_on) == ("holds", 0.5, 0, "<i>inputs")
    page = (results.folder / "report.html").read_text("utf-8")
    assert "“&lt;i&gt;inputs”" in page
    assert "<i>inputs" not in page
    assert "<b>wins" not in page
