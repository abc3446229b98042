"""A simulation in a notebook: stopped with Ctrl+C, copied, pickled, and sent to forked processes."""

import copy
import gc
import itertools
import pickle
import signal
import subprocess
import sys

import pytest

from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.field import Field
from radius2_qt.model.rule import LIFE, RADIUS_TWO
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State

AREA = Rect(0, 0, 12, 130)
SOUP = soup(Rect(0, 0, 12, 12), 0.4, 1)
FIELDS = ["torus:12x130", "walled:12x20", "infinite"]
CHANGES = {
    "step": lambda simulation: simulation.step(2),
    "repaint": lambda simulation: simulation.repaint(draw=Cells.filled(Rect(1, 1, 5, 5))),
    "restore": lambda simulation: simulation.restore(
        State(Cells.from_picture("OOO"), LIFE, simulation.field)
    ),
}


def stepped(field, engine):
    start = State(SOUP, RADIUS_TWO, Field.parse(field))
    simulation = Simulation.from_state(start, engine)
    simulation.step()
    return simulation


def look(simulation):
    return simulation.state(), simulation.counts, simulation.outcomes(AREA).tobytes()


def interrupted(change, simulation, line):
    """Send Ctrl+C at the so-manyth distinct line of Python that runs. False if there are not so many."""
    seen = set()

    def trace(frame, _event, _argument):
        if "numpy" in frame.f_globals["__name__"].split("."):
            return None
        seen.add((frame.f_code, frame.f_lineno))
        if len(seen) == line:
            sys.settrace(None)
            signal.raise_signal(signal.SIGINT)
        return trace

    usual = sys.gettrace()
    gc.disable()  # Python ignores an interrupt that lands in a callback of the collector
    sys.settrace(trace)
    try:
        change(simulation)
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(usual)
        gc.enable()
    assert len(seen) < line, "the interrupt was lost"
    return False


@pytest.fixture
def ctrl_c():
    """A shell's background job starts with the signal ignored."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    assert signal.signal(signal.SIGINT, usual) is signal.default_int_handler


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("name", CHANGES)
def test_ctrl_c_at_any_line_leaves_a_whole_state(name, field, engine, ctrl_c, monkeypatch):
    monkeypatch.setattr("radius2_qt.model.engines.kernels.bounded.CORES", 2)
    monkeypatch.setattr("radius2_qt.model.engines.kernels.bounded._CELLS_PER_THREAD", 500)  # for the torus
    change, futures = CHANGES[name], {}
    for part in (lambda _: None, Simulation.step, change):
        part(simulation := stepped(field, engine))
        whole = look(simulation)
        futures[whole] = simulation.step(), simulation.state()
    for line in itertools.count(1, 1 if name == "step" else 5):
        if not interrupted(change, simulation := stepped(field, engine), line):
            break
        future = futures.get(look(simulation))
        assert (simulation.step(), simulation.state()) == future
    assert line > 10


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))])
def test_a_copy_is_the_same_and_goes_its_own_way(duplicate, field, engine):
    original = stepped(field, engine)
    before, twin = look(original), duplicate(original)
    assert look(twin) == before
    twin.step(3)
    assert look(original) == before
    original.step(3)
    assert look(original) == look(twin)


FORK = """
import multiprocessing
from radius2_qt import Simulation
from radius2_qt.model.engines.kernels import bounded, loader

def population(_):
    return Simulation.random(field="torus:2048x2048", engine="compiled").step(2).population

bounded.CORES = 2
expected = population(0)
with loader.TILES._lock, multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.map_async(population, [0]).get(60) == [expected]
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there is forking usual")
def test_a_forked_pool_steps_a_field_that_threads_share():
    subprocess.run([sys.executable, "-c", FORK], check=True)
