"""The status bar: the state of the run, passing remarks, long work, and the view's numbers."""

from PySide6.QtCore import QEvent, QTimer, Slot
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QProgressBar, QPushButton, QStatusBar

from radius2_qt.controllers.notices import Notices
from radius2_qt.controllers.runtime.frame import Frame
from radius2_qt.controllers.runtime.jobs import Jobs
from radius2_qt.controllers.runtime.kernel import Kernel
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.number_text import phrase, rounded_number
from radius2_qt.views.widgets.controls import ElidedLabel, keyboard_only, label, named
from radius2_qt.views.widgets.number_label import full_text, show_numbers
from radius2_qt.views.widgets.plain_text import plain_tip
from radius2_qt.views.widgets.text_size import follow_font

_PROGRESS_MS = 200  # also the wait before a bar appears, so that quick work causes no flicker
_REMARK_MS = 6000
_SPACING = 6  # QStatusBar's own, between its parts


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace, jobs: Jobs, kernel: Kernel, notices: Notices) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self._workspace, self._jobs, self._kernel = workspace, jobs, kernel
        self._shows_work = False
        self.state = self._part("Running")
        self.field = self._part()
        self.generation = self._part("Generation 0,000")
        self.population = self._part("Population 00,000")
        self.speed = self._part()
        self.remark = ElidedLabel()
        self.remark.setContentsMargins(8, 0, 0, 0)
        self.addWidget(self.remark, 1)
        self.progress = named(QProgressBar(textVisible=False, maximum=1000), "Progress")
        self.progress.setFixedSize(120, 14)
        self.cancel = keyboard_only(named(QPushButton("Cancel"), "Cancel long work"))
        self.cancel.setMaximumHeight(self.fontMetrics().height() + 4)
        self.cancel.clicked.connect(self.cancel_work)
        #: The current view's own numbers, such as the selection's.
        self.subject, self.pointer, self.scale = ElidedLabel(), ElidedLabel(), label()
        self.engine = label(muted=True)
        for widget in (self.progress, self.cancel):
            self.addPermanentWidget(widget)
        for part in (self.subject, self.pointer, self.scale, self.engine):
            part.setContentsMargins(8, 0, 8, 0)
            self.addPermanentWidget(part)
        numbers = self.state, self.field, self.generation, self.population, self.speed
        self._fixed = (*numbers, self.progress, self.cancel, self.pointer, self.scale, self.engine)
        follow_font(
            self.pointer, lambda font: self.pointer.setMinimumWidth(font.horizontalAdvance("(-00, -00)") + 16)
        )

        self._progress_timer = QTimer(self, interval=_PROGRESS_MS)
        self._progress_timer.timeout.connect(self._show_progress)
        self._remark_timer = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._remark_timer.timeout.connect(self.remark.clear)
        workspace.sampled.connect(self.show_frame)
        jobs.changed.connect(self._watch_work)
        kernel.changed.connect(self._show_engine)
        notices.remarked.connect(self._show_remark)
        workspace.switched.connect(self._clear_numbers)
        self._show_progress()

    def event(self, event: QEvent) -> bool:
        """When the bar is full, the subject gives way before the numbers and the remark do."""
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            taken = sum(
                max(p.sizeHint().width(), p.minimumWidth()) + _SPACING
                for p in self._fixed
                if not p.isHidden()
            )
            taken += min(self.remark.sizeHint().width(), self.width() // 5)
            self.subject.setMaximumWidth(max(0, self.width() - taken - 3 * _SPACING))
        return super().event(event)

    @Slot(object)
    def show_frame(self, frame: Frame) -> None:
        self.state.setText("Seeking" if frame.seeking else "Running" if frame.playing else "Paused")
        self.field.setText(frame.scene.field.in_words())
        show_numbers(self.generation, phrase("Generation {}", frame.generation))
        show_numbers(self.population, phrase("Population {}", frame.counts.population))
        playback = self._workspace.current.playback
        # The measured rate is shown when it is news: with no limit, or when the limit cannot be kept up.
        is_news = playback.speed is None or frame.rate < 0.8 * playback.speed * playback.step_size
        self.speed.setText(
            f"{rounded_number(round(frame.rate))} gen/s" if frame.playing and frame.rate and is_news else ""
        )
        self.speed.setVisible(bool(self.speed.text()))
        self._show_engine()
        self._watch_work()

    @Slot()
    def cancel_work(self) -> None:
        self._jobs.cancel_visible()
        self._workspace.current.stop_long_work()

    def copy_numbers(self) -> None:
        parts = (self.generation, self.population, self.subject)
        QGuiApplication.clipboard().setText("\n".join(filter(None, map(full_text, parts))))
        self._show_remark("Copied the status bar's numbers in full")

    @Slot(object)
    def show_pointer(self, cell: str) -> None:
        show_numbers(self.pointer, cell)

    @Slot(object, str)
    def show_measures(self, subject: str, scale: str) -> None:
        show_numbers(self.subject, subject)
        self.scale.setText(scale)

    @Slot()
    def _clear_numbers(self) -> None:
        self.show_pointer("")
        self.show_measures("", "")

    def _part(self, widest: str = "") -> QLabel:
        """Wide enough for its usual text, so that the bar holds still during a run."""
        part = ElidedLabel()
        part.setContentsMargins(8, 0, 8, 0)
        follow_font(part, lambda font: part.setMinimumWidth(font.horizontalAdvance(widest) + 18))
        self.addWidget(part)
        return part

    @Slot()
    def _show_engine(self) -> None:
        """Only a fall back to numpy is news. Otherwise the engine's name is in About."""
        kernel, document = self._kernel, self._workspace.current
        has_fallen_back = document.HAS_KERNEL and document.frame.scene.engine == "numpy"
        is_shown = has_fallen_back and (kernel.is_compiling or bool(kernel.failure))
        self.engine.setText(kernel.description if is_shown else "")
        self.engine.setToolTip(kernel.failure and plain_tip(kernel.failure))
        self.engine.setVisible(is_shown)

    @Slot(str)
    def _show_remark(self, text: str) -> None:
        self.remark.setText(text)
        self._shows_work = False
        self._remark_timer.start()

    def _work(self) -> tuple[str, float] | None:
        jobs = ((job.title, job.fraction) for job in self._jobs.running if job.title)
        return self._workspace.current.long_work or next(jobs, None)

    @Slot()
    def _watch_work(self) -> None:
        if not self._progress_timer.isActive() and self._work():
            self._progress_timer.start()

    @Slot()
    def _show_progress(self) -> None:
        work = self._work()
        if work:
            self.remark.setText(f"{work[0]}…")
            self._shows_work = True
            self.progress.setMaximum(1000 if work[1] < 1 else 0)  # a last stage of unknown length only moves
            self.progress.setValue(round(1000 * work[1]))
        else:
            self._progress_timer.stop()
            if self._shows_work:
                self._show_remark("")
        self.progress.setVisible(work is not None)
        self.cancel.setVisible(work is not None)
