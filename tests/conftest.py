import pytest

from rpht_bench.spec.plan import Overrides
from rpht_bench.spec.planner import Planner

pytest_plugins = ["command_fixtures", "result_fixtures"]  # in tests/support


@pytest.fixture
def plan_of(tmp_path):
    def plan(text, setup="strengthened", **overrides):
        (tmp_path / "spec.yaml").write_text(text)
        return Planner.from_file(tmp_path / "spec.yaml", Overrides(**overrides)).plan(setup)

    return plan
