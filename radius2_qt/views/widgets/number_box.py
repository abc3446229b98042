"""The one box for numbers. Unlike a QSpinBox, it never drops a typed character, and holds any integer."""

from PySide6.QtCore import QSize, Qt, Signal, Slot
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QStyle, QStyleOptionSpinBox, QToolTip, QWidget

from radius2_qt.errors import Radius2Error
from radius2_qt.number_text import FULL_DIGITS, as_formula, format_number, parse_number
from radius2_qt.views.widgets.keys import ENTER
from radius2_qt.views.widgets.plain_text import plain_tip

_Steps = QAbstractSpinBox.StepEnabledFlag
_WIDEST_NUMBER = 11  # characters; a longer one scrolls


class NumberBox(QAbstractSpinBox):
    """Its methods are named as QSpinBox's are. `+n` and `-n` are relative, unless it takes negative numbers.

    Text that it cannot take stays, with a `problem`, and `value()` is what it was before the typing. A `Form`
    shows the problem; any other owner calls `check_numbers` before it acts. Without keyboard tracking, the
    box takes the text at Enter or on losing the focus, or else says why not and goes back to its value.
    """

    valueChanged = Signal(object)
    #: The value or the problem has changed.
    changed = Signal()

    DECIMALS, STEP = 0, 1

    def __init__(
        self, name: str, least: int, most: int, value: int, suffix: str = "", *, grouped: bool = True
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.problem = ""
        self._least, self._most, self._suffix, self._grouped = least, most, suffix, grouped
        self._value = self._before_typing = value
        self._write(value)
        self.lineEdit().textChanged.connect(self._read)
        self.editingFinished.connect(self.commit)

    def value(self) -> int:
        return self._value

    def minimum(self) -> int:
        return self._least

    def maximum(self) -> int:
        return self._most

    def setValue(self, value: int) -> None:
        """Without tracking, the same value leaves the typing alone, as it may be set in every frame."""
        if value != self._value or self.keyboardTracking():
            self._write(value)

    def setRange(self, least: int, most: int) -> None:
        self._least, self._most = least, most
        self._write(self._value)
        self.updateGeometry()

    def setMaximum(self, most: int) -> None:
        self.setRange(self._least, most)

    def setText(self, text: str) -> None:
        """As if it were typed."""
        self.lineEdit().setText(text)

    @Slot()
    def commit(self) -> None:
        """Takes the text, and writes it out as a plain number."""
        value, problem = self._typed()
        if problem and self.keyboardTracking():
            return
        self._write(value)
        if problem:
            self._tell(problem)

    def show_problem(self) -> None:
        """For an owner that has nowhere to put a message."""
        self._tell(self.problem)

    def stepBy(self, steps: int) -> None:
        self._write(self._typed()[0] + steps * self.STEP)
        self._select_number()

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        up = _Steps.StepUpEnabled if self._value < self._most else _Steps.StepNone
        return up | (_Steps.StepDownEnabled if self._value > self._least else _Steps.StepNone)

    def sizeHint(self) -> QSize:
        widest = max(
            len(format_number(end, self.DECIMALS, grouped=self._grouped)) for end in (self._least, self._most)
        )
        text = "0" * min(widest + self.DECIMALS, _WIDEST_NUMBER) + f"{self._suffix} "
        inside = QSize(self.fontMetrics().horizontalAdvance(text) + 2, self.lineEdit().sizeHint().height())
        option = QStyleOptionSpinBox()
        self.initStyleOption(option)
        return self.style().sizeFromContents(QStyle.ContentsType.CT_SpinBox, option, inside, self)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() not in (Qt.FocusReason.MouseFocusReason, Qt.FocusReason.PopupFocusReason):
            self._select_number()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and not self.keyboardTracking():
            self._write(self._value)
        super().keyPressEvent(event)
        if event.key() in ENTER and self.hasFocus():
            self._select_number()

    def _write(self, value: int) -> None:
        self._before_typing = value = min(max(value, self._least), self._most)
        self.lineEdit().setText(self._text_of(value))
        self._become(value, "")

    def _select_number(self) -> None:
        """The unit stays in view while a new number is typed."""
        self.lineEdit().setSelection(0, len(self.text().removesuffix(self._suffix)))

    def _number(self, value: int) -> str:
        formula = as_formula(value) if abs(value) >= 10**FULL_DIGITS and self._grouped else None
        return formula or format_number(value, self.DECIMALS, grouped=self._grouped)

    def _text_of(self, value: int) -> str:
        special = self.specialValueText() if value == self._least else ""
        return special or self._number(value) + self._suffix

    def _typed(self) -> tuple[int, str]:
        """The value, and the problem if there is one."""
        special = self.specialValueText()
        if special and self.text() == special:
            return self._least, ""
        least = self._least + bool(special)
        text = self.text().strip().removesuffix(self._suffix.strip())
        current = self._before_typing if least >= 0 else None
        try:
            return parse_number(text, least, self._most, current=current, decimals=self.DECIMALS), ""
        except Radius2Error as error:
            return self._before_typing, f"{self.accessibleName()}: {error}"

    @Slot()
    def _read(self) -> None:
        if self.keyboardTracking():
            self._become(*self._typed())

    def _become(self, value: int, problem: str) -> None:
        is_new_value, is_new_problem = value != self._value, problem != self.problem
        self._value, self.problem = value, problem
        self.setAccessibleDescription(problem)
        self.update()  # the arrows
        if is_new_value:
            self.valueChanged.emit(value)
        if is_new_value or is_new_problem:
            self.changed.emit()

    def _tell(self, problem: str) -> None:
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), plain_tip(f"{problem}."), self)


class PercentBox(NumberBox):
    """A share from 0 to 1, shown as a percentage. Its `value()` counts hundredths of one per cent."""

    DECIMALS, STEP = 2, 500
    _WHOLE = 10_000

    def __init__(self, name: str, share: float) -> None:
        super().__init__(name, 0, self._WHOLE, round(share * self._WHOLE), "%")

    def share(self) -> float:
        return self.value() / self._WHOLE

    def set_share(self, share: float) -> None:
        self.setValue(round(share * self._WHOLE))


def faulty_box(holder: QWidget) -> NumberBox | None:
    """The first box in use inside `holder` whose text has a problem."""
    boxes = holder.findChildren(NumberBox)
    return next((box for box in boxes if box.problem and box.isEnabled() and box.isVisibleTo(holder)), None)


def check_numbers(holder: QWidget) -> None:
    if box := faulty_box(holder):
        raise Radius2Error(box.problem)
