import pytest

from rpht_bench.reproduction import studies
from rpht_bench.reproduction.result_sets import gather
from rpht_bench.reproduction.sensitivity import Choices, all_variations, sensitivity_frame, turning
from rpht_bench.results.folder import read_all


@pytest.fixture
def setups(store, around, tmp_path):
    """RPHS beats CBP by 20 points with plain descent, and not at all with Rprop."""

    def scores(**means):
        return {"vowel": {name: around(mean, 0.2) for name, mean in means.items()}}

    faithful = {"cbp": 36, "rphs-mcgd": 16, "1nn": 6}
    store("vowel@faithful", scores(**faithful))
    store("vowel", scores(cbp=9, **{"rphs-mcgd": 9, "1nn": 6}))
    varied = {"cbp [descent: rprop]": 10, "rphs-mcgd [descent: rprop]": 10}
    varied |= {"rphs-mcgd [stop: guard]": 12, "cbp [inputs: standardised]": 30}
    store("sensitivity-classification@faithful", scores(**faithful, **varied))
    return gather(read_all(tmp_path).values())[0]


def test_each_choice_gets_a_row_and_untouched_methods_stand_as_they_are(setups):
    rows = sensitivity_frame(all_variations(map(Choices, setups.values())))
    assert list(rows)[:7] == ["claim", "choice", "value", "effect", "low", "high", "verdict"]
    own = rows[rows.claim == "rphs-beats-cbp"].round({"effect": 6})
    assert own[["choice", "value", "effect", "verdict"]].to_numpy().tolist() == [
        ["setup", "faithful", -20, "holds"],
        ["descent", "rprop", 0, "negligible"],
        ["stop", "guard", -24, "holds"],
        ["inputs", "standardised", -14, "holds"],
    ]
    assert "inputs" not in set(rows[rows.claim == "rphs-beats-its-distributor"].choice)
    assert "voting-helps" not in set(rows.claim)


def test_a_claim_turns_on_the_choice_that_gives_the_other_verdict(setups):
    variations = all_variations(map(Choices, setups.values()))["rphs-beats-cbp"]
    found = turning(variations, {"faithful": "holds", "strengthened": "refuted"})
    assert [each.choice for each in found] == ["descent"]
    assert turning(variations, {"faithful": "refuted", "strengthened": "holds"}) == []


def test_the_printed_effect_is_that_of_the_narrower_scope(setups):
    [start, *_] = all_variations(map(Choices, setups.values()))["rphs-beats-cbp"]
    assert start.finding.deciding.printed == pytest.approx(17.73 - 37.16)


def test_the_high_errors_are_explained_from_the_runs(setups, store, around, tmp_path):
    [study] = studies.high_errors(setups)
    assert study.finding.startswith("Mostly because of how the networks were trained")
    assert "“descent: rprop” (-26.0) and “inputs: standardised” (-6.00)" in study.finding

    store("vowel@faithful", {"vowel": {"cbp": around(12)}})
    [study] = studies.high_errors(gather(read_all(tmp_path).values())[0])
    assert "explains under half of the gap" in study.finding

    store("glass", {"glass": {"cbp": around(32)}})
    store("glass@faithful", {"glass": {"cbp": around(70)}})
    [study] = studies.high_errors(gather(read_all(tmp_path).values())[0])
    assert "explains under half of the gap" in study.finding  # GLASS's excess makes up for nothing
    assert "On GLASS the faithful setup overshoots" in study.finding


def test_new_speakers_are_set_beside_the_usual_split(setups, store, around, tmp_path):
    store("vowel-by-speaker", {"vowel": {"cbp": around(44)}})
    [study] = studies.new_speakers(gather(read_all(tmp_path).values())[0]["strengthened"])
    assert "rises for 1 of 1 method; the change is +35" in study.finding
