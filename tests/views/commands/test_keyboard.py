"""The window with a Mac's keys, and with other layouts."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTextBrowser, QWidget

from radius2_qt.views.commands import keyboard
from tests.samples import GLIDER

pytestmark = pytest.mark.right_docks_closed


@pytest.fixture
def user(launch, monkeypatch):
    monkeypatch.setattr(keyboard, "IS_MAC", True)
    return launch()


def test_the_delete_key_clears_the_selection_and_b_steps_back(user):
    user.load(GLIDER.moved(5, 5))
    user.press("S", "S", "S", "B", "Shift+B", "Ctrl+A", "Backspace")
    assert (user.frame.generation, user.frame.counts.population) == (1, 0)


def test_no_key_has_two_commands_or_belongs_to_the_system(user):
    commands = user.window.commands
    keys = [key.toString() for name in commands.entries for key in commands[name].shortcuts()]
    assert len(keys) == len(set(keys))
    assert not {"Ctrl+Space", "Ctrl+Tab", "Ctrl+Shift+Tab"} & set(keys)


@pytest.mark.parametrize("commands", [["shortcuts"], ["info"]])
def test_no_text_says_ctrl(user, commands):
    for command in commands:
        user.choose(command)
    texts = [
        widget.toPlainText() if isinstance(widget, QTextBrowser) else widget.text()
        for widget in user.dialog().findChildren(QWidget)
        if isinstance(widget, QLabel | QAbstractButton | QTextBrowser)
    ]
    assert ("Command" in str(texts), "Ctrl" in str(texts)) == (True, False)
    user.dialog().close()


@pytest.mark.skipif(sys.platform != "linux", reason="the codes of the keys are those of X11 and Wayland")
def test_shortcuts_work_on_a_russian_layout_and_on_a_french_one(user):
    def press(character, code, modifiers=Qt.KeyboardModifier.NoModifier):
        event = QKeyEvent(QEvent.Type.KeyPress, ord(character), modifiers, code, 0, 0, character)
        QApplication.sendEvent(user.canvas, event)
        user.settle()

    user.load(GLIDER.moved(5, 5))
    press("Ы", 39)  # where an American has S
    press("É", 39)  # a Latin layout keeps its own letters
    assert user.frame.generation == 1
    tabs = len(user.workspace.documents)
    press('"', 12, Qt.KeyboardModifier.ControlModifier)  # Ctrl+3
    assert len(user.workspace.documents) == tabs + 1
