"""What must be true of the tabs, whatever has been done to them."""

import collections
import gc
import time
from functools import partial
from weakref import WeakSet

from radius2_qt.controllers.runtime.worker import SeekPolicy
from radius2_qt.errors import TooLargeError
from radius2_qt.model.history.timeline import Timeline

_LONGEST_REPLAY = 0.5  # seconds; a longer one is given up, and counted as such
_MOST_HELD_TABS = 5  # a dialog, a job or a notice may still refer to a tab that has just closed


class Checks:
    def __init__(self, workspace, faults):
        self._workspace, self._faults = workspace, faults
        self.made = collections.Counter()
        #: By document: its latest unsaved edit of cells, at the last look.
        self._unsaved = {}
        self._watched, self._undone_edits = WeakSet(), WeakSet()

    def replay(self, document):
        compare = partial(self._compare, document.title, document.make_world)
        document.playback.request(Timeline.fork, compare, lambda _: None, SeekPolicy.OVERTAKES)

    def look_for_lost_edits(self, consents):
        """An unsaved edit stays in its run or within reach of Undo, unless it is undone or given up."""
        documents = self._workspace.documents
        for document, (edit, consents_before) in self._unsaved.items():
            self.made["edits followed"] += 1
            runs = [document.frame.run, *(entry.run for entry in document.frame.past)]
            if document not in documents:
                is_lost = consents == consents_before and document.is_unsaved
            else:
                is_lost = edit not in self._undone_edits and not any(edit in run.events for run in runs)
            if is_lost:
                self._faults.append(f"{edit.edit.label} at {edit.generation} vanished from {document.title}")
        self._unsaved = {}
        for document in documents:
            if document not in self._watched:
                self._watched.add(document)
                document.playback.undoing.connect(lambda undo: undo.add_done_callback(self._note_undo))
            if document.is_unsaved and (edit := document.frame.run.last_work):
                self._unsaved[document] = edit, consents

    def look_for_leaked_tabs(self):
        gc.collect()
        if leaked := [each.title for each in self._watched if each not in self._workspace.documents]:
            self.made["closed tabs still held"] = len(leaked)
            if len(leaked) > _MOST_HELD_TABS:
                self._faults.append(f"closed tabs are still in memory: {leaked}")

    def _note_undo(self, undo):
        """It may have waited behind a seek, while later commands overtook it."""
        if not undo.exception():
            self._undone_edits.update(undo.result())

    def _compare(self, title, make_world, fork):
        """With a new world, no checkpoint and no shortcut."""
        world, deadline = make_world(fork.run.origin.state), time.monotonic() + _LONGEST_REPLAY
        stops = [
            *((event.generation, event.edit) for event in fork.applied_events),
            (fork.world.generation, None),
        ]
        for generation, edit in stops:
            while world.generation < generation:
                try:
                    world.jump(generation - world.generation)
                except TooLargeError:  # it shares HashLife's memory with the tabs
                    deadline = 0
                if time.monotonic() > deadline:
                    self.made["too long to replay"] += 1
                    return
            if edit:
                edit.apply(world)
        self.made["replayed"] += 1
        if world.state() != fork.world.state():
            self._faults.append(f"{title} differs from a plain replay at generation {world.generation}")
