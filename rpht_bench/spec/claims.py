"""A spec's own `claims` file, checked against what the spec runs."""

from typing import Any

from pydantic import ValidationError

from rpht_bench.data.dataset import Dataset
from rpht_bench.errors import unknown
from rpht_bench.results.folder import RUN_COLUMNS
from rpht_bench.spec.cell import Cell
from rpht_bench.spec.model import Spec
from rpht_bench.stats.claim_model import Claim
from rpht_bench.tasks import task_named
from rpht_bench.yaml_file import YamlFile, read_yaml


def read_claims(
    spec_file: YamlFile, spec: Spec, cells: list[Cell], data: dict[str, Dataset]
) -> dict[str, Any]:
    file = read_yaml(spec_file.beside(str(spec.claims)))
    if not isinstance(file.content, dict):
        raise file.error(
            [], "a claims file maps each claim's name to its statement and comparisons"
        )
    datasets = [entry.label for entry in spec.datasets]
    methods = [
        *(entry.label for entry in spec.methods if not entry.grid),
        *(c.label for c in cells),
    ]
    columns = [*RUN_COLUMNS, *(c for each in data.values() for c in task_named(each.task).columns)]
    for name, entry in file.content.items():
        try:
            claim = Claim.model_validate(entry)
        except ValidationError as invalid:
            error = min(invalid.errors(), key=lambda each: each["type"] != "extra_forbidden")
            where = ".".join(map(str, (name, *error["loc"])))
            raise file.error([name, *error["loc"]], f"{where}: {error['msg'].lower()}") from None
        named = [
            *(("data set", dataset, datasets) for dataset, _ in claim.names()),
            *(("method", method, methods) for _, method in claim.names()),
            *(("metric", metric, columns) for metric in claim.metrics()),
        ]
        for kind, given, valid in named:
            if given not in valid:
                raise file.error([name], f"{name}: {unknown(kind, given, valid)}")
    return file.content
