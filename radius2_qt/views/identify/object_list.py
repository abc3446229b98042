"""Every kind of object in the ash, or in a gun's output. Each can be found on the field, or opened alone."""

from functools import lru_cache

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QFontMetrics, QIcon, QKeyEvent, QPalette
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from radius2_qt.controllers.identification import Identification
from radius2_qt.formats.apgcode import decode
from radius2_qt.model.state import State
from radius2_qt.number_text import counted
from radius2_qt.pictures.palette import Palette
from radius2_qt.pictures.thumbnails import draw_cells
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.widgets.controls import ElidedLabel, button, keyboard_only, row, tight_column
from radius2_qt.views.widgets.images import pixmap_of, untinted_icon
from radius2_qt.views.widgets.keys import ENTER
from radius2_qt.views.widgets.text_size import follow_font

_PICTURE, _GAP = 24, 2
_MOST_ROWS = 6.5  # half a row shows that there are more
_APGCODE = Qt.ItemDataRole.UserRole


class _List(QListWidget):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.currentItem():
            self.itemClicked.emit(self.currentItem())
        else:
            super().keyPressEvent(event)


class ObjectList(QWidget):
    def __init__(self, identification: Identification, appearance: Appearance) -> None:
        super().__init__()
        self._identification, self._appearance = identification, appearance
        self.heading, self.hint = ElidedLabel(), ElidedLabel()
        self.list = keyboard_only(_List())
        self.list.setAccessibleName("Objects: Enter finds the next of a kind on the field")
        self.list.setIconSize(QSize(_PICTURE, _PICTURE))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.open = keyboard_only(button("Open it alone", self._open, "In a new tab"))
        self.controls = self.list, self.open
        self.hint.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        layout = tight_column(self, 4)
        layout.addSpacing(4)
        layout.addWidget(self.heading)
        layout.addWidget(self.list)
        layout.addLayout(below := row(self.hint, self.open))
        below.setStretch(0, 1)

        self.list.itemClicked.connect(self._find)
        self.list.currentRowChanged.connect(self._show_choice)
        identification.sought_changed.connect(self._show_sought)
        appearance.changed.connect(self.display)
        follow_font(self.list, self._fit_rows)

    @Slot()
    def display(self) -> None:
        inquiry, verdict = self._identification.inquiry, self._identification.verdict
        self.list.clear()
        counts = (verdict.emits or verdict.objects) if verdict else {}
        # A lone object that is the whole pattern is described already.
        self.setVisible(bool(verdict and counts and counts != {verdict.apgcode: 1}))
        if self.isHidden() or not (inquiry and verdict and isinstance(inquiry.state, State)):
            return
        kinds = f" of {len(counts):,} kinds" * (len(counts) > 1)
        objects = counted(sum(counts.values()), "object") + kinds
        self.heading.setText(f"{objects} in each period" if verdict.emitter else objects)
        colours = self._appearance.colours.for_cells_of(inquiry.state.rule)
        for apgcode, count in counts.items():
            text = f"{count:,} × {verdict.names.get(apgcode, apgcode[:200])}"
            item = QListWidgetItem(_icon(apgcode, colours, self.devicePixelRatioF()), text, self.list)
            item.setData(_APGCODE, apgcode)
            item.setToolTip(apgcode[:200])
        self._fit_rows(self.list.fontMetrics())
        self._show_sought()

    def _fit_rows(self, font: QFontMetrics) -> None:
        height = max(_PICTURE, font.height()) + _GAP
        for index in range(self.list.count()):
            self.list.item(index).setSizeHint(QSize(_PICTURE, height))
        self.list.setFixedHeight(
            round(min(self.list.count(), _MOST_ROWS) * height) + 2 * self.list.frameWidth()
        )

    @property
    def _current(self) -> str | None:
        item = self.list.currentItem()
        return item.data(_APGCODE) if item else None

    @Slot()
    def _find(self) -> None:
        if apgcode := self._current:
            self._identification.find_object(apgcode)

    def _open(self) -> None:
        if apgcode := self._current:
            self._identification.open_object(apgcode)

    @Slot()
    def _show_sought(self) -> None:
        inquiry = self._identification.inquiry
        if inquiry and inquiry.verdict and inquiry.sought:
            self.list.setCurrentRow(list(inquiry.verdict.objects).index(inquiry.sought[0]))
        elif self.list.count() == 1:
            self.list.setCurrentRow(0)
        self._show_choice()

    @Slot()
    def _show_choice(self) -> None:
        inquiry, hint = self._identification.inquiry, ""
        if inquiry and inquiry.sought and inquiry.sought[0] == self._current:
            apgcode, index = inquiry.sought
            hint = f"{index + 1:,} of {len(inquiry.places[apgcode]):,}"
            hint += ". Click for the next." * (len(inquiry.places[apgcode]) > 1)
        elif inquiry and inquiry.places:
            hint = "Click one to find it."
        self.hint.setText(hint)
        self.open.setEnabled(self._current is not None)


@lru_cache(maxsize=1024)
def _icon(apgcode: str, colours: Palette, ratio: float) -> QIcon:
    return untinted_icon(pixmap_of(draw_cells(decode(apgcode), colours, round(_PICTURE * ratio)), ratio))
