"""Saving a pattern, in the format that the file's extension names."""

import gzip
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from radius2_qt.errors import Radius2Error, TooLargeError
from radius2_qt.formats.common import b0
from radius2_qt.formats.common.builder import check_reach
from radius2_qt.formats.common.labels import labels_moved
from radius2_qt.formats.common.limits import (
    COMPRESSION_LEVEL,
    NeedsMacrocellError,
    check_population,
    check_size,
)
from radius2_qt.formats.io.safe_write import replacing
from radius2_qt.formats.lif import life106_pieces
from radius2_qt.formats.macrocell import macrocell_pieces
from radius2_qt.formats.pattern import Info, Pattern
from radius2_qt.formats.plaintext import plaintext_pieces
from radius2_qt.formats.rle import rle_pieces
from radius2_qt.formats.rle3 import rle3_text
from radius2_qt.formats.rule_files.embedded import rule_lines
from radius2_qt.model.cells import tiles
from radius2_qt.model.cells.cell_set import as_tiles, is_large_tree
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.conversion import without_marks
from radius2_qt.model.cube.state import CubeState
from radius2_qt.model.rule import LIFE
from radius2_qt.model.state import State
from radius2_qt.number_text import or_list
from radius2_qt.progress import ProgressCallback, ignore_progress

_Writer = Callable[[Pattern, ProgressCallback], Iterator[str]]

_CELLS_ONLY: dict[str, _Writer] = {
    ".cells": plaintext_pieces,
    ".txt": plaintext_pieces,
    ".lif": life106_pieces,
    ".life": life106_pieces,
}
_WRITERS = _CELLS_ONLY | {".mc": macrocell_pieces}
# RLE under one of these names would mislead whoever opens it.
_NOT_WRITTEN = {
    *(".mcl", ".l", ".rle3", ".rule", ".table", ".tree"),
    *(".png", ".gif", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff", ".webp", ".svg"),
    *(".pdf", ".csv", ".json", ".zip", ".bz2", ".xz", ".7z"),
}


def pattern_text(
    pattern: Pattern, *, plain_life: bool = False, progress: ProgressCallback = ignore_progress
) -> str:
    """RLE, or macrocell for a large quadtree. `plain_life` leaves out the thresholds, which Golly refuses."""
    if plain_life and pattern.rule:
        is_literal = pattern.rule.has_b0 and pattern.field is not None
        pattern = replace(pattern, rule=pattern.rule.plain())
        pattern = b0.complemented(pattern) if is_literal else pattern
    return _text(macrocell_pieces if _needs_tree(pattern.planes) else rle_pieces, pattern, progress)


def rle_text(pattern: Pattern) -> str:
    """Extended RLE."""
    return _text(rle_pieces, pattern, ignore_progress)


def one_line_rle(cells: Cells) -> str:
    """The cells alone, with no header, which this program and Golly both take from the clipboard."""
    lines = rle_text(Pattern(cells)).splitlines()
    return "".join(line for line in lines if not line.startswith(("#", "x")))


def write(
    path: Path, state: State | CubeState, info: Info, progress: ProgressCallback = ignore_progress
) -> None:
    """A cube is always written as RLE3. The old file stays whole if this fails or is cancelled."""
    check_extension(path, state)
    if isinstance(state, State):
        writer = _WRITERS.get(_extension(path), rle_pieces)
        _write(path, _encoded(writer, Pattern.from_state(state, info), progress))
    else:
        _write(path, [rle3_text(state, info, progress).encode(errors="replace")])


def usual_extension(state: State | CubeState) -> str:
    """That of the format which keeps all of a state, and is quickest to write."""
    if isinstance(state, CubeState):
        return "rle3"
    return "mc" if _needs_tree(state.planes) else "rle"


def macrocell_beside(path: Path) -> Path:
    """`NAME.mc` for `NAME.rle`, or `NAME-2.mc` and so on if that is taken."""
    stem = Path(path.stem).stem if _is_gzip(path) else path.stem
    ending = ".mc.gz" if _is_gzip(path) else ".mc"
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(free for name in names if not os.path.lexists(free := path.with_name(name + ending)))


def losses(path: Path, state: State | CubeState) -> tuple[str, ...]:
    """What would be missing on opening a file of this name again, such as ("the rule", "the generation").

    With none, the file holds the whole state. Every format keeps the name, the author and the comments.
    """
    writer = _WRITERS.get(_extension(path))
    if isinstance(state, CubeState) or writer not in (plaintext_pieces, life106_pieces):
        return ()
    is_picture, bounds = writer is plaintext_pieces, state.live.bounds
    lost = {
        "the states": len(state.planes.bits) > 1,
        "the rule": not is_picture and state.rule != LIFE,
        "the field": not is_picture and state.field.has_edges,
        "the position": is_picture and not state.field.has_edges and (bounds.x, bounds.y) != (0, 0),
        "the generation": state.generation != 0,
    }
    return tuple(what for what, is_lost in lost.items() if is_lost)


def export_notices(path: Path, state: State | CubeState, *, may_step: bool = False) -> tuple[str, ...]:
    """For scripts: what a file of this name would lack that bears on the run, if the state `may_step` first.

    Marks may be left out. A format that would drop a state that decides the future is refused.
    """
    if isinstance(state, CubeState) or _extension(path) not in _CELLS_ONLY:
        return ()
    rule, lost = state.rule, set(losses(path, state))
    if len(without_marks(state.planes, rule.proposal).bits) > 1 or (
        may_step and len(rule.states) > 2 and not rule.has_marks
    ):
        raise Radius2Error(f"{_extension(path)} cannot hold the states of {rule.short_text}: use .rle or .mc")
    bearing = {
        "the rule": "the rule" in lost,
        "the field": "the field" in lost,
        "the position": "the position" in lost and rule.proposal.is_triangular,
        "the marks": rule.has_marks and (may_step or "the states" in lost),
        "the generation": len(rule.cycle) > 1 and (may_step or state.generation % 2 == 1),
    }
    missing = [what for what, is_missing in bearing.items() if is_missing]
    return (f"{path} holds the live cells but not {or_list(missing)}, which .rle keeps",) if missing else ()


def check_extension(path: Path, state: State | CubeState) -> None:
    """Raise now if `write` would refuse the name."""
    extension = _extension(path)
    if isinstance(state, State):
        if extension in _NOT_WRITTEN:
            raise Radius2Error(f"cannot save a pattern as {extension}: use .rle, .mc, .cells or .lif")
    elif extension in {".rle", *_WRITERS, *_NOT_WRITTEN} - {".rle3", ".txt"}:
        raise Radius2Error(f"cannot save a 3D pattern as {extension}: use .rle3")


def _needs_tree(planes: Planes) -> bool:
    return any(map(is_large_tree, planes.bits))


def _rule_lines(writer: _Writer, pattern: Pattern) -> str:
    comments: dict[_Writer, str] = {rle_pieces: "", macrocell_pieces: "#", plaintext_pieces: "!"}
    return rule_lines(pattern.rule, comments[writer]) if writer in comments else ""


def _with_labels_for(writer: _Writer, pattern: Pattern) -> Pattern:
    """In a file that will open on the plane, they count from the corner of the cells that it holds."""
    if pattern.field and pattern.field.has_edges and writer is not life106_pieces:
        return pattern
    corner = (pattern.live if writer in _CELLS_ONLY.values() else pattern.planes).bounds
    return replace(pattern, info=labels_moved(pattern.info, -corner.x, -corner.y))


def _text(writer: _Writer, pattern: Pattern, progress: ProgressCallback) -> str:
    return "".join(piece.decode() for piece in _encoded(writer, pattern, progress))


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    with replacing(path) as file:
        # With no name and no time in it, the same pattern always gives the same bytes.
        packed = gzip.GzipFile("", "wb", COMPRESSION_LEVEL, file, mtime=0) if _is_gzip(path) else None
        with packed or nullcontext(file) as output:
            for piece in pieces:
                output.write(piece)


def _is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _extension(path: Path) -> str:
    return (Path(path.stem) if _is_gzip(path) else path).suffix.lower()


def _encoded(writer: _Writer, pattern: Pattern, progress: ProgressCallback) -> Iterator[bytes]:
    """The writer's text, held to the readers' limits so that it will open again."""
    if writer is not macrocell_pieces:
        try:
            check_population(pattern.planes.occupied.population)
            occupied = as_tiles(pattern.planes.occupied)
            check_reach(occupied)
            tiles.check_tile_count(len(occupied.keys))
        except TooLargeError as error:
            raise NeedsMacrocellError(f"{error}: only macrocell (.mc) can hold it") from None
    size = 0
    for piece in chain(writer(_with_labels_for(writer, pattern), progress), [_rule_lines(writer, pattern)]):
        data = piece.encode(errors="replace")
        size += len(data)
        check_size(size)
        yield data
