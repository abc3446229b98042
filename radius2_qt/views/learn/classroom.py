"""The window's part in the lessons: their commands, and room for them. Nothing is imported until used."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, Qt, Slot
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow

from radius2_qt.controllers.document import Document
from radius2_qt.controllers.files.clipboard import Clipboard
from radius2_qt.controllers.runtime.jobs import Jobs
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.errors import Radius2Error
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.document_view import DocumentView
from radius2_qt.views.export.commands import Exporter
from radius2_qt.views.shell.docks import Docks

if TYPE_CHECKING:
    from radius2_qt.library.lessons.lesson import Lesson, Start


class Classroom(QObject):
    """While the lessons' tab is current the docks are hidden, except the inspector when it is wanted."""

    def __init__(
        self,
        window: QMainWindow,
        workspace: Workspace,
        jobs: Jobs,
        clipboard: Clipboard,
        exporter: Exporter,
        actions: Actions,
        appearance: Appearance,
        docks: Docks,
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._jobs, self._clipboard = window, workspace, jobs, clipboard
        self._exporter, self._actions, self._appearance, self._docks = exporter, actions, appearance, docks
        #: The layout from before the lesson, while its docks stand aside.
        self._aside: QByteArray | None = None
        self._wants_inspector = False
        actions.bind("lessons", self._enter)
        actions.bind("export_worksheet", self._ask_worksheet)
        actions.bind("make_lesson_page", self._ask_page)
        self._page_keys = (
            QShortcut(QKeySequence(Qt.Key.Key_PageDown), window, self._go_on),
            QShortcut(QKeySequence(Qt.Key.Key_PageUp), window, self._go_back),
        )
        self._arrange_docks()
        workspace.switched.connect(self._arrange_docks)
        docks.swept.connect(lambda: self._show_inspector(self._wants_inspector))

    def make_view(self, document: Document) -> DocumentView:
        from radius2_qt.controllers.learn.document import CubeLesson, FieldLesson
        from radius2_qt.views.learn.view import CubeLessonView, FieldLessonView

        assert isinstance(document, FieldLesson | CubeLesson)
        rest = self._appearance, self._clipboard, self._workspace.lessons, self._exporter.settings
        view = (
            FieldLessonView(document, *rest)
            if isinstance(document, FieldLesson)
            else CubeLessonView(document, *rest)
        )
        view.side.worksheet_wanted.connect(self._ask_worksheet)
        view.side.editor_wanted.connect(self._ask_changes)
        view.side.inspector_wanted.connect(self._show_inspector)
        self._show_inspector(view.side.wants_inspector)
        return view

    def begin(self, lesson: "Lesson") -> None:
        self._enter()
        self._workspace.lessons.begin(lesson)

    @Slot()
    def make_room(self) -> None:
        """Call it before a tab's view is shown. A lesson and the docks together may not fit the screen."""
        if not self._workspace.current.IS_EDITABLE and self._aside is None:
            with self._docks.rearranging() as opened:
                self._docks.set_aside(True)
                self._aside = self._window.saveState()
                for dock in opened:
                    dock.hide()
            self._show_inspector(self._wants_inspector)

    def bring_docks_back(self) -> None:
        """Call it before the layout is stored. A dock that was opened during the lesson stays on top."""
        if self._aside is not None:
            aside, self._aside = self._aside, None
            with self._docks.rearranging() as opened:
                self._window.restoreState(aside)
                for dock in opened:
                    if dock is not self._docks["inspector"]:
                        dock.show()
                        dock.raise_()
                self._docks.set_aside(False)

    def rearrange_docks(self, change: Callable[[], None]) -> None:
        """Change the layout that lasts, though a lesson or presenting keeps it out of sight."""
        self.bring_docks_back()
        with self._docks.rearranging():
            change()
            if layout := self._window.layout():
                layout.activate()  # or the sizes from before would be stored
        self.make_room()

    def put_docks_side_by_side(self) -> None:
        """Beside a lesson too, since the user has asked to see them."""
        self.rearrange_docks(self._docks.side_by_side)
        if self._aside is not None:
            self._docks.side_by_side()

    def _enter(self) -> None:
        self._workspace.show(self._workspace.lessons.tab())
        self._actions["focus_field"].trigger()

    @Slot()
    def _arrange_docks(self) -> None:
        is_lesson = not self._workspace.current.IS_EDITABLE
        for key in self._page_keys:
            key.setEnabled(is_lesson)
        if not is_lesson:
            self.bring_docks_back()

    @Slot(bool)
    def _show_inspector(self, is_wanted: bool) -> None:
        self._wants_inspector = is_wanted
        if self._aside is not None:
            self._docks["inspector"].setVisible(is_wanted)

    def _go_on(self) -> None:
        """In front of a class, a clicker shows the answer before it turns the page."""
        tutor = self._workspace.lessons.tutor
        if tutor.is_asking and self._actions["present"].isChecked():
            tutor.reveal()
        elif tutor.place:
            tutor.turn_to(tutor.following)
        else:
            self._workspace.lessons.begin(tutor.course.next_lesson())

    def _go_back(self) -> None:
        tutor = self._workspace.lessons.tutor
        tutor.turn_to(tutor.preceding)

    def _ask_page(self) -> None:
        from radius2_qt.controllers.learn.authoring import Author, request_board
        from radius2_qt.library.lessons.boards import check_board
        from radius2_qt.views.learn.page_form import PageForm

        author, document = Author(self._workspace.lessons), self._workspace.current

        def ask(board: "Start") -> None:
            try:
                check_board(board)  # before the teacher writes a page that could not be added
            except Radius2Error as error:
                document.notices.fail(error, about="Cannot make a lesson page")
            else:
                author.when_ready(lambda: PageForm(self._window, author, self._appearance, board).open())

        request_board(document, ask)

    @Slot()
    def _ask_changes(self) -> None:
        from radius2_qt.controllers.learn.authoring import Author
        from radius2_qt.views.learn.page_form import PageForm

        workspace, tutor = self._workspace, self._workspace.lessons.tutor
        tabs = [
            each
            for each in workspace.documents
            if each.IS_EDITABLE and isinstance(workspace.current, type(each))
        ]
        if page := tutor.page:
            PageForm(
                self._window, Author(workspace.lessons), self._appearance, page.board, tutor.place, tabs
            ).open()

    @Slot()
    def _ask_worksheet(self) -> None:
        from radius2_qt.controllers.learn.worksheets import Worksheets
        from radius2_qt.views.learn.worksheet_form import WorksheetForm

        worksheets = Worksheets(self._workspace, self._jobs, self._exporter.exports)
        worksheets.request_subjects(
            lambda subjects, first: WorksheetForm(
                self._window, worksheets, self._exporter.settings, subjects, first
            ).open()
        )
