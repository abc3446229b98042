"""Steps a strip of bit planes under a rule table or tree.

Cells are looked up one by one, so the work is to look up few, and those quickly:

- A cell is passed over if it and its neighbours are all in quiet states, among which nothing ever changes, or
  if it is empty and the table has no births. Both are found for a whole row at once.
- From a strip's second generation on, so is a cell if nothing round it has changed.
- Each answer is kept in a cache, under the bits of its 3 × 3 square. Only a miss asks the table.
"""

import numpy as np

from radius2_qt.model.cells.tiles import REACH, Ints
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper
from radius2_qt.model.engines.kernels.intrinsics import lowest_bit, popcount, shift_right
from radius2_qt.model.engines.kernels.network import BUFFER, whole_vectors
from radius2_qt.model.proposals.rule_table.lookup import Lookup
from radius2_qt.model.proposals.rule_table.transitions import Transitions
from radius2_qt.model.proposals.rule_table.tree import Tree

_MOST_QUIET = 6  # states; each costs a pass over the planes
_CACHE_BITS = 14

# A workspace begins with these entries. `_ROOT` is a tree's, and `_WORDS` is 0 for one.
KERNEL, LENGTH, PLANES, _STATES, _INPUTS, _ROOT, _WORDS = range(7)
_HAS_BIRTHS, _QUIET_COUNT, _IS_MOORE, _QUIET = range(7, 11)
_SHIFTS = 24  # for each input, its bit in a plane's square
_SQUARES = _SHIFTS + 16  # on a miss, where each input's part of the table starts
#: The buffers of the present generation's planes, and of the next one's.
NOW_PLANES = _SQUARES + 16
NEXT_PLANES = NOW_PLANES + 8 * BUFFER
_STIRRED = NEXT_PLANES + 8 * BUFFER  # cells that may change those round them
_DUE = _STIRRED + BUFFER  # cells to look up
_CACHE = _DUE + BUFFER
TABLE = _CACHE + (2 << _CACHE_BITS)


def new_workspace(lookup: Lookup) -> Ints:
    """Its length is a whole number of cache lines."""
    if isinstance(lookup, Tree):
        root, words, table = len(lookup.children) - 1, 0, lookup.children.ravel()
    else:
        assert isinstance(lookup, Transitions)
        root, words = 0, lookup.accepting.shape[2]
        table = np.concatenate([lookup.accepting.ravel(), lookup.outputs])
    states, quiet = range(lookup.state_count), _quiet_states(lookup)
    space = np.zeros(TABLE + (len(table) + 7) // 8 * 8, np.int64)
    space[LENGTH] = len(space)
    space[PLANES:_HAS_BIRTHS] = states[-1].bit_length(), len(states), len(lookup.inputs), root, words
    space[_HAS_BIRTHS:_QUIET] = lookup.can_change([0], states), len(quiet), len(lookup.inputs) > 5
    space[_QUIET:][: len(quiet)] = quiet
    space[_SHIFTS:][: len(lookup.inputs)] = [3 * (dy + 1) + dx + 1 for dx, dy in lookup.inputs]
    space[TABLE:][: len(table)] = table
    return space


def _quiet_states(lookup: Lookup) -> list[int]:
    quiet: list[int] = []
    for state in range(lookup.state_count):
        if len(quiet) < _MOST_QUIET and not lookup.can_change([*quiet, state], [*quiet, state]):
            quiet.append(state)
    return quiet


@inline
def step_once(space: Ints, rows: int, own: int) -> int:
    """It gives the births in the high half of a word, and the deaths in the low."""
    planes, height = space[PLANES], whole_vectors(rows + 2 * REACH)
    find_restless(space, height)
    for plane in range(planes):
        now, after = space[NOW_PLANES + plane * BUFFER :], space[NEXT_PLANES + plane * BUFFER :]
        for i in range(height):
            after[i] = now[i]
    _find_due(space, REACH, rows, own)
    births = deaths = 0
    for row in range(REACH, REACH + rows):
        if space[_DUE + row]:
            before = _occupied(space, NOW_PLANES + row)
            _look_up_row(space, row)
            after_step = _occupied(space, NEXT_PLANES + row)
            births, deaths = births + popcount(after_step & ~before), deaths + popcount(before & ~after_step)
    return births << 32 | deaths


@kernel_helper
def step_in_place(space: Ints, rows: int, generations: int) -> None:
    height = rows + 2 * generations
    find_restless(space, whole_vectors(height))
    top, past = 0, height  # the stirred rows are among these
    for done in range(1, generations + 1):
        while top < past and not space[_STIRRED + top]:
            top += 1
        while top < past and not space[_STIRRED + past - 1]:
            past -= 1
        if top >= past:
            return
        top, past, spoilt = max(top - 1, done), min(past + 1, height - done), (64 - height) // 2 + done
        _find_due(space, top, past - top, shift_right(-1 << 2 * spoilt, spoilt))
        for row in range(top, past):
            if space[_DUE + row]:
                for at in range(row, row + space[PLANES] * BUFFER, BUFFER):
                    space[NEXT_PLANES + at] = space[NOW_PLANES + at]
                _look_up_row(space, row)
        for row in range(top, past):
            stirred = 0
            if space[_DUE + row]:
                for at in range(row, row + space[PLANES] * BUFFER, BUFFER):
                    stirred |= space[NOW_PLANES + at] ^ space[NEXT_PLANES + at]
                    space[NOW_PLANES + at] = space[NEXT_PLANES + at]
            space[_STIRRED + row] = stirred


@kernel_helper
def find_restless(space: Ints, height: int) -> int:
    """Mark as stirred the cells that are not in a quiet state, and count them."""
    for i in range(height):
        space[_STIRRED + i] = -1
    for quiet in range(space[_QUIET_COUNT]):
        for i in range(height):
            space[_DUE + i] = 0
        for plane in range(space[PLANES]):
            bit, words = -(space[_QUIET + quiet] >> plane & 1), space[NOW_PLANES + plane * BUFFER :]
            for i in range(height):
                space[_DUE + i] |= words[i] ^ bit
        for i in range(height):
            space[_STIRRED + i] &= space[_DUE + i]
    count = 0
    for i in range(height):
        count += popcount(space[_STIRRED + i])
    return count


@kernel_helper
def _find_due(space: Ints, top: int, rows: int, lanes: int) -> None:
    stirred, due, corners = space[_STIRRED + top - 1 :], space[_DUE + top :], -space[_IS_MOORE]
    for i in range(whole_vectors(rows)):
        column = stirred[i] | stirred[i + 1] | stirred[i + 2]
        beside = stirred[i + 1] | column & corners
        due[i] = (column | beside << 1 | shift_right(beside, 1)) & lanes
    if not space[_HAS_BIRTHS]:
        for i in range(rows):
            due[i] &= _occupied(space, NOW_PLANES + top + i)


@inline
def _occupied(space: Ints, at: int) -> int:
    cells = 0
    for plane in range(space[PLANES]):
        cells |= space[at + plane * BUFFER]
    return cells


@kernel_helper
def _look_up_row(space: Ints, row: int) -> None:
    """Flip the bits that change in the next generation's row, which holds the present one's."""
    due, planes = space[_DUE + row], space[PLANES]
    cells = 0o777 if space[_IS_MOORE] else 0o272
    while due:
        lane = lowest_bit(due)
        due &= due - 1
        # Nine bits of each plane: seven planes fill `key`, and the first goes in `tag`.
        tag, key = _square(space, NOW_PLANES + row, lane) & cells, 0
        for plane in range(planes - 1, 0, -1):
            key = key << 9 | _square(space, NOW_PLANES + plane * BUFFER + row, lane) & cells
        slot = _CACHE + 2 * shift_right((key * 521 + tag) * 0x2545F4914F6CDD1D, 64 - _CACHE_BITS)
        if space[slot] != key or space[slot + 1] >> 8 != tag + 1:
            space[slot], space[slot + 1] = key, (tag + 1) << 8 | _change(space, tag, key)
        change, at = space[slot + 1] & 255, NEXT_PLANES + row
        while change:
            space[at] ^= (change & 1) << lane
            change, at = change >> 1, at + BUFFER


@inline
def _square(space: Ints, at: int, lane: int) -> int:
    above, level, below = space[at - 1] >> lane - 1, space[at] >> lane - 1, space[at + 1] >> lane - 1
    return int(above & 7 | (level & 7) << 3 | (below & 7) << 6)


@kernel_helper
def _change(space: Ints, tag: int, key: int) -> int:
    """The bits of the centre's state that the table flips."""
    count, inputs, words, table = space[_STATES], space[_INPUTS], space[_WORDS], space[TABLE:]
    centre, node = _state_at(tag, key, 4), space[_ROOT]
    if not words:
        for place in range(inputs):
            node = table[node * count + _state_at(tag, key, space[_SHIFTS + place])]
        return int(centre ^ node)
    for place in range(inputs):
        space[_SQUARES + place] = (place * count + _state_at(tag, key, space[_SHIFTS + place])) * words
    word, matches = -1, 0
    while not matches:
        word, matches = word + 1, -1
        for place in range(inputs):
            matches &= table[space[_SQUARES + place] + word]
    output = table[inputs * count * words + 64 * word + lowest_bit(matches)]
    return 0 if output < 0 else int(centre ^ output)


@inline
def _state_at(tag: int, key: int, shift: int) -> int:
    state = tag >> shift & 1
    for plane in range(1, 8):
        state |= (key >> 9 * (plane - 1) + shift & 1) << plane
    return state
