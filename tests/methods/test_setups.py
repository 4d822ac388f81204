"""A setup reaches a user's subclass of a papers' learner."""

from pathlib import Path
from pkgutil import resolve_name

import pytest

from rpht_bench.errors import InputError
from rpht_bench.methods.registry import METHODS
from rpht_bench.methods.setups import setup_for
from rpht_bench.methods.user_code import isolated

pytestmark = pytest.mark.usefixtures("in_empty_folder")

SUBCLASSES = """
import rpht_bench as rb

class Same(rb.RPHSClassifier):
    pass

class Declared(rb.RPHSClassifier):
    optimizer = "rprop"
    gene_range: float = rb.param(3.0, "of the weights")

class Inherited(Declared):
    pass

class Keywords(rb.RPHSClassifier):
    def __init__(self, guard=True, **keywords):
        super().__init__(guard=guard, **keywords)

class Closed(rb.RPHSClassifier):
    def __init__(self):
        super().__init__()
"""


@pytest.fixture
def build(plan_of, tmp_path):
    (tmp_path / "mine.py").write_text(SUBCLASSES)

    def build(name, setup="faithful", params="{}"):
        entry = f"{{use: '{tmp_path / 'mine.py'}:{name}', params: {params}}}"
        (cell,) = plan_of(f"{{datasets: [iris], methods: [{entry}]}}", setup).cells
        return cell.method.build(seed=5)

    with isolated(tmp_path):  # or other tests would find this `mine` already imported
        yield build


@pytest.mark.parametrize("setup", ["faithful", "strengthened"])
@pytest.mark.parametrize("name", [n for n, m in METHODS.items() if m.in_papers and not m.params])
def test_an_empty_subclass_of_any_papers_learner_has_its_parameters(name, setup):
    ((task, path),) = METHODS[name].classes.items()
    parent, settings = resolve_name(path), setup_for(setup, task)
    same = type("Same", (parent,), {"__module__": __name__})
    expected = parent(**settings.params_for(name, parent)).get_params()
    assert same(**settings.params_for("mine.py:Same", same)).get_params() == expected


@pytest.mark.slow
def test_an_empty_subclass_gives_the_built_in_answers(cli, runs_of):
    Path("mine.py").write_text(SUBCLASSES)
    Path("same.yaml").write_text("""
datasets: [iris]
repeats: 1
setups: [faithful, strengthened]
params: {max_epochs: 20, max_hidden_units: 2}
methods: [rphs-mcgd, "mine.py:Same"]
""")
    cli("run same.yaml")
    passes = set()
    for folder in ("results/same", "results/same@faithful"):
        runs = runs_of(folder).set_index("method")[["error_pct", "log_loss", "passes"]]
        assert runs.loc["Same"].to_numpy().tolist() == runs.loc["rphs-mcgd"].to_numpy().tolist()
        passes.add(runs.passes.sum())
    assert len(passes) == 2


@pytest.mark.parametrize("name", ["Declared", "Inherited"])
def test_a_subclasss_default_wins_over_the_setup_but_not_over_the_spec(build, name):
    learner = build(name)
    assert (learner.optimizer, learner.gene_range, learner.guard) == ("rprop", 3, False)
    assert build(name, params="{optimizer: gd}").optimizer == "gd"


def test_the_setup_and_the_seed_pass_through_a_constructors_keywords(build):
    learner = build("Keywords")
    assert (learner.optimizer, learner.guard, learner.random_state) == ("gd", True, 5)


def test_a_constructor_that_shuts_the_setup_out_is_refused(build):
    assert build("Closed", "strengthened").optimizer == "rprop"
    with pytest.raises(InputError, match="constructor of Closed does not take"):
        build("Closed")


@pytest.mark.parametrize("distributor", ["op", "{use: op}"])
def test_a_distributor_is_resolved_in_the_setup_too(build, distributor):
    inner = build("Same", params=f"{{distributor: {distributor}}}").distributor
    assert (inner.optimizer, inner.new_units, inner.random_state) == ("gd", "nguyen-widrow", 5)
