import pytest
from PySide6.QtGui import QGuiApplication

import radius2_qt
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import LIFE, Rule
from tests import oracle
from tests.samples import GLIDER, as_set

pytestmark = pytest.mark.right_docks_closed

EATER = Cells.from_picture("OO.. O.O. ..O. ..OO", 10, 10)
EATEN = "The eater survives, the glider is gone, by generation 30"
MISSED = "Nothing reacts: the glider flies on"


@pytest.fixture
def placing(user):
    """A glider floats on its way to an eater."""
    loader.try_load()
    user.load(EATER, LIFE, "infinite")
    user.document.editor.float_cells(GLIDER)
    user.document.editor.go_to(0, 0)
    user.settle()
    return user


def test_the_outcome_follows_the_paste_and_is_never_that_of_another_place(placing):
    user, editor = placing, placing.document.editor
    assert (user.canvas.preview.text, user.canvas.accessibleDescription()) == (EATEN, EATEN)
    seen = []
    user.document.outcome.changed.connect(lambda: seen.append(user.canvas.preview))
    for x in range(2, 22):
        editor.hover(x, 1)
        assert user.canvas.preview.outcome is None
    user.settle()
    assert [preview.text for preview in seen] == ["", MISSED]
    editor.go_to(0, 0)
    user.press("X")
    assert user.canvas.preview.text == MISSED
    user.press("X", "A", "A", "Q")
    assert user.canvas.preview.text == EATEN.replace("30", "29")
    user.press("Return")
    assert user.canvas.preview is None
    assert oracle.run(as_set(user.state().live), LIFE, INFINITE, 29) == as_set(EATER)


def test_it_follows_time_rule_and_undo_and_waits_while_running(placing):
    user = placing
    user.press("Space", "Space")
    assert user.canvas.preview.text == EATEN.replace("30", "32")
    user.press("Backspace")
    assert user.canvas.preview.text == EATEN.replace("30", "31")
    user.document.editor.select(Rect(10, 10, 4, 4))
    user.press("Del")
    assert user.canvas.preview.text == MISSED
    user.press("Ctrl+Z")
    assert user.canvas.preview.text == EATEN.replace("30", "31")
    user.press("P")
    assert (user.canvas.preview.text[:5], user.canvas.preview.outcome) == ("Pause", None)
    user.press("P")
    assert user.canvas.preview.outcome.settled_by == user.frame.generation + 30
    user.document.set_rule(Rule.parse("B03/S23"))
    user.settle()
    assert user.canvas.preview.text == "No outcome is shown: under this rule empty space changes too"


def test_keys_find_placements_and_say_when_there_is_none(placing):
    user, editor = placing, placing.document.editor
    user.press("D")
    first = editor.paste.ghost
    assert "nothing is left" in user.canvas.preview.text
    user.press("D")
    assert editor.paste.ghost.rect != first.rect
    assert not oracle.run(as_set(EATER | editor.paste.ghost.placed.occupied), LIFE, INFINITE, 80)
    user.press("W")
    assert user.canvas.preview.outcome.kept == ("eater",)
    editor.go_to(60, 0)
    user.press("O")
    assert user.canvas.preview[:2] == (MISSED, "No other placement within 10 cells sends a ship out")
    assert user.frame.counts.population == 7


def test_the_hints_have_the_users_keys_and_it_can_be_turned_off(placing):
    user = placing
    assert [hint.keys for hint in user.canvas.key_hints] == [["A", "Q"], [], ["D"], ["W"], ["O"]]
    user.window.commands.keymap.choose("place_nothing", ["J"])
    assert user.canvas.key_hints[2].keys == ["J"]
    user.press("Shift+O")
    assert user.canvas.preview is None
    user.press("J")
    assert (user.canvas.preview, user.document.editor.paste.ghost.rect[:2] != (0, 0)) == (None, True)
    user.press("Shift+O")
    assert "nothing is left" in user.canvas.preview.text


def test_each_half_of_compare_and_each_tab_has_its_own(placing):
    user, first = placing, placing.view
    user.press("Ctrl+K")
    user.document.compare.choose("B/S")
    user.settle()
    assert (first.canvas.preview.text, first.twin_canvas.preview.text) == (
        EATEN,
        "Nothing is left there, by generation 1",
    )
    user.press("Ctrl+T")
    assert (user.canvas.preview, first.canvas.preview.text) == (None, EATEN)
    first_document = user.workspace.documents[0]
    first_document.editor.move_by(1, 0)
    user.session.closer.close_tab(first_document)
    user.settle()
    assert len(user.tabs) == 1


def test_a_dragged_selection_has_one(user):
    user.load(EATER | GLIDER.moved(20, 5), LIFE)
    user.press("F4")
    user.drag((20, 5), (22, 7))
    user.drag((21, 6), (1, 1), release=False)
    assert (user.canvas.preview.text, user.canvas.key_hints) == (EATEN, [])
    user.press("Esc")
    assert user.canvas.preview is None


def test_the_ghost_is_drawn_but_is_neither_copied_nor_saved(placing, tmp_path):
    user = placing
    user.document.editor.go_to(3, 0)
    user.document.viewport.fit_to(Rect(-20, -20, 60, 60))
    user.settle()
    x, y = min(
        as_set(user.canvas.preview.outcome.left - EATER), key=lambda cell: abs(cell[0]) + abs(cell[1] - 15)
    )
    shown = user.canvas.grab().toImage().pixel(user.pixel(x, y))
    user.paths.append(path := tmp_path / "a.rle")
    user.press("Ctrl+C", "Ctrl+S", "Shift+O")
    assert user.canvas.grab().toImage().pixel(user.pixel(x, y)) != shown
    copied = radius2_qt.Simulation.from_text(QGuiApplication.clipboard().text())
    assert copied.population == radius2_qt.load(path).population == 7
