"""The dialog that chooses a field, from a picture of each kind."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap, QShowEvent
from PySide6.QtWidgets import QCheckBox, QListView, QListWidget, QListWidgetItem, QWidget

from radius2_qt.controllers.field import new_cells
from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.wording import as_sentence
from radius2_qt.errors import Radius2Error
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.field import DEFAULT_FIELD, INFINITE, MAX_SIDE, MIN_SIDE, Edges, Field
from radius2_qt.model.forecast import Outcome
from radius2_qt.model.grids import joins
from radius2_qt.model.grids.edges import Twist
from radius2_qt.model.state import check_rule_suits_field
from radius2_qt.number_text import counted
from radius2_qt.pictures.camera import Camera
from radius2_qt.pictures.palette import STANDARD, Palette
from radius2_qt.views.field.edges import draw_edges
from radius2_qt.views.field.placing import outline_of, pixels_of
from radius2_qt.views.widgets import dialogs
from radius2_qt.views.widgets.controls import combo_box, label, named
from radius2_qt.views.widgets.images import solid_pixmap, untinted_icon
from radius2_qt.views.widgets.number_box import NumberBox
from radius2_qt.views.widgets.painting import draw_mask, translucent

#: A letter shows every mirroring and turn. It lies on a field of `_SAMPLE_SIDE`.
_LETTER = Cells.from_picture("OOOO O... OOO. O... O... O...", 5, 4)
_SAMPLE_SIDE, _SAMPLE_SHIFT, _CELL, _PICTURE = 14, 5, 3, 108
_COLUMNS, _PADDING = 3, 8


class _Kind(NamedTuple):
    name: str
    edges: Edges
    explanation: str
    #: The label of the choice between the top and bottom and the sides, if it has one.
    choice: str = ""
    has_shift: bool = False

    def field(self, width: int, height: int, *, on_sides: bool, shift: int) -> Field:
        if self.edges == Edges.INFINITE:
            return INFINITE
        if self.edges in (Edges.TUBE, Edges.STRIP):
            return Field(self.edges, width * on_sides, height * (not on_sides))
        twist = Twist.NONE if self.edges != Edges.KLEIN else Twist.SIDES if on_sides else Twist.TOP_AND_BOTTOM
        moves = (0, 0) if not self.has_shift else (0, shift) if on_sides else (shift, 0)
        height = width if self.edges == Edges.SPHERE else height
        return Field(self.edges, width, height, shift=moves, twist=twist)


_KINDS = (
    _Kind("Torus", Edges.TORUS, "What leaves by one edge comes back by the opposite one."),
    _Kind("Walled", Edges.WALLED, "Everything beyond the edges is dead."),
    _Kind("Infinite plane", Edges.INFINITE, "No edges. Under the default rule a soup grows for ever."),
    _Kind(
        "Shifted torus",
        Edges.TORUS,
        "What crosses the shifted edges comes back further along them.",
        "Shift&ed",
        has_shift=True,
    ),
    _Kind("Strip", Edges.STRIP, "Two walls, which run on without end.", "Wall&ed"),
    _Kind("Tube", Edges.TUBE, "Two edges are joined, and run on without end.", "Join&ed"),
    _Kind(
        "Klein bottle",
        Edges.KLEIN,
        "What crosses the twisted edges comes back mirrored. If their length is even they can shift by 1.",
        "Twist&ed",
        has_shift=True,
    ),
    _Kind("Cross-surface", Edges.CROSS_SURFACE, "What crosses any edge comes back mirrored."),
    _Kind("Sphere", Edges.SPHERE, "The top is joined to the left side, and the right side to the bottom."),
)


class FieldForm(dialogs.Form):
    def __init__(self, parent: QWidget, document: FieldDocument) -> None:
        self.kinds = named(QListWidget(), "Kind of field")
        super().__init__(parent, "Field size and edges", "Apply", beside=self.kinds)
        self._window, self._document = parent, document
        field = document.scene.field
        self.sides = [
            NumberBox("Width", MIN_SIDE, MAX_SIDE, field.width or DEFAULT_FIELD.width),
            NumberBox("Height", MIN_SIDE, MAX_SIDE, field.height or DEFAULT_FIELD.height),
        ]
        self.pair = combo_box("Which edges", ("Top and bottom", "Left and right"))
        is_upright = field.has_edges and not field.height
        self.pair.setCurrentIndex(field.twist == Twist.SIDES or field.shift[1] != 0 or is_upright)
        self.shift = NumberBox("Shift", 1 - MAX_SIDE, MAX_SIDE - 1, sum(field.shift))
        self.keep = QCheckBox("&Keep the pattern")
        self.keep.setChecked(True)
        self.rows.addRow("&Width", self.sides[0])
        self.rows.addRow("&Height", self.sides[1])
        self.pair_label = label()
        self.pair_label.setBuddy(self.pair)
        self.rows.addRow(self.pair_label, self.pair)
        self.rows.addRow("&Shift", self.shift)
        self.rows.addRow("", self.keep)
        self._lay_out_kinds()
        fitting = [row for row, kind in enumerate(_KINDS) if kind.edges == field.edges]
        self.kinds.setCurrentRow(fitting[-1] if any(field.shift) else fitting[0])
        self.kinds.currentRowChanged.connect(self._choose_kind)
        self.pair.currentIndexChanged.connect(self._draw_kinds)
        self.pair.currentIndexChanged.connect(self._check)
        for box in (*self.sides, self.shift):
            box.changed.connect(self._check)
        self.accepted.connect(self._apply)
        self._draw_kinds()
        self._check()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.kinds.setFocus()

    def _lay_out_kinds(self) -> None:
        kinds, metrics = self.kinds, self.fontMetrics()
        kinds.addItems([kind.name for kind in _KINDS])
        widest = max(_PICTURE, *(metrics.horizontalAdvance(kind.name) for kind in _KINDS))
        tile = QSize(widest + 20, _PICTURE + _PADDING + metrics.height() + 8)
        kinds.setViewMode(QListView.ViewMode.IconMode)
        kinds.setMovement(QListView.Movement.Static)
        kinds.setIconSize(QSize(_PICTURE, _PICTURE + _PADDING))
        kinds.setGridSize(tile)
        kinds.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        kinds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        kinds.setFixedSize(tile.width() * _COLUMNS + 8, tile.height() * len(_KINDS) // _COLUMNS + 6)
        for item in self._items():
            item.setSizeHint(tile - QSize(2, 2))

    def _items(self) -> list[QListWidgetItem]:
        return [self.kinds.item(row) for row in range(len(_KINDS))]

    def _draw_kinds(self) -> None:
        for item, kind in zip(self._items(), _KINDS, strict=True):
            shift = _SAMPLE_SHIFT * (kind.edges == Edges.TORUS)
            sample = kind.field(_SAMPLE_SIDE, _SAMPLE_SIDE, on_sides=self._is_on_sides(), shift=shift)
            item.setIcon(untinted_icon(_picture_of(sample, STANDARD, self.devicePixelRatioF())))
            item.setToolTip(kind.explanation)

    def _is_on_sides(self) -> bool:
        return self.pair.currentIndex() == 1

    def _field(self) -> Field:
        width, height = (side.value() for side in self.sides)
        kind = _KINDS[self.kinds.currentRow()]
        return kind.field(width, height, on_sides=self._is_on_sides(), shift=self.shift.value())

    def _choose_kind(self, row: int) -> None:
        if _KINDS[row].has_shift:
            self.shift.setValue(int(_KINDS[row].edges == Edges.TORUS))
        self._check()

    def _check(self) -> None:
        kind, field = _KINDS[self.kinds.currentRow()], self._field()
        self.rows.setRowVisible(self.sides[0], field.width > 0)
        self.rows.setRowVisible(self.sides[1], field.height > 0 and kind.edges != Edges.SPHERE)
        self.rows.setRowVisible(self.pair, bool(kind.choice))
        self.pair_label.setText(kind.choice)
        self.rows.setRowVisible(self.shift, kind.has_shift)
        try:
            check_rule_suits_field(self._document.scene.rule, field)
            self.explain(kind.explanation)
        except Radius2Error as error:
            self.explain(as_sentence(error), is_valid=False)

    def _apply(self) -> None:
        window, field = self._window, self._field()

        def may_crop(lost: int) -> bool:
            cells = counted(lost, "cell")
            question = f"The pattern does not fit the {field.in_words()}: {cells} would be lost."
            return dialogs.ask(window, question, "Crop the pattern") is not None

        if self.keep.isChecked():
            self._document.change_field(field, may_crop)
        else:
            new_cells.new_field(self._document, field)


def _picture_of(field: Field, palette: Palette, device_pixel_ratio: float) -> QPixmap:
    """A letter on the field, and faintly, the same letter as it is seen beyond each join."""
    sample = Rect(0, 0, _SAMPLE_SIDE, _SAMPLE_SIDE)
    camera = Camera(zoom=_CELL, width=_PICTURE, height=_PICTURE).centred_on(sample)
    area, colour = camera.visible, QColor(palette.colour(Outcome.SURVIVES))
    seen = joins.window(
        area, list(joins.pieces(field, area)), lambda part: _LETTER.to_array(part).view(np.uint8)
    )
    size = QSize(_PICTURE, _PICTURE + _PADDING) * device_pixel_ratio
    picture = solid_pixmap(size.width(), size.height(), "transparent", device_pixel_ratio)
    with QPainter(picture) as painter:
        painter.translate(0, _PADDING)
        (frame := QPainterPath()).addRoundedRect(0, 0, _PICTURE, _PICTURE, 6, 6)
        painter.setClipPath(frame)
        painter.fillPath(frame, QColor(palette.outside))
        painter.fillRect(outline_of(camera, field.rect).boundingRect(), QColor(palette.grid))
        draw_mask(painter, pixels_of(camera, area), seen, translucent(palette.muted, 110))
        draw_mask(painter, pixels_of(camera, area), _LETTER.to_array(area), colour)
        draw_edges(painter, camera, field, palette)
    return picture
