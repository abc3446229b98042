"""Where the program keeps each user's things. It never writes into its own folder."""

import os
from functools import cache
from pathlib import Path

import platformdirs

_NAME = "radius2"


def cache_folder() -> Path:
    """Things that can be made again: the compiled kernel."""
    return _chosen("RADIUS2_CACHE") or platformdirs.user_cache_path(_NAME, appauthor=False)


def settings_folder() -> Path:
    return _chosen("RADIUS2_HOME") or platformdirs.user_config_path(_NAME, appauthor=False)


def data_folder() -> Path:
    """Recovery files and laboratory results."""
    return _chosen("RADIUS2_HOME") or platformdirs.user_data_path(_NAME, appauthor=False)


def my_patterns_folder() -> Path:
    return _own_folder() / "My patterns"


def my_lessons_folder() -> Path:
    return _own_folder() / "My lessons"


def my_rules_folder() -> Path:
    return _own_folder() / "My rules"


def _own_folder() -> Path:
    """Among the user's documents, where it is easy to find and is likely to be backed up."""
    return _chosen("RADIUS2_HOME") or _documents_folder() / "Radius Two"


@cache
def _documents_folder() -> Path:
    """It is asked for with every pattern that is read, and on Linux the answer is in a file."""
    return platformdirs.user_documents_path()


def _chosen(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value) if value else None
