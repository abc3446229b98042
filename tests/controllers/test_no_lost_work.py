"""A user draws, steps, saves, undoes, closes, reopens, quits and crashes at random, and loses nothing.

Under the rules here no cell is born, and either none dies or all do. Each edit draws a cell of its own. So
a drawing is somewhere exactly if its cell is in a file or in a generation that the user can reach, and the
oracle is a set of the cells that the user has not agreed to give up. Likewise each edit of the comments adds
a number of its own, which is negative so as to be no cell's.
"""

import gc
import os
import random
import shutil
import tempfile
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject

import radius2_qt
from radius2_qt import formats
from radius2_qt.controllers.field import new_cells
from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.session import Session
from radius2_qt.controllers.settings import Settings
from radius2_qt.controllers.source import Source
from radius2_qt.formats.pattern import NO_INFO
from radius2_qt.model import edits
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.field import Field
from radius2_qt.model.rule import Rule
from radius2_qt.model.state import State
from radius2_qt.progress import ignore_progress
from tests.user import is_idle

DYING, STILL = Rule.parse("B/S"), Rule.parse("B/S012345678")
#: A mark is no live cell, so it is lost by whatever takes only those.
MARKING, MARK = Rule.parse("B/SHistory"), 4
EMPTY = State(NO_CELLS, DYING, Field.parse("torus:200x5"))
FILES = ["a.rle", "b.mc", "c.cells", "d.lif"]
#: With none, every question gets its default answer, and every file a new name.
choices = st.just(()) | st.lists(st.integers(0, 5), min_size=6, max_size=6)


def marks(planes, info):
    return {
        *planes.occupied.points()[0].tolist(),
        *(int(line) for line in info.comments if line.startswith("-")),
    }


def marks_in(path):
    return marks_while(path, path.read_bytes()) if path.exists() else set()


@cache
def marks_while(path, _contents):
    return frozenset(marks(radius2_qt.load(path).planes(), formats.read(path).info))


class Work(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir=os.environ["RADIUS2_HOME"]))
        self.home, os.environ["RADIUS2_HOME"] = os.environ["RADIUS2_HOME"], str(self.folder)
        self.numbers, self.owed, self.choices = count(), set(), []
        self.extension = "rle"
        self.start()

    def start(self):
        self.owner = QObject()
        self.session = Session(lambda _: FieldDocument, self, Settings(self.owner), self.owner)
        self.workspace = self.session.workspace
        self.session.recovery.restore()
        self.settle()
        self.leave_the_soup()

    def stop(self):
        self.session.shut_down()
        self.owner.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def teardown(self):
        self.stop()
        os.environ["RADIUS2_HOME"] = self.home
        shutil.rmtree(self.folder)

    def settle(self):
        while not is_idle(self.session):
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def leave_the_soup(self):
        self.workspace.current.playback.painted()
        if self.workspace.current.scene.field != EMPTY.field:
            self.new_tab()

    def request(self, document, work):
        return document.playback.request(work).result()

    def futures(self, document):
        """The cells in any generation of its run, and then of each run that Undo can bring back."""

        def cells_of(timeline, run):
            fork, generations = timeline.fork(), range(run.start, run.end + 1)
            states = [fork.state_at(run, generation, ignore_progress) for generation in generations]
            return set().union(*(marks(state.planes, run.note.info) for state in states))

        def look(timeline):
            runs = [timeline.run, *(entry.run for entry in reversed(timeline.stacks.past))]
            return [cells_of(timeline, run) for run in runs]

        return self.request(document, look) if document.scene.field == EMPTY.field else [set()]

    def held_by(self, document):
        return set().union(*self.futures(document))

    def in_files(self, *globs):
        return set().union(*(marks_in(path) for glob in globs for path in self.folder.glob(glob)))

    def at_hand(self):
        """In the user's own files, or in an open tab. Life 1.06 loses the rule, so it does not count."""
        files = self.in_files("*.rle", "*.mc", "*.cells", "My*/*")
        return files.union(*map(self.held_by, self.workspace.documents))

    # The user's answers

    def choose(self, options):
        return options[(self.choices.pop() if self.choices else 0) % len(options)]

    def ask(self, _question, *answers):
        answer, document = self.choose([*answers, None]), self.workspace.current
        if answer == "Discard":
            self.owed -= self.held_by(document)
        elif answer == "Replace it" or (answer == "Save what is on show" and document.file):
            self.owed -= marks_in(document.file.path)
        return answer

    def file_to_save(self, _stem, _formats):
        name = self.choose([f"new {next(self.numbers)}.{self.extension}", *FILES, None])
        if name:  # the dialog asks before it replaces a file
            self.owed -= marks_in(self.folder / name)
        return name and self.folder / name

    # What the user does

    @rule(generations=st.integers(-3, 3), is_mark=st.booleans())
    def draw(self, generations, is_mark):
        self.seek(generations)
        document, x = self.workspace.current, next(self.numbers)
        if is_mark:
            document.set_rule(MARKING)
        document.playback.edit(edits.paint(Cells.from_picture("O", x, 2), MARK if is_mark else 1))
        self.owed.add(x)

    @rule(generations=st.integers(-3, 3))
    def comment(self, generations):
        self.seek(generations)
        document, number = self.workspace.current, -1 - next(self.numbers)
        before, info = self.futures(document)[0], document.frame.source.info
        document.edit_info(replace(info, comments=(*info.comments, str(number))))
        assert self.futures(document)[0] == before | {number}
        self.owed.add(number)

    @rule(generations=st.integers(-4, 4))
    def seek(self, generations):
        self.workspace.current.playback.step(generations)

    @rule()
    def reset(self):
        self.workspace.current.playback.reset()

    @rule()
    def make_this_generation_0(self):
        """It gives up the generations before the present."""
        document = self.workspace.current

        def earlier(timeline):
            present = timeline.world.planes().occupied
            run, generations = timeline.run, range(timeline.run.start, timeline.world.generation)
            states = [timeline.fork().state_at(run, each, ignore_progress) for each in generations]
            return {x for state in states for x in (state.planes.occupied - present).points()[0].tolist()}

        self.owed -= self.request(document, earlier)
        document.playback.renumber()

    @rule()
    def change_the_rule(self):
        document = self.workspace.current
        document.set_rule(STILL if document.scene.rule == DYING else DYING)

    @rule()
    def undo(self):
        document = self.workspace.current
        before = self.futures(document)[0]
        document.playback.undo()
        self.owed -= before - self.futures(document)[0]

    @rule()
    def redo(self):
        self.workspace.current.playback.redo()

    @rule()
    def clear(self):
        self.owed -= self.held_by(self.workspace.current)
        new_cells.clear(self.workspace.current)

    @rule()
    def start_over(self):
        new_cells.new_field(self.workspace.current, EMPTY.field)

    @rule()
    def preview(self):
        self.workspace.preview("Open", EMPTY, Source("Find", is_preview=True))

    @rule(name=st.sampled_from(FILES))
    def browse(self, name):
        self.session.opener.preview(self.folder / name, name, lambda _: None)

    @rule()
    def browse_an_archive(self):
        self.workspace.browse(EMPTY, Source("Member", is_preview=True))

    @rule()
    def keep(self):
        self.session.keeper.keep_shown(self.workspace.current)

    @rule()
    def new_tab(self):
        self.workspace.open(EMPTY, Source("New"))

    @rule(steps=st.integers(1, 3))
    def switch(self, steps):
        self.workspace.switch_by(steps)

    @rule(name=st.sampled_from(FILES))
    def open(self, name):
        self.session.opener.open_files([self.folder / name])

    @rule(asks_name=st.booleans(), answers=choices)
    def save(self, asks_name, answers):
        self.choices = list(answers)
        self.session.saver.save(self.workspace.current, asks_name=asks_name)

    def save_as(self, extension):
        self.extension = extension
        self.save(asks_name=True, answers=())
        self.settle()
        self.extension = "rle"

    @rule(answers=choices)
    def close(self, answers):
        self.choices = list(answers)
        self.session.closer.close_tab(self.workspace.current)

    @rule()
    def reopen(self):
        self.session.closed_tabs.reopen()

    @rule()
    def get_everything_back(self):
        self.session.autosave.save_now()
        while list(self.folder.glob("closed tabs/*.json")):
            self.reopen()
            self.settle()
            self.session.autosave.save_now()
        assert self.owed <= self.at_hand()

    @rule(is_deleted=st.booleans())
    def lose_the_file(self, is_deleted):
        """Another program does it. What this tab has of the file is still owed."""
        document = self.workspace.current
        if document.file and not document.is_preview:
            self.owed -= marks_in(document.file.path) - self.futures(document)[0]
            document.file.path.unlink(missing_ok=True)
            if not is_deleted:
                formats.write(document.file.path, EMPTY, NO_INFO)

    @rule(answers=choices)
    def quit(self, answers):
        self.choices, agreed = list(answers), []

        def attempt():
            if self.session.closer.may_quit(attempt):
                agreed.append(True)

        attempt()
        self.settle()
        if agreed:
            self.session.end(is_closed=True)
            assert not list(self.folder.glob("recovery/*.edited.*"))
            self.stop()
            self.start()

    @rule(is_warned=st.booleans())
    def crash(self, is_warned):
        """Killed after an autosave, or ended by a signal."""
        if is_warned:
            self.session.end(is_closed=False)
        else:
            self.session.autosave.save_now()
        self.stop()
        self.start()

    @invariant()
    def no_edit_is_gone(self):
        self.settle()
        self.leave_the_soup()
        self.settle()
        if missing := self.owed - self.at_hand():
            self.session.autosave.save_now()
            assert missing <= self.in_files("closed tabs/*.rle")


@pytest.fixture(autouse=True)
def no_waits(qapp, monkeypatch):
    monkeypatch.setattr("radius2_qt.controllers.runtime.playback._PAINT_TIMEOUT_MS", 0)  # nothing paints
    monkeypatch.setattr("radius2_qt.controllers.runtime.worker._FRAME_INTERVAL", 0)
    gc.disable()
    yield
    gc.collect()
    gc.enable()


def test_no_edit_is_ever_gone_unless_the_user_agreed():
    run_state_machine_as_test(Work, settings=settings(max_examples=10, stateful_step_count=30))


@pytest.mark.parametrize("seed", range(4))
def test_with_the_default_answers_every_drawing_can_be_got_back(seed):
    """The machine above spreads its steps over many actions. This walk keeps to the everyday ones."""
    work, chance = Work(), random.Random(seed)
    actions = [
        *[lambda: work.draw(chance.randint(-1, 2), is_mark=chance.random() < 0.3)] * 4,
        lambda: work.seek(chance.randint(-2, 4)),
        work.change_the_rule,
        lambda: work.save(asks_name=False, answers=()),
        lambda: work.save_as(chance.choice(["rle", "mc", "cells", "lif"])),
        lambda: work.close(answers=()),
        work.reopen,
        lambda: work.quit(answers=()),
        lambda: work.crash(is_warned=False),
    ]
    try:
        for _ in range(30):
            chance.choice(actions)()
            work.no_edit_is_gone()
        work.get_everything_back()
    finally:
        work.teardown()
