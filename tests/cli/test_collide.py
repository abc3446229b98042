import json
import sys
from pathlib import Path

from radius2_qt import collide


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
