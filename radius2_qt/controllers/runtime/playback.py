"""The GUI thread's side of a document's worker: commands go in, frames come out."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, QTimer, Signal, Slot

from radius2_qt.controllers.notices import Notices
from radius2_qt.controllers.runtime.frame import Frame, ViewRequest
from radius2_qt.controllers.runtime.player import Player
from radius2_qt.controllers.runtime.worker import Command, SeekPolicy, Worker
from radius2_qt.controllers.source import Source
from radius2_qt.model.history.run import Event
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.world import Edit, Snapshot
from radius2_qt.progress import Cancelled

T = TypeVar("T")
Done = Callable[[T], object] | None
Failed = Callable[[BaseException], object] | None

_SAMPLE_INTERVAL = 0.1
_PAINT_TIMEOUT_MS = 60  # a hidden window never paints


def _subject_of_notices(frame: Frame) -> tuple[object, ...]:
    return frame.run.origin, frame.scene.rule, frame.scene.field


class Playback(QObject):
    #: Every frame, for the picture.
    framed = Signal(object)
    #: Frames that a command or a stop caused, and about 10 a second of the others: for text and charts.
    sampled = Signal(object)
    #: An undo or a redo has been sent. It carries a future of the events taken back, or given back.
    undoing = Signal(object)
    redoing = Signal(object)
    _commanded = Signal(object)
    _painted = Signal()

    def __init__(self, timeline: Timeline[Any], view: ViewRequest, notices: Notices, parent: QObject) -> None:
        super().__init__(parent)
        self._notices, self._view = notices, view
        player = Player(timeline, view)
        self.frame = player.frame(time.monotonic(), 0, view.capture(timeline))
        self.speed, self.step_size = player.speed, player.step_size
        #: While it is False nothing paints the frames, so the worker does not wait for that.
        self.is_shown = False
        self._sent = 0
        self._unanswered: dict[Command, tuple[Done[Any], Failed]] = {}
        self.is_shut = False
        self._next_sample = 0.0
        self._noticed_after = 0  # commands sent when the last notice was posted
        notices.changed.connect(self._note_notice)
        self._paint_timer = QTimer(self, singleShot=True)
        self._paint_timer.timeout.connect(self._painted)

        self._thread = QThread(self)
        self._worker = Worker(player, self.frame.scene)
        self._worker.moveToThread(self._thread)
        self._thread.finished.connect(self._worker.deleteLater)
        self._commanded.connect(self._worker.receive)
        self._painted.connect(self._worker.painted)
        self._worker.framed.connect(self._receive_frame)
        self._worker.performed.connect(self._answer)
        self._worker.announced.connect(self._announce)
        self._worker.failed.connect(self._fail)
        self._thread.start()

    @property
    def is_settled(self) -> bool:
        """Whether the frame reflects every command sent."""
        return self.frame.commands == self._sent and self.frame.seeking is None

    def request(
        self,
        work: Callable[[Timeline[Any]], T],
        done: Done[T] = None,
        failed: Failed = None,
        seek_policy: SeekPolicy = SeekPolicy.WAITS,
    ) -> Future[T]:
        """Call `work` on the worker's thread, and then either `done` or `failed` on this one.

        The result must be immutable or a copy. By default a failure becomes a notice. If the document is
        closed first, the failure is `Cancelled`. Other threads can wait on the future.
        """
        return self._send(lambda player: work(player.timeline), seek_policy, done, failed)

    def flush(self) -> None:
        """Wait until `frame` reflects every command sent. Call it before deciding that nothing is unsaved."""
        if self.frame.commands != self._sent and not self.is_shut:
            wait([command.outcome for command in self._unanswered])
            self._show(self._send(lambda _: self._worker.frame(), SeekPolicy.OVERTAKES).result())

    def shut_down(self) -> None:
        """Safe to call twice."""
        self.is_shut = True
        self._paint_timer.stop()
        self._thread.quit()
        self._thread.wait()
        self._cancel_unanswered()

    def _cancel_unanswered(self) -> None:
        """It touches nothing of Qt's, which may have been deleted."""
        while self._unanswered:
            command, (_, failed) = self._unanswered.popitem()
            if not command.outcome.done():
                command.outcome.set_exception(Cancelled())
            if failed:
                failed(Cancelled())

    # Time

    def play(self, playing: bool = True) -> None:
        self._send(lambda player: player.play(playing), SeekPolicy.WAITS if playing else SeekPolicy.OVERTAKES)

    def play_to(self, generation: int) -> None:
        self._send(lambda player: player.play_to(generation, time.monotonic()))

    def toggle_play(self) -> None:
        """Pause also gives up a seek."""
        self._send(
            lambda p: p.stop() if p.playing or p.generations_to_seek else p.play(True), SeekPolicy.OVERTAKES
        )

    def stop(self) -> None:
        self._send(Player.stop, SeekPolicy.INTERRUPTS)

    def step(self, generations: int = 1) -> None:
        """Forward, or back as far as the start."""
        self._send(lambda player: player.step(generations))

    def seek(self, generation: int) -> None:
        self._send(lambda player: player.seek(generation), SeekPolicy.INTERRUPTS)

    def reset(self) -> None:
        self._send(lambda player: player.seek(player.timeline.run.start), SeekPolicy.INTERRUPTS)

    def set_speed(self, speed: int | None) -> None:
        self.speed = speed
        self._send(lambda player: player.set_speed(speed), SeekPolicy.OVERTAKES)

    def set_step_size(self, generations: int) -> None:
        self.step_size = generations
        self._send(lambda player: player.set_step_size(generations), SeekPolicy.OVERTAKES)

    def limit_batches(self, generations: int) -> None:
        self._send(lambda player: setattr(player, "batch_limit", generations), SeekPolicy.OVERTAKES)

    def stop_on_repeat(self, wanted: bool) -> None:
        self._send(lambda player: setattr(player, "stops_on_repeat", wanted), SeekPolicy.OVERTAKES)

    def hold(self, held: bool) -> None:
        self._send(lambda player: setattr(player, "held", held))

    # Changes

    def edit(self, edit: Edit[Any], gesture: object = None) -> None:
        self.request(lambda timeline: timeline.edit(edit, gesture))

    def start(
        self, label: str, state: Snapshot, source: Source, *, keep_playing: bool, gesture: object
    ) -> None:
        """Begin a new run, as an undoable gesture."""

        def start(player: Player) -> None:
            was_playing = player.playing
            player.stop()
            player.timeline.start(label, state, source, gesture)
            player.play(was_playing and keep_playing)

        self._send(start, SeekPolicy.INTERRUPTS)

    def start_afresh(self, state: Snapshot, source: Source) -> None:
        """Begin a new run, with nothing to undo."""

        def start(player: Player) -> None:
            player.stop()
            player.timeline.start_afresh(state, source)

        self._send(start, SeekPolicy.INTERRUPTS)

    def renumber(self) -> None:
        """Make the present generation 0, as an undoable gesture."""

        def renumber(player: Player) -> None:
            player.stop()
            if player.generation:
                player.timeline.renumber("Make this generation 0")

        self._send(renumber)

    def undo(self) -> None:
        def undo(player: Player) -> list[Event]:
            before = player.timeline.run
            player.seek(player.timeline.undo())
            return before.events_not_in(player.timeline.run)

        self.undoing.emit(self._send(undo))

    def redo(self) -> None:
        def redo(player: Player) -> list[Event]:
            before = player.timeline.run
            player.seek(player.timeline.redo())
            return player.timeline.run.events_not_in(before)

        self.redoing.emit(self._send(redo))

    # Frames

    def look(self, view: ViewRequest) -> None:
        if view != self._view:
            self._view = view
            self._send(lambda player: setattr(player, "view", view), SeekPolicy.OVERTAKES)

    def refresh(self) -> None:
        self._send(lambda _: None, SeekPolicy.OVERTAKES)

    def painted(self) -> None:
        """A view calls this when it has shown the frame, to let the worker send another."""
        if self._paint_timer.isActive():
            self._paint_timer.stop()
            self._painted.emit()

    def _send(
        self,
        perform: Callable[[Player], T],
        seek_policy: SeekPolicy = SeekPolicy.WAITS,
        done: Done[T] = None,
        failed: Failed = None,
    ) -> Future[T]:
        command = Command(perform, seek_policy)
        self._unanswered[command] = done, failed
        if self.is_shut:
            self._cancel_unanswered()
        else:
            self._sent += 1
            self._commanded.emit(command)
        return command.outcome

    @Slot(object)
    def _answer(self, command: Command) -> None:
        if command in self._unanswered:
            done, failed = self._unanswered.pop(command)
            if error := command.outcome.exception():
                (failed or self._notices.fail)(error)
            elif done:
                done(command.outcome.result())

    @Slot(object)
    def _receive_frame(self, frame: Frame) -> None:
        if not self.is_shut:
            self._paint_timer.start(_PAINT_TIMEOUT_MS if self.is_shown else 0)
            if frame.commands >= self.frame.commands:  # or else `flush` has already shown a later one
                self._show(frame)

    def _show(self, frame: Frame) -> None:
        is_routine = frame.commands == self.frame.commands and (frame.playing or frame.seeking)
        # What was said of one pattern, rule and field is not true of the next.
        if self.frame.commands >= self._noticed_after and _subject_of_notices(frame) != _subject_of_notices(
            self.frame
        ):
            self._notices.withdraw()
        self.frame = frame
        self.framed.emit(frame)
        if not is_routine or time.monotonic() >= self._next_sample:
            self._next_sample = time.monotonic() + _SAMPLE_INTERVAL
            self.sampled.emit(frame)

    @Slot()
    def _note_notice(self) -> None:
        self._noticed_after = self._sent

    @Slot(object)
    def _announce(self, text: str) -> None:
        self._notices.tell(text)

    @Slot(object)
    def _fail(self, error: Exception) -> None:
        self._notices.fail(error)
