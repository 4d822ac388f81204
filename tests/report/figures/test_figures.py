"""What each figure draws, read back from its axes."""

import re
from itertools import combinations

import numpy as np
import pytest
from matplotlib.figure import Figure

from rpht_bench.files import Folder
from rpht_bench.report.build import build_experiment
from rpht_bench.report.extras import NO_EXTRAS, Extras, FigureOptions
from rpht_bench.report.figures import experiment
from rpht_bench.report.figures.clustering import matched
from rpht_bench.report.figures.style import Plot, file_stem, render, styled
from rpht_bench.report.figures.theme import Theme
from rpht_bench.report.gallery import save_figures
from rpht_bench.stats.leaderboard import leaderboards
from rpht_bench.stats.suite import suites

POINTS = {"points": [[0, 0], [1, 0], [9, 1], [8, 1]], "axes": ["input 1", "input 2"]}
CLUSTERS = POINTS | {
    **{"clusters": [0, 0, 1, 0], "classes": [1, 1, 0, 0], "misassigned": [0, 0, 0, 1]},
    **{"misassigned_count": 1, "levels": [0, 1, 0, 1], "owners": [0, 2, 1, 2]},
    "shapes": {"extent": [0, 9, 0, 1], "orders": [2], "remoteness": [[[0, 3], [5, 9]]]},
}
SUBSETS = POINTS | {
    **{
        "classes": [0, 1, 0, 1],
        "subsets": [0, 0, 1, 1],
        "curve": {"step": [1, 9], "error": [1, 0]},
    },
    "regions": {"extent": [0, 9, 0, 1], "classes": [[0, 1], [0, 1]]},
}
LINE = np.linspace(-1, 1, 21)
SURFACE = {
    **{"true": [1, 2, 3], "predicted": [1.5, 2, 2]},
    "mesh": {
        **{"axes": [LINE.tolist()] * 2, "fitted": np.add.outer(LINE, LINE).tolist(), "true": None},
        **{"points": POINTS["points"], "clusters": [0, 0, 1, 1]},
    },
}
CURVE = {
    **{"x": [1, 2, 3], "y": [1, 2, 3], "certified": [1, 2, 3], "fitted": [1, None, 99]},
    **{"recursion": [0, 0, 1], "history": {"evaluations": [10, 100], "error": [9, 1]}},
}
PLOT_DATA = {
    "classification": SUBSETS,
    "clustering": CLUSTERS,
    "curve": CURVE,
    "regression": SURFACE,
}


def plots_of(results, extras=NO_EXTRAS):
    boards = leaderboards(results)
    with styled():
        return {
            plot.name: plot
            for plot in experiment.plots(boards, suites(boards), results.plot_data, extras)
        }


def key_of(plot):
    return [text.get_text() for text in plot.figure.legends[0].get_texts()]


@pytest.fixture
def one_method(store):
    """A user's experiment of one method, with this example."""

    def make(task, example=None, features=("height", "width")):
        examples = {"d": {"m": example or PLOT_DATA[task]}}
        results = store("e", {"d": {"m": [0.5, 0.6]}}, task=task, examples=examples, bundled=False)
        record = results.provenance.datasets["d"]
        record.features, record.facts["sigma"] = list(features), 1.0
        record.class_counts = {"oak": 2, "elm": 2} if task.startswith("cl") else {}
        return results

    return make


@pytest.mark.parametrize(
    ("task", "names"),
    [
        ("classification", "training-curves regions"),
        ("clustering", "clustering-data clusters-d partitions-m neuron-shapes"),
        ("curve", "fitted-curves curve-training"),
        ("regression", "predictions-d surface-d"),
    ],
)
def test_every_figure_has_a_key_and_a_finding_and_a_users_cites_no_paper(one_method, task, names):
    plots = plots_of(one_method(task))
    assert list(plots) == ["errors", *names.split()]
    for plot in plots.values():
        assert key_of(plot)
        assert re.search(r"\d", plot.finding)
        assert not re.search("Figure|thesis|paper", plot.title + plot.caption)


def test_the_regions_key_names_classes_and_shading(one_method):
    assert key_of(plots_of(one_method("classification"))["regions"]) == [
        *("subset 1", "subset 2", "class oak", "predicts class oak"),
        *("class elm", "predicts class elm"),
    ]


def test_exactly_the_misassigned_patterns_are_ringed(one_method):
    [axes] = plots_of(one_method("clustering"))["clusters-d"].figure.axes
    oaks, _, rings = (line.get_xydata().tolist() for line in axes.lines)
    assert (oaks, rings) == ([[9, 1]], [[8, 1]])
    assert axes.get_title("left") == "m: 1 misassigned"


def test_a_cluster_takes_the_colour_of_its_class():
    classes = [0, 0, 1, 1, 2, 2]
    assert matched([2, 2, 0, 0, 1, 0], classes).tolist() == [0, 0, 1, 1, 2, 1]
    assert matched([0, 0, 3, 3, 1, 1], classes).tolist() == classes
    assert matched([0, 0, 0, 1, 1, 1], [2, 2, 2, 0, 0, 1]).tolist() == [2, 2, 2, 0, 0, 0]


def test_unlabelled_data_get_every_figure(one_method):
    example = {key: value for key, value in CLUSTERS.items() if not key.startswith(("cla", "mis"))}
    plots = plots_of(one_method("clustering", example))
    assert key_of(plots["clusters-d"]) == ["cluster 1", "cluster 2"]
    assert "largest cluster is 3 (m)" in plots["clusters-d"].finding
    assert all(plot.finding for plot in plots.values())


def test_a_curves_errors_are_in_sigmas_and_an_outlier_stays_on_the_panel(one_method):
    _, errors = plots_of(one_method("curve"))["fitted-curves"].figure.axes
    np.testing.assert_array_equal(
        [y for line in errors.lines for y in line.get_ydata()], [0, np.nan, 10]
    )


def test_predictions_are_drawn_against_actual_values_and_probes_are_numbered(one_method):
    plots = plots_of(one_method("regression"))
    [axes] = plots["predictions-d"].figure.axes
    assert axes.lines[1].get_xydata().tolist() == [[1, 1.5], [2, 2], [3, 2]]
    places = {text.get_text(): text.xy for text in plots["surface-d"].figure.axes[0].texts}
    centres = [places[number] for number in ("7", "9", "17", "19")]
    np.testing.assert_allclose(centres, [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)])


@pytest.mark.slow
def test_swapping_two_column_names_redraws_the_figure(one_method):
    images = []
    for features in (("height", "width"), ("width", "height")):
        results = one_method(
            "classification", {key: SUBSETS[key] for key in SUBSETS if key != "curve"}, features
        )
        assert plots_of(results)["regions"].figure.axes[0].get_xlabel() == features[0]
        build_experiment(results)
        images.append((results.folder / "figures" / "regions.png").read_bytes())
    assert images[0] != images[1]


def test_a_grid_draws_its_first_parameter_along_x_and_a_line_for_each_other_value(store, around):
    points = {f"m [k={k} w={w}]": {"k": k, "w": w} for k in (5, 1, 3) for w in ("flat", "steep")}
    scores = {name: around(point["k"] + len(point["w"])) for name, point in points.items()}
    methods = {name: {"use": "x:M", "entry": "m", "grid": point} for name, point in points.items()}
    plot = plots_of(store("e", {"d": scores}, methods=methods, bundled=False))["grid-m-k-w"]
    flat, steep = (line.get_xydata() for line in plot.figure.axes[0].lines)
    np.testing.assert_allclose([flat, steep], [[[1, 5], [3, 7], [5, 9]], [[1, 6], [3, 8], [5, 10]]])
    assert key_of(plot) == ["w=flat", "w=steep"]
    assert re.search(r"from 5\S* \(k=1, w=flat\) to 10\S* \(k=5, w=steep\)", plot.finding)


def test_a_grid_of_words_keeps_their_order(store, around):
    methods = {w: {"use": "x:M", "entry": "m", "grid": {"w": w}} for w in ("steep", "flat")}
    results = store("e", {"d": dict.fromkeys(methods, around(3))}, methods=methods)
    ticks = plots_of(results)["grid-m-w"].figure.axes[0].get_xticklabels()
    assert [tick.get_text() for tick in ticks] == ["steep", "flat"]


def test_the_caller_picks_the_methods_of_a_figure(store):
    scores, stored = dict.fromkeys("abc", (1, 2)), dict.fromkeys("abc", SURFACE)
    results = store("e", {"d": scores}, task="regression", examples={"d": stored})
    [plot] = plots_of(
        results, Extras(figures={"predictions": FigureOptions(methods="cxa")})
    ).values()
    assert [axes.get_title("left") for axes in plot.figure.axes] == ["c", "a"]


@pytest.mark.slow
def test_forty_data_sets_are_drawn_in_single_panels(store):
    def runs(error, seconds):
        return {"error_pct": [error - 0.5], "train_seconds": seconds, "predict_seconds": 0}

    scores = {
        f"d{i}": {"ours": runs(i, 1), "catboost": runs(2 * i, 10), "c": runs(2.1 * i, 5)}
        for i in range(1, 41)
    }
    plots = plots_of(store("e", scores, baseline="catboost"))
    assert {name: len(plot.figure.axes) for name, plot in plots.items()} == dict.fromkeys(
        ("cost", "errors", "ranks"), 1
    )
    np.testing.assert_allclose(plots["cost"].figure.axes[0].lines[1].get_xydata(), [[0.1, 0.5]])


def test_a_label_gets_a_font_that_has_it_or_the_caption_says_so(tmp_path):
    def plot(name, label):
        figure = Figure(figsize=(1, 1))
        figure.text(0, 0, label)
        return Plot(name, "", "", "", figure)

    unassigned = "\U000e0fff"
    plain, boxed = save_figures([plot("a", "σ $x рост"), plot("b", unassigned)], Folder(tmp_path))
    assert (plain.caption, "No installed font" in boxed.caption) == ("", True)


def test_a_captions_finding_follows_the_values_drawn(store):
    examples = {"d": {"a": SURFACE, "b": SURFACE | {"predicted": SURFACE["true"]}}}
    scores = {"d": {"a": [1, 2], "b": [3, 4]}, "e": {"a": [9, 9], "b": [3, 4]}}
    plots = plots_of(store("e", scores, task="regression", examples=examples))
    assert plots["errors"].finding == "The best mean is 1.50 (a) on d; 3.50 (b) on e."
    assert plots["predictions-d"].finding.endswith("from 0 (b) to 0.500 (a).")


def test_findings_measure_the_first_run(one_method):
    def findings(task, example=None):
        return {name: plot.finding for name, plot in plots_of(one_method(task, example)).items()}

    curves = findings("curve")  # one point is on the curve, one is at a pole, and one is far off
    assert "33% on d" in curves["fitted-curves"]
    assert "1σ (m) on d" in curves["curve-training"]
    assert "75% (m)" in findings("classification", SUBSETS | {"subsets": [0, 1, 1, 1]})["regions"]

    clusters = findings("clustering", CLUSTERS | {"classes": [1, 1, 1, 0]})
    assert "50% on d" in clusters["clustering-data"]
    assert "2 partitions (1 row misassigned)" in clusters["partitions-m"]

    assert "from -2 to 2" in findings("regression")["surface-d"]
    mesh = SURFACE["mesh"] | {"true": (np.add.outer(LINE, LINE) + 0.25).tolist()}
    assert "0.250 (m)" in findings("regression", SURFACE | {"mesh": mesh})["surface-d"]


@pytest.mark.slow
def test_long_labels_and_large_numbers_do_not_collide(store):
    run = {"true": [110_000, 450_000, 790_000], "predicted": [150_000, 400_000, 700_000]}
    scores = {f"a_method_with_a_rather_long_name_{i}": [1, 2] for i in range(4)}
    results = store(
        "e", {"d": scores}, task="regression", examples={"d": dict.fromkeys(scores, run)}
    )
    results.provenance.datasets["d"].target = "median value of owner-occupied homes (USD)"
    figure = plots_of(results)["predictions-d"].figure
    with styled():
        render(figure)
        boxes = []
        for axes in figure.axes:
            low, high = axes.get_xlim()
            ticks = [t for t in axes.get_xticklabels() if low <= t.get_position()[0] <= high]
            labels = [axes._left_title, axes.xaxis.label, *ticks]
            boxes += [label.get_window_extent(figure.canvas.get_renderer()) for label in labels]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_file_names_are_safe_and_distinct():
    stems = {file_stem(name) for name in ("a b", "a/b", "A-b", "a-b", "../a", "..", "é", "=<$")}
    assert len(stems) == 8
    assert all(re.fullmatch(r"[a-z0-9_][a-z0-9_-]*", stem) for stem in stems)


def test_methods_drawn_together_look_different(store):
    methods = {f"m{i}": [] for i in range(27)}
    marks = Theme(store("e", {"d": methods}).provenance).marks(methods)
    assert len({tuple(mark.values()) for mark in marks.values()}) == 27


def test_long_names_that_differ_in_the_middle_stay_apart(store):
    names = [f"mine [population=10 learnt={x} optimizer=rprop flat_spot=0.1]" for x in "abc"]
    plots = plots_of(store("e", {"d": {name: [1, 2] for name in names}}, bundled=False))
    ticks = [tick.get_text() for tick in plots["errors"].figure.axes[0].get_yticklabels()]
    assert ticks == key_of(plots["cost"]) == [f"mine … learnt={x} …" for x in "abc"]


def test_a_method_that_diverged_does_not_set_the_scale_for_the_rest(store):
    scores = {"d": {"a": [1, 2], "b": [2, 3], "wild": [1e9, 1e3]}}
    examples = {"d": {"wild": {"true": [1, 2, 3], "predicted": [1, 2, 1e5]}}}
    plots = plots_of(store("e", scores, task="regression", examples=examples, bundled=False))
    assert plots["errors"].figure.axes[0].get_xscale() == "log"
    assert plots["cost"].figure.axes[0].get_yscale() == "log"
    assert plots["predictions-d"].figure.axes[0].lines[1].get_ydata().tolist() == [1, 2, 5]


@pytest.mark.slow
def test_a_link_to_the_control_marks_its_two_ends(store):
    scores = {f"d{i}": {"a": [1], "b": [2], "c": [3]} for i in range(5)}
    plot = plots_of(store("e", scores, control="a"))["ranks"]
    links = [line for line in plot.figure.axes[0].lines if line.get_marker() == "o"]
    assert [list(line.get_xdata()) for line in links] == [[2, 1], [3, 1]]
