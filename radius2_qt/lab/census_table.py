"""A census as rows, for the window's table, the terminal and CSV."""

from dataclasses import dataclass
from functools import lru_cache

from radius2_qt.analysis.naming import common_name
from radius2_qt.analysis.objects.facts import ObjectFacts, describe
from radius2_qt.formats.writing import one_line_rle
from radius2_qt.lab.census import Census, Explosion, Occurrences, ranked
from radius2_qt.lab.csv_table import csv_bytes
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.number_text import counted
from radius2_qt.progress import CancelCheck, never_cancel

_COLUMNS = ("apgcode", "name", "kind", "period", "speed", "population", "count", "share", "start")
_ESCAPES_NAMED = 8

# A live table asks for the same objects again and again.
_described = lru_cache(maxsize=2**14)(describe)


@dataclass(frozen=True)
class CensusRow:
    facts: ObjectFacts
    occurrences: Occurrences
    #: Of all the objects counted, from 0 to 1.
    share: float

    @property
    def title(self) -> str:
        return self.facts.name or self.facts.apgcode


def census_rows(
    census: Census, limit: int | None = None, check_cancel: CancelCheck = never_cancel
) -> list[CensusRow]:
    """The commonest first. An object has to be run to be described, so this can take a while."""
    total = sum(occurrences.times for occurrences in census.objects.values())
    rows = []
    for code, occurrences in ranked(census.objects)[:limit]:
        check_cancel()
        rows.append(CensusRow(_described(code, census.rule), occurrences, occurrences.times / total))
    return rows


def escapes_in_words(census: Census) -> str:
    """The commonest, in one line. Empty if they were not counted."""
    if census.escapes is None:
        return ""
    named = [
        f"{found.times:,} × {common_name(name, census.rule) or name}"
        for name, found in ranked(census.escapes)[:_ESCAPES_NAMED]
    ]
    if rarer := len(census.escapes) - len(named):
        named.append(f"and {rarer:,} rarer")
    return f"Escaped from explosions: {', '.join(named) or 'nothing'}"


def growth_in_words(explosion: Explosion) -> str:
    """Empty unless it was seen to grow steadily."""
    if explosion.growth_rate is None:
        return ""
    gain, period = explosion.growth_rate
    return f"gains {counted(gain, 'cell')} every {period:,}"


def census_csv(census: Census, rows: list[CensusRow]) -> bytes:
    def values(row: CensusRow) -> tuple[object, ...]:
        facts = row.facts
        described = facts.apgcode, facts.name, facts.kind, facts.period, facts.speed, facts.population
        return *described, row.occurrences.times, row.share, start_text(census, row.occurrences)

    return csv_bytes(_COLUMNS, map(values, rows))


def start_text(census: Census, found: Occurrences | Explosion) -> str:
    return one_line_rle(as_tiles(census.start_of(found).live))
