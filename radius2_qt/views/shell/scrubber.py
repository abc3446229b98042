"""A slider over the whole run, with a mark wherever it was edited."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QSignalBlocker, Qt, Slot
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QToolTip, QWidget

from radius2_qt.controllers.runtime.frame import Frame
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.number_text import phrase, short_number
from radius2_qt.views.widgets.controls import keyboard_only, label, named, row
from radius2_qt.views.widgets.number_label import show_numbers
from radius2_qt.views.widgets.plain_text import plain_tip
from radius2_qt.views.widgets.text_size import follow_font

_MOST_POSITIONS = 100_000  # a slider counts in 32 bits, and generations do not
_LONGEST_LINEAR = 10**9  # generations
_PER_DOUBLING = 16  # positions
_END_GAP = 8  # pixels from the slider's end to its handle's centre


@dataclass(frozen=True)
class Positions:
    """Which generation each position of the slider stands for.

    Over a very long run they are logarithmic, and round in binary, which are the quickest to jump to.
    """

    start: int
    end: int

    @property
    def is_logarithmic(self) -> bool:
        return self.end - self.start > _LONGEST_LINEAR

    @property
    def last(self) -> int:
        return self.of(self.end) if self.is_logarithmic else min(self.end - self.start, _MOST_POSITIONS)

    def generation_at(self, position: int) -> int:
        if not self.is_logarithmic:
            return self.start + position * (self.end - self.start) // max(1, self.last)
        shift = max(0, position // _PER_DOUBLING - 1)
        return min(self.end, self.start + ((position - shift * _PER_DOUBLING) << shift))

    def of(self, generation: int) -> int:
        """Rounded up, which undoes the rounding down of `generation_at`; otherwise the keys could stick."""
        offset = min(max(generation, self.start), self.end) - self.start
        if not self.is_logarithmic:
            return -(-offset * self.last // max(1, self.end - self.start))
        shift = max(0, offset.bit_length() - _PER_DOUBLING.bit_length())
        return shift * _PER_DOUBLING - (-offset >> shift)


class Scrubber(QSlider):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        keyboard_only(named(self, "Generation"))
        self.setMinimumHeight(24)
        self._workspace, self._run = workspace, workspace.current.frame.run
        self.valueChanged.connect(self._seek)
        workspace.switched.connect(lambda: self.setSliderDown(False))

    @property
    def positions(self) -> Positions:
        return Positions(self._run.start, self._run.end)

    def show_frame(self, frame: Frame) -> None:
        if self.isSliderDown():
            return
        self._run = frame.run
        with QSignalBlocker(self):
            self.setMaximum(self.positions.last)
            self.setPageStep(max(1, self.maximum() // 10))
            self.setValue(self.positions.of(frame.seeking[0] if frame.seeking else frame.generation))
        self.update()

    def marks(self) -> dict[int, tuple[str, bool]]:
        """By pixel: what was done there, and whether it changed cells."""
        positions, last, width = self.positions, max(1, self.maximum()), self.width() - 2 * _END_GAP
        return {
            _END_GAP + width * positions.of(event.generation) // last: (
                f"{event.edit.label} at generation {short_number(event.generation)}",
                event.edit.changes_cells,
            )
            for event in self._run.events
        }

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for x, (_, changes_cells) in self.marks().items():
                painter.setBrush(QColor("#65a30d" if changes_cells else "#f59e0b"))
                if changes_cells:
                    painter.drawPolygon([QPointF(x - 4, 0), QPointF(x + 4, 0), QPointF(x, 6)])
                else:
                    painter.drawEllipse(QPointF(x, 3), 3, 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A click goes straight to its place, where a plain slider would move by a page."""
        if self.isSliderDown():
            self.setValue(self._position_at(event.position().x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            near = [text for x, (text, _) in self.marks().items() if abs(x - event.pos().x()) < 6]
            here = self.positions.generation_at(self._position_at(event.pos().x()))
            usual = phrase("Drag to go back in time. Here is generation {}", here)
            QToolTip.showText(event.globalPos(), plain_tip("\n".join(near[:5]) or usual, wraps=False), self)
            return True
        return super().event(event)

    def _position_at(self, x: float) -> int:
        return round(min(1, max(0, (x - _END_GAP) / (self.width() - 2 * _END_GAP))) * self.maximum())

    @Slot(int)
    def _seek(self, position: int) -> None:
        self._workspace.current.playback.seek(self.positions.generation_at(position))


class TimeBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.scrubber = Scrubber(workspace)
        self._start, self._end = label(muted=True), label(muted=True)
        self.logarithmic = named(label("log", muted=True), "Logarithmic", "Each doubling has the same room")
        follow_font(self, lambda font: self._end.setMinimumWidth(font.horizontalAdvance("0,000")))
        follow_font(self.scrubber, lambda font: self.scrubber.setMinimumWidth(6 * font.height()))
        layout = row(self._start, self.scrubber, self._end, self.logarithmic, spacing=4)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        workspace.sampled.connect(self.show_frame)

    @Slot(object)
    def show_frame(self, frame: Frame) -> None:
        show_numbers(self._start, short_number(frame.run.start))
        show_numbers(self._end, short_number(frame.run.end))
        self.scrubber.show_frame(frame)
        self.logarithmic.setVisible(self.scrubber.positions.is_logarithmic)
