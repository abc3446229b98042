"""Keeps a rule table that the user has opened by itself, so that the patterns which name it can find it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from radius2_qt.controllers.notices import Notices
from radius2_qt.controllers.runtime.jobs import Jobs
from radius2_qt.folders import my_rules_folder
from radius2_qt.formats.io.os_errors import explained
from radius2_qt.formats.io.safe_write import write_bytes
from radius2_qt.formats.io.text import text_of_file
from radius2_qt.model.proposals.rule_table.rule_file import RuleFile


def keep_rule(file: RuleFile, jobs: Jobs, notices: Notices, done: Callable[[], object]) -> None:
    """Another table of its name is replaced only if the user says so."""
    path = my_rules_folder() / f"{file.name}.rule"

    def finish(is_kept: bool) -> None:
        if is_kept:
            notices.tell(f"The rule {file.name} is kept in {path.parent}, where patterns will find it.")
            done()
        else:
            notices.tell(f"{path.parent} has another {path.name}.", {"Replace it": partial(start, True)})

    def start(may_replace: bool) -> None:
        fail = partial(notices.fail, about=f"Cannot keep {path.name}")
        jobs.start("Saving", lambda _: _write(file, path, may_replace), finish, fail)

    start(False)


def _write(file: RuleFile, path: Path, may_replace: bool) -> bool:
    with explained("write", path):
        if path.exists() and not may_replace:
            return RuleFile.of(path.name, text_of_file(path)).whole_text == file.whole_text
        path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, file.whole_text.encode(errors="replace"))
    return True
