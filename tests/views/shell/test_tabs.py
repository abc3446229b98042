import gc
import threading
import weakref

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar, QWidget

from radius2_qt.controllers.field import compare
from radius2_qt.controllers.files.opening import OPENING
from radius2_qt.controllers.memory import shares
from radius2_qt.controllers.source import Source
from radius2_qt.formats.rle3 import rle3_text
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.machine import MIB
from radius2_qt.model.rule import LIFE, RADIUS_TWO
from radius2_qt.progress import Cancelled
from tests.model.cube.oracle import OOO, live_in, state_of
from tests.samples import DATA, GLIDER, T_TETROMINO

CASES = DATA / "files" / "cases"


def test_two_files_and_a_cube_each_keep_their_rule_camera_time_and_undo(user, tmp_path):
    (cube := tmp_path / "line.rle3").write_text(rle3_text(state_of(OOO)))
    user.session.opener.open_files([CASES / "torus_160.rle", CASES / "ragged.cells", cube])
    user.settle()
    assert user.tabs == ["torus_160.rle", "ragged.cells", "line.rle3"]
    user.press("S", "Ctrl+Tab", "S", "S", "T", "]", "+", "Return")
    first = user.state(), user.canvas.camera
    user.press("Ctrl+Tab", "S", "S", "S")
    commands, status, transport = user.window.commands, user.window.status, user.window.transport
    assert (user.state().rule, commands["undo"].isEnabled(), transport.speed_text.text()) == (
        LIFE,
        False,
        "20 gen/s",
    )
    assert (status.generation.text(), status.engine.text()) == ("Generation 3", "")
    user.press("Ctrl+Shift+Tab")
    assert ((user.state(), user.canvas.camera), transport.speed_text.text()) == (first, "30 gen/s")
    assert user.tabs == ["torus_160.rle *", "ragged.cells", "line.rle3"]
    assert user.view.rule_panel.isVisible() and user.view.rule_panel.rule == first[0].rule


def test_keys_open_reorder_and_close_tabs(user):
    user.press("Ctrl+T", "Ctrl+N", "Ctrl+Shift+PgUp", "Ctrl+Shift+PgUp", "Ctrl+Shift+PgUp")
    assert user.tabs == ["Untitled 2", "Soup 1", "Untitled"]
    user.press("Ctrl+PgDown", "Ctrl+W")
    assert (user.tabs, user.document.title) == (["Untitled 2", "Untitled"], "Untitled")
    user.press("Ctrl+W", "Ctrl+W")
    assert (user.tabs, user.state().population, user.canvas.hasFocus()) == (["Untitled"], 0, True)


def test_the_mouse_switches_reorders_and_closes_tabs(user):
    user.press("Ctrl+T", "Ctrl+3")
    bar = user.window.tabs.bar
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(0).center())
    bar.moveTab(0, 2)
    assert ([each.title for each in user.workspace.documents], user.document.title) == (user.tabs, "Soup 1")
    QTest.mouseClick(bar, Qt.MouseButton.MiddleButton, pos=bar.tabRect(1).center())
    bar.tabButton(0, QTabBar.ButtonPosition.RightSide).click()
    assert user.tabs == ["Soup 1"]


def test_a_tab_out_of_sight_pauses(user):
    soup = user.document
    user.press("P", "Ctrl+T")
    assert not soup.frame.playing


def test_a_title_stays_text(user):
    user.workspace.open(user.state(), Source("<b>R&D</b>"))
    assert (user.tabs, "<b>" in user.window.tabs.bar.tabToolTip(0)) == (["<b>R&&D</b>"], False)


def test_an_open_file_is_shown_again_unless_it_has_been_edited(user):
    for name in ("crlf.rle", "ragged.cells", "crlf.rle"):
        user.open_file(CASES / name)
    user.press("Return")
    user.open_file(CASES / "crlf.rle")
    assert user.tabs == ["crlf.rle *", "ragged.cells", "crlf.rle"]


def test_previews_share_a_tab_until_one_is_edited(user):
    state = user.state()
    for title in "ABC":
        user.workspace.preview("Open", state, Source(title, is_preview=True))
        if title == "B":
            user.document.editor.confirm()
    user.settle()
    assert user.tabs == ["B *", "C"]


def test_cells_are_copied_between_fields_and_between_cubes(user):
    user.load(GLIDER.moved(3, 3))
    user.document.editor.select(Rect(0, 0, 9, 9))
    user.press("Ctrl+C", "Ctrl+T", "Ctrl+V", "Return")
    assert user.state().live.at_origin() == GLIDER
    user.press("Ctrl+3", "S", "Ctrl+C")
    copied = live_in(user.state())
    user.press("Ctrl+3", "Ctrl+V")
    assert (live_in(user.state()), user.frame.undo) == (OOO | copied, "Paste")


def test_the_first_difference_moves_its_own_tab(user, monkeypatch):
    began, go, search = threading.Event(), threading.Event(), compare.first_divergence
    monkeypatch.setattr(
        compare, "first_divergence", lambda *given: (began.set(), go.wait(), search(*given))[2]
    )
    user.load(T_TETROMINO.moved(20, 20), RADIUS_TWO)
    user.press("Ctrl+K")
    compared = user.document
    user.view.compare_bar.go_to_divergence.click()
    user.until(began.is_set)
    user.workspace.new_field()
    go.set()
    user.settle()
    assert (user.frame.generation, user.window.commands["compare"].isChecked()) == (0, False)
    assert compared.frame.generation == compared.compare.divergence.generation > 0


def test_all_tabs_share_one_budget(user):
    user.workspace.memory.set_mebibytes(20)
    user.press("Ctrl+T", "Ctrl+3")
    budgets = [each.playback.request(lambda t: t.stacks.budget).result() for each in user.workspace.documents]
    assert 20 * MIB - 6 <= 2 * sum(budgets) <= 20 * MIB
    assert budgets[-1] > 8 * MIB


def test_the_largest_tabs_out_of_sight_give_way_first():
    assert shares(100, "on show", {"small": 5, "large": 90, "larger": 200}) == {
        "small": 5,
        "large": 35,
        "larger": 35,
        "on show": 25,
    }


def test_a_tab_is_not_closed_under_its_own_dialog(user):
    first = user.document
    user.choose("info")
    user.session.opener.open_text("3o!", "Late")
    user.settle()
    assert user.workspace.documents[0] is first
    user.dialog().reject()


def test_a_slow_file_does_not_interrupt_edits_that_were_begun_meanwhile(user):
    may_end = threading.Event()
    user.session.jobs.start("", lambda _: may_end.wait(), bool, queue=OPENING)
    user.session.opener.open_text("3o!", "Late")
    user.document.editor.confirm()
    user.playback.flush()
    may_end.set()
    user.settle()
    assert (user.tabs, user.document.title) == (["Soup 1 *", "Late"], "Soup 1")


@pytest.mark.parametrize("keys", [["S"], ["Ctrl+3", "S"]], ids=["field", "cube"])
def test_a_closed_tab_gives_back_its_memory(user, keys):
    user.press(*keys)
    held = [user.ask(weakref.ref), weakref.ref(user.frame.run.origin)]
    user.workspace.close(user.document)
    user.window.findChildren(QWidget)  # this meets the closed tab's view before Qt has deleted it
    user.session.autosave.save_now()
    for _ in range(2):
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    assert not any(reference() is not None for reference in held)


def test_only_the_current_tab_has_a_line_in_the_accent_colour(user):
    user.choose("theme_dark")
    user.press("Return", "Ctrl+T", "Return", "Ctrl+T", "Ctrl+Shift+Tab")
    bar = user.window.tabs.bar
    image, accent = bar.grab().toImage(), bar.palette().link().color()
    assert [image.pixelColor(bar.tabRect(i).center().x(), 1) == accent for i in range(3)] == [
        False,
        True,
        False,
    ]


def close_for_good(user, document):
    user.workspace.close(document)
    for _ in range(2):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.mark.parametrize(
    "command", ["new_soup", "go_to", "step_size", "info", "keep_as", "new_field", "go_to_cell", "fill"]
)
def test_a_form_goes_with_its_tab_which_a_slow_save_may_close(user, command):
    user.press("Ctrl+T", "Ctrl+A")
    user.choose(command)
    assert QApplication.activeModalWidget() is user.dialog()
    close_for_good(user, user.document)
    assert QApplication.activeModalWidget() is None


def test_a_request_to_a_deleted_tab_is_cancelled(user):
    playback, failures = user.playback, []
    close_for_good(user, user.document)
    outcome = playback.request(lambda _: 1, failed=failures.append)
    assert [type(outcome.exception()), *map(type, failures)] == [Cancelled, Cancelled]
