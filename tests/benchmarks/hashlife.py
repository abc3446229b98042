"""HashLife against bgolly and the tiles. Each ratio is our processor time over the baseline's."""

import math
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial
from pathlib import Path

from radius2_qt.formats import read, write
from radius2_qt.formats.pattern import NO_INFO
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.engines.hashlife.memory_cap import TREE_MEMORY
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.field import INFINITE
from radius2_qt.model.machine import MIB
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from tests.benchmarks.timing import in_a_new_process, in_turns, processor_seconds, seconds
from tests.samples import ACORN, GUN

GOLLYS_PATTERNS = Path("/usr/share/golly/Patterns")
#: With log2 of the generations, which take bgolly about a second or more.
PATTERNS = {
    "metapixel-galaxy.mc.gz": 23,
    "metapixel-p216-gun.mc.gz": 19,
    "Turing-Machine-3-state.rle": 26,
    "demonoid-c512-hashlife-friendly.mc.gz": 18,
    "linear-propagator-p237228340.mc.gz": 22,
    "hexadecimal.mc.gz": 17,
    "twinprimes.rle": 18,
    "metacatacryst.mc": 30,
    "gotts-dots.mc": 33,
    "unlimited-novelty.mc": 16,
    "broken-lines.mc": 21,
}
BOILING = "a boiling soup"
ACORN_STATE = State(ACORN, LIFE, INFINITE)


def rows():
    loader.load()
    loader.TREE.load()
    if shutil.which("bgolly") and GOLLYS_PATTERNS.exists():
        yield from against_golly()
    yield from against_tiles()
    yield from choosing()
    for name, (ratio, _) in filling().items():
        yield f"peak memory with a cap of 500 MiB, {name}", "the cap", ratio


def delays():
    """A jump can be cancelled between any two slices, so the longest slice is the longest wait."""
    for name, (_, longest) in filling().items():
        yield f"the longest slice with 500 MiB in use, {name}", 1000 * longest


@cache
def filling():
    """A soup fills the memory with leaves, and a machine with the nodes above them."""
    names = [BOILING, "hexadecimal"] if GOLLYS_PATTERNS.exists() else [BOILING]
    return {name: in_a_new_process(__name__, "memory_and_delay", 500, name) for name in names}


def timed(state, generations, algorithm):
    return processor_seconds(Simulation.from_state(state, "compiled", algorithm).step, generations)


def bgolly(path, algorithm, generation, step):
    """Its time, less that to start and read the file, and its population."""

    def run(last):
        command = ["bgolly", "-a", algorithm, "-M", "2048", "-m", str(last), "-i", str(step), path]
        outputs.append(subprocess.run(command, check=True, capture_output=True, text=True).stdout)

    outputs = []
    spent = processor_seconds(run, generation) - processor_seconds(run, 0)
    return spent, int(outputs[0].split()[-1].replace(",", ""))


def against_golly():
    """Each has its best of two."""
    ratios, choices = [], []
    for name, power in PATTERNS.items():
        path, ours, alone, theirs = next(GOLLYS_PATTERNS.rglob(name)), [], [], []
        state, job = read(path).to_state(), f"{name.split('.')[0]}, 2^{power}"
        for _ in range(2):
            simulation = Simulation.from_state(state, "compiled")
            ours.append(processor_seconds(simulation.step, 2**power))
            spent, population = bgolly(path, "HashLife", state.generation + 2**power, 2**power)
            theirs.append(spent)
            assert simulation.population == population
            del simulation  # or the next would have to share the memory cap
            alone.append(timed(state, 2**power, "hashlife"))
        choices.append(min(ours) / min(alone))
        ratios.append(min(ours) / min(theirs))
        yield job, f"bgolly HashLife ({min(theirs):.1f} s)", ratios[-1]
    yield "their geometric mean", "the same", math.prod(ratios) ** (1 / len(ratios))
    for which, pick in (("best", min), ("worst", max)):
        yield f"chosen automatically: the {which} of those", "our HashLife", pick(choices)
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder) / "acorn.rle", ACORN_STATE, NO_INFO)
        ours, theirs = in_turns(
            partial(timed, ACORN_STATE, 100_000, "auto"),
            lambda: bgolly(path, "QuickLife", 100_000, 100_000)[0],
            rounds=3,
        )
    yield "the acorn to 100,000", "bgolly QuickLife", ours / theirs


def second_thoughts():
    ship = State(read("xq46_brj").live, Rule.parse("B3/S23/Loss5/Crowd10"), INFINITE)
    yield "xq46_brj under Loss5/Crowd10", ship, 20
    yield "the Gosper gun under Loss12/Crowd20", State(GUN, Rule.parse("B3/S23/Loss12/Crowd20"), INFINITE), 15


def against_tiles():
    for name, state, power in second_thoughts():
        far, near = partial(timed, state, 2**40, "auto"), partial(timed, state, 2**power, "tiles")
        tree, tiles = in_turns(far, near, rounds=3)
        yield f"{name} to 2^40 ({1000 * tree:.0f} ms)", f"tiles to 2^{power}", tree / tiles


def choosing():
    """Where one engine would take far longer, only the other is timed."""
    cells, both = soup(Rect(0, 0, 1024, 1024), 0.3, 1), ("tiles", "hashlife")
    jobs = [
        ("the acorn to 100,000", ACORN_STATE, 100_000, both),
        *((f"{name} to 2^40", state, 2**40, ["hashlife"]) for name, state, _ in second_thoughts()),
        ("a boiling 1024² soup to 2,000", State(cells, RADIUS_TWO, INFINITE), 2000, ["tiles"]),
        ("a Life soup of 1024² to 2,000", State(cells, LIFE, INFINITE), 2000, both),
        ("the same to 30,000", State(cells, LIFE, INFINITE), 30_000, both),
        ("the same to 10^9", State(cells, LIFE, INFINITE), 10**9, ["hashlife"]),
    ]
    for name, state, generations, algorithms in jobs:
        best = dict.fromkeys(["auto", *algorithms], math.inf)
        for _ in range(3):
            for algorithm in best:
                best[algorithm] = min(best[algorithm], timed(state, generations, algorithm))
        better = min(algorithms, key=best.get)
        yield f"chosen automatically: {name}", f"the better engine, {better}", best["auto"] / best[better]


def memory_and_delay(mebibytes, name):
    """The process's growth over the cap, and the longest slice in seconds, through two fills of the cap."""
    import psutil

    TREE_MEMORY.nbytes = mebibytes * MIB
    boiling = State(soup(Rect(0, 0, 1024, 1024), 0.3, 1), RADIUS_TWO, INFINITE)
    state = boiling if name == BOILING else read(next(GOLLYS_PATTERNS.rglob(f"{name}.*"))).to_state()
    simulation, process = Simulation.from_state(state, "compiled", "hashlife"), psutil.Process()
    simulation.step(2)

    def fill_twice():
        longest = fills = held = 0
        while fills < 2:
            longest = max(longest, seconds(simulation.jump, 2**22))
            nodes = simulation._stepper.choice._engine._memory.store.used[0]
            fills, held = fills + (nodes < held), nodes
        return longest

    before = peak = process.memory_info().rss
    with ThreadPoolExecutor() as pool:
        job = pool.submit(fill_twice)
        while not wait([job], timeout=0.001).done:
            peak = max(peak, process.memory_info().rss)
    return (peak - before) / TREE_MEMORY.nbytes, job.result()
