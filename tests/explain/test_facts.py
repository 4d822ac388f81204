import re

import numpy as np
import pytest

from rpht_bench.explain.facts import collect_facts
from rpht_bench.explain.figure import make_figure
from rpht_bench.explain.fit import fit_first_run, load_data
from rpht_bench.explain.text import explanation
from rpht_bench.spec.plan import Overrides

CLASSIFIERS = [
    *("rphs-mcgd", "rphs-gand", "rphs-stepwise", "multisieving", "rsl-cc", "p-rphs", "op-rphs"),
    *("rphs-plus", "rphs-kernel"),
]


def fitted(name, method, **settings):
    loaded = load_data(name, method, None, {})
    _, fit = fit_first_run(name, loaded, method, "strengthened", Overrides(settings=settings))
    return fit, collect_facts(fit.learner, fit.parts)


def recursion_lines(text):
    """Each recursion's number, and its patterns in, learnt and left."""
    lines = re.findall(r"^ +(\d+) +(\d+) +(\d+) +(\d+) ", text, re.MULTILINE)
    return np.array(lines, dtype=int)


@pytest.mark.slow
@pytest.mark.parametrize("method", [*CLASSIFIERS, "recursive-som", "recursive-hon"])
def test_every_recursive_method_accounts_for_every_pattern(method):
    fit, facts = fitted("iris", method)
    train = fit.parts.train
    for decomposition in facts.decompositions:
        recursions = decomposition.recursions
        assert [step.entered for step in recursions[1:]] == [step.left for step in recursions[:-1]]
        assert (recursions[0].entered, recursions[-1].left) == (len(train), 0)
        by_class = [sum(step.classes.get(c, 0) for step in recursions) for c in range(3)]
        assert by_class == np.bincount(train.y).tolist()
    if method in CLASSIFIERS:
        assert facts.perfect_error <= facts.unguarded_error < 20
        assert sum(step.n_scored for step in recursions) == len(fit.parts.validation)
    else:
        assert facts.perfectly_merged <= facts.misassigned
    printed = recursion_lines(explanation("title", fit.parts, facts))
    assert len(printed) == sum(len(module.recursions) for module in facts.decompositions)
    titles = [axes.get_title() for axes in make_figure("title", fit.parts, facts).axes]
    assert any(f"Recursion 1: {recursions[0].learnt} of {len(train)}" in title for title in titles)


def test_perfect_routing_misses_only_what_every_subnetwork_misses():
    fit, facts = fitted("glass", "rphs-mcgd", recursions=2, centre=False)
    test, experts = fit.parts.test, fit.learner.ensemble_.experts
    answers = [e.model.scores(test.X.astype(np.float32), 6).argmax(axis=1) for e in experts]
    missed = (answers[0] != test.y) & (answers[1] != test.y)
    assert 0 < facts.perfect_error == pytest.approx(100 * missed.mean())
    assert facts.perfect_error < facts.unguarded_error


def test_the_recursions_validation_errors_add_up_to_what_the_guard_saw():
    fit, facts = fitted("glass", "op-rphs")
    assert [module.module_classes for module in facts.decompositions] == [[c] for c in range(6)]
    for module in facts.decompositions:
        wrong = sum(step.error * step.n_scored for step in module.recursions if step.n_scored)
        assert wrong / len(fit.parts.validation) == pytest.approx(module.guard.ensemble)
        assert module.guard.fell_back == (module.guard.base <= module.guard.ensemble)
    text = explanation("title", fit.parts, facts)
    assert text.count("Guard: fell back") == round(6 * fit.learner.fell_back_) > 0
    assert re.search(rf"with the guard +{facts.error:.1f}%", text)


def test_a_kernel_machines_lines_are_not_given_the_embeddings_units():
    _, facts = fitted("iris", "rphs-plus", units=8, min_steps=10, sample_size=20)
    assert {step.units for step in facts.decompositions[0].recursions} == {None}


def test_a_clusterer_that_sampled_says_so():
    fit, facts = fitted("iris", "recursive-som", max_patterns=40)
    text = explanation("title", fit.parts, facts)
    assert "sample of 40" in text
    assert recursion_lines(text)[:, 2].sum() == 40


@pytest.mark.slow
def test_the_figure_names_its_axes_after_two_features():
    fit, facts = fitted("two-spiral", "rphs-mcgd")
    first = make_figure("title", fit.parts, facts).axes[0]
    assert (first.get_xlabel(), first.get_ylabel()) == tuple(fit.parts.split.data.features)
