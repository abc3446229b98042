"""The rule dock's toggles: a row of counts, each of which opens into pictures of its arrangements."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from radius2_qt.model.proposals import tables, words
from radius2_qt.model.proposals.hensel import ARRANGEMENTS, Arrangement
from radius2_qt.model.proposals.neighbours import MOORE, Neighbours
from radius2_qt.model.proposals.tables import CELL_VALUES, COUNTS, Table
from radius2_qt.views.widgets.controls import keyboard_only, named, tight_column
from radius2_qt.views.widgets.flow import FlowLayout
from radius2_qt.views.widgets.painting import translucent


class Toggle(QAbstractButton):
    """Stands for some neighbourhoods. It is filled if they all propose life, and underlined if some do.

    A style's own pressed look is too faint to read nine of at a glance.
    """

    #: The Up or the Down key, which lead from a count to its arrangements and back.
    went_up = Signal()
    went_down = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.neighbourhoods: Table = 0
        self.is_partial = False
        self.setCheckable(True)
        keyboard_only(self)

    def show_table(self, table: Table) -> None:
        held = table & self.neighbourhoods
        self.is_partial = held not in (0, self.neighbourhoods)
        self.setChecked(held == self.neighbourhoods)
        self.setAccessibleDescription("In some cases" if self.is_partial else "")
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Up:
            self.went_up.emit()
        elif event.key() == Qt.Key.Key_Down:
            self.went_down.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, frame = self.palette(), self.rect().toRectF().adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = palette.highlight() if self.is_partial else palette.mid()
            painter.setPen(QPen(palette.text(), 2) if self.hasFocus() else QPen(edge, 1))
            painter.setBrush(palette.highlight() if self.isChecked() else palette.base())
            painter.drawRoundedRect(frame, 4, 4)
            if self.is_partial:
                painter.fillRect(frame.adjusted(2, frame.height() - 5, -2, -1), palette.highlight())
            ink = (palette.highlightedText() if self.isChecked() else palette.text()).color()
            painter.setPen(ink)
            self._paint_face(painter, ink)

    def _paint_face(self, painter: QPainter, _ink: QColor) -> None:
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text())


class CountToggle(Toggle):
    focus_changed = Signal()

    def __init__(self, count: int, alive: bool, name: str) -> None:
        super().__init__()
        self.neighbourhoods = tables.with_counts([count], alive)
        self.setText(str(count))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        named(self, name, name)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.focus_changed.emit()
        return super().event(event)

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(line + 4, line + 10)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class ArrangementToggle(Toggle):
    """A 3 × 3 picture above its letter."""

    def __init__(self, alive: bool) -> None:
        super().__init__()
        self._alive, self._picture = alive, 0

    def stand_for(self, arrangement: Arrangement, subject: str) -> None:
        self.neighbourhoods, self._picture = arrangement.table(self._alive), arrangement.example
        self.setText(str(arrangement))
        name = f"{subject} with {words.with_directions(arrangement.example)}"
        named(self, name, f"{name}, turned or reflected in any way")

    def sizeHint(self) -> QSize:
        side = 3 * self._cell_size()
        return QSize(side + 12, side + self.fontMetrics().height() + 12)

    def _cell_size(self) -> int:
        return self.fontMetrics().height() // 2

    def _paint_face(self, painter: QPainter, ink: QColor) -> None:
        side, faint = self._cell_size(), translucent(ink, 45)
        for (dx, dy), value in CELL_VALUES.items():
            square = QRectF(6 + (dx + 1) * side, 6 + (dy + 1) * side, side - 1, side - 1)
            if (dx, dy) != (0, 0):
                painter.fillRect(square, ink if self._picture & value else faint)
            else:
                painter.setBrush(ink if self._alive else Qt.GlobalColor.transparent)
                painter.drawEllipse(square.center(), side / 4, side / 4)
        caption = self.rect().adjusted(0, 3 * side + 5, 0, -5)
        painter.drawText(caption, Qt.AlignmentFlag.AlignCenter, self.text())


class DrawerArrow(QAbstractButton):
    """The small arrow under a count. It shows only while it is open or its row is in use."""

    def __init__(self, name: str, row: "ProposalToggles") -> None:
        super().__init__()
        self._row = row
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the count's Down key does its work
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # the row of arrows is also the gap below the counts
        self.setSizePolicy(policy)
        named(self, name, f"{name} (Down, from the count)")

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() * 4 // 5)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.isChecked() or self._row.is_in_use):
            return
        palette, centre, size = self.palette(), self.rect().toRectF().center(), self.height() / 4
        down = -size / 2 if self.isChecked() else size / 2
        corners = [centre + QPointF(*offset) for offset in ((-size, -down), (0, down), (size, -down))]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(
                QPen(palette.text(), 2) if self.isChecked() else QPen(palette.placeholderText(), 1)
            )
            painter.drawPolyline(corners)


class ProposalToggles(QWidget):
    """The births or the survivals. It changes nothing itself: it asks, and is shown the result."""

    #: The whole table, as the user wants it.
    edited = Signal(object)

    def __init__(self, subject: str, *, alive: bool) -> None:
        super().__init__()
        self._subject, self._alive, self._table, self._neighbours = subject, alive, 0, MOORE
        self.counts = [CountToggle(count, alive, f"{subject} with {count} neighbours") for count in COUNTS]
        self.openers = {
            count: DrawerArrow(f"Show the arrangements of {count}", self)
            for count in COUNTS
            if len(ARRANGEMENTS[count]) > 1
        }
        self.arrangements = [ArrangementToggle(alive) for _ in range(max(map(len, ARRANGEMENTS)))]
        #: The count whose arrangements are shown.
        self.opened: int | None = None
        self._drawer = QWidget()
        self._drawer.setLayout(FlowLayout(self.arrangements, gap=1))

        grid = QGridLayout()
        grid.setHorizontalSpacing(2)
        grid.setVerticalSpacing(0)
        for count, toggle in enumerate(self.counts):
            grid.addWidget(toggle, 0, count)
            grid.setColumnStretch(count, 1)
        layout = tight_column(self, 0)
        layout.addLayout(grid)
        layout.addWidget(self._drawer)

        for count, opener in self.openers.items():
            grid.addWidget(opener, 1, count)
            opener.clicked.connect(lambda wanted, count=count: self._open(count if wanted else None))
            self.counts[count].went_down.connect(lambda count=count: self._enter(count))
        for picture in self.arrangements:
            picture.went_up.connect(lambda: self._open(None))
        for each in (*self.counts, *self.arrangements):
            each.clicked.connect(lambda wanted, toggle=each: self._ask(toggle.neighbourhoods, wanted))
        for toggle in self.counts:
            toggle.focus_changed.connect(self.update)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)  # repaints as the pointer comes and goes
        self._open(None)

    @property
    def is_in_use(self) -> bool:
        return self.underMouse() or any(each.hasFocus() or each.is_partial for each in self.counts)

    def show_table(self, table: Table, neighbours: Neighbours) -> None:
        self.update()
        self._table = table
        if neighbours != self._neighbours:
            self._use(neighbours)
        for toggle in (*self.counts, *self.arrangements):
            toggle.show_table(table)

    def _use(self, neighbours: Neighbours) -> None:
        """Only the eight have arrangements."""
        self._neighbours = neighbours
        for count, toggle in enumerate(self.counts):
            toggle.setVisible(count <= neighbours.size)
            if count <= neighbours.size:
                toggle.neighbourhoods = tables.with_counts([count], self._alive, neighbours.mask)
        for opener in self.openers.values():
            opener.setVisible(neighbours == MOORE)
        self._open(None)

    def _ask(self, neighbourhoods: Table, wanted: bool) -> None:
        self.edited.emit(self._table | neighbourhoods if wanted else self._table & ~neighbourhoods)

    def _enter(self, count: int) -> None:
        if self._neighbours == MOORE:
            self._open(count)
            self.arrangements[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _open(self, count: int | None) -> None:
        if self.opened is not None and any(toggle.hasFocus() for toggle in self.arrangements):
            self.counts[self.opened].setFocus(Qt.FocusReason.BacktabFocusReason)
        self.opened = count
        shown = () if count is None else ARRANGEMENTS[count]
        for toggle, arrangement in zip(self.arrangements, shown, strict=False):
            toggle.stand_for(arrangement, self._subject)
        for index, toggle in enumerate(self.arrangements):
            toggle.setVisible(index < len(shown))
        for each, opener in self.openers.items():
            opener.setChecked(each == count)
        self._drawer.setVisible(bool(shown))
        self.show_table(self._table, self._neighbours)
