"""A table of neighbourhoods as text: B3/S23, B2/S34H, Hensel's B2-a/S12, or MAP and the table in base 64."""

import base64
import re
from functools import lru_cache

import numpy as np

from radius2_qt.errors import Radius2Error
from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.proposals import tables
from radius2_qt.model.proposals.hensel import ARRANGEMENTS, letters_in
from radius2_qt.model.proposals.neighbours import HEXAGONAL, MOORE, VON_NEUMANN, Neighbours
from radius2_qt.model.proposals.tables import CENTRE, COUNTS, NEIGHBOURHOODS, ORIENTATIONS, Table

MAP = re.compile(r"(?i:map)([A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6})(?:==)?")
_BY_MAP_LENGTH = {86: MOORE, 22: HEXAGONAL, 6: VON_NEUMANN}
_BY_SUFFIX = {"h": HEXAGONAL, "v": VON_NEUMANN}

_TERM = re.compile(r"([0-9])(-?)([aceijknqrtwyz]*)")
_TERMS = r"(?>[0-9]-?[aceijknqrtwyz]*)*+"
_BIRTH, _SURVIVAL = rf"(?P<birth>{_TERMS})", rf"(?P<survival>{_TERMS})"
# Where only one of the two lists has its letter, the other is the one that is left.
_SPELLINGS = [
    re.compile(rf"b{_BIRTH}(?:[/_]?s|/|$){_SURVIVAL}"),
    re.compile(rf"s{_SURVIVAL}(?:[/_]?b|/|$){_BIRTH}"),
    re.compile(rf"{_SURVIVAL}(?:/b?|b){_BIRTH}"),
    re.compile(rf"{_BIRTH}/?s{_SURVIVAL}"),
]


def read(text: str, *, has_states: bool = True) -> tuple[Table, Neighbours] | None:
    """None if the text, which has no spaces, is in none of the notations."""
    if found := MAP.fullmatch(text):
        neighbours = _BY_MAP_LENGTH[len(found[1])]
        bits = np.unpackbits(np.frombuffer(base64.b64decode(found[1] + "=="), np.uint8))
        return tables.table_of(np.flatnonzero(bits[_map_places(neighbours, has_states)]).tolist()), neighbours
    text = text.lower()
    neighbours = _BY_SUFFIX.get(text[-1:], MOORE)
    for spelling in _SPELLINGS:
        if found := spelling.fullmatch(text.removesuffix(neighbours.suffix.lower())):
            if neighbours != MOORE and re.search("[^0-9]", found["birth"] + found["survival"]):
                return None
            parts = (found["birth"], False), (found["survival"], True)
            return sum(_read_terms(part, alive, neighbours) for part, alive in parts), neighbours
    return None


@lru_cache(maxsize=64)
def write(table: Table, neighbours: Neighbours = MOORE, *, has_states: bool = True) -> str:
    """In Golly's canonical spelling, and as a MAP only if counts and letters cannot say it."""
    if not tables.arranged(table, neighbours.mask):
        counts = (sorted(tables.whole_counts(table, alive, neighbours.mask)) for alive in (False, True))
        birth, survival = ("".join(map(str, each)) for each in counts)
    elif neighbours == MOORE and tables.symmetries(table) == ORIENTATIONS:
        birth, survival = ("".join(terms(table, alive)) for alive in (False, True))
    else:
        _, firsts = np.unique(_map_places(neighbours, has_states), return_index=True)
        octets = np.packbits(tables.as_array(table)[firsts]).tobytes()
        return "MAP" + base64.b64encode(octets).decode().rstrip("=")
    return f"B{birth}/S{survival}{neighbours.suffix}"


def _map_places(neighbours: Neighbours, has_states: bool) -> Ints:
    """For each neighbourhood, its bit of a MAP, which leaves out the cells that are not neighbours.

    Golly lists the rows from the top, except for hexagons with two states, where it begins at the bottom.
    """
    cells = np.array(NEIGHBOURHOODS) & (neighbours.mask | CENTRE)
    if neighbours == HEXAGONAL and not has_states:
        cells = (cells & 0o007) << 6 | cells & 0o070 | cells >> 6
    return np.unique(cells, return_inverse=True)[1]


def terms(table: Table, alive: bool) -> list[str]:
    """Such as ["2-a", "3"]: each count with its letters, or with those that it lacks if that is shorter."""
    whole, found = tables.whole_counts(table, alive), []
    for count in COUNTS:
        if count in whole:
            found.append(str(count))
        elif table & tables.with_counts([count], alive) and (letters := letters_in(table, count, alive)):
            others = "".join(one.letter for one in ARRANGEMENTS[count] if one.letter not in letters)
            found.append(f"{count}{min(letters, '-' + others, key=len)}")
    return found


def _read_terms(text: str, alive: bool, neighbours: Neighbours) -> Table:
    table = 0
    for digit, minus, letters in dict.fromkeys(_TERM.findall(text)):
        count = int(digit)
        if count > neighbours.size:
            raise Radius2Error(f"neighbour count {count} is not between 0 and {neighbours.size}")
        if minus and text.count(digit) > 1:
            raise Radius2Error(f"neighbour count {count} has a minus, and is given twice")
        arrangements = {one.letter: one for one in ARRANGEMENTS[count]}
        if unknown := set(letters) - set(arrangements):
            raise Radius2Error(f"there is no arrangement {count}{min(unknown)}")
        named = sum(arrangements[letter].table(alive) for letter in set(letters))
        table |= (
            named if letters and not minus else tables.with_counts([count], alive, neighbours.mask) & ~named
        )
    return table
