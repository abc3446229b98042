"""A picture that the user is setting up: its options, its preview, and saving or copying it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from radius2_qt.controllers.document import Document
from radius2_qt.controllers.export.options import RANGES, Format, PictureOptions, ScreenStyle, StyleName
from radius2_qt.controllers.export.preview import Preview, first_preview, with_frames
from radius2_qt.controllers.export.subject import Subject
from radius2_qt.controllers.files.exports import Exports, numbered_stem
from radius2_qt.controllers.settings import Settings
from radius2_qt.controllers.source import stem_of
from radius2_qt.controllers.wording import as_sentence, cause_of
from radius2_qt.errors import TooLargeError, excerpt
from radius2_qt.pictures.export import bitmap, gif, svg
from radius2_qt.progress import ProgressCallback, stage

MAX_TITLE = 200

_USUAL_FRAMES = 100
_PRINTED_SIDE = 3000  # pixels: about 300 to the inch along a page
_MOST_CLIPBOARD_PIXELS = 2**26  # Qt refuses to decode more than 256 MiB


class PictureDraft(QObject):
    """It keeps nothing of the document but its subjects, so the tab may go on, or close."""

    #: The options, the preview or the problem have changed.
    changed = Signal()

    def __init__(
        self,
        document: Document,
        subjects: Sequence[Subject],
        screen: ScreenStyle,
        exports: Exports,
        settings: Settings,
    ) -> None:
        super().__init__()
        self.subjects = {subject.key: subject for subject in subjects}
        self._screen, self._exports, self._settings = screen, exports, settings
        self._stem, self.run_start = stem_of(document.title), document.frame.run.start
        self._job = exports.preview_job()
        #: For the present options. Both are empty until the job has ended.
        self.preview: Preview | None = None
        self.problem, self._is_remembered = "", True
        now = subjects[0].generation
        first = min(now, max(self.run_start, now - _USUAL_FRAMES))
        title = excerpt(document.frame.source.info.name or self._stem, MAX_TITLE - len("..."))
        last = now if now > first else first + _USUAL_FRAMES
        #: What the user last chose. `options` replaces whatever the subject does not support.
        self._wanted = replace(PictureOptions.remembered(settings), title=title, first=first, last=last)
        if document.frame.awaits_prediction:  # a remembered GIF or strip would show a lesson's answer unasked
            self._wanted = replace(self._wanted, subject="", format=Format.PNG)

    @property
    def subject(self) -> Subject:
        return self.subjects.get(self._wanted.subject) or next(iter(self.subjects.values()))

    @property
    def options(self) -> PictureOptions:
        wanted, subject = self._wanted, self.subject
        file_format = wanted.format if wanted.format in subject.FORMATS else subject.FORMATS[0]
        motion = wanted.motion if wanted.motion in subject.MOTIONS else PictureOptions.motion
        options = replace(wanted, subject=subject.key, format=file_format, motion=motion)
        usual = subject.usual_cell_size(file_format == Format.GIF)
        stored = self._settings.get(self._cell_size_key(options), usual)
        shown = subject.option_names(options)
        hidden: dict[str, Any] = {name: False for name in ("grid", "plain") if name not in shown}
        return replace(options, cell_size=stored if stored in RANGES["cell_size"] else usual, **hidden)

    @property
    def file_stem(self) -> str:
        return numbered_stem(self._stem, self.subject.generation)

    @property
    def can_print(self) -> bool:
        return not self.problem and self.options.format != Format.GIF

    @property
    def can_copy(self) -> bool:
        is_too_large = self.preview and self.preview.width * self.preview.height > _MOST_CLIPBOARD_PIXELS
        return not (self.problem or is_too_large or self.options.format == Format.GIF)

    def choose(self, **changes: Any) -> None:
        """Change some of `PictureOptions`, remember them, and begin a new preview."""
        if "cell_size" in changes:
            self._settings.set(self._cell_size_key(self.options), changes.pop("cell_size"))
        self._wanted = replace(self._wanted, **changes)
        if self._is_remembered:
            self._wanted.remember(self._settings)
        self.start_preview()

    def choose_animation(self) -> None:
        """A GIF, of another subject if the last one cannot move."""
        moving = [key for key, subject in self.subjects.items() if Format.GIF in subject.FORMATS]
        key = self.subject.key if self.subject.key in moving or not moving else moving[0]
        self.choose(subject=key, format=Format.GIF)

    def choose_printout(self) -> None:
        """A still picture in the paper style. The choices for a printout are not remembered."""
        self._wanted = replace(self._wanted, format=Format.PNG, style=StyleName.PAPER)
        self._is_remembered = False
        self.start_preview()

    def start_preview(self) -> None:
        options = self.options
        self.preview, self.problem = None, ""
        self._start(partial(first_preview, self.subject, options, options.drawn_style(self._screen)))
        self.changed.emit()

    def stop_preview(self) -> None:
        self._job.drop()

    def save(self, path: Path) -> None:
        subject, options = self.subject, self.options
        style = options.drawn_style(self._screen)

        def still(progress: ProgressCallback) -> bytes:
            drawing, rest = subject.drawing(options, style, stage(progress, 0, 0.1)), stage(progress, 0.1, 1)
            if options.format == Format.SVG:
                return svg.svg_bytes(drawing, style.title, rest)
            return subject.png(drawing, style.title, rest)

        def animate(progress: ProgressCallback) -> None:
            animation = subject.animation(options, style, stage(progress, 0, 0.1))
            gif.write_gif(path, animation.frames, options.frame_rate, stage(progress, 0.1, 1))

        if options.format == Format.GIF:
            self._exports.animation(path, animate)
        else:
            self._exports.picture(path, still)

    def copy(self) -> None:
        subject, options = self.subject, self.options
        style = options.drawn_style(self._screen)

        def make(progress: ProgressCallback) -> tuple[QImage, bytes]:
            drawing = subject.drawing(options, style, stage(progress, 0, 0.1))
            if drawing.pixels > _MOST_CLIPBOARD_PIXELS:
                raise TooLargeError("the picture is too large for the clipboard: save it to a file instead")
            vectors = svg.svg_bytes(drawing, style.title) if options.format == Format.SVG else b""
            return _as_qimage(bitmap.render(drawing, stage(progress, 0.1, 1))), vectors

        self._exports.copy(make)

    def print(self, send: Callable[[QImage], bool]) -> None:
        """`send` is given the picture, with enough pixels for paper."""
        subject, options = self.subject, self.options
        style = options.drawn_style(self._screen)

        def make(progress: ProgressCallback) -> QImage:
            drawing = subject.drawing(options, style, stage(progress, 0, 0.1))
            side = max(drawing.width, drawing.height)
            scale = min(max(1, _PRINTED_SIDE // side), 2 * _PRINTED_SIDE / side)
            return _as_qimage(bitmap.render(drawing, stage(progress, 0.1, 1), scale))

        self._exports.print(make, send)

    def copy_usual(self) -> None:
        """The first subject, as a still picture in the remembered style. Nothing is remembered."""
        self._wanted = replace(self._wanted, subject="", format=Format.PNG)
        self.copy()

    def _cell_size_key(self, options: PictureOptions) -> str:
        """A size is kept for pictures like the one it was chosen for: 40 px suits a glider, not a soup."""
        is_animated = options.format == Format.GIF
        usual = self.subject.usual_cell_size(is_animated)
        return f"export/cell_size/{options.subject}-{'animated' if is_animated else 'still'}-{usual}"

    def _start(self, make: Callable[[ProgressCallback], Preview]) -> None:
        self._job.start("", make, self._take_preview, self._take_failure)

    def _take_preview(self, preview: Preview) -> None:
        self.preview = preview
        if len(preview.images) < preview.frames_to_play:
            self._start(partial(with_frames, preview))
        self.changed.emit()

    def _take_failure(self, error: Exception) -> None:
        self.preview, self.problem = None, as_sentence(cause_of(error))
        self.changed.emit()


def _as_qimage(image: Image.Image) -> QImage:
    copied: QImage = image.convert("RGBA").toqimage().copy()
    return copied
