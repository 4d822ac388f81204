"""`rpht-bench list` and `rpht-bench describe`."""

import click


@click.command("list")
@click.argument("kind", type=click.Choice(["datasets", "methods", "experiments"], False))
def list_names(kind: str) -> None:
    """List the bundled data sets, methods or experiments."""
    from rpht_bench.report.descriptions import listing

    click.echo(listing(kind))


@click.command()
@click.argument("name")
def describe(name: str) -> None:
    """Describe a method, a data set or an experiment.

    NAME is any name that `rpht-bench list` shows. A method is shown with its parameters, a data
    set with its source and licence, and an experiment with its spec.
    """
    from rpht_bench.report.descriptions import description

    click.echo(description(name))
