"""Runs the exporters as background jobs, on copies, so that the user's field does not move."""

from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from radius2_qt.controllers.document import Document
from radius2_qt.controllers.notices import Notices
from radius2_qt.controllers.runtime.jobs import Job, Jobs, LatestJob
from radius2_qt.errors import Radius2Error
from radius2_qt.formats import counts_csv
from radius2_qt.formats.io import safe_write
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.simulation import Simulation
from radius2_qt.progress import ProgressCallback

# The largest picture takes over a gigabyte, so each kind is made one at a time.
_PICTURES, _ANIMATIONS, _PREVIEWS = "pictures", "animations", "previews"
_ONLY_VISITED = "This run has jumped, so it has rows only for the generations that the chart can show."
_FIRST_RULE_ONLY = "It has the first rule's numbers, and not the second's."


def numbered_stem(stem: str, generation: int) -> str:
    """A name for an exported file. A generation that is too long for one is left out, not cut short."""
    return f"{stem}-{generation}" if generation < 10**40 else stem


class Exports:
    def __init__(self, jobs: Jobs, notices: Notices) -> None:
        self._jobs, self._notices = jobs, notices
        self._names: WeakKeyDictionary[Job, str] = WeakKeyDictionary()

    def unfinished(self) -> list[str]:
        """The names of the files that ending the program now would leave unwritten."""
        return [
            name
            for job, name in self._names.items()
            if job in self._jobs.running and not (job.must_finish or job.is_cancelled)
        ]

    def picture(self, path: Path, make: Callable[[ProgressCallback], bytes]) -> None:
        def work(progress: ProgressCallback) -> None:
            data = make(progress)
            progress(1)  # the last chance to cancel
            safe_write.write_bytes(path, data)

        self.write(path, work, _PICTURES, must_finish=True)

    def animation(self, path: Path, write: Callable[[ProgressCallback], None]) -> None:
        self.write(path, write, _ANIMATIONS)

    def copy(self, make: Callable[[ProgressCallback], tuple[QImage, bytes]]) -> None:
        """`make` gives an image and, if it is to be offered as that too, its SVG."""
        self._jobs.start("Copying the picture", make, lambda made: self._put(*made), queue=_PICTURES)

    def print(self, make: Callable[[ProgressCallback], QImage], send: Callable[[QImage], bool]) -> None:
        """`send` asks for a printer, and says whether the user chose one."""

        def done(image: QImage) -> None:
            try:
                if send(image):
                    self._notices.remark("Printed the picture")
            except Radius2Error as error:
                self._notices.fail(error)

        self._jobs.start("Drawing the picture", make, done, queue=_PICTURES)

    def preview_job(self) -> LatestJob:
        return LatestJob(self._jobs, _PREVIEWS)

    def csv(self, document: Document, path: Path) -> None:
        """Every visited generation of the run. Those whose rows are no longer held are replayed."""
        is_comparing = document.frame.scene.twin is not None

        def start(fork: Timeline[Simulation]) -> None:
            caveats = {_FIRST_RULE_ONLY: is_comparing, _ONLY_VISITED: fork.run.statistics.has_gaps}
            caveat = " ".join(text for text, applies in caveats.items() if applies)
            self.write(path, lambda progress: counts_csv.write_run(path, fork, progress), caveat=caveat)

        document.playback.request(Timeline.fork, start)

    def write(
        self,
        path: Path,
        work: Callable[[ProgressCallback], None],
        queue: str = "",
        *,
        must_finish: bool = False,
        caveat: str = "",
    ) -> None:
        def done(_: None) -> None:
            self._notices.remark(f"Exported {path.name}")
            if caveat:
                self._notices.tell(f"Exported {path.name}. {caveat}")

        job = self._jobs.start(f"Exporting {path.name}", work, done, must_finish=must_finish, queue=queue)
        self._names[job] = path.name

    def _put(self, image: QImage, svg: bytes) -> None:
        if svg:
            data = QMimeData()
            data.setImageData(image)
            data.setData("image/svg+xml", svg)
            QGuiApplication.clipboard().setMimeData(data)
        else:
            QGuiApplication.clipboard().setImage(image)
        self._notices.remark("Copied the picture")
