"""Writing a find to My patterns, with what is known of it, under a name that no file has."""

import textwrap
from contextlib import suppress
from pathlib import Path

from radius2_qt import formats
from radius2_qt.analysis.identify import identify
from radius2_qt.analysis.matching import unwrapped
from radius2_qt.analysis.verdict import Fate, Verdict
from radius2_qt.errors import Radius2Error
from radius2_qt.formats.io.names import numbered_paths
from radius2_qt.formats.io.os_errors import explained
from radius2_qt.formats.pattern import Info
from radius2_qt.formats.writing import one_line_rle, usual_extension
from radius2_qt.library.folders.finds import Find
from radius2_qt.model.cells.cell_set import as_tiles, is_large_tree
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cube.state import CubeState
from radius2_qt.model.state import State
from radius2_qt.progress import ProgressCallback, ignore_progress, stage

_APGCODE, _FATE, _ORIGIN, _START = "apgcode: ", "Fate: ", "From: ", "Start: "
# A find with no verdict is identified only within these limits, so that keeping it stays quick.
_QUICK_GENERATIONS, _QUICK_CELLS, _QUICK_SIDE = 256, 2000, 256


def keep(find: Find, folder: Path, progress: ProgressCallback = ignore_progress) -> tuple[Path, Info]:
    """Gives the new file, and the information that was written in it."""
    if not (find.state.planes if isinstance(find.state, State) else find.state.population):
        raise Radius2Error("there are no live cells to keep")
    info = _described(find, stage(progress, 0, 0.5))
    path = _new_file(folder, info.name, usual_extension(find.state))
    try:
        formats.write(path, find.state, info, stage(progress, 0.5, 1))
    except BaseException:
        with suppress(OSError):
            path.unlink()
        raise
    return path, info


def _described(find: Find, progress: ProgressCallback) -> Info:
    verdict = find.verdict or _quick_verdict(find.state, progress)
    name, lines = find.info.name, []
    if verdict:
        is_itself = find.verdict is not None or verdict.from_generation == verdict.start
        if verdict.apgcode and is_itself:
            name = name or (verdict.name.capitalize() if verdict.name else verdict.apgcode)
            lines.append(_APGCODE + verdict.apgcode)
        becomes = f" It becomes {verdict.apgcode}." if verdict.apgcode and not is_itself else ""
        lines.append(f"{_FATE}{verdict.title}. {verdict.sentence}{becomes}")
    lines.append(f"{_ORIGIN}{find.origin}.")
    if _is_small(find.start):
        lines += textwrap.wrap(_START + one_line_rle(find.start), 70)
    # The cells may have changed since an earlier apgcode and fate were written.
    earlier = [line for line in find.info.comments if not line.startswith((_APGCODE, _FATE))]
    return Info(name or find.fallback_name, find.info.author, (*lines, *earlier))


def _quick_verdict(state: State | CubeState, progress: ProgressCallback) -> Verdict | None:
    if not (isinstance(state, State) and state.population <= _QUICK_CELLS):
        return None
    if is_large_tree(state.live) or not _is_small(unwrapped(as_tiles(state.live), state.field)):
        return None
    verdict = identify(state, _QUICK_GENERATIONS, progress, with_facts=False)
    return None if verdict.fate in (Fate.UNDECIDED, Fate.GROWS) else verdict


def _is_small(cells: Cells) -> bool:
    bounds = cells.bounds
    return 0 < cells.population <= _QUICK_CELLS and bounds.longer_side <= _QUICK_SIDE


def _new_file(folder: Path, name: str, extension: str) -> Path:
    """Makes it, empty, so that not even another copy of the program can take the same name."""
    paths = numbered_paths(folder, name, extension, "Pattern")
    with explained("write in", folder):
        folder.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (path := next(paths)).touch(exist_ok=False)
                return path
