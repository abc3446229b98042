import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.samples import GLIDER

pytestmark = pytest.mark.right_docks_closed


def test_the_strip_offers_only_what_can_be_done(user):
    strip = user.window.tools

    def offered():
        return {name for name, button in strip.buttons.items() if not button.visibleRegion().isEmpty()}

    user.load(GLIDER)
    usual = offered()
    assert "tool_select" in usual and "rotate_clockwise" not in usual
    user.press("Ctrl+A", "Ctrl+C")
    user.until(lambda: {"rotate_clockwise", "invert"} <= offered())
    QTest.mouseClick(strip.buttons["invert"], Qt.MouseButton.LeftButton)
    user.settle()
    assert user.frame.counts.population == 40 * 40 - 5
    user.press("Esc", "Ctrl+V")
    user.until(lambda: {"rotate_clockwise", "paste_toggle"} <= offered() and "invert" not in offered())
    user.press("Esc")
    assert offered() == usual
    user.choose("cube")
    user.until(lambda: not offered())


def test_new_soup_works_from_a_cube(user):
    user.choose("cube")
    QTest.mouseClick(user.window.toolbar.buttons["new_soup"], Qt.MouseButton.LeftButton)
    user.accept()
    assert user.document.title == "Soup 2"


def test_with_larger_text_it_drops_its_captions_and_keeps_its_buttons(user):
    toolbar = user.window.toolbar
    buttons = [toolbar.buttons[name] for name in ("new_soup", "cube")]
    user.until(lambda: all(button.isVisible() and not button.is_compact for button in buttons))
    user.window.text_size.set_percent(150)
    user.until(lambda: buttons[0].is_compact and toolbar.sizeHint().width() <= toolbar.width())
    user.until(buttons[1].isVisible)
    user.window.text_size.set_percent(100)
    user.until(lambda: not buttons[0].is_compact)
