import csv

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QLabel

import radius2_qt
from radius2_qt.controllers.field import new_cells
from radius2_qt.formats import read
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import LIFE, RADIUS_TWO
from tests.samples import DATA, GLIDER

pytestmark = pytest.mark.right_docks_closed

CASES, REFUSED = DATA / "files" / "cases", DATA / "files" / "refuse"


def test_a_file_with_no_rule_is_life_on_the_plane_with_no_banner(user):
    user.open_file(CASES / "ragged.cells")
    assert (user.state().rule, user.state().field) == (LIFE, INFINITE)
    assert user.notice == ""
    assert user.window.windowTitle().startswith("Sample")
    user.press("T")
    assert user.state().rule == RADIUS_TWO
    assert user.session.recent.paths == [CASES / "ragged.cells"]


def test_opening_at_full_speed_takes_effect_and_stays(user):
    user.playback.set_speed(None)
    user.press("P")
    user.open_file(CASES / "torus_160.rle")
    assert (user.frame.playing, user.state().generation) == (False, 0)
    assert user.state().live.bounds == Rect(77, 78, 6, 4)


def test_a_bad_file_names_its_cause_and_leaves_the_field(user):
    before = user.state()
    user.open_file(REFUSED / "bad_coordinate_106.lif")
    assert "line 3" in user.notice
    user.open_file(REFUSED / "absent.rle")
    assert "no such file" in user.notice and user.notice.count("absent.rle") == 1
    assert user.state() == before


def test_a_foreign_rule_can_be_opened_under_the_current_one(user):
    user.open_file(REFUSED / "hexagonal.rle")
    assert "hexagonal" in user.notice
    user.click_notice("Open its cells under the current rule")
    assert (user.state().rule, user.state().population) == (RADIUS_TWO, 11)


def test_files_and_text_open_by_drop_and_from_the_clipboard(user):
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(CASES / "gzipped.rle.gz"))])
    buttons, modifiers = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, buttons, modifiers))
    user.settle()
    assert user.state().population == 11
    QGuiApplication.clipboard().setText("bo$2bo$3o!")
    user.press("Ctrl+Shift+O")
    assert user.state().live == GLIDER


def test_a_files_words_stay_plain_text_and_are_saved_again(user, tmp_path):
    path = tmp_path / "words.rle"
    path.write_text("#N <b>Name</b>\n#O <i>Author</i>\n#C <img src=x>\nx = 3, y = 1\n3o!")
    user.open_file(path)
    user.press("Return", "Ctrl+S")
    info = read(path).info
    assert (info.name, info.author, info.comments) == ("<b>Name</b>", "<i>Author</i>", ("<img src=x>",))
    assert read(path).to_state() == user.state()
    user.choose("info")
    assert (user.dialog().name.text(), user.dialog().comments.toPlainText()) == ("<b>Name</b>", "<img src=x>")
    labels = [label for label in user.window.findChildren(QLabel) if label.text() and label.isVisible()]
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in labels)


def test_quitting_asks_only_about_unsaved_edits(user, tmp_path):
    user.press("S", "T")
    assert not user.window.isWindowModified()
    user.press("Return")
    edited = user.state()
    user.answers.append(None)
    assert not user.window.close()

    user.answers.append("Save")
    user.paths.append(tmp_path / "work.rle")
    user.window.close()
    user.until(lambda: not user.window.isVisible())
    assert len(user.questions) == 2
    assert read(tmp_path / "work.rle").to_state() == edited


def test_a_failed_save_keeps_the_window_open(user, tmp_path):
    user.press("Return")
    user.answers.append("Save")
    user.paths.append(tmp_path / "missing" / "work.rle")
    user.window.close()
    user.settle()
    assert user.window.isVisible()
    assert "work.rle" in user.notice


def test_the_charts_csv_has_every_generation_of_a_long_run(user, tmp_path):
    new_cells.new_soup(user.document, 0.3, 2, field=user.document.editor.field.parse("torus:30x30"))
    user.settle()
    user.playback.seek(120_000)
    user.paths.append(tmp_path / "run.csv")
    user.choose("export_csv")
    with (tmp_path / "run.csv").open() as file:
        rows = list(csv.reader(file))[1:]
    assert [int(row[0]) for row in rows] == list(range(120_001))
    simulation = radius2_qt.Simulation.random(0.3, 2, field="torus:30x30")
    for generation in (0, 7, 119_000):
        assert tuple(map(int, rows[generation][1:])) == simulation.step(generation - simulation.generation)


def test_save_asks_before_an_opened_file_is_replaced_by_what_it_became(user, tmp_path):
    (original := tmp_path / "blinker.rle").write_text("3o!")
    user.open_file(original)
    user.paths.append(later := tmp_path / "later.rle")
    user.answers.append("Replace it")
    user.press("S", "Ctrl+S", "S", "Ctrl+S")
    assert user.questions == ["later.rle holds generation 1, which generation 2 would replace."]
    assert (original.read_text(), read(later).generation) == ("3o!", 2)


def test_a_new_soup_leaves_edits_and_files_in_their_tabs(user):
    user.press("Return")
    edited = user.state()
    new_cells.new_soup(user.document, 0.3, 5)
    user.settle()
    new_cells.new_soup(user.document, 0.3, 6)
    user.settle()
    assert user.tabs == ["Soup 1 *", "Soup 6"]
    user.press("Ctrl+Tab")
    assert user.state() == edited
    user.choose("clear")
    assert user.window.close()


def test_quitting_waits_for_a_save(user, tmp_path):
    user.paths.append(tmp_path / "last.rle")
    user.window.commands["save"].trigger()
    assert not user.window.close()
    user.until(lambda: not user.window.isVisible())
    assert read(tmp_path / "last.rle").live.population == 5136


def test_a_slow_soup_does_not_replace_a_file_opened_after_it(user):
    new_cells.new_soup(user.document, 0.3, 1, field=user.document.editor.field.parse("torus:16384x16384"))
    user.until(lambda: user.session.jobs.running)
    user.open_file(CASES / "ragged.cells")
    assert user.state().population == 11


def test_a_notice_stays_with_its_tab_until_it_is_out_of_date(user, tmp_path):
    (tmp_path / "cut.rle").write_text("x = 3, y = 1, rule = B3/S23\n3o")
    user.open_file(tmp_path / "cut.rle")
    user.press("Ctrl+T")
    assert user.notice == ""
    user.press("Ctrl+Tab")
    assert "cut short" in user.notice
    user.press("T")
    assert user.notice == ""
