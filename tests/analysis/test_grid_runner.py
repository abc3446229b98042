"""The census's own kernels must give just what the plane gives."""

import pytest

from radius2_qt.analysis.naming import apgcode_of
from radius2_qt.analysis.objects.counting import PlaneRunner, judge
from radius2_qt.analysis.objects.escapes import escapes_from
from radius2_qt.analysis.objects.grid_orbits import GridOrbits
from radius2_qt.analysis.objects.grid_runner import GridRunner
from radius2_qt.analysis.objects.orbits import box_of, orbit_of, points_of, shape_of
from radius2_qt.formats import read
from radius2_qt.formats.apgcode import decode
from radius2_qt.lab.starts import Soups
from radius2_qt.library.patterns import patterns
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.engines.kernels.census.strands import StrandFinder
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from radius2_qt.progress import never_cancel
from tests.samples import ACORN, BLOCK, GLIDER

GUN = patterns()["Gosper glider gun"].cells


@pytest.fixture(scope="module", autouse=True)
def kernels():
    loader.load()
    loader.CENSUS.load()


def result_of(cells, rule):
    runner = GridRunner.kept_for(rule)
    return judge(runner, runner.start(box_of(points_of(cells))))


@pytest.mark.parametrize(
    ("rule", "starts"),
    [
        ("B3/S23", Soups(16, 16, 150, 1)),
        ("B3/S23", Soups(8, 8, 100, 1, "all")),
        ("B3/S23/Loss5/Crowd12", Soups(5, 5, 400, 1, "all", 0.7)),
        ("B3/S23/Loss5/Crowd8", Soups(12, 12, 60, 1, "all")),
        ("B3/S23/Loss7/Crowd10", Soups(70, 9, 20, 1)),
        ("B36/S125", Soups(10, 10, 60, 1, "all")),
        ("B2/S", Soups(3, 3, 10, 1)),
        ("B2-a/S12", Soups(12, 12, 20, 1, "all")),
        ("B3/S2-i34q", Soups(12, 12, 30, 1)),
        ("B3/S2-i34q/Loss5/Crowd12", Soups(5, 5, 30, 1)),
        ("B2/S34H", Soups(10, 10, 20, 1)),
    ],
    ids=str,
)
def test_soups_end_as_they_do_on_the_plane(rule, starts):
    grid, plane = GridRunner(Rule.parse(rule)), PlaneRunner(Rule.parse(rule))
    for _, box in starts.boxes(range(starts.total)):
        assert grid.start(box) == plane.start(box)
        assert judge(grid, grid.start(box)) == judge(plane, plane.start(box))
        assert grid.advance(1).tolist() == plane.advance(1).tolist(), "they stopped at the same age"


@pytest.mark.parametrize("rule", ["B3/S23/Loss5/Crowd12", "B3/S2-i34q/Loss5/Crowd12"])
def test_an_explosion_that_was_seen_before_ends_as_it_does_on_the_plane(rule):
    grid, plane, recalled = GridRunner(Rule.parse(rule)), PlaneRunner(Rule.parse(rule)), 0
    for _, box in Soups(3, 4, 200, 1).boxes(range(200)):
        assert judge(grid, grid.start(box)) == judge(plane, plane.start(box))
        recalled += grid._skipped > 0
        ours, theirs = grid.points(), plane.points()
        assert (ours - ours[:1]).tolist() == (theirs - theirs[:1]).tolist()
    assert recalled >= 5


def test_starts_that_have_grown_before_they_are_judged_end_as_on_the_plane():
    """As collisions do. They are compared with the known explosions before they have any counts."""
    grid, plane, large = GridRunner(RADIUS_TWO), PlaneRunner(RADIUS_TWO), 0
    for _, box in Soups(5, 5, 12, 1).boxes(range(12)):
        starts = grid.start(box), plane.start(box)
        large += grid.advance(40)[-1, 0] > 36
        plane.advance(40)
        assert judge(grid, starts[0]) == judge(plane, starts[1])
    assert large >= 2


@pytest.mark.parametrize(
    ("cells", "rule", "objects"),
    [
        (BLOCK | BLOCK.moved(3, 0), LIFE, {"xs4_33": 2}),
        (decode("xs6_39c"), LIFE, {"xs6_39c": 1}),
        (decode("xp3_ss333sszw333"), RADIUS_TWO, {"xp3_ss333sszw333": 1}),
        (decode("xq46_brj"), Rule(crowding=10), {"xq46_brj": 1}),
        (decode("xp74_cqdvqv5zw9f5fb52"), Rule(crowding=8), {"xp74_cqdvqv5zw9f5fb52": 1}),
        (GLIDER | GLIDER.moved(200, 0), LIFE, {"xq4_153": 2}),
        (GLIDER | Cells.from_picture("OO.. O.O. ..O. ..OO", 204, 204), LIFE, {"xs7_178c": 1}),
    ],
    ids=["two blocks", "two strands", "four arms", "wide ship", "long period", "abreast", "eaten later"],
)
def test_known_objects(cells, rule, objects):
    assert result_of(cells, rule).objects == objects


@pytest.mark.parametrize("gap", [2, 3, 4, 5, 39, 40, 43])
def test_the_kernels_spell_gaps_as_the_readable_code_does(gap):
    cells = BLOCK | BLOCK.moved(2 + gap, 0) | BLOCK.moved(1, 11)
    shape, finder = shape_of(points_of(cells)), StrandFinder(LIFE)
    assert finder.cut(shape)
    assert f"xs12_{finder.wechsler_code()}" == apgcode_of(orbit_of(shape, LIFE))


def test_a_start_that_outgrows_the_grid_goes_on():
    """The lightweight spaceship reaches the edge long before the acorn's 13 gliders have all left."""
    ship = read("bo2bo$o4b$o3bo$4o!").live.moved(-400, 0)
    objects = result_of(ACORN | ship, LIFE).objects
    assert (objects["xq4_153"], objects["xq4_6frc"], objects["xs4_33"]) == (13, 1, 34)


def test_a_start_that_is_larger_than_the_grid_runs_on_the_plane():
    assert result_of(BLOCK | BLOCK.moved(0, 4000), LIFE).objects == {"xs4_33": 2}


@pytest.mark.parametrize(
    ("cells", "rule", "max_period", "period"),
    [
        (GLIDER, LIFE, 63, 4),
        (decode("xp74_cqdvqv5zw9f5fb52"), Rule(crowding=8), 73, None),
        (decode("xp74_cqdvqv5zw9f5fb52"), Rule(crowding=8), 74, 74),
        (Cells.from_picture("OO O."), LIFE, 63, None),
        (GUN, LIFE, 8000, None),
    ],
    ids=["glider", "period too long", "longest period", "becomes a block", "gun"],
)
def test_the_grid_finds_the_orbits_that_the_plane_does(cells, rule, max_period, period):
    def facts(find_orbit):
        orbit = find_orbit(shape_of(points_of(cells)), rule, max_period, never_cancel)
        return orbit and (orbit.period, orbit.dx, orbit.dy, [phase.tolist() for phase in orbit.phases])

    found = facts(GridOrbits(rule).orbit_of)
    assert (found and found[0], found) == (period, facts(orbit_of))


@pytest.mark.parametrize("make_runner", [PlaneRunner, GridRunner])
class TestEscapes:
    def escapes(self, runner, cells):
        result = judge(runner, runner.start(box_of(points_of(cells))))
        assert result.fate == "exploded"
        return escapes_from(runner, result)

    def test_a_gun_grows_steadily_and_sheds_gliders(self, make_runner):
        found = self.escapes(make_runner(LIFE), GUN)
        assert (found.keys(), found["gains 5 every 30"]) == ({"gains 5 every 30", "xq4_153"}, 1)

    def test_a_spaceship_ahead_of_an_explosion_counts_and_a_block_does_not(self, make_runner):
        boiling = soup(Rect(0, 0, 16, 16), 0.5, 1)
        others = GLIDER.moved(60, 60) | BLOCK.moved(-120, -120)
        runner = make_runner(RADIUS_TWO)
        assert self.escapes(runner, boiling | others) - self.escapes(runner, boiling) == {"xq4_153": 1}
