"""The command line. Each command has a module, and imports late so that `--help` is instant."""

import io
import sys
import warnings
from typing import Any

import click

from rpht_bench.cli.compare import compare
from rpht_bench.cli.describe import describe, list_names
from rpht_bench.cli.explain import explain
from rpht_bench.cli.papers import claims, table
from rpht_bench.cli.predict import predict
from rpht_bench.cli.report import report
from rpht_bench.cli.run import run
from rpht_bench.cli.verify import verify
from rpht_bench.errors import InputError


def _format_warning(message: Warning | str, *place: Any, **more: Any) -> str:
    return f"Warning: {message}\n"


class _Commands(click.Group):
    """A group of commands that turns errors into short messages and exit codes."""

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # some encodings, such as cp1252, have no ξ
            sys.stdout.reconfigure(errors="backslashreplace")
        warnings.formatwarning = _format_warning
        return super().main(*arguments, **keywords)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            message, code = f"Error: {error}", 2
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            message, code = f"Error: {error}. Once that is fixed, the same command carries on.", 1
        except KeyboardInterrupt:
            message, code = "Stopped. Finished runs are stored; the same command carries on.", 130
        click.echo(message, err=True)
        raise SystemExit(code)


@click.group(
    cls=_Commands,
    commands=[claims, table, run, compare, predict, explain, report, verify, list_names, describe],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="rpht-bench")
def main() -> None:
    """Reproduce the tables of a thesis and a paper on machine learning, and run your own studies.

    The thesis is Recursive Pattern Based Hybrid Training, and the paper is Observational Learning
    with Modular Networks. To start, try `rpht-bench claims` or `rpht-bench table 4.2`, which train
    nothing, or `rpht-bench compare FILE` on your own data.

    The exit code is 0 on success, 1 if a run failed or `verify` found a difference, 2 for bad
    input, and 130 after Ctrl-C.
    """
