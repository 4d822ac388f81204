"""Load the data sets that a spec names, each of them once."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import prepare
from rpht_bench.data.splits import Protocol
from rpht_bench.loading import catalogue
from rpht_bench.loading.files import load_file
from rpht_bench.loading.repositories import load_openml, load_rdataset
from rpht_bench.methods.pickled import unsaved_value
from rpht_bench.paths import located
from rpht_bench.spec.model import DatasetEntry, Spec
from rpht_bench.spec.plan import DATA_SETTINGS
from rpht_bench.tabular.readers.formats import NamedFrame


class DatasetLoader:
    """Load a spec's data sets on demand, and keep them. `Planner` describes the parameters."""

    def __init__(
        self,
        spec: Spec,
        folder: Path,
        datasets: Mapping[str, tuple[Dataset, Protocol]],
        unsaved: Mapping[str, Any],
    ) -> None:
        self._spec, self._folder, self._unsaved = spec, folder, unsaved
        # The key is a data set's name and the repr of its `DATA_SETTINGS`, which are empty here.
        self._loaded = {(name, "{}"): loaded for name, loaded in datasets.items()}
        self._shapes: dict[tuple[str, str], tuple[int, ...]] = {}

    def load(self, entry: DatasetEntry, settings: dict[str, Any]) -> tuple[Dataset, Protocol]:
        """Load a data set, under any of the spec's or these settings that change its splits."""
        settings = self._spec.params | settings
        options = {name: settings[name] for name in DATA_SETTINGS if name in settings}
        key = entry.result_name, repr(options)
        if key not in self._loaded:
            self._loaded[key] = self._read(entry, entry.read_options | options)
        return self._loaded[key]

    @property
    def by_fingerprint(self) -> dict[str, Dataset]:
        """Every data set that has been loaded so far."""
        return {data.fingerprint: data for data, _ in self._loaded.values()}

    def shape(self, data: Dataset, protocol: Protocol) -> tuple[int, ...]:
        """Return the numbers of training rows, encoded features and classes."""
        key = data.fingerprint, repr(protocol)
        if key not in self._shapes:
            first_split = prepare(protocol.split(data, seed=0, repeat=0, fold=0), "none")
            self._shapes[key] = (*first_split.train.X.shape, len(data.classes))
        return self._shapes[key]

    def locate(self, name: str) -> Path:
        """Return the location of a file that the spec names."""
        path = located(name, self._folder)
        # `compare` plans before the spec's folder exists, so a path through it cannot be opened.
        return path if self._folder.is_dir() else path.resolve()

    def _read(self, entry: DatasetEntry, options: dict[str, Any]) -> tuple[Dataset, Protocol]:
        """Read a data set from the source that its entry names."""
        options = options | {"folds": self._spec.folds}
        if entry.test:
            options["test"] = self.locate(entry.test)
        if entry.path is not None:
            return load_file(self.locate(entry.path), **options)
        if entry.frame is not None:
            frame = unsaved_value(entry.frame, self._unsaved)
            return load_file(NamedFrame(entry.result_name, frame), **options)
        if entry.rdatasets is not None:
            return load_rdataset(entry.rdatasets, **options)
        if entry.openml is not None:
            return load_openml(entry.openml, **options)
        return catalogue.load(entry.result_name, **options)
