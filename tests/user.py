"""Drives the real window as a person would, and waits for the worker rather than for the clock."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from radius2_qt.controllers.source import Source
from radius2_qt.model.field import Field
from radius2_qt.model.rule import RADIUS_TWO
from radius2_qt.model.state import State
from radius2_qt.views.shell.window import MainWindow
from radius2_qt.views.widgets import dialogs

PATIENCE = 60_000  # milliseconds; reached only by a failing test


def is_idle(session):
    return not session.jobs.running and all(each.playback.is_settled for each in session.workspace.documents)


class User:
    def __init__(self, qtbot, monkeypatch, closed_docks=()):
        self.qtbot = qtbot
        #: Replies for the next questions and file choosers, and the questions that were asked.
        self.answers, self.paths, self.questions = [], [], []
        monkeypatch.setattr(dialogs, "ask", self._answer)
        monkeypatch.setattr(dialogs, "file_to_save", lambda *_: self.paths.pop(0))
        monkeypatch.setattr(dialogs, "file_to_open", lambda *_: self.paths.pop(0))
        monkeypatch.setattr(dialogs, "folder_to_open", lambda *_: self.paths.pop(0))
        monkeypatch.setattr(dialogs, "files_to_open", lambda *_: [self.paths.pop(0)])
        self.window = MainWindow()
        self.session, self.workspace = self.window.session, self.window.session.workspace
        self.window.resize(1366, 740)
        for name in closed_docks:
            self.window.docks[name].hide()
        with qtbot.waitActive(self.window):
            self.window.show()
            self.window.activateWindow()
        self.session.recovery.restore()
        self.settle()

    @property
    def document(self):
        return self.workspace.current

    @property
    def playback(self):
        return self.document.playback

    @property
    def frame(self):
        return self.document.frame

    @property
    def view(self):
        return self.window.views.current

    @property
    def canvas(self):
        return self.view.canvas

    @property
    def tabs(self):
        bar = self.window.tabs.bar
        return [bar.tabText(index) for index in range(bar.count())]

    @property
    def banners(self):
        return [banner for banner in (self.window.banner, self.window.tab_banner) if banner.isVisible()]

    @property
    def notice(self):
        """The banners' text."""
        return " ".join(banner.text.text() for banner in self.banners)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        self.until(lambda: is_idle(self.session))

    def ask(self, question):
        """What `question(timeline)` gives on the worker's thread."""
        answers = []
        self.playback.request(question, answers.append)
        self.until(lambda: answers)
        return answers[0]

    def state(self):
        return self.ask(lambda timeline: timeline.world.state())

    def load(self, cells, rule=RADIUS_TWO, field="torus:40x40"):
        """In place of whatever the current tab holds."""
        self.document.replace_run("Open", State(cells, rule, Field.parse(field)), Source("Test"))
        self.settle()

    def open_file(self, path):
        self.paths.append(path)
        self.press("Ctrl+O")

    def press(self, *keys):
        """Key sequences such as "Ctrl+Z", through the window's shortcuts to the focused widget."""
        for key in keys:
            if not self.window.isActiveWindow() and not QApplication.activeModalWidget():
                with self.qtbot.waitActive(self.window):
                    self.window.activateWindow()
            combination = QKeySequence(key)[0]
            QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def choose(self, command):
        """Pick an entry of the menus, by its name in the table."""
        assert self.window.commands[command].isEnabled()
        self.window.commands[command].trigger()
        self.settle()

    def click(self, button):
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        self.settle()

    def click_notice(self, text):
        next(button for banner in self.banners for button in banner.buttons if button.text() == text).click()
        self.settle()

    def dialog(self):
        """The dialog that is open."""
        return next(dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible())

    def accept(self):
        QTest.keyClick(self.dialog().focusWidget(), Qt.Key.Key_Return)
        self.settle()

    def pixel(self, x, y):
        return QPoint(*map(int, self.canvas.camera.middle_of(x, y)))

    def drag(self, *cells, button=Qt.MouseButton.LeftButton, release=True):
        """Press on the first cell, jump through the others, and let go on the last."""
        viewport = self.canvas.viewport()
        QTest.mousePress(viewport, button, pos=self.pixel(*cells[0]))
        for cell in cells[1:]:
            QTest.mouseMove(viewport, self.pixel(*cell))
        if release:
            QTest.mouseRelease(viewport, button, pos=self.pixel(*cells[-1]))
        self.settle()

    def leave(self):
        if self.session is not None:
            self.answers[:] = ["Discard"] * 9
            assert self.window.close()
            self._let_go()

    def crash(self):
        """As if the program were killed: only what has been autosaved is on disk."""
        self.session.shut_down()
        self.window.hide()
        self._let_go()

    def _let_go(self):
        self.window.deleteLater()
        self.session = None

    def _answer(self, _parent, question, *_choices):
        self.questions.append(question)
        return self.answers.pop(0)
