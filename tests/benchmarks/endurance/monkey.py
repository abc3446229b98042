"""Seeded random use of the real window, which never waits for the worker."""

import collections
import random
import shutil

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QDockWidget,
    QSlider,
    QTabBar,
    QWidget,
)

from radius2_qt.controllers.field import new_cells
from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.runtime.player import JUMPING_SPEEDS
from radius2_qt.controllers.source import Source
from radius2_qt.errors import Radius2Error
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.field import DEFAULT_FIELD, INFINITE, Field
from radius2_qt.model.rule import Rule
from radius2_qt.model.state import State, check_rule_suits_field
from radius2_qt.views.commands.toolbar import ToolButton
from radius2_qt.views.library.file_list import FileList
from radius2_qt.views.widgets import dialogs
from tests.benchmarks.endurance.oracles import RULES
from tests.benchmarks.endurance.results import SCRIPT
from tests.samples import ACORN, BLINKER, BLOCK, DATA, GLIDER, GUN

FIELDS = ["torus:160x160", "torus:5x5", "walled:57x113", "torus:1200x900", "infinite", "infinite"]
FIELDS += ["torus:30+7x20", "tube:0x24", "strip:16x0", "klein:24*x20", "cross-surface:20x15", "sphere:18x18"]
PLACING = ["step", "paste_back", "rotate_clockwise", "place_nothing", "place_keep", "place_ship"]
SCRIPTS = ["script_settle", "script_tile", "script_mirror", "run_script_again"]
KEYS = [Qt.Key.Key_Left, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Escape, Qt.Key.Key_PageUp]
MODIFIERS = [
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.AltModifier,
]
REGULAR = [(GUN, "B3/S23"), (GUN, "B3/S23/Loss12/Crowd20"), (ACORN, "B3/S23"), (GLIDER, RULES[0])]
EXPORTS = ["export_png", "export_png", "export_gif", "export_csv", "export_worksheet", "copy_picture"]
LEFT_ALONE = ("quit", "preferences")
_MOST_TABS = 6


class Monkey:
    def __init__(self, window, folder, seed, check_script):
        self.window, self.workspace, self.folder = window, window.session.workspace, folder
        self.chance = random.Random(seed)
        self.done = collections.Counter()
        copies = shutil.copytree(DATA / "files", folder / "samples", dirs_exist_ok=True)  # Save overwrites
        self.samples = sorted(copies.rglob("*.*"))
        self._script, self._scripted, self._check_script = folder / "next.py", None, check_script
        self._script.write_text(SCRIPT)
        self._scripts = window.script_dock.panel().scripts
        self._scripts.changed.connect(self._note_script)
        #: How often it has agreed to something, or closed a tab itself.
        self.consents = 0
        dialogs.ask = self._reply
        dialogs.file_to_save = lambda _parent, _settings, _stem, kinds: (
            folder / f"out.{self.chance.choice([*kinds])}"
        )
        dialogs.file_to_open = lambda *_: self.chance.choice([*self.samples, *list(folder.glob("out.*")) * 8])
        dialogs.folder_to_open = lambda *_: folder
        QDesktopServices.openUrl = lambda _url: True
        dialogs.files_to_open = lambda *_: [dialogs.file_to_open()]

    def act(self, *, keeps_edits=False):
        if len(self.workspace.documents) > _MOST_TABS and not keeps_edits:
            self.consents += 1
            self.workspace.close(self.chance.choice(self.workspace.documents))
        weights = {
            self.command: 8, self.poke: 6, self.drag: 4, self.key: 2, self.run: 4, self.seek: 2,
            self.undo: 2, self.change: 2, self.open: 1, self.dock: 1, self.cube: 1, self.lab: 2,
            self.jump: 2, self.browse: 1, self.lesson: 1, self.present: 1, self.export: 2,
            self.place: 3, self.script: 1,
        }  # fmt: skip
        if keeps_edits:
            weights = {self.dock: 2, self.export: 2, self.present: 1, self.switch: 4}
        showing = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        action = self.answer if showing else self.chance.choices([*weights], [*weights.values()])[0]
        self.done[action.__name__] += 1
        action(*showing[-1:])  # a dialog comes after the one that it covers

    def edit_every_tab(self):
        for document in self.workspace.documents:
            if isinstance(document, FieldDocument) and document.IS_EDITABLE:
                document.playback.stop()
                document.editor.confirm()

    def switch(self):
        self.workspace.switch_by(1)

    def answer(self, dialog):
        if self.chance.random() < 0.4:
            self.poke(dialog)
        elif hasattr(dialog, "ok") and dialog.ok.isEnabled():
            dialog.ok.click()
        else:
            dialog.reject()

    def command(self):
        commands = self.window.commands
        commands[self.chance.choice([name for name in commands.entries if name not in LEFT_ALONE])].trigger()

    def poke(self, within=None):
        """Work any control that is showing, in the docks too."""
        kinds = QAbstractButton | QComboBox | QSlider | QAbstractSpinBox | QAbstractItemView | QTabBar
        controls = [
            widget
            for widget in (within or self.window).findChildren(QWidget)
            if isinstance(widget, kinds) and widget.isVisible() and widget.isEnabled()
            if not isinstance(widget, ToolButton)
        ]
        if not controls:  # as while presenting
            return
        control = self.chance.choice(controls)
        if isinstance(control, QAbstractButton):
            control.click()
        elif isinstance(control, QComboBox):
            QTest.keyClick(control, self.chance.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif isinstance(control, QAbstractSpinBox):
            control.stepBy(self.chance.randint(-9, 9))
        elif isinstance(control, QSlider):
            control.setValue(self.chance.randint(control.minimum(), control.maximum()))
        else:
            target = control.viewport() if isinstance(control, QAbstractItemView) else control
            QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=self._point_in(target))

    def drag(self):
        view = self.window.views.current
        target = view.childAt(self._point_in(view))
        if target and not isinstance(target, QComboBox):
            button = self.chance.choice([Qt.MouseButton.LeftButton] * 4 + [Qt.MouseButton.MiddleButton])
            QTest.mousePress(target, button, pos=self._point_in(target))
            for _ in range(3):
                QTest.mouseMove(target, self._point_in(target))
            QTest.mouseRelease(target, button, pos=self._point_in(target))

    def key(self):
        view = self.window.views.current
        QTest.keyClick(view.focusProxy() or view, self.chance.choice(KEYS), self.chance.choice(MODIFIERS))

    def run(self):
        self.workspace.current.playback.set_speed(None)
        self.workspace.current.playback.play()

    def seek(self):
        run = self.workspace.current.playback.frame.run
        self.workspace.current.playback.seek(self.chance.randint(run.start, run.end + 50))

    def jump(self):
        """Regular patterns arrive. Whatever the other actions make of them may not, and is interrupted."""
        playback, deed = self.workspace.current.playback, self.chance.random()
        if deed < 0.4:
            cells, rule = self.chance.choice(REGULAR)
            playback = self.workspace.open(
                State(cells, Rule.parse(rule), INFINITE), Source("Regular")
            ).playback
        elif not self.workspace.current.can_jump:
            return
        if deed < 0.8:
            playback.seek(
                playback.frame.generation + self.chance.getrandbits(self.chance.choice([20, 40, 90]))
            )
        else:
            playback.set_speed(self.chance.choice(JUMPING_SPEEDS))
            playback.play()

    def place(self):
        """Floats a glider near a small target, or works on the paste that is floating."""
        document = self.workspace.show_field()
        if document.editor.paste.ghost:
            self.window.commands[self.chance.choice(PLACING)].trigger()
            return
        rule = Rule.parse(self.chance.choice(RULES[:3]))
        field = Field.parse(self.chance.choice(["infinite", "infinite", "torus:30+7x20", "klein:24*x20"]))
        target = self.chance.choice([BLOCK, BLINKER, GLIDER.flipped_top_bottom().at_origin()]).moved(12, 12)
        document = self.workspace.open(State(target, rule, field), Source("Target"))
        document.editor.paste.begin(Planes.of(GLIDER), rule, *self.chance.sample(range(3, 10), 2))

    def script(self):
        if self.chance.random() < 0.4:
            self.window.commands[self.chance.choice(SCRIPTS)].trigger()
        elif not self._scripts.is_running:
            self._scripts.run(self._script)
            self._scripted = self.workspace.current

    def browse(self):
        self.window.commands[self.chance.choice(["browse_folder", "my_patterns"])].trigger()
        for files in self.window.findChildren(FileList):
            for _ in range(self.chance.randint(1, 5)):
                QTest.keyClick(files, Qt.Key.Key_Down)

    def lesson(self):
        self.window.commands["lessons"].trigger()
        for _ in range(self.chance.randint(1, 6)):
            self.poke(self.window.views.current)

    def present(self):
        self.window.commands["present"].trigger()

    def export(self):
        """The dialogs are answered by later actions, which choose subjects and formats at random."""
        self.window.commands[self.chance.choice(EXPORTS)].trigger()

    def undo(self):
        for _ in range(self.chance.randint(1, 3)):
            self.window.commands[self.chance.choice(["undo", "undo", "redo"])].trigger()

    def change(self):
        rule, field = Rule.parse(self.chance.choice(RULES)), Field.parse(self.chance.choice(FIELDS))
        try:
            check_rule_suits_field(rule, field)
        except Radius2Error:
            field = DEFAULT_FIELD
        document = self.workspace.show_field()
        if self.chance.random() < 0.5:
            new_cells.new_soup(document, 0.3, self.chance.randrange(999), rule, field)
        else:
            document.set_rule(rule)
            document.change_field(field, lambda _: True)

    def open(self):
        self.window.commands["open"].trigger()

    def dock(self):
        dock = self.chance.choice(self.window.findChildren(QDockWidget))
        if self.chance.random() < 0.3:
            dock.setFloating(not dock.isFloating())
        else:
            areas = [Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea]
            self.window.addDockWidget(self.chance.choice(areas), dock)
        dock.show()

    def cube(self):
        self.window.commands["cube"].trigger()

    def lab(self):
        """The Lab is a window of its own, where `poke` does not look."""
        self.window.commands["lab"].trigger()
        lab = self.window.lab
        lab.tabs.setCurrentIndex(self.chance.randrange(lab.tabs.count()))
        tab, deed = lab.tabs.currentWidget(), self.chance.random()
        if deed < 0.25:
            (tab.resume if tab is lab.earlier else tab.run).click()
        elif deed < 0.35:
            QTest.mouseClick(lab.sweep.map, Qt.MouseButton.LeftButton, pos=self._point_in(lab.sweep.map))
        elif deed < 0.85:
            self.poke(tab)
        else:
            lab.close()

    def _note_script(self):
        if self._scripted and not self._scripts.is_running:
            document, self._scripted = self._scripted, None
            if self._scripts.path == self._script and "Undo takes back" in self._scripts.status:
                self._check_script(document, self._script)

    def _reply(self, _parent, _question, *answers):
        answer = self.chance.choice([None, answers[-1]])
        self.consents += answer is not None
        return answer

    def _point_in(self, widget):
        return QPoint(
            self.chance.randint(1, max(1, widget.width() - 1)),
            self.chance.randint(1, max(1, widget.height() - 1)),
        )
