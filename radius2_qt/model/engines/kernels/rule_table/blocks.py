"""Steps a busy square of HashLife's by remembering its small parts, under a table of up to 16 states.

HashLife ends at 64 × 64 cells, which suits an adder network but is a lot to look up cell by cell. The
patterns that people build under tables have few different parts, so this takes the idea two sizes further:

- A block is 4 × 4 cells in a word, with 16 bits of each plane.
- A quad is four blocks, kept once under a number, with the block in their middle two generations on.
- Four quads decide the quad in their middle for four generations. That goes in a cache.
"""

from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper
from radius2_qt.model.engines.kernels.intrinsics import prefetch, shift_right
from radius2_qt.model.engines.kernels.network import BUFFER
from radius2_qt.model.engines.kernels.rule_table import cells
from radius2_qt.model.engines.kernels.rule_table.cells import LENGTH, NOW_PLANES, PLANES

_MOST_PLANES = 4
_FEW = 24  # restless cells, which are quicker to follow one by one
_ACROSS = 8  # quads in a word's width
_BITS = 19  # of a quad's number, and of a place in the cache

# These follow the workspace, and begin as zeros. Quad 0 is empty space.
_COUNT = 0  # of quads
_ROWS = 8  # the square's blocks
_GRID = _ROWS + 4 * _ACROSS * _ACROSS  # its quads
_CACHE = _GRID + _ACROSS * _ACROSS  # two words for each: three quads; the fourth and the result
_QUADS = _CACHE + (2 << _BITS)  # a hash table, with linear probing
_RESULTS = _QUADS + (4 << _BITS)  # apart from the quads, so that none of those lies across two cache lines
CACHE_WORDS = _RESULTS + (1 << _BITS)


@inline
def are_quicker(space: Ints, side: int, generations: int) -> bool:
    is_possible = space[PLANES] <= _MOST_PLANES and generations >= 4
    return is_possible and cells.find_restless(space, side + 2 * generations) > _FEW


@kernel_helper
def step_in_place(space: Ints, side: int, generations: int) -> None:
    own, count = space[space[LENGTH] :], (side + 2 * generations) // 8
    if own[_COUNT] > 1 << _BITS - 1:  # half full, so everything is forgotten
        for i in range(CACHE_WORDS):
            own[i] = 0
    for y in range(2 * count):
        _read_blocks(space, 4 * y, 2 * count, own[_ROWS + 2 * _ACROSS * y :])
    # Each pass over the grid first starts to fetch what it will need.
    for y in range(count):
        for x in range(count):
            nw, ne, sw, se = _four(own, _ROWS + 2 * (2 * _ACROSS * y + x), 2 * _ACROSS)
            prefetch(own, _QUADS + 4 * _place(nw, ne, sw, se))
    for y in range(count):
        for x in range(count):
            nw, ne, sw, se = _four(own, _ROWS + 2 * (2 * _ACROSS * y + x), 2 * _ACROSS)
            own[_GRID + _ACROSS * y + x] = _quad(space, nw, ne, sw, se)
    while 8 * count > side:
        count -= 1
        _step_grid(space, count)
    for y in range(count):
        upper, lower = own[_ROWS:], own[_ROWS + 2 * _ACROSS :]
        for x in range(count):
            quad = _blocks_of(own, own[_GRID + _ACROSS * y + x])
            upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1] = quad
        _write_blocks(space, generations + 8 * y, 2 * count, upper)
        _write_blocks(space, generations + 8 * y + 4, 2 * count, lower)


@inline
def _step_grid(space: Ints, count: int) -> None:
    """Four generations, which leave `count` quads each way."""
    own = space[space[LENGTH] :]
    for row in range(_GRID, _GRID + count * _ACROSS, _ACROSS):
        for at in range(row, row + count):
            nw, ne, sw, se = _four(own, at, _ACROSS)
            prefetch(own, _CACHE + 2 * _place(nw << 42 | ne << 21 | sw, se, 0, 0))
    for row in range(_GRID, _GRID + count * _ACROSS, _ACROSS):
        for at in range(row, row + count):
            nw, ne, sw, se = _four(own, at, _ACROSS)
            three = nw << 42 | ne << 21 | sw
            entry = own[_CACHE + 2 * _place(three, se, 0, 0) :]
            if entry[0] != three or entry[1] >> 32 != se:
                entry[0], entry[1] = three, se << 32 | _middle_quad(space, nw, ne, sw, se)
            own[at] = entry[1] & 0xFFFFFFFF


@kernel_helper
def _middle_quad(space: Ints, nw: int, ne: int, sw: int, se: int) -> int:
    """HashLife's two stages: nine results, and from them four."""
    own = space[space[LENGTH] :]
    a, b, c, d = _blocks_of(own, nw), _blocks_of(own, ne), _blocks_of(own, sw), _blocks_of(own, se)
    first_stage = (
        (a[1], b[0], a[3], b[2]),
        (a[2], a[3], c[0], c[1]),
        (a[3], b[2], c[1], d[0]),
        (b[2], b[3], d[0], d[1]),
        (c[1], d[0], c[3], d[2]),
    )
    nw, ne, sw, se = own[_RESULTS + nw], own[_RESULTS + ne], own[_RESULTS + sw], own[_RESULTS + se]
    for four in first_stage:
        _prefetch_quad(own, four)
    north, west = _result(space, first_stage[0]), _result(space, first_stage[1])
    middle = _result(space, first_stage[2])
    east, south = _result(space, first_stage[3]), _result(space, first_stage[4])
    second_stage = (
        (nw, north, west, middle),
        (north, ne, middle, east),
        (west, middle, sw, south),
        (middle, east, south, se),
    )
    for four in second_stage:
        _prefetch_quad(own, four)
    nw, ne = _result(space, second_stage[0]), _result(space, second_stage[1])
    return _quad(space, nw, ne, _result(space, second_stage[2]), _result(space, second_stage[3]))


@inline
def _prefetch_quad(own: Ints, four: tuple[int, int, int, int]) -> None:
    """Its likeliest place, and the result there."""
    number = _place(four[0], four[1], four[2], four[3])
    prefetch(own, _QUADS + 4 * number)
    prefetch(own, _RESULTS + number)


@inline
def _result(space: Ints, four: tuple[int, int, int, int]) -> int:
    return int(space[space[LENGTH] + _RESULTS + _quad(space, four[0], four[1], four[2], four[3])])


@kernel_helper
def _quad(space: Ints, nw: int, ne: int, sw: int, se: int) -> int:
    """The number of these four blocks, which are stepped if they are new."""
    if not nw | ne | sw | se:
        return 0
    own, number = space[space[LENGTH] :], _place(nw, ne, sw, se) or 1
    while True:
        quad = own[_QUADS + 4 * number :]
        if not quad[0] ^ nw | quad[1] ^ ne | quad[2] ^ sw | quad[3] ^ se:
            return number
        if not quad[0] | quad[1] | quad[2] | quad[3]:
            break
        number = number + 1 & (1 << _BITS) - 1 or 1
    quad[0], quad[1], quad[2], quad[3] = nw, ne, sw, se
    own[_COUNT] += 1
    _write_blocks(space, 0, 2, quad)
    _write_blocks(space, 4, 2, quad[2:])
    cells.step_in_place(space, 4, 2)
    _read_blocks(space, 2, 1, own[_RESULTS + number :])
    return number


@inline
def _place(a: int, b: int, c: int, d: int) -> int:
    mixed = a * 0x2545F4914F6CDD1D + b * 0x5851F42D4C957F2D + c * 0x14057B7EF767814F + d * 0x369DEA0F31A53F85
    return shift_right((mixed ^ shift_right(mixed, 32)) * 0x2545F4914F6CDD1D, 64 - _BITS)


@inline
def _four(own: Ints, at: int, across: int) -> tuple[int, int, int, int]:
    upper, lower = own[at:], own[at + across :]
    return upper[0], upper[1], lower[0], lower[1]


@inline
def _blocks_of(own: Ints, number: int) -> tuple[int, int, int, int]:
    return _four(own, _QUADS + 4 * number, 2)


@kernel_helper
def _read_blocks(space: Ints, top: int, count: int, blocks: Ints) -> None:
    """From the middle of four rows."""
    for x in range(count):
        blocks[x] = 0
    for plane in range(space[PLANES]):
        rows, left = space[NOW_PLANES + plane * BUFFER + top :], 32 - 2 * count
        a, b, c, d = rows[0], rows[1], rows[2], rows[3]
        for x in range(count):
            lane = left + 4 * x
            upper = shift_right(a, lane) & 15 | (shift_right(b, lane) & 15) << 4
            lower = shift_right(c, lane) & 15 | (shift_right(d, lane) & 15) << 4
            blocks[x] |= (upper | lower << 8) << 16 * plane


@kernel_helper
def _write_blocks(space: Ints, top: int, count: int, blocks: Ints) -> None:
    for plane in range(space[PLANES]):
        for row in range(4):
            word = 0
            for x in range(count):
                word |= (shift_right(blocks[x], 16 * plane + 4 * row) & 15) << 4 * x
            space[NOW_PLANES + plane * BUFFER + top + row] = word << 32 - 2 * count
