"""The controls that say where the Lab's work runs: in local processes, or on a Dask cluster."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QLineEdit, QWidget

from radius2_qt.controllers.settings import Settings
from radius2_qt.lab.executors.backend import MAX_PROCESSES, Backend, core_count
from radius2_qt.views.widgets.controls import combo_box, label, named, row
from radius2_qt.views.widgets.number_box import NumberBox


class BackendForm(QWidget):
    """Always other processes, even just one: work in this one would make the main window stutter."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self.place = combo_box("Where to run", ("This computer", "A Dask cluster"))
        usual = max(1, core_count() - 1)
        self.processes = NumberBox("Worker processes", 1, MAX_PROCESSES, 1)
        self.processes.setValue(settings.get_within("lab/processes", usual, 1, MAX_PROCESSES))
        self.processes.setKeyboardTracking(False)
        self.address = named(QLineEdit(settings.get("lab/scheduler", "")), "Address of the Dask scheduler")
        self.address.setPlaceholderText("tcp://host:8786")
        self.address.setMinimumWidth(12 * self.fontMetrics().height())
        caption, self._detail = label("Run o&n"), label()
        caption.setBuddy(self.place)
        self.setLayout(layout := row(caption, self.place, self._detail, self.processes, self.address, None))
        layout.setContentsMargins(14, 0, 14, 0)
        self.place.currentIndexChanged.connect(self._suit_place)
        self._suit_place(0)

    def backend(self) -> Backend:
        self.processes.commit()
        address = self.address.text().strip()
        self._settings.set("lab/processes", self.processes.value())
        self._settings.set("lab/scheduler", address)
        return Backend(scheduler=address) if self.place.currentIndex() else Backend(self.processes.value())

    @Slot(int)
    def _suit_place(self, is_cluster: int) -> None:
        self._detail.setText("  Scheduler" if is_cluster else "  Processes")
        self.processes.setVisible(not is_cluster)
        self.address.setVisible(bool(is_cluster))
