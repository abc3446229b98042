from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from radius2_qt.controllers.field.sketch import LONGEST_SIDE, Sketch
from radius2_qt.model.cells import shapes
from radius2_qt.model.cells.cells import NO_CELLS
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import Rule
from tests.samples import as_dict, as_set

pytestmark = pytest.mark.right_docks_closed

FRAME = {(x, y) for x in range(5, 9) for y in range(5, 8)} - {(6, 6), (7, 6)}


def rim(inside):
    return {(x, y) for x, y in inside if not {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= inside}


def test_outlines_are_the_rims_of_their_figures_and_fill_their_rectangles():
    for width, height in product(range(1, 14), repeat=2):
        corners = (width - 1, 0), (0, height - 1)
        box = set(product(range(width), range(height)))
        assert as_set(shapes.rectangle(*corners, INFINITE.rect)) == rim(box)
        ellipse = shapes.ellipse(*corners, INFINITE.rect)
        assert ellipse.bounds == (0, 0, width, height)
        if max(width, height) <= 2 * min(width, height):
            oval = {
                (x, y)
                for x, y in box
                if ((2 * x + 1) / width - 1) ** 2 + ((2 * y + 1) / height - 1) ** 2 <= 1
            }
            assert as_set(ellipse) == rim(oval)


@pytest.mark.parametrize(
    ("name", "to", "end"),
    [("Line", (9, 2), (9, 0)), ("Line", (-9, 7), (-9, 9)), ("Ellipse", (9, -2), (9, -9))],
)
def test_regular_shapes(name, to, end):
    sketch = Sketch(name, getattr(shapes, name.lower()), (0, 0), (0, 0), INFINITE.rect)
    assert sketch.stretched_to(*to, is_regular=True).end == end
    assert sketch.stretched_to(10**30, 0).rect.width == LONGEST_SIDE


def test_a_dragged_shape_is_only_shown_until_the_button_is_let_go_and_undoes_in_one_step(user):
    user.load(NO_CELLS)
    user.press("R")
    before = user.canvas.grab().toImage().pixel(user.pixel(6, 5))
    user.drag((5, 5), (20, 20), (8, 7), release=False)
    assert user.canvas.grab().toImage().pixel(user.pixel(6, 5)) != before
    assert not user.state().planes
    QTest.mouseRelease(user.canvas.viewport(), Qt.MouseButton.LeftButton, pos=user.pixel(8, 7))
    assert as_set(user.state().live) == FRAME
    user.press("Ctrl+Z")
    assert not user.state().planes


def test_escape_or_another_tab_drops_a_shape(user):
    user.load(NO_CELLS)
    first = user.document
    for key in ("Esc", "Ctrl+T"):
        user.press("E")
        user.drag((5, 5), (20, 20), release=False)
        viewport = user.canvas.viewport()
        user.press(key)
        QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton)
        user.settle()
        assert (first.editor.sketch, first.frame.counts.population) == (None, 0)


def test_a_shape_is_drawn_by_keyboard_in_the_chosen_state(user):
    user.load(NO_CELLS, Rule.parse("LifeHistory"))
    user.document.go_to(5, 5)
    user.press("R", "6", "Return", "Right", "Right", "Right", "Down", "Down", "Return")
    assert as_dict(user.state().planes) == dict.fromkeys(FRAME, 6)


def test_on_hexagons_a_line_has_no_gaps(user):
    user.load(NO_CELLS, Rule.parse("B2/S34H"))
    user.press("L")
    user.drag((7, 5), (5, 7))
    assert as_set(user.state().live) == {(7, 5), (7, 6), (6, 6), (6, 7), (5, 7)}
