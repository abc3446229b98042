import pytest
from PySide6.QtTest import QTest

from radius2_qt import formats
from radius2_qt.formats.pattern import Info
from radius2_qt.model import edits
from radius2_qt.model.cells.cells import NO_CELLS, Cells

pytestmark = pytest.mark.right_docks_closed

BLINKER = "#N Blinker\n#C a\N{NO-BREAK SPACE}b\n#C\nx = 3, y = 1, rule = B3/S23\n3o!"
BLOCK = Cells.from_picture("OO OO", 5, 5)


def rename(user, name):
    user.choose("info")
    user.dialog().name.setText(name)
    user.accept()


def test_information_is_edited_by_keyboard_undone_and_saved(user, tmp_path):
    (path := tmp_path / "blinker.rle").write_text(BLINKER, encoding="utf-8")
    user.open_file(path)
    before = user.frame.source.info
    user.press("Ctrl+Shift+I")
    form = user.dialog()
    user.until(form.name.hasFocus)
    QTest.keyClicks(form.name, "Bar")
    user.press("Tab")
    QTest.keyClicks(form.focusWidget(), "Me")
    user.accept()
    assert user.frame.source.info == Info("Bar", "Me", before.comments)
    assert user.tabs == ["blinker.rle *"] and user.window.windowTitle().startswith("Bar, by Me")
    user.press("Ctrl+Z")
    assert user.frame.source.info == before and user.tabs == ["blinker.rle"]
    user.press("Ctrl+Y", "Ctrl+S")
    assert formats.read(path).info == Info("Bar", "Me", before.comments) and user.tabs == ["blinker.rle"]
    user.press("Ctrl+Z")
    assert user.tabs == ["blinker.rle *"]


def test_it_keeps_the_future_and_the_way_back_to_replaced_edits(user):
    user.load(NO_CELLS)
    user.playback.seek(5)
    user.settle()
    user.playback.edit(edits.paint(BLOCK, True))
    user.playback.seek(2)
    rename(user, "Later block")
    assert (user.frame.generation, user.frame.run.end, user.tabs) == (2, 5, ["Later block *"])
    user.playback.seek(5)
    assert user.state().live == BLOCK
    user.playback.seek(2)
    user.settle()
    user.playback.edit(edits.paint(BLOCK.moved(9, 9), True))
    rename(user, "Earlier block")
    assert user.document.saved.replaced(user.frame)[0].run.last_work.generation == 5


def test_it_is_recovered_at_the_generation_that_was_saved(launch, tmp_path):
    user = launch()
    user.load(BLOCK)
    user.playback.seek(7)
    user.paths.append(tmp_path / "block.rle")
    user.press("Ctrl+S")
    for name in ("First", "Second"):
        rename(user, name)
        user.session.autosave.save_now()
    user.crash()
    user = launch()
    assert (user.frame.source.info.name, user.frame.generation, user.tabs) == ("Second", 7, ["block.rle *"])


def test_no_change_is_no_edit_and_too_many_comments_are_refused(user):
    user.choose("info")
    user.accept()
    assert user.frame.undo is None
    user.choose("info")
    form = user.dialog()
    form.comments.insertPlainText("a\n" * 20_001)
    assert not form.ok.isEnabled() and "20,000 lines" in form.note.text()
    form.comments.selectAll()
    form.comments.insertPlainText("one\n\n  two  \n\n")
    form.ok.click()
    user.settle()
    assert user.frame.source.info.comments == ("one", "", "  two")


def test_a_very_long_line_is_shown_in_pieces_and_stays_whole(user):
    line = "x" * 200_000
    user.document.edit_info(Info(line, comments=(line,)))
    user.settle()
    user.choose("info")
    form = user.dialog()
    assert max(map(len, (form.name.text(), *form.comments.toPlainText().split("\n")))) < 1100
    QTest.keyClicks(form.comments, "y")
    assert form.info == Info(line, comments=(f"y{line}",))
    form.reject()
