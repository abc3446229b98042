"""A disk that fills and a program that is killed, and what must outlast each."""

import os
import pickle
import shutil
import signal
import time
from contextlib import suppress
from functools import partial

from PIL import Image

from radius2_qt.controllers.files import opening
from radius2_qt.controllers.files.milestones import last_event_at, state_at
from radius2_qt.errors import Radius2Error
from radius2_qt.progress import ignore_progress

_LARGEST_DISK = 2**31
SAFE_AFTER = 15  # seconds after which an edit must have been stored
_PATTERNS = (".rle", ".mc", ".cells", ".lif", ".rle3")


class SmallDisk:
    """Fills the file system that `folder` is on for a few seconds, now and then."""

    def __init__(self, folder, session, faults, made, chance):
        if shutil.disk_usage(folder).total > _LARGEST_DISK:
            raise SystemExit(f"{folder} is not on a disk of 2 GiB or less")
        self._folder, self._ballast, self._session = folder, folder / "ballast", session
        self._faults, self._made, self._chance = faults, made, chance
        self._next_change = time.monotonic() + chance.uniform(5, 30)

    @property
    def is_full(self):
        return self._ballast.exists()

    def tick(self):
        if time.monotonic() > self._next_change:
            self.empty() if self.is_full else self._fill()
            self._next_change = time.monotonic() + self._chance.uniform(
                *(3, 12) if self.is_full else (20, 90)
            )

    def empty(self):
        """The files that were saved over meanwhile must be whole, and the tabs must be stored again."""
        if not self.is_full:
            return
        self._ballast.unlink()
        self._made["full disks"] += 1
        for path in self._folder.glob("out.*"):
            try:
                if path.suffix in _PATTERNS:
                    opening.read(path, ignore_progress)
                elif path.suffix in (".png", ".gif"):
                    Image.open(path).verify()
            except (Radius2Error, OSError, SyntaxError) as error:
                self._faults.append(f"{path.name} is damaged after a full disk: {error}")
        if not self._session.save_now():
            self._faults.append("the tabs cannot be stored, though the disk has room again")

    def _fill(self):
        room = shutil.disk_usage(self._folder).free - self._chance.choice([0, 0, 8_000, 100_000])
        with self._ballast.open("wb") as file, suppress(OSError):
            os.posix_fallocate(file.fileno(), 0, room)


class Killer:
    """Notes in `ledger` the edits that should be on disk when it kills the process, for the next to find."""

    def __init__(self, ledger, workspace, faults, made):
        self._ledger, self._workspace, self._faults, self._made = ledger, workspace, faults, made
        #: By document: its latest unsaved edit, since when it has been that, and the state that it made.
        self._edits = {}

    def watch(self, *, can_store):
        edits, self._edits = self._edits, {}
        for document in self._workspace.documents if can_store else ():
            if document.is_unsaved:
                run = document.frame.run
                place = last_event_at(run, generation := document.work_generation(run)), generation
                if document not in edits or edits[document][0] != place:
                    edits[document] = place, time.monotonic(), _request_state(document, generation)
                self._edits[document] = edits[document]

    def kill(self):
        owed = [
            (document.title, state.result())
            for document, (_, since, state) in self._edits.items()
            if time.monotonic() - since > SAFE_AFTER and state.done() and not state.exception()
        ]
        self._ledger.write_bytes(pickle.dumps((owed, self._faults, self._made)))
        os.kill(os.getpid(), signal.SIGKILL)

    def check_restored(self):
        """It also takes over the last process's faults and counts."""
        if not self._ledger.exists():
            return
        owed, faults, made = pickle.loads(self._ledger.read_bytes())
        self._faults += faults
        self._made.update(made, kills=1)
        for title, state in owed:
            self._made["edits sought after a kill"] += 1
            if not any(
                _request_state(document, state.generation).result() == state
                for document in self._workspace.documents
                if document.frame.run.start <= state.generation <= document.frame.run.end
                if document.is_unsaved
            ):
                self._faults.append(f"the edit of {title} at {state.generation} was lost in a kill")


def _request_state(document, generation):
    work = partial(_state_at, document.frame.run, generation)
    return document.playback.request(work, None, lambda _: None)


def _state_at(run, generation, timeline):
    return state_at(timeline.fork(), run, generation, ignore_progress)
