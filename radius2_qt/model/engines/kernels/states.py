"""One generation of a strip of cells with any number of states, a word of each bit plane to a row.

A family's `StateCircuit` is data, so a new family compiles nothing. Its first gates find the live cells,
`network` decides which will live, and the other gates give the next planes. Two states need no gates.
A rule table goes to `rule_table` instead.
"""

import math
from functools import lru_cache

import numpy as np

from radius2_qt.model.cells.tiles import REACH, Ints
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper
from radius2_qt.model.engines.kernels.intrinsics import choose_eight, popcount, shift_right
from radius2_qt.model.engines.kernels.network import (
    BARRED,
    BUFFER,
    HAS_BARRED,
    NEXT,
    NOW,
    SCRATCH_WORDS,
    SPARE,
    Tally,
    is_plain,
    put_rule,
    rule_in,
    step_strip,
    whole_vectors,
)
from radius2_qt.model.engines.kernels.rule_table.cells import NEXT_PLANES, NOW_PLANES
from radius2_qt.model.engines.kernels.rule_table.entry import CACHE_WORDS, step_table, workspace_for
from radius2_qt.model.proposals.state_circuit import BESIDE, FIRST_PLANE, LIVES, TRUE, state_circuit
from radius2_qt.model.rule import LIFE, Rule

# A scratch's SPARE word says where its program starts, or is 0. A program begins with these entries: two
# counts of gates, the rule's mask of neighbours, and then places of registers. Each gate's four follow.
# Under a rule table the word is negative, and says where the table's workspace starts.
_BEFORE, _AFTER, _NEIGHBOURS, _LIVE, _BARRED, _LIVES, _NOW_PLANES = range(7)
_NEXT_PLANES = _NOW_PLANES + 8
_GATES = _NEXT_PLANES + 8
_LINE = 8  # words in a cache line


def aligned_zeros(*shape: int) -> Ints:
    """Words that begin a cache line, so that no vector straddles two needlessly.

    There is a line to spare on either side.
    """
    size = math.prod(shape)
    space = np.zeros(size + 3 * _LINE, np.int64)
    return space[_LINE + -space.ctypes.data % 64 // 8 :][:size].reshape(shape)


def scratches_for(rule: Rule, generation: int, *, for_hashlife: bool = False) -> Ints:
    """Working space for one thread: a row for each rule of the cycle, from that of this generation on."""
    rules = [rule.at(generation + ahead) for ahead in range(len(rule.cycle))]
    rows = [_scratch_for(each) for each in rules]
    length = max(map(len, rows))
    if lookup := rule.proposal.as_lookup:
        rows = [np.concatenate([rows[0], workspace_for(lookup)])]
        length = len(rows[0]) + (CACHE_WORDS if for_hashlife else 0)
    scratches = aligned_zeros(len(rows), length)
    for scratch, row, each in zip(scratches, rows, rules, strict=True):
        scratch[: len(row)] = row
        put_rule(scratch, LIFE if lookup else each, scratches.base)  # to the network, a table is just plain
    return scratches


@lru_cache(maxsize=16)
def _scratch_for(rule: Rule) -> Ints:
    scratch = np.zeros(SCRATCH_WORDS, np.int64)
    if (proposal := rule.proposal.as_table) is None:
        scratch[SPARE] = -len(scratch)
        return scratch
    if proposal.plane_count == 1:
        return scratch
    circuit, start = state_circuit(proposal), len(scratch)
    gates = np.array(circuit.before + circuit.after, np.int64)
    first = start + (_GATES + gates.size) // _LINE * _LINE + _LINE
    places = first + np.arange(gates.max() + 1) * BUFFER
    scratch = np.concatenate([scratch, np.zeros(places[-1] + BUFFER - start, np.int64)])
    scratch[HAS_BARRED], scratch[SPARE], scratch[places[TRUE] :][:BUFFER] = 1, start, -1

    program = scratch[start:]
    program[:_LIVE] = len(circuit.before), len(circuit.after), proposal.neighbours.mask
    program[_LIVE:_NOW_PLANES] = places[[circuit.live, circuit.barred, LIVES]]
    program[_NOW_PLANES:][: proposal.plane_count] = places[FIRST_PLANE:][: proposal.plane_count]
    program[_NEXT_PLANES:][: proposal.plane_count] = places[list(circuit.planes)]
    program[_GATES:][: gates.size] = np.where(gates == BESIDE, BESIDE, places[gates]).ravel()
    return scratch


@inline
def now_at(scratch: Ints, plane: int) -> int:
    """Where `step_planes` reads `rows + 6` words of a plane."""
    if scratch[SPARE] < 0:
        return int(NOW_PLANES + plane * BUFFER - scratch[SPARE])
    return int(scratch[scratch[SPARE] + _NOW_PLANES + plane]) if scratch[SPARE] else NOW


@inline
def next_at(scratch: Ints, plane: int) -> int:
    """Where it leaves `rows` words, with rubbish in the lanes that are not its `own`."""
    if scratch[SPARE] < 0:
        return int(NEXT_PLANES + plane * BUFFER + REACH - scratch[SPARE])
    return int(scratch[scratch[SPARE] + _NEXT_PLANES + plane]) + REACH if scratch[SPARE] else NEXT


@inline
def has_states(scratch: Ints) -> bool:
    """Whether the cells need more than the network."""
    return bool(scratch[SPARE])


@inline
def effort_of(scratch: Ints) -> int:
    """Roughly how many times as long as under Life a plane of a tile may take."""
    return 48 if scratch[SPARE] < 0 else 3 if has_states(scratch) or not is_plain(rule_in(scratch)) else 1


@inline
def reach_of(scratch: Ints) -> int:
    return 1 if is_plain(rule_in(scratch)) else REACH


@inline
def step_planes(scratch: Ints, rows: int, own: int, inside: int, walls: tuple[bool, bool]) -> Tally:
    """The arguments are those of `step_strip`."""
    if scratch[SPARE] < 0:
        return step_table(scratch[-scratch[SPARE] :], rows, own)
    if scratch[SPARE]:
        _find_live_cells(scratch, rows)
    tally = step_strip(scratch, rows, rule_in(scratch), own, inside, walls)
    return _commit(scratch, rows, tally) if scratch[SPARE] else tally


@kernel_helper
def _find_live_cells(scratch: Ints, rows: int) -> None:
    program, height = scratch[scratch[SPARE] :], whole_vectors(rows + 2 * REACH)
    _run_gates(scratch, 0, program[_BEFORE], height)
    live, barred = scratch[program[_LIVE] :], scratch[program[_BARRED] :]
    for i in range(height):
        scratch[NOW + i] = live[i]
    for i in range(height):
        scratch[BARRED + i] = barred[i]


@kernel_helper
def _commit(scratch: Ints, rows: int, tally: Tally) -> Tally:
    """The network lets a barred cell live under a plain rule, or if it is protected. This undoes that."""
    program, unborn, killed = scratch[scratch[SPARE] :], 0, 0
    for i in range(rows):
        stopped = scratch[NEXT + i] & scratch[BARRED + REACH + i]
        scratch[NEXT + i] ^= stopped
        unborn += popcount(stopped & ~scratch[NOW + REACH + i])
        killed += popcount(stopped & scratch[NOW + REACH + i])
    lives = scratch[program[_LIVES] + REACH :]
    for i in range(rows):
        lives[i] = scratch[NEXT + i]
    _run_gates(scratch, program[_BEFORE], program[_AFTER], whole_vectors(rows + 2 * REACH))
    births, ordinary_deaths, protections, crowding_deaths, blocked_births = tally
    protections -= 0 if is_plain(rule_in(scratch)) else killed
    return births - unborn, ordinary_deaths + killed, protections, crowding_deaths, blocked_births


@kernel_helper
def _run_gates(scratch: Ints, first: int, count: int, height: int) -> None:
    program = scratch[scratch[SPARE] :]
    for at in range(_GATES + 4 * first, _GATES + 4 * (first + count), 4):
        target, condition, if_set, if_clear = program[at], program[at + 1], program[at + 2], program[at + 3]
        if condition == BESIDE:
            _spread(scratch[target + 1 :], scratch[if_set:], height, program[_NEIGHBOURS])
        else:
            for i in range(0, height, 8):
                choose_eight(scratch, target + i, condition + i, if_set + i, if_clear + i)


@inline
def _spread(target: Ints, source: Ints, height: int, neighbours: int) -> None:
    for i in range(height):
        above, level = _across(source[i], neighbours >> 6), _across(source[i + 1], neighbours >> 3)
        target[i] = above | level | _across(source[i + 2], neighbours)


@inline
def _across(word: int, three: int) -> int:
    """The cells that have a set one to their west, in their column or to their east, as three bits say."""
    return word << 1 & -(three >> 2 & 1) | word & -(three >> 1 & 1) | shift_right(word, 1) & -(three & 1)
