"""Rules with other neighbourhoods and more states, in the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QTextDocument

from radius2_qt.model.cells.cells import NO_CELLS
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.proposals.proposal import CellState
from radius2_qt.model.rule import LIFE, Rule
from radius2_qt.pictures.marks import CellLook
from radius2_qt.pictures.palette import STANDARD, rgb
from radius2_qt.pictures.states import STATE_INDICES
from radius2_qt.views.field.legend import Showing
from tests.samples import as_set
from tests.views.field.test_looks import pixels

HEXAGONAL = Rule.parse("B2/S34H")


def colour_at(user, cell, dx=0.0, dy=0.0):
    camera = user.canvas.camera
    across, down = camera.middle_of(*cell)
    return tuple(pixels(user.canvas)[int(down + dy * camera.zoom), int(across + dx * camera.zoom)])


def test_a_click_draws_the_hexagon_under_the_pointer(user):
    user.load(NO_CELLS, HEXAGONAL, "torus:10x10")
    user.drag((2, 7))
    user.document.editor.point_at(9, 0)
    user.settle()
    assert as_set(user.state().live) == {(2, 7)}
    lime = rgb(STANDARD.colours[0])
    assert colour_at(user, (2, 7), dy=-0.5) == lime != colour_at(user, (2, 7), 0.43, -0.43)
    above, below = (user.canvas.camera.middle_of(2, y) for y in (6, 7))
    assert above[0] - below[0] == pytest.approx(user.canvas.camera.zoom / 2)
    user.document.set_rule(LIFE)
    user.settle()
    assert colour_at(user, (2, 7), 0.43, -0.43) == lime


def test_the_inspector_speaks_the_familys_language(user):
    for rule, rows, sentence, neighbours in [
        (
            "B2/S34H",
            ["..A", "A..", "A.A"],
            "Will be born. It has 2 neighbours, which is right for a birth.",
            6,
        ),
        (
            "B2/S013V",
            ["A.A", "AA.", "AAA"],
            "Will die. It has 2 neighbours, and survival takes 0, 1 or 3.",
            4,
        ),
        (
            "345/2/4",
            ["A..", ".B.", "..A"],
            "Will become “Dying 2”. It has 2 generations of dying left, and a dying cell cannot be born.",
            8,
        ),
        (
            "LifeHistory",
            ["A.F", ".C.", "..A"],
            "Will die. It has a boundary beside it, and a boundary kills the live cells beside it.",
            8,
        ),
    ]:
        states = np.array([[".ABCDEF".index(mark) for mark in row] for row in rows], np.uint8)
        user.load(Planes.from_array(states, 4, 4), Rule.parse(rule), "torus:10x10")
        button = user.view.inspector.summaries["Next step"]
        assert f"{button.verdict.text()} {button.reason.text()}" == sentence
        assert len(user.view.inspector.diagram.diagram.neighbours) == neighbours
        user.view.inspector.grab()


def test_the_legend_names_the_states_of_both_halves_of_compare(user):
    user.load(Planes.from_array(np.ones((1, 3), np.uint8), 4, 4), Rule.parse("LifeHistory"), "torus:10x10")
    assert user.view.legend.names == ["Alive"]
    user.choose("compare")
    user.document.compare.choose("23/3/3")
    user.press("S")
    user.until(lambda: {"Has been alive", "Dying 1"} < set(user.view.legend.names))


def test_far_out_the_legend_has_a_key_for_shades_only_if_there_are_any(user):
    wires = Planes.from_array(np.full((200, 200), 3, np.uint8), 0, 0)
    user.load(wires, Rule.parse("WireWorld"), "torus:2000x2000")
    user.press("F")
    user.until(lambda: user.canvas.picture.cells_per_pixel > 1)
    assert user.view.legend.names == [Rule.parse("WireWorld").states[3].name]
    user.load(wires.occupied, LIFE, "torus:2000x2000")
    assert user.view.legend.names == ["Zoomed out: stronger colour is more alive"]


def test_the_inspector_says_why_a_b0_rule_is_explained_by_another(user):
    note = user.view.inspector.inversion_text
    assert not note.isVisible()
    user.load(NO_CELLS, Rule.parse("B0123478/S01234678"), "torus:10x10")
    assert note.isVisible() and note.text().endswith("always shown inverted, so this step follows B3/S23.")


def test_a_states_name_stays_text_in_the_legends_tip(user):
    states = (CellState("Dead"), CellState("<b>Head</b>", True, "#0080ff"))
    palette, legend, tip = replace(STANDARD, states=states), user.view.legend, QTextDocument()
    legend.describe(Showing(CellLook(8, palette), states=((palette, frozenset(STATE_INDICES)),)))
    tip.setHtml(legend.toolTip())
    assert tip.toPlainText().splitlines()[-1] == "<b>Head</b>"
