"""What a caller can add to an experiment's report, such as the values that a paper printed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rpht_bench.report.text_table import TextTable


@dataclass(frozen=True)
class Section:
    """A titled table on a page, with what it shows and how it was made."""

    title: str
    method: str
    finding: str
    table: TextTable
    sources: Sequence[str] = ()  # the folders of the runs behind it


@dataclass(frozen=True)
class FigureOptions:
    """How to draw one kind of figure."""

    citation: str = ""  # a sentence that starts the caption
    methods: Sequence[str] = ()  # if any, a figure of the first run shows only these, in order
    name: str = ""  # replaces the file's name, for a kind that gives a single figure


@dataclass(frozen=True)
class Extras:
    """Additions to an experiment's page, figures and terminal output. The default adds nothing."""

    # By (data set, method): a published value of the ranking metric, and where it was printed.
    printed: Mapping[tuple[str, str], tuple[float, str]] = field(default_factory=dict)
    sections: Sequence[Section] = ()
    suite_note: str = ""  # follows the finding over all data sets
    # The kinds of figure to draw. None means every kind that the results allow.
    figures: Mapping[str, FigureOptions] | None = None
    summary: Section | None = None  # starts the page, and ends the terminal's output


NO_EXTRAS = Extras()
