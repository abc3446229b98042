"""How long reading takes, against Golly's `bgolly` on the same files.

Each time is the best of several, taken in turns. Ours leaves out Python's start; bgolly's includes its own,
which is a few milliseconds.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from radius2_qt.formats.pattern import Info
from radius2_qt.formats.reading import read
from radius2_qt.formats.writing import write
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import LIFE
from radius2_qt.model.state import State
from tests.benchmarks.hashlife import GOLLYS_PATTERNS
from tests.benchmarks.timing import in_a_new_process, peak_mebibytes, seconds

#: By population: the side of a soup that is half alive, and how often it is read.
SOUPS = {"10^6": (1415, 3), "10^7": (4473, 2)}
FORMATS = {"RLE": ".rle", "gzipped RLE": ".rle.gz", "plaintext": ".cells", "Life 1.06": ".lif"}
#: Large macrocell files of Golly's, under Life and under rule tables.
REAL_FILES = {
    "demonoid-c512-hashlife-friendly.mc.gz": "HashLife",
    "metapixel-p216-gun.mc.gz": "HashLife",
    "linear-propagator-p237228340.mc.gz": "HashLife",
    "primes.mc": "RuleLoader",
    "Goucher-replicator.mc.gz": "RuleLoader",
}


def rows():
    """Yields (work, baseline, ratio), where the ratio is our time over the baseline's."""
    yield _largest()
    if shutil.which("bgolly"):
        yield from _against_golly()
        yield from _gollys_macrocell_files() if GOLLYS_PATTERNS.exists() else ()


def _largest():
    with tempfile.TemporaryDirectory() as folder:
        (large, peak), (small, _) = (
            _written_and_read(f"{folder}/{side}.rle", side) for side in (16_384, 4473)
        )
    work = f"read a 16,384² soup as RLE ({large:.1f} s, peak {peak:.0f} MiB)"
    return work, "our time a cell at 10^7 cells", large / small * (4473 / 16_384) ** 2


def _written_and_read(path, side):
    """Each in a process of its own: a child's peak memory starts at its parent's."""
    in_a_new_process(__name__, "write_soup", path, side)
    return in_a_new_process(__name__, "time_and_memory", path)


def write_soup(path, side):
    write(Path(path), State(soup(Rect(0, 0, side, side), 0.5, 1), LIFE, INFINITE), Info())


def time_and_memory(path):
    return seconds(read, Path(path)), peak_mebibytes()


def _against_golly():
    with tempfile.TemporaryDirectory() as folder:
        for population, (side, rounds) in SOUPS.items():
            cells = Cells.from_array(np.random.default_rng(1).integers(0, 2, (side, side), np.uint8))
            for name, path in _files(Path(folder), cells):
                assert read(path).live.at_origin() == cells
                algorithm = "HashLife" if path.suffix == ".mc" else "QuickLife"
                times = [(seconds(read, path), seconds(_bgolly, path, algorithm)) for _ in range(rounds)]
                ours, theirs = np.min(times, axis=0)
                yield f"read {population} cells of {name} ({ours:.2f} s)", "bgolly", float(ours / theirs)


def _gollys_macrocell_files():
    """They take milliseconds, so each has its best of fifteen."""
    for name, algorithm in REAL_FILES.items():
        path, rules = next(GOLLYS_PATTERNS.rglob(name)), f"{GOLLYS_PATTERNS.parent}/Rules/"
        times = [(seconds(read, path), seconds(_bgolly, path, algorithm, "-s", rules)) for _ in range(15)]
        ours, theirs = np.min(times, axis=0)
        yield f"read {name} ({1000 * ours:.1f} ms)", "bgolly", float(ours / theirs)


def _files(folder, cells):
    for name, extension in FORMATS.items():
        write(folder / f"soup{extension}", State(cells, LIFE, INFINITE), Info())
        yield name, folder / f"soup{extension}"
    _bgolly(folder / "soup.rle", "HashLife", "-o", folder / "soup.mc")
    yield "macrocell", folder / "soup.mc"


def _bgolly(path, algorithm, *options):
    command = ["bgolly", "-q", "-q", "-m", "0", "-a", algorithm, *options, path]
    subprocess.run(command, check=True, capture_output=True)
