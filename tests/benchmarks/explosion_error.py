"""How often "exploded" is wrong: `python tests/benchmarks/explosion_error.py`. It takes some minutes.

Each start that the census calls exploded is run again with no early stop, until it has the case's number of
cells or is 50,000 generations old. If it has settled by then, the census was wrong.
"""

from itertools import product

from radius2_qt.analysis.objects.debris import debris_of
from radius2_qt.lab.starts import Soups
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import RADIUS_TWO, Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from tests.census_reference import objects_from

#: Soups under these spread, and many then set solid.
FREEZING = [
    Rule.parse(f"{proposal}/Loss{loss}/Crowd{crowding}")
    for proposal, loss, crowding in product(["B3/S23", "B36/S23", "B36/S125"], range(4, 8), (10, 13, 16))
]
CASES = [
    ("the default rule", [RADIUS_TWO], Soups(5, 5, 2000, 1), 10_000),
    ("the default rule", [RADIUS_TWO], Soups(6, 6, 8000, 1, "D8_4", 0.6), 10_000),
    ("36 rules that tend to freeze", FREEZING, Soups(16, 16, 3, 1), 400_000),
]


def settles_in_a_long_run(cells, rule, most_cells):
    simulation = Simulation.from_state(State(cells, rule, INFINITE))
    while simulation.generation < 50_000:
        if simulation.step(100).population >= most_cells:
            return False
    return debris_of(simulation.live(), rule, 1000) is not None


if __name__ == "__main__":
    for name, rules, soups, most_cells in CASES:
        exploded = undecided = mistaken = 0
        for rule, (number, box) in product(rules, soups.boxes(range(soups.total))):
            cells = Cells.from_array(box)
            fate = objects_from(cells, rule).fate
            exploded, undecided = exploded + (fate == "exploded"), undecided + (fate == "undecided")
            if fate == "exploded" and settles_in_a_long_run(cells, rule, most_cells):
                mistaken += 1
                print(f"  mistaken: {rule}, soup {number}")
        print(
            f"{name}, {soups}: {exploded:,} exploded, {mistaken} wrongly; {undecided} undecided", flush=True
        )
