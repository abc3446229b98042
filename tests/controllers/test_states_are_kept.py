"""A cell's state is never dropped without the user's word."""

import json

import pytest
from PySide6.QtGui import QGuiApplication

from radius2_qt import formats
from radius2_qt.controllers.source import stamp_of
from radius2_qt.model.cells.cells import NO_CELLS
from radius2_qt.model.rule import LIFE, Rule
from tests.samples import GLIDER

pytestmark = pytest.mark.right_docks_closed

MARKED = "x = 3, y = 1, rule = LifeHistory\nCDF!"
IN_DOUBT = "#CXRLE Pos=0,0 Gen=4\nx = 3, y = 3, rule = B0123478/S01234678:T20,20\nbo$2bo$3o!\n"
HISTORY = Rule.parse("LifeHistory")


def states(state):
    return sorted(state.planes.by_state())


@pytest.fixture
def marked(user):
    user.session.opener.open_text(MARKED, "Marked")
    user.settle()
    return user


def test_a_rule_that_lacks_states_waits_for_consent_and_then_counts_as_an_edit(marked):
    marked.document.set_rule(LIFE)
    marked.settle()
    assert (marked.state().rule, states(marked.state())) == (HISTORY, [3, 4, 6])
    marked.click_notice("Drop those states and switch")
    assert (marked.state().rule, states(marked.state()), marked.tabs) == (LIFE, [1], ["Marked *"])
    marked.press("Ctrl+Z")
    assert states(marked.state()) == [3, 4, 6]


@pytest.mark.parametrize(
    ("choice", "rule", "kept"),
    [
        ("Switch to its rule", HISTORY, [3, 4, 6]),
        ("Paste without those states", LIFE, [1]),
        ("Open it in a new tab", HISTORY, [3, 4, 6]),
    ],
)
def test_pasting_states_that_the_rule_lacks_asks_first(user, choice, rule, kept):
    user.load(NO_CELLS, LIFE)
    QGuiApplication.clipboard().setText(MARKED)
    user.press("Ctrl+V")
    assert user.document.editor.paste.ghost is None
    banner = user.window.tab_banner
    banner.resize(banner.minimumSizeHint())  # in a narrow window the text keeps the whole width
    banner.layout().activate()
    assert (
        banner.text.geometry().bottom() < banner.buttons[0].y() and banner.text.width() > banner.width() / 2
    )
    user.click_notice(choice)
    if user.document.editor.paste.ghost:
        user.press("Return")
    assert (user.state().rule, states(user.state())) == (rule, kept)


def test_the_clipboard_my_patterns_and_stored_tabs_keep_every_state(marked, launch, home):
    marked.press("Ctrl+A", "Ctrl+C", "Ctrl+D")
    copies = QGuiApplication.clipboard().text(), next(home.glob("My patterns/*"))
    assert [states(formats.read(each)) for each in copies] == [[3, 4, 6]] * 2
    marked.leave()
    assert states(launch().state()) == [3, 4, 6]


@pytest.mark.parametrize("name", ["a.cells", "a.lif"])
def test_a_format_with_two_states_is_an_export(marked, tmp_path, name):
    marked.paths.append(tmp_path / name)
    marked.press("Ctrl+S")
    assert (marked.document.file, "the states" in marked.notice) == (None, True)


@pytest.mark.parametrize(("choice", "population"), [("as Golly does", 5), ("as earlier releases did", 395)])
def test_a_b0_file_that_could_be_from_either_program_is_asked_about_once(
    user, launch, tmp_path, choice, population
):
    (path := tmp_path / "glider.rle").write_text(IN_DOUBT)
    user.open_file(path)
    user.click_notice(f"Open it {choice}")
    assert user.state().population == population
    user.leave()
    assert launch().state().population == population


def test_an_earlier_releases_tab_of_such_a_file_comes_back_as_it_was(launch, home, tmp_path):
    (path := tmp_path / "glider.rle").write_text(IN_DOUBT)
    file = {"path": str(path), "stamp": stamp_of(path), "generation": 4, "is_saved_here": False}
    tab = {"key": "1", "title": path.name, "file": file | {"is_partly_read": False}, "camera": {}}
    tab |= {"soup": None, "is_preview": False, "is_current": True, "is_lesson": False, "symmetry": ""}
    tabs = {"version": 1, "closed": True, "tabs": [tab]}
    (home / "recovery").mkdir()
    (home / "recovery" / f"{'0' * 32}.tabs.json").write_text(json.dumps(tabs))
    user = launch()
    assert (user.tabs, user.state().population) == (["glider.rle"], 395)


def test_a_b0_tab_that_was_saved_as_plaintext_does_not_come_back_inverted(user, launch, tmp_path):
    user.load(GLIDER, Rule.parse("AntiLife"))
    user.paths.append(tmp_path / "glider.cells")
    user.press("Ctrl+S")
    user.leave()
    assert launch().state().live == GLIDER
