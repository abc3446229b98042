"""What passes between the worker and the views."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from radius2_qt.formats.pattern import NO_INFO, Info
from radius2_qt.model.events import Run
from radius2_qt.model.forecast import Counts
from radius2_qt.model.timeline import Timeline


@dataclass(eq=False)
class Source:
    """Where a run came from. It follows the run through undo, and only the GUI thread looks inside."""

    title: str
    info: Info = NO_INFO
    path: Path | None = None
    #: The density and the seed, if the run began as a soup.
    soup: tuple[float, int] | None = None
    #: The run's `last_work` when it was last saved.
    saved: object = None


class Scene(Protocol):
    """What one kind of world shows of itself."""

    @property
    def rule(self) -> object: ...

    @property
    def field(self) -> object: ...

    @property
    def engine(self) -> str: ...


class Lens(Protocol):
    """A view's request for its next scenes. Its methods run on the worker's thread."""

    def catch_up(self, timeline: Timeline[Any]) -> bool:
        """Do a batch of any work that must come before a capture. True if none was left."""

    def capture(self, timeline: Timeline[Any]) -> Scene: ...


@dataclass(frozen=True)
class Frame:
    """A read-only view of the worker's present."""

    workspace: str
    scene: Scene
    generation: int
    counts: Counts
    run: Run
    playing: bool
    #: The generation being sought, and the fraction of the way there.
    seeking: tuple[int, float] | None
    #: Generations a second, as measured.
    rate: float
    undo: str | None
    redo: str | None
    #: How many commands it reflects.
    commands: int

    @property
    def source(self) -> Source:
        assert isinstance(self.run.note, Source)
        return self.run.note

    @property
    def is_unsaved(self) -> bool:
        return self.run.last_work is not self.source.saved
