import click
import pytest
from click.testing import CliRunner

from rpht_bench.cli.options import given_test_option, with_read_options
from rpht_bench.tabular.options import ReadOptions


@click.command()
@given_test_option
@with_read_options
def command(read_options):
    return read_options


def given(*arguments):
    return command.main(list(arguments), standalone_mode=False)


def test_only_the_options_that_were_given_are_passed_on():
    assert given() == {}
    assert given("--shuffle") == {"shuffle": True}
    assert given("--no-header", "--skip-rows", "0") == {"header": False, "skip_rows": 0}


def test_the_options_are_the_keys_of_a_spec():
    line = "--target y --task REGRESSION --group g --copies random --header --skip-rows 2"
    line += " --decimal , --day-first --sheet 1 --test t.csv --keep k --categorical c"
    line += " --time day --encoding cp1251 --missing -999 --year-first"
    reading = given(*line.split(), "--drop", "a, b", "--drop", "d")
    assert ReadOptions(**reading).given == reading
    not_given = {"sample", "sizes", "shuffle", "resimulate"}
    assert set(reading) == set(ReadOptions.model_fields) - not_given
    assert (reading["drop"], reading["task"]) == (["a", "b", "d"], "regression")


@pytest.mark.parametrize("line", ["--skip-rows -1", "--copies apart", "--decimal ;"])
def test_a_bad_value_is_bad_input(line):
    assert CliRunner().invoke(command, line.split()).exit_code == 2
