"""The main window: it puts the parts together, and holds no logic of theirs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from radius2_qt.controllers.document import Document
from radius2_qt.controllers.field.example import open_first_soup
from radius2_qt.controllers.session import Session
from radius2_qt.controllers.settings import Settings
from radius2_qt.errors import excerpt
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.chart.panel import Chart
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.commands.keyboard import as_american
from radius2_qt.views.commands.toolbar import Toolbar, ToolStrip
from radius2_qt.views.document_view import DocumentView
from radius2_qt.views.export.commands import Exporter
from radius2_qt.views.field.editing.forms import ask_soup
from radius2_qt.views.field.editing.state_bar import StateBar
from radius2_qt.views.help.dock import ManualDock
from radius2_qt.views.help.welcome import Welcome
from radius2_qt.views.identify.dock import IdentifyDock
from radius2_qt.views.info_form import InfoForm
from radius2_qt.views.kinds import kind_of
from radius2_qt.views.learn.classroom import Classroom
from radius2_qt.views.library.dock import LibraryDock
from radius2_qt.views.shell import help
from radius2_qt.views.shell.docks import LEFT, RIGHT, Docks
from radius2_qt.views.shell.files import OpenCommands
from radius2_qt.views.shell.presenting import Presenter
from radius2_qt.views.shell.script_dock import ScriptDock
from radius2_qt.views.shell.scrubber import TimeBar
from radius2_qt.views.shell.status import StatusBar
from radius2_qt.views.shell.tabs import TabRow
from radius2_qt.views.shell.transport import Transport
from radius2_qt.views.shell.view_stack import ViewStack
from radius2_qt.views.widgets import theme
from radius2_qt.views.widgets.banner import Banner
from radius2_qt.views.widgets.controls import row, tight_column
from radius2_qt.views.widgets.dialogs import DialogPrompts
from radius2_qt.views.widgets.keys import ShortcutFilter
from radius2_qt.views.widgets.text_size import TEXT_SIZES, TextSize

_THEMES = (theme.SYSTEM, theme.LIGHT, theme.DARK)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._settings = settings = Settings(self)
        self.text_size = TextSize(settings, self)
        prompts = DialogPrompts(self, settings)
        self.session = session = Session(lambda state: kind_of(state).document, prompts, settings, self)
        self._workspace = workspace = session.workspace
        theme.apply_theme(settings.get("theme", theme.SYSTEM))
        self.setWindowIcon(theme.app_icon())
        self.setAcceptDrops(True)

        self.commands = Actions(self, settings, session.notices)
        self.appearance = Appearance(self.commands)
        self.files = OpenCommands(self, session.opener, session.recent, settings, self.commands)
        self.transport = Transport(workspace, self.commands)
        self.status = StatusBar(workspace, session.jobs, session.kernel, session.notices)
        self.tabs = TabRow(workspace, session.closer, self.commands)
        self.banner, self.tab_banner = Banner(session.notices), Banner(workspace.current.notices)
        self.views = ViewStack(workspace, self._make_view, self.commands)
        self.time_bar = TimeBar(workspace)
        self.chart = Chart(workspace, settings, self.appearance)
        self.welcome = Welcome(self.commands, settings, workspace)
        self.exporter = Exporter(self, session.exports, settings, self.appearance, self.chart.contents)
        self.lab: QWidget | None = None
        ShortcutFilter(self)
        self._lay_out()
        self.classroom = Classroom(
            self,
            workspace,
            session.jobs,
            session.clipboard,
            self.exporter,
            self.commands,
            self.appearance,
            self.docks,
        )
        self.views.turning.connect(self.classroom.make_room)
        self._bind_documents()
        self._bind_window()
        self.docks.restore()
        self.views.current.setFocus()

        self.views.pointed.connect(self.status.show_pointer)
        self.views.measured.connect(self.status.show_measures)
        workspace.switched.connect(lambda: self.tab_banner.watch(workspace.current.notices))
        workspace.changed.connect(self._show_title)
        self._show_title()
        workspace.sampled.emit(workspace.current.frame)

    def greet(self) -> bool:
        """For a start with no file. True for a newcomer who has no tabs to come back."""
        is_restoring = bool(self.session.jobs.running)
        return self.welcome.greet() and not is_restoring

    def show_example(self, then: Callable[[], object] = lambda: None) -> None:
        """A newcomer sees the soup under way. `then` is called when the worker has got there, or failed."""
        if self._workspace.has_only_placeholder():
            self.views.current.greet()
        self._workspace.current.playback.request(lambda _: None, lambda _: then(), lambda _: then())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.closer.may_quit(retry=self.close):
            self.classroom.bring_docks_back()
            self.docks.save()
            if self.lab:
                self.lab.close()
            self.hide()  # storing a huge field takes a while
            self.session.end(is_closed=True)
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Nothing has taken the key."""
        if american := as_american(event):
            QApplication.sendEvent(QApplication.focusWidget() or self, american)
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.drop(event.mimeData())

    def _make_view(self, document: Document) -> DocumentView:
        if not document.IS_EDITABLE:
            return self.classroom.make_view(document)
        view = kind_of(document.frame.run.origin.state).view
        return view(document, self.appearance, self.session.clipboard)

    def _lay_out(self) -> None:
        self.toolbar = Toolbar(self.commands, {"time": self.time_bar, "speed": self.transport})
        self.tools = ToolStrip(self.commands)
        self.states = StateBar(self._workspace, self.commands, self.appearance)
        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status)
        self.setCentralWidget(centre := QWidget())
        layout = tight_column(centre, 0)
        for part in (self.banner, self.tabs, self.tab_banner, self.states):
            layout.addWidget(part)
        layout.addLayout(stage := row(self.tools, self.views, spacing=0), 1)

        self.docks = docks = Docks(self, self._settings)
        rule_column = tight_column(rule := QWidget(), 0)
        rule_column.addWidget(self.welcome)
        rule_column.addWidget(self.views.rule_panels, 1)
        docks.add("rule", "Rule", rule, LEFT)
        self._add_library()
        self.identify_dock = IdentifyDock(
            self._workspace, self.session.keeper, self.commands, self.appearance, docks
        )
        self.script_dock = ScriptDock(self, self._workspace, self.session.jobs, self.commands, docks)
        self.manual_dock = ManualDock(self.commands, docks)
        docks.add("inspector", "Inspector", self.views.inspectors, RIGHT)
        docks.add("chart", "Chart", self.chart, RIGHT)
        docks.focus_lost.connect(self._focus_view)
        trimmings = self.menuBar(), self.toolbar, self.tools, self.states, self.tabs, self.status
        self.presenter = Presenter(self, self._workspace, self.commands, docks, self.views, trimmings)
        layout.insertWidget(0, self.presenter.headline)
        stage.addWidget(self.presenter.explanation)
        self.resize(QSize(1366, 800).boundedTo(self.screen().availableSize() - QSize(8, 30)))

    def _add_library(self) -> None:
        session = self.session
        controllers = self._workspace, session.opener, session.saver, session.keeper, session.jobs
        LibraryDock(self, *controllers, self._settings, self.commands, self.appearance, self.docks)

    def _bind_documents(self) -> None:
        session, workspace, bind = self.session, self._workspace, self.commands.bind
        bind("new_tab", workspace.new_field)
        bind("new_soup", lambda: ask_soup(self, workspace.show_field()))
        bind("cube", self._new_cube)
        bind("close_tab", lambda: session.closer.close_tab(workspace.current))
        bind("reopen_tab", session.closed_tabs.reopen)
        bind("next_tab", partial(workspace.switch_by, 1))
        bind("previous_tab", partial(workspace.switch_by, -1))
        bind("move_tab_right", partial(workspace.move_by, 1))
        bind("move_tab_left", partial(workspace.move_by, -1))
        bind("open_clipboard", session.clipboard.open)
        bind("info", lambda: InfoForm(self, workspace.current).open())
        bind("save", lambda: session.saver.save(workspace.current))
        bind("save_as", lambda: session.saver.save(workspace.current, asks_name=True))
        bind("export_png", lambda: self.exporter.export_picture(workspace.current))
        bind("export_gif", lambda: self.exporter.export_picture(workspace.current, is_animated=True))
        bind("print", lambda: self.exporter.print_picture(workspace.current))
        bind("copy_picture", lambda: self.exporter.copy_picture(workspace.current))
        bind("export_csv", lambda: self.exporter.export_csv(workspace.current))

    def _bind_window(self) -> None:
        bind = self.commands.bind
        bind("quit", self.close)
        bind("preferences", self._show_preferences)
        bind("palette", self._show_palette)
        bind("welcome", self._show_welcome)
        bind("copy_numbers", self.status.copy_numbers)
        bind("cancel", self.status.cancel_work)
        bind("focus_field", self._focus_view)
        strips = self.banner, self.tab_banner
        bind("next_panel", lambda: self.docks.focus_next(self.views.current, *strips))
        self.commands["ask_why"].triggered.connect(lambda: self.docks.reveal("inspector"))
        for name in ("rule", "inspector", "chart"):
            toggle = self.docks[name].toggleViewAction()
            bind(f"dock_{name}", toggle.trigger)
            toggle.toggled.connect(partial(self.commands.check, f"dock_{name}"))
        bind("side_by_side", self.classroom.put_docks_side_by_side)
        bind("reset_layout", partial(self.classroom.rearrange_docks, self.docks.reset))
        bind("larger_text", partial(self.text_size.change_by, 1))
        bind("smaller_text", partial(self.text_size.change_by, -1))
        bind("usual_text", partial(self.text_size.set_percent, TEXT_SIZES[0]))
        bind("lab", self._show_lab)
        bind("shortcuts", lambda: help.show_shortcuts(self, self.commands))
        bind("about", lambda: help.show_about(self, self.session.kernel.description))
        for name in _THEMES:
            bind(f"theme_{name}", partial(self._set_theme, name))
        self._check_theme()
        self.text_size.changed.connect(self.commands.retint)
        self.text_size.changed.connect(self.docks.follow_text_size)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    def _focus_view(self) -> None:
        self.activateWindow()
        self.views.current.setFocus()

    def _new_cube(self) -> None:
        self._workspace.new_cube()
        self.docks["rule"].raise_()  # the zoo is there, and the library is all flat
        self._focus_view()

    def _show_welcome(self) -> None:
        if not self.welcome.is_apt:
            open_first_soup(self._workspace)
            self.views.current.greet()
        self.welcome.bring_back()
        self.docks.reveal("rule")

    def _show_preferences(self) -> None:
        from radius2_qt.views.shell.preferences import Preferences

        Preferences(self, self.commands, self.appearance, self.text_size, self._workspace).open()

    def _show_palette(self) -> None:
        from radius2_qt.views.shell.finder import show_palette

        show_palette(self, self.commands, self._workspace, self.session.jobs, self.classroom.begin)

    def _show_lab(self) -> None:
        from radius2_qt.controllers.lab.lab import Lab
        from radius2_qt.views.lab.window import LabWindow, bring_forward

        if self.lab is None:
            lab = Lab(self._workspace, self.session.keeper, self.session.jobs, self)
            self.lab = LabWindow(self, lab, self._settings, self.appearance)
        bring_forward(self.lab)

    def _set_theme(self, name: str) -> None:
        self._settings.set("theme", name)
        self._check_theme()
        self._apply_theme()

    def _check_theme(self) -> None:
        for name in _THEMES:
            self.commands.check(f"theme_{name}", name == self._settings.get("theme", theme.SYSTEM))

    @Slot()
    def _apply_theme(self) -> None:
        theme.apply_theme(self._settings.get("theme", theme.SYSTEM))
        for part in (self.commands, self.docks, self.tabs.bar):
            part.retint()
        self.appearance.changed.emit()

    @Slot()
    def _show_title(self) -> None:
        document = self._workspace.current
        info = document.frame.source.info
        name = excerpt(info.name or document.title, 60) + (
            f", by {excerpt(info.author)}" if info.author else ""
        )
        self.setWindowTitle(f"{name.replace('[*]', '')}[*] – Radius Two")
        self.setWindowModified(document.is_unsaved)
