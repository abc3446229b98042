"""The rule on sets of cells. It shares no code with the program.

`outcomes` writes it out cell by cell. `step` does the same with arrays, and test_oracle.py compares the two.
"""

from functools import lru_cache

import numpy as np

LIVING = {"survives", "protected", "birth"}
COUNTED = ["birth", "ordinary_death", "protected", "crowding_death", "blocked_birth"]


def square(radius):
    span = range(-radius, radius + 1)
    return [(dx, dy) for dy in span for dx in span if (dx, dy) != (0, 0)]


def proposes(rule, alive, neighbours):
    """Read in rows, the nine cells are the binary digits of their neighbourhood's number."""
    if rule.is_totalistic:
        return sum(neighbours) in (rule.survival if alive else rule.birth)
    digits = [*neighbours[:4], alive, *neighbours[4:]]
    return rule.table >> int("".join("01"[digit] for digit in digits), 2) & 1


def outcomes(live, rule, field):
    """The outcome of every position of a bounded field, or of every one that matters on the plane."""
    width, height = field.width, field.height
    if field.edges == "infinite":
        positions = {(x + dx, y + dy) for x, y in live for dx, dy in square(1)} | live
    else:
        positions = {(x, y) for x in range(width) for y in range(height)}

    def around(cells, x, y, radius):
        if field.edges == "torus":
            return [((x + dx) % width, (y + dy) % height) in cells for dx, dy in square(radius)]
        return [(x + dx, y + dy) in cells for dx, dy in square(radius)]

    def count(cells, x, y, radius):
        return sum(around(cells, x, y, radius))

    proposals = {p for p in positions if proposes(rule, p in live, around(live, *p, 1))}

    def outcome(position):
        if position not in live and position not in proposals:
            return "stays_dead"
        projected = count(proposals, *position, 2)
        if position not in live:
            return "blocked_birth" if projected > rule.crowding else "birth"
        if projected > rule.crowding:
            return "crowding_death"
        if position in proposals:
            return "survives"
        return "protected" if count(live, *position, 2) - projected > rule.loss else "ordinary_death"

    return {position: outcome(position) for position in positions}


@lru_cache(maxsize=64)
def _band(size, weights):
    """The matrix that adds up, for each place on a ring, those round it."""
    band, places = np.zeros((size, size), np.float32), np.arange(size)
    for shift, weight in enumerate(weights, -(len(weights) // 2)):
        band[places, (places + shift) % size] += weight
    return band


def _sums(cells, down, across):
    """Over the square round each cell of a torus. A cell's weight is its row's times its column's."""
    height, width = cells.shape
    return _band(height, down) @ cells.astype(np.float32) @ _band(width, across).T


@lru_cache(maxsize=16)
def _proposals(rule):
    """By the number that `array_step` gives a cell and its neighbours."""
    if rule.is_totalistic:
        return np.array([near in counts for counts in (rule.birth, rule.survival) for near in range(9)])
    return np.array([digit == "1" for digit in reversed(f"{rule.table:0512b}")])


def array_step(cells, rule, inside=np.s_[:, :]):
    """As `step`, for the rows of a torus. Only the cells `inside` can propose to live."""

    def count(cells, radius):
        ones = (1,) * (2 * radius + 1)
        return _sums(cells, ones, ones) - cells

    numbers = 9 * cells + count(cells, 1) if rule.is_totalistic else _sums(cells, (64, 8, 1), (4, 2, 1))
    proposals = np.zeros(cells.shape, bool)
    proposals[inside] = _proposals(rule)[numbers[inside].astype(int)]

    projected = count(proposals, 2)
    crowded = projected > rule.crowding
    born, dying = proposals & ~cells, cells & ~proposals & ~crowded
    protected = dying & (count(cells, 2) - projected > rule.loss)
    after = proposals & ~crowded | protected
    counted = after, born & ~crowded, dying & ~protected, protected, cells & crowded, born & crowded
    return after, tuple(int(np.count_nonzero(each)) for each in counted)


def step(live, rule, field):
    """The next cells, and their counts in the order of the CSV's columns."""
    inside = np.s_[:, :]
    if field.edges == "infinite":  # only the lines near a cell, which leaves far cells out of reach
        xs, ys = (
            sorted({at + shift for at in {cell[axis] for cell in live} or {0} for shift in range(-2, 3)})
            for axis in (0, 1)
        )
    elif field.edges == "torus":
        xs, ys = range(field.width), range(field.height)
    else:  # a torus with a wall two cells thick
        xs, ys, inside = range(field.width + 2), range(field.height + 2), np.s_[:-2, :-2]
    column_of, row_of = ({at: index for index, at in enumerate(line)} for line in (xs, ys))
    cells = np.zeros((len(ys), len(xs)), bool)
    cells[[row_of[y] for _, y in live], [column_of[x] for x, _ in live]] = True
    after, counts = array_step(cells, rule, inside)
    rows, columns = (each.tolist() for each in after.nonzero())
    return {(xs[column], ys[row]) for row, column in zip(rows, columns, strict=True)}, counts


def run(live, rule, field, generations):
    for _ in range(generations):
        live, _ = step(live, rule, field)
    return live
