import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QColor, QGuiApplication, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from radius2_qt.formats import read
from radius2_qt.formats.rle3 import rle3_text
from radius2_qt.model.cube.rule import CubeRule
from radius2_qt.views.cube.legend import CubeLegend
from tests.model.cube.oracle import GLIDER_4555, OOO, live_in, next_generation, spelt, state_of

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def cube(user):
    """A 3D tab, opened from the keyboard."""
    user.press("Ctrl+3")
    return user.view


def drag(user, widget, *points):
    QTest.mousePress(widget, LEFT, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, LEFT, pos=points[-1])
    user.settle()


def draw(user, cube, *cells):
    grid = cube.inspector.slice.grid
    drag(user, grid, *(grid.square_of(cell).center() for cell in cells))


def enter(user, control, text):
    control.setFocus()
    control.selectAll()
    QTest.keyClicks(control, text)
    user.press("Return")


def test_it_opens_on_ooo_and_each_tab_keeps_its_own_run(user, cube):
    assert user.state() == state_of(OOO)
    assert (user.window.status.engine.text(), user.window.status.field.text()) == (
        "",
        "9 × 9 × 9 walled cube",
    )
    assert not user.window.chart.switches[3].isVisible()
    user.press("S")
    assert live_in(user.state()) == next_generation(OOO, {3, 4}, {2, 3}, 9, False)
    user.press("Ctrl+Tab")
    assert (user.document.title, user.frame.generation) == ("Soup 1", 0)
    assert user.window.chart.switches[3].isVisible()
    user.press("Ctrl+Tab")
    assert user.frame.generation == 1


def test_dragging_and_the_arrows_turn_it_alike(user, cube):
    first = user.frame.scene.pixels
    drag(user, cube.canvas, QPoint(100, 100), QPoint(110, 110), QPoint(125, 125))
    dragged = user.frame.scene.pixels
    assert not np.array_equal(dragged, first)
    user.press("F")
    assert np.array_equal(user.frame.scene.pixels, first)
    user.press("Right", "Right", "Down", "Down")
    assert np.array_equal(user.frame.scene.pixels, dragged)
    assert user.state() == state_of(OOO)


def test_the_wheel_and_the_keys_zoom(user, cube):
    place, no = QPointF(50, 50), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    wheel = QWheelEvent(place, place, QPoint(), QPoint(0, 120), *no, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(cube.canvas, wheel)
    user.settle()
    assert user.frame.scene.camera.zoom > 1
    user.press("[")
    assert user.frame.scene.camera.zoom == pytest.approx(1)


def test_a_click_on_a_ball_inspects_it(user, cube):
    x, y, _ = cube.canvas.camera.project(np.array([5.5, 4.5, 4.5], np.float32), 9)
    drag(user, cube.canvas, QPoint(int(x), int(y)))
    assert [value.text() for value in cube.inspector.values.values()] == [
        "(5, 4, 4) · Alive",
        "1 / 26",
        "Dies",
    ]


def test_the_last_step_names_the_cells_colour(user, cube):
    def said(position):
        user.document.editor.point_at(position)
        user.settle()
        return cube.inspector.last_step.text(), cube.inspector.last_reason.text()

    ball = cube.findChild(CubeLegend).findChild(QLabel).pixmap().toImage()
    assert ball.pixelColor(0, 0) == QColor(user.window.appearance.colours.background)
    assert said((4, 4, 4))[0] == "None yet"
    user.press("S")
    assert [said(position) for position in ((4, 4, 4), (3, 4, 4), (4, 5, 4), (0, 0, 0))] == [
        ("Survived", "It had 2 neighbours."),
        ("Died", "It had 1 neighbour."),
        ("Was born", "It had 3 neighbours."),
        ("Stayed dead", "It had 0 neighbours."),
    ]
    user.document.editor.toggle()
    assert said((0, 0, 0))[0] == "Drawn"
    user.press("Ctrl+Z")
    assert said((0, 0, 0))[0] == "Stayed dead"


def test_a_stroke_on_the_slice_leaves_no_gaps_and_undoes_as_one(user, cube):
    user.press("PgUp")
    draw(user, cube, (0, 1, 5), (4, 1, 5))
    assert live_in(user.state()) == OOO | {(x, 1, 5) for x in range(5)}
    draw(user, cube, (1, 1, 5), (2, 1, 5))
    assert live_in(user.state()) == OOO | spelt("015 315 415")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert live_in(user.state()) == OOO


def test_the_keyboard_draws_on_any_axis(user, cube):
    cube.inspector.axis.setCurrentText("y")
    cube.inspector.slice.grid.setFocus()
    user.press("Down", "PgDown")
    assert [value.text() for value in cube.inspector.values.values()] == [
        "(4, 3, 5) · Dead",
        "3 / 26",
        "Born",
    ]
    user.press("Return")
    assert live_in(user.state()) == OOO | {(4, 3, 5)}


def test_the_rule_is_applied_with_enter_as_numbers_or_as_text(user, cube):
    panel = cube.rule_panel
    enter(user, panel.numbers["r2"], "6")
    assert user.state() == state_of(OOO, "R=(3,6,3,2)")
    assert "born with 3 to 6" in panel.sentence.text()
    enter(user, panel.text, "5766")
    assert [box.value() for box in panel.numbers.values()] == [6, 6, 7, 5]
    enter(user, panel.text, "3D2,9/4")
    enter(user, panel.side, "11")
    assert (user.state().rule, panel.numbers["r1"].text()) == (CubeRule.parse("3D2,9/4"), "–")
    enter(user, panel.numbers["r1"], "4")
    assert "all four" in panel.problem.text()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("r1", "5", "more than r2"),
        ("r3", "27", "0 to 26"),
        ("side", "129", "3 to 128"),
        ("text", "3D1/2F", "face"),
    ],
)
def test_impossible_values_are_explained_and_change_nothing(user, cube, name, text, cause):
    panel = cube.rule_panel
    enter(user, panel.numbers.get(name) or getattr(panel, name), text)
    assert cause in panel.problem.text()
    assert panel.problem.isVisible()
    assert (user.state(), user.frame.undo) == (state_of(OOO), None)


def test_a_new_size_restores_ooo_and_undo_brings_the_old_structure_back(user, cube):
    user.press("S")
    before = user.state()
    enter(user, cube.rule_panel.side, "5")
    assert user.state() == state_of(spelt("122 222 322"), field="walled:5x5x5")
    user.choose("undo")
    assert (user.state(), cube.rule_panel.side.value()) == (before, 9)
    draw(user, cube, (8, 8, 4))
    enter(user, cube.rule_panel.side, "5")
    assert (user.tabs[1:], cube.rule_panel.side.value()) == (["ooo *", "ooo"], 9)


def test_edges_change_at_once_and_keep_the_cells(user, cube):
    cube.rule_panel.edges.setFocus()
    user.press("Down")
    assert user.state() == state_of(OOO, field="torus:9x9x9")


def test_the_zoo_loads_rule_and_size_and_identify_finds_the_glider(user, cube):
    cube.rule_panel.zoo.setFocus()
    user.press("End")
    assert (str(user.state().field), cube.rule_panel.text.text()) == ("torus:12x12x12", "R=(6,6,7,5)")
    user.press("Ctrl+I")
    panel = user.window.identify_dock.panel()
    assert (panel.title.text(), panel.facts["Displacement"].text()) == ("Spaceship", "(0, 1, -1)")


def test_a_verdict_stays_with_its_tab(user, cube):
    user.press("Ctrl+I", "Ctrl+Tab")
    assert user.window.identify_dock.panel().title.text() == ""
    user.press("Ctrl+Tab")
    user.window.identify_dock.panel().go.click()
    user.settle()
    assert (user.document.title, user.frame.generation) == ("ooo", 214)


def test_a_seed_gives_its_cluster_again(user, cube):
    user.press("N")
    second = user.state()
    user.press("N")
    assert user.state() != second
    enter(user, cube.rule_panel.clusters.seed, "2")
    assert user.state() == second
    user.choose("clear")
    assert user.state() == state_of(set())


def test_opening_rle3_switches_to_the_cube_and_saving_resumes_exactly(user, tmp_path):
    path = tmp_path / "glider.rle3"
    path.write_text(rle3_text(state_of(spelt(GLIDER_4555, 2), "4555", generation=7)))
    user.paths += [path, path]
    user.press("Ctrl+O", "S", "Ctrl+S")
    assert (user.frame.generation, user.tabs) == (8, ["glider.rle3"])
    saved = user.state()
    assert read(path.read_text()).state == saved
    user.press("Ctrl+C")
    assert QGuiApplication.clipboard().text() == path.read_text()
    user.session.opener.open_text("3D version=1 size=9\nx=1 y=1 z=1 rule=3D1/1E\no!", "edge")
    user.settle()
    assert ("edge neighbourhood" in user.notice, user.state()) == (True, saved)


def test_an_exported_png_shows_the_balls_and_opens_again(user, cube, tmp_path):
    path = tmp_path / "cube.png"
    user.press("S", "S", "Left", "Ctrl+E")
    before = user.state()
    user.paths.append(path)
    user.accept()
    with Image.open(path) as image:
        assert (np.asarray(image).min(axis=2) > 150).mean() > 0.005  # cream
    assert read(path).state == before
    user.open_file(path)
    user.settle()
    assert user.state() == before


def test_quitting_offers_to_save_a_cube_that_is_out_of_sight(user, cube, tmp_path):
    draw(user, cube, (0, 0, 4))
    user.press("Ctrl+Tab")
    user.answers.append("Save")
    user.paths.append(tmp_path / "mine.rle3")
    user.window.close()
    user.until(lambda: not user.window.isVisible())
    assert live_in(read(tmp_path / "mine.rle3").state) == OOO | {(0, 0, 4)}


def test_every_control_has_a_name_and_help_is_about_the_cube(user, cube):
    for widget in user.window.findChildren(QWidget):
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isVisible() and not widget.focusProxy():
            assert widget.accessibleName() or QAccessible.queryAccessibleInterface(widget).text(
                QAccessible.Text.Name
            )
    user.press("Shift+F1")
    assert "R=(3,4,3,2)" in user.dialog().text.toPlainText()


def test_a_new_size_is_shown_whole_and_a_large_slice_follows_the_cursor(user, cube):
    user.press("]", "]")
    enter(user, cube.rule_panel.side, "128")
    user.settle()
    assert user.frame.scene.camera.zoom == 1
    user.document.editor.point_at((120, 3, 64))
    grid = cube.inspector.slice.grid
    assert grid.visibleRegion().contains(grid.square_of((120, 3, 64)).center())


def test_a_small_cube_does_not_narrow_the_clusters_of_the_next(user, cube):
    panel = cube.rule_panel
    enter(user, panel.side, "5")
    assert panel.clusters.side.value() == 5
    enter(user, panel.side, "12")
    assert panel.clusters.side.value() == 8


def test_a_copied_cube_is_offered_when_it_is_pasted(user, cube):
    user.press("S", "Ctrl+C")
    copied = user.state()
    user.press("S", "Ctrl+Tab", "Ctrl+V")
    user.click_notice("Open it in a new tab")
    assert user.state() == copied
