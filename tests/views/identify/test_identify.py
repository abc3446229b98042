import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from radius2_qt.analysis.identify import identify
from radius2_qt.controllers import identification
from radius2_qt.controllers.source import Source
from radius2_qt.formats.apgcode import decode
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.rule import LIFE, Rule
from tests.samples import BLOCK, GLIDER, R_PENTOMINO, T_TETROMINO

pytestmark = pytest.mark.right_docks_closed


def identified(user):
    user.press("Ctrl+I")
    panel = user.window.identify_dock.panel()
    assert panel.isVisible()
    return panel


def click(user, button):
    assert button.isVisible()
    button.click()
    user.settle()


def listed(panel):
    return [panel.objects.list.item(row).text() for row in range(panel.objects.list.count())]


def test_a_glider_is_named_and_the_field_stays_put(user):
    user.load(GLIDER.moved(9, 9))
    before = user.state()
    panel = identified(user)
    assert panel.title.text() == "Spaceship: glider"
    assert panel.facts["Speed"].text() == "c/4 diagonal"
    assert user.state() == before
    click(user, panel.copy)
    assert QGuiApplication.clipboard().text() == "xq4_153"


def test_go_to_seeks_in_the_same_run(user):
    user.load(R_PENTOMINO, LIFE, "infinite")
    user.press("S", "S")
    panel, source = identified(user), user.frame.source
    assert panel.go.text() == "Go to generation 1,103"
    assert "6 × glider" in listed(panel)
    assert not panel.copy.isVisible()
    click(user, panel.go)
    assert (user.frame.generation, user.frame.counts.population, user.frame.source) == (1103, 116, source)


def test_a_selection_is_judged_alone_and_opens_in_a_new_tab(user):
    user.load(T_TETROMINO.moved(5, 5) | BLOCK.moved(9, 5))
    before = user.state()
    user.document.editor.select(Rect(4, 4, 4, 4))
    panel = identified(user)
    assert panel.facts["Period"].text() == "3"
    assert panel.go.text() == "Open it at generation 9"
    click(user, panel.go)
    assert (user.frame.generation, user.frame.counts.population) == (9, 24)
    user.press("Ctrl+W")
    assert user.state() == before


def test_after_an_edit_the_verdict_is_not_sought_in_the_changed_run(user):
    user.load(R_PENTOMINO.moved(20, 20))
    panel = identified(user)
    user.drag((19, 20), (19, 24))
    assert panel.go.text() == "Open it at generation 46"
    click(user, panel.go)
    assert (user.frame.generation, user.frame.counts.population) == (46, 0)


def test_a_selection_under_b0_keeps_its_field(user):
    user.load(BLOCK, Rule.parse("B0/S/Loss23"), "torus:8x8")
    user.document.editor.select(Rect(4, 4, 2, 2))
    assert identified(user).facts["Period"].text() == "1"  # every cell is born, and then protected for ever


def test_an_empty_field(user):
    user.load(NO_CELLS)
    panel = identified(user)
    assert panel.sentence.text() == "There are no live cells."
    assert not panel.portraits.isVisible()


def test_an_undecided_verdict_offers_to_look_further(user, monkeypatch):
    monkeypatch.setattr(identification, "DEFAULT_MAX_GENERATIONS", 20)
    user.load(Cells.from_picture("......O. OO...... .O...OOO"), LIFE, "infinite")
    panel = identified(user)
    assert panel.title.text() == "Undecided"
    assert not panel.go.isVisible()
    click(user, panel.further)
    assert panel.sentence.text() == "It dies out: generation 130 has no live cells."


def test_cancel_stops_a_search_that_would_not_end(user, monkeypatch):
    began = threading.Event()

    def endless(state, _limit, progress):
        began.set()
        return identify(state, 10**15, progress)

    monkeypatch.setattr("radius2_qt.analysis.identify.identify", endless)
    user.window.commands["identify"].trigger()
    user.until(began.is_set)
    panel = user.window.identify_dock.panel()
    assert panel.start.text() == "Cancel"
    click(user, panel.start)
    assert panel.title.text() == "Stopped, with no verdict"


def test_browsing_to_another_file_stops_the_search(user, monkeypatch):
    monkeypatch.setattr(
        "radius2_qt.analysis.identify.identify", lambda state, _, progress: identify(state, 10**15, progress)
    )
    document, state = user.document, user.state()
    user.window.commands["identify"].trigger()
    panel = user.window.identify_dock.panel()
    user.until(lambda: panel.identification.is_running)
    assert user.workspace.browse(state, Source("next.rle", is_preview=True)) is document
    user.settle()
    assert panel.title.text() == "Stopped, with no verdict"


def test_the_dock_opened_from_the_menu_has_a_working_button(user):
    user.load(BLOCK)
    user.window.docks.reveal("identify")
    panel = user.window.identify_dock.panel()
    click(user, panel.start)
    assert panel.title.text() == "Still life: block"


def test_a_verdict_says_when_the_field_has_changed_since(user):
    user.load(T_TETROMINO.moved(5, 5))
    user.document.editor.select(Rect(4, 4, 4, 4))
    panel = identified(user)
    assert panel.subject.text().startswith("Test: the selection")
    user.press("S")
    click(user, panel.go)
    assert not panel.outdated.isVisible()
    user.load(BLOCK)
    assert panel.outdated.isVisible()
    assert not identified(user).outdated.isVisible()


def click_pair(user, panel, pair):
    QTest.mouseClick(panel.map, Qt.MouseButton.LeftButton, pos=panel.map.square(pair).center().toPoint())
    user.until(lambda: user.frame.playing and panel.identification.tried_pair == pair)
    user.playback.stop()
    user.settle()


def test_an_oscillator_moves_and_shows_its_figures(user):
    user.load(decode("xp2_318c").moved(9, 9))
    panel = identified(user)
    assert (panel.facts["Population"].text(), panel.facts["Heat"].text()) == ("6 to 8", "2 cells a step")
    assert [count.text() for count in panel.portraits.counts.values()] == ["2 changing", "6 unchanging"]
    picture = panel.portraits.picture
    before = picture.grab().toImage()
    picture.timer.timeout.emit()
    assert picture.grab().toImage() != before
    QTest.mouseClick(picture, Qt.MouseButton.LeftButton)
    assert panel.portraits.caption.text() == "One period. Click to play."
    picture.timer.timeout.emit()
    assert picture.frame == 1


def test_in_calm_mode_the_picture_waits_to_be_played(user):
    user.load(GLIDER.moved(9, 9))
    user.press("C")
    portraits = identified(user).portraits
    assert (portraits.picture.frames, portraits.picture.is_playing) == (4, False)
    assert not portraits.rotor.isVisible()


def test_a_click_on_the_map_tries_that_pair_and_leaves_the_users_work(user):
    user.load(T_TETROMINO.moved(19, 19))
    mine, before, panel = user.document, user.state(), identified(user)
    assert panel.works_under.text() == "Works under 66 of the 625 pairs"
    click_pair(user, panel, (3, 14))
    start = user.frame.run.origin.state
    assert (start.rule, start.population, user.document.title) == (
        Rule(loss=3, crowding=14),
        24,
        "Trial: period-3 cross",
    )
    assert panel.pair.text() == "Trying loss 3, crowding 14: it works."
    assert not panel.outdated.isVisible()

    trial = user.document
    click_pair(user, panel, (2, 14))
    assert (user.document, panel.pair.text()) == (trial, "Trying loss 2, crowding 14: it differs.")
    assert not panel.title.isEnabled()
    user.press("Ctrl+Z")
    assert (user.state().rule.loss, panel.map.ringed, panel.title.isEnabled()) == (3, (3, 14), True)
    user.press("Ctrl+W")
    assert (user.document, user.state(), panel.map.ringed) == (mine, before, (5, 12))


def test_an_edited_trial_is_kept_and_its_verdict_is_outdated(user):
    user.load(GLIDER.moved(9, 9))
    panel = identified(user)
    click_pair(user, panel, (24, 24))
    edited = user.document
    user.drag((30, 30), (30, 33))
    assert panel.outdated.isVisible()
    click_pair(user, panel, (5, 12))
    assert user.document is not edited


def test_a_plain_rule_has_no_map(user):
    user.load(BLOCK.moved(9, 9), Rule.parse("Life"))
    panel = identified(user)
    assert panel.title.text() and not (panel.map.isVisible() or panel.works_under.isVisible())


def test_the_map_works_from_the_keyboard(user):
    user.load(BLOCK.moved(9, 9))
    panel = identified(user)
    for key in (Qt.Key.Key_Right, *[Qt.Key.Key_Down] * 10):
        QTest.keyClick(panel.map, key)
    assert panel.pair.text() == "Loss 6, crowding 2: it differs."
    QTest.keyClick(panel.map, Qt.Key.Key_Return)
    user.until(lambda: user.frame.scene.rule == Rule(loss=6, crowding=2))
    user.playback.stop()
