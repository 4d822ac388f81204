"""The look that all figures share, and how they are saved."""

import hashlib
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from math import ceil
from textwrap import fill
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, fontManager, get_font
from matplotlib.text import Text
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, ScalarFormatter
from PIL import Image

# Okabe and Ito's colours, then four of Paul Tol's muted scheme: all safe for colour blindness.
BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PINK, SKY, INDIGO, WINE = "#CC79A7", "#56B4E9", "#332288", "#882255"
OLIVE, TEAL, GREY, INK = "#999933", "#44AA99", "#8A8A8A", "#1F2328"
PALETTE = (BLUE, ORANGE, GREEN, VERMILION, PINK, SKY, INDIGO, WINE, OLIVE, TEAL)
MARKERS = "o^sDv<>PXp*"
_MAX_REDRAWS = 3

# matplotlib takes each character from the first of these fonts that has it.
_FONTS = (
    *("DejaVu Sans", "Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Zen Hei"),
    *("Noto Sans Devanagari", "Noto Sans Bengali", "Noto Sans Tamil", "Noto Sans Thai"),
    *("Droid Sans Fallback", "Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic", "Nirmala UI"),
)

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a `$` in a user's label is a dollar sign
    "text.hinting": "none",  # so the PNG spaces its letters evenly, and as the PDF does
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={list(PALETTE)})",
    "grid.color": "#E6E8EB",
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "figure.dpi": 125,
    "figure.constrained_layout.w_pad": 0.08,  # inches; keeps the ticks of two panels apart
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
}


@dataclass(frozen=True)
class Plot:
    """A figure, with what a page says about it."""

    name: str  # unique in its experiment; any text will do, as `file_stem` makes it safe
    title: str
    caption: str
    kind: str  # such as "errors" or "clusters"; figures of one kind differ only in their data
    figure: Figure
    finding: str = ""  # opens the caption in bold, and is measured on the values that are plotted


def file_stem(name: str) -> str:
    """Return `name` if it is safe in a path on any system, and else a unique safe version."""
    safe = re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")[:60]
    digest = hashlib.sha256(name.encode()).hexdigest()[:8]
    return name if safe == name else f"{safe}-{digest}".lstrip("-")


def panels(
    count: int, columns: int = 3, size: tuple[float, float] = (3.2, 2.8)
) -> tuple[Figure, list[Axes]]:
    """Make a figure of `count` panels in reading order, each of `size` inches."""
    columns = min(columns, count)
    rows = -(-count // columns)
    figure = Figure(figsize=(size[0] * columns, size[1] * rows), layout="constrained")
    grid = figure.add_gridspec(rows, columns)
    return figure, [figure.add_subplot(grid[i]) for i in range(count)]


def even_columns(count: int) -> int:
    """Choose three columns or four, whichever fills the rows of `count` panels more evenly."""
    return 3 if count in (5, 6, 9) else 4


def group_style(group: int) -> dict[str, Any]:
    """Style a class or a cluster. Ten colours and eleven markers tell 110 groups apart."""
    return {"color": PALETTE[group % len(PALETTE)], "marker": MARKERS[group % len(MARKERS)]}


def legend_below(figure: Figure, handles: Mapping[str, Artist]) -> None:
    """Add one legend for all panels, as wide as the figure allows."""
    names = distinct(handles)
    widths = sorted((0.65 + 0.07 * len(name) for name in names), reverse=True)  # in inches
    columns = max(1, sum(total <= figure.get_figwidth() for total in accumulate(widths)))
    columns = ceil(len(names) / ceil(len(names) / columns)) if names else 1  # fill the rows evenly
    legend = figure.legend(
        list(handles.values()), [" "] * len(names), loc="outside lower center", ncols=columns
    )
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(name)  # `legend` itself may drop a name that starts with an underscore


def distinct(texts: Iterable[str]) -> list[str]:
    """Shorten labels. Those that would then be equal drop the words that they share instead."""
    full = list(texts)
    shortened = [short(text) for text in full]
    shown = []
    for text, cut in zip(full, shortened, strict=True):
        clashing = [full[i].split() for i, other in enumerate(shortened) if other == cut]
        if len(clashing) == 1:
            shown.append(cut)
            continue
        first, *rest = text.split() or [""]
        kept = ["…" if all(word in words for words in clashing) else word for word in rest]
        shown.append(" ".join([first, *(word for word, _ in groupby(kept))]))
    return shown


def short(name: str) -> str:
    """Shorten a label to what a panel has room for."""
    line = " ".join(name.split())
    return line if len(line) <= 44 else f"{line[:16]}…{line[-27:]}"


@contextmanager
def styled() -> Iterator[None]:
    """Apply the report's style, whatever the user's matplotlibrc says. Draw and save inside it."""
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE | {"font.family": _installed_fonts()})
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def render(figure: Figure) -> dict[str, bytes]:
    """Render a PNG for the pages and a PDF for papers. The same figure gives the same bytes."""
    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        is_plain = isinstance(axis.get_major_formatter(), ScalarFormatter)
        if is_plain and np.abs(axis.get_view_interval()).max() >= 1e6:
            axis.set_major_formatter("{x:g}")  # or a factor such as 1e6 would cover the title
        if axis.get_scale() == "log":
            axis.set_major_formatter("{x:g}")  # its default labels are mathtext
            axis.set_minor_locator(NullLocator())
            low, high = sorted(axis.get_view_interval())
            if high < 4 * low:
                axis.set_major_locator(MaxNLocator(7, steps=(1, 2, 5, 10)))
            elif high < 300 * low:
                axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    canvas, png, pdf = FigureCanvasAgg(figure), io.BytesIO(), io.BytesIO()
    canvas.draw()
    for _ in range(_MAX_REDRAWS):  # each new layout moves the labels
        if not sum(map(_separate_labels, figure.axes)):
            break
        canvas.draw()
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    image = image.quantize(method=Image.Quantize.FASTOCTREE)  # 256 colours: under half the size
    image.putpalette([255 if level > 252 else level for level in image.getpalette() or []])  # white
    image.save(png, "png")
    figure.set_layout_engine(None)  # once is enough; with "none", saving would draw twice
    figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    return {"png": png.getvalue(), "pdf": pdf.getvalue()}


def lacks_glyphs(figure: Figure) -> bool:
    """Tell whether a figure's text has a character that none of the fonts has."""
    characters = {character for text in figure.findobj(Text) for character in text.get_text()}
    fonts = [get_font(findfont(family)) for family in _installed_fonts()]
    return any(
        not character.isspace() and not any(font.get_char_index(ord(character)) for font in fonts)
        for character in characters
    )


def _separate_labels(axes: Axes) -> int:
    """Wrap labels that outgrow their panel, and slant ticks that touch. Count the changes."""
    if not axes.get_visible() or axes.name == "3d":
        return 0
    panel, changes = axes.get_window_extent(), 0
    titles = [child for child in axes.get_children() if isinstance(child, Text)]
    titles = [title for title in titles if title.get_text() == axes.get_title("left")]
    for label in (*titles, axes.xaxis.label, axes.yaxis.label):
        box, text = label.get_window_extent(), label.get_text()
        excess = box.height / panel.height if label.get_rotation() else box.width / panel.width
        if excess > 1.05:
            width = max(12, int(max(map(len, text.splitlines())) / excess))
            label.set_text("\n".join(fill(line, width) for line in text.splitlines()))
            changes += label.get_text() != text

    low, high = sorted(axes.get_xlim())
    ticks = [tick for tick in axes.get_xticklabels() if low <= tick.get_position()[0] <= high]
    boxes = [tick.get_window_extent().padded(3) for tick in ticks if not tick.get_rotation()]
    if any(box.overlaps(following) for box, following in pairwise(boxes)):
        axes.tick_params(axis="x", labelrotation=60)
        changes += 1
    return changes


def _installed_fonts() -> list[str]:
    installed = set(fontManager.get_font_names())
    return [family for family in _FONTS if family in installed]
