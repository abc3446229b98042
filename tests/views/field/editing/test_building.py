"""Advancing parts, pastes, the step size, generation 0, the trail and the status bar's numbers."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtTest import QTest

from radius2_qt.library.patterns import patterns
from radius2_qt.model.cells import tiles
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from tests import oracle
from tests.samples import BLOCK, GLIDER, as_set

pytestmark = pytest.mark.right_docks_closed

GLIDER_RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"


def live(user):
    return user.state().live


def fill_in(user, key, text):
    user.press(key)
    user.until(user.dialog().isActiveWindow)
    for index, part in enumerate(text.split()):
        if index:
            QTest.keyClicks(user.dialog().focusWidget(), "\t")
        QTest.keyClicks(user.dialog().focusWidget(), part)
    user.accept()


def paste(user, text):
    QGuiApplication.clipboard().setText(text)
    user.press("Ctrl+V")


def subject(user):
    return user.window.status.subject.text()


def trail(user, half=0):
    user.until(lambda: user.playback.is_settled and user.document.scene.trail.progress == 1)
    picture = user.document.scene.trail.pictures[half]
    return as_set(Cells.from_array(picture.indices, picture.rect.x, picture.rect.y))


def glider_path(first, last):
    states = [oracle.run(as_set(GLIDER), LIFE, INFINITE, generation) for generation in range(first, last + 1)]
    return set().union(*states) - states[-1]


def test_the_selection_grows_with_a_glider_that_is_advanced_faster_than_the_worker_answers(user):
    user.load(GLIDER.moved(5, 5) | Cells.from_picture("OOO", 20, 20))
    editor = user.document.editor
    editor.select(Rect(5, 5, 3, 3))
    for _ in range(7):
        editor.advance()
    user.press("Ctrl+Space", "Shift+Space")
    assert live(user) == GLIDER.moved(7, 7) | Cells.from_picture("O O O", 21, 19)
    assert (user.frame.generation, len(user.frame.past)) == (0, 10)
    assert subject(user) == "Selection 5 × 5 at (5, 5), 5 alive"
    user.press("Shift+S")
    assert editor.selection == Rect(7, 7, 3, 3)
    user.press(*["Ctrl+Z"] * 9)
    assert editor.selection == Rect(5, 5, 3, 3)


def test_undo_and_redo_take_the_selection_along(user):
    user.load(Cells.from_picture("OOO", 5, 5))
    editor = user.document.editor
    user.press("F4")
    user.drag((5, 5), (7, 5))
    places = [editor.selection]
    for gesture in (
        lambda: user.drag((6, 5), (10, 9)),
        lambda: user.press("Alt+Down", "Alt+Down"),
        lambda: user.press(">"),
        lambda: fill_in(user, "Shift+M", "2^4 -3"),
    ):
        gesture()
        places.append(editor.selection)
    assert places[-1] == Rect(26, 7, 1, 3)
    user.press("S", "S", "Esc")
    for key, expected in (("Ctrl+Z", places[-2::-1]), ("Ctrl+Y", places[1:])):
        for place in expected:
            user.press(key)
            assert editor.selection == live(user).bounds == place


def test_a_paste_is_stepped_placed_by_numbers_and_toggled(user):
    user.load(BLOCK.moved(11, 12), LIFE)
    assert subject(user) == "Pattern 2 × 2 at (11, 12)"
    paste(user, GLIDER_RLE)
    fill_in(user, "Ctrl+Shift+G", "9 9")
    user.press(*["Ctrl+Space"] * 4, "M", "M")
    assert (subject(user), user.notice) == ("Paste (toggle) 3 × 3 at (10, 10), stepped 4", "")
    assert live(user) == BLOCK.moved(11, 12)
    for _ in range(2):  # the second finds that it has landed
        user.document.editor.confirm()
    assert live(user) == GLIDER.moved(10, 10) ^ BLOCK.moved(11, 12)


def test_a_large_paste_comes_into_view_and_a_turn_that_changes_it_says_so(user):
    user.load(NO_CELLS, LIFE, "infinite")
    paste(user, "o900bo900$o!")
    editor, viewport, remark = user.document.editor, user.document.viewport, user.window.status.remark
    assert viewport.camera.visible.covers(editor.ghost.rect)
    user.document.restore_camera({"x": 5000, "y": 5000, "zoom": 8})
    assert viewport.camera.visible.holds(*editor.cursor)
    user.press("F")
    assert viewport.camera.visible.covers(editor.ghost.rect)
    for rule, key, words in (("W90", "X", "lands it"), ("W90", "Y", "differently"), ("B2/S34H", "X", "half")):
        user.document.set_rule(Rule.parse(rule))
        user.until(lambda rule=rule: str(user.document.scene.rule) == rule)
        user.press(key)
        assert words in remark.text()
    assert user.canvas.key_hints
    user.document.set_rule(Rule.parse("B03/S23"))
    user.until(lambda: user.canvas.preview.text.startswith("No outcome"))
    assert not user.canvas.key_hints
    strip = user.window.tools
    shown = [button for button in strip.buttons.values() if button.isVisible()]
    strip.setFixedHeight(sum(button.height() for button in shown))
    user.until(lambda: shown[-1].geometry().bottom() < strip.height())


def test_a_paste_for_another_rule_says_so_and_offers_both_ways(user):
    user.load(NO_CELLS)
    paste(user, GLIDER_RLE)
    assert user.notice == "The pasted pattern is for B3/S23, and this tab runs B3/S23/Loss5/Crowd12."
    user.press("Esc")
    assert not user.notice
    first = user.document
    paste(user, ".O.\n..O\nOOO")
    user.click_notice("Open it in a new tab")
    assert (user.state().rule, live(user).at_origin(), first.editor.ghost) == (LIFE, GLIDER, None)
    user.workspace.switch(first)
    paste(user, GLIDER_RLE)
    user.press("F6")
    next(button for button in user.window.tab_banner.buttons if "Switch" in button.text()).setFocus()
    user.press("Space", "Return")
    assert (user.state().rule, live(user).at_origin()) == (LIFE, GLIDER)
    paste(user, "x = 3, y = 1, rule = B2o/S2m34H\n3o!")
    assert "hexagonal" in user.notice
    user.load(NO_CELLS, Rule.parse("LifeHistory"))
    paste(user, GLIDER_RLE)
    assert user.document.editor.ghost and not user.notice


def test_a_gun_is_strobed(user):
    gun = next(pattern for name, pattern in patterns().items() if "Gosper" in name).cells
    user.load(gun, LIFE, "infinite")
    fill_in(user, "Z", "30")
    user.press("Space", "Space", "Space", "Backspace", "S", "Shift+Backspace")
    assert (user.frame.generation, user.window.transport.speed_text.text()) == (60, "20 steps/s")
    user.playback.framed.connect(lambda frame: shown.append(frame.generation))
    shown = []
    user.playback.limit_batches(7)
    user.press("P")
    user.until(lambda: len(set(shown)) > 4)
    user.press("P")
    assert {generation % 30 for generation in shown} == {0}
    user.press("Ctrl+T")
    assert user.window.transport.step_size.value() == 1


def test_the_toolbars_step_box_takes_a_number_and_gives_the_keys_back(user):
    box = user.window.transport.step_size
    QTest.mouseClick(box.lineEdit(), Qt.MouseButton.LeftButton)
    user.until(box.hasFocus)
    box.selectAll()
    for keys in ("2^", "5\r"):
        user.playback.refresh()  # a frame leaves the selected text and a half-typed number alone
        user.settle()
        QTest.keyClicks(box, keys)
    user.press("Space")
    assert (user.frame.generation, box.text()) == (32, "32")


def test_generation_0_keeps_the_view_and_the_star_and_is_undone(user):
    user.load(GLIDER)
    user.press("Return", "S", "S", "S", "S", "]", "Shift+Right")
    before, editor = user.state(), user.document.editor
    view = user.canvas.camera, editor.selection
    user.choose("renumber")
    assert (user.frame.generation, live(user), user.tabs) == (0, before.live, ["Test *"])
    assert (user.canvas.camera, editor.selection) == view
    user.press("S", "Ctrl+R")
    assert live(user) == before.live
    user.press("Ctrl+Z")
    assert user.state() == before


def test_generation_0_does_not_let_save_replace_an_opened_file_unasked(user, tmp_path):
    (path := tmp_path / "glider.rle").write_text(GLIDER_RLE)
    user.open_file(path)
    user.press("S")
    user.choose("renumber")
    user.paths.append(tmp_path / "later.rle")
    user.press("Ctrl+S")
    assert (path.read_text(), user.tabs[-1]) == (GLIDER_RLE, "later.rle")


def test_generation_0_before_an_unsaved_edit_is_asked_about_on_closing(user):
    user.load(NO_CELLS)
    user.press("S", "S", "Return", "Backspace")
    user.choose("renumber")
    user.answers.append("Go back to them")
    user.press("Ctrl+W")
    assert "at generation 2 were never saved" in user.questions[0]
    assert (user.frame.generation, user.state().population) == (2, 1)


def test_a_cube_has_a_step_size_and_a_generation_0_too(user):
    user.press("Ctrl+3")
    fill_in(user, "Z", "5")
    user.press("Space")
    before = user.state()
    user.choose("renumber")
    assert (before.generation, user.frame.generation, user.state().digest()) == (5, 0, before.digest())


def test_the_trail_is_exact_after_a_seek_a_step_back_and_a_reset_and_in_compare(user):
    user.load(GLIDER, LIFE)
    user.press("S", "S", "H")
    user.playback.seek(50)
    assert trail(user) == glider_path(2, 50)
    assert "Trail since generation 2" in user.view.legend.names
    image = user.canvas.viewport().grab().toImage()
    background = QColor(user.canvas.look.palette.background)
    assert image.pixelColor(user.pixel(5, 6)) != background == image.pixelColor(user.pixel(25, 6))
    user.press("Backspace")
    assert trail(user) == glider_path(2, 49)
    user.press("Ctrl+R")
    user.until(lambda: user.document.scene.trail.since == 0)
    user.press("Ctrl+K", "S", "S", "S")
    user.until(lambda: user.document.scene.twin)
    assert user.document.scene.twin.rule == RADIUS_TWO
    assert trail(user, 0) == trail(user, 1) == glider_path(0, 3)
    user.press("H")
    assert user.canvas.trail is None


def test_the_trail_has_no_gaps_at_full_speed(user):
    user.load(GLIDER, LIFE)
    user.playback.set_speed(None)
    user.press("H", "P")
    user.until(lambda: user.frame.generation > 200)
    user.press("P")
    lane = {(x % 40, y % 40) for x, y in glider_path(0, 170)}
    assert trail(user) == lane - as_set(live(user))


@pytest.mark.parametrize("ending", ["cancelled", "too large"])
def test_a_trail_that_cannot_catch_up_is_switched_off(user, monkeypatch, ending):
    user.load(GLIDER, LIFE, "infinite")
    user.press("H")
    if ending == "cancelled":
        monkeypatch.setattr("radius2_qt.model.history.trail.BATCH", 0)
        user.playback.seek(9)
        user.until(lambda: user.document.long_work == ("Tracing the trail", 0))
        user.choose("cancel")
    else:
        monkeypatch.setattr(tiles, "MAX_TILES", 12)
        user.playback.seek(1500)
        user.until(lambda: "The trail is off: pattern too large" in user.notice)
    user.until(lambda: not user.window.commands["trail"].isChecked())
