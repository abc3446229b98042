"""Drives the real window at full speed with seeded random actions, and never waits for the worker.

    python -m tests.benchmarks.endurance --minutes 60 --kills 10 --disk /mnt/small

It fails on an exception, a Qt warning, a hang, a tab that differs from a plain replay or from the oracle, an
edit that vanishes, closed tabs that stay in memory, or memory that keeps rising once the history is full.
"""

import argparse
import multiprocessing
import random
import signal
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.endurance.run import endure

_SECONDS_BEFORE_A_KILL = (20, 60)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--minutes", type=float, default=0, help="run for this long")
    parser.add_argument("--actions", type=int, default=500, help="or for this many actions")
    parser.add_argument("--kills", type=int, default=0, help="first start and kill the program so often")
    parser.add_argument("--disk", help="a small file system of its own, such as a tmpfs, to use and to fill")
    parser.add_argument("--seed", type=int, default=1)
    request = parser.parse_args()
    chance = random.Random(request.seed)
    with tempfile.TemporaryDirectory(dir=request.disk) as folder, tempfile.TemporaryDirectory() as aside:
        place = request, Path(folder), Path(aside) / "ledger"
        for _ in range(request.kills):
            victim = multiprocessing.get_context("spawn").Process(
                target=endure, args=(*place, chance.getrandbits(32), chance.uniform(*_SECONDS_BEFORE_A_KILL))
            )
            victim.start()
            victim.join()
            if victim.exitcode != -signal.SIGKILL:
                return f"the program ended by itself, with status {victim.exitcode}"
        faults = endure(*place, request.seed)
    print(*dict.fromkeys(faults), f"{len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
