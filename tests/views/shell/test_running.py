import numpy as np
from PySide6.QtCore import QPointF, Qt, QThread
from PySide6.QtTest import QTest

from radius2_qt.controllers.runtime.player import SPEEDS
from radius2_qt.model.cells import tiles
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.rule import LIFE
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.world import Edit
from tests.samples import BLINKER, GLIDER, T_TETROMINO


def at_full_speed(user):
    user.window.transport.speed.setValue(SPEEDS.index(None))
    user.press("P")


def soup_at(generation):
    simulation = Simulation.random(0.2, 1)
    simulation.step(generation)
    return simulation


def test_it_opens_paused_on_the_seeded_soup(user):
    status = user.window.status
    assert "Radius Two" in user.window.windowTitle()
    assert [part.text() for part in (status.state, status.field, status.generation, status.population)] == [
        "Paused",
        "160 × 160 torus",
        "Generation 0",
        "Population 5,136",
    ]
    assert not status.engine.isVisible()
    assert user.document.editor.cursor == (80, 80)


def test_the_model_runs_on_another_thread(user):
    assert user.ask(lambda _: QThread.isMainThread()) is False


def test_s_and_space_step_and_backspace_goes_back(user):
    user.press("S", "Space", "S", "Backspace")
    assert user.state() == soup_at(2).state()


def test_p_plays_and_pauses(user):
    user.press("P")
    user.until(lambda: user.frame.generation >= 3)
    assert user.window.commands["play"].text() == "&Pause"
    user.press("P")
    assert not user.frame.playing
    assert user.state() == soup_at(user.frame.generation).state()


def test_plus_and_minus_change_the_speed(user):
    user.press("+", "+", "-")
    assert user.window.transport.speed_text.text() == "30 gen/s"


def test_the_chart_has_no_holes_at_full_speed(user):
    at_full_speed(user)
    user.until(lambda: user.frame.generation > 1000)
    user.press("P")
    first, last, lows, _ = user.frame.run.statistics.at(1000)
    assert (first, last, lows[:6]) == (1000, 1000, [7353, 3299, 2801, 98, 568, 463])
    xs, ys = user.window.chart.curves[0].getData()
    assert xs[0] == 0
    assert np.ptp(np.diff(np.unique(xs))) < 1e-9
    assert user.window.chart.up.value_at(ys.min()) > 4000


def test_running_to_269_and_stepping_back_shows_exactly_268(user):
    user.choose("go_to")
    QTest.keyClicks(user.dialog().focusWidget(), "269")
    user.accept()
    user.press("Backspace")
    expected = soup_at(268)
    assert user.window.status.generation.text() == "Generation 268"
    assert np.array_equal(user.canvas.picture.indices, expected.outcomes(expected.field.rect))
    assert user.frame.scene.report == expected.inspect(80, 80)


def test_the_scrubber_the_chart_and_reset_reach_the_past(user):
    user.playback.seek(200)
    user.settle()
    scrubber, chart = user.window.time_bar.scrubber, user.window.chart
    QTest.mouseClick(scrubber, Qt.MouseButton.LeftButton, pos=scrubber.rect().center())
    user.settle()
    assert 98 <= user.frame.generation <= 102

    point = chart.plot.mapFromScene(chart.box.mapViewToScene(QPointF(0.25, 0.5)))
    QTest.mouseMove(chart.plot.viewport(), point)
    QTest.mouseClick(chart.plot.viewport(), Qt.MouseButton.LeftButton, pos=point)
    user.settle()
    generation = user.frame.generation
    assert 49 <= generation <= 51
    assert (
        f"Generation {generation}\nPopulation {soup_at(generation).population:,}"
        in chart.readout.toPlainText()
    )

    user.press("Ctrl+R")
    assert (user.state(), user.frame.run.end) == (soup_at(0).state(), 200)


def test_a_long_seek_shows_progress_and_can_be_cancelled(user):
    user.playback.seek(10**15)
    user.until(user.window.status.cancel.isVisible)
    user.window.status.cancel.click()
    user.settle()
    assert 0 < user.frame.generation < 10**15


def test_it_pauses_on_a_repeat_and_says_the_period(user):
    user.choose("stop_on_repeat")
    for cells, sentence in (
        (BLINKER, "period 2:"),
        (GLIDER, "period 640:"),
        (T_TETROMINO.moved(9, 9), "period 3:"),
    ):
        user.load(cells, field="torus:160x160")
        at_full_speed(user)
        user.until(lambda sentence=sentence: sentence in user.notice)
        assert not user.frame.playing
    user.load(BLINKER.cropped(Rect(0, 0, 2, 1)), LIFE)
    at_full_speed(user)
    user.until(lambda: user.notice == "No cell is alive from generation 1.")


def test_an_error_in_the_worker_pauses_and_keeps_the_field(user, monkeypatch):
    user.press("S")

    def fail(*_):
        raise RuntimeError("out of luck")

    with monkeypatch.context() as patch:
        patch.setattr(Simulation, "jump", fail)
        user.press("P")
        user.until(lambda: "out of luck" in user.notice and not user.frame.playing)
    user.playback.edit(Edit("Fail", fail))
    user.press("S")
    assert user.state() == soup_at(2).state()


def test_the_plane_pauses_at_its_memory_limit(user, monkeypatch):
    monkeypatch.setattr(tiles, "MAX_TILES", 50)
    user.workspace.algorithms.set("tiles", user.workspace.algorithms.mebibytes)
    user.load(soup(Rect(0, 0, 220, 220), 0.3, 1), field="infinite")
    at_full_speed(user)
    user.until(lambda: "memory limit" in user.notice and not user.frame.playing)
    assert user.state().population == user.frame.counts.population > 10_000


def test_ctrl_q_ends_it_at_full_speed_without_asking(user):
    at_full_speed(user)
    user.until(lambda: user.frame.generation > 100)
    QTest.keyClick(user.canvas, Qt.Key.Key_Q, Qt.KeyboardModifier.ControlModifier)
    assert not user.window.isVisible()
    assert not any(thread.isRunning() for thread in user.window.findChildren(QThread))
    assert user.questions == []


def test_the_scrubbers_keys_move_through_a_very_long_run(user):
    user.load(BLINKER)
    for generation in (250_001, 1000):
        user.playback.seek(generation)
        user.settle()
    user.window.time_bar.scrubber.setFocus()
    user.press(*["Right"] * 4)
    assert user.frame.generation == 1010


def test_about_names_the_engine(user):
    user.choose("about")
    assert "Engine: compiled kernel" in user.dialog().text.toPlainText()
