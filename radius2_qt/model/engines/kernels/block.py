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
    sum_of_five,
)
from radius2_qt.model.engines.kernels.circuit_code import propose_vector
from radius2_qt.model.engines.kernels.compiling import inline
from radius2_qt.model.engines.kernels.network import (
    PackedRule,
    has_circuit,
    is_plain,
    proposal_for,
    total_of_three,
)
from radius2_qt.model.engines.kernels.vectors import Vector, nonzero, popcounts, window, zeros

#: Several counts share a word, and each has this many bits.
COUNT_BITS = 21
OWN = FULL_ROW << MARGIN


@inline
def step_block(above: Vector, here: Vector, below: Vector, rule: PackedRule) -> tuple[Vector, Vector, Vector]:
    """From rows with margins to rows without, and each row's counts.

    One vector counts births, ordinary deaths and protections; the other, crowding deaths and blocked births.
    """
    if is_plain(rule):
        return accept(here, propose_block(above, here, below, rule))

    # A block can be woken from three cells away, but nothing is born unless it touches a live cell.
    if not nonzero((window(above, here, 7) | here | window(here, below, 1)) & (OWN << 1 | OWN >> 1)):
        return zeros(), zeros(), zeros()
    # The block's forecasts need the proposals of twelve rows, from two above its first.
    early, late = window(above, here, 6), window(here, below, 6)
    early_proposals = _propose(window(above, here, 5), early, window(above, here, 7), rule)
    late_proposals = _propose(window(here, below, 5), late, window(here, below, 7), rule)
    current, projected = _square_five(early, late), _square_five(early_proposals, late_proposals)
    return decide(here, window(early_proposals, late_proposals, 2), current, projected, rule)


@inline
def propose_block(above: Vector, here: Vector, below: Vector, rule: PackedRule) -> Vector:
    """With margins, but for their outermost cells."""
    return _propose(window(above, here, 7), here, window(here, below, 1), rule)


@inline
def squares_round(above: Vector, here: Vector, below: Vector) -> Bits5:
    """The totals of the 5 × 5 squares round a block's cells."""
    return _add_squares(
        (window(above, here, 6), window(above, here, 7), here, window(here, below, 1), window(here, below, 2))
    )


@inline
def decide(
    here: Vector, proposals: Vector, current: Bits5, projected: Bits5, rule: PackedRule
) -> tuple[Vector, Vector, Vector]:
    """What `step_block` gives under a second thought, from the totals of the cells and of the proposals."""
    alive, proposed = here & OWN, proposals & OWN
    # Both totals include the cell itself. `network` explains the constants.
    crowded = overflows(projected, 30 - rule[3], ~proposed)
    due_to_die = alive & ~proposed & ~crowded
    protected = due_to_die & exceeds_sum(current, projected, rule[2] + 1)
    counts = _count_two(~alive & proposed & ~crowded, due_to_die & ~protected)
    return (
        (proposed & ~crowded | protected) >> MARGIN,
        counts | popcounts(protected) << 2 * COUNT_BITS,
        _count_two(alive & crowded, ~alive & proposed & crowded),
    )


@inline
def accept(here: Vector, proposals: Vector) -> tuple[Vector, Vector, Vector]:
    """What `step_block` gives under a plain rule, whose proposals are final."""
    alive, proposed = here & OWN, proposals & OWN
    return proposed >> MARGIN, _count_two(proposed & ~alive, alive & ~proposed), zeros()


@inline
def _count_two(first: Vector, second: Vector) -> Vector:
    return popcounts(first) | popcounts(second) << COUNT_BITS


@inline
def _propose(upper: Vector, alive: Vector, lower: Vector, rule: PackedRule) -> Vector:
    if has_circuit(rule):
        return propose_vector(rule[1], upper, alive, lower)
    ones, twos = add3(upper, alive, lower)
    total = total_of_three(add3(ones << 1, ones, ones >> 1), add3(twos << 1, twos, twos >> 1))
    return proposal_for(alive, total, rule)


@inline
def _square_five(early: Vector, late: Vector) -> Bits5:
    """The totals of the 5 × 5 squares whose top rows are `early`."""
    return _add_squares(
        (
            early,
            window(early, late, 1),
            window(early, late, 2),
            window(early, late, 3),
            window(early, late, 4),
        )
    )


@inline
def _add_squares(rows: Bits5) -> Bits5:
    ones, two_a, two_b = add5(rows)
    twos, fours = add2(two_a, two_b)
    return sum_of_five(_five_columns(ones), _five_columns(twos), _five_columns(fours))


@inline
def _five_columns(bits: Vector) -> Bits5:
    return bits << 2, bits << 1, bits, bits >> 1, bits >> 2
