"""What the library's list shows of a file: its name, rule and picture, or why it cannot run."""

from contextlib import suppress
from dataclasses import dataclass

from PIL import Image

from radius2_qt import formats
from radius2_qt.errors import Radius2Error, error_text, excerpt
from radius2_qt.formats.common.limits import MAX_BYTES
from radius2_qt.formats.common.rule_text import ForeignRuleError
from radius2_qt.formats.io.archive import is_archive, member_sizes
from radius2_qt.formats.pattern import Pattern
from radius2_qt.formats.rle3 import CubePattern
from radius2_qt.library.folders.listing import PatternFile
from radius2_qt.library.search import searchable
from radius2_qt.model.rule import LIFE
from radius2_qt.number_text import counted, size_text
from radius2_qt.pictures.palette import Palette
from radius2_qt.pictures.thumbnails import draw_cells, draw_cube_close_up
from radius2_qt.progress import ProgressCallback, ignore_progress

#: A larger file is read only when the user goes to it, so that it does not hold up the rest of the list.
LARGEST_SUMMARISED = 10_000_000
_NAME_LENGTH, _COMMENTS_LENGTH = 100, 300


@dataclass(frozen=True, slots=True)
class Summary:
    """Its texts are clipped, so it is small whatever the file holds."""

    name: str = ""
    author: str = ""
    #: The beginning of the comments.
    about: str = ""
    rule: str = ""
    #: Such as "36 cells in 36 × 9".
    extent: str = ""
    #: Why it cannot run.
    problem: str = ""
    #: All that the search looks at.
    words: str = ""


def summarise(
    file: PatternFile, progress: ProgressCallback = ignore_progress
) -> tuple[Summary, Pattern | CubePattern | None]:
    """The summary, and the pattern if its cells can be read. A fault goes in `problem`, and is not raised."""
    if LARGEST_SUMMARISED < file.size <= MAX_BYTES:  # beyond that it is refused at once
        return Summary(extent=f"A file of {file.size / 10**6:,.0f} MB", words=file.words), None
    pattern, rule, problem = None, "", ""
    try:
        pattern = _read(file, progress)
        rule = str((pattern.to_state() if isinstance(pattern, Pattern) else pattern.state).rule)
    except ForeignRuleError as error:
        problem = str(error)
        with suppress(Radius2Error, MemoryError):
            pattern = formats.read(file.origin, any_rule=True, progress=progress)
    except (Radius2Error, MemoryError) as error:
        problem = error_text(error)
    if pattern is None:
        return Summary(problem=problem, words=f"{file.words} {searchable(problem)}"), None
    name, author = (excerpt(text, _NAME_LENGTH) for text in (pattern.info.name, pattern.info.author))
    about = excerpt(" ".join(filter(None, map(str.strip, pattern.info.comments))), _COMMENTS_LENGTH)
    words = " ".join((file.words, *map(searchable, (name, author, rule or problem, about))))
    return Summary(name, author, about, rule, _extent(pattern), problem, words), pattern


def draw_pattern(pattern: Pattern | CubePattern, palette: Palette, side: int) -> Image.Image:
    if isinstance(pattern, Pattern):
        return draw_cells(pattern.planes, palette.for_cells_of(pattern.rule or LIFE), side)
    return draw_cube_close_up(pattern.state, palette, side)


def _read(file: PatternFile, progress: ProgressCallback) -> Pattern | CubePattern:
    if is_archive(file.name):
        if file.member:
            raise Radius2Error("an archive within an archive is not opened")
        member_sizes(file.root / file.on_disk)  # an archive is listed only if damaged: raise its error
    return formats.read(file.origin, progress=progress)


def _extent(pattern: Pattern | CubePattern) -> str:
    if isinstance(pattern, Pattern):
        bounds = pattern.planes.bounds
        population, box = pattern.planes.occupied.population, size_text(bounds.width, bounds.height)
    else:
        population, box = pattern.state.population, f"a cube of {pattern.state.field.side}"
    return f"{counted(population, 'cell')} in {box}" if population else "No live cells"
