"""The one dialog for pictures and animations: a preview, and the options that apply to it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Slot
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialogButtonBox, QLineEdit, QWidget

from radius2_qt.controllers.export.draft import MAX_TITLE, PictureDraft
from radius2_qt.controllers.export.options import RANGES, Format, Motion, StyleName
from radius2_qt.controllers.settings import Settings
from radius2_qt.model.state import MAX_GENERATION
from radius2_qt.pictures.export.gif import FRAME_RATES
from radius2_qt.views.export.preview import PreviewPane
from radius2_qt.views.widgets import dialogs
from radius2_qt.views.widgets.controls import combo_box, named
from radius2_qt.views.widgets.number_box import NumberBox, faulty_box
from radius2_qt.views.widgets.plain_text import strip_mnemonics

_FORMATS = {Format.PNG: "PNG picture", Format.SVG: "SVG drawing", Format.GIF: "Animated GIF"}
_STYLES = {StyleName.SCREEN: "As on screen", StyleName.DARK: "Dark", StyleName.PAPER: "Paper"}
_MOTIONS = {
    Motion.GENERATIONS: "A range of generations",
    Motion.LOOP: "One period, as a loop",
    Motion.TURN: "One turn of the cube",
}
_SWITCHES = {
    "caption": ("Ca&ption", "The rule, the field, the generation and the live cells in the picture"),
    "legend": ("&Legend", "What each colour means"),
    "labels": ("La&bels", "Those that fit in the picture"),
    "counter": ("Generation cou&nter", ""),
    "grid": ("&Grid lines", "They need cells of 3 pixels or more"),
    "plain": ("Li&ve cells only, in one colour", ""),
}


class ExportDialog(dialogs.Form):
    def __init__(
        self,
        parent: QWidget,
        draft: PictureDraft,
        settings: Settings,
        *,
        plays: bool,
        is_for_printing: bool = False,
    ) -> None:
        pane = PreviewPane()
        super().__init__(
            parent, "Print a picture" if is_for_printing else "Export a picture", "Save…", beside=pane
        )
        self._window = parent
        self.pane, self._draft, self._settings, self._plays = pane, draft, settings, plays
        #: By the name of the option that each sets.
        self.controls: dict[str, QWidget] = {}
        self._add_rows()
        self.copy = self.buttons.addButton("&Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.copy.setAutoDefault(False)
        self.print = self.buttons.addButton("Print…", QDialogButtonBox.ButtonRole.ActionRole)
        self.print.setAutoDefault(False)
        if is_for_printing:
            self.ok.setAutoDefault(False)
            self.print.setDefault(True)
        self.print.clicked.connect(self._print)
        self.note.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.copy.clicked.connect(self._copy)
        self.finished.connect(self._stop)
        draft.changed.connect(self._show_draft)
        self._show_draft()
        self.resize(self.sizeHint().boundedTo(self.screen().availableSize() * 0.9))

    def accept(self) -> None:
        """Cancelling the choice of a file comes back here, with the picture as it was."""
        file_format = self._draft.options.format
        kinds = {file_format.value: _FORMATS[file_format]}
        if path := dialogs.file_to_save(self, self._settings, self._draft.file_stem, kinds):
            self._draft.save(path)
            super().accept()

    def _add_rows(self) -> None:
        generations = range(self._draft.run_start, 2 * MAX_GENERATION + 1)
        self._add_list(
            "subject", "Picture &of", {key: each.name for key, each in self._draft.subjects.items()}
        )
        self._add_list("format", "&Format", _FORMATS)
        self._add_list("style", "St&yle", _STYLES)
        self._add_number("cell_size", "Cell &size", " px")
        self._add_number("scale", "&Scale", " ×")
        self._add_number("width", "&Width", " px")
        self._add_number("height", "&Height", " px")
        self._add_number("count", "G&enerations")
        self._add_number("columns", "In each &row")
        self._add_list("motion", "&Animate", _MOTIONS)
        self._add_number("first", "Fro&m generation", allowed=generations)
        self._add_number("last", "To g&eneration", allowed=generations)
        self._add_number("seconds", "Turn &in", " s")
        self._add_list("frame_rate", "F&rames", {rate: f"{rate} a second" for rate in FRAME_RATES})
        title = self.controls["title"] = named(QLineEdit(maxLength=MAX_TITLE), "Text of the title")
        title.textChanged.connect(lambda text: self._draft.choose(title=text))
        self.rows.addRow(self._switch("titled", "&Title", ""), title)
        for name, (text, tip) in _SWITCHES.items():
            self.rows.addRow(self._switch(name, text, tip))

    def _add_list(self, name: str, text: str, entries: Mapping[Any, str]) -> None:
        box = self.controls[name] = combo_box(strip_mnemonics(text), [])
        _fill(box, entries)
        # Qt would give an enum's member back as a plain string.
        values = {str(value): value for value in entries}
        box.currentIndexChanged.connect(lambda _: self._choose(name, values[box.currentData()]))
        self.rows.addRow(text, box)

    def _add_number(self, name: str, text: str, suffix: str = "", allowed: range | None = None) -> None:
        allowed = RANGES[name] if allowed is None else allowed
        box = self.controls[name] = NumberBox(
            strip_mnemonics(text), allowed[0], allowed[-1], allowed[0], suffix
        )
        box.valueChanged.connect(partial(self._choose, name))
        box.changed.connect(self._enable_buttons)
        self.rows.addRow(text, box)

    def _switch(self, name: str, text: str, tip: str) -> QCheckBox:
        switch = self.controls[name] = named(QCheckBox(text), strip_mnemonics(text), tip)
        switch.toggled.connect(partial(self._choose, name))
        return switch

    def _choose(self, name: str, value: object) -> None:
        self._draft.choose(**{name: value})

    @Slot()
    def _show_draft(self) -> None:
        draft = self._draft
        self._show_options()
        if draft.problem:
            self.pane.show_message(draft.problem)
            self.explain("", is_valid=False)
        elif draft.preview:
            self.pane.show_preview(draft.preview, draft.options.frame_rate * self._plays)
            self.explain(draft.preview.description)
        else:
            self.pane.show_waiting()
            self.explain("Drawing the preview…")
        self.pane.setAccessibleDescription(draft.problem)
        self._enable_buttons()

    def _show_options(self) -> None:
        subject, options = self._draft.subject, self._draft.options
        names = subject.option_names(options)
        lists: dict[str, dict[Any, str]] = {
            "format": {each: _FORMATS[each] for each in subject.FORMATS},
            "motion": {each: _MOTIONS[each] for each in subject.MOTIONS},
        }
        for name, control in self.controls.items():
            value = getattr(options, name)
            self.rows.setRowVisible(control, name in names)
            with QSignalBlocker(control):
                if isinstance(control, QComboBox):
                    if name in lists:
                        _fill(control, lists[name])
                    control.setCurrentIndex(control.findData(str(value)))
                elif isinstance(control, QCheckBox):
                    control.setChecked(value)
                elif isinstance(control, NumberBox) and control.value() != value:
                    control.setValue(value)
                elif isinstance(control, QLineEdit) and control.text() != value:
                    control.setText(value)
        self.controls["title"].setEnabled(options.titled)

    @Slot()
    def _enable_buttons(self) -> None:
        self.copy.setEnabled(self._draft.can_copy and not faulty_box(self))
        self.print.setEnabled(self._draft.can_print and not faulty_box(self))

    @Slot()
    def _copy(self) -> None:
        self._draft.copy()
        self.reject()

    @Slot()
    def _print(self) -> None:
        from radius2_qt.views.export.printing import print_image

        self._draft.print(partial(print_image, self._window, self._draft.file_stem))
        self.reject()

    @Slot()
    def _stop(self) -> None:
        self._draft.stop_preview()


def _fill(box: QComboBox, entries: Mapping[Any, str]) -> None:
    """A list that is right already is left alone, as it may be open."""
    wanted = [(text, str(value)) for value, text in entries.items()]
    if wanted != [(box.itemText(index), box.itemData(index)) for index in range(box.count())]:
        box.clear()
        for text, data in wanted:
            box.addItem(text, data)
