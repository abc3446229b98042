"""Folders and archives in the library, and My patterns, in the real window."""

import zipfile

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from radius2_qt import formats
from radius2_qt.controllers.library import summaries
from radius2_qt.library.folders import summary
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.rule import LIFE, Rule

pytestmark = pytest.mark.right_docks_closed

GLIDER = Cells.from_picture(".O. ..O OOO")
FILES = {
    "1.rle": "#N Glider\n#O Richard Guy\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "2.rle": "x = 3, y = 1, rule = B36/S23\n3o!",
    "3.rle3": "3D version=1 size=9\nx=2 y=1 z=1 rule=3D5..7/6\n2o!",
    "4.rle": "x = 1, y = 1, rule = JvN29\nC!",
    "sub/5.cells": "OO\nOO",
}


def make(root, files):
    if root.suffix == ".zip":
        with zipfile.ZipFile(root, "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
    else:
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
    return root


def pages(user):
    return user.window.docks["library"].widget()


def browse(user, root):
    user.paths.append(root)
    user.press("Ctrl+Shift+B" if root.suffix == ".zip" else "Ctrl+B")
    return filled(user)


def filled(user):
    panel = pages(user).folder
    QApplication.processEvents()
    panel.list.viewport().repaint()
    user.settle()
    return panel


def type_in(user, text):
    QTest.keyClicks(QApplication.focusWidget(), text)
    user.settle()


def names(panel):
    return [file.name for file in panel.list.files]


@pytest.mark.parametrize("name", ["folder", "all.zip"])
def test_the_arrows_step_through_one_tab_with_nothing_to_undo(user, tmp_path, name):
    panel = browse(user, make(tmp_path / name, FILES))
    cards = [panel.list.card(row) for row in range(5)]
    assert (cards[0].title, cards[0].lines) == ("Glider", ("B3/S23 · 5 cells in 3 × 3", "1.rle"))
    assert cards[3].lines[0].startswith("Cannot run") and "JvN29" in cards[3].lines[0]
    assert [card.picture is not None for card in cards] == [True, True, True, False, True]
    seen = []
    for _ in FILES:
        user.press("Down")
        seen.append((*user.tabs, user.frame.counts.population, user.frame.undo, user.notice[:6]))
        assert panel.list.hasFocus()
    assert [each[:3] for each in seen] == [
        ("1.rle", 5, None),
        ("2.rle", 3, None),
        ("3.rle3", 2, None),
        ("3.rle3", 2, None),
        ("5.cells", 4, None),
    ]
    user.press("Home", "Space")
    assert user.frame.generation == 1
    user.press("Return")
    assert user.canvas.hasFocus() and (user.tabs, user.frame.generation) == (["1.rle"], 1)
    user.press("Ctrl+L", "Down")
    assert user.tabs == ["1.rle", "2.rle"]


def test_the_latest_of_many_quick_steps_wins_and_memory_is_bounded(user, tmp_path, monkeypatch):
    monkeypatch.setattr(summaries, "MOST_THUMBNAILS", 16)
    panel = browse(user, make(tmp_path / "a.zip", {f"{n}.rle": f"x={n},y=1\n{n}o!" for n in range(1, 301)}))
    read = pages(user).browser.summaries
    assert len(panel.list.files) == 300 and 0 < len(read.known) < 16
    for _ in range(40):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Down)
    user.settle()
    assert (user.tabs, user.frame.counts.population, user.frame.past) == (["40.rle"], 40, ())
    for _ in range(6):
        user.press("PgDown")
        filled(user)
    assert len(read.thumbnails) == 16 and len(read.known) < 100


def test_keys_pressed_before_the_list_has_come_are_not_lost(user, tmp_path):
    user.paths.append(make(tmp_path / "folder", FILES))
    user.window.commands["browse_folder"].trigger()
    for _ in range(2):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Down)
    assert pages(user).browser.listing is None
    user.settle()
    assert user.tabs == ["2.rle"]


def test_an_edited_preview_keeps_its_tab_and_is_saved_like_an_opened_file(user, tmp_path):
    panel = browse(user, root := make(tmp_path / "folder", FILES))
    user.press("Down", "Down")
    user.drag((1, 1))
    user.press("Ctrl+L", "Down")
    assert user.tabs == ["2.rle *", "3.rle3"]
    user.press("Ctrl+Tab", "Ctrl+S")
    assert formats.read(root / "2.rle").live.population == 4 and not user.questions
    assert filled(user).list.card(1).lines[0] == "B36/S23 · 4 cells in 3 × 2"
    panel.list.go_to(0)
    user.settle()
    assert user.tabs == ["2.rle", "1.rle"]
    user.drag((0, 0))
    user.press("Ctrl+Z", "Ctrl+L", "Down")  # Redo could bring the edit back
    assert user.tabs == ["2.rle", "1.rle"] and user.document.title == "2.rle"


@pytest.mark.parametrize(
    ("rule", "generation", "comes_back"), [("B3/S2", 0, True), (None, 1000, True), (None, 5, False)]
)
def test_a_preview_with_a_new_rule_or_a_long_run_can_be_reopened(
    user, tmp_path, rule, generation, comes_back
):
    browse(user, make(tmp_path / "folder", FILES))
    user.press("Down")
    if rule:
        user.document.set_rule(Rule.parse(rule))
    user.playback.seek(generation)
    user.settle()
    left = user.state()
    user.press("Down")
    assert user.tabs == ["2.rle"] and pages(user).folder.list.hasFocus()
    user.press("Ctrl+Shift+T")
    assert (user.state() == left) == comes_back


def test_the_search_finds_names_authors_and_rules_of_files_that_were_never_shown(user, tmp_path):
    blocks = {f"0/{number}.cells": "OO\nOO" for number in range(30)}
    panel = browse(user, make(tmp_path / "folder", blocks | {f"z/{name}": FILES[name] for name in FILES}))
    for query, expected in {"guy": ["1.rle"], "b36/s23": ["2.rle"], "sub": ["5.cells"], "zebra": []}.items():
        type_in(user, query)
        assert names(panel) == expected
        user.press("Esc")
    panel.folders.setCurrentText("z")
    panel.only_runnable.click()
    user.settle()
    assert names(panel) == ["1.rle", "2.rle", "3.rle3", "5.cells"] and panel.count.text() == "4 of 35 files"
    assert user.document.file is None


def test_folders_are_remembered_can_be_removed_and_say_when_they_are_gone(launch, tmp_path):
    user = launch()
    user.open_file(root := make(tmp_path / "all.zip", FILES))
    assert len(filled(user).list.files) == 5
    user.leave()
    root.unlink()
    user = launch()
    user.press("Ctrl+L")
    assert pages(user).choice.currentText() == "all.zip" and "no such file" in filled(user).about.text()
    pages(user).remove.trigger()
    assert pages(user).choice.count() == 2 and pages(user).built_in.isVisible()


def test_one_key_keeps_the_selection_and_another_identifys_find(user, home):
    user.load(Cells.union([GLIDER.moved(3, 3), Cells.from_picture("OO O.", 20, 20)]), LIFE)
    user.press("Ctrl+Shift+M")
    user.document.editor.select(Rect(2, 2, 5, 5))
    user.press("Ctrl+D", "Ctrl+0")
    glider = formats.read(home / "My patterns" / "Glider.rle")
    assert (glider.live.at_origin(), glider.rule) == (GLIDER, LIFE)
    assert glider.info.comments[0] == "apgcode: xq4_153" and "Test: the selection" in glider.info.comments[2]
    assert not user.window.commands["keep_find"].isEnabled()
    user.document.editor.select(Rect(19, 19, 4, 4))
    user.press("Ctrl+I", "K")
    assert [file.name for file in pages(user).browser.files] == ["Block.rle", "Glider.rle"]


def test_a_result_is_kept_under_a_name_and_found_after_a_restart(launch):
    user = launch()
    user.press("Ctrl+T")
    user.drag((5, 5), (9, 5))
    state = user.state()
    user.press("Ctrl+Shift+D")
    QTest.keyClicks(user.dialog().focusWidget(), "My line")
    user.accept()
    assert user.tabs[-1] == "My line.rle"
    user.press("Ctrl+W")
    assert not user.questions
    user.leave()
    user = launch()
    user.press("Ctrl+Shift+M")
    type_in(user, "line")
    user.press("Return")
    assert user.state() == state and user.frame.source.info.name == "My line"


def test_keeping_outlives_its_tab_and_a_failure_says_why(user, home):
    (home / "My patterns").write_text("a file in the folder's place")
    user.load(GLIDER)
    user.window.commands["keep"].trigger()
    user.until(lambda: user.session.jobs.running or user.notice)
    user.workspace.close(user.document)
    user.settle()
    assert "Nothing was kept: cannot write in" in user.notice


def test_a_large_file_is_read_only_when_reached_and_then_says_why_in_place(user, tmp_path, monkeypatch):
    for module in (summary, summaries):
        monkeypatch.setattr(module, "LARGEST_SUMMARISED", 10)
    panel = browse(user, make(tmp_path / "folder", {"4.rle": FILES["4.rle"]}))
    assert panel.list.card(0).lines[0].startswith("A file of")
    user.press("Down")
    assert "JvN29" in panel.list.card(0).lines[0] and "JvN29" in panel.about.text()


def test_a_cube_is_kept_whole_and_by_identify(user, home):
    user.press("Ctrl+3", "Ctrl+D", "Ctrl+I", "K")
    assert formats.read(home / "My patterns" / "ooo.rle3").state == user.state()
    found = formats.read(home / "My patterns" / "Oscillator.rle3")
    assert "every 8 generations" in found.info.comments[0] and "generation 214" in found.info.comments[1]


def test_a_kept_file_does_not_get_two_extensions(user, home, tmp_path):
    (path := tmp_path / "r.cells").write_text(".OO\nOO.\n.O.\n")
    user.open_file(path)
    user.press("Ctrl+D")
    assert [path.name for path in (home / "My patterns").iterdir()] == ["r.rle"]


def test_a_listing_that_runs_out_of_memory_says_so(user, tmp_path, monkeypatch):
    def run_out(*_):
        raise MemoryError

    monkeypatch.setattr("radius2_qt.controllers.library.browser.list_patterns", run_out)
    assert browse(user, tmp_path).about.text().startswith("There is not enough memory")
