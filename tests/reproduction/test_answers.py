from math import isnan

import numpy as np
import pytest

from rpht_bench.reproduction.answers import answer_claims, in_setup
from rpht_bench.reproduction.outline import outline
from rpht_bench.reproduction.published import claims
from rpht_bench.reproduction.result_sets import ResultSet, gather
from rpht_bench.results.folder import read_all
from rpht_bench.spec.bundled import bundled_specs
from rpht_bench.spec.design import balanced_design
from rpht_bench.yaml_file import read_yaml

DRAWS = balanced_design({"noise": ["low", "high"], "decay": ["none", "some"]}, 40, seed=0)
IS_LOW = np.array([draw["noise"] == "low" for draw in DRAWS])


@pytest.fixture
def answers_to(tmp_path, monkeypatch):
    """Answer one of the papers' claims from the experiments in `tmp_path`."""

    def answer(name):
        monkeypatch.setattr(
            "rpht_bench.reproduction.answers.claims", lambda: {name: claims()[name]}
        )
        [answers] = answer_claims(gather(read_all(tmp_path).values())[0])
        return answers

    return answer


@pytest.mark.parametrize(
    ("faithful", "low", "high", "headline", "turns_on"),
    [
        (-3, -3, -3, "reproduces", []),
        (-3, -9, 3, "reproduces", ["noise"]),
        (3, 3, 3, "does not reproduce", []),
        (0, 9, 3, "does not reproduce", []),
        (-3, 3, 9, "depends on the interpretation", ["noise"]),
        (3, 9, -3, "depends on the interpretation", ["noise"]),
        (-3, -3, 9, "depends on the interpretation", ["noise"]),
        (None, -3, 3, "depends on the interpretation", ["noise"]),
        (None, -3, -3, "undecided", []),
        (None, 3, 3, "undecided", []),
    ],
)
def test_the_first_two_questions_give_the_headline(
    store, around, answers_to, faithful, low, high, headline, turns_on
):
    def scores(effect, sd=0.3):
        return {"ozone": {"mola": around(20, sd) + effect, "adaboost-r2": around(20, 0.1)}}

    inconclusive = scores(0, sd=6)
    store(
        "mola-real@faithful",
        inconclusive if faithful is None else scores(faithful),
        task="regression",
    )
    store("mola-real", scores(5), task="regression")
    varied = scores(np.where(IS_LOW, low, high))
    store("sensitivity-mola@faithful", varied, task="regression", draws=DRAWS)
    answers = answers_to("mola-wins-on-ozone")
    assert (answers.headline, [choice.name for choice in answers.turns_on]) == (headline, turns_on)
    assert answers.answers["strengthened"].result.verdict == "refuted"


def test_a_claim_is_undecided_until_both_have_run(store, around, answers_to):
    scores = {"ozone": {"mola": around(15), "adaboost-r2": around(20)}}
    store("mola-real@faithful", scores, task="regression")
    assert answers_to("mola-wins-on-ozone").headline == "undecided"


def test_a_disagreement_that_no_choice_explains_still_names_one(store, around, answers_to):
    for name, error, given in [("mola-real", 15, {}), ("sensitivity-mola", 25, {"draws": DRAWS})]:
        scores = {"ozone": {"mola": around(error), "adaboost-r2": around(20)}}
        store(f"{name}@faithful", scores, task="regression", **given)
    answers = answers_to("mola-wins-on-ozone")
    assert answers.headline == "depends on the interpretation"
    assert [choice.turns for choice in answers.turns_on] == [False]
    assert answers.remark


def test_a_data_set_that_the_draws_lack_is_not_taken_for_an_interpretation(
    store, around, answers_to
):
    def scores(**errors):
        return {
            name: {"recursive-som": around(error), "som": around(30)}
            for name, error in errors.items()
        }

    store("clustering@faithful", scores(iris=25, wine=25, glass=60), task="clustering")
    small = scores(iris=25, wine=25)
    store("sensitivity-clustering@faithful", small, task="clustering", draws=DRAWS)
    answers = answers_to("recursion-improves-som")
    verdicts = [answer.result.verdict for answer in answers.answers.values()]
    assert (verdicts, answers.headline) == (["refuted", "holds", "not run"], "undecided")


def test_other_data_are_judged_without_the_guard_and_the_thesis_sets(store, around, answers_to):
    def runs(unguarded):
        guarded = {"error_pct": around(5), "unguarded_error_pct": around(unguarded), "fell_back": 1}
        return {"rphs-mcgd": guarded, "cbp": around(10)}

    scores = {f"other-{n}": runs(12 + n) for n in range(8)}
    store("suite", scores | {name: runs(1) for name in ["vowel", "letter", "iris"]})
    result = answers_to("rphs-beats-cbp").answers["suite"].result
    assert (result.verdict, result.tally) == ("refuted", (0, 8))
    assert result.deciding.effect.mean == pytest.approx(5.5)


def test_speed_is_judged_by_passes_with_seconds_beside_them(store, around, answers_to):
    def runs(passes, seconds):
        return {"error_pct": around(9), "passes": around(passes), "train_seconds": around(seconds)}

    scores = dict.fromkeys(["rphs-mcgd", "rphs-mcgnd"], runs(60, 150))
    scores |= dict.fromkeys(["rphs-gad", "rphs-gand"], runs(100, 100))
    for dataset in claims()["mcg-is-faster"].compare[0].datasets:
        store(f"{dataset.removesuffix('-split')}@faithful", {dataset: scores})
    answers = answers_to("mcg-is-faster")
    faithful = answers.answers["faithful"]
    assert (faithful.result.verdict, faithful.beside.verdict) == ("holds", "refuted")
    assert answers.printed == "×0.568"  # the geometric mean of ten ratios in Table 4.2


def test_a_printed_effect_comes_from_one_table_and_from_accuracies():
    result = in_setup(claims()["op-rphs-beats-op"], ResultSet("faithful"))
    # Tables 7.1 to 7.3 print accuracies, and other errors of OP than Table 4.2 does.
    assert result.deciding.printed == pytest.approx(-(4.1 + 1.2 + 17.9) / 3)
    assert result.verdict == "not run"


@pytest.mark.parametrize("name", claims())
def test_the_printed_tables_pass_the_rule_of_every_claim(name):
    claim = claims()[name]
    if claim.beside and claim.beside.endswith("seconds"):
        claim = claim.measured_by(claim.beside)
    tests = in_setup(claim, ResultSet("faithful")).tests
    excesses = [test.rule.excess(test.printed) for test in tests]
    excesses = [excess for excess in excesses if not isnan(excess)]
    assert (min if claim.over == "best" else max)(excesses, default=-1) < 0


def test_the_fixed_spiral_decides_no_claim_but_its_own():
    using = [name for name, claim in claims().items() if "two-spiral" in dict(claim.names())]
    assert using == ["rphs-beats-tss"]


@pytest.fixture(scope="module")
def planned():
    """List each (data set, method) of every bundled spec, and name the specs that have draws."""
    from rpht_bench.spec.expand import expand
    from rpht_bench.spec.model import parse_spec

    specs = {name: parse_spec(read_yaml(path)) for name, path in bundled_specs().items()}
    pairs = {
        name: {(variant.dataset, variant.name) for variant in expand(spec, {}, [])}
        for name, spec in specs.items()
    }
    return pairs, [name for name, spec in specs.items() if spec.draws]


@pytest.mark.parametrize("name", claims())
def test_the_bundled_specs_run_what_each_question_needs(planned, name):
    claim, (pairs, with_draws) = claims()[name], planned
    assert claim.names() <= set().union(*(pairs[experiment] for experiment in claim.experiments))
    in_draws = set().union(*(pairs[experiment] for experiment in with_draws))
    assert claim.limited_to(lambda *pair: pair in in_draws)
    if claim.general:
        assert claim.moved_to(["yeast"]).limited_to(lambda *pair: pair in pairs[outline().suite])


def test_the_outline_names_only_bundled_experiments():
    named = {outline().suite, outline().training.experiment, *outline().figures} - {"default"}
    assert named | set(outline().speakers.experiments.values()) <= set(bundled_specs())
