"""The real dialogs, which the other tests answer without showing."""

from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

from radius2_qt.controllers.files.closing import CloseAnswer
from radius2_qt.controllers.settings import Settings
from radius2_qt.views.export.printing import choose_printer
from radius2_qt.views.widgets import dialogs

FORMATS = {"rle": "RLE", "cells": "Plaintext"}


@pytest.fixture
def parent(qtbot):
    qtbot.addWidget(parent := QWidget())
    return parent


def in_turn(*actions):
    """Do each to the next dialog that opens."""
    done = []

    def act():
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog in done:
            QTimer.singleShot(0, act)
            return
        done.append(dialog)
        if len(done) < len(actions):
            QTimer.singleShot(0, act)
        actions[len(done) - 1](dialog)

    QTimer.singleShot(0, act)


def click(text):
    return lambda box: next(button for button in box.buttons() if button.text() == text).click()


def save_as(name, format_name=None):
    def act(dialog):
        if format_name:
            box = dialog.findChild(QComboBox, "fileTypeCombo")
            box.setCurrentIndex(index := box.findText(format_name, Qt.MatchFlag.MatchStartsWith))
            box.activated.emit(index)
            box.textActivated.emit(box.currentText())
        dialog.filterSelected.emit("")  # as GTK's dialog does
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(name))
        dialog.accept()

    return act


@pytest.mark.parametrize(
    ("action", "answer"),
    [
        (lambda box: QTest.keyClick(box, Qt.Key.Key_Return), CloseAnswer.SAVE),
        (click("Discard"), CloseAnswer.DISCARD),
        (lambda box: QTest.keyClick(box, Qt.Key.Key_Escape), None),
        (lambda box: box.close(), None),
    ],
)
def test_a_question_gives_the_answer_chosen(parent, action, answer):
    formats = []
    in_turn(lambda box: (formats.append(box.textFormat()), action(box)))
    assert dialogs.ask(parent, "Save <b>this</b>?", CloseAnswer.SAVE, CloseAnswer.DISCARD) is answer
    assert formats == [Qt.TextFormat.PlainText]


@pytest.mark.parametrize("agrees", [False, True])
def test_a_name_that_gains_its_extension_does_not_replace_a_file_unasked(parent, tmp_path, agrees):
    (path := tmp_path / "work.rle").touch()
    in_turn(save_as(tmp_path / "work"), click("Replace") if agrees else lambda box: box.reject())
    assert dialogs.file_to_save(parent, Settings(parent), "Soup", FORMATS) == (path if agrees else None)


def test_the_chosen_format_gives_the_extension(parent, tmp_path):
    in_turn(save_as(tmp_path / "work", "Plaintext"))
    assert dialogs.file_to_save(parent, Settings(parent), "Soup", FORMATS) == tmp_path / "work.cells"


@pytest.mark.parametrize(
    ("typed", "chosen", "name"),
    [
        ("work", "rle", "work.rle"),
        ("work.", "rle", "work.rle"),
        ("work v1.2", "rle", "work v1.2.rle"),
        ("work.RLE", "rle", "work.RLE"),
        ("work.rle.gz", "rle", "work.rle.gz"),
        ("work.cells", "rle", "work.cells"),
        ("work.rle", "cells", "work.cells"),
    ],
)
def test_extensions(typed, chosen, name):
    assert dialogs.with_extension(Path(typed), list(FORMATS), chosen) == Path(name)


@pytest.mark.parametrize(
    "ask",
    [
        lambda form: dialogs.ask(form, "Replace it?", "Replace"),
        lambda form: dialogs.file_to_save(form, Settings(form), "name", FORMATS),
        lambda form: choose_printer(form, QPrinter(), 1),
    ],
    ids=["question", "file", "printer"],
)
def test_a_dialog_that_is_deleted_with_its_form_counts_as_cancelled(parent, ask):
    form = dialogs.Form(parent, "Worksheet", "Save")
    in_turn(lambda _: form.deleteLater())
    assert not ask(form)
    assert parent.children() == []
