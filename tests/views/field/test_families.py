"""The rule dock, the pencil, marks and Compare, under rules of other families."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.proposals.families import FAMILIES
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from tests.samples import BLINKER, GLIDER, as_dict
from tests.views.clipping import clipped, lay_out

HISTORY = Rule.parse("LifeHistory")


def states(user):
    return as_dict(user.state().planes)


def offered(user):
    """The chooser's actions, by family and name."""
    menu = user.view.rule_panel.chooser.menu()
    menu.aboutToShow.emit()
    families = {action.text(): action.menu() for action in menu.actions() if action.menu()}
    return {(family, each.iconText()): each for family, rules in families.items() for each in rules.actions()}


def test_every_well_known_rule_can_be_chosen_and_fits_the_dock(user):
    user.load(BLINKER.moved(9, 9))
    actions, width = offered(user), user.window.docks["rule"].width()
    for family in FAMILIES:
        for name, text in family.well_known.items():
            actions[family.name, name].trigger()
            user.settle()
            assert user.state().rule == user.view.rule_panel.rule == Rule.parse(text)
        lay_out()
        assert (clipped(user.window.docks["rule"]), user.window.docks["rule"].width()) == ([], width)


def test_the_toggles_suit_the_neighbours_and_keep_the_family(user):
    for rule, counts, after in [
        ("B2/S34H", 7, "B12/S34H"),
        ("B2/S013V", 5, "B12/S013V"),
        ("345/2/4", 9, "345/12/4"),
    ]:
        user.load(GLIDER, Rule.parse(rule))
        birth = user.view.rule_panel.birth
        assert sum(toggle.isVisible() for toggle in birth.counts) == counts
        birth.counts[1].click()
        assert str(user.state().rule) == after


def test_a_wolfram_rule_is_put_in_words_with_no_toggles_or_thresholds(user):
    user.load(GLIDER, Rule.parse("W30"))
    panel = user.view.rule_panel
    assert "3 cells above" in panel.words.text() and panel.chooser.text() == "Rule 30"
    assert not any(part.isVisible() for part in (panel.birth, panel.second_thought, panel.loss))


def test_the_dock_never_shows_a_rule_that_was_refused(user):
    user.load(GLIDER, Rule.parse("345/2/4"), "torus:4x4")
    panel = user.view.rule_panel
    panel.birth.counts[0].click()
    assert "B0" in panel.problem.text() and not panel.birth.counts[0].isChecked()
    panel.second_thought.click()
    user.until(lambda: not panel.second_thought.isChecked())
    user.press("2", "Return")
    offered(user)["Life-like", "Seeds"].trigger()
    user.until(lambda: "Dying 1" in user.notice and panel.text.text() == "345/2/4")


def test_the_pencil_draws_the_chosen_state_and_forgets_it_in_another_family(user):
    bar = user.window.states
    assert not bar.names.isVisible() and not user.window.commands["state_3"].isVisible()
    user.load(Planes.of(BLINKER), HISTORY)
    user.press("3")
    user.drag((9, 9))
    boundary = bar.swatches.visualItemRect(bar.swatches.item(6)).center()
    QTest.mouseClick(bar.swatches.viewport(), Qt.MouseButton.LeftButton, pos=boundary)
    user.drag((20, 9), (21, 9))
    user.drag((21, 9))
    assert bar.names.currentText() == "6 Boundary"
    assert {cell: state for cell, state in states(user).items() if state > 1} == {(9, 9): 3, (20, 9): 6}
    user.press(".", ".", ".")
    assert user.document.editor.pencil == 2
    user.load(Planes.of(BLINKER), Rule.parse("345/2/4"))
    user.until(lambda: bar.names.currentText() == "1 Alive")


def test_turning_nudging_filling_and_undo_keep_states(user):
    start = {(5, 5): 3, (6, 5): 4, (7, 5): 6}
    user.load(Planes.from_points([5, 6, 7], [5, 5, 5], [3, 4, 6]), HISTORY)
    user.document.editor.select(Rect(5, 5, 3, 1))
    user.press("X", "Alt+Down")
    assert states(user) == {(7, 6): 3, (6, 6): 4, (5, 6): 6}
    user.choose("fill")
    user.accept()
    assert set(states(user).values()) <= {1}
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "S", "Backspace")
    assert states(user) == start
    user.choose("new_soup")
    user.accept()
    assert (user.state().rule, set(states(user).values())) == (HISTORY, {1})


def test_marks_go_on_and_off_in_one_step_each_and_keep_the_thresholds(user):
    user.load(BLINKER.moved(5, 5))
    user.press("Shift+H", "S")
    marked = states(user)
    assert (str(user.state().rule), sorted(marked.values())) == ("LifeHistory/Loss5/Crowd12", [1, 1, 1, 2, 2])
    assert user.window.commands["marks"].isChecked()
    user.press("Shift+H")
    assert (user.state().rule, sorted(states(user).values())) == (RADIUS_TWO, [1, 1, 1])
    user.press("Ctrl+Z")
    assert states(user) == marked
    user.press("6", "Return", "Shift+H")
    assert "Boundary" in user.notice and 6 in states(user).values()


def test_compare_starts_with_the_nearest_relative(user):
    for first, second in [
        ("HighLife", "Life"),
        ("Life", "Radius Two"),
        ("345/2/4", "345/2/4/Loss5/Crowd12"),
        ("B2/S34H/Loss3", "B2/S34H"),
        ("W30", "W90"),
        ("B02/S34H", "B2/S34H"),
    ]:
        user.load(GLIDER.moved(9, 9), Rule.parse(first))
        user.press("Ctrl+K", "S")
        user.until(lambda: user.frame.scene.twin)
        assert user.frame.scene.twin.rule == Rule.parse(second)
        user.press("Ctrl+K")
        assert user.frame.scene.twin is None


def test_compare_follows_the_marks(user):
    user.load(GLIDER.moved(9, 9))
    for second, keys in ((LIFE, "Ctrl+K"), (HISTORY, "Shift+H"), (LIFE, "Ctrl+Z")):
        user.press(keys)
        user.until(lambda: user.frame.scene.twin and user.frame.scene.twin.rule == second)  # noqa: B023
