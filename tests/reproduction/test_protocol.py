from rpht_bench.reproduction.protocol import cautions, fewer_repeats, is_full_protocol
from rpht_bench.reproduction.published import reproduction_specs
from rpht_bench.reproduction.result_sets import ResultSet


def test_only_runs_short_of_the_protocol_get_a_note(store, around):
    whole = store("vowel@faithful", {"vowel": {"cbp": around(9)}})
    fewer = store("spam@faithful", {"spam": {"cbp": around(9, runs=12)}}, protocol_repeats=10)
    facts = {"task": "regression", "draws": [{"noise": "low"}] * 48, "protocol_repeats": 48}
    draws = store("sensitivity-mola@faithful", {"ozone": {"mola": around(9, runs=6)}}, **facts)
    assert list(fewer_repeats("faithful", [whole])) == []
    [note] = fewer_repeats("faithful", [whole, fewer, draws])
    assert "3 of 10 repeats in spam" in note
    assert "6 of 48 draws in sensitivity-mola" in note


def test_an_experiment_is_missed_only_in_the_setups_that_it_runs_in(store, around):
    results = store("vowel", {"vowel": {"cbp": around(9)}})
    setups = {name: ResultSet(name) for name in ("faithful", "strengthened")}
    for name, spec in reproduction_specs().items():
        for entry in spec.setups:
            setups[entry.name].experiments[name] = results
    assert list(cautions(list(setups.values()))) == []
    del setups["faithful"].experiments["glass"]
    [caution] = cautions(list(setups.values()))
    assert caution.endswith("rpht-bench run glass")


def test_the_protocol_is_full_only_with_the_suite_and_every_run(store, around):
    scores = {"vowel": {"cbp": around(9)}}
    whole = store("vowel", scores)
    setups = {name: ResultSet(name) for name in ("faithful", "strengthened")}
    for name, spec in reproduction_specs().items():
        for entry in spec.setups:
            setups[entry.name].experiments[name] = whole
    assert not is_full_protocol(setups)
    experiments = setups["strengthened"].experiments
    experiments["suite"] = whole
    experiments["modern"] = store("modern", scores, protocol_repeats=20)  # no finding needs it
    assert is_full_protocol(setups)
    experiments["glass"] = store("glass", scores, protocol_repeats=20)
    assert not is_full_protocol(setups)
    experiments["glass"] = store("glass", scores, repeats=20)  # half of its runs are still to come
    assert not is_full_protocol(setups)


def test_an_interrupted_study_gets_one_caution(store, around):
    scores = {"vowel": {"cbp": around(9, runs=4)}}
    planned = dict.fromkeys(("repeats", "full_repeats", "protocol_repeats"), 10)
    partial = {name: store(name, scores, **planned) for name in "abcde"}
    [caution] = cautions([ResultSet("faithful", {"optimizer": "gd"}, partial)])
    assert "5 of 5" in caution
