"""Loads compiled kernels on demand. Importing this module does not import numba."""

import importlib
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from radius2_qt.errors import Radius2Error
from radius2_qt.model.engines.kernels import background
from radius2_qt.model.engines.kernels import cache as files
from radius2_qt.model.interrupts import uninterrupted

# All these are in seconds.
#: Work that takes longer than this without a kernel repays reading it from the cache.
WORTH_READING = 0.25
# Work that has gone on for this long without a kernel compiles it after all. That is longer than a slow
# machine takes to, so it cannot double the time of a job. While the background is at it, work waits longer.
_PATIENCE, _PATIENCE_WITH_HELP = 60, 240
_LONGEST_SLICE = 5  # more than this between two requests for a kernel was other work
_POLL = 0.2  # between two looks at the cache


class Loader:
    """The kernels of some modules, loaded together and with a cache of their own.

    Each module has a `warm_up()` that calls its `@kernel` functions, with the types that they will be given.
    """

    def __init__(self, *modules: str, name: str = "kernels") -> None:
        self.name, self._modules = name, modules
        self._lock = threading.Lock()
        self._is_loaded = False
        self._failure: str | None = None
        self._postponements = 0
        self._useless: set[tuple[Path, int]] = set()  # the cache's files, when it last had none that fitted
        self._asked_at: float | None = None
        self._waited = 0.0
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._after_fork)

    def is_loaded(self) -> bool:
        return self._is_loaded

    def load(self, *, cached_only: bool = False) -> bool:
        """Read the kernels from the cache, in a moment, or else compile them, in seconds.

        With `cached_only` it never compiles, and gives False if it would have had to.
        """
        if not self._is_loaded:
            self._load_once(cached_only)
        if self._failure is not None:
            raise Radius2Error(f"the compiled engine cannot load ({self._failure})")
        return self._is_loaded

    def is_postponed(self) -> bool:
        return self._postponements > 0

    def try_load(self, *, cached_only: bool = False) -> bool:
        """For work that can do without the kernels: says whether they are there. Ask again at each slice.

        It reads the cache. If they are not in it, and unless `cached_only`, the background compiles them.
        """
        if self._is_loaded or self._postponements:
            return self._is_loaded
        try:
            if cached_only or not background.is_allowed():
                return self.load(cached_only=cached_only)
            return self._load_without_waiting()
        except Radius2Error:
            return False

    def _load_without_waiting(self) -> bool:
        now, before = time.process_time(), self._asked_at
        if before is not None:
            if 0 <= now - before < _POLL:
                return False
            self._waited += min(max(0, now - before), _LONGEST_SLICE)
        self._asked_at = now
        if self.load(cached_only=True):
            return True
        patience = _PATIENCE_WITH_HELP if background.start(self.name) else _PATIENCE
        return self._waited >= patience and self.load()

    def give_up(self, reason: str) -> None:
        """Never try to load them."""
        self._failure = reason

    @contextmanager
    def postponed(self) -> Iterator[None]:
        """Keep `try_load` from loading them, while the window does that on a thread of its own."""
        self._postponements += 1
        try:
            yield
        finally:
            self._postponements -= 1

    def cache(self) -> Path:
        """The file that `load` reads, or else the one that it would write. Finding it imports numba."""
        candidates = self._candidates()
        return next(filter(files.read, candidates), candidates[0])

    def _candidates(self) -> list[Path]:
        """The user's own file, and then any that an installer may have brought."""
        from radius2_qt.model.engines.kernels.compiling import kernels_of
        from radius2_qt.model.engines.kernels.fingerprint import fingerprints, shipped_levels, this_processor

        keys = fingerprints(kernels_of(self._modules), [this_processor(), *shipped_levels()])
        own, *shipped = (files.file_name(self.name, key) for key in keys)
        return [files.user_folder() / own, *(files.SHIPPED / name for name in shipped)]

    @uninterrupted  # numba does not recover if it is stopped while it imports, or inside a call from LLVM
    def _load_once(self, cached_only: bool) -> None:
        with self._lock:
            if not self._is_loaded and self._failure is None:
                try:
                    self._is_loaded = self._read_or_compile(cached_only)
                except Exception as error:  # numba and LLVM fail in many ways, and numpy can always stand in
                    self._failure = f"{type(error).__name__}: {error}".splitlines()[0]

    def _read_or_compile(self, cached_only: bool) -> bool:
        stamps = files.stamps(self.name)
        if cached_only and stamps <= self._useless:  # known without the time that importing numba takes
            return False

        from radius2_qt.model.engines.kernels import compiling

        candidates, kernels = self._candidates(), compiling.kernels_of(self._modules)
        if code := next(filter(None, map(files.read, candidates)), None):
            compiling.install(code, kernels)
        elif cached_only:
            self._useless = stamps
            return False
        with compiling.interruptible():
            for name in self._modules:
                importlib.import_module(name).warm_up()
        if not code:
            with suppress(OSError):  # they are loaded, whether or not they can be kept
                files.remove_oldest(self.name)
                files.write(candidates[0], compiling.machine_code(kernels))
        return True

    def _after_fork(self) -> None:
        """A thread that was loading does not exist in the child, and will never release numba's locks."""
        if self._lock.locked() and not self._is_loaded:
            self._failure = "this process was forked while it was loading"
        self._lock = threading.Lock()


#: Everything that is compiled, in the order in which the background does it. Installers carry it all.
ALL: dict[str, Loader] = {}


def _group(name: str, *modules: str) -> Loader:
    ALL[name] = Loader(*(f"{__package__}.{module}" for module in modules), name=name)
    return ALL[name]


#: The kernels that step bounded fields and the plane, tile by tile.
TILES = _group("tiles", "bounded", "plane")
#: HashLife's, which only a long jump needs.
TREE = _group("hashlife", "node_store", "hashlife")
#: What those of the tiles and HashLife call under a rule table.
RULE_TABLES = _group("tables", "rule_table.entry")
#: That of Larger than Life on a square.
LARGER = _group("larger-than-life", "larger_squares")
#: Those that make a long census quick.
CENSUS = _group("census", "census.grid", "census.settled", "census.strands")

#: What the window gets ready, in order.
FOR_STEPPING = (TILES, TREE, RULE_TABLES, LARGER)

is_loaded = TILES.is_loaded
load = TILES.load
try_load = TILES.try_load
postponed = TILES.postponed
cache = TILES.cache
