"""`rpht-bench explain`."""

from pathlib import Path
from typing import Any

import click

from rpht_bench.cli.reading import given_test_option, reading_options
from rpht_bench.cli.running import FOLDER, parse_settings, set_option


@click.command()
@click.argument("name", metavar="DATA")
@click.option(
    "--method",
    metavar="NAME",
    help="A recursive classifier or clusterer.  [default: rphs-mcgd, or recursive-som]",
)
@click.option(
    "--setup", metavar="NAME", default="strengthened", show_default=True, help="Or faithful."
)
@set_option
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--clusters", type=click.IntRange(2), help="For clustering without labels.")
@click.option(
    "--out",
    type=FOLDER,
    default="results",
    show_default=True,
    help="Gets explain/, for the figure.",
)
@given_test_option
@reading_options
def explain(
    name: str,
    method: str | None,
    setup: str,
    settings: tuple[str, ...],
    seed: int,
    clusters: int | None,
    out: Path,
    reading: dict[str, Any],
) -> None:
    """Show what each recursion of one fit learnt. DATA is a bundled name or a file."""
    from rpht_bench.cli.messages import note, what_was_read
    from rpht_bench.explain.facts import gather
    from rpht_bench.explain.figure import draw
    from rpht_bench.explain.fit import fit_once, load_for
    from rpht_bench.explain.text import explanation
    from rpht_bench.files import Folder
    from rpht_bench.report.figures.style import file_stem
    from rpht_bench.spec.plan import DATA_SETTINGS, Overrides

    given = parse_settings(settings) | ({"n_clusters": clusters} if clusters else {})
    reading |= {key: given.pop(key) for key in DATA_SETTINGS if key in given}
    loaded = load_for(name, method, given.get("n_clusters"), reading)
    note(what_was_read(name, loaded[0]) + "\n")
    fit = fit_once(name, loaded, method, setup, Overrides(seed=seed, settings=given))
    facts = gather(fit.learner, fit.parts)
    title = f"{fit.cell.name} on {fit.cell.dataset} ({setup}, scaling {fit.cell.scaling})"
    click.echo(explanation(title, fit.parts, facts))

    folder = Folder(out / "explain")
    stem = file_stem(f"{Path(name).stem}-{fit.cell.name}-{setup}")
    files = draw(title, fit.parts, facts)
    written = {kind: folder.write(f"{stem}.{kind}", content) for kind, content in files.items()}
    note(f"\nFigure: {folder.path / written['png']}, and {written['pdf']} beside it")
