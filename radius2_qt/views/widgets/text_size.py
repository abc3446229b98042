"""The size of all the program's text, and the means for a widget to keep up with it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QFont, QFontDatabase, QFontMetrics
from PySide6.QtWidgets import QApplication, QWidget

from radius2_qt.controllers.settings import Settings

#: As percentages of the system's own size.
TEXT_SIZES = (100, 110, 125, 150)
_KEY = "text_size"


class TextSize(QObject):
    """Remembered in the settings. Make it before the widgets, so that they are laid out only once."""

    changed = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        stored = settings.get(_KEY, TEXT_SIZES[0])
        self.percent = stored if stored in TEXT_SIZES else TEXT_SIZES[0]
        self._apply()

    def set_percent(self, percent: int) -> None:
        if percent != self.percent:
            self.percent = percent
            self._settings.set(_KEY, percent)
            self._apply()
            self.changed.emit()

    def change_by(self, steps: int) -> None:
        index = TEXT_SIZES.index(self.percent) + steps
        self.set_percent(TEXT_SIZES[max(0, min(index, len(TEXT_SIZES) - 1))])

    def _apply(self) -> None:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
        font.setPointSizeF(font.pointSizeF() * self.percent / 100)
        if font != QApplication.font():
            QApplication.setFont(font)


def fixed_width_font() -> QFont:
    """It names only the family, so a widget's size still follows the program's."""
    font = QFont()
    font.setFamilies(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families())
    return font


def follow_font(widget: QWidget, resize: Callable[[QFontMetrics], object]) -> None:
    """Call `resize` with the widget's font metrics now, and again whenever its font changes."""
    widget.installEventFilter(_FontWatcher(widget, resize))
    resize(widget.fontMetrics())


class _FontWatcher(QObject):
    def __init__(self, widget: QWidget, resize: Callable[[QFontMetrics], object]) -> None:
        super().__init__(widget)
        self._resize = resize

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange and isinstance(watched, QWidget):
            self._resize(watched.fontMetrics())
        return False
