import multiprocessing
import os
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QWidget

from radius2_qt.controllers.lab.saved_runs import SHIPPED_MAP, own_file
from radius2_qt.lab import results_file
from radius2_qt.lab.census import Census
from radius2_qt.lab.running import run_experiment
from radius2_qt.lab.starts import EveryPattern, Soups
from radius2_qt.lab.sweep import Sweep, SweepPlan
from radius2_qt.model.field import Field
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from radius2_qt.model.simulation import Simulation
from tests.views.lab.buttons import click

pytestmark = pytest.mark.right_docks_closed

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
SWEEP = Sweep(SweepPlan(range(4, 7), range(11, 13), 2, 300, Field.parse("torus:48x40")))
CENSUS = Census(RADIUS_TWO, EveryPattern(3, 3))
ENDLESS = Census(LIFE, Soups(2, 2, 10**9, seed=1))


def test_a_sweep_exports_the_same_files_as_the_command_line(user, lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab.sweep.form.fill(SWEEP)
    click(user, lab.sweep, "Run")
    assert lab.sweep.status.text().startswith("Finished")
    lab.sweep.measure.setCurrentText("Activity")
    user.paths += [tmp_path / "window.csv", tmp_path / "window.png"]
    click(user, lab.sweep, "Export CSV")
    click(user, lab.sweep, "Export PNG")
    line = "sweep --loss 4..6 --crowding 11..12 --seeds 2 --generations 300 --field torus:48x40 --jobs 1"
    outputs = "--csv line.csv --png line.png --measure activity"
    subprocess.run([sys.executable, "-m", "radius2_qt", *line.split(), *outputs.split()], check=True)
    for kind in ("csv", "png"):
        assert (tmp_path / f"window.{kind}").read_bytes() == (tmp_path / f"line.{kind}").read_bytes()


def test_hovering_shows_a_pair_and_a_click_opens_its_soup(user, lab, opened):
    tab = opened(SWEEP)
    assert tab.form.experiment() == SWEEP
    point = tab.map.square((6, 11)).center().toPoint()
    QTest.mouseMove(lab.windowHandle(), tab.map.mapTo(lab, point))
    assert tab.panel.title.text() == "Loss 6, crowding 11"
    assert not tab.panel.picture.pixmap().isNull()
    QTest.mouseClick(tab.map, LEFT, pos=point)
    user.settle()
    assert user.state() == Simulation.random(0.2, 1, Rule(loss=6, crowding=11), "torus:48x40").state()


def test_the_map_works_from_the_keyboard_and_leads_to_a_census(user, lab, opened, no_workers):
    tab = opened(SWEEP)
    for key in (Key.Key_Left, Key.Key_Left, Key.Key_Down, Key.Key_Return):
        QTest.keyClick(tab.map, key)
    user.settle()
    assert user.state().rule == Rule(loss=4, crowding=11)
    assert tab.map.accessibleDescription().startswith("Loss 4, crowding 11. ")
    lab.census.form.soups.setValue(5)
    click(user, tab, "Take a census here")
    assert lab.tabs.currentWidget().heading.text().endswith("5 starts under B3/S23/Loss4/Crowd11")


def test_a_right_click_keeps_a_pair_without_opening_it(user, opened):
    tab, before = opened(SWEEP), user.state()
    QTest.mouseClick(tab.map, Qt.MouseButton.RightButton, pos=tab.map.square((6, 11)).center().toPoint())
    tab.map.leaveEvent(None)
    assert (tab.panel.title.text(), user.state()) == ("Loss 6, crowding 11", before)


def test_a_run_stops_and_resumes_even_after_the_program_has_closed(launch):
    def run_until_further(user, done):
        user.choose("lab")
        tab = user.window.lab.census
        tab.form.fill(ENDLESS)
        seen = []
        tab.runner.changed.connect(
            lambda: tab.runner.report and seen.append(tab.runner.report.experiment.done)
        )
        tab.run.click()
        user.until(lambda: seen and seen[-1] > done)
        assert tab.run.text() == "&Stop"
        return tab, seen

    first = launch()
    _, before = run_until_further(first, 0)
    first.window.close()
    assert not first.window.lab.isVisible()
    assert not multiprocessing.active_children()

    second = launch()
    tab, after = run_until_further(second, before[-1])
    assert after[0] >= before[-1]
    click(second, tab, "Stop")
    assert tab.run.text() == "&Resume"
    assert tab.runner.report.experiment.soups == tab.runner.report.experiment.done


def test_the_main_window_works_during_a_run_and_closing_the_lab_stops_it(user, lab):
    lab.census.form.fill(ENDLESS)
    lab.census.run.click()
    user.until(lambda: lab.census.table.rows)
    user.window.commands["step"].trigger()
    user.until(lambda: user.frame.generation == 1)
    lab.close()
    user.settle()
    assert not lab.census.runner.is_busy


def test_a_plan_that_makes_no_sense_says_why(lab):
    tab = lab.census
    tab.form.kind.setCurrentText("Every pattern")
    assert tab.form.experiment().starts == EveryPattern(4, 4)
    tab.form.sides[0].setValue(16)
    assert "too many patterns" in tab.status.text()
    assert not tab.run.isEnabled()
    tab.form.sides[0].setValue(3)
    assert tab.run.isEnabled()
    tab.form.counts.setText("<b>B9")
    assert "Invalid rule '<b>B9'" in tab.status.text()


def test_failures_are_shown_in_the_lab(user, lab, tmp_path):
    user.paths.append(tmp_path / "notes.json")
    user.paths[0].write_text("{}")
    click(user, lab.sweep, "Open results")
    assert "is not the results file of a sweep" in lab.sweep.banner.notice.text
    lab.backend.place.setCurrentText("A Dask cluster")
    field = lab.sweep.form.findChild(QLineEdit)
    field.setFocus()
    QTest.keyClick(field, Qt.Key.Key_Return)  # which presses Run
    user.settle()
    assert "scheduler" in lab.sweep.banner.notice.text
    assert lab.sweep.run.text() == "&Run"


@pytest.mark.parametrize("experiment", [SWEEP, CENSUS], ids=["sweep", "census"])
def test_tab_reaches_every_control_and_each_has_a_name(experiment, user, lab, opened):
    tab = opened(experiment)
    with user.qtbot.waitActive(lab):
        lab.activateWindow()
    reached = set()
    for _ in range(60):
        QTest.keyClick(QApplication.focusWidget(), Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    kinds = QAbstractButton | QAbstractSpinBox | QComboBox
    controls = {
        w for w in lab.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible() and w.isEnabled()
    }
    assert controls | {tab.map if experiment is SWEEP else tab.view} <= reached
    assert all(widget.accessibleName() for widget in reached - {lab.tabs.tabBar()})
    assert lab.minimumSizeHint().width() <= 1366
    assert lab.minimumSizeHint().height() <= 700


@pytest.mark.parametrize(
    "experiment",
    [Sweep(replace(SWEEP.plan, density=0.2345)), Census(LIFE, Soups(3, 3, 20, seed=2**40))],
    ids=["fine density", "long seed"],
)
def test_a_file_that_the_form_cannot_show_exactly_is_still_the_one_that_runs(experiment, user, opened):
    tab = opened(experiment)
    assert tab.status.text().startswith("Finished")
    click(user, tab, "Run")
    assert tab.runner.report.experiment.parameters() == experiment.parameters()


def test_a_slow_soup_does_not_replace_one_that_was_asked_for_later(user, lab, monkeypatch):
    start, go = SweepPlan.start, threading.Event()
    monkeypatch.setattr(
        SweepPlan, "start", lambda plan, pair: (pair[0] == 6 or go.wait()) and start(plan, pair)
    )
    lab.lab.open_soup(SWEEP.plan, (4, 11))
    lab.lab.open_soup(SWEEP.plan, (6, 11))
    user.until(lambda: user.frame.scene.rule.loss == 6)
    go.set()
    user.settle()
    assert user.state().rule == Rule(loss=6, crowding=11)


def test_it_opens_on_the_shipped_map_which_is_the_default_sweep(user, lab):
    tab, shipped = lab.sweep, results_file.load(SHIPPED_MAP, Sweep)
    assert (shipped.plan, shipped.done) == (SweepPlan(), shipped.total)
    again = run_experiment(Sweep(SweepPlan(range(5, 6), range(12, 13))))
    assert again.summaries() == {(5, 12): shipped.summary((5, 12))}
    assert (again.thumbnail((5, 12)) == shipped.thumbnail((5, 12))).all()
    assert tab.heading.text().startswith("The map that comes with Radius Two")
    assert tab.panel.behaviour.text().startswith("Boils")
    tab.run.click()
    user.until(lambda: tab.runner.report.file == own_file(shipped))
    assert tab.runner.report.experiment.done < shipped.total


def test_the_form_takes_a_symmetry_and_a_density(user, lab, no_workers):
    form = lab.census.form
    form.symmetry.set_symmetry("D4_+2")
    form.density.setText("35")
    form.soups.setValue(10)
    assert form.whole.text() == "Each soup is 10 × 9, with two mirrors, crossing at an edge."
    click(user, lab.census, "Run")
    assert lab.census.runner.report.experiment == run_experiment(
        Census(RADIUS_TWO, Soups(5, 5, 10, 1, "D4_+2", 0.35))
    )
    assert lab.census.details.text() == "10 soups of 5 × 5 in symmetry D4_+2, 35% alive, seed 1"


def test_the_forms_and_their_results_are_there_at_the_next_start(launch, no_workers):
    census, first = Census(LIFE, Soups(3, 4, 9, 7, "C4_4", 0.4)), launch()
    first.choose("lab")
    lab = first.window.lab
    lab.sweep.form.fill(SWEEP)
    lab.sweep.measure.setCurrentText("Activity")
    lab.tabs.setCurrentWidget(lab.census)
    lab.census.form.fill(census)
    click(first, lab.census, "Run")
    first.window.close()

    second = launch()
    second.choose("lab")
    lab = second.window.lab
    assert (lab.sweep.form.experiment(), lab.census.form.experiment()) == (SWEEP, census)
    assert (lab.tabs.currentWidget(), lab.sweep.measure.currentText()) == (lab.census, "Activity")
    assert lab.census.status.text().startswith("Finished") and lab.census.table.rows
    assert lab.sweep.runner.report.file == SHIPPED_MAP
    assert lab.sweep.status.text().startswith("You can stop")


@pytest.mark.parametrize(
    "stored", ["{", "[1]", '{"rule": 3}', '{"rule": "B0/S", "soups": 1, "size": "1x1", "seed": 1}']
)
def test_a_damaged_setting_leaves_the_usual_form(stored, user):
    for kind in ("sweep", "census"):
        user.window.session.settings.set(f"lab/{kind}", stored)
    user.choose("lab")
    assert user.window.lab.sweep.form.experiment() == Sweep(SweepPlan())
    assert user.window.lab.census.form.experiment().rule == RADIUS_TWO


def test_earlier_runs_are_listed_in_words_and_open_or_resume(user, lab, no_workers):
    planned = Census(RADIUS_TWO, Soups(3, 3, 4, 2, "all", 0.6))
    files = own_file(planned), own_file(SWEEP), own_file(CENSUS)
    files[0].parent.mkdir(parents=True, exist_ok=True)
    results_file.save(files[0], planned.including(next(planned.tasks())()))
    run_experiment(SWEEP, file=files[1])
    files[2].write_text("{")
    for age, file in enumerate(files):
        os.utime(file, (0, 10**9 - age))

    def choose(place):
        lab.tabs.setCurrentWidget(lab.earlier)
        user.settle()
        lab.earlier.list.setCurrentItem(item := lab.earlier.list.topLevelItem(place))
        return *item.text(0).split("\n"), item.text(1), lab.earlier.resume.isEnabled()

    assert choose(0)[1:] == ("4 soups of 3 × 3 in every symmetry, 60% alive, seed 2", "Stopped at 25%", True)
    assert choose(1) == (
        "Sweep of loss 4 to 6 and crowding 11 to 12 under B3/S23",
        "2 soups for each pair, 20% alive, 300 generations on the 48 × 40 torus",
        "Finished",
        False,
    )
    click(user, lab.earlier, "Open")
    assert (lab.tabs.currentWidget(), lab.sweep.form.experiment()) == (lab.sweep, SWEEP)
    assert choose(2)[0] == "A census that cannot be read"
    choose(0)
    click(user, lab.earlier, "Resume")
    assert lab.census.runner.report.experiment == run_experiment(planned)
    assert (lab.census.form.experiment(), choose(0)[2]) == (planned, "Finished")
