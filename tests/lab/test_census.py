import itertools
import pickle
from collections import Counter

import pytest

from radius2_qt.lab.census import FATES, Census, ranked
from radius2_qt.lab.experiment import batches
from radius2_qt.lab.running import run_experiment
from radius2_qt.lab.starts import EveryPattern, Soups
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.cells.symmetric_soup import SYMMETRIES, symmetric_soup
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.rule import LIFE, RADIUS_TWO
from tests.census_reference import objects_from
from tests.samples import as_set, numbered


def kind_of(points):
    """The same for two sets of cells just when one can be moved, turned or flipped into the other."""
    images = []
    for across, down, swap in itertools.product((1, -1), (1, -1), (1, -1)):
        image = [(x * across, y * down)[::swap] for x, y in points]
        left, top = map(min, zip(*image, strict=True))
        images.append(tuple(sorted((x - left, y - top) for x, y in image)))
    return min(images)


@pytest.mark.parametrize("size", [(1, 1), (5, 1), (2, 2), (3, 3), (2, 5), (4, 3), (3, 4)], ids=str)
def test_exhaustive_starts_hold_each_kind_of_pattern_once(size):
    box = list(itertools.product(*map(range, size)))
    subsets = (cells for count in range(len(box)) for cells in itertools.combinations(box, count + 1))
    starts = EveryPattern(*size)
    found = [start for part in batches(Census(LIFE, starts), 333) for start in numbered(starts, part)]
    assert sorted(kind_of(as_set(cells)) for _, cells in found) == sorted(set(map(kind_of, subsets)))
    assert all(starts.start(number) == cells for number, cells in found)


def test_soups_are_cut_from_the_seeds_own_soup():
    starts, tall = Soups(7, 5, 100, seed=9), soup(Rect(0, 0, 7, 500), 0.5, 9)
    for number, cells in [*numbered(starts, range(40, 44)), (0, starts.start(0))]:
        assert cells == tall.cropped(Rect(0, 5 * number, 7, 5)).moved(0, -5 * number)


def test_all_takes_each_symmetry_in_turn_and_any_soup_can_be_had_alone():
    starts = Soups(4, 3, 40, seed=9, symmetry="all", density=0.7)
    for (number, cells), name in zip(numbered(starts, range(40)), itertools.cycle(SYMMETRIES)):
        assert cells == Soups(4, 3, 1, 9, name, 0.7, first=number).start(0)
        assert cells == Soups(4, 3, 1, 9, "all", 0.7, first=number).start(0)
        assert Soups(4, 3, 1, number, name, 0.7).start(0) == symmetric_soup(4, 3, 0.7, number, name)


def test_the_patterns_of_a_two_by_two_box():
    """One cell and the two pairs die; three cells make a block, and four are one."""
    census = run_experiment(Census(RADIUS_TWO, EveryPattern(2, 2)))
    assert [census.ended(fate) for fate in FATES] == [3, 2, 0, 0]
    assert {code: find[:2] for code, find in census.objects.items()} == {"xs4_33": (2, 3)}


def test_a_census_is_the_sum_of_its_starts_and_names_the_smallest_for_each_object():
    starts = Soups(4, 4, 230, seed=5)
    census = run_experiment(Census(RADIUS_TWO, starts))
    results = [(cells, objects_from(cells, RADIUS_TWO)) for _, cells in numbered(starts, range(230))]
    assert census.soups == 230
    assert census.ended("exploded") == sum(result.fate == "exploded" for _, result in results) > 0
    expected = sum((Counter(result.objects) for _, result in results), Counter())
    assert {code: find.times for code, find in ranked(census.objects)} == expected
    for code, find in ranked(census.objects):
        makers = [cells for cells, result in results if code in result.objects]
        assert census.start_of(find).live == min(makers, key=lambda cells: cells.population)


def test_a_census_is_the_same_with_its_own_kernels_and_with_none(monkeypatch):
    planned = Census(RADIUS_TWO, Soups(3, 3, 32, 5, "all", 0.6), escapes={})
    monkeypatch.setattr("radius2_qt.analysis.objects.ending.WORTH_COMPILING", 1)
    quick = run_experiment(planned)
    assert loader.CENSUS.is_loaded()
    monkeypatch.setattr(loader, "CENSUS", loader.Loader("no_such_kernel"))
    assert run_experiment(planned) == quick


def test_a_short_census_does_not_wait_for_its_own_kernels(monkeypatch):
    monkeypatch.setattr(loader, "CENSUS", None)
    assert run_experiment(Census(LIFE, Soups(2, 2, 20, seed=1))).soups == 20


def test_a_census_does_not_grow_with_its_soups():
    few, many = (run_experiment(Census(LIFE, Soups(2, 1, count, seed=1))) for count in (300, 1500))
    assert len(pickle.dumps(many)) == len(pickle.dumps(few))
    assert next(Census(LIFE, Soups(2, 1, 10**15, seed=1), done=10**14).tasks())().soups == 200
