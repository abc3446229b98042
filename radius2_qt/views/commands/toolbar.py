"""The toolbar above the window, and the strip of tools beside the field."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Slot
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QVBoxLayout, QWidget

from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.commands.table import CAPTIONED, TOOL_STRIP, TOOLBAR
from radius2_qt.views.widgets.controls import named, row, tight_column
from radius2_qt.views.widgets.painting import translucent
from radius2_qt.views.widgets.theme import icon_side

_PADDING, _SPACING, _CORNER = 5, 10, 6


class ToolButton(QToolButton):
    """An icon, with the action's text if it is given room for `widest_caption`. It is lit while it is on."""

    def __init__(self, action: QAction, widest_caption: str = "") -> None:
        super().__init__()
        self._widest_caption = widest_caption
        self.is_compact = not widest_caption
        #: Round, and lit all the time, so that the eye finds it first.
        self.is_prominent = False
        self.setDefaultAction(action)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def caption_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(self._widest_caption) + 2 * _PADDING

    def sizeHint(self) -> QSize:
        return QSize(_button_side() + (0 if self.is_compact else self.caption_width()), _button_side())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        side, ink = icon_side(), self.palette().windowText().color()
        mode = QIcon.Mode.Normal if self.isEnabled() else QIcon.Mode.Disabled
        with QPainter(self) as painter:
            if self.isChecked() or (self.is_prominent and self.isEnabled()):
                self._paint_plate(painter, translucent(self.palette().highlight().color(), 90))
            if self.isEnabled() and (self.underMouse() or self.isDown()):
                self._paint_plate(painter, translucent(ink, 51 if self.isDown() else 26))
            self.icon().paint(painter, QRect(_PADDING, 0, side, self.height()), mode=mode)
            if not self.is_compact:
                painter.setPen(ink)
                room = self.rect().adjusted(side + 2 * _PADDING - 1, 0, 0, 0)
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, self.defaultAction().iconText())

    def _paint_plate(self, painter: QPainter, fill: QColor) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(fill)
        painter.setPen(Qt.PenStyle.NoPen)
        corner = self.height() / 2 if self.is_prominent else _CORNER
        painter.drawRoundedRect(QRectF(self.rect()), corner, corner)


class Toolbar(QToolBar):
    """When it is too narrow for its captions, it does without them, from the last in `CAPTIONED`."""

    def __init__(self, actions: Actions, controls: Mapping[str, QWidget]) -> None:
        super().__init__("Toolbar")
        named(self, "Toolbar")
        self.setObjectName("toolbar")
        self.setMovable(False)
        self.buttons: dict[str, ToolButton] = {}
        self._controls = list(controls.values())
        for item in TOOLBAR:
            self.addWidget(controls[item] if isinstance(item, str) else self._group(actions, item))
        self.buttons["play"].is_prominent = True
        if layout := self.layout():
            layout.setSpacing(_SPACING)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit_captions()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_captions()

    def _group(self, actions: Actions, names: list[str]) -> QWidget:
        buttons = {
            name: ToolButton(actions[name], actions[name].iconText() if name in CAPTIONED else "")
            for name in names
        }
        self.buttons |= buttons
        group = QWidget()
        group.setLayout(layout := row(*buttons.values(), spacing=0))
        layout.setContentsMargins(0, 0, 0, 0)
        group.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        return group

    def _fit_captions(self) -> None:
        """By its own sum: Qt's size hint is out of date for a group that has overflowed."""
        room = self.width() - (len(TOOLBAR) + 1) * _SPACING - len(self.buttons) * _button_side()
        room -= sum(control.sizeHint().width() for control in self._controls)
        for button in (self.buttons[name] for name in CAPTIONED):
            room -= button.caption_width()
            if button.is_compact != (room < 0):
                button.is_compact = room < 0
                button.updateGeometry()
                if layout := self.layout():
                    layout.invalidate()


def _button_side() -> int:
    return icon_side() + 2 * _PADDING


class ToolStrip(QWidget):
    """The tools, and below them what can be done to a selection or a paste. Only a field has it."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.setAccessibleName("Tools")
        # In a low window the gaps close, then the last buttons are cut off rather than the window growing.
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.buttons = {name: ToolButton(actions[name]) for names in TOOL_STRIP for name in names}
        self._column = QWidget(self)
        self._layout = layout = tight_column(self._column, _SPACING)
        layout.setContentsMargins(0, 0, 3, 0)
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        for names in TOOL_STRIP:
            layout.addLayout(group := QVBoxLayout())
            group.setSpacing(0)
            for name in names:
                group.addWidget(self.buttons[name])
                actions[name].enabledChanged.connect(self._show_usable)
        self._show_usable()

    def sizeHint(self) -> QSize:
        return self._column.sizeHint() if self.buttons["tool_draw"].isEnabled() else QSize(0, 0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_gaps()

    def _fit_gaps(self) -> None:
        counts = [sum(not self.buttons[name].isHidden() for name in names) for names in TOOL_STRIP]
        spare, gaps = self.height() - sum(counts) * _button_side(), sum(map(bool, counts)) - 1
        self._layout.setSpacing(max(0, min(_SPACING, spare // max(gaps, 1))))

    @Slot()
    def _show_usable(self) -> None:
        for button in self.buttons.values():
            button.setVisible(button.defaultAction().isEnabled())
        self._fit_gaps()
        self.updateGeometry()
