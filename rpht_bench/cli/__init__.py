"""The command line, one module a command. Each imports the rest late, so `--help` is instant."""

import io
import sys
from typing import Any

import click

from rpht_bench.cli.compare import compare
from rpht_bench.cli.describe import describe, list_names
from rpht_bench.cli.explain import explain
from rpht_bench.cli.predict import predict
from rpht_bench.cli.report import report
from rpht_bench.cli.run import run
from rpht_bench.cli.verify import verify
from rpht_bench.errors import InputError


class _Commands(click.Group):
    def main(self, *arguments: Any, **keywords: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):  # cp1252, for one, has no ξ
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*arguments, **keywords)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            message, code = f"Error: {error}", 2
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            message, code = f"Error: {error}. Put that right, and the same command carries on.", 1
        except KeyboardInterrupt:
            message, code = "Stopped. Finished runs are stored; the same command carries on.", 130
        click.echo(message, err=True)
        raise SystemExit(code)


@click.group(
    cls=_Commands,
    commands=[run, compare, predict, explain, report, verify, list_names, describe],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="rpht-bench")
def main() -> None:
    """Reproduce the tables of the RPHT thesis and the MOLA paper, and run studies of your own.

    Exit codes: 0, all ran; 1, a run failed or verify found a difference; 2, bad input.
    """
