"""What will come of the floating paste or the dragged selection, worked out while it moves."""

import time
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal, Slot

from radius2_qt.analysis.placement.outcome import Goal, PasteOutcome
from radius2_qt.caching import cached_property
from radius2_qt.controllers.field.compare import Compare
from radius2_qt.controllers.field.editor import Editor
from radius2_qt.controllers.field.paste import Ghost
from radius2_qt.controllers.runtime.jobs import Jobs, LatestJob
from radius2_qt.controllers.runtime.playback import Playback
from radius2_qt.controllers.wording import cause_of
from radius2_qt.errors import DoesNotFitError, Radius2Error
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.conversion import check_keeps_states
from radius2_qt.model.edits import PasteMode
from radius2_qt.model.history.comparison import Comparison
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.progress import Cancelled, ProgressCallback, never_cancel

if TYPE_CHECKING:
    from radius2_qt.analysis.placement.search import Placement, PlacementSearch
    from radius2_qt.analysis.placement.trial import Paste, Site, Trial

_FIRST_ANSWER, _LATER_ANSWERS = 0.06, 1.0  # seconds of running ahead, after which what is known is shown
_PAUSE = "Pause the run to see what will come of it"


class Preview(NamedTuple):
    """For one half of the view. It has no text until there is an answer."""

    text: str = ""
    detail: str = ""
    outcome: PasteOutcome | None = None
    #: There is no outcome here, nor in any other place.
    is_hopeless: bool = False


class _Moment(NamedTuple):
    """What tells one state of the field from another."""

    last_event: object
    generation: int
    comparison: Comparison | None
    lifted_from: Rect | None


class _Question(NamedTuple):
    #: None while the run is going on.
    moment: _Moment | None
    ghost: Ghost
    mode: PasteMode


@dataclass(eq=False)
class _Half:
    """The field, or its twin in Compare. Only jobs use it, one at a time."""

    state: State
    lifted_from: Rect | None

    @cached_property
    def site(self) -> "Site":
        from radius2_qt.analysis.placement.trial import Site

        planes, rect = self.state.planes, self.lifted_from
        return Site(replace(self.state, planes=planes ^ planes.cropped(rect)) if rect else self.state)

    def paste(self, question: _Question) -> "Paste":
        from radius2_qt.analysis.placement.trial import Paste

        ghost, start = question.ghost, self.lifted_from
        if start:  # each half of Compare moves its own cells
            own = self.state.planes.cropped(start)
            return Paste(own.moved(ghost.rect.x - start.x, ghost.rect.y - start.y))
        return Paste(ghost.placed, question.mode, ghost.rule)


class _Answer:
    """Takes one question further with each job."""

    def __init__(self, halves: list[_Half], question: _Question) -> None:
        self._halves, self._question = halves, question
        self._trials: dict[_Half, Trial] = {}
        self._previews: dict[_Half, Preview] = {}
        self._unfinished = list(halves)

    def work(self, progress: ProgressCallback) -> tuple[list[Preview], bool]:
        """The previews so far, and whether there is more to learn."""
        seconds = (_LATER_ANSWERS if self._previews else _FIRST_ANSWER) / len(self._unfinished)
        for half in list(self._unfinished):
            try:
                self._previews[half], goes_on = self._look_ahead(half, seconds, progress)
            except Radius2Error as error:
                self._previews[half], goes_on = _refusal(error), False
            if not goes_on:
                self._unfinished.remove(half)
        return [self._previews[half] for half in self._halves], bool(self._unfinished)

    def _look_ahead(self, half: _Half, seconds: float, progress: ProgressCallback) -> tuple[Preview, bool]:
        from radius2_qt.analysis.placement.trial import Trial

        check_cancel, ghost = partial(progress, 0), self._question.ghost
        check_cancel()
        if half not in self._trials:
            if half is self._halves[0]:
                check_keeps_states(ghost.planes, ghost.rule, half.state.rule)
            self._trials[half] = Trial(half.site, half.paste(self._question), check_cancel)
        trial, until = self._trials[half], time.monotonic() + seconds
        trial.check_cancel = check_cancel
        while (goes_on := trial.go_on()) and time.monotonic() < until:
            pass
        outcome = trial.outcome()
        return Preview(outcome.sentence, "Looking further…" if goes_on else outcome.caveat, outcome), goes_on


class OutcomePreview(QObject):
    """The previews are dropped in the same call that moves the paste or shows another field."""

    changed = Signal()

    def __init__(
        self, editor: Editor, playback: Playback, compare: Compare, jobs: Jobs, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._editor, self._playback, self._compare = editor, playback, compare
        self._job = LatestJob(jobs, queue=f"outcome {id(self)}")
        self._is_wanted = True
        #: For the field, and then for its twin. Empty when there is nothing to show.
        self.previews: list[Preview] = []
        self._question: _Question | None = None
        self._moment: _Moment | None = None
        self._halves: list[_Half] = []
        #: A search that has been asked for, the one that led to the present question, and how the last ended.
        self._goal: Goal | None = None
        self._search: PlacementSearch | None = None
        self._remark = ""
        self._steps_at_search = 0  # by which the paste had been stepped when the search began
        for signal in (editor.changed, playback.framed, compare.changed):
            signal.connect(self._follow)

    def set_wanted(self, is_wanted: bool) -> None:
        if is_wanted != self._is_wanted:
            self._is_wanted = is_wanted
            self._begin()

    def go_to_next(self, goal: Goal) -> None:
        """Move the paste to the next nearby placement with that result."""
        if self._question and self._editor.paste.ghost and goal != self._goal:
            self._goal, self._remark = goal, ""
            self._begin()

    def shut_down(self) -> None:
        self._job.drop()
        self._question = self._moment = None

    @Slot()
    def _follow(self) -> None:
        editor, frame, question = self._editor, self._playback.frame, None
        if ghost := editor.ghost:
            start, comparison = editor.lifted_from, self._compare.comparison if frame.scene.twin else None
            is_running = frame.seeking or (frame.playing and not start)  # a drag holds the run
            moment = None if is_running else _Moment(frame.last_event, frame.generation, comparison, start)
            question = _Question(moment, ghost, editor.paste.mode)
        if question != self._question:
            self._question, self._goal, self._search, self._remark = question, None, None, ""
            self._begin()

    def _begin(self) -> None:
        self._job.drop()
        question, goal = self._question, self._goal
        if question is None or not (self._is_wanted or goal):
            self._moment, self._halves = None, []
            self._show([Preview()] if self._remark else [])
        elif question.moment is None:
            self._show([Preview(_PAUSE)])
        else:
            blank = [Preview()] * (2 if question.moment.comparison else 1)
            self._show([Preview(f"Looking for a placement that {goal}…"), *blank[1:]] if goal else blank)
            if question.moment != self._moment:
                self._moment, self._halves = question.moment, []
                self._playback.request(
                    partial(_halves_at, question.moment), partial(self._take, question.moment)
                )
            elif self._halves and goal:
                self._start_search(question, goal)
            elif self._halves:
                self._go_on(_Answer(self._halves, question))

    def _take(self, moment: _Moment, halves: list[_Half]) -> None:
        """If the run had moved on there are none, and a frame will bring another question."""
        if moment is self._moment:
            self._moment, self._halves = moment if halves else None, halves
            if halves:
                self._begin()

    def _go_on(self, answer: _Answer) -> None:
        def show(result: tuple[list[Preview], bool]) -> None:
            previews, has_more = result
            self._show(previews)
            if has_more:
                self._go_on(answer)

        self._job.start("", answer.work, show, lambda error: self._show([_refusal(error)]))

    def _start_search(self, question: _Question, goal: Goal) -> None:
        from radius2_qt.analysis.placement.search import RADIUS, PlacementSearch

        half, earlier = self._halves[0], self._search if self._search and self._search.goal == goal else None
        steps = self._steps_at_search = self._steps_at_search if earlier else question.ghost.steps

        def find(progress: ProgressCallback) -> "tuple[PlacementSearch, Placement | None]":
            search = earlier or PlacementSearch(half.site, half.paste(question), goal)
            return search, search.find_next(progress)

        def move(result: "tuple[PlacementSearch, Placement | None]") -> None:
            search, found = result
            if found is None:
                give_up(f"No other placement within {RADIUS} cells {goal}")
                return
            planes, _, rule = found.paste
            self._editor.paste.put(Ghost.of(planes, rule or question.ghost.rule, steps + found.steps))
            self._search = search

        def give_up(remark: str) -> None:
            self._goal, self._search, self._remark = None, None, remark
            self._begin()

        def fail(error: Exception) -> None:
            give_up("" if isinstance(error, Cancelled) else f"No search: {cause_of(error)}")

        self._job.start("Looking for a placement", find, move, fail)

    def _show(self, previews: list[Preview]) -> None:
        if previews and self._remark:
            previews = [previews[0]._replace(detail=self._remark), *previews[1:]]
        if previews != self.previews:
            self.previews = previews
            self.changed.emit()


def _halves_at(moment: _Moment, timeline: Timeline[Simulation]) -> list[_Half]:
    if (timeline.last_event, timeline.world.generation) != moment[:2]:
        return []
    worlds = [timeline.world]
    if moment.comparison:
        worlds.append(moment.comparison.twin_at_present(timeline, never_cancel))
    return [_Half(world.state(), moment.lifted_from) for world in worlds]


def _refusal(error: Exception) -> Preview:
    if isinstance(error, DoesNotFitError):
        return Preview(f"It cannot land here: {cause_of(error)}")
    return Preview(f"No outcome is shown: {cause_of(error)}", is_hopeless=True)
