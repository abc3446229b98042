"""The joined and half-infinite fields in files, Identify, pictures and sweeps."""

import numpy as np
import pytest

from radius2_qt.analysis.identify import first_of_cycle, identify
from radius2_qt.analysis.verdict import Fate
from radius2_qt.errors import Radius2Error
from radius2_qt.formats.pattern import Info
from radius2_qt.formats.reading import read
from radius2_qt.formats.writing import write
from radius2_qt.lab.sweep import SweepPlan
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.field import INFINITE, Field
from radius2_qt.model.forecast import leaves_alive
from radius2_qt.model.rule import LIFE, Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.pictures.edges import arrowheads
from radius2_qt.pictures.export.field import whole_area
from radius2_qt.pictures.period import period_pictures
from tests.samples import GLIDER

GRIDS = ["T30+7,20", "K20*+1,12", "K20,12*", "C20,12", "S13", "T0,12", "P12,0"]
BLOCK = Cells.from_picture("OO OO")
LIGHTWEIGHT = Cells.from_picture("O..O. ....O O...O .OOOO")


def on(grid, cells, rule=LIFE):
    field = Field.parse(grid)
    return State(field.wrap(cells), rule, field)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("extension", ["rle", "mc", "cells"])
def test_a_saved_state_opens_on_its_field_and_in_its_place(tmp_path, grid, extension):
    state = on(grid, GLIDER.moved(1, 7))
    write(path := tmp_path / f"glider.{extension}", state, Info())
    assert read(path).to_state() == state


@pytest.mark.parametrize(
    ("header", "corner"),
    [
        ("x = 3, y = 3, rule = B3/S23:T0,12", (-1, 5)),
        ("x = 101, y = 3, rule = B3/S23:P0,12", (-50, 5)),
        ("x = 3, y = 30, rule = B3/S23:T0,12", (0, 0)),
        ("x = 3, y = 3, rule = B3/S23:K9*,12", (3, 5)),
    ],
)
def test_cells_with_no_position_go_where_golly_puts_them(header, corner):
    assert read(f"{header}\nbo$2bo$3o!").to_state().live == GLIDER.moved(*corner)


def test_a_file_raises_its_sides_to_what_a_long_range_needs():
    assert str(read("x = 1, y = 1, rule = R5,C0,S1,B1:T4,0\no!").field) == "torus:10x10"


@pytest.mark.parametrize("grid", ["T30+7,20", "T20,14-5", "T0,12", "T12,0"])
@pytest.mark.parametrize("corner", [(3, 3), (-1, -1)])
def test_a_glider_keeps_its_speed_and_name_across_a_shift_or_a_tube(grid, corner):
    verdict = identify(on(grid, GLIDER.moved(*corner)))
    assert (verdict.period, verdict.displacement, verdict.apgcode) == (4, (1, 1), "xq4_153")


def test_only_what_flies_along_a_strip_is_a_spaceship():
    assert identify(on("P0,12", LIGHTWEIGHT.moved(0, 4))).displacement == (2, 0)
    assert identify(on("P0,12", GLIDER.moved(0, 4))).apgcode == "xs4_33"


def test_objects_that_part_on_a_tube_are_left_undecided(monkeypatch):
    monkeypatch.setattr("radius2_qt.analysis.identify._FARTHEST_SPREAD", 100)
    verdict = identify(on("T0,20", LIGHTWEIGHT.moved(9, 9) | BLOCK))
    assert (verdict.fate, verdict.has_outgrown) == (Fate.UNDECIDED, True)
    assert "spread by over 100 cells. On a tube" in verdict.evidence


def test_a_glider_on_a_klein_bottle_has_the_period_of_its_tour_and_says_so():
    verdict = identify(on("K12*,12", GLIDER.moved(4, 4)))
    assert (verdict.fate, verdict.period, verdict.objects) == (Fate.OSCILLATOR, 96, {})
    assert "whole tour" in verdict.evidence


def test_objects_are_listed_only_when_they_are_clear_of_a_twist():
    assert identify(on("K12*,12", BLOCK.moved(4, 4))).apgcode == "xs4_33"
    across = identify(on("K12*,12", BLOCK.moved(2, 11)))
    assert (across.fate, across.objects) == (Fate.STILL, {})
    assert "join" in across.rows()["No apgcode"]


def test_thresholds_are_found_only_where_they_can_be_used():
    blinker = Cells.from_picture("OOO", 4, 4)
    assert identify(on("K12*,12", blinker)).thresholds
    assert not identify(on("S12", blinker)).thresholds


@pytest.mark.parametrize(
    ("grid", "tips"),
    [
        ("T9+2,9", {(4.5, 0, "right"), (2.5, 9, "right"), (9, 4.5, "down"), (0, 4.5, "down")}),
        ("K9*,9", {(4.5, 0, "right"), (4.5, 9, "left"), (9, 4.5, "down"), (0, 4.5, "down")}),
        ("K8*+1,9", {(4, 0, "right"), (3, 9, "left"), (8, 4.5, "down"), (0, 4.5, "down")}),
        ("C9,9", {(4.5, 0, "right"), (4.5, 9, "left"), (9, 4.5, "down"), (0, 4.5, "up")}),
        ("S9", {(4.5, 0, "right"), (0, 4.5, "down"), (9, 4.5, "down"), (4.5, 9, "right")}),
        ("T0,9", {(4.5, 0, "right"), (4.5, 9, "right")}),
        ("P9,9", set()),
    ],
)
def test_arrowheads_mark_the_points_that_are_joined(grid, tips):
    ways = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}
    heads = arrowheads(Field.parse(grid), Rect(0, 0, 9, 9), lambda x, y: (float(x), float(y)), 1e-4)
    assert {(*tip.round(2), ways[tuple(np.sign(2 * tip - one - other))]) for one, tip, other in heads} == tips


def test_a_picture_of_a_tube_goes_from_edge_to_edge():
    assert whole_area(Simulation.from_state(on("T0,12", GLIDER.moved(50, 4)))) == Rect(48, 0, 7, 12)


def test_a_soup_on_a_tube_goes_from_edge_to_edge():
    assert Simulation.random(1, 1, Rule.parse("Life"), "tube:12x0").bounds == Rect(0, -80, 12, 160)


@pytest.mark.parametrize(("grid", "cause"), [("T0,20", "bounded field"), ("S20", "cannot run on a sphere")])
def test_a_sweep_refuses_a_field_that_it_cannot_use(grid, cause):
    with pytest.raises(Radius2Error, match=cause):
        SweepPlan(field=Field.parse(grid))


@pytest.mark.parametrize("grid", ["T30+7,20", "T0,12", "P0,12", "K12*,12"])
def test_the_pictures_of_a_period_show_every_live_cell(grid):
    start = on(grid, LIGHTWEIGHT.moved(0, 4) if grid[0] == "P" else GLIDER.moved(-1, -1))
    verdict = identify(start)
    frames = period_pictures(first_of_cycle(start, verdict), verdict).frames
    assert {np.count_nonzero(leaves_alive(frame)) for frame in frames} == ({9, 12} if grid[0] == "P" else {5})


@pytest.mark.parametrize("grid", ["K20*+1,12", "S13", "T0,12"])
def test_a_rule_table_runs_as_the_same_rule_does_on_a_patch_of_the_plane(grid, engine):
    """Each cell's next state is that of the middle of its own 3 × 3 square, as the field shows it."""
    field, rule = Field.parse(grid), Rule.parse("WireWorld")
    area = field.spanning(Rect(0, 0, 9, 9))
    states = np.random.default_rng(1).integers(0, 4, (area.height, area.width), np.uint8)
    joined = Simulation.from_state(State(Planes.from_array(states), rule, field), engine)
    flat = Simulation.from_state(
        State(Planes.from_array(joined.states(area.grown(1)), -1, -1), rule, INFINITE)
    )
    joined.step()
    flat.step()
    assert np.array_equal(joined.states(area), flat.states(area))
