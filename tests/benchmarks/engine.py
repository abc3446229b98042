"""The engines against scipy, bgolly and themselves. Each ratio is our speed over the baseline's."""

import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numpy as np

from radius2_qt import Simulation, save
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.field import INFINITE
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.machine import CORES
from radius2_qt.model.rule import LIFE, RADIUS_TWO
from radius2_qt.model.state import State
from tests.benchmarks.timing import in_a_new_process, in_turns, peak_mebibytes, processor_seconds, seconds
from tests.samples import GLIDER

SCIPY = "three scipy convolutions"
PLANE_SOUPS = [
    *((rule, 0.3) for rule in ("B3/S23", "B2-a/S12", "B3/S2-i34q", "B2n3/S23-q", "B36/S125", "B2/S34H")),
    ("B3/S23", 0.08),
    ("B3/S2-i34q", 0.6),
    ("B2i34cj6a7c8/S2-i3-a4ceit6in", 0.3),  # a large circuit, and a soup that soon dies down
]


def rows():
    for side, generations in ((2048, 2000), (160, 100_000)):
        ours, theirs = in_turns(partial(cell_rate, side, generations), partial(_scipy_rate, side))
        yield f"default rule, {side}² torus ({ours / 1e9:.1f} Gcell/s)", SCIPY, ours / theirs
    yield _counting()
    yield _largest()
    yield _far_gliders()
    yield from _large_plane()
    if shutil.which("bgolly"):
        start = torus(2048, LIFE).state()
        yield _against_golly("B3/S23, 2048² torus, 1,000 generations", start, 1000)
        yield _against_golly("the same soup on the plane", start.on_field(INFINITE), 1000)
        yield from non_totalistic()
        yield from on_the_plane()
        yield star_wars()
        yield bosco()
    yield long_range()


def non_totalistic():
    for rule in ("B2-a/S12", "B3/S2-i34q"):
        start = torus(1024, rule).state()
        yield _against_golly(f"{rule}, 1024² torus, 1,000 generations", start, 1000, processor_seconds)


def on_the_plane():
    """The algorithm is chosen automatically, with HashLife at hand, and each run compiles its rule afresh."""
    from radius2_qt.model.engines.kernels import circuit_code

    loader.TREE.load()

    def from_cold(work, *arguments):
        circuit_code._compiled.cache_clear()
        return processor_seconds(work, *arguments)

    for rule, density in PLANE_SOUPS:
        work = f"{rule}, 1024² soup of {density:.0%} on the plane, 1,000 generations"
        yield _against_golly(work, torus(1024, rule, density).state().on_field(INFINITE), 1000, from_cold)


def large_plane():
    """Ten times the side. The times are the clock's."""
    from radius2_qt.model.engines.kernels import plane

    def rate(side, cores):
        simulation = Simulation.from_state(soups[side], "compiled", "tiles")
        with patch.object(plane, "CORES", cores):
            return side**2 / seconds(simulation.step, 200)

    soups = {side: State(soup(Rect(0, 0, side, side), 0.3, 1), LIFE, INFINITE) for side in (1024, 10_240)}
    rate(1024, 1)
    both, one = in_turns(partial(rate, 10_240, CORES), partial(rate, 10_240, 1), rounds=3)
    return both / one, one / median(rate(1024, 1) for _ in range(5)), peak_mebibytes()


def _large_plane():
    threads, scale, mebibytes = in_a_new_process(__name__, "large_plane")
    yield f"B3/S23, 10,240² soup on the plane, on {CORES} cores", "the same on one", threads
    yield f"the same on one core (peak {mebibytes:.0f} MiB)", "our rate a cell at 1024²", scale


def star_wars():
    work, start = "Star Wars, 1024² torus, 100 generations", torus(1024, "345/2/4").state()
    return _against_golly(work, start, 100, processor_seconds, "Generations", rounds=3)


def bosco():
    work, start = "Bosco's Rule, 1024² torus, 300 generations", torus(1024, "Bosco's Rule", 0.5).state()
    return _against_golly(work, start, 300, processor_seconds, "Larger than Life", rounds=3)


def long_range():
    """Majority rules, under which the field stays about half full."""

    def timed(radius):
        most = (2 * radius + 1) ** 2
        votes = f"{most // 2 + 1}..{most}"
        return processor_seconds(torus(2048, f"R{radius},C0,M1,S{votes},B{votes},NM", 0.5).step, 30)

    long, short = in_turns(partial(timed, 100), partial(timed, 10), rounds=3)
    return "a square of range 100, 2048² torus", "one of range 10", short / long


def torus(side, rule=RADIUS_TWO, density=0.3):
    simulation = Simulation.random(density, 1, rule, f"torus:{side}x{side}", engine="compiled")
    simulation.copy().step()  # load the kernel
    return simulation


def cell_rate(side, generations):
    return side * side * generations / seconds(torus(side).step, generations)


def _scipy_rate(side):
    from scipy.ndimage import convolve

    inner, outer = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)
    inner[1, 1] = outer[2, 2] = 0
    simulation, generations = torus(side), max(2, 8_000_000 // side**2)
    cells = [simulation.cells()]

    def step():
        for _ in range(generations):
            alive = cells[0]
            neighbours = convolve(alive.view(np.uint8), inner, mode="wrap")
            proposed = (neighbours == 3) | (alive & (neighbours == 2))
            current = convolve(alive.view(np.uint8), outer, mode="wrap")
            projected = convolve(proposed.view(np.uint8), outer, mode="wrap")
            cells[0] = (projected <= 12) & (proposed | (alive & (current > projected + 5)))

    rate = side * side * generations / seconds(step)
    simulation.step(generations)
    assert np.array_equal(cells[0], simulation.cells())
    return rate


def rate_keeping_counts():
    torus(160)
    timeline = Timeline(torus(160))
    return 200_000 / seconds(timeline.seek, 200_000)


def rate_without_counts():
    """The program always counts, so this builds a kernel in which the counting is optimised away."""
    from radius2_qt.model.engines.kernels import compiling, intrinsics

    intrinsics.popcount = compiling.inline(lambda word: 0)
    return 200_000 / seconds(torus(160).step, 200_000)


def _counting():
    with tempfile.TemporaryDirectory() as cache:
        with_them, without = in_turns(
            partial(in_a_new_process, __name__, "rate_keeping_counts"),
            partial(in_a_new_process, __name__, "rate_without_counts", NUMBA_CACHE_DIR=cache),
        )
    return "160², keeping every generation's counts", "a kernel that does not count", with_them / without


def largest_and_its_memory():
    largest = torus(16_384)
    large, small = in_turns(
        lambda: 16_384**2 * 40 / seconds(largest.step, 40), partial(cell_rate, 2048, 2000)
    )
    return large / small, peak_mebibytes()


def _largest():
    ratio, mebibytes = in_a_new_process(__name__, "largest_and_its_memory")
    return f"16,384² torus (peak {mebibytes:.0f} MiB)", "our rate a cell at 2048²", ratio


def _far_gliders():
    def timed(distance):
        state = State(GLIDER | GLIDER.moved(distance, 0), RADIUS_TWO, INFINITE)
        return seconds(Simulation.from_state(state, "compiled", "tiles").step, 200_000)

    far, near = in_turns(partial(timed, 10**9), partial(timed, 200))
    return "two gliders 10^9 cells apart", "two gliders 200 apart", near / far


def _against_golly(work, state, generations, timed=seconds, algorithm="QuickLife", rounds=7):
    """bgolly's time to start and read the file is measured too, and taken off."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "start.rle"
        save(Simulation.from_state(state), path)

        def golly(count):
            command = ["bgolly", "-a", algorithm, "-q", "-q", "-m", str(count), path]
            return timed(partial(subprocess.run, command, check=True, capture_output=True))

        ours, theirs = in_turns(
            lambda: timed(Simulation.from_state(state, "compiled").step, generations),
            lambda: golly(generations) - golly(0),
            rounds=rounds,
        )
    return f"{work} ({1000 * ours:.0f} ms)", f"bgolly {algorithm}", theirs / ours
