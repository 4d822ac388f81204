"""`rpht-bench list` and `rpht-bench describe`."""

import click


@click.command("list")
@click.argument("kind", type=click.Choice(["datasets", "methods", "experiments"], False))
def list_names(kind: str) -> None:
    """List what is bundled."""
    from rpht_bench.report.descriptions import listing

    click.echo(listing(kind))


@click.command()
@click.argument("name")
def describe(name: str) -> None:
    """Show a method's parameters, a data set's card, or an experiment's spec."""
    from rpht_bench.report.descriptions import description

    click.echo(description(name))
