"""The object that lives in a document's QThread. It alone changes that document's simulation."""

import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from radius2_qt.controllers.runtime.frame import Frame, Scene
from radius2_qt.controllers.runtime.player import Player

_SLICE = 0.008  # seconds of stepping between looks at the queue
_QUIET_SEEK = 0.25  # seconds before a seek is shown: a step back should not flash its replay
_PATIENCE = 1.5  # seconds that a command waits for a seek
_FRAME_INTERVAL = 1 / 62
_REST = 4  # the least time between frames, as a multiple of the time that one takes to make


class SeekPolicy(Enum):
    """What a command does if it arrives during a long seek. At other times all run in the order sent."""

    #: Wait for the seek to end, so that an edit lands where an undo or a step back was going. If it has not
    #: ended within `_PATIENCE`, run wherever it has got to.
    WAITS = auto()
    #: Run at once, ahead of the commands that wait. The seek goes on.
    OVERTAKES = auto()
    #: End the seek where it has got to, then run after the commands that were waiting.
    INTERRUPTS = auto()


@dataclass(frozen=True, eq=False)
class Command:
    perform: Callable[[Player], object]
    seek_policy: SeekPolicy = SeekPolicy.WAITS
    #: Gets what `perform` gave or raised.
    outcome: Future[Any] = field(default_factory=Future)
    sent: float = field(default_factory=time.monotonic)


class Worker(QObject):
    """Sends one frame at a time and waits to hear that it was painted, so the window never falls behind."""

    framed = Signal(object)
    #: A `Command` has its outcome.
    performed = Signal(object)
    announced = Signal(object)
    failed = Signal(object)

    def __init__(self, player: Player, scene: Scene) -> None:
        super().__init__()
        self._player, self._scene = player, scene
        self._waiting: deque[Command] = deque()
        self._performed = self._published = 0  # counts of commands
        self._is_stale = True
        self._awaits_paint = self._shares_gil = self._last_frame_had_commands = False
        self._next_frame = self._seek_shows = 0.0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @Slot(object)
    def receive(self, command: Command) -> None:
        self._waiting.append(command)
        self._timer.start(0)

    @Slot()
    def painted(self) -> None:
        self._awaits_paint = False
        self._timer.start(0)

    def frame(self) -> Frame:
        """If the scene cannot be drawn, the last one stands in, so that the run's state is still known."""
        now = time.monotonic()
        try:
            self._scene = self._player.view.capture(self._player.timeline)
        except Exception as error:
            self._player.stop()
            self.failed.emit(error)
        return self._player.frame(now, self._performed, self._scene)

    @Slot()
    def _tick(self) -> None:
        try:
            delay = self._work()
        except Exception as error:
            self._player.stop()
            self._is_stale, delay = True, None
            self.failed.emit(error)
        until_frame = self._until_frame()
        if until_frame <= 0:
            self._publish()
        elif until_frame < math.inf:
            delay = until_frame if delay is None else min(delay, until_frame)
        if delay is not None:
            self._timer.start(max(1, round(delay * 1000)) if delay else 0)

    def _work(self) -> float | None:
        """Work for one slice. Gives the seconds until there is more, or None if that takes a command."""
        player = self._player
        deadline = time.monotonic() + _SLICE
        while True:
            while command := self._next_command():
                self._waiting.remove(command)
                self._perform(command)
            if self._shares_gil and self._awaits_paint and not self._waiting:
                return None  # numpy would starve the window of the interpreter while it paints
            now = time.monotonic()
            if now > deadline or self._until_frame() <= 0:
                return 0
            delay = player.work(now)
            if delay != 0:
                return delay
            self._is_stale = True

    def _until_frame(self) -> float:
        if self._awaits_paint or not self._is_stale or self._player.is_mid_step(time.monotonic()):
            return math.inf
        is_seeking = self._player.generations_to_seek
        return max(self._next_frame, self._seek_shows if is_seeking else 0) - time.monotonic()

    def _next_command(self) -> Command | None:
        player, waiting = self._player, self._waiting
        if player.is_mid_step(time.monotonic()):
            return None
        is_long_seek = player.generations_to_seek > 1  # a single step is always finished
        if is_long_seek and any(command.seek_policy == SeekPolicy.INTERRUPTS for command in waiting):
            player.stop()
        if waiting and (not player.generations_to_seek or time.monotonic() - waiting[0].sent > _PATIENCE):
            return waiting[0]
        return next(
            (command for command in waiting if is_long_seek and command.seek_policy == SeekPolicy.OVERTAKES),
            None,
        )

    def _perform(self, command: Command) -> None:
        self._performed += 1
        self._is_stale = True
        # The user is waiting to see it, so its frame does not queue behind one that only shows time passing.
        self._next_frame = min(self._next_frame, time.monotonic())
        self._awaits_paint &= self._last_frame_had_commands
        if not self._player.generations_to_seek:
            self._seek_shows = time.monotonic() + _QUIET_SEEK
        try:
            command.outcome.set_result(command.perform(self._player))
        except Exception as error:
            command.outcome.set_exception(error)
        self.performed.emit(command)

    def _publish(self) -> None:
        now, worked = time.monotonic(), time.thread_time()
        self._is_stale, self._next_frame = False, max(now, self._next_frame + _FRAME_INTERVAL)
        frame = self.frame()
        self._next_frame = max(self._next_frame, now + _REST * (time.thread_time() - worked))
        self._awaits_paint, self._shares_gil = True, frame.scene.engine == "numpy"
        self._last_frame_had_commands, self._published = self._performed > self._published, self._performed
        self.framed.emit(frame)
        while self._player.news:
            self.announced.emit(self._player.news.pop(0))
