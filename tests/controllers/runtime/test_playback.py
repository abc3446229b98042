"""The order in which the worker carries out commands, and that each one is answered."""

import threading

import pytest
from PySide6.QtCore import QObject, QThread

from radius2_qt.controllers.field.scene import FieldViewRequest
from radius2_qt.controllers.notices import Notices
from radius2_qt.controllers.runtime import worker
from radius2_qt.controllers.runtime.playback import Playback
from radius2_qt.controllers.runtime.worker import SeekPolicy
from radius2_qt.controllers.source import Source
from radius2_qt.model import edits
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.rule import LIFE
from radius2_qt.model.simulation import Simulation
from radius2_qt.progress import Cancelled

FAR = 10**15


def generation(timeline):
    return timeline.world.generation


@pytest.fixture
def notices(qapp):
    return Notices()


@pytest.fixture
def playback(notices, monkeypatch):
    monkeypatch.setattr(worker, "_PATIENCE", 600)
    owner, simulation = QObject(), Simulation.random(field="torus:9x9", engine="numpy")
    playback = Playback(
        Timeline(simulation, Source("Test")), FieldViewRequest(Rect(0, 0, 9, 9)), notices, owner
    )
    yield playback
    playback.shut_down()


def test_commands_run_in_order_and_wait_for_a_seek(playback):
    seen = []
    for steps in (300, -1, 1, 1):
        playback.step(steps)
        seen.append(playback.request(generation))
    assert [future.result() for future in seen] == [300, 299, 300, 301]


def test_one_command_overtakes_a_long_seek_and_another_ends_it(playback, qtbot):
    order = []
    playback.seek(FAR)
    qtbot.waitUntil(lambda: playback.frame.seeking is not None)
    playback.request(lambda _: order.append("waits"))
    playback.request(lambda _: order.append("overtakes"), seek_policy=SeekPolicy.OVERTAKES).result()
    assert order == ["overtakes"]
    playback.request(lambda _: order.append("interrupts"), seek_policy=SeekPolicy.INTERRUPTS).result()
    assert order == ["overtakes", "waits", "interrupts"]
    qtbot.waitUntil(lambda: playback.is_settled)


def test_a_command_does_not_wait_for_ever(playback, monkeypatch):
    monkeypatch.setattr(worker, "_PATIENCE", 0.01)
    playback.seek(FAR)
    assert playback.request(generation).result() < FAR


@pytest.mark.parametrize("cause", ["A step", "A change"])
def test_a_jump_that_is_cut_short_says_so(cause, playback, notices, monkeypatch, qtbot):
    monkeypatch.setattr(worker, "_PATIENCE", 0.01)
    playback.seek(FAR)
    if cause == "A step":
        playback.step(-1)
    else:
        playback.edit(edits.set_rule(LIFE))
    qtbot.waitUntil(lambda: notices.notice is not None)
    assert notices.notice.text.startswith(f"{cause} ended the jump at generation ")
    assert notices.notice.text.endswith("on its way to 10^15.")


def test_work_runs_on_the_worker_and_its_answer_on_the_gui_thread(playback, qtbot):
    seen = []
    playback.request(
        lambda _: QThread.isMainThread(), lambda there: seen.extend([there, QThread.isMainThread()])
    )
    qtbot.waitUntil(lambda: seen == [False, True])


def test_a_failure_is_an_answer_too(playback, notices, qtbot):
    errors = []
    playback.request(lambda _: 1 / 0, pytest.fail, errors.append)
    playback.seek(-1)
    qtbot.waitUntil(lambda: notices.notice is not None)
    assert ([type(error) for error in errors], notices.notice.text) == (
        [ZeroDivisionError],
        "This run begins at generation 0.",
    )


def test_closing_answers_what_was_waiting_and_whatever_comes_later(playback):
    errors = []
    playback.seek(FAR)
    waiting = playback.request(generation, pytest.fail, errors.append)
    playback.shut_down()
    late = playback.request(generation, pytest.fail, errors.append)
    assert [type(error) for error in (*errors, waiting.exception(), late.exception())] == [Cancelled] * 4


def test_flush_needs_no_event_loop(playback):
    for _ in range(40):
        playback.step()
    playback.flush()
    assert (playback.frame.generation, playback.is_settled) == (40, True)


def test_a_frame_comes_even_if_its_picture_cannot_be_made(playback, notices, qtbot, monkeypatch):
    monkeypatch.setattr(FieldViewRequest, "capture", lambda *_: threading.no_such_thing)
    playback.step()
    qtbot.waitUntil(lambda: playback.is_settled and notices.notice is not None)
    assert playback.frame.generation == 1


def test_flushing_does_not_wait_for_a_seek(playback):
    playback.seek(FAR)
    playback.flush()
    assert playback.frame.seeking[0] == FAR


def test_a_commands_frame_does_not_wait_for_the_paint_of_a_routine_one(playback, qtbot, monkeypatch):
    monkeypatch.setattr("radius2_qt.controllers.runtime.playback._PAINT_TIMEOUT_MS", 10**6)
    playback.is_shown = True
    with qtbot.waitSignal(playback.framed):
        playback.play()
    with qtbot.waitSignal(playback.framed):  # the routine one, which is never painted
        playback.painted()
    with qtbot.waitSignal(playback.framed):
        playback.stop()
    assert playback.is_settled
    assert not playback.frame.playing
