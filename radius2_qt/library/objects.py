"""From what a user calls an object to the text by which a search for collisions knows it, and back."""

from functools import cache

from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.formats import read
from radius2_qt.formats.pattern import Pattern
from radius2_qt.formats.rle3 import CubePattern
from radius2_qt.formats.writing import one_line_rle
from radius2_qt.lab.collisions.plan import check_fits
from radius2_qt.library.patterns import patterns
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.conversion import without_marks
from radius2_qt.model.rule import LIFE

_APGCODE_STARTS = ("xs", "xp", "xq")


def object_text(typed: str) -> str:
    """From a name in the library, an apgcode or RLE."""
    typed = typed.strip()
    name = " ".join(typed.casefold().split())
    if known := _texts_by_name().get(name) or _texts_by_name().get(f"{name} 1"):  # "eater" is eater 1
        return known
    is_apgcode = typed.lower().startswith(_APGCODE_STARTS) and typed.replace("_", "", 1).isalnum()
    if not (is_apgcode or "!" in typed):
        raise Radius2Error(f"'{excerpt(typed)}' is not a name in the library, an apgcode or RLE")
    text = text_of_pattern(read(typed), typed)
    return typed.lower() if is_apgcode else text


def text_of_pattern(pattern: Pattern | CubePattern, name: str) -> str:
    """Its live cells. Marks are left out, but a state that decides the future is refused."""
    if not isinstance(pattern, Pattern):
        raise Radius2Error(f"'{excerpt(name)}' is a 3D pattern, and collisions are searched only in 2D")
    if without_marks(pattern.planes, (pattern.rule or LIFE).proposal).highest_state > 1:
        raise Radius2Error(f"'{excerpt(name)}' has cells in other states than dead and alive")
    check_fits(pattern.live, name)
    return one_line_rle(as_tiles(pattern.live).at_origin())


def object_names() -> list[str]:
    return sorted(_texts_by_name())


def as_typed(text: str) -> str:
    """What `object_text` makes this from: its name, if it has one."""
    return next((name for name, known in _texts_by_name().items() if known == text), text)


@cache
def _texts_by_name() -> dict[str, str]:
    return {name.casefold(): one_line_rle(pattern.cells) for name, pattern in patterns().items()}
