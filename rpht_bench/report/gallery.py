"""A folder of saved figures, with a list of them so that pages need not draw them again."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field, ValidationError

from rpht_bench import paths
from rpht_bench.files import Folder

if TYPE_CHECKING:
    from rpht_bench.report.figures.style import Plot

_LISTING = "figures/figures.json"
_NO_FONT = "No installed font has all the characters of the labels, so some show as boxes."


class SavedFigure(BaseModel, frozen=True):
    stem: str = Field(pattern=r"^[\w-][\w.-]*$")  # of its PNG and its PDF, under figures/
    title: str
    caption: str
    chapter: str
    inches: tuple[float, float]
    has_pdf: bool = True

    @property
    def name(self) -> str:
        """Its stem, less what was added to keep clear of a user's file."""
        return self.stem.partition(".")[0]

    @property
    def files(self) -> dict[str, str]:
        files = _files(self.stem)
        return files if self.has_pdf else {"png": files["png"]}


class Gallery(BaseModel):
    drawn_from: str = ""  # a digest of the figures' data and of the code that drew them
    pictures: list[SavedFigure] = []

    @property
    def files(self) -> set[str]:
        return {name for each in self.pictures for name in each.files.values()}


def save_figures(
    plots: Iterable["Plot"], folder: Folder, data: bytes | None = None
) -> list[SavedFigure]:
    """Save `plots` under figures/, and remove those of ours that they supersede.

    Drawing is most of the report's time. Given all the `data` that the plots depend on, it is
    skipped while the saved figures are of that same data and code.
    """
    before = _read(folder)
    now = Gallery(drawn_from="" if data is None else report_digest(data, folder))
    if now.drawn_from and now.drawn_from == before.drawn_from and intact(folder, before.files):
        return before.pictures
    if before.drawn_from:  # if we are stopped halfway, the figures are of neither data
        folder.write(_LISTING, Gallery(pictures=before.pictures).model_dump_json())
    now.pictures = _draw(plots, folder)
    for name in before.files - now.files:
        if not folder.is_foreign(name):
            folder.remove(name)
    if now.pictures or before.pictures:
        folder.write(_LISTING, now.model_dump_json(indent=1))
    return now.pictures


def saved_figures(path: Path) -> list[SavedFigure]:
    return _read(Folder(path)).pictures


def report_digest(data: bytes, folder: Folder) -> str:
    """Changes with `data`, and with the code, templates and printed figures that report it."""
    return hashlib.sha256(_report_code() + bytes([_gets_pdfs(folder)]) + data).hexdigest()


def intact(folder: Folder, names: Iterable[str]) -> bool:
    """Whether these files are all there, as we wrote them."""
    return all((folder.path / name).is_file() and not folder.is_foreign(name) for name in names)


def _draw(plots: Iterable["Plot"], folder: Folder) -> list[SavedFigure]:
    # Imported only now, as matplotlib is slow to load.
    from rpht_bench.report.figures.fonts import fit_fonts
    from rpht_bench.report.figures.style import file_stem, render, styled

    saved, has_pdf = [], _gets_pdfs(folder)
    with styled():
        for plot in plots:
            stem = file_stem(plot.name)
            while any(map(folder.is_foreign, _files(stem).values())):
                stem += ".rpht-bench"
            caption = plot.caption if fit_fonts(plot.figure) else f"{plot.caption} {_NO_FONT}"
            for kind, content in render(plot.figure, has_pdf).items():
                folder.write(_files(stem)[kind], content)
            said = {"title": plot.title, "caption": caption, "chapter": plot.chapter}
            inches = (plot.figure.get_figwidth(), plot.figure.get_figheight())
            saved.append(SavedFigure(stem=stem, inches=inches, has_pdf=has_pdf, **said))
    return saved


def _gets_pdfs(folder: Folder) -> bool:
    """The reference is in every clone, and PDFs would be nearly a third of its weight there."""
    return not paths.is_reference(folder.path)


def _read(folder: Folder) -> Gallery:
    try:
        return Gallery.model_validate_json((folder.path / folder.free_name(_LISTING)).read_bytes())
    except (FileNotFoundError, ValidationError):  # either way, they are yet to be drawn
        return Gallery()


def _files(stem: str) -> dict[str, str]:
    return {kind: f"figures/{stem}.{kind}" for kind in ("png", "pdf")}


@cache
def _report_code() -> bytes:
    report = Path(__file__).parent
    sources = [
        *report.rglob("*.py"),
        *report.glob("templates/*.*"),
        *report.parent.glob("stats/*.py"),
        *report.parent.glob("reproduction/**/*.py"),
        *paths.PUBLISHED.glob("*.*"),
    ]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(sources)))).digest()
