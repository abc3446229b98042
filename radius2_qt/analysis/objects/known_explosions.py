"""Small starts often lead to the very same cells, so the counts of an explosion need be found only once."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.proposals.tables import Orientation

#: Runs are compared when they first have so many cells, which is the same moment for two that have merged.
POPULATION_WHEN_COMPARED = 36

_MOST_KEPT = 4000  # at about 7 kB each
_ROWS_IN_A_KEY = 3
_ROW = 2**20  # a cell's place is x + y times this, which is far more than a pattern's width


class _Explosion(NamedTuple):
    points: Ints
    #: The `Counts` of the generations after `points`.
    future: NDArray[np.int32]


class KnownExplosions:
    """For one rule. The latest counts of a run find an explosion, and its cells must then be equal too.

    Cells are rows (x, y) in reading order.
    """

    def __init__(self, symmetries: Sequence[Orientation]) -> None:
        images = (way.apply(*np.eye(2, dtype=np.int64)) for way in symmetries)
        #: For each symmetry, what to multiply a cell by for the place of its image. The first is no change.
        self._to_places = np.array([x + _ROW * y for x, y in images])
        self._by_counts = OrderedDict[bytes, _Explosion]()

    def write_future(self, counts: Ints, age: int, points: Ints) -> int:
        """Continue the first `age` rows of `counts` as far as is known. Gives how many there are then."""
        known = self._by_counts.get(key := _key(counts, age))
        if known is None or not self._are_alike(points, known.points):
            return age
        self._by_counts.move_to_end(key)
        future = known.future[: len(counts) - age]
        counts[age : age + len(future)] = future
        return age + len(future)

    def add(self, counts: Ints, age: int, points: Ints) -> None:
        """`points` are the cells after the first `age` rows."""
        self._by_counts[_key(counts, age)] = _Explosion(points, counts[age:].astype(np.int32))
        if len(self._by_counts) > _MOST_KEPT:
            self._by_counts.popitem(last=False)

    def _are_alike(self, points: Ints, others: Ints) -> bool:
        """Whether they differ only by a move and a symmetry."""
        if len(points) != len(others):  # a collision may be large before it has any counts to be found by
            return False
        moves = self._to_places @ others.T
        moves.sort()
        moves -= points @ self._to_places[0]
        return 0 in np.ptp(moves, axis=1).tolist()


def _key(counts: Ints, age: int) -> bytes:
    return counts[max(0, age - _ROWS_IN_A_KEY) : age].tobytes()
