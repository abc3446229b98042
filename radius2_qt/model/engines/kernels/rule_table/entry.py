"""How the tiles and HashLife call the tables' kernel: by its address, so only a table's run compiles it."""

from functools import lru_cache

import numpy as np

from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.engines.kernels.compiling import address_of, inline, uncounted_kernel
from radius2_qt.model.engines.kernels.intrinsics import call_at
from radius2_qt.model.engines.kernels.network import Tally
from radius2_qt.model.engines.kernels.rule_table import blocks, cells
from radius2_qt.model.proposals.rule_table.lookup import Lookup

#: The zeros that must follow a workspace for `step_table_in_place`, which keeps its caches there.
CACHE_WORDS = blocks.CACHE_WORDS


@lru_cache(maxsize=2)
def workspace_for(lookup: Lookup) -> Ints:
    loader.RULE_TABLES.load()
    space = cells.new_workspace(lookup)
    space[cells.KERNEL] = address_of(_step)
    return space


def warm_up() -> None:
    _step(np.zeros(cells.TABLE, np.int64), 0, 0, 0)


@inline
def step_table(space: Ints, rows: int, own: int) -> Tally:
    """Read `rows + 6` words of each plane, and leave the lanes `own` of the middle `rows` a generation on."""
    counts = call_at(space[cells.KERNEL], space, rows, own, 0)
    return counts >> 32, counts & 0xFFFFFFFF, 0, 0, 0


@inline
def step_table_in_place(space: Ints, side: int, generations: int) -> None:
    """Step `side + 2 * generations` words of each plane. The middle `side` rows and lanes come out right."""
    call_at(space[cells.KERNEL], space, side, 0, generations)


@uncounted_kernel
def _step(space: Ints, rows: int, own: int, generations: int) -> int:
    if not generations:
        return cells.step_once(space, rows, own)
    if blocks.are_quicker(space, rows, generations):
        blocks.step_in_place(space, rows, generations)
    else:
        cells.step_in_place(space, rows, generations)
    return 0
