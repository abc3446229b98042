"""One generation of a strip of words: the adder network that both kinds of field share.

A strip is a column of words, one for each row, with 3 more rows above and below. Each word has its 56
cells in bits 4 to 59 and their left and right neighbours round them, so a horizontal sum is a matter of
shifts, and a vertical sum of adding the words above and below. The stages are:

1. Sum each row over 3 and over 5 columns.
2. Add three rows of 3-sums, look up the ordinary proposal, and sum the proposals over 5 columns.
3. Add five rows of each 5-sum to get `current` and `projected`, compare, and decide.

A non-totalistic rule has its proposals from `circuit_code`, in place of the 3-sums.
A plain rule stops after the proposal. `states` goes round all this for cells with more than two states.

Each stage is a loop of its own with no branches, over buffers at fixed offsets of one scratch array: LLVM can
then see that they do not overlap, and vectorises.
"""

from radius2_qt.model.cells.tiles import REACH, Ints
from radius2_qt.model.engines.kernels.adders import (
    Bits4,
    Bits5,
    add2,
    add3,
    choose,
    exceeds_sum,
    overflows,
    spread,
    sum_of_five,
)
from radius2_qt.model.engines.kernels.circuit_code import circuit_address, propose_rows
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper
from radius2_qt.model.engines.kernels.intrinsics import popcount, shift_right
from radius2_qt.model.proposals.neighbours import MOORE
from radius2_qt.model.rule import OFF, Rule

#: Birth counts as bits, survival counts as bits, loss, crowding. In place of the counts, a non-totalistic
#: rule has `_NOT_COUNTS` and the address of its circuit.
PackedRule = tuple[int, int, int, int]
#: In the order of `forecast.COUNTED`.
Tally = tuple[int, int, int, int, int]

#: Rows in a strip. All the buffers together then fit the first-level cache.
STRIP = 256
BUFFER = STRIP + 24

# Row i of NEXT lines up with row i + 2 of the proposals' buffers, and with row i + 3 of the others.
NOW, NEXT = 0, BUFFER
_THREE = 2 * BUFFER  # two buffers: the bits of weight 1 and 2
_FIVE = 4 * BUFFER  # three buffers: weight 1, 2 and 4
_PROPOSAL = 7 * BUFFER
_PROPOSED_FIVE = 8 * BUFFER  # three buffers
#: Where a cell may not propose life. It is read only if the word at `HAS_BARRED` is set.
BARRED = 11 * BUFFER
HAS_BARRED = 12 * BUFFER
_RULE = HAS_BARRED + 1  # a `PackedRule`
#: A word for the caller's use.
SPARE = _RULE + 4
#: The length of a scratch: a whole number of cache lines.
SCRATCH_WORDS = HAS_BARRED + 8

_LIFE_BIRTH, _LIFE_SURVIVAL = 0b1000, 0b1100
_NOT_COUNTS = -1


def pack_rule(rule: Rule, user: object = None) -> PackedRule:
    """It holds for as long as `user` lives, which a non-totalistic rule must be given."""
    proposal = rule.proposal.as_table
    if not (proposal and proposal.is_totalistic and proposal.neighbours == MOORE):
        return _NOT_COUNTS, circuit_address(rule.table, user), rule.loss, rule.crowding
    return sum(1 << n for n in rule.birth), sum(1 << n for n in rule.survival), rule.loss, rule.crowding


def put_rule(scratch: Ints, rule: Rule, user: object) -> None:
    scratch[_RULE:SPARE] = pack_rule(rule, user)


@inline
def rule_in(scratch: Ints) -> PackedRule:
    return scratch[_RULE], scratch[_RULE + 1], scratch[_RULE + 2], scratch[_RULE + 3]


@inline
def is_plain(rule: PackedRule) -> bool:
    return rule[2] == OFF and rule[3] == OFF


@inline
def has_circuit(rule: PackedRule) -> bool:
    return rule[0] == _NOT_COUNTS


@kernel_helper
def step_strip(
    scratch: Ints, rows: int, rule: PackedRule, own: int, inside: int, walls: tuple[bool, bool]
) -> Tally:
    """Read `rows + 6` words from NOW and write `rows` words to NEXT.

    `own` marks the lanes to keep and count, and `inside` those within the field's walls. `walls` says
    whether the rows above and the rows below the strip are beyond one.
    """
    if is_plain(rule):
        return _step_plain(scratch, rows, rule, own)
    for i in range(whole_vectors(rows + 2 * REACH)):
        word = scratch[NOW + i]
        scratch[_THREE + i], scratch[_THREE + BUFFER + i] = _across_three(word)
        _store_across_five(scratch, _FIVE + i, word)

    if is_life(rule):
        for i in range(whole_vectors(rows + 4)):
            _store_proposal(scratch, i, _life(scratch[NOW + i + 1], _square_three(scratch, i)) & inside)
    elif has_circuit(rule):
        propose_rows(rule[1], scratch, _PROPOSAL, NOW, whole_vectors(rows + 4))
        for i in range(whole_vectors(rows + 4)):
            _store_proposal(scratch, i, scratch[_PROPOSAL + i] & inside)
    else:
        for i in range(whole_vectors(rows + 4)):
            proposal = look_up(scratch[NOW + i + 1], _square_three(scratch, i), rule)
            _store_proposal(scratch, i, proposal & inside)
    if scratch[HAS_BARRED]:
        for i in range(whole_vectors(rows + 4)):
            _store_proposal(scratch, i, scratch[_PROPOSAL + i] & ~scratch[BARRED + i + 1])
    for i in range(2):
        if walls[0]:
            _store_proposal(scratch, i, 0)
        if walls[1]:
            _store_proposal(scratch, rows + 2 + i, 0)
    return _decide(scratch, rows, rule, own)


@kernel_helper
def _decide(scratch: Ints, rows: int, rule: PackedRule, own: int) -> Tally:
    _, _, loss, crowding = rule
    births = ordinary_deaths = protections = crowding_deaths = blocked_births = 0
    for i in range(rows):
        alive, proposed = scratch[NOW + i + 3] & own, scratch[_PROPOSAL + i + 2] & own
        # Both totals include the cell itself, and the constants make up for that.
        current, projected = _square_five(scratch, _FIVE + i + 1), _square_five(scratch, _PROPOSED_FIVE + i)
        # projected - proposed > crowding  <=>  projected + (30 - crowding) + (1 - proposed) >= 32
        crowded = overflows(projected, 30 - crowding, ~proposed)
        # Contraction matters only to a live cell that proposes death: (current - 1) - projected > loss.
        contracting = exceeds_sum(current, projected, loss + 1)

        due_to_die = alive & ~proposed & ~crowded
        protected = due_to_die & contracting
        scratch[NEXT + i] = proposed & ~crowded | protected
        births += popcount(~alive & proposed & ~crowded)
        ordinary_deaths += popcount(due_to_die & ~contracting)
        protections += popcount(protected)
        crowding_deaths += popcount(alive & crowded)
        blocked_births += popcount(~alive & proposed & crowded)
    return births, ordinary_deaths, protections, crowding_deaths, blocked_births


@kernel_helper
def _step_plain(scratch: Ints, rows: int, rule: PackedRule, own: int) -> Tally:
    births = deaths = 0
    if has_circuit(rule):
        propose_rows(rule[1], scratch, _PROPOSAL, NOW + 2, whole_vectors(rows))
        for i in range(rows):
            born, died = _commit(scratch, i, scratch[_PROPOSAL + i], own)
            births, deaths = births + born, deaths + died
        return births, deaths, 0, 0, 0

    for i in range(whole_vectors(rows + 2 * REACH)):
        scratch[_THREE + i], scratch[_THREE + BUFFER + i] = _across_three(scratch[NOW + i])
    if is_life(rule):
        for i in range(rows):
            born, died = _commit(scratch, i, _life(scratch[NOW + i + 3], _square_three(scratch, i + 2)), own)
            births, deaths = births + born, deaths + died
    else:
        for i in range(rows):
            proposal = look_up(scratch[NOW + i + 3], _square_three(scratch, i + 2), rule)
            born, died = _commit(scratch, i, proposal, own)
            births, deaths = births + born, deaths + died
    return births, deaths, 0, 0, 0


@kernel_helper
def step_plain_in_place(scratch: Ints, rows: int, generations: int, rule: PackedRule) -> None:
    """Step `rows + 2 * generations` words of NOW, counting nothing, and leave the middle `rows` there.

    Each generation spoils one more lane on either side.
    """
    for left in range(generations - 1, -1, -1):
        height = whole_vectors(rows + 2 * left)
        if has_circuit(rule):
            propose_rows(rule[1], scratch, NOW, NOW, height)
        elif is_life(rule):
            for i in range(height):
                scratch[NOW + i] = _life(scratch[NOW + i + 1], _square_of_words(scratch, NOW + i))
        else:
            for i in range(height):
                scratch[NOW + i] = look_up(scratch[NOW + i + 1], _square_of_words(scratch, NOW + i), rule)


@inline
def _square_of_words(scratch: Ints, at: int) -> Bits4:
    """`_square_three` in one pass, which is quicker for a few rows: the columns are summed first."""
    one, two = add3(scratch[at], scratch[at + 1], scratch[at + 2])
    return total_of_three(_across_three(one), _across_three(two))


@inline
def _commit(scratch: Ints, i: int, proposal: int, own: int) -> tuple[int, int]:
    alive, proposed = scratch[NOW + i + 3] & own, proposal & own
    scratch[NEXT + i] = proposed
    return popcount(proposed & ~alive), popcount(alive & ~proposed)


@inline
def whole_vectors(rows: int) -> int:
    """Rounded up: a few rows of rubbish cost less than a scalar loop for the remainder."""
    return (rows + 7) & ~7


@inline
def _across_three(word: int) -> tuple[int, int]:
    return add3(word << 1, word, shift_right(word, 1))


@inline
def _store_across_five(scratch: Ints, at: int, word: int) -> None:
    one, two = _across_three(word)
    scratch[at], carry = add3(one, word << 2, shift_right(word, 2))
    scratch[at + BUFFER], scratch[at + 2 * BUFFER] = add2(two, carry)


@inline
def _store_proposal(scratch: Ints, i: int, proposal: int) -> None:
    scratch[_PROPOSAL + i] = proposal
    _store_across_five(scratch, _PROPOSED_FIVE + i, proposal)


@inline
def _square_three(scratch: Ints, i: int) -> Bits4:
    """The live cells, 0 to 9, of the 3 × 3 squares whose top row is `i`."""
    ones, twos = _THREE + i, _THREE + BUFFER + i
    return total_of_three(
        add3(scratch[ones], scratch[ones + 1], scratch[ones + 2]),
        add3(scratch[twos], scratch[twos + 1], scratch[twos + 2]),
    )


@inline
def total_of_three(ones: tuple[int, int], twos: tuple[int, int]) -> Bits4:
    """The total of three numbers up to 3, from the sum of their low bits and that of their high bits."""
    (bit1, two), (partial, four_a) = ones, twos
    bit2, four_b = add2(partial, two)
    bit4, bit8 = add2(four_a, four_b)
    return bit1, bit2, bit4, bit8


@inline
def _square_five(scratch: Ints, at: int) -> Bits5:
    """The total, 0 to 25, of five rows of 5-sums."""
    return sum_of_five(
        _five_rows(scratch, at), _five_rows(scratch, at + BUFFER), _five_rows(scratch, at + 2 * BUFFER)
    )


@inline
def _five_rows(scratch: Ints, at: int) -> Bits5:
    return scratch[at], scratch[at + 1], scratch[at + 2], scratch[at + 3], scratch[at + 4]


@inline
def is_life(rule: PackedRule) -> bool:
    return rule[0] == _LIFE_BIRTH and rule[1] == _LIFE_SURVIVAL


@inline
def _life(alive: int, total: Bits4) -> int:
    """B3/S23 is worth a short cut: the square holds 3, or holds 4 and the cell is alive."""
    return ~(total[0] ^ total[1]) & (total[1] ^ total[2]) & (total[1] | alive)


@inline
def look_up(alive: int, total: Bits4, rule: PackedRule) -> int:
    """Any rule's proposal: each bit of the total halves the ten possible answers."""
    odd = total[0]
    up_to_3 = choose(total[1], _pair(alive, odd, rule, 2), _pair(alive, odd, rule, 0))
    up_to_7 = choose(total[1], _pair(alive, odd, rule, 6), _pair(alive, odd, rule, 4))
    return choose(total[3], _pair(alive, odd, rule, 8), choose(total[2], up_to_7, up_to_3))


@inline
def _pair(alive: int, odd: int, rule: PackedRule, total: int) -> int:
    """The proposal where the square holds `total` or one more. A live cell is part of its own total."""
    birth, survival = rule[0], rule[1] << 1
    if_even = choose(alive, spread(survival, total), spread(birth, total))
    if_odd = choose(alive, spread(survival, total + 1), spread(birth, total + 1))
    return choose(odd, if_odd, if_even)
