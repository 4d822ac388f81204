import json
from dataclasses import replace
from types import SimpleNamespace

from rpht_bench.data.generators.toy_clusters import toy_b
from rpht_bench.data.preprocessing import prepare
from rpht_bench.data.splits import Whole
from rpht_bench.learners.clustering.hon import HONClusterer
from rpht_bench.learners.clustering.recursive_som import RecursiveSOMClusterer
from rpht_bench.learners.clustering.som import SOMClusterer
from rpht_bench.report.figures.clustering import plots
from rpht_bench.tasks.clustering import TASK


def drawn(data, **learners):
    parts = prepare(Whole().split(data, 0, 0, 0), "none")
    examples = {name: TASK.example(each.fit(data.X), parts) for name, each in learners.items()}
    results = SimpleNamespace(
        provenance=SimpleNamespace(datasets={"b": SimpleNamespace(task="clustering")}),
        examples=json.loads(json.dumps({"b": examples})),
    )
    return {plot.name: plot.figure.axes for plot in plots(results)}


def test_exactly_the_misassigned_patterns_are_ringed():
    data, som = toy_b(), SOMClusterer()
    [axes] = drawn(data, som=som)["clusters-b"]
    wrong = min((som.labels_ != data.y).sum(), (som.labels_ == data.y).sum())
    assert len(axes.collections[-1].get_offsets()) == wrong > 0
    assert axes.get_title() == f"som: {wrong} misassigned"


def test_unlabelled_data_get_every_figure():
    data = replace(toy_b(), y=None, classes=())
    figures = drawn(data, rul=RecursiveSOMClusterer(), hon=HONClusterer(order=3))
    panels = {name: len(axes) for name, axes in figures.items()}
    assert panels == {
        "clustering-data": 1,
        "clusters-b": 2,
        "partitions-rul": 4,
        "neuron-shapes": 1,
    }


def test_no_finished_run_means_no_figure():
    assert drawn(toy_b()) == {}
