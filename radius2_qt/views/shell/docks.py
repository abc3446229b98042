"""The docks: where each starts, and the layout's persistence."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, QTimer, Signal, Slot
from PySide6.QtWidgets import QApplication, QLayout, QMainWindow, QTabBar, QTabWidget, QWidget

from radius2_qt.controllers.settings import Settings
from radius2_qt.views.shell.dock import Dock, HeightLoan

LEFT, RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
# In characters of the window's font, and in its lines.
_LEFT_WIDTH, _RIGHT_WIDTH, _CHART_WIDTH = 36, 54, 34
_INSPECTOR_HEIGHT, _BARS_HEIGHT = 34, 6
_MOST_FOR_TABS = 0.27  # of the window's width


@dataclass(frozen=True)
class _Place:
    dock: Dock
    area: Qt.DockWidgetArea
    is_open: bool


class Docks(QObject):
    """Docks on the left share one place as tabs. Those on the right stand one above another."""

    #: They have all been put away, or brought back.
    swept = Signal()
    #: The dock that had the keys has gone out of sight. Qt would leave them there, behind another's tab.
    focus_lost = Signal()

    def __init__(self, window: QMainWindow, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        self._places: dict[str, _Place] = {}
        self._unbuilt: dict[str, Callable[[], QWidget]] = {}
        #: The window's geometry and layout from before `put_away`.
        self._kept: tuple[QByteArray, QByteArray] | None = None
        self._widths_before: dict[str, int] = {}  # of the docks that have been widened
        self._unshown: list[Dock] = []  # floating, and waiting for the window to appear
        self._is_first_layout = True
        #: The docks' sizes when each size of text was left: by its points, and whether they were stacked.
        self._sizes_by_text: dict[tuple[float, bool], dict[Dock, QSize]] = {}
        #: The size of text that the layout is for. It lags while the docks are out of sight.
        self._points = QApplication.font().pointSizeF()
        self._are_aside = False
        self._moved_timer = QTimer(self, singleShot=True, interval=0)  # Qt signals in mid-move
        self._moved_timer.timeout.connect(self._retitle)
        self._moved_timer.timeout.connect(self._recall_sizes)
        self._moved_timer.timeout.connect(self._take_room_back)
        self._moved_timer.timeout.connect(self._check_focus)
        window.setDockNestingEnabled(True)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)

    def __getitem__(self, name: str) -> Dock:
        return self._places[name].dock

    def add(
        self, name: str, title: str, content: QWidget, area: Qt.DockWidgetArea, *, is_open: bool = True
    ) -> Dock:
        """`name` is stored in users' layouts, so it must never change."""
        dock = Dock(name, title, self._window)
        dock.fill(content)
        self._places[name] = _Place(dock, area, is_open)
        for signal in (dock.visibilityChanged, dock.topLevelChanged, dock.dockLocationChanged):
            signal.connect(self._note_move)
        return dock

    def add_unbuilt(self, name: str, title: str, build: Callable[[], QWidget]) -> Dock:
        """A closed dock on the left, whose content costs nothing until it is first seen."""
        self._unbuilt[name] = build
        dock = self.add(name, title, QWidget(), LEFT, is_open=False)
        dock.visibilityChanged.connect(lambda is_visible: self._build(name) if is_visible else None)
        return dock

    def reveal(self, name: str) -> None:
        self._build(name)
        self[name].show()
        self[name].raise_()

    def widen(self, name: str, characters: int) -> None:
        """Give a dock on the left more room, until it is closed."""
        window, dock = self._window, self[name]
        if name not in self._widths_before and not dock.isFloating() and window.dockWidgetArea(dock) == LEFT:
            others = [other.width() for other in self._open_on_left() if other is not dock]
            before = max(others, default=0)
            if not self._kept:  # `bring_back` has widths of its own
                self._widths_before[name] = before
            width = min(self._characters(characters), window.width() * 2 // 5)
            window.resizeDocks([dock], [max(width, before)], _ACROSS)

    def retint(self) -> None:
        for place in self._places.values():
            place.dock.title_bar.retint()

    @Slot()
    def follow_text_size(self) -> None:
        """Larger text pushes the docks into the field, and Qt would leave them there when it shrinks."""
        self._remember_sizes()
        self._recall_sizes()
        self._note_move()

    def set_aside(self, is_aside: bool) -> None:
        """Tell it before they are hidden for a lesson, and after they have come back."""
        self._note_leaving()
        self._are_aside = is_aside
        self._note_move()

    def reset(self) -> None:
        window, places = self._window, list(self._places.values())
        self._widths_before.clear()
        for place in places:
            place.dock.setFloating(False)
            window.removeDockWidget(place.dock)
        first, *others = (place.dock for place in places if place.area == LEFT)
        for place in places:
            window.addDockWidget(place.area, place.dock, Qt.Orientation.Vertical)
        for dock in others:
            window.tabifyDockWidget(first, dock)
        for place in places:
            place.dock.setVisible(place.is_open)
        first.raise_()
        widths = [min(self._characters(width), window.width() // 3) for width in (_LEFT_WIDTH, _RIGHT_WIDTH)]
        window.resizeDocks([first, self["inspector"]], widths, _ACROSS)
        self._share_right_column()

    def side_by_side(self) -> None:
        """Two tall docks on the right, which leave the field its height."""
        window, pair = self._window, [self["inspector"], self["chart"]]
        for dock in pair:
            dock.setFloating(False)
            window.removeDockWidget(dock)
        for dock in pair:
            window.addDockWidget(RIGHT, dock, _ACROSS)
            dock.show()
        widths = (_RIGHT_WIDTH * 3 // 4, _CHART_WIDTH)
        window.resizeDocks(
            pair, [min(self._characters(each), window.width() // 4) for each in widths], _ACROSS
        )

    def put_away(self) -> None:
        """Hide them all until `bring_back`. Meanwhile `save` stores the layout as it was."""
        self._note_leaving()
        self._kept = self._layout()
        for place in self._places.values():
            place.dock.hide()
        self.swept.emit()

    def bring_back(self) -> None:
        if self._kept:
            self._update_least_sizes()
            self._window.restoreState(self._kept[1])
            self._kept = None
            self.swept.emit()

    @contextmanager
    def rearranging(self) -> Iterator[list[Dock]]:
        """Gives the open docks, those on top of their tabs last. A change outlasts `bring_back`."""
        kept = self._kept
        self.bring_back()
        docks = (place.dock for place in self._places.values() if not place.dock.isHidden())
        yield sorted(docks, key=lambda dock: not dock.visibleRegion().isEmpty())
        if kept:
            self.put_away()
            self._kept = kept[0], (self._kept or kept)[1]

    def focus_next(self, centre: QWidget, *banners: QWidget) -> None:
        """To the banners, round the open docks, and back to the field."""
        others = (*banners, *(place.dock for place in self._places.values()))
        panels = [centre, *(panel for panel in others if panel.isVisible())]
        focus = QApplication.focusWidget()
        here = next((i for i, panel in enumerate(panels) if focus and panel.isAncestorOf(focus)), 0)
        panel = panels[(here + 1) % len(panels)]
        panel.raise_()
        panel.activateWindow()
        controls = (
            child for child in panel.findChildren(QWidget) if child.isVisibleTo(panel) and child.isEnabled()
        )
        tabbable = (child for child in controls if child.focusPolicy().value & Qt.FocusPolicy.TabFocus.value)
        (panel if panel is centre else next(tabbable, panel)).setFocus(Qt.FocusReason.TabFocusReason)

    def restore(self) -> None:
        """Before the window is shown."""
        self.reset()
        HeightLoan(self._window, self["inspector"], self["chart"])
        self._window.restoreGeometry(self._settings.get_bytes("window/geometry"))
        self._is_first_layout = not self._window.restoreState(self._settings.get_bytes("window/layout"))
        # A window manager would stack the main window over floating docks that appeared before it.
        self._unshown = [
            dock for dock in self._window.findChildren(Dock) if dock.isFloating() and dock.isVisible()
        ]
        for dock in self._unshown:
            dock.hide()
        self._window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self._is_first_layout:
            self._share_right_column()  # until now, the chart's key was wrapped as if in a narrow dock
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self._show_floating)
        return False

    def save(self) -> None:
        geometry, layout = self._kept or self._layout()
        self._settings.set_bytes("window/geometry", geometry)
        self._settings.set_bytes("window/layout", layout)

    def _share_right_column(self) -> None:
        """The inspector has what it needs, if that leaves the chart a quarter. Any more is the chart's."""
        pair, line = [self["inspector"], self["chart"]], self._window.fontMetrics().height()
        height = self._window.height() - _BARS_HEIGHT * line
        inspector = min(_INSPECTOR_HEIGHT * line, height * 3 // 4)
        self._window.resizeDocks(pair, [inspector, height - inspector], _DOWN)

    @property
    def _are_away(self) -> bool:
        return self._are_aside or self._kept is not None

    @property
    def _sizes_key(self) -> tuple[float, bool]:
        return self._points, self["inspector"].x() == self["chart"].x()

    def _note_leaving(self) -> None:
        """The size of text may change before they are back."""
        if self._points == QApplication.font().pointSizeF():
            self._remember_sizes()

    def _remember_sizes(self) -> None:
        if not self._are_away:
            docks = (place.dock for place in self._places.values() if place.dock.is_docked)
            in_front = (dock for dock in docks if not self._is_behind(dock))  # the others' are out of date
            self._sizes_by_text[self._sizes_key] = {dock: dock.size() for dock in in_front}

    @Slot()
    def _recall_sizes(self) -> None:
        if not self._are_away and self._points != (points := QApplication.font().pointSizeF()):
            self._points = points
            if sizes := self._sizes_by_text.get(self._sizes_key):
                QTimer.singleShot(0, self, lambda: self._resize(sizes))

    def _resize(self, sizes: dict[Dock, QSize]) -> None:
        docks = [dock for dock in sizes if dock.is_docked]
        self._update_least_sizes()
        self._window.resizeDocks(docks, [sizes[dock].width() for dock in docks], _ACROSS)
        self._update_least_sizes()  # least heights depend on the widths
        self._window.resizeDocks(docks, [sizes[dock].height() for dock in docks], _DOWN)

    def _update_least_sizes(self) -> None:
        """Those that are out of date would squeeze the docks."""
        for layout in reversed(self._window.findChildren(QLayout)):
            layout.activate()

    def _is_behind(self, dock: Dock) -> bool:
        """Behind another's tab, which Qt arranges by moving it out of the window."""
        return dock.is_docked and not dock.geometry().intersects(self._window.rect())

    def _open_on_left(self) -> list[Dock]:
        docks = (place.dock for place in self._places.values())
        return [dock for dock in docks if dock.is_docked and self._window.dockWidgetArea(dock) == LEFT]

    def _layout(self) -> tuple[QByteArray, QByteArray]:
        return self._window.saveGeometry(), self._window.saveState()

    def _characters(self, count: int) -> int:
        return count * self._window.fontMetrics().horizontalAdvance("0")

    @Slot()
    def _show_floating(self) -> None:
        """The field keeps the keys."""
        while self._unshown:
            dock = self._unshown.pop()
            dock.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            dock.show()
            dock.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, False)

    @Slot()
    def _note_move(self) -> None:
        self._moved_timer.start()

    @Slot()
    def _retitle(self) -> None:
        for place in self._places.values():
            others = () if place.dock.isFloating() else self._window.tabifiedDockWidgets(place.dock)
            place.dock.title_bar.set_tabbed(
                any(isinstance(other, Dock) and other.is_docked for other in others)
            )
        for tabs in self._window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            tabs.setAccessibleName("Docks")
            # A stack widens to show the names whole. If that would cost the field too much, they scroll.
            tabs.setElideMode(Qt.TextElideMode.ElideNone)
            needed = sum(tabs.tabSizeHint(index).width() for index in range(tabs.count()))
            tabs.setUsesScrollButtons(needed > self._window.width() * _MOST_FOR_TABS)
            tabs.updateGeometry()

    @Slot()
    def _check_focus(self) -> None:
        focus = self._window.focusWidget()
        for place in self._places.values():
            if focus and self._is_behind(place.dock) and place.dock.isAncestorOf(focus):
                self.focus_lost.emit()

    @Slot()
    def _take_room_back(self) -> None:
        for name in [name for name in self._widths_before if not self[name].is_docked and not self._kept]:
            if (width := self._widths_before.pop(name)) and (docks := self._open_on_left()):
                self._window.resizeDocks(docks[:1], [width], _ACROSS)

    def _build(self, name: str) -> None:
        if build := self._unbuilt.pop(name, None):
            self[name].fill(build())
