"""Read a spec's `claims` file, and check it against what the spec runs."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rpht_bench.data.dataset import Dataset
from rpht_bench.errors import unknown
from rpht_bench.results.folder import RUN_COLUMNS
from rpht_bench.spec.model import Spec, first_error
from rpht_bench.spec.plan import Cell
from rpht_bench.stats.claim_model import Claim
from rpht_bench.tasks import task_named
from rpht_bench.yaml_file import read_yaml


def read_claims(
    path: Path, spec: Spec, cells: list[Cell], data: dict[str, Dataset]
) -> dict[str, Any]:
    """Return the content of a claims file, once every name in it is known to the spec."""
    file = read_yaml(path)
    if not isinstance(file.content, dict):
        problem = "a claims file must map each claim's name to its `statement` and `compare`"
        raise file.error([], problem)
    # A method that was not selected may have no cells, but a claim can still name it.
    methods = [entry.result_name for entry in spec.methods if not entry.grid]
    methods += [cell.name for cell in cells]
    columns = list(RUN_COLUMNS)
    for dataset in data.values():
        columns += task_named(dataset.task).columns

    for name, entry in file.content.items():
        try:
            claim = Claim.model_validate(entry)
        except ValidationError as invalid:
            error = first_error(invalid)
            place = [name, *error["loc"]]
            problem = f"{'.'.join(map(str, place))}: {error['msg'].lower()}"
            raise file.error(place, problem) from None
        references = [("data set", dataset, spec.dataset_names) for dataset, _ in claim.names()]
        references += [("method", method, methods) for _, method in claim.names()]
        references += [("metric", metric, columns) for metric in claim.metrics()]
        for kind, given, valid in references:
            if given not in valid:
                raise file.error([name], f"{name}: {unknown(kind, given, valid)}")
    return file.content
