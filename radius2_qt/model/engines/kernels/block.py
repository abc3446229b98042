"""One generation of a block of 56 × 8 cells without leaving the registers.

The adders are `network`'s. Here the sums go down the columns first, because a block's rows are one vector.
"""

from radius2_qt.model.cells.tiles import FULL_ROW, MARGIN
from radius2_qt.model.engines.kernels.adders import (
    Bits5,
    add2,
    add3,
    add5,
    exceeds_sum,
    overflows,
)
from radius2_qt.model.engines.kernels.circuit_code import propose_vector
from radius2_qt.model.engines.kernels.compiling import inline
from radius2_qt.model.engines.kernels.network import (
    PackedRule,
    has_circuit,
    is_life,
    is_plain,
    look_up,
    total_of_three,
)
from radius2_qt.model.engines.kernels.vectors import Vector, nonzero, popcounts, window, zeros

#: Several counts share a word, and each has this many bits.
COUNT_BITS = 21
OWN = FULL_ROW << MARGIN
#: The cells of each kind, in the order of `forecast.COUNTED`.
Outcomes = tuple[Vector, Vector, Vector, Vector, Vector]


@inline
def step_block(above: Vector, here: Vector, below: Vector, rule: PackedRule) -> tuple[Vector, Vector, Vector]:
    """From rows with margins to rows without, and each row's counts.

    One vector counts births, ordinary deaths and protections; the other, crowding deaths and blocked births.
    """
    if is_plain(rule):
        return accept(here, propose(window(above, here, 7), here, window(here, below, 1), rule))

    # A block can be woken from three cells away, but nothing is born unless it touches a live cell.
    if not nonzero((window(above, here, 7) | here | window(here, below, 1)) & (OWN << 1 | OWN >> 1)):
        return zeros(), zeros(), zeros()
    # The block's forecasts need the proposals of twelve rows, from two above its first.
    early, late = window(above, here, 6), window(here, below, 6)
    early_proposals = propose(window(above, here, 5), early, window(above, here, 7), rule)
    late_proposals = propose(window(here, below, 5), late, window(here, below, 7), rule)
    current, projected = _square_five(early, late), _square_five(early_proposals, late_proposals)
    cells, outcomes = decide(here, window(early_proposals, late_proposals, 2), current, projected, rule)
    births, deaths, protections, crowding_deaths, blocked_births = outcomes
    counts = _count_two(births, deaths) | popcounts(protections) << 2 * COUNT_BITS
    return cells, counts, _count_two(crowding_deaths, blocked_births)


@inline
def decide(
    here: Vector, proposals: Vector, current: Bits5, projected: Bits5, rule: PackedRule
) -> tuple[Vector, Outcomes]:
    """The next cells, without margins, from the totals of the cells and of the proposals."""
    alive, proposed = here & OWN, proposals & OWN
    # Both totals include the cell itself. `network` explains the constants.
    crowded = overflows(projected, 30 - rule[3], ~proposed)
    accepted, due_to_die = proposed & ~crowded, alive & ~proposed & ~crowded
    protected = due_to_die & exceeds_sum(current, projected, rule[2] + 1)
    outcomes = (
        ~alive & accepted,
        due_to_die ^ protected,
        protected,
        alive & crowded,
        ~alive & proposed & crowded,
    )
    return (accepted | protected) >> MARGIN, outcomes


@inline
def accept(here: Vector, proposals: Vector) -> tuple[Vector, Vector, Vector]:
    """What `step_block` gives under a plain rule, whose proposals are final."""
    alive, proposed = here & OWN, proposals & OWN
    return proposed >> MARGIN, _count_two(proposed & ~alive, alive & ~proposed), zeros()


@inline
def _count_two(first: Vector, second: Vector) -> Vector:
    return popcounts(first) | popcounts(second) << COUNT_BITS


@inline
def propose(upper: Vector, alive: Vector, lower: Vector, rule: PackedRule) -> Vector:
    """From rows with margins, and those above and below them. It spoils a margin's outermost cell."""
    if has_circuit(rule):
        return propose_vector(rule[1], upper, alive, lower)
    if is_life(rule):
        return _life(upper, alive, lower)
    ones, twos = add3(upper, alive, lower)
    total = total_of_three(add3(ones << 1, ones, ones >> 1), add3(twos << 1, twos, twos >> 1))
    return look_up(alive, total, rule)


@inline
def _life(upper: Vector, alive: Vector, lower: Vector) -> Vector:
    """Two or three neighbours carry exactly one two. Without the cell itself, that is all there is to add."""
    one_vertical, two_vertical = add2(upper, lower)
    ones, twos = add3(upper, lower, alive)
    is_odd, carry = add3(ones << 1, one_vertical, ones >> 1)
    (first, first_four), (second, second_four) = add2(twos << 1, twos >> 1), add2(two_vertical, carry)
    return (first ^ second) & ~(first_four | second_four) & (is_odd | alive)


@inline
def _square_five(early: Vector, late: Vector) -> Bits5:
    """The totals of the 5 × 5 squares whose top rows are `early`."""
    return add_squares(
        (
            early,
            window(early, late, 1),
            window(early, late, 2),
            window(early, late, 3),
            window(early, late, 4),
        )
    )


@inline
def add_squares(rows: Bits5) -> Bits5:
    """The totals of 5 × 5 squares, from their five rows: two pairs of columns, and one column more."""
    ones, two_a, two_b = add5(rows)
    twos, fours = add2(two_a, two_b)

    pair1, carry = add2(ones, ones << 1)
    pair2, carry = add3(twos, twos << 1, carry)
    pair4, pair8 = add3(fours, fours << 1, carry)

    bit1, two = add3(ones << 2, pair1, pair1 >> 2)
    partial, four_a = add3(twos << 2, pair2, pair2 >> 2)
    bit2, four_b = add2(partial, two)
    partial, eight_a = add3(fours << 2, pair4, pair4 >> 2)
    bit4, eight_b = add3(partial, four_a, four_b)
    partial, sixteen_a = add3(eight_a, pair8, pair8 >> 2)
    bit8, sixteen_b = add2(partial, eight_b)
    return bit1, bit2, bit4, bit8, sixteen_a | sixteen_b  # at most 25, so never both
