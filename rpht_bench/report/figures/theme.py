"""Label and colour an experiment's methods in the same way in all its figures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rpht_bench.report.figures.style import GREY, MARKERS, PALETTE, distinct, short
from rpht_bench.report.names import Names
from rpht_bench.report.wording import extremes, listed
from rpht_bench.results.provenance import Provenance


@dataclass(frozen=True)
class Theme(Names):
    """Gives each of an experiment's methods one label and one colour in all its figures."""

    provenance: Provenance

    def short_method(self, name: str) -> str:
        return short(self.method(name))

    def short_dataset(self, name: str) -> str:
        return short(self.dataset(name))

    def short_methods(self, names: Iterable[str]) -> list[str]:
        """Label the methods of one figure, keeping the shortened labels distinct."""
        return distinct(map(self.method, names))

    def extremes(self, values: Mapping[str, float], unit: str = "") -> str:
        """Give the lowest and the highest of the methods' values, and name those methods."""
        return extremes(values, self.method, unit=unit)

    def on_each(self, texts: Mapping[str, str]) -> str:
        """Join a phrase for each data set, as in "5% on IRIS and 8% on WINE"."""
        phrases = [f"{text} on {self.dataset(dataset)}" for dataset, text in texts.items()]
        is_simple = not any(" " in text for text in texts.values())
        return listed(phrases) if is_simple else "; ".join(phrases)

    def colour(self, method: str) -> str:
        """Colour methods in the spec's order. One with a role, such as the dummy, is grey."""
        coloured = [name for name, record in self.provenance.methods.items() if not record.role]
        return PALETTE[coloured.index(method) % len(PALETTE)] if method in coloured else GREY

    def marks(self, methods: Iterable[str]) -> dict[str, dict[str, Any]]:
        """Style a marker for each method in one figure. Methods of one colour differ in shape."""
        marks: dict[str, dict[str, Any]] = {}
        for index, method in enumerate(dict.fromkeys(methods)):
            colour = self.colour(method)
            taken = [mark["marker"] for mark in marks.values() if mark["color"] == colour]
            start = index % len(MARKERS)
            marker = min(MARKERS[start:] + MARKERS[:start], key=taken.count)
            marks[method] = {"color": colour, "marker": marker, "linestyle": ""}
        return marks
