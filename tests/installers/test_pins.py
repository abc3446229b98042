"""The installers carry what the program needs, however the program changes."""

import ast
import re
import tomllib

import pytest
from installers import product, trimming
from installers.tools import PROJECT

from packaging.requirements import Requirement

SOURCES = [path.read_text("utf-8") for path in (PROJECT / "radius2_qt").rglob("*.py")]


def imported_modules():
    for source in SOURCES:
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("file", ["frozen.txt", "windows.txt"])
def test_each_dependency_is_pinned_to_a_version_that_the_project_allows(file):
    pinned = dict(pin.split("==") for pin in product.pins(file))
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    for requirement in map(Requirement, project["dependencies"]):
        assert pinned[requirement.name] in requirement.specifier


def test_the_program_imports_nothing_that_the_installers_leave_out():
    imported = set(imported_modules())
    optional = {"dask", "distributed"}
    assert not imported & (set(trimming.UNUSED_MODULES) - optional)
    qt = {found[1] for name in imported if (found := re.match(r"PySide6\.Qt(\w+)", name))}
    assert qt <= set(product.QT_MODULES)


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/plugins/iconengines/qsvgicon.dll", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/lib/libQt6Svg.so.6", True),
        ("libQt6Quick.so.6", False),
        ("PySide6/QtQml.pyd", False),
        ("PySide6/Qt/translations/qtbase_de.qm", False),
        ("PySide6/Qt/lib/libicuuc.so.73", True),
    ],
)
def test_which_parts_of_qt_are_carried(path, wanted):
    assert trimming.wanted_from_qt(path) == wanted
