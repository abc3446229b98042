import json
import signal
import sys
from pathlib import Path

import pytest

from radius2_qt import collide
from radius2_qt.cli import stopping
from radius2_qt.lab import results_file
from radius2_qt.lab.collisions.search import CollisionSearch


def test_the_command_prints_what_its_python_twin_gives(radius2):
    Path("eater.rle").write_text("x = 4, y = 4, rule = B3/S23\n2o$obo$2bo$2b2o!")
    status, out, errors = radius2("collide xq4_153 eater.rle --rule B3/S23/Loss5/Crowd12 --jobs 1 --json")
    assert (status, errors) == (0, "")
    assert json.loads(out) == collide("xq4_153", "eater.rle", rule="B3/S23/Loss5/Crowd12", jobs=1).as_json()
    assert {"xs7_178c": 1} in [collision["objects"] for collision in json.loads(out)["collisions"]]
    status, out, _ = radius2("collide xq4_153 eater.rle --jobs 1 --only restored")
    assert "of glider + eater 1 under B3/S23\n" in out
    assert "eater 1 (all back in place)" in out
    assert "nothing" not in out and "count" not in out


def test_objects_that_cannot_meet_get_one_line(radius2):
    assert radius2("collide block blinker") == (
        2,
        "",
        "radius2: 'block' and 'blinker' cannot meet: neither moves\n",
    )


def test_a_start_that_does_not_repeat_keeps_its_name_and_the_columns_stay_straight(radius2, monkeypatch):
    line = "collide herschel --rule B3/S23 --catalysts block --within 8 --jobs 1 --out found.json"
    for is_terminal, lines in ((False, 4), (True, 6)):  # the second is resumed, and parts two long rows
        monkeypatch.setattr(sys.stdout, "isatty", lambda answer=is_terminal: answer)
        title, _, _, heading, *rows = radius2(line)[1].splitlines()
        assert title == "4 collisions of herschel with a catalyst under B3/S23"
        assert {row.rindex(" ") + 1 for row in rows if row.endswith("!")} == {heading.index("start")}
        assert len(rows) == lines


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
def test_a_terminal_that_closes_hangs_up_twice_and_what_was_done_is_saved(radius2, monkeypatch):
    def hanging_up(function, when):
        def call(*arguments):
            if when(*arguments):
                signal.raise_signal(signal.SIGHUP)
            return function(*arguments)

        return call

    including = hanging_up(CollisionSearch.including, lambda search, _: search.done)
    monkeypatch.setattr(CollisionSearch, "including", including)
    monkeypatch.setattr(results_file, "save", hanging_up(results_file.save, lambda *_: True))
    monkeypatch.setattr(stopping, "_ECHO_SECONDS", 600)
    monkeypatch.setattr("radius2_qt.lab.running.SAVE_SECONDS", 600)
    line = "collide glider block --rule B3/S23 --jobs 1 --out found.json"
    assert radius2(line) == (130, "", "radius2: interrupted\n")
    assert json.loads(Path("found.json").read_text())["findings"]["done"] > 0
