"""Runs a script in a process of its own, which can be ended whatever the script is doing.

The process is another copy of this program, so an installed one needs no separate Python.
"""

import io
import multiprocessing
import os
import sys
import threading
import traceback
from collections.abc import Callable
from itertools import dropwhile, takewhile
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType

from radius2_qt.api.tab import TabCopy, open_tab, tab_as_left
from radius2_qt.assets import resource
from radius2_qt.errors import Radius2Error
from radius2_qt.formats.common.notes import info_text
from radius2_qt.lab.executors.processes import prepare_worker
from radius2_qt.progress import CancelCheck

_POLL_SECONDS = 0.05
# As tracebacks spell it. In an installed program that is not the folder of `__file__`.
_PACKAGE = str(Path(open_tab.__code__.co_filename).parents[1]) + os.sep


def run_script(
    path: Path, contents: TabCopy, write: Callable[[str], object], check_cancel: CancelCheck
) -> TabCopy:
    """The tab as the script leaves it. `write` is given what it prints, and its traceback."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_run, args=(path.absolute(), contents, sender))
    with receiver:
        with sender:
            process.start()
        try:
            while True:
                check_cancel()
                match receiver.recv() if receiver.poll(_POLL_SECONDS) else "":
                    case str(text):
                        write(text)
                    case TabCopy() as result:
                        process.join(1)  # for it to flush any files that the script left open
                        return result
                    case _:
                        raise Radius2Error("it failed")
        except (EOFError, OSError):
            raise Radius2Error("its process ended early") from None
        finally:
            process.kill()
            process.join()


class _Output(io.TextIOBase):
    def __init__(self, sender: Connection) -> None:
        self._sender, self._lock = sender, threading.Lock()

    def write(self, text: str, /) -> int:
        self.send("" + text)  # as with a real file, anything but text raises TypeError
        return len(text)

    def send(self, message: str | TabCopy | None) -> None:
        with self._lock:
            self._sender.send(message)


def _run(path: Path, contents: TabCopy, sender: Connection) -> None:
    prepare_worker()
    sys.stdout = sys.stderr = output = _Output(sender)
    try:
        open_tab(contents)
        _execute(path)
        result = tab_as_left()
        info_text(result.info, "#N ", "#O ", "#C ")  # refuses words that the tab could never save
        output.send(result)
    except SystemExit as ending:
        output.write(f"Exit status {ending}\n" if isinstance(ending.code, int) else f"{ending}\n")
        output.send(None)
    except BaseException as error:
        output.write(_report(error, path))
        output.send(None)


def _report(error: BaseException, path: Path) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = dropwhile(lambda frame: frame.filename != str(path), report.stack)
    if isinstance(error, Radius2Error):  # it names its cause, so the frames below the script add nothing
        if path.parent == resource("scripts"):  # nor does a script that the user did not write
            return f"{error}\n"
        report.stack[1:] = takewhile(lambda frame: not frame.filename.startswith(_PACKAGE), report.stack[1:])
    return "".join(report.format())


def _execute(path: Path) -> None:
    os.chdir(path.parent)
    sys.path.insert(0, str(path.parent))
    sys.argv = [str(path)]
    script = sys.modules["__main__"] = ModuleType("__main__")
    script.__file__ = str(path)
    try:
        # Not runpy, which first offers the path to the import hooks: a frozen program has its own.
        exec(compile(path.read_bytes(), path, "exec"), vars(script))
    except SystemExit as ending:
        if ending.code:
            raise
