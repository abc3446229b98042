import json
from itertools import count
from types import SimpleNamespace

import pytest
from PySide6.QtTest import QTest

from radius2_qt.controllers.field import viewport as viewport_module
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect

X, Y = 2**99 + 1, -(2**99)
BLOCK = Rect(123_456_789, -987_654_321, 2, 2)


@pytest.fixture
def viewport(user):
    user.load(Cells.filled(BLOCK), field="infinite")
    return user.document.viewport


def turn_wheel_every(monkeypatch, seconds):
    monkeypatch.setattr(viewport_module, "time", SimpleNamespace(monotonic=count(0, seconds).__next__))


@pytest.mark.right_docks_closed
@pytest.mark.parametrize(("side", "most_clicks"), [(2**100, 45), (10**300, 70)])
def test_the_wheel_comes_down_on_the_pattern_in_a_few_dozen_clicks(
    user, viewport, monkeypatch, side, most_clicks
):
    turn_wheel_every(monkeypatch, 0.1)
    viewport.fit_to(Rect(-side // 3, -side // 2, side, side))
    for _ in range(most_clicks):
        viewport.zoom(1, (50, 60))
        user.settle()
    assert viewport.camera.zoom >= 8
    assert viewport.camera.visible.covers(BLOCK)


def test_slow_clicks_only_double(user, viewport, monkeypatch):
    turn_wheel_every(monkeypatch, 1)
    viewport.fit_to(Rect(0, 0, 2**100, 2**100))
    before = viewport.camera.zoom
    user.press(*"]]]]]]")
    assert viewport.camera.zoom == 64 * before


def test_zooming_out_stops_at_a_few_times_the_pattern(user, viewport):
    for bounds, least, most in ((BLOCK, 10**10, 10**12), (Rect(0, 0, 2**100, 9), 2**101, 2**103)):
        viewport.bounds = bounds
        for _ in range(200):
            viewport.zoom(-1)
        assert least < viewport.camera.visible.height < most


def test_one_key_goes_from_far_out_to_a_live_cell(user, viewport):
    viewport.fit_to(Rect(-(2**99), -(2**99), 2**100, 2**100))
    user.document.editor.point_at(X - 2**90, Y + 2**90)
    user.press("Ctrl+]")
    assert BLOCK.holds(*user.document.editor.cursor) and viewport.camera.zoom == 16


def test_far_cells_can_be_pointed_at_selected_and_come_back_to(user, viewport):
    viewport.fit_to(Rect(0, 0, 2**100, 2**100))
    user.document.go_to(X, Y)
    user.press("Right", "F4")
    assert (user.document.scene.report.x, user.document.scene.report.y) == (X + 1, Y)
    user.drag((X - 3, Y - 2), (X + 4, Y + 1))
    assert user.document.editor.selection == Rect(X - 3, Y - 2, 8, 4)
    user.document.editor.select(Rect(X, Y, 10**300, 10**300))
    user.settle()
    image = user.canvas.viewport().grab().toImage()
    assert image.pixelColor(user.pixel(X + 2, Y - 2)) != image.pixelColor(user.pixel(X + 2, Y + 4))
    viewport.steer(viewport.camera.dragged(7, 3))
    camera, stored = viewport.camera, json.dumps(user.document.camera_settings())
    user.press("F")
    user.document.restore_camera(json.loads(stored))
    assert viewport.camera == camera


def test_the_status_bar_names_the_cell_that_comes_under_a_still_pointer(user, viewport):
    viewport.close_in_on(0, 0)
    QTest.mouseMove(user.canvas.viewport(), user.pixel(2, 3))
    viewport.close_in_on(2**99, 0)
    assert user.window.status.pointer.text() == "(2^99+2, 3)"
