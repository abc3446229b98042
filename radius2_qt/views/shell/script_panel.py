"""The Scripts dock: buttons that run a script, and what it prints."""

from PySide6.QtCore import QTimer, Slot
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from radius2_qt.controllers.field.scripts import Scripts
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.commands.table import BUNDLED_SCRIPTS
from radius2_qt.views.widgets.controls import action_button, button, label, named, row
from radius2_qt.views.widgets.plain_text import folded
from radius2_qt.views.widgets.text_size import fixed_width_font

_INTRODUCTION = (
    "A script is a Python file that works on this tab. "
    "It can do all that a program can, so run only one that you trust."
)


class ScriptPanel(QWidget):
    def __init__(self, scripts: Scripts, actions: Actions) -> None:
        super().__init__()
        self.scripts, self._shown = scripts, ""
        self.status = label(wrap=True)
        self.output = named(QPlainTextEdit(readOnly=True, placeholderText="What it prints"), "Output")
        self.output.setFont(fixed_width_font())
        self.cancel = button("Cancel", scripts.cancel)
        self._again = action_button(actions["run_script_again"], "Run again")
        layout = QVBoxLayout(self)
        for name, (text, _) in BUNDLED_SCRIPTS.items():
            layout.addWidget(action_button(actions[f"script_{name}"], text))
        layout.addLayout(row(action_button(actions["run_script"], "Run a file…"), self._again, self.cancel))
        layout.addWidget(self.status)
        layout.addWidget(self.output, 1)
        self._timer = QTimer(self, interval=150)
        self._timer.timeout.connect(self._show_output)
        scripts.changed.connect(self._show_status)
        self._show_status()

    @Slot()
    def _show_status(self) -> None:
        is_running = self.scripts.is_running
        self.status.setText(self.scripts.status or _INTRODUCTION)
        self._again.setVisible(not is_running)
        self.cancel.setVisible(is_running)
        if is_running:
            self._timer.start()
        else:
            self._timer.stop()
        self._show_output()

    @Slot()
    def _show_output(self) -> None:
        if (text := self.scripts.output) != self._shown:
            self._shown = text
            self.output.setPlainText("\n".join(map(folded, text.split("\n"))))
            self.output.moveCursor(self.output.textCursor().MoveOperation.End)
