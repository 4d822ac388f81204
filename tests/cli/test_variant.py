"""`--set` says what it changed, and compares the variant with the default."""

from pathlib import Path

import pandas as pd
import pytest

from rpht_bench import load_results
from rpht_bench.spec.model import parse_spec
from rpht_bench.spec.plan import Overrides
from rpht_bench.spec.planner import Planner
from rpht_bench.stats.variant import against_default
from rpht_bench.yaml_file import parse_yaml

RUN = "run a.yaml --repeats 1"


@pytest.fixture(autouse=True)
def spec(in_empty_folder):
    Path("a.yaml").write_text("{datasets: [iris], methods: [1nn, linear]}")


def errors(folder):
    return load_results(folder).runs.query("method == 'linear'").error_pct.to_numpy()


@pytest.mark.reported
@pytest.mark.slow
def test_the_default_is_trained_and_compared_on_the_same_splits(cli):
    assert "12 to do" in cli(f"{RUN} --set C=0.001 --dry-run").stdout
    output = cli(f"{RUN} --set C=0.001").stdout
    assert "C from 1.0 to 0.001 in linear." in output
    assert not Path("results/a").exists()
    assert "0 to do" in cli(RUN).stderr

    folder = Path("results/a@strengthened+C-0.001")
    [row] = pd.read_csv(folder / "variant.csv").itertuples()
    assert (row.method, row.runs) == ("linear", 4)
    assert row.default == pytest.approx(errors("results/a").mean())
    assert row.effect == pytest.approx((errors(folder) - errors("results/a")).mean())
    assert "C from 1.0 to 0.001 in Linear." in (folder / "report.html").read_text("utf-8")


@pytest.mark.slow
def test_without_the_default_the_output_says_how_to_get_it(cli):
    result = cli(f"{RUN} --set C=0.001 --skip-default")
    assert "from 1.0 to 0.001" in result.stdout
    assert "without --skip-default" in " ".join(result.stdout.split())
    assert "8 to do" in cli(f"{RUN} --methods linear --repeats 2 --dry-run").stdout


def test_a_setting_that_changes_nothing_is_named(cli):
    assert "C=1.0 changes nothing" in cli(f"{RUN} --set C=1.0").stdout
    assert not list(Path("results").glob("*/default"))
    ignored = cli(f"{RUN} --set max_iter=999").stdout
    assert "identical" in ignored
    assert "change no score" in ignored


@pytest.mark.parametrize(
    ("method", "settings", "replaced", "is_paired"),
    [
        ("svm", {"C": 5}, "a tuned value", True),
        ("{use: linear, grid: {C: [1, 2]}}", {"C": 5}, "1 or 2", False),
        ("{use: rphs-mcgd, params: {base: {use: linear, params: {C: 3}}}}", {"C": 5}, "3", True),
        ("{use: rphs-mcgd, params: {base: linear}}", {"C": 1.0}, None, False),
        ("linear", {"scaling": "none"}, "standard", True),
        ("linear", {"sizes": [50, 50, 50]}, "the data set's own", False),
    ],
)
def test_the_replaced_value_is_found_wherever_it_was(method, settings, replaced, is_paired):
    file = parse_yaml(f"{{datasets: [iris], methods: [{method}]}}", Path("a.yaml"))
    plan = Planner(parse_spec(file), Overrides(settings=settings)).plan()
    [values] = plan.replaced.values()
    assert next(iter(values.values()), None) == replaced
    assert (plan.default is not None) == is_paired


def test_a_change_that_the_guard_hides_is_tested_unguarded(store, around):
    base = around(9)

    def scores(unguarded):
        return {"d": {"m": {"error_pct": base, "unguarded_error_pct": unguarded, "fell_back": 1}}}

    store("e/default", scores(around(12)))
    replaced = {"population": {"m": "50"}}
    tests = against_default(store("e", scores(around(25)), replaced=replaced))
    assert tests.verdict.tolist() == ["identical", "worse"]
    assert tests.effect.tolist() == pytest.approx([0, 13])
    assert against_default(store("e", scores(around(25)), replaced=replaced, seed=1)).empty
    assert against_default(store("e", scores(around(25)))).empty
