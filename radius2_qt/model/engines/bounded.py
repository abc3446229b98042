"""The cells of a bounded field, as the compiled kernel steps them."""

import time
from typing import Self

import numpy as np

from radius2_qt.model.cells import tiles
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import MARGIN, TILE, Ints
from radius2_qt.model.field import Field
from radius2_qt.model.forecast import is_lopsided_across
from radius2_qt.model.rule import Rule

#: Of a call to the kernel: longer than a paint, in which the window holds the GIL, and shorter than a frame.
_SECONDS = 0.011
#: Cell updates in a call.
_LEAST_WORK, _MOST_WORK, _THREADED_WORK = 2**23, 2**26, 2**27


class BoundedBoard:
    """Two sheets of words, for this generation and the one before, by plane, column of tiles and row."""

    is_tree = False

    def __init__(self, now: Planes, before: Planes, rule: Rule, field: Field) -> None:
        self._field, self._work_in_a_call = field, _LEAST_WORK
        block = tiles.tiles_under(field.rect)
        self._sheets = np.zeros((2, rule.proposal.plane_count, block.width, block.height * TILE), np.int64)
        self._front = 1
        self.toggled(before)
        self._front = 0
        self.toggled(now)

    @staticmethod
    def can_run(rule: Rule, field: Field, *, compiled: bool) -> bool:
        # A word's margin must not go more than once round a torus.
        is_roomy = min(field.width, field.height) > MARGIN
        # The kernel has the mirrored cells beyond a twist propose as if they were not.
        if not rule.is_plain and is_lopsided_across(rule, field):
            return False
        return compiled and is_roomy and rule.proposal.has_kernel

    @property
    def work(self) -> int:
        return self._field.rect.area

    def planes(self, near: Rect | None = None, *, previous: bool = False) -> Planes:
        block = tiles.tiles_under(self._field.rect.overlap(near or self._field.rect))
        keys = tiles.keys_of(block).reshape(block.height, block.width)

        def cells(words: Ints) -> Cells:
            used = np.bitwise_or.reduce(words, axis=2) != 0
            return Cells(keys[used], words[used])

        sheet = self._tiles(self._front ^ previous)
        return Planes(map(cells, sheet[:, block.y : block.bottom, block.x : block.right]))

    def toggled(self, changes: Planes) -> Self:
        for words, cells in zip(self._tiles(self._front), changes.tiles(self._sheets.shape[1]), strict=True):
            columns, rows = tiles.split_keys(cells.keys)
            words[rows, columns] ^= cells.words
        return self

    def advance(self, rule: Rule, generation: int, limit: int, *, compiled: bool) -> Ints:
        from radius2_qt.model.engines.kernels.bounded import advance, threads_for

        # Threads get longer calls: after each, they may have to wait for the window to let go of the GIL.
        work = self._work_in_a_call if threads_for(self._field) == 1 else _THREADED_WORK
        # A tiny field's step is mostly overhead, and states cost more the more planes they take.
        cells = max(self.work, 2**13) * self._sheets.shape[1] ** 2
        cells *= 8 if rule.proposal.as_lookup else 1  # a table looks cells up one by one
        steps = max(1, min(limit, work // cells))
        began = time.perf_counter()
        counts = advance(self._sheets, self._front, self._field, rule, generation, steps)
        # The best rate counts, since the time of any one call may include a wait for the GIL.
        rate = len(counts) * cells / max(time.perf_counter() - began, 1e-6)
        self._work_in_a_call = min(_MOST_WORK, max(self._work_in_a_call, int(rate * _SECONDS)))
        self._front ^= len(counts) & 1
        return counts

    def _tiles(self, sheet: int) -> Ints:
        """A view of a sheet by plane, tile row, tile column and row."""
        words: Ints = self._sheets[sheet]
        return words.reshape(*words.shape[:2], -1, TILE).swapaxes(1, 2)
