import json
from dataclasses import replace

import radius2_qt
from radius2_qt.cli.main import parse, perform
from radius2_qt.formats import read
from radius2_qt.lab import census, results_file
from radius2_qt.lab.census import Census, Explosion
from radius2_qt.lab.running import run_experiment
from radius2_qt.lab.starts import Soups
from radius2_qt.model.rule import RADIUS_TWO
from tests.census_reference import objects_from
from tests.samples import DATA

SOUPS = Soups(5, 5, 16, seed=1)
STARTS = [SOUPS.start(number) for number in range(SOUPS.total)]


def exploding():
    return sorted(
        (start.population, number)
        for number, start in enumerate(STARTS)
        if objects_from(start, RADIUS_TWO).fate == "exploded"
    )


def test_the_smallest_are_kept_across_batches_and_in_the_file(monkeypatch, tmp_path):
    monkeypatch.setattr(census, "EXPLOSIONS_KEPT", 3)
    found = run_experiment(Census(RADIUS_TWO, SOUPS), file=tmp_path / "census.json")
    assert found.ended("exploded") > 3
    assert [explosion[:2] for explosion in found.explosions] == exploding()[:3]
    assert results_file.load(tmp_path / "census.json", Census).explosions == found.explosions


def test_steady_growth_comes_first_and_is_never_crowded_out(tmp_path):
    puffer, blank = Explosion(25, 0, (16, 144)), Census(RADIUS_TWO, Soups(5, 5, 999, 1))
    many = replace(blank, done=500, explosions=tuple(Explosion(9, number) for number in range(1, 500)))
    found = many.including(replace(blank, done=1, explosions=(puffer,)))
    assert found.explosions == (puffer, *many.explosions[: census.EXPLOSIONS_KEPT])
    results_file.save(tmp_path / "census.json", found)
    assert results_file.load(tmp_path / "census.json", Census).explosions == found.explosions


def test_a_file_of_an_earlier_release_has_its_smallest():
    stored = results_file.load(DATA / "stored" / "2" / "escapes-census.json", Census)
    (explosion,) = stored.explosions
    assert objects_from(stored.start_of(explosion).live, stored.rule).fate == "exploded"


def test_the_command_and_python_give_the_same_starts(capsys):
    expected = [STARTS[number] for _, number in exploding()]
    simulations = radius2_qt.census(soups=SOUPS.total, jobs=1).exploded_starts()
    assert [simulation.live() for simulation in simulations] == expected
    line = f"census --soups {SOUPS.total} --jobs 1 --exploded"
    assert perform(parse([*line.split(), "--json"])) == 0
    listed = [read(each["start"]) for each in json.loads(capsys.readouterr().out)["exploded_starts"]]
    assert [(pattern.live, pattern.rule) for pattern in listed] == [(start, RADIUS_TWO) for start in expected]
    assert perform(parse(line.split())) == 0
    lines = capsys.readouterr().out.partition("that exploded:\n")[2].split()
    assert [read(text).live.at_origin() for text in lines] == [start.at_origin() for start in expected]
