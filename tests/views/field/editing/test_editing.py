import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from radius2_qt.controllers.field import new_cells
from radius2_qt.formats import read
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.rule import LIFE, RADIUS_TWO
from radius2_qt.views.widgets.symmetry_box import SymmetryBox
from tests.samples import BLOCK, GLIDER, as_set

pytestmark = pytest.mark.right_docks_closed

FIELDS = ["torus:40x40", "walled:40x40", "infinite"]
CORNERS = Cells.from_points([0, 39], [0, 39])  # on the plane, these make the view as wide as the others


def live(user):
    return user.state().live


def select(user, corner, opposite):
    user.press("F4")
    user.drag(corner, opposite)


def test_a_fast_stroke_has_no_gaps_and_undoes_as_one(user):
    for field in FIELDS:
        user.load(CORNERS, field=field)
        user.drag((2, 5), (30, 5), (10, 5), (10, 9))
        stroke = {(x, 5) for x in range(2, 31)} | {(10, y) for y in range(5, 10)}
        assert as_set(live(user) - CORNERS) == stroke
        user.press("Ctrl+Z")
        assert live(user) == CORNERS
        user.press("Ctrl+Shift+Z")
        assert as_set(live(user) - CORNERS) == stroke


def test_a_stroke_that_starts_on_a_live_cell_erases(user):
    user.load(Cells.filled(Rect(5, 5, 4, 1)))
    user.drag((6, 5), (20, 5), (6, 5))
    assert as_set(live(user)) == {(5, 5)}


def test_a_stroke_stops_at_the_edge(user):
    user.load(NO_CELLS)
    user.drag((38, 3), (41, 3))
    assert as_set(live(user)) == {(38, 3), (39, 3)}


def test_the_run_holds_during_a_stroke(user):
    user.load(BLOCK)
    user.playback.set_speed(None)
    user.press("P")
    user.drag((10, 10), (12, 10), release=False)
    held_at = user.frame.generation
    assert [user.state().generation for _ in range(5)] == [held_at] * 5
    user.document.editor.release()
    user.until(lambda: user.frame.generation > held_at)


def test_arrows_wrap_and_enter_paints_unless_inspecting(user):
    user.load(NO_CELLS, field="torus:5x5")
    user.press("Right", "Right", "Right", "Up", "Return")
    assert as_set(live(user)) == {(0, 1)}
    user.press("I", "Down", "Return")
    assert as_set(live(user)) == {(0, 1)}
    user.press("I", "Up", "Return")
    assert not live(user)


def test_a_right_click_inspects_without_painting(user):
    user.load(BLOCK)
    user.drag((1, 1), button=Qt.MouseButton.RightButton)
    assert user.view.inspector.values["Position"].text() == "(1, 1) · Alive"
    assert live(user) == BLOCK


@pytest.mark.parametrize("field", FIELDS)
def test_a_selection_is_moved_by_dragging_or_by_keys(user, field):
    user.load(CORNERS | GLIDER.moved(5, 5), field=field)
    select(user, (4, 4), (8, 8))
    user.drag((6, 6), (10, 7), (16, 9))
    assert live(user) == CORNERS | GLIDER.moved(15, 8)
    user.press("Alt+Down", "Alt+Down", "Alt+Up")
    assert live(user) == CORNERS | GLIDER.moved(15, 9)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert live(user) == CORNERS | GLIDER.moved(5, 5)


def test_commands_on_a_selection_made_with_the_keyboard(user):
    for command, expected in [
        ("clear_inside", "... ... ... ... ..O"),
        ("clear_outside", ".O. ..O OOO"),
        ("invert", "O.O OO. ... ... ..O"),
        ("rotate_clockwise", "O.. O.O OO. ... ..O"),
        ("rotate_anticlockwise", ".OO O.O ..O ... ..O"),
        ("flip_left_right", ".O. O.. OOO ... ..O"),
        ("flip_top_bottom", "OOO ..O .O. ... ..O"),
    ]:
        user.load(Cells.from_picture(".O. ..O OOO ... ..O", 20, 20))
        user.press("Shift+Right", "Shift+Right", "Shift+Down", "Shift+Down")
        user.choose(command)
        assert live(user) == Cells.from_picture(expected, 20, 20)


def test_random_fill_is_symmetric_and_stays_in_the_selection(user):
    user.load(NO_CELLS)
    select(user, (3, 4), (13, 11))
    user.choose("fill")
    user.dialog().seed.setValue(7)
    user.dialog().rows.itemAt(5).widget().setCurrentText("Both mirrors")
    user.accept()
    cells = live(user).to_array(Rect(3, 4, 11, 8))
    assert 20 < cells.sum() == live(user).population < 70
    assert np.array_equal(cells, cells[::-1, ::-1])
    assert np.array_equal(cells, cells[::-1])


def test_cut_then_paste_turned(user):
    user.load(GLIDER.moved(5, 5))
    select(user, (3, 3), (9, 9))
    user.press("Ctrl+X")
    assert not live(user)
    assert read(QGuiApplication.clipboard().text()).live == GLIDER
    user.press("Ctrl+V", ">", "X")
    assert not live(user)
    user.drag((21, 11))
    assert live(user) == Cells.from_picture("..O O.O .OO", 20, 10)
    assert user.document.editor.ghost is None


def test_pasting_wraps_on_a_torus_and_keeps_the_rule(user):
    user.load(NO_CELLS)
    QGuiApplication.clipboard().setText("x = 3, y = 1, rule = B2/S\n3o!")
    user.press("Ctrl+V")
    user.drag((0, 7))
    assert (as_set(live(user)), user.state().rule) == ({(39, 7), (0, 7), (1, 7)}, RADIUS_TWO)


def test_a_paste_is_never_cropped_by_a_wall(user):
    user.load(NO_CELLS, field="walled:40x40")
    QGuiApplication.clipboard().setText("3o!")
    user.press("Ctrl+V")
    user.drag((0, 7))
    assert "beyond the wall" in user.notice
    assert not live(user)
    user.press("Right", "Return")
    assert as_set(live(user)) == {(0, 7), (1, 7), (2, 7)}


def test_copy_as_plain_life_drops_the_thresholds(user):
    user.load(GLIDER)
    user.press("Ctrl+Shift+C")
    assert "rule = B3/S23:T40,40" in QGuiApplication.clipboard().text()


def test_undo_covers_soups_clears_rules_and_fields(user):
    states = [user.state()]
    for gesture in (
        lambda: new_cells.new_soup(user.document, 0.4, 9),
        lambda: user.document.set_rule(LIFE),
        lambda: user.document.change_field(user.document.editor.field.parse("infinite"), None),
        lambda: user.choose("clear"),
    ):
        gesture()
        user.settle()
        states.append(user.state())
    assert len(set(states)) == 5
    for state in states[-2::-1]:
        user.press("Ctrl+Z")
        assert user.state() == state
    assert not user.window.commands["undo"].isEnabled()


def test_editing_in_the_past_starts_a_future_that_undo_takes_back(user):
    user.playback.seek(50)
    old_future = user.state()
    user.playback.seek(20)
    user.press("Return")
    assert user.frame.run.end == 20
    assert [text for text, _ in user.window.time_bar.scrubber.marks().values()] in (
        ["Draw at generation 20"],
        ["Erase at generation 20"],
    )
    user.press("Ctrl+Z")
    assert (user.frame.generation, user.frame.run.end) == (20, 50)
    user.playback.seek(50)
    assert user.state() == old_future


@pytest.mark.parametrize(
    ("answer", "field", "population"), [(None, "torus:40x40", 20), ("Crop", "torus:8x40", 8)]
)
def test_a_smaller_field_asks_before_it_crops(user, answer, field, population):
    user.load(Cells.filled(Rect(10, 10, 20, 1)))
    user.answers.append(answer)
    user.press("Ctrl+Shift+F")
    user.dialog().sides[0].setValue(8)
    user.accept()
    assert "12 cells would be lost" in user.questions[0]
    assert (str(user.state().field), user.state().population) == (field, population)


def test_the_question_before_a_crop_counts_one_cell_in_the_singular(user):
    user.load(Cells.filled(Rect(10, 10, 9, 1)))
    user.answers.append(None)
    user.press("Ctrl+Shift+F")
    user.dialog().sides[0].setValue(8)
    user.accept()
    assert "1 cell would be lost" in user.questions[0]


def test_cells_carried_by_key_leave_those_they_pass_over(user):
    user.load(BLOCK.moved(5, 5) | BLOCK.moved(10, 5))
    select(user, (4, 4), (7, 7))
    user.press(*["Alt+Right"] * 12)
    assert live(user) == BLOCK.moved(17, 5) | BLOCK.moved(10, 5)


def test_an_edit_during_an_endless_seek_lands_and_ends_it(user):
    user.load(NO_CELLS)
    user.playback.seek(10**17)
    user.press("Return")
    assert as_set(live(user)) == {(20, 20)}


def test_restart_keeps_the_present_rule(user):
    user.load(GLIDER)
    user.press("S", "S", "T", "Ctrl+Shift+R")
    assert (user.frame.generation, user.state().rule, live(user)) == (0, LIFE, GLIDER)


def test_a_new_soup_can_be_symmetric_and_its_tab_remembers_how(launch):
    user = launch()
    user.load(BLOCK, field="torus:30x24")
    user.choose("new_soup")
    user.dialog().findChild(SymmetryBox).set_symmetry("C4_1")
    user.accept()
    live, bounds = as_set(user.state().live), user.state().live.bounds
    assert live == {(14 - (y - 11), 11 + (x - 14)) for x, y in live}  # a quarter turn about (14, 11)
    assert (bounds.width, user.document.title) == (23, "Soup 1, C4_1")
    user.window.close()

    user = launch()
    user.choose("new_soup")
    assert (user.dialog().findChild(SymmetryBox).symmetry, user.dialog().seed.value()) == ("C4_1", 2)
    user.dialog().reject()
