"""The pyqtgraph view of a field. It draws a picture through a camera."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Signal, Slot
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from radius2_qt.controllers.field.editor import Editor, Tool
from radius2_qt.controllers.field.outcome_preview import Preview
from radius2_qt.model.inspection import CellReport
from radius2_qt.pictures.camera import Camera
from radius2_qt.pictures.marks import CellLook
from radius2_qt.pictures.palette import OUTSIDE_INDEX, Palette
from radius2_qt.pictures.picture import Picture
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.field.cells_item import CellsItem
from radius2_qt.views.field.edges import draw_edges
from radius2_qt.views.field.editing import guides
from radius2_qt.views.field.editing.labels import draw_labels
from radius2_qt.views.field.outcome import Hint, draw_caption, draw_outcome
from radius2_qt.views.field.overlay import Overlay
from radius2_qt.views.field.placing import outline_of, wash_cells

_KEYS = "Arrow keys move the cursor, and Enter paints its cell."


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """The scene is measured in pixels; see `Camera` for why."""

    resized = Signal()
    painted = Signal()

    def __init__(self, editor: Editor, appearance: Appearance, name: str) -> None:
        self.camera = Camera()
        super().__init__(background=None)
        self.setAccessibleName(name)
        self.setAccessibleDescription(_KEYS)
        self.setAcceptDrops(False)  # they go to the window
        self.setMinimumSize(120, 120)
        # Its size hint is the size that it last had, which would split a comparison unevenly.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self._editor, self._appearance = editor, appearance
        self.picture: Picture | None = None
        #: A lesson's board does without these.
        self.shows_cursor = self.shows_guides = True
        self.trail: Picture | None = None
        #: What will come of the paste, and the keys that place it.
        self.preview: Preview | None = None
        self.key_hints: list[Hint] = []
        self._report: CellReport | None = None
        self._colours = appearance.palette
        self.image = CellsItem()
        self.addItem(self.image)
        editor.changed.connect(self._follow_editor)

    @property
    def look(self) -> CellLook:
        return self._appearance.look(self._colours, self.camera.cell_size, self.camera.device_pixel_ratio)

    def set_colours(self, palette: Palette) -> None:
        if palette != self._colours:
            self._colours = palette
            self.set_camera(self.camera)

    def show_picture(self, picture: Picture, report: CellReport | None = None) -> None:
        self.picture, self._report = picture, report
        self.set_camera(self.camera)

    def show_preview(self, preview: Preview | None, key_hints: list[Hint]) -> None:
        self.preview, self.key_hints = preview, [] if preview and preview.is_hopeless else key_hints
        self.setAccessibleDescription(preview.text if preview else _KEYS)
        self.viewport().update()

    def set_camera(self, camera: Camera) -> None:
        self.camera = camera.resized(self.width(), self.height(), self.devicePixelRatioF())
        if self.picture:
            self.image.beyond = OUTSIDE_INDEX if self._editor.field.has_edges else 0
            self.image.display(self.picture, self.camera, self.look, is_calm=self._appearance.is_on("calm"))
        self.viewport().update()

    def drawBackground(self, painter: QPainter, area: QRectF) -> None:
        field, palette = self._editor.field, self._colours
        painter.fillRect(area, QColor(palette.outside if field.has_edges else palette.background))
        if not self.camera.is_hexagonal:  # an image of hexagons fills the view
            painter.fillRect(outline_of(self.camera, field.rect).boundingRect(), QColor(palette.background))

    def drawForeground(self, painter: QPainter, area: QRectF) -> None:
        editor = self._editor
        if self.trail:
            wash_cells(painter, self.camera, self.trail, guides.trail_colour(self._colours))
        if self.shows_guides and self._appearance.is_on("guides"):
            if self.look.has_grid and not self.camera.is_hexagonal:
                guides.draw_bold_lines(painter, self.camera, self._colours, editor.field.rect)
            guides.draw_origin(painter, self.camera, self._colours)
        overlay = Overlay(painter, self.camera, editor.field, self._colours)
        if self.picture:
            overlay.specks(self.picture)
        draw_edges(painter, self.camera, editor.field, self._colours)
        if editor.selection:
            overlay.selection(editor.selection)
        if editor.sketch:
            guides.draw_sketch(painter, self.camera, self._colours, editor.sketch)
        if self.shows_cursor:
            self._draw_cursor(overlay)
        if self.preview and self.preview.outcome:
            draw_outcome(painter, self.camera, editor.field, self._colours, self.preview.outcome)
        draw_labels(painter, self.camera, self._colours, editor.labels, self)
        if self.preview and editor.ghost:
            paste = outline_of(self.camera, editor.ghost.rect).boundingRect()
            draw_caption(painter, self, self._colours, self.preview, self.key_hints, clear_of=paste)

    def _draw_cursor(self, overlay: Overlay) -> None:
        editor = self._editor
        if editor.tool == Tool.INSPECT and self._report:
            overlay.forecast(self._report)
        if editor.ghost:
            overlay.ghost(editor.ghost)
        else:
            overlay.cursor(*editor.cursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.painted.emit()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:
            self.set_camera(self.camera)
            self.resized.emit()

    @Slot()
    def _follow_editor(self) -> None:
        self.viewport().update()
