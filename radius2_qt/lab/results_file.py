"""An experiment as a JSON file, from which it can go on. docs/laboratory.md has the file's keys.

`findings` holds the results of an unbroken run of steps from the first.

A sweep's steps go by crowding, then loss, then seed.
    trials      For each step: the population after the run; the watch's total births, ordinary deaths,
                protections and crowding deaths; the cells that differ between its ends; its last population;
                and the births and deaths of its last generation.
    thumbnails  For each pair begun, the top-left 56 × 56 cells of its first soup after the run: an `Outcome`
                byte for each, row by row, through zlib and Base64.

A census's steps are the soups from `first` or, if it is exhaustive, the numbers below 2^(W × H), with bit i
as cell i, row by row. `done` counts them.
    fates, objects, escapes  From a fate or a name to three numbers: the count, and the population and step
                             of the smallest start that gave it.
    explosions               The smallest starts that exploded, each as the fields of a `census.Explosion`.

A search's steps are equal shares of the ways to meet, or its samples, for each catalyst. `done` counts them,
and `tried` the starts.
    collisions  Each is a list: the start, the fate, pairs of apgcode and count, `growth`, `restored`, the
                catalyst's place in its list, and the count.
"""

import hashlib
import json
import zlib
from pathlib import Path
from typing import get_args

from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.formats.io import safe_write
from radius2_qt.formats.io.os_errors import explained
from radius2_qt.lab.experiment import E, Experiment, ExperimentKind, Json

VERSION = 1
#: That of a file with any of the optional parameters.
_NEWEST_VERSION = 2
_MAX_BYTES = 2**28
#: What `from_json` raises for parameters or findings that are not what they should be.
DAMAGE = (ArithmeticError, AttributeError, LookupError, Radius2Error, TypeError, ValueError, zlib.error)


class OtherKindError(Radius2Error):
    """A results file, but of another kind of experiment."""

    def __init__(self, message: str, path: Path, kind: str) -> None:
        super().__init__(message)
        self.path, self.kind = path, kind


def save(path: Path, experiment: Experiment) -> None:
    parameters, findings = experiment.parameters(), experiment.findings()
    document = {
        "format": f"radius2-{experiment.KIND}",
        "version": _NEWEST_VERSION if parameters.keys() & experiment.options.keys() else VERSION,
        "parameters": parameters,
        "checksum": checksum([parameters, findings]),
        "findings": findings,
    }
    safe_write.write_bytes(path, json.dumps(document).encode() + b"\n")


def load(path: Path, kind: type[E]) -> E:
    document = _read(path)
    if document.get("format") != f"radius2-{kind.KIND}":
        refusal = _refusal(path, f"is not the results file of a {kind.KIND}")
        kinds = get_args(ExperimentKind)
        other = next((each for each in kinds if document.get("format") == f"radius2-{each}"), None)
        raise OtherKindError(str(refusal), path, other) if other else refusal
    version = document.get("version")
    if isinstance(version, int) and version > _NEWEST_VERSION:
        raise _refusal(path, f"was written by a newer version of Radius Two (results format {version})")
    try:
        parameters, findings = document["parameters"], document["findings"]
        if version in (VERSION, _NEWEST_VERSION) and document["checksum"] == checksum([parameters, findings]):
            return kind.from_json(parameters, findings)
    except DAMAGE:
        pass
    raise _refusal(path, "is damaged, or has been edited")


def resumed(path: Path, experiment: E) -> E:
    """The experiment as far as the file has got with it. A file that holds anything else is refused."""
    with explained("read", path):
        if not path.exists() or (path.is_file() and not path.stat().st_size):
            return experiment
    saved = load(path, type(experiment))
    theirs, ours = (each.parameters() | each.options for each in (saved, experiment))
    for name in ours:
        if theirs[name] != ours[name]:
            difference = f"{name} {theirs[name]}, not {ours[name]}"
            raise _refusal(path, f"holds a {experiment.KIND} with other parameters ({difference})")
    return saved


def checksum(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _read(path: Path) -> Json:
    """Empty if the file is no JSON object. A pipe or a device is not even opened."""
    with explained("read", path):
        if path.stat().st_size > _MAX_BYTES or not path.is_file():
            return {}
        data = path.read_bytes()
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        if data.startswith(b'{"format": "radius2-'):
            raise _refusal(path, "is damaged, or has been edited") from None
        return {}
    return document if isinstance(document, dict) else {}


def _refusal(path: Path, reason: str) -> Radius2Error:
    return Radius2Error(f"{excerpt(str(path), 300)} {reason}, and was left as it is")
