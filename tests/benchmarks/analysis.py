"""The census, in processor time on one core. Each run is a new process, so no object is remembered at first.

bgolly takes no census. It only steps the same soups, each as far as we had to, and is told how far that is.
"""

import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from functools import partial
from math import isqrt
from pathlib import Path

from radius2_qt import Simulation, save
from radius2_qt.analysis.objects.counting import PlaneRunner, judge
from radius2_qt.lab.census import Census
from radius2_qt.lab.running import run_experiment
from radius2_qt.lab.starts import Soups
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import RADIUS_TWO, Rule
from radius2_qt.model.state import State
from tests.benchmarks.timing import in_a_new_process, in_turns, processor_seconds

#: The rule, the side of a soup, its symmetry, and how many.
CASES = [
    ("B3/S23", 16, "C1", 10_000),
    ("B3/S23", 16, "all", 3000),
    ("B3/S2-i34q", 16, "C1", 2000),
    ("B2n3/S23-q", 16, "C1", 5000),
    ("B2-a/S12", 16, "C1", 2000),
    (str(RADIUS_TWO), 5, "C1", 15_000),
    (str(RADIUS_TWO), 16, "C1", 10_000),
]
#: The baselines are slow, and take only the first soups.
SAMPLE = 150


def rows():
    """Yields (work, baseline, ratio), where the ratio is our speed over its."""
    loader.load()
    for text, side, symmetry, total in CASES:
        rule, sample = Rule.parse(text), Soups(side, side, SAMPLE, 1, symmetry)
        with tempfile.TemporaryDirectory() as folder:
            if rule.is_plain and shutil.which("bgolly"):
                name, baseline = "bgolly QuickLife, only stepping", _golly(rule, sample, Path(folder))
            else:
                name, baseline = "our engine for the plane", partial(_on_the_plane, rule, sample)
            census = partial(in_a_new_process, __name__, "soups_a_second", text, side, symmetry, total)
            ours, theirs = in_turns(census, baseline, 3)
        work = f"{total:,} soups of {side} × {side} under {text}, symmetry {symmetry} ({ours:,.0f} a second)"
        yield work, f"{name} ({theirs:,.0f})", ours / theirs


def soups_a_second(rule, side, symmetry, total):
    """Without the time to load the kernels."""
    loader.load()
    loader.CENSUS.load()
    began = time.process_time()
    run_experiment(Census(Rule.parse(rule), Soups(side, side, total, 1, symmetry)))
    return total / (time.process_time() - began)


def _on_the_plane(rule, soups):
    return soups.total / processor_seconds(_by_age, rule, soups)


class _AgeingRunner(PlaneRunner):
    @property
    def age(self):
        return self._simulation.generation


def _by_age(rule, soups):
    """The soups, by the generation at which their fate is known."""
    runner, found = _AgeingRunner(rule), defaultdict(list)
    for _, box in soups.boxes(range(soups.total)):
        judge(runner, runner.start(box))
        found[runner.age].append(box)
    return found


def _golly(rule, soups, folder):
    """Soups of one age share a file, too far apart to meet. Starting and reading are taken off."""
    paths = {}
    for age, boxes in _by_age(rule, soups).items():
        across, gap = isqrt(len(boxes)) + 1, 2 * age + 256
        places = ((gap * (index % across), gap * (index // across)) for index in range(len(boxes)))
        cells = Cells.union([Cells.from_array(box).moved(*at) for box, at in zip(boxes, places, strict=True)])
        paths[age] = folder / f"{age}.rle"
        save(Simulation.from_state(State(cells, rule, INFINITE)), paths[age])

    def run_all(steps):
        for age, path in paths.items():
            command = ["bgolly", "-a", "QuickLife", "-q", "-q", "-m", str(age if steps else 0), path]
            subprocess.run(command, check=True, capture_output=True)

    return lambda: soups.total / (processor_seconds(run_all, True) - processor_seconds(run_all, False))
