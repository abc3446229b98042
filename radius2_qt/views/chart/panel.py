"""The plot of a run's counts, with a switch for each series."""

from collections.abc import Iterable
from math import ceil
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGraphicsItem, QToolButton, QWidget

from radius2_qt.controllers.runtime.frame import Frame
from radius2_qt.controllers.settings import Settings
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.model.rule import Rule
from radius2_qt.number_text import phrase, short_number
from radius2_qt.pictures.palette import rgb
from radius2_qt.pictures.scales import Scale, joined
from radius2_qt.pictures.series import (
    SECOND_THOUGHT,
    SERIES,
    ChartContents,
    Plot,
    count_scales,
    highest_counts,
    series_colour,
    time_scale,
    time_title,
)
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.chart.axis import CountAxis
from radius2_qt.views.chart.key import KeyLayout, SeriesSwitch
from radius2_qt.views.chart.trace import TraceItem
from radius2_qt.views.widgets.controls import combo_box, keyboard_only, named
from radius2_qt.views.widgets.text_size import follow_font

#: These three lie well apart. Births and ordinary deaths run almost on top of each other.
_ON_AT_FIRST = {0, 3, 4}
_WINDOWS = {"Whole run": 0, "Latest 200": 200, "Latest 2,000": 2000}
#: Whether the generations and the cells are logarithmic.
_AXES = {
    "Linear axes": (False, False),
    "Log cells": (False, True),
    "Log time": (True, False),
    "Log both": (True, True),
}
#: Lines with up to this many points are thick, and smoothed while paused. Smoothing is several times slower,
#: and more points merge into bands anyway.
_FEW_POINTS = 400
_WIDEST_GAP = 0.2  # between the two scales
_LINES_FOR_TITLE = 14
_READOUT_MARGINS = 8  # pixels
_LEAST_SPAN = 20  # generations, so that the axis holds still for the first steps


class Chart(QWidget):
    def __init__(self, workspace: Workspace, settings: Settings, appearance: Appearance) -> None:
        super().__init__()
        self._workspace, self._settings, self._appearance = workspace, settings, appearance
        self._hovered: QPointF | None = None
        self._pen_width = 1.0
        #: What the plot's units, from 0 to 1, stand for: generations since the run's start, and the
        #: population.
        self.along = self.up = Scale(0, 1)
        self.axes = {"left": CountAxis("left"), "bottom": CountAxis("bottom")}
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.box.setRange(xRange=(-0.01, 1.01), yRange=(-0.02, 1.04), padding=0)
        self.plot = named(_plot_of(self.box, self.axes), "Chart of population and outcomes by generation")

        self.curves = {column: TraceItem() for column in SERIES}
        self.twin_curve = TraceItem()
        self._present, self._hover_line = pg.InfiniteLine(), pg.InfiniteLine()
        self._baseline = pg.InfiniteLine(angle=0)  # it parts the two scales
        self.readout = pg.TextItem()
        self.invitation = pg.TextItem("Play or step to draw the chart", anchor=(0.5, 0.5))
        self.invitation.setPos(0.5, 0.5)
        for item in (
            self._baseline,
            *reversed(self.curves.values()),
            self.twin_curve,
            self._present,
            self._hover_line,
            self.invitation,
        ):
            self.box.addItem(item, ignoreBounds=True)
        self.plot.scene().addItem(self.readout)  # outside the box, so that it can cover the axes too

        self.switches = {column: self._switch(column) for column in SERIES}
        self._twin_switch = keyboard_only(SeriesSwitch("Second rule"))
        self._twin_switch.setChecked(True)
        self._twin_switch.toggled.connect(self.redraw)
        self.span = keyboard_only(combo_box("Generations shown", _WINDOWS))
        self.span.currentIndexChanged.connect(self.redraw)
        self.scaling = keyboard_only(combo_box("Axes", _AXES, settings.get("chart/axes", "")))
        self.scaling.setToolTip("Linear or logarithmic axes")
        self.scaling.currentTextChanged.connect(lambda name: settings.set("chart/axes", name))
        self.scaling.currentIndexChanged.connect(self.redraw)
        self.more = keyboard_only(named(QToolButton(autoRaise=True), "More series and options"))
        self.more.setToolTip("The other series, the generations shown, and logarithmic axes")
        self.more.clicked.connect(self._fold_or_unfold)
        self._is_unfolded = settings.get("chart/unfolded", False)
        key = [*self.switches.values(), self._twin_switch, self.span, self.scaling, self.more]
        self.setLayout(KeyLayout(self.plot, key))

        self.plot.installEventFilter(self)
        self.plot.scene().sigMouseMoved.connect(self._hover)
        self.plot.scene().sigMouseClicked.connect(self._click)
        self.box.sigResized.connect(self.redraw, Qt.ConnectionType.QueuedConnection)
        workspace.sampled.connect(self.redraw)
        appearance.changed.connect(self._restyle)
        follow_font(self, lambda _: self._restyle())

    @Slot()
    def redraw(self) -> None:
        if self.isVisible():
            self._draw(self._workspace.current.frame)

    def showEvent(self, event: QShowEvent) -> None:
        self._draw(self._workspace.current.frame)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        return False

    def contents(self) -> ChartContents:
        """What it shows of the current tab, or would if its dock were open."""
        scene = self._workspace.current.frame.scene
        columns = tuple(c for c in SERIES if _applies(c, scene.rule) and self.switches[c].isChecked())
        has_twin = scene.twin is not None and self._twin_switch.isChecked()
        return ChartContents(
            columns, _WINDOWS[self.span.currentText()], has_twin, *_AXES[self.scaling.currentText()]
        )

    def _switch(self, column: int) -> SeriesSwitch:
        switch, key = keyboard_only(SeriesSwitch(SERIES[column])), f"chart/series{column}"
        switch.setChecked(self._settings.get(key, column in _ON_AT_FIRST))
        switch.toggled.connect(lambda shown: self._settings.set(key, shown))
        switch.toggled.connect(self.redraw)
        return switch

    @Slot()
    def _restyle(self) -> None:
        palette = self._appearance.colours
        self.plot.setBackground(palette.background)
        for axis in self.axes.values():
            axis.restyle(palette, self.font())
        self._present.setPen(palette.ink, style=Qt.PenStyle.DotLine)
        self._hover_line.setPen(palette.muted)
        self._baseline.setPen(palette.edge)
        self.readout.fill = pg.mkBrush(*rgb(palette.outside), 225)
        for text, colour in ((self.readout, palette.ink), (self.invitation, palette.muted)):
            text.setColor(colour)
            text.setFont(self.font())
        self._set_pens()
        self.redraw()

    def _set_pens(self) -> None:
        palette = self._appearance.colours
        lines = [(self.twin_curve, self._twin_switch, palette.difference)]
        lines += [(self.curves[c], self.switches[c], series_colour(c, palette)) for c in SERIES]
        for curve, switch, colour in lines:
            curve.set_look(colour, self._pen_width)
            switch.set_colours(colour, palette.background)

    @Slot()
    def _fold_or_unfold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self._settings.set("chart/unfolded", self._is_unfolded)
        self.redraw()

    def _show_key(self, frame: Frame) -> None:
        """Folded, it has the first three series and whatever else the user has chosen."""
        for column, switch in self.switches.items():
            is_listed = self._is_unfolded or column in _ON_AT_FIRST or switch.isChecked()
            switch.setVisible(is_listed and _applies(column, frame.scene.rule))
        self._twin_switch.setVisible(frame.scene.twin is not None)
        for box in (self.span, self.scaling):
            box.setVisible(self._is_unfolded or box.currentIndex() > 0)
        self.more.setText("Less" if self._is_unfolded else "More…")

    def _draw(self, frame: Frame) -> None:
        statistics, contents, twin = frame.run.statistics, self.contents(), frame.scene.twin
        self._show_key(frame)
        for column, curve in self.curves.items():
            curve.setVisible(column in contents.columns)
        self.twin_curve.setVisible(contents.has_twin)

        self.along, spans = time_scale(statistics, contents, _LEAST_SPAN), max(64, self.plot.width() // 2)
        plot = Plot(statistics, self.along, spans)
        shown = [(self.curves[column], plot, column) for column in contents.columns]
        if twin and contents.has_twin:
            shown.append((self.twin_curve, Plot(twin.statistics, self.along, spans), 0))
        highest = highest_counts((each, column) for _, each, column in shown)
        gap = min(self.axes["left"].room_for("") / 2, _WIDEST_GAP)
        scales = count_scales(highest or {0: 0}, contents.logarithmic_cells, gap)
        self.up = scales.get(0, self.up)
        self._baseline.setPos(max(scale.start for scale in scales.values()))

        are_few, ratio = plot.length <= _FEW_POINTS, self.devicePixelRatioF()
        # Pens are measured in the screen's own pixels.
        width = 2 * ratio if are_few else 1 if frame.playing else ratio
        if width != self._pen_width:
            self._pen_width = width
            self._set_pens()
        for curve, each, column in shown:
            curve.show_trace(each.trace(column, scales[column]), is_smooth=are_few and not frame.playing)
        self._label_axes(statistics.start, scales.values(), plot.has_dots)
        is_empty = statistics.start == statistics.end
        self.invitation.setVisible(is_empty)
        drawn: list[QGraphicsItem] = [
            *self.axes.values(),
            *self.curves.values(),
            self.twin_curve,
            self._baseline,
        ]
        for part in drawn:
            part.setOpacity(0 if is_empty else 1)
        self._present.setPos(self.along.place(frame.generation - statistics.start))
        self._present.setVisible(frame.generation < statistics.end)
        self._hover(self._hovered)

    def _label_axes(self, start: int, scales: Iterable[Scale], has_dots: bool) -> None:
        left, bottom = self.axes["left"], self.axes["bottom"]
        left.show_ticks(joined(scale.ticks(left.room_for) for scale in dict.fromkeys(scales)))
        left.show_title("cells")
        ticks = self.along.ticks(bottom.room_for, start)
        title = time_title(ticks.origin)
        is_low = self.plot.height() < _LINES_FOR_TITLE * self.fontMetrics().height()
        if is_low and ticks.labels[0] == "0" and not (has_dots or ticks.origin):
            # The first tick can name the axis, which leaves a line more for the plot.
            ticks, title = ticks._replace(labels=("gen. 0", *ticks.labels[1:])), ""
        bottom.show_ticks(ticks)
        with_note = f"{title} (dots are samples)" if has_dots else title
        bottom.show_title(with_note, title, title.removeprefix("generations "))

    def _generation_at(self, position: QPointF) -> int | None:
        """The known one that is nearest on the screen."""
        box, statistics = self.box, self._workspace.current.frame.run.statistics
        if not box.sceneBoundingRect().contains(position):
            return None
        x, start = box.mapSceneToView(position).x(), statistics.start
        either_side = statistics.around(start + self.along.value_at(x))
        return min(either_side, key=lambda generation: abs(self.along.place(generation - start) - x))

    def _hover(self, position: QPointF | None) -> None:
        self._hovered = position
        generation = None if position is None else self._generation_at(position)
        self.readout.setVisible(generation is not None)
        self._hover_line.setVisible(generation is not None)
        if generation is None:
            return
        frame = self._workspace.current.frame
        first, last, lows, highs = frame.run.statistics.at(generation)
        lines = [f"Generation {_between(first, last)}"]
        lines += [
            f"{name} {_between(lows[c], highs[c])}"
            for c, name in SERIES.items()
            if self.curves[c].isVisible()
        ]
        if (twin := frame.scene.twin) and twin.statistics.nearest(generation) == generation:
            _, _, lows, highs = twin.statistics.at(generation)
            lines.append(f"Under {twin.rule.short_text}: {_between(lows[0], highs[0])}")
        x = self.along.place(generation - frame.run.start)
        is_on_right, box = x > 0.5, self.box.sceneBoundingRect()
        self._hover_line.setPos(x)
        rows = (self.plot.height() - _READOUT_MARGINS) // self.fontMetrics().lineSpacing()
        self.readout.setText(_in_rows(lines, max(1, rows)))
        self.readout.setAnchor((0 if is_on_right else 1, 0))
        self.readout.setPos(box.left() if is_on_right else box.right(), 0)

    def _click(self, event: Any) -> None:
        if (generation := self._generation_at(event.scenePos())) is not None:
            self._workspace.current.playback.seek(generation)


def _plot_of(box: pg.ViewBox, axes: dict[str, CountAxis]) -> pg.GraphicsView:
    """A `PlotWidget` would also build menus and buttons that the chart has no use for."""
    grid = pg.GraphicsLayout()
    grid.setSpacing(0)
    grid.setContentsMargins(2, 8, 16, 4)
    for item, row, column in ((axes["left"], 0, 0), (box, 0, 1), (axes["bottom"], 1, 1)):
        grid.addItem(item, row, column)
    for axis in axes.values():
        axis.linkToView(box)
    axes["left"].setGrid(255)
    axes["left"].setZValue(-200)  # its grid goes behind the lines
    plot = pg.GraphicsView()
    plot.setCentralItem(grid)
    plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return plot


def _applies(column: int, rule: object) -> bool:
    return column not in SECOND_THOUGHT or (isinstance(rule, Rule) and not rule.is_plain)


def _in_rows(lines: list[str], most_rows: int) -> str:
    """In a low chart, several share a row."""
    share = ceil(len(lines) / most_rows)
    return "\n".join(" · ".join(lines[first : first + share]) for first in range(0, len(lines), share))


def _between(least: int, most: int) -> str:
    return short_number(least) if least == most else phrase("{} to {}", least, most)
