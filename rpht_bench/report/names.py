"""The labels under which pages, tables and figures show methods and data sets.

CSV files and the terminal keep the names that a user types.
"""

from dataclasses import dataclass

from rpht_bench.loading.catalogue import cards
from rpht_bench.methods.registry import METHODS
from rpht_bench.results.provenance import Provenance


def method_label(name: str, provenance: Provenance | None = None) -> str:
    """Return the label that the results record, or else the built-in method's, or else the name."""
    record = provenance.methods.get(name) if provenance else None
    if record and record.label:
        return record.label
    entry, bracket, settings = name.partition(" [")  # as in `cbp [inputs: raw]`
    is_built_in = entry in METHODS and (record is None or record.use in METHODS)
    return METHODS[entry].label + bracket + settings if is_built_in else name


def dataset_label(name: str, provenance: Provenance | None = None) -> str:
    """Return the label that the results record, or else the bundled card's, or else the name."""
    record = provenance.datasets.get(name) if provenance else None
    if record and record.label:
        return record.label
    return (name in cards() and cards()[name].label) or name


@dataclass(frozen=True)
class Names:
    """Names methods and data sets by their labels or, without a provenance, as they are typed."""

    provenance: Provenance | None = None

    def method(self, name: str) -> str:
        return method_label(name, self.provenance) if self.provenance else name

    def dataset(self, name: str) -> str:
        return dataset_label(name, self.provenance) if self.provenance else name


AS_TYPED = Names()
