import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

pytestmark = pytest.mark.right_docks_closed


def offer(user, command, key):
    user.choose("preferences")
    dialog = user.dialog()
    dialog.pages.setCurrentWidget(page := dialog.keys)
    page.table.setCurrentItem(page.rows[command])
    QTest.keySequence(page.new_key, QKeySequence(key))
    return page


def test_a_chosen_key_works_is_shown_and_is_remembered(launch):
    first = launch()
    offer(first, "step", "J")
    first.dialog().reject()
    first.leave()
    user = launch()
    user.press("J", "Space")
    assert user.frame.generation == 1
    assert user.window.commands["step"].toolTip().startswith("Step (J)")
    user.choose("shortcuts")
    assert "\nJ\nStep\n" in user.dialog().text.toPlainText()


def test_another_commands_key_is_taken_only_when_asked_and_can_be_given_back(user):
    keymap, page = user.window.commands.keymap, offer(user, "step", "P")
    assert "Play" in page.note.text() and (keymap["step"], keymap["play"]) == (["Space"], ["P"])
    page.take.click()
    assert (keymap["step"], keymap["play"]) == (["P"], [])
    page.table.setCurrentItem(page.rows["play"])
    page.default.click()
    assert (keymap["step"], keymap["play"]) == ([], ["P"])
    page.all_defaults.click()
    assert (keymap["step"], keymap["play"]) == (["Space"], ["P"])


def test_the_keys_that_steer_cannot_be_taken(user):
    for key in ("Left", "Shift+Up", "Alt+F", "PgDown"):
        page = offer(user, "step", key)
        assert "is kept" in page.note.text() and user.window.commands.keymap.is_default("step")
        user.dialog().reject()


def test_damaged_or_clashing_stored_keys_leave_one_command_to_a_key(launch, home):
    stored = {
        "play": '[\\"J\\"]',
        "step": '[\\"j\\"]',
        "fit": "7",
        "grid": '[\\"Left\\"]',
        "gone": '[\\"H\\"]',
    }
    (home / "settings.ini").write_text("[keys]\n" + "".join(f"{k}={v}\n" for k, v in stored.items()))
    keymap = launch().window.commands.keymap
    assert keymap["play"] + keymap["step"] == ["J"]
    assert (keymap["fit"], keymap["grid"], keymap["trail"]) == (["F"], [], ["H"])
