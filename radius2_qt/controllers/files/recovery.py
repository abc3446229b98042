"""Brings stored tabs back: at the start those of earlier runs of the program, however they ended."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from radius2_qt.controllers.document import Document
from radius2_qt.controllers.files import opening
from radius2_qt.controllers.files.autosave import Autosave
from radius2_qt.controllers.files.milestones import StoredMilestone, rebuilt
from radius2_qt.controllers.files.opening import OPENING, Opened, Opener
from radius2_qt.controllers.files.tab_contents import needs_rule_file
from radius2_qt.controllers.files.tab_store import Role, StoredTab, StoredTabs, TabStore
from radius2_qt.controllers.notices import Notices
from radius2_qt.controllers.runtime.jobs import Jobs
from radius2_qt.controllers.source import DocumentFile, Source
from radius2_qt.controllers.unsaved import edit_generation
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.formats.common import b0
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.number_text import short_number
from radius2_qt.progress import ProgressCallback

#: This file exists while a copy's tabs are being read, so that a tab that crashes the program does so once.
_MARK = "restoring"
#: Of two files with the same generation, the newer has the role that is later here. None is the tab's own.
_PRECEDENCE = (None, Role.PASSED, Role.DRAWN, Role.EDITED)


@dataclass(frozen=True)
class _Read:
    timeline: Timeline[Any]
    #: The generation that the tab was showing.
    shown: int
    file: DocumentFile | None
    #: Where in the run the file is, if it was read.
    file_position: tuple[object, int] | None
    #: The files that could not be read, and why.
    damaged: dict[Path, Radius2Error]


_Found = list[tuple[Opened, Role | None]]


def _with_own_file(
    found: _Found, file: DocumentFile, progress: ProgressCallback
) -> tuple[_Found, DocumentFile | None]:
    """Under a rule table, the stored copy of the file's generation stands for it: that carries the table."""
    for index, (opened, role) in enumerate(found):
        if (
            role == Role.PASSED
            and opened.state.generation == file.generation
            and needs_rule_file(opened.state)
        ):
            return [*found[:index], (opened, None), *found[index + 1 :]], file
    try:
        own = opening.read(file.path, progress)
    except b0.AmbiguousB0Error:  # only an earlier release stored a tab as such a file
        if not file.is_unchanged:
            raise
        own = opening.read(file.path, progress, b0_meaning="literal")
    return [*found, (own, None)], file if file.is_unchanged else own.file


class Recovery:
    def __init__(
        self,
        workspace: Workspace,
        store: TabStore,
        autosave: Autosave,
        opener: Opener,
        jobs: Jobs,
        notices: Notices,
    ) -> None:
        self._workspace, self._store, self._autosave = workspace, store, autosave
        self._opener, self._jobs, self._notices = opener, jobs, notices

    def restore(self) -> None:
        doubtful = []
        for stored in self._store.claim_ended():
            if stored.tabs and self._store.path(stored.owner, _MARK).exists():
                doubtful.append(stored)
            else:
                self.bring_back(self._store, stored)

        def retry() -> None:
            for stored in doubtful:
                self.bring_back(self._store, stored)

        def discard() -> None:
            for stored in doubtful:
                self._autosave.supersede(self._store.files_of(stored.owner))

        if doubtful:
            self._notices.tell(
                "Radius Two stopped while it was bringing back your tabs, so it has not tried again. "
                "They are kept until you choose.",
                {"Try again": retry, "Discard them": discard},
            )

    def bring_back(self, store: TabStore, stored: StoredTabs) -> None:
        """Their files are deleted once the new tabs have been stored."""
        mark = store.path(stored.owner, _MARK)
        waiting, retried = list(stored.tabs), set[Path]()
        restored: dict[Document, bool] = {}  # whether each was the current tab
        show = self._workspace.show_later()

        def add(tab: StoredTab, read: _Read) -> None:
            restored[self._add(tab, read)] = tab.record.is_current
            for path, error in read.damaged.items():
                store.set_aside(path)
                self._notices.fail(error, about=f"Cannot bring back all of {excerpt(tab.record.title, 60)}")
            go_on(tab)

        def fail(tab: StoredTab, error: Exception) -> None:
            if isinstance(error, Radius2Error):
                for path in tab.patterns:
                    store.set_aside(path)
            else:  # cancelled, or short of memory: the next start tries again
                retried.update(tab.patterns)
            self._notices.fail(error, about=f"Cannot bring back {excerpt(tab.record.title, 60)}")
            go_on(tab)

        def go_on(tab: StoredTab) -> None:
            waiting.remove(tab)
            if not waiting:
                finish()

        def finish() -> None:
            if still_open := [document for document in restored if document in self._workspace.documents]:
                show(max(still_open, key=restored.__getitem__))
                if not stored.was_closed and self._notices.notice is None:
                    self._notices.tell("Radius Two was not closed last time. Your tabs and edits are back.")
            with suppress(OSError):
                mark.unlink(missing_ok=True)
            # The list of tabs stays for as long as any of their files does.
            patterns = {path for tab in stored.tabs for path in tab.patterns}
            self._autosave.supersede(patterns - retried if retried else store.files_of(stored.owner))

        with suppress(OSError):
            mark.touch()
        for tab in stored.tabs:
            work = partial(self._read, tab)
            self._jobs.start("Opening your tabs", work, partial(add, tab), partial(fail, tab), queue=OPENING)
        if not stored.tabs:
            finish()

    def _read(self, tab: StoredTab, progress: ProgressCallback) -> _Read:
        """It runs on a job's thread."""
        record, file = tab.record, tab.record.file
        found: _Found = []
        damaged = {}
        for path, role in tab.patterns.items():  # under B0, only earlier releases' files lack a mark
            try:
                found.append((opening.read(path, progress, b0_meaning="literal"), role))
            except Radius2Error as error:
                damaged[path] = error
        if file and not (found and (tab.is_unsaved or not file.is_unchanged)):
            found, file = _with_own_file(found, file, progress)
        if not found:
            raise next(iter(damaged.values()))
        shown = next((opened for opened, role in found if role == Role.SHOWN), None)
        steps = [(opened, role) for opened, role in found if role != Role.SHOWN]
        steps = steps or [(found[0][0], Role.PASSED)]
        steps.sort(key=lambda step: (step[0].state.generation, _PRECEDENCE.index(step[1])))
        first, last = steps[0][0].state, steps[-1][0].state
        # Its name and comments count, as the other files may have been written before they were changed.
        latest = max(steps, key=lambda step: (step[1] == Role.EDITED, step[1] is None))[0]
        source = Source(
            record.title, latest.info, record.soup, is_preview=record.is_preview, symmetry=record.symmetry
        )
        timeline, positions = rebuilt(
            self._workspace.document_type(first).make_world(first),
            source,
            [
                StoredMilestone(each.state, each.info, role in (Role.DRAWN, Role.EDITED))
                for each, role in steps
            ],
            shown.state if shown else None,
        )
        timeline.run = timeline.run.with_note_at(latest.state.generation, source)
        in_file = next((place for place, step in zip(positions, steps, strict=True) if not step[1]), None)
        generation = shown.state.generation if shown else last.generation
        return _Read(timeline, max(generation, first.generation), file, in_file, damaged)

    def _add(self, tab: StoredTab, read: _Read) -> Document:
        run, file = read.timeline.run, read.file
        if tab.record.is_lesson:
            return self._workspace.lessons.tab()
        if not tab.patterns and (document := self._opener.tab_of(file)):
            return document
        document = self._workspace.add_run(read.timeline)
        document.file = file
        if file and not tab.is_unsaved:
            document.record_file(file, run, run.events)
            document.file_position = read.file_position
        document.check_file()
        document.restore_camera(tab.record.camera)
        if read.shown != document.frame.generation:
            document.playback.seek(read.shown)
        document.changed.emit()
        if tab.is_unsaved and (edited := edit_generation(run)) != read.shown:
            document.notices.tell(
                f"You left this at generation {short_number(read.shown)}. "
                f"Your latest edit is at generation {short_number(edited)}.",
                {"Go to it": partial(document.playback.seek, edited)},
            )
        return document
