"""Opening patterns, from wherever they come, each in a tab of its own."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from PySide6.QtCore import QObject, Signal

from radius2_qt import formats
from radius2_qt.controllers.document import Document
from radius2_qt.controllers.files.my_rules import keep_rule
from radius2_qt.controllers.files.recent import RecentFiles
from radius2_qt.controllers.notices import Choices, Notices
from radius2_qt.controllers.runtime.frame import source_of
from radius2_qt.controllers.runtime.jobs import Jobs, LatestJob
from radius2_qt.controllers.source import DocumentFile, Source, stamp_of
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.errors import DoesNotFitError, Radius2Error, excerpt
from radius2_qt.formats.common import b0
from radius2_qt.formats.common.labels import info_on
from radius2_qt.formats.common.rule_text import ForeignRuleError
from radius2_qt.formats.io.archive import ArchiveMember, SeveralPatternsError, resolved
from radius2_qt.formats.io.text import text_of_stream
from radius2_qt.formats.pattern import Info, Pattern
from radius2_qt.formats.png import OrdinaryImageError
from radius2_qt.model.field import INFINITE, Field
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.proposals.rule_table.rule_file import RuleFile
from radius2_qt.model.proposals.rule_table.search import missing_table
from radius2_qt.model.rule import Rule
from radius2_qt.model.state import State
from radius2_qt.model.world import Snapshot
from radius2_qt.progress import Cancelled, ProgressCallback

#: Files are read one at a time, so that their tabs come in the order asked for.
OPENING = "opening"
MOST_AT_ONCE = 50
_B0_MEANINGS: dict[b0.Meaning, str] = {
    "golly": "Open it as Golly does",
    "literal": "Open it as earlier releases did",
}

#: A file, one in an archive, or a text.
Origin = Path | ArchiveMember | str


@dataclass(frozen=True)
class Opened:
    """What has been read, ready for a tab."""

    state: Snapshot
    info: Info
    #: Sentences for the user about what was assumed or left out.
    notices: tuple[str, ...]
    file: DocumentFile | None
    #: The rule's file, if that was all there was.
    lone_rule: RuleFile | None = None


def read(
    origin: Origin,
    progress: ProgressCallback,
    rule: Rule | None = None,
    field: Field | None = None,
    b0_meaning: b0.Meaning | None = None,
) -> Opened:
    """Call it on a job's thread."""
    origin = resolved(origin) if isinstance(origin, Path) else origin
    stamp = stamp_of(origin) if isinstance(origin, Path) else ""
    pattern = formats.read(origin, rule=rule, b0_meaning=b0_meaning, progress=progress)
    state = pattern.to_state(field=field) if isinstance(pattern, Pattern) else pattern.state
    if isinstance(pattern, Pattern) and pattern.rule and pattern.is_partial and not pattern.planes:
        return Opened(state, pattern.info, pattern.notices, None, pattern.rule.file)
    # Under another rule or on another field it is not that file's pattern, and Save must not replace it.
    # Nor can a file that needed a choice under B0 stand for the tab at the next start.
    file = None
    if isinstance(origin, Path) and rule is None and field is None and b0_meaning is None:
        file = DocumentFile(origin, stamp, state.generation, is_partly_read=pattern.is_partial)
    info = (
        info_on(state, pattern) if isinstance(state, State) and isinstance(pattern, Pattern) else pattern.info
    )
    return Opened(state, info, tuple(pattern.notices), file)


class Opener(QObject):
    #: The path of a folder, or of a zip archive with several patterns, that the user has tried to open.
    browsing_wanted = Signal(object)
    #: The `ImageDraft` of an image that the user has tried to open, and that is no snapshot.
    image_read = Signal(object)

    def __init__(self, workspace: Workspace, jobs: Jobs, notices: Notices, recent: RecentFiles) -> None:
        super().__init__(workspace)
        self._workspace, self._jobs, self._notices, self._recent = workspace, jobs, notices, recent
        self._preview = LatestJob(jobs, OPENING)
        #: The table that the last file to fail had lacked, if any, and how to try again.
        self._failure: tuple[str, Callable[[], None]] | None = None

    def open_files(self, paths: Sequence[Path]) -> None:
        if len(paths) > MOST_AT_ONCE:
            self._notices.tell(f"At most {MOST_AT_ONCE} files open at once, and these are {len(paths):,}.")
            return
        self._notices.withdraw_error()
        for path in paths:
            if os.path.isdir(path):  # noqa: PTH112 (this one never raises)
                self.browsing_wanted.emit(path)
            elif path.suffix.lower() == ".toml":
                self._workspace.lessons.open(path)
            else:
                self._open(path.absolute(), path.name)

    def open_listed(self, origin: Path | ArchiveMember, title: str) -> None:
        """Open a file of the library's list. If it is being previewed, that tab becomes its own."""
        self._end_preview()
        self._open(origin, title)

    def preview(
        self, origin: Path | ArchiveMember, title: str, failed: Callable[[Exception], object]
    ) -> None:
        """Show a file in the tab of the last preview, cancelling any preview that is still being read."""

        def show(opened: Opened) -> None:
            if document := self._tab_with(origin, opened):
                self._workspace.show(document)
            else:
                source = Source(title, opened.info, is_preview=True, read_from=str(origin))
                _attach_file_and_notices(self._workspace.browse(opened.state, source), opened)

        def fail(error: Exception) -> None:
            if not isinstance(error, Cancelled):
                self._notices.remark(f"{excerpt(title, 60)} cannot run")
                failed(error)

        self._end_preview()
        self._notices.remark("")
        self._preview.start("Opening", partial(read, origin), show, fail)

    def open_stream(self, stream: BinaryIO, title: str) -> None:
        """Reads to its end at once: a job that waited on a pipe could not be cancelled."""
        try:
            self.open_text(text_of_stream(stream), title)
        except Radius2Error as error:
            self._notices.fail(error, about=f"Cannot open {title}")

    def open_text(self, text: str, title: str) -> None:
        self._notices.withdraw_error()
        self._open(text, title)

    def tab_of(self, file: DocumentFile | None) -> Document | None:
        """The document that already holds this very file, with no edits since."""
        for document in self._workspace.documents:
            if (
                file
                and document.file
                and (document.file.path, document.file.stamp) == (file.path, file.stamp)
                and not document.has_unsaved_work()
            ):
                return document
        return None

    def _tab_with(self, origin: Origin, opened: Opened) -> Document | None:
        """As `tab_of`, and for a file in an archive too."""
        if not isinstance(origin, ArchiveMember):
            return self.tab_of(opened.file)
        for document in self._workspace.documents:
            frame = document.frame
            is_same = frame.source.read_from == str(origin) and frame.run.origin.state == opened.state
            if is_same and document.can_start_over():
                return document
        return None

    def _keep_for_last_failure(self, file: RuleFile) -> bool:
        """Keep a rule. True if the last file that failed had lacked it, and will now be opened."""
        (lacked, retry), self._failure = self._failure or ("", lambda: None), None
        was_missing = lacked.lower() == file.name.lower()
        keep_rule(file, self._jobs, self._notices, retry if was_missing else lambda: None)
        return was_missing

    def _end_preview(self) -> None:
        self._notices.withdraw_error()
        self._preview.drop()

    def _open_image(self, path: Path) -> None:
        from radius2_qt.controllers.files.image_draft import ImageDraft
        from radius2_qt.formats.image import read_image

        self._jobs.start(
            "Opening",
            lambda _: (image := read_image(path), image.likely_tracing()),
            lambda made: self.image_read.emit(ImageDraft(path, *made, self._workspace, self._jobs)),
            partial(self._notices.fail, about=f"Cannot open {excerpt(path.name, 60)}"),
            queue=OPENING,
        )

    def _open(
        self,
        origin: Origin,
        title: str,
        rule: Rule | None = None,
        field: Field | None = None,
        b0_meaning: b0.Meaning | None = None,
    ) -> None:
        show_tab = self._workspace.show_later()

        def work(progress: ProgressCallback) -> tuple[Opened, Timeline[Any]]:
            """The run is begun here too, as a snapshot takes its last step again."""
            opened = read(origin, progress, rule, field, b0_meaning)
            source = Source(title, opened.info, read_from="" if isinstance(origin, str) else str(origin))
            return opened, self._workspace.document_type(opened.state).begin_run(opened.state, source)

        def show(made: tuple[Opened, Timeline[Any]]) -> None:
            opened, timeline = made
            if opened.lone_rule and self._keep_for_last_failure(opened.lone_rule):
                return
            document = self._tab_with(origin, opened)
            if document is None:
                document = self._workspace.add(opened.state, source_of(timeline.run), timeline)
                _attach_file_and_notices(document, opened)
            document.is_pinned = True
            show_tab(document)
            if isinstance(origin, Path):
                self._recent.add(origin)

        def fail(error: Exception) -> None:
            if isinstance(error, SeveralPatternsError):
                self.browsing_wanted.emit(origin)
                return
            if isinstance(error, OrdinaryImageError) and isinstance(origin, Path):
                self._open_image(origin)
                return
            self._failure = missing_table(error), partial(self._open, origin, title, rule, field, b0_meaning)
            choices: Choices = {}
            if isinstance(error, ForeignRuleError) and rule is None:
                choices["Open its cells under the current rule"] = lambda: self._open(
                    origin, title, self._workspace.last_rule()
                )
            if isinstance(error, DoesNotFitError):
                choices["Open it on the infinite plane"] = partial(
                    self._open, origin, title, rule, INFINITE, b0_meaning
                )
            if isinstance(error, b0.AmbiguousB0Error):
                choices = {
                    text: partial(self._open, origin, title, rule, field, meaning)
                    for meaning, text in _B0_MEANINGS.items()
                }
            names_the_file = isinstance(error.__cause__, OSError)
            self._notices.fail(error, choices, "" if names_the_file else f"Cannot open {excerpt(title, 60)}")

        self._jobs.start("Opening", work, show, fail, queue=OPENING)


def _attach_file_and_notices(document: Document, opened: Opened) -> None:
    """Give a document that has just taken the pattern its file and its notices."""
    if opened.file:
        document.record_file(opened.file, document.frame.run)
    if opened.notices:
        document.notices.tell(" ".join(opened.notices))
