"""What a lesson adds to the big board: the framed cell and the student's marks. It takes the clicks too."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal, Slot
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from radius2_qt.controllers.learn.attempt import Attempt
from radius2_qt.controllers.learn.document import FieldLesson
from radius2_qt.library.lessons.marking import Marking, Square
from radius2_qt.library.lessons.squares import live_cells
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.state import State
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.field.canvas import Canvas
from radius2_qt.views.learn.parts import ANSWER_FIRST, RETHINK
from radius2_qt.views.widgets.controls import tight_column
from radius2_qt.views.widgets.keys import ARROWS, ENTER
from radius2_qt.views.widgets.painting import translucent

_POINTING = Qt.MouseButton.LeftButton | Qt.MouseButton.RightButton
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class BoardLayer(QWidget):
    """While a question is open, a click marks a square or does nothing. Afterwards it inspects a cell."""

    inspected = Signal()

    def __init__(self, canvas: Canvas, twin: Canvas, document: FieldLesson, appearance: Appearance) -> None:
        super().__init__()
        self._canvas, self._canvases = canvas, (canvas, twin)
        self._document, self._tutor, self._appearance = document, document.tutor, appearance
        self._usual_name = canvas.accessibleName()
        #: The square that Space marks, once a key has been used.
        self._cursor: Square | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        cover = tight_column(canvas)
        cover.addWidget(self)
        for each in self._canvases:
            each.shows_guides = False
            each.installEventFilter(self)
            each.viewport().installEventFilter(self)
        for signal in (self._tutor.turned, self._tutor.answered):
            signal.connect(self._begin)
        self._tutor.changed.connect(self.update)
        document.compare.diverged.connect(self._inspect)
        self._begin()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._take_key(event)
        if isinstance(event, QMouseEvent) and (event.button() | event.buttons()) & _POINTING:
            if event.type() in _PRESSES:
                self._press(self._canvas.camera.cell_at(event.position().x(), event.position().y()), event)
            return True
        return event.type() == QEvent.Type.ContextMenu

    def paintEvent(self, event: QPaintEvent) -> None:
        attempt, generation = self._tutor.attempt, self._document.frame.generation
        if attempt is None or not isinstance(board := attempt.page.board, State):
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if attempt.page.shades_start and generation:
                self._shade(painter, live_cells(board))
            if self._canvas.shows_cursor:
                return
            if attempt.marking and generation <= 1:
                self._draw_marking(painter, attempt, attempt.marking)
            if attempt.page.is_framed and generation <= attempt.page.steps:
                self._frame(painter, board.field.centre, QColor(self._appearance.palette.cursor))

    @property
    def _marking(self) -> Marking | None:
        return self._tutor.attempt.marking if self._tutor.attempt and self._tutor.is_asking else None

    @Slot()
    def _begin(self) -> None:
        self._cursor = None
        self._show_cursor(False)
        self._canvas.setAccessibleName(self._usual_name)
        self._canvas.setAccessibleDescription(
            "The arrows move, Space marks a square, and Enter checks." if self._marking else ""
        )

    def _show_cursor(self, is_shown: bool) -> None:
        for canvas in self._canvases:
            canvas.shows_cursor = is_shown
            canvas.viewport().update()
        self.update()

    @Slot()
    def _inspect(self) -> None:
        self._show_cursor(True)
        self.inspected.emit()

    def _press(self, square: Square, event: QMouseEvent) -> None:
        if not self._tutor.is_asking:
            self._document.editor.point_at(*square)
            self._inspect()
        elif self._marking is None:
            self._document.notices.remark(ANSWER_FIRST)
        elif event.button() == Qt.MouseButton.LeftButton:
            if self._cursor and self._marking.area.holds(*square):
                self._cursor = square
            self._tutor.toggle(square)

    def _take_key(self, event: QKeyEvent) -> bool:
        key, marking = Qt.Key(event.key()), self._marking
        if key in ARROWS and not self._tutor.is_asking:
            self._document.editor.step_cursor(*ARROWS[key])
            self._inspect()
        elif key in ENTER:
            self._tutor.check()
        elif marking and (key in ARROWS or key == Qt.Key.Key_Space):
            self._steer(marking, key)
        else:
            return key in ARROWS
        return True

    def _steer(self, marking: Marking, key: Qt.Key) -> None:
        """The first key only shows where the cursor is."""
        if self._cursor is None:
            self._cursor = marking.squares[0]
        elif key in ARROWS:
            square = self._cursor[0] + ARROWS[key][0], self._cursor[1] + ARROWS[key][1]
            self._cursor = square if marking.area.holds(*square) else self._cursor
        else:
            self._tutor.toggle(self._cursor)
        attempt = self._tutor.attempt
        assert attempt
        now = "alive now" if self._cursor in marking.alive else "empty now"
        mark = "marked" if self._cursor in attempt.marks else "not marked"
        self._canvas.setAccessibleName(
            f"Next generation: {''.join(marking.name(self._cursor))}, {now}, {mark}"
        )
        self.update()

    def _pixels(self, rect: Rect) -> QRectF:
        camera = self._canvas.camera
        return QRectF(
            QPointF(*camera.pixel_of(rect.x, rect.y)), QPointF(*camera.pixel_of(rect.right, rect.bottom))
        )

    def _shade(self, painter: QPainter, cells: Cells) -> None:
        shade, inset = translucent(self._appearance.palette.selection, 70), self._canvas.camera.zoom / 8
        for x, y in zip(*(axis.tolist() for axis in cells.points()), strict=True):
            painter.fillRect(self._pixels(Rect(x, y, 1, 1)).adjusted(inset, inset, -inset, -inset), shade)

    def _draw_marking(self, painter: QPainter, attempt: Attempt, marking: Marking) -> None:
        palette, area, line = self._appearance.palette, marking.area, self.fontMetrics().height()
        painter.setPen(QPen(QColor(palette.muted), 1.5))
        painter.drawRect(self._pixels(area))
        for x, y in marking.squares:
            square, (letter, number) = self._pixels(Rect(x, y, 1, 1)), marking.name((x, y))
            painter.setPen(QPen(QColor(palette.edge), 1))  # the grid may be faint, or off
            painter.drawRect(square)
            painter.setPen(QColor(palette.ink))
            if y == area.y:
                above = QRectF(square.left(), square.top() - 1.5 * line, square.width(), 1.5 * line)
                painter.drawText(above, Qt.AlignmentFlag.AlignCenter, letter)
            if x == area.x:
                beside = QRectF(square.left() - 1.5 * line, square.top(), 1.5 * line, square.height())
                painter.drawText(beside, Qt.AlignmentFlag.AlignCenter, number)
        radius = 0.24 * self._canvas.camera.zoom
        painter.setPen(QPen(QColor(palette.background), radius / 5))
        painter.setBrush(QColor(palette.selection).darker(115))
        for x, y in attempt.marks:
            painter.drawEllipse(self._pixels(Rect(x, y, 1, 1)).center(), radius, radius)
        for flagged in attempt.flagged:
            self._frame(painter, flagged, RETHINK, Qt.PenStyle.DotLine)
        if self._cursor:
            self._frame(painter, self._cursor, QColor(palette.cursor), inset=0.08)

    def _frame(
        self,
        painter: QPainter,
        square: Square,
        colour: QColor,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
        inset: float = 0,
    ) -> None:
        """On a band of the background, so that it stands out from a live cell."""
        zoom = self._canvas.camera.zoom
        width, inset = max(2, zoom / 16), inset * zoom
        place = self._pixels(Rect(*square, 1, 1)).adjusted(inset, inset, -inset, -inset)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for pen in (QPen(QColor(self._appearance.palette.background), width + 3), QPen(colour, width, style)):
            pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            painter.setPen(pen)
            painter.drawRect(place)
