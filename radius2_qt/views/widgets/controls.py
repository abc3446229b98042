"""Small makers of widgets, which give every control an accessible name and keep text plain."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from radius2_qt.views.widgets.plain_text import strip_mnemonics

Widget = TypeVar("Widget", bound=QWidget)


def named(widget: Widget, name: str, tip: str = "") -> Widget:
    widget.setAccessibleName(name)
    widget.setToolTip(tip)
    return widget


def keyboard_only(widget: Widget) -> Widget:
    """Tab reaches it, but a click leaves the focus on the field, so that Space and the arrows still work."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def label(text: str = "", *, wrap: bool = False, muted: bool = False, bold: bool = False) -> QLabel:
    """Never rich text, whatever it is given."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if muted:
        result.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return emboldened(result) if bold else result


def emboldened(widget: Widget) -> Widget:
    font = widget.font()
    font.setBold(True)
    widget.setFont(font)
    return widget


class ElidedLabel(QLabel):
    """Plain text that gives way, with an ellipsis, instead of making its window wider."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.contentsRect().width()
        )
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), text)


def button(text: str, pressed: Callable[[], object], tip: str = "") -> QPushButton:
    result = named(QPushButton(text), strip_mnemonics(text), tip)
    result.clicked.connect(lambda: pressed())
    return result


def action_button(action: QAction, text: str = "") -> QPushButton:
    """With no text of its own it has the action's, so that Play turns to Pause."""
    result = button(text, action.trigger)

    def follow() -> None:
        result.setText(text or strip_mnemonics(action.text()))
        result.setAccessibleName(strip_mnemonics(result.text()))
        result.setEnabled(action.isEnabled())

    action.changed.connect(follow)
    follow()
    return result


def combo_box(name: str, texts: Iterable[str], current: str = "") -> QComboBox:
    box = named(QComboBox(), name)
    box.addItems(list(texts))
    box.setCurrentText(current)
    return box


def row(*parts: QWidget | None, spacing: int = 6) -> QHBoxLayout:
    """None stands for a stretch."""
    layout = QHBoxLayout()
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        else:
            layout.addWidget(part)
    return layout


def tight_column(holder: QWidget, spacing: int = -1) -> QVBoxLayout:
    """A layout for `holder` with no margins. By default the style chooses the spacing."""
    layout = QVBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    return layout


def form_layout(holder: QWidget | None = None) -> QFormLayout:
    """Its controls take all the spare width."""
    layout = QFormLayout(holder)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout


def set_visible(is_wanted: bool, *widgets: QWidget) -> None:
    for widget in widgets:
        widget.setVisible(is_wanted)


def chain_tabs(*controls: QWidget) -> None:
    """The Tab key visits them in this order."""
    for first, second in pairwise(controls):
        QWidget.setTabOrder(first, second)


def enter_presses(*buttons: QPushButton) -> None:
    """Outside a dialog, only Space would press the one that has the focus."""
    for button in buttons:
        button.setAutoDefault(True)


def selectable(text: QLabel) -> QLabel:
    text.setTextInteractionFlags(
        Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
    )
    return keyboard_only(text)


def narrow(box: QComboBox) -> QComboBox:
    """Long entries do not widen the dock."""
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    box.setMaxVisibleItems(20)
    return box
