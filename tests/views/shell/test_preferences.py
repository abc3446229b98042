from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from radius2_qt.views.shell.script_panel import ScriptPanel
from tests.views.clipping import clipped, lay_out


def test_preferences_apply_at_once_and_are_there_after_a_restart(launch):
    user = launch()
    user.press("Ctrl+,")
    page = user.dialog().general
    assert (page.memory.text(), page.switches["scroll_pans"].isChecked()) == ("256 MiB", False)
    page.theme.setCurrentText("Light")
    assert QApplication.palette().window().color().lightnessF() > 0.5
    page.text_size.setCurrentText("110%")
    page.switches["scroll_pans"].click()
    page.memory.selectAll()
    QTest.keyClicks(page.memory, "2^10")
    assert user.workspace.memory.mebibytes == 256  # not at each digit
    user.dialog().reject()
    user.leave()
    user = launch()
    assert (user.workspace.memory.mebibytes, user.window.text_size.percent) == (1024, 110)
    assert QApplication.palette().window().color().lightnessF() > 0.5
    assert user.window.commands["scroll_pans"].isChecked()


def test_the_dialog_grows_with_the_text_that_is_chosen_in_it(user):
    user.press("Ctrl+,")
    user.dialog().general.text_size.setCurrentText("150%")
    lay_out()
    assert clipped(user.dialog()) == []
    user.choose("scripts")
    output = user.window.findChild(ScriptPanel).output
    assert output.font().pointSizeF() == user.window.font().pointSizeF()
