"""The cache's mechanism, mostly shown on a tiny kernel with a loader of its own."""

import importlib
import itertools
import os
import shutil
import signal
import sys
import time
from types import SimpleNamespace

import llvmlite
import numba
import pytest
from numba.core import event

from radius2_qt.errors import Radius2Error
from radius2_qt.model.engines.kernels import background, cache, compiling, loader
from radius2_qt.model.engines.kernels.levels import LEVELS

TINY = """
from radius2_qt.model.cells import tiles
from radius2_qt.model.engines.kernels.compiling import kernel

def warm_up():
    widen(1)

@kernel
def widen(count):
    return count * tiles.TILE
"""


@pytest.fixture
def caches(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "caches"))
    return tmp_path / "caches"


@pytest.fixture
def restart(tmp_path, caches, monkeypatch):
    """Gives a loader and the kernel's module, both as new as at a start of the program."""
    (tmp_path / "tiny_kernel.py").write_text(TINY)
    monkeypatch.syspath_prepend(tmp_path)

    def forget():
        sys.modules.pop("tiny_kernel", None)
        compiling._kernels.pop("tiny_kernel", None)

    def restart():
        forget()
        return loader.Loader("tiny_kernel"), importlib.import_module("tiny_kernel")

    yield restart
    forget()


def assert_reads_the_cache(restart):
    tiny, module = restart()
    with event.install_recorder("numba:compile") as compilations:
        assert tiny.load(cached_only=True)
        assert (module.widen(2), compilations.buffer) == (112, [])


def zero_a_block(path):
    data = path.read_bytes()
    path.write_bytes(data[:200] + bytes(2000) + data[2200:])


@pytest.mark.parametrize("damage", [zero_a_block, os.remove, lambda path: path.write_bytes(b"")])
def test_a_damaged_cache_is_never_read_and_is_rebuilt(damage, restart, caches):
    restart()[0].load()
    damage(next(caches.iterdir()))
    tiny, module = restart()
    assert not tiny.load(cached_only=True)
    assert (tiny.load(), module.widen(2)) == (True, 112)
    assert_reads_the_cache(restart)
    assert list(caches.iterdir()) == [tiny.cache()]


def test_writing_a_group_removes_all_but_the_last_two_of_its_other_files(restart, caches):
    caches.mkdir()
    names = ["kernels.b.kernel", "kernels.d.kernel", "other.a.kernel", "notes.txt"]
    for days_ahead, name in enumerate([*names[2:], "kernels.c.kernel", "kernels.a.kernel", *names[:2]]):
        (caches / name).touch()
        os.utime(caches / name, (time.time() + 86400 * days_ahead,) * 2)  # as if the clock had been put back
    tiny, _ = restart()
    tiny.load()
    assert {path.name for path in caches.iterdir()} == {*names, tiny.cache().name}
    assert_reads_the_cache(restart)


def test_with_nowhere_to_write_it_compiles_without_a_cache(restart, caches):
    caches.write_text("a file is in the way")
    tiny, module = restart()
    assert (tiny.load(), module.widen(2)) == (True, 112)


def test_ctrl_c_stops_a_compilation_and_the_next_load_succeeds(restart, caches, monkeypatch):
    tiny, module = restart()
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(module, "warm_up", lambda: (signal.raise_signal(signal.SIGINT), module.widen(1)))
        tiny.load()
    signal.signal(signal.SIGINT, usual)
    assert (tiny.is_loaded(), caches.exists()) == (False, False)
    assert tiny.load()
    assert_reads_the_cache(restart)


def test_a_process_forked_during_a_load_does_not_wait_for_it(restart):
    tiny, _ = restart()
    tiny._lock.acquire()
    tiny._after_fork()
    assert not tiny.try_load()
    with pytest.raises(Radius2Error, match="forked"):
        tiny.load()


@pytest.fixture
def installed(restart, caches, tmp_path, monkeypatch):
    """As an installer leaves it: a kernel for a level of processor, and its source in another place."""
    with monkeypatch.context() as patch:
        patch.setattr(
            numba.config, "CPU_NAME", "x86-64-v3"
        )  # these change only the key, once numba has begun
        patch.setattr(numba.config, "CPU_FEATURES", LEVELS["x86-64-v3"])
        restart()[0].load()
    monkeypatch.setattr(cache, "SHIPPED", caches.rename(tmp_path / "shipped"))
    (tmp_path / "elsewhere").mkdir()
    shutil.copyfile(tmp_path / "tiny_kernel.py", tmp_path / "elsewhere" / "tiny_kernel.py")
    monkeypatch.syspath_prepend(tmp_path / "elsewhere")


def test_an_installed_program_reads_the_kernel_that_it_carries(installed, restart, caches, monkeypatch):
    monkeypatch.setattr(numba.config, "CPU_FEATURES", LEVELS["x86-64-v3"] + ",+avx512f")
    assert_reads_the_cache(restart)
    assert not caches.exists()


def test_a_processor_below_the_shipped_level_compiles_its_own(installed, restart, caches, monkeypatch):
    monkeypatch.setattr(numba.config, "CPU_FEATURES", LEVELS["x86-64-v3"].replace("+avx2", "-avx2"))
    tiny, module = restart()
    assert not tiny.load(cached_only=True)
    assert (tiny.load(), module.widen(2), tiny.cache().parent) == (True, 112, caches)


@pytest.fixture
def requests(monkeypatch):
    """The kernels that the background is asked for. It compiles none, and each slice takes a second."""
    monkeypatch.delenv("RADIUS2_COMPILE")
    monkeypatch.setattr(loader, "time", SimpleNamespace(process_time=itertools.count().__next__))
    monkeypatch.setattr(background, "start", (names := []).append)
    return names


def test_work_goes_on_without_a_kernel_until_another_process_has_compiled_it(restart, requests):
    tiny, _ = restart()
    assert [tiny.try_load() for _ in range(3)] == [False] * 3
    assert set(requests) == {tiny.name}
    restart()[0].load()
    _, module = restart()
    assert (tiny.try_load(), len(module.widen.signatures)) == (True, 1)


def test_if_no_kernel_arrives_long_work_compiles_it_after_all(restart, requests):
    tiny, _ = restart()
    assert [tiny.try_load() for _ in range(99)].index(True) == 60


@pytest.mark.parametrize(
    ("owner", "name", "value"),
    [
        ("radius2_qt.model.engines.kernels.network", "OFF", 25),
        ("radius2_qt.model.engines.kernels.network", "REACH", 2),
        ("radius2_qt.model.engines.kernels.bounded", "TILE", 48),
        ("radius2_qt.model.engines.kernels.tile_table", "AROUND", (1, 2)),
        ("llvmlite.binding", "get_host_cpu_name", lambda: "another"),
        ("numba.core.codegen", "get_host_cpu_features", lambda: "+another"),
        ("numba.core.config", "CPU_NAME", "generic"),
        (numba.__name__, "__version__", "9"),
        (llvmlite.__name__, "__version__", "9"),
    ],
)
def test_the_key_covers_what_is_compiled_in(owner, name, value, monkeypatch):
    before = loader.cache()
    monkeypatch.setattr(f"{owner}.{name}", value)
    assert loader.cache() != before


def test_the_key_covers_a_constant_read_through_its_module(restart, monkeypatch):
    tiny, _ = restart()
    before = tiny.cache()
    monkeypatch.setattr("radius2_qt.model.cells.tiles.MAX_TILES", 7)  # which it does not use
    assert tiny.cache() == before
    monkeypatch.setattr("radius2_qt.model.cells.tiles.TILE", 48)
    assert tiny.cache() != before
