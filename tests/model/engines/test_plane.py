"""The plane's kernel, which skips work and shares it, against the bounded one, which steps every cell."""

import gc

import numpy as np
import pytest

from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.engines.kernels import circuit_code, plane
from radius2_qt.model.field import INFINITE, Edges, Field
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from tests.model.engines.test_engines import rows_of
from tests.samples import GLIDER

RULES = [
    *("B3/S23", "B36/S125", "B2-a/S12", "B3/S2-i34q", "B2/S34H", "B026/S1", "B02-a/S1e3"),
    *("B3/S23/Loss5/Crowd12", "B3/S23/Loss7/Crowd11", "B3/S2-i34q/Loss6/Crowd10"),
    *("345/2/4", "LifeHistory", "WireWorld"),
]


def check_against_walls(cells, rule, generations):
    """The walls are out of reach, and the field's tiles are cut differently from the plane's."""
    start, side = State(cells, Rule.parse(rule), INFINITE), cells.bounds.longer_side + 2 * generations + 11
    on_plane = Simulation.from_state(start, "compiled", "tiles")
    walled = Simulation.from_state(start.on_field(Field(Edges.WALLED, side, side)), "compiled")
    assert rows_of(on_plane, generations) == rows_of(walled, generations)
    assert np.array_equal(on_plane.states(), walled.states(walled.planes().occupied.bounds))


@pytest.mark.parametrize("rule", RULES)
def test_bands_sleep_and_wake_as_a_soup_settles(rule):
    check_against_walls(soup(Rect(-70, -60, 150, 130), 0.25, 1), rule, 300)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("cores", [2, 4])
def test_threads_share_the_tiles(rule, cores, monkeypatch):
    monkeypatch.setattr(plane, "CORES", cores)
    monkeypatch.setattr(plane, "_TILES_PER_THREAD", 1)
    check_against_walls(soup(Rect(-300, -300, 600, 600), 0.3, cores), rule, 60)


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S2-i34q", "B3/S23/Loss5/Crowd12"])
def test_gliders_cross_into_new_tiles_at_every_corner_and_edge(rule):
    south_east = Cells.union(GLIDER.moved(169 * step + 38, 50) for step in range(14))
    ways = south_east, south_east.flipped_top_bottom()
    for gliders in (*ways, *(way.transposed().flipped_top_bottom() for way in ways)):
        compiled, slow = (
            Simulation.from_state(State(gliders, Rule.parse(rule), INFINITE), engine, "tiles")
            for engine in ("compiled", "numpy")
        )
        assert rows_of(compiled, 40) == rows_of(slow, 40)
        assert compiled.live() == slow.live()


def test_a_running_circuit_outlives_its_place_in_the_cache():
    start = State(soup(Rect(0, 0, 30, 30), 0.3, 1), Rule.parse("B2ce3aiy/S23-a4eit"), INFINITE)
    compiled, slow = (Simulation.from_state(start, engine, "tiles") for engine in ("compiled", "numpy"))
    compiled.step()
    circuit_code._compiled.cache_clear()
    gc.collect()
    assert compiled.step(9) == slow.step(10)
