"""`rpht-bench explain`."""

from pathlib import Path
from typing import Any

import click

from rpht_bench.cli.messages import dataset_summary, note
from rpht_bench.cli.options import (
    FOLDER,
    given_test_option,
    parse_settings,
    set_option,
    with_read_options,
)


@click.command()
@click.argument("name", metavar="DATA")
@click.option(
    "--method",
    metavar="NAME",
    help="The recursive classifier or clusterer to fit.  "
    "[default: rphs-mcgd, or recursive-som for clustering]",
)
@click.option(
    "--setup",
    metavar="NAME",
    default="strengthened",
    show_default=True,
    help="How to configure the method: `faithful` follows the papers, and `strengthened` uses "
    "modern training.",
)
@set_option
@click.option(
    "--seed",
    type=click.IntRange(0),
    metavar="N",
    default=0,
    help="The seed for the split and the method.  [default: 0]",
)
@click.option(
    "--clusters",
    type=click.IntRange(2),
    metavar="N",
    help="Find this many clusters in a table that has no labels.",
)
@click.option(
    "--out",
    type=FOLDER,
    default="results",
    show_default=True,
    help="The results directory. The figure is written to its explain/ folder.",
)
@given_test_option
@with_read_options
def explain(
    name: str,
    method: str | None,
    setup: str,
    settings: tuple[str, ...],
    seed: int,
    clusters: int | None,
    out: Path,
    read_options: dict[str, Any],
) -> None:
    """Fit a recursive method once, and show what each recursion learnt.

    A recursive method learns some of the training rows, sets them aside, and repeats on the rest.
    Each such round is a recursion.

    DATA is a file, or the name of a bundled data set.
    """
    from rpht_bench.explain.facts import collect_facts
    from rpht_bench.explain.figure import save_figure
    from rpht_bench.explain.fit import fit_first_run, load_data
    from rpht_bench.explain.text import explanation
    from rpht_bench.spec.plan import DATA_SETTINGS, Overrides

    params = parse_settings(settings) | ({"n_clusters": clusters} if clusters else {})
    read_options |= {key: params.pop(key) for key in DATA_SETTINGS if key in params}
    data, protocol = load_data(name, method, params.get("n_clusters"), read_options)
    note(dataset_summary(name, data) + "\n")
    overrides = Overrides(seed=seed, settings=params, out=out)
    cell, fit = fit_first_run(name, (data, protocol), method, setup, overrides)
    facts = collect_facts(fit.learner, fit.parts)

    # The title names the settings, so that the figures of two fits can be told apart.
    details = [setup, f"scaling {cell.scaling}"]
    details += [setting for setting in settings if not setting.startswith("scaling")]
    details += [f"seed {seed}"] if seed else []
    title = f"{cell.name} on {cell.dataset} ({', '.join(details)})"
    click.echo(explanation(title, fit.parts, facts))
    stem = f"{Path(name).stem}-{cell.name}-{setup}"
    png, pdf = save_figure(out / "explain", stem, title, fit.parts, facts)
    note(f"\nFigure: {png}, and {pdf.name} beside it")
