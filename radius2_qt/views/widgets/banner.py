"""A strip above the field for notices and errors. Unlike a message box, it does not stop the user."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QAccessible, QAccessibleEvent, QColor, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QPushButton, QToolButton, QWidget

from radius2_qt.controllers.notices import Notice, Notices
from radius2_qt.views.widgets.controls import keyboard_only, label, named
from radius2_qt.views.widgets.painting import paint_callout

_LEAST_CHARACTERS = 32  # in a line of the text, beside the buttons


class Banner(QWidget):
    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices
        self.buttons: list[QPushButton] = []
        self.text = label(wrap=True)
        self.text.setMinimumWidth(120)
        dismiss = keyboard_only(named(QToolButton(autoRaise=True), "Dismiss the message", "Dismiss"))
        dismiss.setText("✕")
        dismiss.clicked.connect(self.dismiss)
        self._choices = QHBoxLayout()
        self._choices.addStretch()
        self._body = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._body.addWidget(self.text, 1)
        self._body.addLayout(self._choices)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 5, 4, 5)
        layout.addLayout(self._body, 1)
        layout.addWidget(dismiss)
        self.hide()
        self.watch(notices)

    @property
    def notice(self) -> Notice | None:
        return self._notices.notice

    def watch(self, notices: Notices) -> None:
        """Show these in place of those before."""
        self._notices = notices
        notices.changed.connect(self._show, Qt.ConnectionType.UniqueConnection)
        if notices.notice or not self.isHidden():
            self._show()

    @Slot()
    def dismiss(self) -> None:
        self._notices.withdraw()

    @Slot()
    def _show(self) -> None:
        notice = self.notice
        while self.buttons:
            button = self.buttons.pop()
            self._choices.removeWidget(button)
            button.hide()
            button.deleteLater()
        self.setVisible(notice is not None)
        if notice is None:
            return
        self.text.setText(notice.text)
        self.setAccessibleName(notice.text)
        for text, choose in notice.choices.items():
            button = keyboard_only(QPushButton(text))
            button.clicked.connect(partial(self._choose, choose))
            self._choices.addWidget(button)
            button.show()  # now, so that it is measured
            self.buttons.append(button)
        self._arrange()
        self.update()
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def minimumSizeHint(self) -> QSize:
        """That with the buttons below the text, so that a notice does not push the docks aside."""
        widest = max(self.text.minimumWidth(), self._choices.minimumSize().width())
        return QSize(widest + self._margins(), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _margins(self) -> int:
        """With the button that dismisses it."""
        return super().minimumSizeHint().width() - self._body.minimumSize().width()

    def _arrange(self) -> None:
        """The buttons go below the text if they would squeeze it into a column."""
        room = self.width() - self._margins() - self._choices.sizeHint().width()
        needed = min(map(self.fontMetrics().horizontalAdvance, (self.text.text(), "0" * _LEAST_CHARACTERS)))
        is_stacked = self.buttons and room < needed
        directions = QBoxLayout.Direction
        self._body.setDirection(directions.TopToBottom if is_stacked else directions.LeftToRight)

    def paintEvent(self, event: QPaintEvent) -> None:
        is_error = self.notice and self.notice.is_error
        paint_callout(self, QColor("#e5484d") if is_error else self.palette().highlight().color())

    def _choose(self, choose: Callable[[], object], _checked: bool = False) -> None:
        self.dismiss()
        choose()
