"""The folder in which open tabs are kept, for the next start or for recovery.

Each running copy of the program has an id, which begins the names of its files, and holds `<id>.lock`.
Files whose lock can be taken belong to a copy that has ended.

    <id>.<key>.edited.rle      the ordinary pattern files of the tab with that key, which `Role` explains.
    <id>.<key>.<n>.drawn.rle   They may be .mc or .rle3 too, and n is a generation. What the tab showed
    <id>.<key>.<n>.passed.rle  is left out if it is the last of the others, or the tab's own file.
    <id>.<key>.shown.rle
    <id>.tabs.json             `version`, whether the user `closed` the program, and a `TabRecord` for each
                               tab. Tabs come back even if this list is lost.
    <id>.restoring             Its tabs are being read. If that ends the program, the next start asks first.
"""

import json
import math
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile

from radius2_qt.controllers.source import DocumentFile
from radius2_qt.formats.io import safe_write

VERSION = 1
LIST, _DAMAGED = "tabs.json", ".damaged"


class Role(StrEnum):
    """What a tab's pattern file holds. It is the last word of the file's stem."""

    #: The work that Save would write. A tab that has this file is unsaved.
    EDITED = "edited"
    #: Any other generation at which cells were edited.
    DRAWN = "drawn"
    #: The start of the run, or a generation at which its rule or its field was changed.
    PASSED = "passed"
    SHOWN = "shown"


#: Release 1.0 stored `<id>.field.rle` and `<id>.cube.rle3`.
_ROLES = {role.value: role for role in Role} | {"field": Role.EDITED, "cube": Role.EDITED}


@dataclass(frozen=True)
class TabRecord:
    """What is stored of a tab besides its cells."""

    key: str
    title: str = "Recovered field"
    soup: tuple[float, int] | None = None
    is_preview: bool = False
    is_current: bool = False
    file: DocumentFile | None = None
    camera: dict[str, float] = field(default_factory=dict)
    #: The tab of the lessons, which finds its own place again.
    is_lesson: bool = False
    #: The name of its soup's symmetry.
    symmetry: str = ""


@dataclass(frozen=True)
class StoredTab:
    record: TabRecord
    patterns: dict[Path, Role]

    @property
    def is_unsaved(self) -> bool:
        return Role.EDITED in self.patterns.values()


@dataclass(frozen=True)
class StoredTabs:
    """What one copy of the program left."""

    owner: str
    tabs: list[StoredTab]
    #: It was closed normally, so the user was asked about every unsaved edit.
    was_closed: bool


class TabStore:
    def __init__(self, folder: Path) -> None:
        self._folder, self._id = folder, uuid.uuid4().hex
        self._locks: dict[str, QLockFile] = {}

    @property
    def list_path(self) -> Path:
        return self.own_path(LIST)

    def path(self, owner: str, name: str) -> Path:
        return self._folder / f"{owner}.{name}"

    def own_path(self, name: str) -> Path:
        return self.path(self._id, name)

    def make_folder(self) -> None:
        with suppress(OSError):  # writing will fail too, and name the cause
            self._folder.mkdir(parents=True, exist_ok=True)

    def prepare(self) -> None:
        """Call this before writing."""
        self.make_folder()
        self._lock(self._id)

    def owners(self) -> list[str]:
        """The ids that have files, the one with the oldest first."""
        times = {}
        for path in self._paths():
            owner = path.name.partition(".")[0]
            if owner and path.suffix != _DAMAGED:
                with suppress(OSError):
                    times[owner] = path.stat().st_mtime
        return sorted(times, key=times.__getitem__)

    def claim_ended(self) -> list[StoredTabs]:
        """What other copies left when they ended, the oldest first. No other copy can then claim it."""
        safe_write.remove_leftovers(self._folder)
        others = [owner for owner in self.owners() if owner not in (self._id, *self._locks)]
        return [self.read(owner) for owner in others if self._lock(owner) or self._has_ended(owner)]

    def owners_with(self, role: Role) -> set[str]:
        return {path.name.partition(".")[0] for path in self._paths() if _role_of(path) == role}

    def files_of(self, owner: str) -> list[Path]:
        paths = [path for path in self._paths() if path.name.startswith(f"{owner}.")]
        return [path for path in paths if path.suffix not in (".lock", _DAMAGED)]

    def size_of(self, owner: str) -> int:
        with suppress(OSError):
            return sum(path.stat().st_size for path in self.files_of(owner))
        return 0

    def set_aside(self, path: Path) -> None:
        """Keep a file that cannot be read, under a name that is not tried again."""
        with suppress(OSError):
            path.replace(path.with_name(path.name + _DAMAGED))

    def release(self) -> None:
        while self._locks:
            self._locks.popitem()[1].unlock()

    def _lock(self, owner: str) -> bool:
        if owner not in self._locks:
            lock = QLockFile(str(self.path(owner, "lock")))
            lock.setStaleLockTime(0)  # stale only if its process is gone, however old it is
            if lock.tryLock(0):
                self._locks[owner] = lock
        return owner in self._locks

    def _has_ended(self, owner: str) -> bool:
        """For when no lock can be made, as on a full disk. A running copy's lock file cannot be removed."""
        path = self.path(owner, "lock")
        is_writable = self._lock(self._id)
        return not path.exists() or (not is_writable and QLockFile(str(path)).removeStaleLockFile())

    def _paths(self) -> list[Path]:
        with suppress(OSError):
            return sorted(self._folder.iterdir())
        return []

    def read(self, owner: str) -> StoredTabs:
        """A pattern file that the list does not name comes back too, so no edit depends on the list."""
        records, was_closed = [], False
        with suppress(
            OSError, ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError
        ):
            stored = json.loads(self.path(owner, LIST).read_bytes())
            records, was_closed = [_record(tab) for tab in stored["tabs"]], stored["closed"] is True
        patterns: dict[str, dict[Path, Role]] = {}
        for path in self.files_of(owner):
            if role := _role_of(path):
                patterns.setdefault(path.name.split(".")[1], {})[path] = role
        listed = {record.key for record in records}
        records += [TabRecord(key) for key in patterns if key not in listed]
        tabs = [StoredTab(record, patterns.get(record.key, {})) for record in records]
        return StoredTabs(owner, [tab for tab in tabs if tab.patterns or tab.record.file], was_closed)


def _role_of(path: Path) -> Role | None:
    return _ROLES.get(Path(path.stem).suffix[1:])


def remove_pattern(path: Path, but: Path | None = None) -> None:
    """An `.rle` file may have been written as `.mc` instead, so this removes both."""
    for each in {path, path.with_suffix(".mc") if path.suffix == ".rle" else path} - {but}:
        with suppress(OSError):
            each.unlink(missing_ok=True)


def list_bytes(records: list[TabRecord], *, is_closed: bool) -> bytes:
    tabs = [
        vars(record) | {"file": record.file and vars(record.file) | {"path": str(record.file.path)}}
        for record in records
    ]
    return json.dumps({"version": VERSION, "closed": is_closed, "tabs": tabs}, indent=1).encode()


def _record(tab: dict[str, Any]) -> TabRecord:
    file, soup = tab["file"], tab["soup"]
    return TabRecord(
        str(tab["key"]),
        str(tab["title"]),
        (float(soup[0]), int(soup[1])) if soup else None,
        bool(tab["is_preview"]),
        bool(tab["is_current"]),
        DocumentFile(
            Path(file["path"]),
            str(file["stamp"]),
            int(file["generation"]),
            bool(file["is_saved_here"]),
            bool(file.get("is_partly_read")),
        )
        if file
        else None,
        {name: value for name, value in tab["camera"].items() if type(value) is int or math.isfinite(value)},
        tab.get("is_lesson") is True,
        str(tab.get("symmetry", "")),
    )
