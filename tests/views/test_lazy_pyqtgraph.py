import subprocess
import sys


def test_importing_the_views_builds_only_the_qt_classes_that_are_named():
    code = """
import radius2_qt.views
import pyqtgraph
from PySide6 import QtWidgets
assert "QWizard" not in vars(QtWidgets) and "QWizard" in dir(QtWidgets)
assert pyqtgraph.QtWidgets.QWizard is QtWidgets.QWizard
"""
    subprocess.run([sys.executable, "-c", code], check=True)
