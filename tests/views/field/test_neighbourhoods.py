"""The inspector under rules whose neighbourhoods the 5 × 5 area cannot show."""

import numpy as np

from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.pictures.neighbourhood import NeighbourhoodPicture
from radius2_qt.pictures.palette import STANDARD


def test_the_count_is_given_beside_the_whole_neighbourhood(user):
    for rule, number, reason in [
        (
            "Bosco's Rule",
            "120",
            "It has 120 neighbours within range 5, which makes 121 with itself, and survival takes 34 to 58.",
        ),
        ("R4,C0,S1,3-4,B1,NN", "40", "It has 40 neighbours within range 4, and survival takes 1, 3 or 4."),
        ("R3,C0,S,B1,NH", "36", "It has 36 neighbours within range 3, and no cell survives."),
        ("R1,C0,S2-5,B1,NW12A202121", "9", "It has a weighted count of 9, and survival takes 2 to 5."),
    ]:
        user.load(Planes.from_array(np.ones((12, 12), np.uint8)), Rule.parse(rule), "torus:12x12")
        inspector = user.view.inspector
        diagram = inspector.diagram.diagram
        assert (diagram.number, inspector.summaries["Next step"].reason.text()) == (number, reason)
        assert diagram.before.neighbourhood.weights.sum() == int(number)
        inspector.grab()


def test_the_picture_lights_only_the_neighbours_and_turns_over_with_its_triangle():
    simulation = Simulation(np.ones((8, 8)), "R1,C0,S1,B1,NL", "torus:8x8")
    rows = {}
    for x in (4, 5):
        pixels = np.asarray(NeighbourhoodPicture.of(simulation.inspect(x, 4)).image(STANDARD, 100))
        is_lit = (pixels[10::20, 10::20] == pixels[50, 30]).all(axis=2)
        rows[x] = is_lit.sum(axis=1).tolist()
    assert rows == {4: [0, 5, 5, 3, 0], 5: [0, 3, 5, 5, 0]}
