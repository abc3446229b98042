"""What has to be stored of a tab, for it to come back as it is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from radius2_qt.controllers.document import Document
from radius2_qt.controllers.files.milestones import last_event_at, milestones, state_at
from radius2_qt.controllers.files.tab_store import Role, TabRecord, remove_pattern
from radius2_qt.controllers.runtime.frame import source_of
from radius2_qt.model.history.run import Run
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.state import State
from radius2_qt.model.world import Snapshot
from radius2_qt.progress import ProgressCallback


@dataclass(frozen=True)
class StoredPattern:
    """One generation of a run, which is stored as an ordinary pattern file."""

    kind: type[Document]
    key: str
    role: Role
    run: Run
    generation: int
    last_event: object

    @property
    def name(self) -> str:
        """A tab has one edited and one shown file, and may have many of the others."""
        number = "" if self.role in (Role.EDITED, Role.SHOWN) else f".{self.generation % 10**18}"
        return f"{self.key}{number}.{self.role}.{next(iter(self.kind.FORMATS))}"

    @property
    def version(self) -> object:
        """The file is written again when this changes."""
        return self.last_event, self.generation, source_of(self.run).info

    def write(self, path: Path, timeline: Timeline[Any], progress: ProgressCallback) -> None:
        """The timeline stays where it is."""
        if self.role == Role.SHOWN:
            state = timeline.world.state()
        else:
            state = state_at(timeline.fork(), self.run, self.generation, progress)
        written = path.with_suffix(f".{self.kind.format_for(state)}")
        self.kind.write(written, state, source_of(self.run, state.generation).info, progress)
        remove_pattern(path, but=written)


@dataclass(frozen=True)
class TabContents:
    #: The tab's own, and then one for each future with unsaved edits that it has replaced.
    records: list[TabRecord]
    patterns: list[StoredPattern]


def contents_of(document: Document, key: str, *, is_current: bool = False) -> TabContents:
    records, patterns = [record_of(document, key, is_current=is_current)], list(_patterns(document, key))
    for number, entry in enumerate(reversed(document.saved.replaced(document.frame))):
        records.append(record := TabRecord(f"{key}r{number}", f"Replaced edits of {document.title}"))
        drawn = [
            each for each in milestones(entry.run) if each.is_drawn and each.generation > entry.generation
        ]
        for each in drawn:
            role = Role.EDITED if each is drawn[-1] else Role.DRAWN
            patterns.append(
                StoredPattern(type(document), record.key, role, entry.run, each.generation, each.last_event)
            )
    return TabContents(records, patterns)


def record_of(document: Document, key: str, *, is_current: bool = False) -> TabRecord:
    frame, file, saved = document.frame, document.file, document.saved
    if file and (saved.has_file_other_pattern(frame.run) or saved.has_file_replaced_edits(frame)):
        file = replace(file, stamp="")  # so that Save still asks before it replaces what is there
    return TabRecord(
        key,
        document.title,
        None if frame.run.events else frame.source.soup,  # an edited soup is not what its seed gives
        document.is_preview,
        is_current,
        file,
        document.camera_settings(),
        document.RESTORES_ITSELF,
        frame.source.symmetry,
    )


def needs_rule_file(state: Snapshot) -> bool:
    return isinstance(state, State) and state.rule.proposal.file is not None


def _patterns(document: Document, key: str) -> Iterator[StoredPattern]:
    """The run's milestones, less one that the tab's own file holds, and the generation on show."""
    frame, run = document.frame, document.frame.run
    roles = {
        (each.last_event, each.generation): Role.DRAWN if each.is_drawn else Role.PASSED
        for each in milestones(run)
    }
    held = set(roles)
    if document.is_unsaved:
        generation = document.work_generation(run)
        held.add(position := (last_event_at(run, generation), generation))
        roles[position] = Role.EDITED
    elif document.file_position:
        held.add(document.file_position)
        if not needs_rule_file(run.origin.state):  # which could be gone when the tab's own file is read again
            roles.pop(document.file_position, None)
    shown = frame.last_event, frame.generation
    if shown not in held or frame.generation < max(generation for _, generation in held):
        yield StoredPattern(type(document), key, Role.SHOWN, run, frame.generation, frame.last_event)
    for (last_event, generation), role in roles.items():
        yield StoredPattern(type(document), key, role, run, generation, last_event)
