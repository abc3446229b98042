"""What a release stored must open in every later one. Never remake these files: add a folder beside them."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from radius2_qt import load
from radius2_qt.controllers.export.options import PictureOptions
from radius2_qt.controllers.lab.saved_runs import own_file
from radius2_qt.lab import results_file
from radius2_qt.lab.census import Census
from radius2_qt.lab.running import run_experiment
from radius2_qt.lab.starts import EveryPattern, Soups
from radius2_qt.lab.sweep import Sweep
from radius2_qt.library.lessons.reading import bundled_lessons, read_lesson
from radius2_qt.model.engines.hashlife.memory_cap import TREE_MEMORY
from radius2_qt.model.field import Field
from radius2_qt.model.rule import RADIUS_TWO, Rule
from radius2_qt.model.state import State
from tests.samples import DATA, GLIDER

STORED, SECOND = DATA / "stored" / "1", DATA / "stored" / "2"
GLIDER_ROWS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def without_additions(now, then):
    """A later release may add keys to an object, and lines to what it prints for people."""
    if isinstance(then, dict) and isinstance(now, dict):
        kept = {key: without_additions(now[key], then[key]) for key in then if key in now}
        if isinstance(kept.get("printed"), list):
            kept["printed"] = [line for line in kept["printed"] if line in then["printed"]]
        return kept
    return now


def printed_by(program, folder):
    environment = os.environ | {"PYTHONPATH": str(DATA.parents[1])}
    return subprocess.check_output([sys.executable, program], cwd=folder, env=environment)


def test_a_program_written_for_the_first_release_sees_what_it_saw_then(tmp_path):
    pytest.importorskip("distributed")
    printed = printed_by(STORED / "program.py", tmp_path)
    then = json.loads((STORED / "program.json").read_bytes())
    # Plaintext has since come to keep the rule and the field, so it no longer loads as Life.
    now = json.loads(re.sub(rb"!(Rule|Position): .*?\\n", b"", printed))
    del then["a.cells"]["loaded"], then["a.txt"]["loaded"]
    # Hexagonal rules, and plain rules on a field of one cell, have since come to run.
    then["run hex.rle"] = 0
    then["refusals"][1] = then["refusals"][3] = False
    # A snapshot has since come to keep its last step, whose counts the run that made it printed.
    then["run soup.png --engine numpy --json"]["printed"] |= {"births": 66, "ordinary_deaths": 68}
    then["run cube.png --rule 3D5..7/6 --json"]["printed"] |= {"ordinary_deaths": 4}
    assert without_additions(now, then) == then


def test_a_program_written_for_the_second_release_sees_what_it_saw_then(tmp_path):
    now = json.loads(printed_by(SECOND / "program.py", tmp_path))
    then = json.loads((SECOND / "program.json").read_bytes())
    # A snapshot has since come to keep its last step, and a gun to make a loop.
    then["run gun.png --algorithm auto --engine numpy --json"]["printed"] |= {
        "births": 20,
        "ordinary_deaths": 27,
    }
    then["run gun.rle --gif gun.gif --loop"] = 0
    assert without_additions(now, then) == then


def test_the_window_takes_the_first_releases_arguments(qtbot, home):
    command = [sys.executable, "-m", "radius2_qt", "-", "-platform", "offscreen"]
    environment = os.environ | {"QT_QPA_PLATFORM": ""}
    with (
        (STORED / "patterns" / "glider.cells").open() as pattern,
        subprocess.Popen(command, stdin=pattern, stderr=subprocess.DEVNULL, env=environment) as process,
    ):
        try:
            qtbot.waitUntil(
                lambda: any("Richard K. Guy" in path.read_text() for path in home.glob("recovery/*.rle")),
                timeout=120_000,
            )
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("name", "generation", "corner"),
    [
        ("1/patterns/glider.rle.gz", 4, 1),
        ("1/patterns/glider.lif", 0, 1),
        ("1/patterns/glider.cells", 0, 0),
        ("2/far.mc", 4 * 10**30, 10**30),
        ("2/far.png", 4 * 10**30, 10**30),
    ],
)
def test_a_glider(name, generation, corner):
    glider = load(STORED.parent / name)
    assert (str(glider.rule), str(glider.field), glider.generation) == ("B3/S23", "infinite", generation)
    assert (tuple(glider.bounds), glider.cells().tolist()) == ((corner, corner, 3, 3), GLIDER_ROWS)
    assert (glider.name, glider.author, glider.comments) == ("Glider", "Richard K. Guy", ("It flies.",))


def test_a_state(user):
    for name, rule, field, generation, population in [
        ("1/patterns/soup.rle", "B3/S23/Loss5/Crowd12", "torus:24x20", 6, 114),
        ("1/patterns/cube.rle3", "3D4,5/5", "torus:8x8x8", 2, 10),
        ("2/hensel.rle", "B2n3/S23-q/Loss6/Crowd14", "torus:20x10", 4, 5),
    ]:
        user.open_file(STORED.parent / name)
        frame = user.frame
        assert (str(frame.scene.rule), str(frame.scene.field)) == (rule, field)
        assert (frame.generation, frame.counts.population, user.notice) == (generation, population, "")


@pytest.mark.parametrize("name", ["1/patterns/large.png", "2/large.png"])
def test_a_picture_with_over_a_megabyte_of_pattern(name):
    assert load(STORED.parent / name).cells().tolist() == [[1, 0] * 550] * 1100


def test_snapshots(user):
    seen = []
    for name in ("field.png", "cube.png"):
        user.open_file(STORED / name)
        user.settle()
        scene = user.frame.scene
        seen.append((str(scene.rule), str(scene.field), user.frame.generation, user.frame.counts.population))
    assert seen == [
        ("B3/S23/Loss5/Crowd12", "torus:160x160", 1000, 7353),
        ("3D2,3/3,4", "walled:9x9x9", 2, 24),
    ]


def test_settings_and_recovery(launch, home):
    shutil.copytree(STORED, home, dirs_exist_ok=True)
    user = launch()
    commands, docks = user.window.commands, user.window.docks
    assert (commands["colour_blind"].isChecked(), commands["grid"].isChecked()) == (True, False)
    assert user.workspace.memory.mebibytes == 64
    assert docks["inspector"].geometry().right() < docks["chart"].geometry().left()
    assert user.tabs == ["Recovered field *"]
    rule, field = Rule.parse("B36/S23/Loss4/Crowd13"), Field.parse("walled:20x30")
    assert user.state() == State(GLIDER.moved(4, 5), rule, field, 4)


def open_tabs(user):
    return [(each.frame.generation, each.frame.counts.population) for each in user.workspace.documents]


def test_the_first_releases_other_settings_its_cube_and_its_lab(launch, home):
    shutil.copytree(STORED / "home", home, dirs_exist_ok=True)
    user = launch()
    assert sorted(open_tabs(user)) == [(0, 5), (1, 9)]
    commands, series = user.window.commands, user.window.chart.switches
    assert all(commands[name].isChecked() for name in ("theme_light", "calm", "plain", "stop_on_repeat"))
    assert (commands["glyphs"].isChecked(), series[1].isChecked(), series[6].isChecked()) == (
        False,
        False,
        True,
    )
    options = PictureOptions.remembered(user.session.settings)
    assert options.grid and options.legend and options.caption
    assert [path.name for path in user.session.recent.paths] == ["glider.rle"]
    census = Census(RADIUS_TWO, EveryPattern(3, 3))
    assert results_file.load(own_file(census), Census) == run_experiment(census)


def test_the_second_releases_tabs_settings_and_lessons(launch, home, monkeypatch):
    monkeypatch.setattr(TREE_MEMORY, "nbytes", TREE_MEMORY.nbytes)  # the settings change it for the process
    shutil.copytree(SECOND / "home", home, dirs_exist_ok=True)
    user = launch()
    assert user.tabs == ["Soup 1", "glider.rle *", "Far glider", "ooo", "Lesson 3"]
    assert open_tabs(user) == [(2, 4901), (0, 6), (4 * 10**30 + 1, 5), (1, 9), (0, 3)]
    assert user.view.side.panel.page is bundled_lessons()[2].pages[1]
    assert user.document.tutor.course.ticks(bundled_lessons()[0])[:2] == [True, False]

    commands, algorithms = user.window.commands, user.workspace.algorithms
    assert (commands["theme_light"].isChecked(), commands["guides"].isChecked()) == (True, False)
    assert (algorithms.algorithm, algorithms.mebibytes, user.window.text_size.percent) == (
        "hashlife",
        512,
        110,
    )
    options = PictureOptions.remembered(user.session.settings)
    assert (options.format, options.style) == ("svg", "paper")


def test_a_lesson_made_from_the_second_releases_template():
    toad, boat = read_lesson(SECOND / "lesson.toml").pages
    assert ([choice.is_right for choice in toad.choices], toad.steps) == ([False, True, False], 2)
    assert (boat.title, boat.choices, boat.board.population) == ("Your turn", (), 5)


def test_a_stopped_sweep_resumes(tmp_path):
    file = shutil.copy(STORED / "stopped-sweep.json", tmp_path / "sweep.json")
    stopped = results_file.load(file, Sweep)
    assert 0 < stopped.done < stopped.total == 12
    assert (
        run_experiment(Sweep(stopped.plan), file=file).findings()
        == run_experiment(Sweep(stopped.plan)).findings()
    )


def test_a_census_of_what_escapes():
    census = results_file.load(SECOND / "escapes-census.json", Census)
    assert census == run_experiment(Census(RADIUS_TWO, Soups(6, 6, 20, 1), escapes={}))
    assert list(census.escapes) == ["xq4_153"]


def test_a_sweep():
    sweep = results_file.load(STORED / "sweep.json", Sweep)
    assert sweep.done == sweep.total == 1
    assert sweep.summaries()[5, 12].density == 7353 / 160**2


@pytest.mark.parametrize(
    ("name", "starts"),
    [("1/census.json", Soups(5, 5, 300, 7)), ("2/census.json", Soups(3, 3, 300, 7, "all", 0.6, first=5))],
)
def test_a_stopped_census_resumes(name, starts, tmp_path):
    file = shutil.copy(STORED.parent / name, tmp_path / "census.json")
    assert 100 < results_file.load(file, Census).done < 300
    assert run_experiment(Census(RADIUS_TWO, starts), file=file) == run_experiment(Census(RADIUS_TWO, starts))
