import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from radius2_qt.library.gallery import compositions
from radius2_qt.library.patterns import patterns
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import LIFE, RADIUS_TWO
from radius2_qt.views.library.cards import CardLayout

pytestmark = pytest.mark.right_docks_closed


@pytest.fixture
def library(user):
    user.press("Ctrl+L")
    return user.window.docks["library"].widget().built_in


def search(text):
    QTest.keyClicks(QApplication.focusWidget(), text)


def listed(library):
    return [card.title for row, card in enumerate(library.shelf.cards) if not library.shelf.isRowHidden(row)]


def test_the_first_window_has_not_even_imported_the_library_the_lessons_or_the_lab():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from radius2_qt.views.shell.window import MainWindow
application, window = QApplication(), MainWindow()
window.show()
application.processEvents()
heavy = ("library.patterns", "library.gallery", "library.folders", "library.lessons", "views.library.panel")
print([name for name in heavy if f"radius2_qt.{name}" in sys.modules])
print([name for name in sys.modules if "lab" in name.split(".")])
print(window.docks["library"].isVisible())
window.close()
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["[]", "[]", "False"]


def test_it_opens_as_a_tab_beside_the_rule_with_a_thumbnail_for_everything(user, library):
    window = user.window
    assert window.docks["library"] in window.tabifiedDockWidgets(window.docks["rule"])
    assert window.toolbar.buttons["library"].isVisible()
    assert listed(library)[:2] == ["Gallery", "014 · Second Thought: Radius Two"]
    assert library.shelf.verticalScrollBar().value() == 0
    assert all(card.picture for card in library.shelf.cards if card.shape != CardLayout.HEADING)
    assert user.frame.undo is None


def test_a_picture_of_the_gallery_redraws_its_own_card_alone(user, library):
    before = [card.picture for card in library.shelf.cards]
    library._library.pictured.emit(compositions()[0])
    assert [row for row, card in enumerate(library.shelf.cards) if card.picture is not before[row]] == [1]


def test_search_and_enter_open_a_pattern_under_its_own_rule_and_undo_goes_back(user, library):
    before = user.state()
    search("glider")
    assert "Gosper glider gun" in listed(library) and "Block" not in listed(library)
    assert "under Life" in library.details.footnote.text()
    user.press("Return")
    state = user.state()
    assert (state.live.at_origin(), state.rule, state.field) == (
        Cells.from_picture(".O. ..O OOO"),
        LIFE,
        INFINITE,
    )
    assert user.window.windowTitle().startswith("Glider, by Richard Guy")
    user.press("Space")
    assert user.frame.generation == 1
    user.press("Ctrl+Z")
    assert user.state() == before


def test_a_pattern_opens_under_either_rule(user, library):
    search("period-3 cross")
    user.press("Return")
    assert user.state().rule == RADIUS_TWO
    library.details.open_buttons[LIFE].click()
    user.playback.seek(6)
    user.settle()
    assert (user.state().rule, user.state().population) == (LIFE, 0)


def test_stamping_from_the_keyboard_keeps_the_rule_and_the_field(user, library):
    user.load(NO_CELLS)
    search("acorn")
    user.press("Down", "Tab")
    assert library.details.stamp.hasFocus()
    user.press("Return", "Return")
    state = user.state()
    assert state.live.at_origin() == patterns()["Acorn"].cells
    assert (state.rule, str(state.field)) == (RADIUS_TWO, "torus:40x40")


def test_the_arrows_reach_every_pattern_and_the_dock_holds_its_width(user, library):
    user.press("Down", "Right")
    assert library.entry is compositions()[1]
    width, seen = library.width(), set()
    for _ in library.shelf.cards:
        QTest.keyClick(library.shelf, Qt.Key.Key_Down)
        seen.add(library.entry.name)
    QApplication.processEvents()
    assert seen >= set(patterns()) and library.width() == width


def test_a_composition_opens_playing_from_its_own_start(user, library):
    search("frost")
    library.details.play.click()
    user.until(lambda: user.frame.playing)
    assert user.frame.run.origin.state == library.entry.start
    assert (str(user.frame.scene.rule), user.frame.source.soup) == ("B3/S23/Loss2/Crowd7", (0.2, 1))


def test_a_search_with_no_match_says_so_and_escape_clears_it(user, library):
    search("zebra")
    assert not listed(library) and library.details.title.text() == "Nothing matches"
    user.press("Return")
    assert user.frame.undo is None
    user.press("Esc")
    assert len(listed(library)) == len(library.shelf.cards)
