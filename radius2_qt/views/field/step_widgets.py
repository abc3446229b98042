"""The inspector's parts for one step: the button that gives its verdict, and its rows of numbers."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QLabel, QSizePolicy, QWidget

from radius2_qt.model.explanation import StepText, row_title
from radius2_qt.model.forecast import Outcome
from radius2_qt.model.inspection import ROW_NAMES
from radius2_qt.pictures.marks import CellLook
from radius2_qt.pictures.palette import Palette
from radius2_qt.pictures.states import cell_index
from radius2_qt.views.field.legend import cell_pixmap
from radius2_qt.views.widgets.controls import (
    ElidedLabel,
    emboldened,
    keyboard_only,
    label,
    selectable,
    set_visible,
)
from radius2_qt.views.widgets.number_label import show_numbers
from radius2_qt.views.widgets.painting import translucent
from radius2_qt.views.widgets.plain_text import plain_tip
from radius2_qt.views.widgets.reflow import SteadyLabel
from radius2_qt.views.widgets.text_size import follow_font

_LONG_ROW = "Inactive · projected population is at most 12"
_LONG_REASON = "Life would have given birth, but its area was forecast to hold 14, over the limit of 12."
_LONG_VERDICT = "Will die of underpopulation."
_SECOND_THOUGHTS = ("Crowding charge", "Protection")


class Swatch(QLabel):
    """One cell as the field draws it. It has no frame, or a dead one would look like a check box."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.outcome, self._state = Outcome.STAYS_DEAD, 0
        self._palette: Palette | None = None
        follow_font(self, lambda _: self._draw())

    def show_outcome(self, outcome: Outcome, palette: Palette, state: int = 0) -> None:
        if (outcome, state, palette) != (self.outcome, self._state, self._palette):
            self.outcome, self._state, self._palette = outcome, state, palette
            self._draw()

    def _draw(self) -> None:
        if self._palette:
            ratio = self.devicePixelRatioF()
            look = CellLook(round((self.fontMetrics().height() - 3) * ratio), self._palette, marks=True)
            index = cell_index(self.outcome, self._state, self._palette.states)
            self.setPixmap(cell_pixmap(look, index, ratio))


class StepButton(QAbstractButton):
    """A step's name, the colour that it gives the cell, and its verdict."""

    def __init__(self, title: str) -> None:
        super().__init__(checkable=True)
        keyboard_only(self)
        self.swatch, self._title = Swatch(), ElidedLabel(title)
        self._title.setForegroundRole(self.palette().ColorRole.PlaceholderText)
        self.verdict = emboldened(SteadyLabel(_LONG_VERDICT))
        #: It is no part of the button: the inspector shows that of the chosen step.
        self.reason = SteadyLabel(_LONG_REASON)
        layout = QGridLayout(self)
        layout.setContentsMargins(6, 3, 3, 3)
        layout.setHorizontalSpacing(5)
        layout.setVerticalSpacing(0)
        layout.addWidget(self.swatch, 0, 0)
        layout.addWidget(self._title, 0, 1)
        layout.addWidget(self.verdict, 1, 0, 1, 2)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        longest = _LONG_VERDICT.split()[-1]  # so that no verdict changes the dock's least width
        follow_font(
            self.verdict, lambda font: self.verdict.setMinimumWidth(font.horizontalAdvance(longest) + 2)
        )
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_step(self, step: StepText, palette: Palette) -> None:
        self.swatch.show_outcome(step.outcome, palette, step.state)
        self.verdict.setText(step.verdict)
        self.reason.setText(step.reason)
        self.setToolTip(plain_tip(step.sentence))
        self.setAccessibleName(f"{self._title.text()}: {step.sentence}")
        self.setEnabled(step.report is not None)

    def paintEvent(self, event: QPaintEvent) -> None:
        accent, is_pointed_at = self.palette().link().color(), self.underMouse() and self.isEnabled()
        edge = accent if self.isChecked() or self.hasFocus() else self.palette().mid().color()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(edge, 3 if self.hasFocus() else 1))
            painter.setBrush(translucent(accent, 36 if self.isChecked() else 14 if is_pointed_at else 0))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)


class StepNumbers(QWidget):
    """One step's rows."""

    def __init__(self) -> None:
        super().__init__()
        self.titles = {name: label(row_title(name), muted=True) for name in ROW_NAMES}
        self.values: dict[str, QLabel] = {
            name: SteadyLabel(_LONG_ROW if name in _SECOND_THOUGHTS else "0") for name in ROW_NAMES
        }
        emboldened(self.values[ROW_NAMES[-1]])
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(1)
        grid.setColumnStretch(1, 1)
        for index, name in enumerate(ROW_NAMES):
            title, value = self.titles[name], selectable(self.values[name])
            title.setBuddy(value)
            grid.addWidget(title, index, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(value, index, 1)

    def show_step(self, step: StepText, *, is_veiled: bool) -> None:
        rows = step.rows()
        for name, value in self.values.items():
            title = row_title(name, step.title)
            text = "?" if is_veiled and name != ROW_NAMES[0] else rows.get(title, "")
            self.titles[name].setText(title)
            show_numbers(value, text)
            value.setAccessibleName(f"{title}: {text}")
            set_visible(title in rows, self.titles[name], value)
