"""Forms, questions and file choosers."""

from pathlib import Path
from typing import TypeVar

import shiboken6
from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QIcon, QPalette, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QMessageBox,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from radius2_qt.controllers.settings import Settings
from radius2_qt.errors import excerpt
from radius2_qt.views.widgets.controls import form_layout, label
from radius2_qt.views.widgets.number_box import NumberBox, faulty_box

Answer = TypeVar("Answer", bound=str)

#: In Qt's own file chooser these have black icons, which vanish in the dark. Drawn arrows follow the theme.
_ARROWS = {
    "backButton": Qt.ArrowType.LeftArrow,
    "forwardButton": Qt.ArrowType.RightArrow,
    "toParentButton": Qt.ArrowType.UpArrow,
}

_LEAST_WIDTH = 46  # of a form, in characters


def without_icons(holder: QWidget) -> None:
    """Qt's stock icons, such as a red cross for Cancel, do not go with ours."""
    for button in holder.findChildren(QPushButton):
        button.setIcon(QIcon())


class Form(QDialog):
    """Rows of controls, a line of explanation, and buttons. Connect to `accepted`, then call `open`.

    While a number box holds text that it cannot take, the line says why and the form cannot be accepted.
    """

    def __init__(self, parent: QWidget, title: str, verb: str, beside: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._explanation, self._is_valid = "", True
        self.rows = form_layout()
        self.note = label(wrap=True, muted=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok: QPushButton = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        layout.addStrut(_LEAST_WIDTH * self.fontMetrics().horizontalAdvance("0"))
        body = QHBoxLayout()
        if beside:  # such as a preview, which takes any spare room
            body.addWidget(beside, 1)
        body.addLayout(self.rows)
        layout.addLayout(body, int(beside is not None))
        layout.addWidget(self.note, int(beside is None))
        layout.addWidget(self.buttons)
        self.ok.setDefault(True)  # only now that it is in the dialog, or Enter would cancel
        without_icons(self.buttons)

    def showEvent(self, event: QShowEvent) -> None:
        """The buttons were made first, and would otherwise take the focus."""
        super().showEvent(event)
        for box in self.findChildren(NumberBox):
            box.changed.connect(self._show_note, Qt.ConnectionType.UniqueConnection)
        first = self.rows.itemAt(0, QFormLayout.ItemRole.FieldRole)
        if not event.spontaneous() and first and (control := first.widget()):
            control.setFocus(Qt.FocusReason.TabFocusReason)

    def explain(self, text: str, *, is_valid: bool = True) -> None:
        self._explanation, self._is_valid = text, is_valid
        self._show_note()

    @Slot()
    def _show_note(self) -> None:
        faulty = faulty_box(self)
        self.note.setText(f"{faulty.problem}." if faulty else self._explanation)
        self.note.setForegroundRole(
            QPalette.ColorRole.WindowText if faulty else QPalette.ColorRole.PlaceholderText
        )
        self.ok.setEnabled(self._is_valid and not faulty)
        width = max(self.minimumWidth(), self.width() if self.isVisible() else 0)
        self.setMinimumHeight(max(0, self.heightForWidth(width)))  # it is -1 while there is no note


def run_modal(dialog: QDialog) -> bool:
    """Show a dialog that is used once, and wait. False if it is cancelled, or is deleted with its parent."""
    is_accepted = bool(dialog.exec())
    if not shiboken6.isValid(dialog):
        return False
    dialog.deleteLater()
    return is_accepted


def ask(parent: QWidget, question: str, *answers: Answer) -> Answer | None:
    """The answer chosen, or None for Cancel. The first answer is the default."""
    box = QMessageBox(
        QMessageBox.Icon.Question, "Radius Two", question, QMessageBox.StandardButton.Cancel, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = {box.addButton(str(answer), QMessageBox.ButtonRole.AcceptRole): answer for answer in answers}
    box.setDefaultButton(next(iter(buttons)))
    without_icons(box)
    run_modal(box)  # with buttons of our own, Qt does not say what its result means
    clicked = box.clickedButton() if shiboken6.isValid(box) else None
    return next((answer for button, answer in buttons.items() if button is clicked), None)


def files_to_open(parent: QWidget, settings: Settings, kinds: str) -> list[Path]:
    dialog = QFileDialog(parent, "Open", _folder(settings), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen(dialog, settings)


def file_to_open(parent: QWidget, settings: Settings, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, "Open", _folder(settings), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return next(iter(_chosen(dialog, settings)), None)


def folder_to_open(parent: QWidget, settings: Settings) -> Path | None:
    dialog = QFileDialog(parent, "Choose a folder", _folder(settings))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return next(iter(_chosen(dialog, settings)), None)


def file_to_save(parent: QWidget, settings: Settings, stem: str, kinds: dict[str, str]) -> Path | None:
    """`kinds` maps extensions to their names, the default first. A file is never replaced unasked.

    Qt's default suffix is not used, as it is added after GTK's dialog has checked for a file of that name.
    """
    filters = {f"{name} (*.{extension})": extension for extension, name in kinds.items()}
    dialog = QFileDialog(parent, "Save as", _folder(settings), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    safe_stem = "".join(letter if letter.isalnum() or letter in " -_" else "_" for letter in stem[:80])
    dialog.selectFile(f"{safe_stem}.{next(iter(kinds))}")
    typed = next(iter(_chosen(dialog, settings)), None)
    if typed is None:
        return None
    path = with_extension(typed, list(kinds), filters.get(dialog.selectedNameFilter(), next(iter(kinds))))
    question = f"{excerpt(path.name, 80)} already exists. Do you want to replace it?"
    return path if path == typed or not path.exists() or ask(parent, question, "Replace") else None


def with_extension(typed: Path, extensions: list[str], chosen: str) -> Path:
    """A typed extension wins over the chosen format, unless it is only the default that was filled in."""
    extension = Path(typed.name.lower().removesuffix(".gz")).suffix[1:]
    if extension not in extensions:
        return typed.with_name(f"{typed.name.rstrip('.')}.{chosen}")
    is_left_over = typed.suffix == f".{extensions[0]}"
    return typed.with_suffix(f".{chosen}") if is_left_over else typed


class DialogPrompts:
    """Puts the controllers' questions to the user."""

    def __init__(self, window: QWidget, settings: Settings) -> None:
        self._window, self._settings = window, settings

    def ask(self, question: str, *answers: Answer) -> Answer | None:
        return ask(self._window, question, *answers)

    def file_to_save(self, stem: str, formats: dict[str, str]) -> Path | None:
        return file_to_save(self._window, self._settings, stem, formats)


def _folder(settings: Settings) -> str:
    return settings.get("files/folder", str(Path.home()))


def _chosen(dialog: QFileDialog, settings: Settings) -> list[Path]:
    for name, arrow in _ARROWS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setArrowType(arrow)
    paths = [Path(name) for name in dialog.selectedFiles()] if run_modal(dialog) else []
    if paths:
        settings.set("files/folder", str(paths[0].parent))
    return paths
