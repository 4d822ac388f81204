"""Save figures in a folder, with a listing of them so that pages need not draw them again."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field, ValidationError

from rpht_bench.files import Folder

if TYPE_CHECKING:
    from rpht_bench.report.figures.style import Plot

_LISTING = "figures/figures.json"
_NO_FONT = "No installed font has all the characters of the labels, so some show as boxes."


class SavedFigure(BaseModel):
    """A figure's files, and what a page says about it."""

    stem: str = Field(pattern=r"^[\w-][\w.-]*$")  # of its PNG and its PDF, under figures/
    title: str
    caption: str
    finding: str = ""
    kind: str = ""
    inches: tuple[float, float]
    has_pdf: bool = Field(True, exclude=True)  # False once the PDF has been deleted

    @property
    def name(self) -> str:
        """The stem, without any suffix that was added to avoid a user's file."""
        return self.stem.partition(".")[0]

    @property
    def files(self) -> dict[str, str]:
        files = _files(self.stem)
        return files if self.has_pdf else {"png": files["png"]}


class Gallery(BaseModel):
    """The listing of a folder's figures."""

    drawn_from: str = ""  # a digest of the figures' data and of the code that drew them
    pictures: list[SavedFigure] = []

    @property
    def files(self) -> set[str]:
        return {name for figure in self.pictures for name in figure.files.values()}


def save_figures(
    plots: Iterable["Plot"], folder: Folder, data: bytes | None = None
) -> list[SavedFigure]:
    """Save `plots` under figures/, and delete the earlier figures that they replace.

    Drawing takes most of a report's time. If `data` holds all that the plots depend on, drawing is
    skipped while the saved figures come from the same data and code.
    """
    before = _read(folder)
    digest = "" if data is None else report_digest(data)
    if digest and digest == before.drawn_from and intact(folder, before.files):
        return before.pictures
    if before.drawn_from:  # interrupted figures must not pass for up-to-date ones
        folder.write(_LISTING, Gallery(pictures=before.pictures).model_dump_json())
    after = Gallery(drawn_from=digest, pictures=_draw(plots, folder))
    remove_files(folder, before.files - after.files)
    if after.pictures or before.pictures:
        folder.write(_LISTING, after.model_dump_json(indent=1))
    return after.pictures


def saved_figures(path: Path) -> list[SavedFigure]:
    """List the figures that are saved under `path`."""
    return _read(Folder(path)).pictures


def report_digest(data: bytes) -> str:
    """Digest `data` together with the code and templates of the general report."""
    report = Path(__file__).parent
    return hashlib.sha256(source_digest(report, report.with_name("stats")) + data).hexdigest()


@cache
def source_digest(*paths: Path) -> bytes:
    """Digest these files, and all the files in these folders except Python's caches."""
    candidates = sorted(file for path in paths for file in (path, *path.rglob("*")))
    files = [file for file in candidates if file.is_file() and file.parent.name != "__pycache__"]
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest()


def intact(folder: Folder, names: Iterable[str]) -> bool:
    """Tell whether these files all exist, exactly as they were written."""
    return all((folder.path / name).is_file() and not folder.is_foreign(name) for name in names)


def remove_files(folder: Folder, names: Iterable[str]) -> None:
    """Delete the files with these names, except those that the user has put there or edited."""
    for name in names:
        if not folder.is_foreign(name):
            folder.remove(name)


def _draw(plots: Iterable["Plot"], folder: Folder) -> list[SavedFigure]:
    # matplotlib is slow to import, so it waits until there is something to draw.
    from rpht_bench.report.figures.style import file_stem, lacks_glyphs, render, styled

    saved = []
    with styled():
        for plot in plots:
            stem = file_stem(plot.name)
            while any(map(folder.is_foreign, _files(stem).values())):
                stem += ".rpht-bench"
            for suffix, content in render(plot.figure).items():
                folder.write(_files(stem)[suffix], content)
            caption = f"{plot.caption} {_NO_FONT}" if lacks_glyphs(plot.figure) else plot.caption
            inches = (plot.figure.get_figwidth(), plot.figure.get_figheight())
            saved.append(
                SavedFigure(
                    stem=stem,
                    title=plot.title,
                    caption=caption,
                    finding=plot.finding,
                    kind=plot.kind,
                    inches=inches,
                    has_pdf=True,
                )
            )
    return saved


def _read(folder: Folder) -> Gallery:
    try:
        gallery = Gallery.model_validate_json(folder.read(_LISTING) or b"")
    except ValidationError:  # the figures have yet to be drawn
        return Gallery()
    for figure in gallery.pictures:
        figure.has_pdf = (folder.path / _files(figure.stem)["pdf"]).exists()
    return gallery


def _files(stem: str) -> dict[str, str]:
    return {suffix: f"figures/{stem}.{suffix}" for suffix in ("png", "pdf")}
