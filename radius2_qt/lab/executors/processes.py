"""Worker processes on this computer.

They are the standard library's, because a pool that starts its workers with `python -m`, as loky does, cannot
run in the installers' frozen programs.
"""

import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from types import ModuleType
from typing import Any, TypeVar

from radius2_qt.lab.executors.base import LabExecutor

T = TypeVar("T")

_hiding = threading.Lock()


class ProcessExecutor(ProcessPoolExecutor, LabExecutor):
    """A pool whose workers ignore Ctrl+C, are killed at shutdown, and end when this process does."""

    def __init__(self, processes: int) -> None:
        # Not forked: a copy of a process that has Qt and threads in it is not safe to run.
        super().__init__(processes, multiprocessing.get_context("spawn"), prepare_worker)
        self._worker_count = processes
        # Python has no public way to these two. It gains `kill_workers` only in 3.14.
        internals: Any = self
        self._workers = internals._processes
        self._result_writer = internals._result_queue._writer

    def worker_count(self) -> int:
        # The pool itself misses the death of a worker that was halfway through sending a result.
        if multiprocessing.connection.wait([worker.sentinel for worker in list(self._workers.values())], 0):
            raise BrokenProcessPool
        return self._worker_count

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with _interrupts_blocked(), _script_hidden():  # this is where the pool starts its workers
            return super().submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for worker in list(self._workers.values()):
            worker.kill()
        self._result_writer.close()  # or the pool could wait for ever for the rest of a half-sent result
        super().shutdown(wait, cancel_futures=cancel_futures)


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A child inherits this, so Ctrl+C cannot make it print a traceback while it is still importing."""
    if sys.platform == "win32":
        yield
    else:
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


@contextmanager
def _script_hidden() -> Iterator[None]:
    """A spawned worker first runs its parent's script, if `__main__` says where that is.

    No task needs it, and a script with no `if __name__ == "__main__"` would begin its experiment again.
    """
    with _hiding:
        script, stand_in = sys.modules["__main__"], ModuleType("__main__")
        vars(stand_in).update(vars(script), __spec__=None, __file__=None)
        try:
            sys.modules["__main__"] = stand_in
            yield
        finally:
            sys.modules["__main__"] = script


def prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)  # keeps the window responsive


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
