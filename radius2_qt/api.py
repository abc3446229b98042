"""Files for the public Python API."""

import os
from pathlib import Path

from radius2_qt.formats.pattern import Pattern
from radius2_qt.formats.reading import read_file
from radius2_qt.formats.writing import write_file
from radius2_qt.model.field import Field
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Engine, Simulation


def load(
    path: str | os.PathLike[str],
    rule: Rule | str | None = None,
    field: Field | str | None = None,
    *,
    engine: Engine = "auto",
) -> Simulation:
    """Open a pattern file or an exported PNG. `rule` and `field` override the file's."""
    state = read_file(Path(path), any_rule=rule is not None).to_state(
        Rule.parse(rule) if isinstance(rule, str) else rule,
        Field.parse(field) if isinstance(field, str) else field,
    )
    return Simulation.from_state(state, engine)


def save(simulation: Simulation, path: str | os.PathLike[str]) -> None:
    """Write the format that the extension names. RLE keeps the rule, field and generation too."""
    write_file(Path(path), Pattern.from_state(simulation.state()))
