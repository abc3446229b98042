"""Counts as CSV: a header, then a row of whole numbers for each generation."""

from typing import BinaryIO

from radius2_qt.model.forecast import Counts
from radius2_qt.model.tiles import Ints

HEADER = (",".join(("generation", *Counts._fields)) + "\n").encode()


def write_rows(file: BinaryIO, first_generation: int, rows: Ints) -> None:
    lines = (
        ",".join(map(str, (generation, *row)))
        for generation, row in enumerate(rows.tolist(), first_generation)
    )
    file.write("".join(f"{line}\n" for line in lines).encode())
