import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from radius2_qt.model.cells.cells import NO_CELLS

pytestmark = pytest.mark.right_docks_closed

HERE = QPointF(100, 100)


def scroll(user, phase, modifier=Qt.KeyboardModifier.NoModifier):
    """Gives the cameras before and after."""
    before = user.canvas.camera
    event = QWheelEvent(
        HERE, HERE, QPoint(20, 60), QPoint(40, 120), Qt.MouseButton.NoButton, modifier, phase, False
    )
    QApplication.sendEvent(user.canvas.viewport(), event)
    return before, user.canvas.camera


def test_below_a_pixel_a_cell_the_pencil_pans_and_the_selection_tool_still_selects(user):
    user.load(NO_CELLS, field="torus:2000x2000")
    assert user.window.status.scale.text().endswith("cells/px")
    user.drag((1000, 1000), (1400, 1000))
    assert not user.state().live
    assert user.canvas.camera.x == pytest.approx(600, abs=5)
    user.press("F4")
    user.drag((100, 100), (500, 500))
    assert user.document.editor.selection.width == pytest.approx(400, abs=5)


def test_two_fingers_pan_and_a_wheel_or_a_pinch_zooms(user):
    before, after = scroll(user, Qt.ScrollPhase.ScrollUpdate)
    assert after == before.dragged(20, 60)
    before, after = scroll(user, Qt.ScrollPhase.NoScrollPhase)
    assert after == before.zoomed(1, (100, 100))
    before, after = scroll(user, Qt.ScrollPhase.ScrollUpdate, Qt.KeyboardModifier.ControlModifier)
    assert after == before.zoomed(1, (100, 100))
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    for _ in range(10):
        pinch = QNativeGestureEvent(kind, device, 2, HERE, HERE, HERE, -0.03, QPointF())
        QApplication.sendEvent(user.canvas.viewport(), pinch)
    assert user.canvas.camera == after.zoomed(-1, (100, 100))
    assert user.window.status.scale.text() == f"{user.canvas.camera.cell_size} px/cell"
    user.choose("scroll_pans")
    before, after = scroll(user, Qt.ScrollPhase.NoScrollPhase)
    assert after == before.dragged(20, 60)


def test_every_tenth_grid_line_is_bold_and_the_origin_is_marked(user):
    user.load(NO_CELLS, field="infinite")
    user.document.editor.point_at(-5, -5)

    def colours():
        image, camera = user.canvas.viewport().grab().toImage(), user.canvas.camera
        spots = ((9, 3.5), (10, 3.5), (-10, 3.5), (0, 0.5))
        return [image.pixelColor(*map(int, camera.pixel_of(*spot))).name() for spot in spots]

    thin, bold, other_bold, origin = colours()
    assert thin != bold == other_bold != origin
    user.press("Shift+G")
    assert colours() == [thin] * 4
