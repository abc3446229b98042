"""Play, step, speed, going to a generation, undo and redo: the same for every kind of document."""

from PySide6.QtCore import QSignalBlocker, Qt, Slot
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QSizePolicy, QSlider, QWidget

from radius2_qt.controllers.runtime.frame import Frame
from radius2_qt.controllers.runtime.playback import Playback
from radius2_qt.controllers.runtime.player import JUMPING_SPEEDS, MAX_STEP_SIZE, SPEEDS
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.model.state import MAX_GENERATION
from radius2_qt.number_text import short_number
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.widgets.controls import keyboard_only, label, named, row
from radius2_qt.views.widgets.dialogs import Form
from radius2_qt.views.widgets.number_box import NumberBox
from radius2_qt.views.widgets.plain_text import escape_mnemonics
from radius2_qt.views.widgets.text_size import follow_font


class Transport(QWidget):
    """Binds the actions. As a widget, it is the toolbar's controls for speed and step size."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace, self._actions = workspace, actions
        self.speed = keyboard_only(named(QSlider(Qt.Orientation.Horizontal), "Speed", "Speed"))
        self._speeds: list[int | None] = []
        self.speed.setPageStep(1)
        self.speed_text = label()
        self.step_size = NumberBox("Step size", 1, MAX_STEP_SIZE, 1)
        self.step_size.setToolTip("Step size: the generations in each step, such as 30 or 2^10")
        self.step_size.setKeyboardTracking(False)
        self.setLayout(layout := row(self.speed, self.speed_text, label("Step"), self.step_size, spacing=5))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        follow_font(self, self._fit_text)
        self.speed.valueChanged.connect(self._set_speed)
        self.step_size.valueChanged.connect(self._set_step_size)
        self.step_size.lineEdit().returnPressed.connect(actions["focus_field"].trigger)
        self._show_speed()

        actions.bind("play", lambda: self._playback.toggle_play())
        actions.bind("step", lambda: self._playback.step(self._playback.step_size))
        actions.bind("back", lambda: self._playback.step(-self._playback.step_size))
        actions.bind("next_generation", lambda: self._playback.step(1))
        actions.bind("previous_generation", lambda: self._playback.step(-1))
        actions.bind("step_size", self._ask_step_size)
        actions.bind("renumber", lambda: self._playback.renumber())
        actions.bind("reset", lambda: self._playback.reset())
        actions.bind("go_to", self._ask_generation)
        actions.bind("faster", lambda: self.speed.setValue(self.speed.value() + 1))
        actions.bind("slower", lambda: self.speed.setValue(self.speed.value() - 1))
        actions.bind("undo", lambda: self._playback.undo())
        actions.bind("redo", lambda: self._playback.redo())
        actions.bind_switch("stop_on_repeat", workspace.stop_on_repeat)
        workspace.sampled.connect(self._show_frame)
        workspace.sampled.connect(self._show_speed)  # a lesson sets its own

    @property
    def _playback(self) -> Playback:
        return self._workspace.current.playback

    def _fit_text(self, metrics: QFontMetrics) -> None:
        self.speed.setFixedWidth(4 * metrics.height())
        self.speed_text.setFixedWidth(metrics.horizontalAdvance("5,000 steps/s") + 4)
        self.step_size.setFixedWidth(metrics.horizontalAdvance("1,000") + 2 * metrics.height())

    @Slot(object)
    def _set_step_size(self, generations: int) -> None:
        self._playback.set_step_size(generations)
        self._show_speed()

    @Slot(int)
    def _set_speed(self, index: int) -> None:
        self._playback.set_speed(self._speeds[index])
        self._show_speed()

    @Slot()
    def _show_speed(self) -> None:
        speed, step_size = self._playback.speed, self._playback.step_size
        # A speed that was set for another field keeps a place at the end.
        usual = JUMPING_SPEEDS if self._workspace.current.can_jump else SPEEDS
        self._speeds = list(dict.fromkeys([*usual, speed]))
        with QSignalBlocker(self.speed), QSignalBlocker(self.step_size):
            self.speed.setRange(0, len(self._speeds) - 1)
            self.speed.setValue(self._speeds.index(speed))
            self.step_size.setValue(step_size)
        unit = "gen" if step_size == 1 else "step" if speed == 1 else "steps"
        count = speed and (f"{speed:,}" if speed in SPEEDS else f"2^{speed.bit_length() - 1}")
        self.speed_text.setText(f"{count} {unit}/s" if count else "Unlimited")

    @Slot(object)
    def _show_frame(self, frame: Frame) -> None:
        self._actions.relabel("play", *(("&Pause", "pause") if frame.playing else ("&Play", "play")))
        self._actions.allow("renumber", frame.generation > 0)
        for name, text, gesture in (("undo", "&Undo", frame.undo), ("redo", "&Redo", frame.redo)):
            self._actions.relabel(name, f"{text} {escape_mnemonics(gesture.lower())}" if gesture else text)
            self._actions.allow(name, gesture is not None)

    def _ask_generation(self) -> None:
        playback = self._playback
        run = playback.frame.run
        form = Form(self.window(), "Go to generation", "Go")
        number = NumberBox("Generation", run.start, max(MAX_GENERATION, run.end), playback.frame.generation)
        form.rows.addRow("&Generation", number)
        form.explain(
            f"This run begins at {short_number(run.start)} and has reached {short_number(run.end)}. "
            "You can go further: type 1,000, 1e6 or 2^20, or +52 or -52 to count from here."
        )
        form.accepted.connect(lambda: playback.seek(number.value()))
        playback.destroyed.connect(form.reject)
        form.open()

    def _ask_step_size(self) -> None:
        form = Form(self.window(), "Step size", "Set")
        size = NumberBox("Step size", 1, MAX_STEP_SIZE, self._playback.step_size)
        form.rows.addRow("&Generations in a step", size)
        form.explain(
            "Step, Step back and Play go this far at a time. At 30, a gun of period 30 stands still."
        )
        form.accepted.connect(lambda: self.step_size.setValue(size.value()))
        self._playback.destroyed.connect(form.reject)
        form.open()
