"""The tab of the lessons: the words on the left, and a field or a cube on the right."""

from PySide6.QtCore import Slot
from PySide6.QtGui import QShowEvent

from radius2_qt.controllers.files.clipboard import Clipboard
from radius2_qt.controllers.learn.document import CubeLesson, FieldLesson
from radius2_qt.controllers.learn.lessons import Lessons
from radius2_qt.controllers.settings import Settings
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.cube.view import CubeView
from radius2_qt.views.field.view import FieldView
from radius2_qt.views.learn.board import BoardLayer
from radius2_qt.views.learn.parts import ANSWER_FIRST
from radius2_qt.views.learn.side import LessonSide


class FieldLessonView(FieldView):
    def __init__(
        self,
        document: FieldLesson,
        appearance: Appearance,
        clipboard: Clipboard,
        lessons: Lessons,
        settings: Settings,
    ) -> None:
        super().__init__(document, appearance, clipboard)
        self.board = BoardLayer(self.canvas, self.twin_canvas, document, appearance)
        self.side = LessonSide(self, self.canvas, lessons, appearance, settings)
        self.inspector.hint.setText("After the answer, click any cell to ask why.")
        self.board.inspected.connect(self._inspect)
        lessons.tutor.answered.connect(self.inspector.turn_to_last_step)
        self._show_legend()

    @Slot()
    def _inspect(self) -> None:
        self._show_legend()
        self.side.inspector_wanted.emit(True)


class CubeLessonView(CubeView):
    """The cube can be turned at any time. Its inspector, which tells the next step, waits for the answer."""

    def __init__(
        self,
        document: CubeLesson,
        appearance: Appearance,
        clipboard: Clipboard,
        lessons: Lessons,
        settings: Settings,
    ) -> None:
        super().__init__(document, appearance, clipboard)
        self._tutor = lessons.tutor
        self.side = LessonSide(self, self.canvas, lessons, appearance, settings)
        document.editor.picked.connect(self._inspect)
        lessons.turned.connect(self._mark_middle)
        self.side.inspector_wanted.connect(self._cover_inspector)
        self._mark_middle()

    def showEvent(self, event: QShowEvent) -> None:
        self._cover_inspector()

    @Slot()
    def _mark_middle(self) -> None:
        self.marks_slice.setChecked(self._tutor.page is not None and self._tutor.page.is_framed)

    @Slot()
    def _cover_inspector(self) -> None:
        self.inspector.setHidden(self._tutor.is_asking)

    @Slot()
    def _inspect(self) -> None:
        if self._tutor.is_asking:
            self._document.notices.remark(ANSWER_FIRST)
        else:
            self.marks_slice.setChecked(True)
            self.side.inspector_wanted.emit(True)
