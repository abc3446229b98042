"""A field's tab: one or two canvases under one camera, and its docks' contents."""

from dataclasses import replace

from PySide6.QtCore import Slot
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import QFrame

from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.field.editor import Tool
from radius2_qt.controllers.field.example import inspect_an_example, open_on_an_example
from radius2_qt.controllers.files.clipboard import Clipboard
from radius2_qt.model.explanation import NEXT_STEP
from radius2_qt.model.forecast import Outcome
from radius2_qt.number_text import cell_text
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.document_view import DocumentView
from radius2_qt.views.field.canvas import Canvas
from radius2_qt.views.field.compare import CompareBar
from radius2_qt.views.field.editing import readout
from radius2_qt.views.field.editing.canvas_input import CanvasInput
from radius2_qt.views.field.editing.commands import EditCommands
from radius2_qt.views.field.help import show_rules
from radius2_qt.views.field.inspector import Inspector
from radius2_qt.views.field.legend import Legend, Showing
from radius2_qt.views.field.outcome import key_hints
from radius2_qt.views.field.rule_panel import RulePanel
from radius2_qt.views.widgets.controls import row, tight_column


class FieldView(DocumentView):
    rule_panel: RulePanel
    inspector: Inspector

    def __init__(self, document: FieldDocument, appearance: Appearance, clipboard: Clipboard) -> None:
        super().__init__(document, appearance, clipboard)
        self._document, self._appearance = document, appearance
        self.rule_panel = RulePanel(document, appearance)
        self.inspector = Inspector(document, appearance)
        self.canvas = Canvas(document.editor, appearance, "Field")
        self.twin_canvas = Canvas(document.editor, appearance, "Field under the second rule")
        self.compare_bar = CompareBar(document)
        self.legend = Legend()
        self._divider = QFrame(frameShape=QFrame.Shape.VLine, lineWidth=2)
        self._divider.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self._divider.setFixedWidth(2)
        self.setFocusProxy(self.canvas)
        layout = tight_column(self, 0)
        layout.addWidget(self.compare_bar)
        layout.addLayout(row(self.canvas, self._divider, self.twin_canvas, spacing=0), 1)
        layout.addWidget(self.legend)

        EditCommands(self, document, clipboard, self.commands)
        self._bind()
        self._connect()
        self._show_comparison()
        self._show_camera()
        self._follow_appearance()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_numbers()

    def greet(self) -> None:
        open_on_an_example(self._document)

    def _bind(self) -> None:
        document, viewport, bind = self._document, self._document.viewport, self.commands.bind
        bind("fit", document.fit)
        bind("zoom_in", lambda: viewport.zoom(1))
        bind("zoom_out", lambda: viewport.zoom(-1))
        bind("zoom_to_cells", viewport.zoom_to_cells)
        bind("follow", lambda: viewport.set_following(not viewport.follows))
        bind("trail", lambda: document.show_trail(document.trail is None))
        bind("second_thought", lambda: self.rule_panel.switch_second_thought(self.rule_panel.rule.is_plain))
        bind("compare", document.compare.toggle)
        bind("ask_why", self._ask_why)
        bind("rules", lambda: show_rules(self, document))

    def _ask_why(self) -> None:
        self.inspector.turn_to_last_step()
        inspect_an_example(self._document)

    def _connect(self) -> None:
        document = self._document
        for canvas in (self.canvas, self.twin_canvas):
            CanvasInput(canvas, document.editor, document.viewport, self._appearance).pointed.connect(
                self._point
            )
        self.canvas.resized.connect(self._resize)
        self.canvas.painted.connect(document.playback.painted)
        document.viewport.changed.connect(self._show_camera)
        document.compare.changed.connect(self._show_comparison)
        document.playback.framed.connect(self._show_frame)
        document.editor.changed.connect(self._show_legend)
        for signal in (document.editor.changed, document.viewport.changed, document.playback.sampled):
            signal.connect(self._show_numbers)
        document.outcome.changed.connect(self._show_outcome)
        self._appearance.actions.keymap.changed.connect(self._show_outcome)
        self.inspector.turned.connect(self._show_frame)
        self._appearance.changed.connect(self._follow_appearance)

    @Slot()
    def _resize(self) -> None:
        canvas = self.canvas
        self._document.viewport.resize(canvas.width(), canvas.height(), canvas.devicePixelRatioF())

    @Slot(object)
    def _point(self, cell: tuple[int, int] | None) -> None:
        is_in_field = cell and self._document.editor.field.rect.holds(*cell)
        self.pointed.emit(cell_text(*cell) if cell and is_in_field else "")

    @Slot()
    def _show_numbers(self) -> None:
        document = self._document
        if self.isVisible():
            subject = readout.describe_subject(document.editor, document.scene)
            self.measured.emit(subject, readout.describe_scale(document.viewport.camera))

    @Slot()
    def _show_camera(self) -> None:
        viewport = self._document.viewport
        self.canvas.set_camera(viewport.camera)
        self.twin_canvas.set_camera(viewport.camera)
        self.commands.check("follow", viewport.follows)
        self._show_legend()

    @Slot()
    def _show_comparison(self) -> None:
        is_comparing = self._document.compare.comparison is not None
        for part in (self.compare_bar, self._divider, self.twin_canvas):
            part.setVisible(is_comparing)
        self.commands.check("compare", is_comparing)
        self._show_frame()

    @Slot()
    def _show_outcome(self) -> None:
        previews, is_pasting = iter(self._document.outcome.previews), self._document.editor.paste.ghost
        self.canvas.show_preview(
            next(previews, None), key_hints(self._appearance.actions) if is_pasting else []
        )
        self.twin_canvas.show_preview(next(previews, None), [])

    @Slot()
    def _follow_appearance(self) -> None:
        self._document.outcome.set_wanted(self._appearance.is_on("outcome"))
        self._document.viewport.show_ages(self._appearance.is_on("ages"))
        self._show_frame()

    @Slot()
    def _show_frame(self) -> None:
        scene = self._document.scene
        trails = iter(scene.trail.pictures if scene.trail else ())
        self.canvas.trail, self.twin_canvas.trail = next(trails, None), next(trails, None)
        self.commands.check("trail", self._document.trail is not None)
        self.canvas.set_colours(self._appearance.palette_under(scene.rule))
        report, twin_report = self.inspector.outlined()
        self.canvas.show_picture(scene.picture, report)
        if comparison := self._document.compare.comparison:
            self.twin_canvas.set_colours(self._appearance.palette_under(comparison.rule))
        if scene.twin:
            self.twin_canvas.show_picture(scene.twin.picture, twin_report)
        self._show_legend()
        self.commands.check("second_thought", not scene.rule.is_plain)

    @Slot()
    def _show_legend(self) -> None:
        document, look = self._document, self.canvas.look
        comparison, omitted = document.compare.comparison, look.palette.omitted
        if comparison:
            omitted &= self._appearance.palette_under(comparison.rule).omitted
        if document.frame.counts.protected:  # by an earlier rule, and on show until the next step
            omitted -= {Outcome.PROTECTED}
        is_inspecting = document.editor.tool == Tool.INSPECT and self.canvas.shows_cursor
        canvases = (self.canvas, self.twin_canvas)[: 2 if comparison else 1]
        self.legend.describe(
            Showing(
                replace(look, palette=replace(look.palette, omitted=omitted)),
                is_far_out=document.scene.picture.cells_per_pixel > 1,
                has_shades=any(canvas.picture and canvas.picture.has_shades for canvas in canvases),
                is_comparing=comparison is not None,
                outlined=tuple(each.rule for each in self.inspector.outlined() if each and is_inspecting),
                outlines_last_step=self.inspector.step_on_show != NEXT_STEP,
                trail_since=trail.since if (trail := document.scene.trail) else None,
                states=tuple(
                    (canvas.look.palette, canvas.picture.states_seen)
                    for canvas in canvases
                    if canvas.picture and canvas.look.palette.states
                ),
                is_by_age=document.scene.is_by_age,
            )
        )
