import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from rpht_bench.explain.facts import gather
from rpht_bench.explain.figure import figure_of
from rpht_bench.explain.fit import fit_once, load_for
from rpht_bench.explain.text import explanation
from rpht_bench.spec.plan import Overrides

CLASSIFIERS = [
    *("rphs-mcgd", "rphs-gand", "rphs-stepwise", "multisieving", "rsl-cc", "p-rphs", "op-rphs"),
    *("rphs-plus", "rphs-kernel"),
]


def fitted(name, method, setup="strengthened", **settings):
    loaded = load_for(name, method, settings.get("n_clusters"), {})
    fit = fit_once(name, loaded, method, setup, Overrides(settings=settings))
    return fit, gather(fit.learner, fit.parts)


def recursion_lines(text):
    """Each recursion's number, and its patterns in, learnt and left."""
    found = re.findall(r"^ +(\d+) +(\d+) +(\d+) +(\d+) ", text, re.MULTILINE)
    return np.array(found, dtype=int)


def write_blobs(path, classes=("a", "b")):
    y = np.arange(80) % len(classes)
    X = np.random.default_rng(0).normal(size=(80, 2)) + 3 * y[:, None]
    table = pd.DataFrame({"kind": np.array(classes)[y], "u": X[:, 0], "v": X[:, 1]})
    table.to_csv(path, index=False)


def test_it_explains_the_first_run_of_an_experiment(cli):
    text = cli("explain glass --method rphs-mcgd --seed 3 --set guard=false").stdout
    Path("one.yaml").write_text("{datasets: [glass], methods: [rphs-mcgd, 1nn], repeats: 1}")
    cli("run one.yaml --seed 3 --jobs 1")
    runs = pd.read_csv("results/one/runs.csv").query("fold == 0").set_index("method")
    run, lines = runs.loc["rphs-mcgd"], recursion_lines(text)
    assert len(lines) == run.recursions and lines[:, 2].sum() == lines[0, 1] == run.n_train
    assert re.search(rf"as routed +{run.unguarded_error_pct:.1f}%", text)
    assert re.search(rf"neighbour alone +{runs.error_pct['1nn']:.1f}%", text)
    assert Image.open("results/explain/glass-rphs-mcgd-strengthened.png").width > 600


@pytest.mark.parametrize("method", [*CLASSIFIERS, "recursive-som", "recursive-hon"])
def test_every_recursive_method_accounts_for_every_pattern(method):
    fit, facts = fitted("iris", method)
    train = fit.parts.train
    for decomposition in facts.decompositions:
        recursions = decomposition.recursions
        assert [each.entered for each in recursions[1:]] == [each.left for each in recursions[:-1]]
        assert (recursions[0].entered, recursions[-1].left) == (len(train), 0)
        by_class = [sum(each.classes.get(c, 0) for each in recursions) for c in range(3)]
        assert by_class == np.bincount(train.y).tolist()
    if method in CLASSIFIERS:
        assert facts.perfect_error <= facts.unguarded_error < 20
        assert sum(each.judged for each in recursions) == len(fit.parts.validation)
    else:
        assert facts.perfectly_merged <= facts.misassigned
    printed = recursion_lines(explanation("title", fit.parts, facts))
    assert len(printed) == sum(len(each.recursions) for each in facts.decompositions)
    titles = [axes.get_title() for axes in figure_of("title", fit.parts, facts).axes]
    assert any(f"Recursion 1: {recursions[0].learnt} of {len(train)}" in each for each in titles)


def test_perfect_routing_misses_only_what_every_subnetwork_misses():
    fit, facts = fitted("glass", "rphs-mcgd", recursions=2, centre=False)
    test, experts = fit.parts.test, fit.learner.ensemble_.experts
    answers = [e.model.scores(test.X.astype(np.float32), 6).argmax(axis=1) for e in experts]
    missed = (answers[0] != test.y) & (answers[1] != test.y)
    assert 0 < facts.perfect_error == pytest.approx(100 * missed.mean())
    assert facts.perfect_error < facts.unguarded_error


def test_the_recursions_validation_errors_add_up_to_what_the_guard_saw():
    fit, facts = fitted("glass", "op-rphs")
    assert [each.module for each in facts.decompositions] == [[c] for c in range(6)]
    for each in facts.decompositions:
        wrong = sum(r.error * r.judged for r in each.recursions if r.judged)
        assert wrong / len(fit.parts.validation) == pytest.approx(each.guard.ensemble)
        assert each.guard.fell_back == (each.guard.base <= each.guard.ensemble)
    text = explanation("title", fit.parts, facts)
    assert text.count("Guard: fell back") == round(6 * fit.learner.fell_back_) > 0
    assert re.search(rf"with the guard +{facts.error:.1f}%", text)


@pytest.mark.parametrize(("levels", "units"), [(1, None), (2, 8)])
def test_a_kernel_machines_lines_are_not_given_the_embeddings_units(levels, units):
    _, facts = fitted("iris", "rphs-plus", levels=levels, units=8, min_steps=10, sample_size=20)
    assert {each.units for each in facts.decompositions[0].recursions} == {units}


def test_the_setup_reaches_the_method(cli):
    lines = recursion_lines(cli("explain wine --method recursive-som --setup faithful").stdout)
    assert lines.tolist() == [[1, 178, 89, 89], [2, 89, 45, 44], [3, 44, 44, 0]]


def test_a_clusterer_that_sampled_says_so():
    fit, facts = fitted("iris", "recursive-som", max_patterns=40)
    text = explanation("title", fit.parts, facts)
    assert "150 patterns; it trained on a sample of 40" in text
    assert recursion_lines(text)[:, 2].sum() == 40


def test_a_file_is_read_as_compare_reads_it_and_its_names_stay_text(cli):
    write_blobs("mine.csv", classes=("$\\frac{", "_b"))
    result = cli("explain mine.csv --target kind --out elsewhere")
    assert re.search(r"\$\\frac\{ \(\d+\)", result.stdout) and "Guard: " in result.stdout
    assert len(list(Path("elsewhere/explain").glob("mine-*.p[nd][gf]"))) == 2


def test_a_file_without_labels_is_clustered(cli):
    write_blobs("mine.csv")
    text = cli("explain mine.csv --drop kind --clusters 2").stdout
    assert "recursive-som on mine.csv" in text and "isassigned" not in text
    assert sum(map(int, re.findall(r"\((\d+)\)", text.splitlines()[-1]))) == 80


def test_a_users_file_is_never_overwritten(cli):
    cli("explain toy-a")
    figure = Path("results/explain/toy-a-recursive-som-strengthened.png")
    figure.write_text("my own")
    assert "strengthened.rpht-bench.png" in cli("explain toy-a").stderr
    assert figure.read_text() == "my own"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("wine --method cbp", "cbp has no recursions to explain; choose from: .*rphs-mcgd"),
        ("wine --method linear", "linear has no recursions"),
        ("wine --method som", "choose from: recursive-som, recursive-hon"),
        ("wine --method rphs-mcdg", "did you mean 'rphs-mcgd'"),
        ("toy-a --method rphs-mcgd", "rphs-mcgd is for classification"),
        ("boston", "boston is a regression task"),
        ("enso --method rphs-curve", "enso is a curve task"),
        ("wien", "did you mean 'wine'"),
        ("absent.csv", "absent.csv"),
        ("wine --setup faithfull", "did you mean 'faithful'"),
        ("wine --set popluation=3", "did you mean 'population'"),
        ("wine --set population=0", "population must be"),
        ("wine --clusters 2 --task classification", "does not go with"),
        ("mine.csv --drop kind --method recursive-som", "give --clusters N"),
    ],
)
def test_what_it_cannot_explain_is_refused(cli, line, message):
    write_blobs("mine.csv")
    assert re.search(message, cli(f"explain {line}", expect=2).stderr)
    assert not Path("results").exists()
