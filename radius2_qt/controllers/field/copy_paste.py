"""Copy, cut and paste in a two-dimensional document, and the notice about a paste's rule."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Slot

from radius2_qt import formats
from radius2_qt.analysis.simplest import simplest_rule
from radius2_qt.controllers.document import Document
from radius2_qt.controllers.field.editor import Editor
from radius2_qt.controllers.field.paste import Ghost
from radius2_qt.controllers.field.scene import FieldScene
from radius2_qt.controllers.field.viewport import Viewport
from radius2_qt.controllers.notices import Choices, Notice
from radius2_qt.controllers.runtime.jobs import Jobs
from radius2_qt.controllers.source import Source
from radius2_qt.controllers.wording import as_sentence
from radius2_qt.formats.pattern import Pattern
from radius2_qt.model import edits
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.conversion import converted, lost_states, names_in_words
from radius2_qt.model.proposals.proposal import CellState
from radius2_qt.model.rule import LIFE, Rule
from radius2_qt.model.state import State
from radius2_qt.progress import ProgressCallback


class CopyPaste(QObject):
    def __init__(
        self,
        document: Document,
        editor: Editor,
        viewport: Viewport,
        set_rule: Callable[[Rule], None],
        jobs: Jobs,
    ) -> None:
        super().__init__(document)
        self._document, self._viewport, self._set_rule, self._jobs = document, viewport, set_rule, jobs
        self._editor, self._playback, self._notices = editor, document.playback, document.notices
        #: What was said of the last paste. It is withdrawn if the paste is cancelled.
        self._notice: Notice | None = None
        self._editor.paste.cancelled.connect(self._withdraw_notice)

    def copy_text(self, done: Callable[[str, str], object], *, plain_life: bool = False) -> None:
        """The selection, or the whole field with its edges and its generation."""
        rect, info = self._editor.selection, self._document.frame.source.info
        what = f"the {'selection' if rect else 'field'}"

        def write(state: State, progress: ProgressCallback) -> str:
            pattern = Pattern.from_state(state, info)
            if rect:
                # Under B0 odd generations may show the complement, so the copy keeps its parity.
                phase = state.generation % len(state.rule.cycle)
                planes = Ghost.of(state.planes.cropped(rect), state.rule).planes
                pattern = Pattern(planes, state.rule, generation=phase)
            if not pattern.planes:
                return ""
            if plain_life and not state.rule.is_plain:
                note = f"Made under {state.rule}. Without that second thought it may behave differently."
                comments = (note, *pattern.info.comments)
                pattern = replace(pattern, info=replace(pattern.info, comments=comments))
            return formats.pattern_text(pattern, plain_life=plain_life, progress=progress)

        def start(state: State) -> None:
            self._jobs.start("Copying", partial(write, state), finish)

        def finish(text: str) -> None:
            form = "macrocell" if text.startswith("[M2]") else "RLE"
            done(text, f"{what} as {form}{', with no second thought' if plain_life else ''}")

        self._playback.request(lambda timeline: timeline.world.state(), start)

    def cut(self, done: Callable[[str, str], object]) -> None:
        if rect := self._editor.selection:
            self._playback.hold(True)  # so that the cells removed are the very ones copied
            self.copy_text(done)
            self._playback.edit(edits.clear_inside(rect, "Cut"))
            self._playback.hold(False)

    def paste(self, pattern: Pattern) -> None:
        """Only the cells: the rule changes if the user then asks for that, and the field never."""
        theirs, ours = pattern.rule or LIFE, self._rule
        if not pattern.planes and theirs.file and theirs != ours:
            text = f"The clipboard has the rule {theirs.short_text}, and no cells."
            self._notices.tell(text, {"Switch to it": partial(self._set_rule, theirs)})
        elif not pattern.planes:
            self._notices.remark("The pattern on the clipboard has no live cells")
        elif lost := lost_states(pattern.planes, theirs.proposal, ours.proposal):
            self._ask_about_states(pattern, lost)
        else:
            self._float(pattern.planes, theirs)
            self._mention_rule_of(pattern)

    @property
    def _rule(self) -> Rule:
        scene = self._document.frame.scene
        assert isinstance(scene, FieldScene)
        return scene.rule

    def _float(self, planes: Planes, rule: Rule) -> None:
        visible = self._viewport.camera.visible
        if not visible.holds(*self._editor.cursor):
            self._editor.point_at(*visible.centre)
        self._editor.float_cells(planes, rule)
        ghost = self._editor.ghost
        if ghost and (ghost.rect.width > visible.width or ghost.rect.height > visible.height):
            self._viewport.fit_to(ghost.rect)  # or the view might show only a gap in it

    def _ask_about_states(self, pattern: Pattern, lost: list[CellState]) -> None:
        """Nothing floats until the user has chosen."""
        theirs, ours = pattern.rule or LIFE, self._rule

        def switch() -> None:
            self._set_rule(theirs)
            self._float(pattern.planes, theirs)

        choices: Choices = {"Switch to its rule": switch}
        if rest := converted(pattern.planes, theirs.proposal, ours.proposal):
            choices["Paste without those states"] = partial(self._float, rest, ours)
        choices["Open it in a new tab"] = partial(self._open_instead, pattern)
        self._notices.tell(
            f"The pattern is for {theirs.short_text}, and has cells in states that this tab's rule lacks: "
            f"{names_in_words(lost)}.",
            choices,
        )

    def _mention_rule_of(self, pattern: Pattern) -> None:
        """Under another rule than its own, a gun or a spaceship is likely to blow up. Marks do no harm."""
        theirs, ours = pattern.rule or LIFE, self._rule
        sentences = list(pattern.notices)
        choices: Choices = {}
        if pattern.refusal:
            sentences.append(f"{as_sentence(pattern.refusal)} Here its cells run under {ours}.")
        elif theirs != ours and not (ours.has_marks and theirs == simplest_rule(ours)):
            whose = f"is for {theirs}" if pattern.rule else f"names no rule, which means {theirs}"
            runs = "another table of that name" if str(theirs) == str(ours) else ours
            sentences.append(f"The pasted pattern {whose}, and this tab runs {runs}.")
            choices["Switch to its rule"] = partial(self._set_rule, theirs)
            choices["Open it in a new tab"] = partial(self._open_instead, pattern)
        self._withdraw_notice()
        if sentences:
            self._notices.tell(" ".join(sentences), choices)
            self._notice = self._notices.notice

    def _open_instead(self, pattern: Pattern) -> None:
        self._editor.paste.cancel()
        source = Source(pattern.info.name or "Clipboard", pattern.info)
        self._document.start_job(
            "paste",
            "Opening",
            lambda _: pattern.to_state(),
            lambda state: self._document.spawned.emit(state, source),
        )

    @Slot()
    def _withdraw_notice(self) -> None:
        if self._notice and self._notice is self._notices.notice:
            self._notices.withdraw()
