import csv
import json
import signal
import subprocess
import sys

import pytest
from PIL import Image

from radius2_qt.cli.main import parse, perform
from radius2_qt.formats import read
from radius2_qt.model.rule import RADIUS_TWO
from radius2_qt.model.simulation import Simulation
from tests.census_reference import objects_from
from tests.terminal import stopped_at_its_bar

SMALL = "sweep --loss 4..5 --crowding 12 --seeds 2 --generations 30 --field torus:30x20 --jobs 1"


@pytest.fixture
def radius2(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line):
        try:
            status = perform(parse(line.split()))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_a_sweeps_densities_are_those_that_run_gives(radius2, tmp_path):
    status, out, _ = radius2(f"{SMALL} --csv map.csv --png map.png --json")
    rows = rows_of(tmp_path / "map.csv")
    assert (status, len(rows), Image.open(tmp_path / "map.png").format) == (0, 4, "PNG")
    for row in rows:
        rule = f"B3/S23/Loss{row['loss']}/Crowd{row['crowding']}"
        population = Simulation.random(0.2, int(row["seed"]), rule, "torus:30x20").step(30).population
        assert float(row["density"]) == population / 600
    mean = (float(rows[0]["density"]) + float(rows[1]["density"])) / 2
    assert json.loads(out)["pairs"][0]["density"] == pytest.approx(mean)


def test_a_sweep_prints_its_map(radius2):
    out = radius2("sweep --loss 4..5 --crowding 12 --seeds 1 --jobs 1")[1]
    assert out.splitlines()[1:3] == ["  12  #  ~", "loss  4  5"]


def test_each_start_in_a_census_table_makes_its_object(radius2, tmp_path):
    status, out, _ = radius2("census --exhaustive --size 3x3 --jobs 1 --csv objects.csv")
    assert status == 0
    for row in rows_of(tmp_path / "objects.csv"):
        assert row["apgcode"] in objects_from(read(row["start"]).live, RADIUS_TWO).objects
        assert row["start"] in out
    assert "glider" in out


def test_a_census_names_the_options_that_were_used_and_shows_what_escapes(radius2):
    line = "census --soups 60 --size 6x6 --symmetry d2_X --density 0.4 --first 100 --escapes --jobs 1"
    result = json.loads(radius2(f"{line} --json")[1])
    assert result.items() >= {"symmetry": "D2_x", "density": 0.4, "first": 100}.items()
    assert list(result["escapes"]) == ["xq4_153"]
    assert "xq4_153" in radius2(line)[1].partition("From the starts that exploded")[2]
    assert (
        json.loads(radius2("census --soups 2 --jobs 1 --json")[1])
        .keys()
        .isdisjoint(["symmetry", "density", "first", "escapes"])
    )


def test_the_module_runs_a_census_on_two_processes_without_qt():
    line = "-X importtime -m radius2_qt census --exhaustive --size 2x2 --jobs 2 --json"
    done = subprocess.run([sys.executable, *line.split()], capture_output=True, text=True, check=True)
    expected = {"soups": 5, "exploded": 0, "undecided": 0, "objects": {"xs4_33": 2}}
    assert json.loads(done.stdout).items() >= expected.items()
    assert "PySide6" not in done.stderr
    assert " distributed" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without asking it")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_and_stops(stop, tmp_path):
    line = "-m radius2_qt census --soups 1000000000 --size 2x2 --jobs 2 --out long.json"
    status, shown = stopped_at_its_bar(line.split(), tmp_path, stop)
    assert (status, b"Traceback" in shown) == (130, False)
    assert json.loads((tmp_path / "long.json").read_text())["findings"]["done"] > 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sweep --loss 9..3", "invalid range '9..3'"),
        ("sweep --crowding 0..25", "invalid range"),
        ("sweep --seeds 0", "--seeds"),
        ("sweep --density nan", "density"),
        ("sweep --field infinite", "needs a bounded field"),
        ("sweep --rule B3/S23/Loss5/Crowd12", "sets the thresholds itself"),
        ("sweep --jobs 0", "--jobs"),
        ("sweep --jobs 2 --scheduler x", "not allowed with"),
        ("sweep --csv nowhere/map.csv", "folder does not exist"),
        ("sweep --csv same --out same", "two outputs"),
        ("census", "--soups"),
        ("census --soups 5 --exhaustive", "not allowed with"),
        ("census --exhaustive --seed 1", "seed goes with soups"),
        ("census --exhaustive --size 16x16", "too many patterns"),
        ("census --soups 5 --size 0x4", "invalid size"),
        ("census --soups 5 --rule B03/S23", "B0"),
        ("census --soups 5 --out .", "folder"),
    ],
)
def test_bad_input_gets_one_line(line, cause, radius2):
    status, out, error = radius2(line)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error
