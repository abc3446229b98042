"""Imports pyqtgraph without building every class of Qt, which would be a tenth of our time to start.

PySide6 builds a class when it is first named. pyqtgraph names them all, to copy them into modules of its own.
"""

import sys
from importlib import import_module
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets


class _LazyCopy(ModuleType):
    def __init__(self, name: str, original: ModuleType) -> None:
        super().__init__(name)
        self._original = original

    def __getattr__(self, name: str) -> object:
        setattr(self, name, value := getattr(self._original, name))
        return value


def import_pyqtgraph() -> None:
    listers = {module: module.__dir__ for module in (QtCore, QtGui, QtWidgets)}
    for module in listers:
        name = module.__name__.replace("PySide6", "pyqtgraph.Qt")
        sys.modules.setdefault(name, _LazyCopy(name, module))
        vars(module)["__dir__"] = list  # so that pyqtgraph finds nothing to copy
    try:
        import_module("pyqtgraph")
    finally:
        for module, lister in listers.items():
            vars(module)["__dir__"] = lister
