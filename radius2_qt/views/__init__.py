"""Widgets. They show frames and pass the user's wishes to the controllers."""

from radius2_qt.views.lazy_pyqtgraph import import_pyqtgraph

import_pyqtgraph()
