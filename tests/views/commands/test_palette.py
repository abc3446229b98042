import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from radius2_qt.model.rule import Rule
from radius2_qt.views.commands.table import MENUS, ActionSpec, Menu

pytestmark = pytest.mark.right_docks_closed


def find(user, query):
    user.choose("palette")
    palette = user.dialog()
    QTest.keyClicks(palette.query, query)
    return palette


def run(user, query):
    QTest.keyClick(find(user, query).query, Qt.Key.Key_Return)
    user.settle()


def test_the_menus_are_short_and_the_palette_has_every_command(user):
    menus = list(MENUS)
    for menu in menus:
        menus += [item for item in menu.items if isinstance(item, Menu)]
    assert sum(isinstance(item, ActionSpec) for menu in menus for item in menu.items) <= 70
    commands, palette = user.window.commands, find(user, "")
    for name in commands.entries.keys() - {"palette"}:
        palette.query.setText(commands[name].iconText().removesuffix("…"))
        assert (
            any(entry.run == commands[name].trigger for entry in palette.found) == commands[name].isVisible()
        )
    palette.close()


def test_it_runs_a_command_but_not_one_that_is_disabled(user):
    run(user, "next gen")
    assert user.frame.generation == 1
    run(user, "invert")
    assert user.dialog().isVisible() and not user.document.is_unsaved
    user.dialog().close()


@pytest.mark.parametrize(("query", "title"), [("glider", "Glider"), ("ooo", "ooo")])
def test_it_opens_a_pattern(user, query, title):
    run(user, query)
    assert user.document.title == title


@pytest.mark.parametrize(
    ("query", "rule"),
    [("highl", "B36/S23"), ("persian", "B234/S"), ("B3/S23", "B3/S23"), ("b34/s1", "B34/S1")],
)
def test_it_sets_a_rule_by_name_or_as_typed(user, query, rule):
    run(user, query)
    assert user.state().rule == Rule.parse(rule)


def test_the_arrows_choose_a_lesson(user):
    palette = find(user, "lesson")
    for _ in range([entry.kind for entry in palette.found].index("Lesson")):
        QTest.keyClick(palette.query, Qt.Key.Key_Down)
    QTest.keyClick(palette.query, Qt.Key.Key_Return)
    user.settle()
    assert user.document.tutor.page is not None
