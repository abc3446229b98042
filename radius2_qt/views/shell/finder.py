"""What the command palette can find: commands, patterns, rules and lessons."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from radius2_qt.controllers.cube.document import CubeDocument
from radius2_qt.controllers.learn.course import Course
from radius2_qt.controllers.library.bundled import Library
from radius2_qt.controllers.runtime.jobs import Jobs
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.errors import Radius2Error
from radius2_qt.library.gallery import compositions
from radius2_qt.library.lessons.lesson import Lesson
from radius2_qt.library.patterns import patterns
from radius2_qt.model.cube.starts import Specimen, zoo
from radius2_qt.model.proposals.families import well_known
from radius2_qt.model.rule import Rule
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.commands.palette import CommandPalette, Entry
from radius2_qt.views.widgets.plain_text import strip_mnemonics


def show_palette(
    window: QWidget,
    actions: Actions,
    workspace: Workspace,
    jobs: Jobs,
    begin_lesson: Callable[[Lesson], object],
) -> None:
    library = Library(workspace, jobs)
    finder = _Finder(actions, workspace, library, begin_lesson)
    palette = CommandPalette(window, finder.entries(), finder.typed_rule)
    library.setParent(palette)
    palette.show()


class _Finder:
    def __init__(
        self,
        actions: Actions,
        workspace: Workspace,
        library: Library,
        begin_lesson: Callable[[Lesson], object],
    ) -> None:
        self._actions, self._workspace = actions, workspace
        self._library, self._begin_lesson = library, begin_lesson

    def entries(self) -> list[Entry]:
        return [*self._commands(), *self._patterns(), *self._rules(), *self._lessons()]

    def _commands(self) -> Iterator[Entry]:
        actions = self._actions
        for topic, names in actions.topics.items():
            for name in names:
                action, spec = actions[name], actions.entries[name]
                if action.isVisible() and name != "palette":
                    text = strip_mnemonics(action.text()) + (" ✓" if action.isChecked() else "")
                    about = f"{strip_mnemonics(spec.text)} {spec.tip}"
                    yield Entry(
                        text, topic, action.trigger, about, actions.key_text(name), action.isEnabled()
                    )

    def _patterns(self) -> Iterator[Entry]:
        for pattern in patterns().values():
            yield Entry(pattern.name, "Pattern", partial(self._library.open_pattern, pattern), pattern.group)
        for composition in compositions():
            yield Entry(composition.name, "Gallery", partial(self._library.open_composition, composition))
        for specimen in zoo():
            yield Entry(specimen.name, "3D pattern", partial(self._open_specimen, specimen))

    def _rules(self) -> Iterator[Entry]:
        for text, (name, *others) in well_known().items():
            yield Entry(name, "Rule", partial(self._use_rule, text), " ".join([text, *others]))

    def _lessons(self) -> Iterator[Entry]:
        for lesson in Course(self._actions.settings).lessons:
            yield Entry(lesson.heading, "Lesson", partial(self._begin_lesson, lesson), lesson.summary)

    def typed_rule(self, text: str) -> list[Entry]:
        """By its notation. A rule's name is found among the entries."""
        if "/" not in text and not any(map(str.isdigit, text)):
            return []
        try:
            rule = Rule.parse(text)
        except Radius2Error:
            return []
        return [Entry(str(rule), "Rule", partial(self._use_rule, text))]

    def _use_rule(self, text: str) -> None:
        self._workspace.show_field().set_rule(Rule.parse(text))

    def _open_specimen(self, specimen: Specimen) -> None:
        if not (isinstance(self._workspace.current, CubeDocument) and self._workspace.current.IS_EDITABLE):
            self._actions["cube"].trigger()
        cube = self._workspace.current
        assert isinstance(cube, CubeDocument)
        cube.load_specimen(specimen)
