"""The pictures in the Identify dock: the find, in motion if it repeats, and which of its cells change."""

from collections.abc import Callable

from PIL.Image import Image
from PySide6.QtCore import QSize, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from radius2_qt.analysis.identify_cube import CubeVerdict
from radius2_qt.controllers.identification import Inquiry
from radius2_qt.model.cells.cell_set import CellSet
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cube.state import CubeState
from radius2_qt.model.state import State
from radius2_qt.number_text import short_number
from radius2_qt.pictures.period import LONGEST_SIDE, ROTOR, STATOR, PeriodPictures
from radius2_qt.pictures.thumbnails import draw_cells, draw_cube_close_up, draw_indices
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.widgets.controls import keyboard_only, label, row
from radius2_qt.views.widgets.flow import FlowLayout
from radius2_qt.views.widgets.images import pixmap_of, solid_pixmap
from radius2_qt.views.widgets.keys import ENTER

#: From a frame's number and a side in pixels.
Draw = Callable[[int, int], Image]

_HEIGHT, _SWATCH = 136, 10
# A loop takes about this long, as far as the limits on a frame allow. All are in milliseconds.
_LOOP_TIME, _LEAST_FRAME_TIME, _MOST_FRAME_TIME = 4000, 60, 400


class Portrait(QWidget):
    """Square frames, as large as they fit. If there are several, a click or Enter pauses them."""

    toggled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._draw: Draw | None = None
        self._drawn: tuple[tuple[int, int], QPixmap] | None = None
        self.frame, self.frames, self.is_playing = 0, 1, False
        # Each painting starts it, so it rests while the picture is out of sight.
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._advance)
        self.setFixedHeight(_HEIGHT)
        self.setMinimumWidth(LONGEST_SIDE + 2)

    def sizeHint(self) -> QSize:
        return QSize(_HEIGHT, _HEIGHT)

    def display(self, draw: Draw | None, frames: int = 1, *, plays: bool = False) -> None:
        self._draw, self._drawn, self.frame, self.frames = draw, None, 0, frames
        self.is_playing = plays and frames > 1
        self.timer.setInterval(min(max(_LOOP_TIME // frames, _LEAST_FRAME_TIME), _MOST_FRAME_TIME))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.unsetCursor()
        if frames > 1:
            keyboard_only(self).setCursor(Qt.CursorShape.PointingHandCursor)
        self.setVisible(draw is not None)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._toggle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._toggle()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._draw is None:
            return
        ratio = self.devicePixelRatioF()
        side = min(self.width(), self.height())
        wanted = self.frame, round(side * ratio)
        if self._drawn is None or self._drawn[0] != wanted:
            self._drawn = wanted, pixmap_of(self._draw(*wanted), ratio)
        picture = self._drawn[1]
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), picture.copy(0, 0, 1, 1).toImage().pixelColor(0, 0))
            painter.drawPixmap((self.width() - side) // 2, (self.height() - side) // 2, picture)
            if self.hasFocus():
                painter.setPen(QPen(self.palette().highlight(), 4))
                painter.drawRect(self.rect())
        if self.is_playing and not self.timer.isActive():
            self.timer.start()

    def _toggle(self) -> None:
        self.is_playing = not self.is_playing and self.frames > 1
        self.update()
        self.toggled.emit()

    @Slot()
    def _advance(self) -> None:
        if self.is_playing:
            self.frame = (self.frame + 1) % self.frames
            self.update()


class Portraits(QWidget):
    """The picture and its caption, and beside them an oscillator's rotor and its key."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self._inquiry: Inquiry | None = None
        self._words = ""
        self.picture, self.rotor = Portrait(), Portrait()
        self.rotor.setAccessibleName("Picture: the cells that change, and those that never do")
        self.caption = label(muted=True, wrap=True)
        self.counts = {ROTOR: label(muted=True), STATOR: label(muted=True)}
        self._swatches = {index: QLabel() for index in self.counts}
        entries = [QWidget() for _ in self.counts]
        for entry, index in zip(entries, self.counts, strict=True):
            entry.setLayout(layout := row(self._swatches[index], self.counts[index], spacing=5))
            layout.setContentsMargins(0, 0, 0, 0)
        self._key = QWidget()
        self._key.setLayout(FlowLayout(entries))
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(0, 1)
        for place, widget in enumerate((self.picture, self.rotor, self.caption, self._key)):
            self._grid.addWidget(widget, *divmod(place, 2))
        self.picture.toggled.connect(self._show_caption)
        appearance.changed.connect(self._redraw)

    def display(self, inquiry: Inquiry | None) -> None:
        self._inquiry = inquiry
        self._redraw()

    @Slot()
    def _redraw(self) -> None:
        inquiry = self._inquiry
        pictures = inquiry.pictures if inquiry else None
        if inquiry and pictures:
            self._show_period(inquiry, pictures)
        else:
            self._show_still(inquiry)
        has_rotor = pictures is not None and pictures.rotor is not None
        self.rotor.setVisible(has_rotor)
        self._key.setVisible(has_rotor)
        self._grid.setColumnStretch(1, has_rotor)
        self.setVisible(not self.picture.isHidden())
        self._show_caption()

    def _show_still(self, inquiry: Inquiry | None) -> None:
        verdict, colours = inquiry.verdict if inquiry else None, self._appearance.colours
        start = inquiry.state if inquiry else None
        shown: object
        self._words, shown = "The start", start.planes if isinstance(start, State) else start
        if isinstance(verdict, CubeVerdict) and verdict.state:
            self._words, shown = f"Generation {short_number(verdict.from_generation or 0)}", verdict.state
        elif verdict and verdict.cells:
            self._words, shown = f"Generation {short_number(verdict.from_generation or 0)}", verdict.cells
            if verdict.cells.population != verdict.population:
                self._words += ", less its spaceships"
        if isinstance(shown, CubeState):
            self.picture.display(lambda _, side: draw_cube_close_up(shown, colours, side))
        elif isinstance(shown, CellSet | Planes) and shown and isinstance(start, State):
            palette = colours.for_cells_of(start.rule)
            self.picture.display(lambda _, side: draw_cells(shown, palette, side))
        else:
            self.picture.display(None)

    def _show_period(self, inquiry: Inquiry, pictures: PeriodPictures) -> None:
        assert inquiry.verdict and isinstance(inquiry.state, State)
        verdict, frames, rotor = inquiry.verdict, pictures.frames, pictures.rotor
        rule = inquiry.state.rule
        palette, colours = self._appearance.palette_under(rule), self._appearance.colours
        period = verdict.emitter.period if verdict.emitter else verdict.period
        self._words = "One period" if len(frames) == period else f"Its first {len(frames):,} steps"
        self.picture.display(
            lambda frame, side: draw_indices(frames[frame], palette, side),
            len(frames),
            plays=not self._appearance.is_on("calm"),
        )
        if rotor is not None:
            self.rotor.display(lambda _, side: draw_indices(rotor, colours.for_cells_of(rule), side))
            self.counts[ROTOR].setText(f"{verdict.rotor:,} changing")
            self.counts[STATOR].setText(f"{verdict.stator:,} unchanging")
            for index, swatch in self._swatches.items():
                swatch.setPixmap(solid_pixmap(_SWATCH, _SWATCH, QColor(*colours.table()[index].tolist())))

    @Slot()
    def _show_caption(self) -> None:
        hint = f". Click to {'pause' if self.picture.is_playing else 'play'}." * (self.picture.frames > 1)
        self.caption.setText(self._words + hint)
        self.picture.setAccessibleName(f"Picture: {self._words}")
