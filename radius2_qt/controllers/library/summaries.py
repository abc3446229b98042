"""Reads files for the list in the background: those on the screen first, and the rest only for a search."""

import time
from collections import OrderedDict
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from PIL import Image
from PySide6.QtCore import QObject, Signal

from radius2_qt.controllers.runtime.jobs import Job, Jobs
from radius2_qt.errors import error_text
from radius2_qt.library.folders.listing import PatternFile
from radius2_qt.library.folders.summary import LARGEST_SUMMARISED, Summary, draw_pattern, summarise
from radius2_qt.pictures.palette import Palette
from radius2_qt.progress import Cancelled, ProgressCallback

MOST_THUMBNAILS = 256
#: A job hands over what it has read after so many seconds: for the screen, and for a search.
_SCREEN_SECONDS, _SEARCH_SECONDS = 0.03, 0.2
_MOST_IN_A_JOB = 500


class ThumbnailStyle(NamedTuple):
    palette: Palette
    side: int


class _Read(NamedTuple):
    file: PatternFile
    summary: Summary
    thumbnail: Image.Image | None


class Summaries(QObject):
    """One file is in memory at a time. What stays is a few lines of each, and the latest thumbnails."""

    #: With the files that have just been read.
    added = Signal(object)

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self.known: dict[PatternFile, Summary] = {}
        #: The least recently shown first. None is for a file with no cells to draw.
        self.thumbnails: OrderedDict[PatternFile, Image.Image | None] = OrderedDict()
        self._style: ThumbnailStyle | None = None
        self._on_screen: Sequence[PatternFile] = ()
        self._to_search: dict[PatternFile, None] = {}  # an ordered set
        self._job: Job | None = None
        self._reading: Sequence[PatternFile] = ()

    @property
    def left_to_search(self) -> int:
        return len(self._to_search)

    def show(self, files: Sequence[PatternFile], style: ThumbnailStyle) -> None:
        """These are on the screen now, in place of those before."""
        if style != self._style:
            self._style = style
            self.thumbnails.clear()
        self._on_screen = files[:MOST_THUMBNAILS]
        for file in self._on_screen:
            if file in self.thumbnails:
                self.thumbnails.move_to_end(file)
        self._go_on()

    def search(self, files: Sequence[PatternFile]) -> None:
        """Read all of these too, in place of those before. The smallest go first."""
        unread = (file for file in files if file not in self.known)
        self._to_search = dict.fromkeys(sorted(unread, key=_size))
        self._go_on()

    def note_failure(self, file: PatternFile, error: Exception) -> None:
        """Opening has failed where the summary saw nothing wrong, as the file is large or has gone since."""
        summary = self.known.get(file)
        if file.size > LARGEST_SUMMARISED or (summary and not summary.problem):
            self.known[file] = Summary(problem=error_text(error), words=file.words)
            self.thumbnails[file] = None
            self.added.emit([file])

    def keep_only(self, files: Sequence[PatternFile]) -> None:
        self.known = {file: self.known[file] for file in files if file in self.known}
        self.thumbnails = OrderedDict(item for item in self.thumbnails.items() if item[0] in self.known)
        self._on_screen = ()
        self.search(())

    def _go_on(self) -> None:
        blank = sorted((file for file in self._on_screen if file not in self.thumbnails), key=_size)
        if self._job:
            wanted = set(blank) or self._to_search
            if not any(file in wanted for file in self._reading):
                self._job.cancel()
        elif blank or self._to_search:
            self._reading = blank or list(islice(self._to_search, _MOST_IN_A_JOB))
            style = self._style if blank else None
            work = partial(_read_some, self._reading, style)
            self._job = self._jobs.start("", work, partial(self._add, style), self._end)

    def _add(self, style: ThumbnailStyle | None, results: list[_Read]) -> None:
        for file, summary, thumbnail in results:
            self.known[file] = summary
            self._to_search.pop(file, None)
            if style and style == self._style:
                self.thumbnails[file] = thumbnail
        while len(self.thumbnails) > MOST_THUMBNAILS:
            self.thumbnails.popitem(last=False)
        self.added.emit([result.file for result in results])
        self._end()

    def _end(self, _cancelled: Exception | None = None) -> None:
        self._job = None
        self._go_on()


def _read_some(
    files: Sequence[PatternFile], style: ThumbnailStyle | None, progress: ProgressCallback
) -> list[_Read]:
    results, deadline = [], time.monotonic() + (_SCREEN_SECONDS if style else _SEARCH_SECONDS)
    for file in files:
        progress(0)
        results.append(_read(file, style, progress))
        if time.monotonic() > deadline:
            break
    return results


def _read(file: PatternFile, style: ThumbnailStyle | None, progress: ProgressCallback) -> _Read:
    try:
        summary, pattern = summarise(file, progress)
        return _Read(file, summary, draw_pattern(pattern, *style) if pattern and style else None)
    except Cancelled:
        raise
    except Exception as error:  # a fault of ours on one file must not stop the list
        error.add_note(f"while summarising {file.origin}")
        return _Read(file, Summary(problem=error_text(error), words=file.words), None)


def _size(file: PatternFile) -> int:
    return file.size
