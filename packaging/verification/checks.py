"""Expecting things, waiting for them, and noticing which files changed."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from installers.product import SIZE_LIMIT
from installers.tools import Stop

PATIENCE = 600  # seconds; only a failure takes this long, even on a slow and busy host

T = TypeVar("T")
Snapshot = dict[Path, tuple[int, int]]


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Stop(otherwise)


def expect_none(paths: Iterable[Path], what: str) -> None:
    found = sorted(map(str, paths))
    expect(not found, f"{what} ({len(found)} in all):\n  " + "\n  ".join(found[:20]))


def expect_installer(path: Path, system: str) -> None:
    expect(path.is_file(), f"{path} does not exist: run `python3 packaging/build.py {system}` first")
    size = path.stat().st_size
    expect(size <= SIZE_LIMIT, f"{path.name} is {size / 2**20:.1f} MiB, over {SIZE_LIMIT // 2**20} MiB")


def wait_for(what: str, probe: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        expect(time.monotonic() < deadline, f"waited {PATIENCE} s in vain for {what}")
        time.sleep(0.2)
    return found


def snapshot(*folders: Path) -> Snapshot:
    """The size and the time of change of everything in `folders`."""
    states = {path: path.lstat() for folder in folders for path in folder.rglob("*")}
    return {path: (state.st_size, state.st_mtime_ns) for path, state in states.items()}


def changed(before: Snapshot, after: Snapshot) -> list[Path]:
    return [path for path in before | after if before.get(path) != after.get(path)]
