"""What Identify found, and how it is put to the user."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar

from radius2_qt.analysis.emitter import Emitter, Kind, growth_as_json
from radius2_qt.analysis.naming import speed_text
from radius2_qt.analysis.objects.debris import Debris
from radius2_qt.analysis.period import PeriodFacts
from radius2_qt.analysis.thresholds import Pair, thresholds_text
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.cells.planes import EMPTY, Planes
from radius2_qt.number_text import counted, short_number


class Fate(StrEnum):
    DIES = "dies"
    STILL = "still"
    OSCILLATOR = "oscillator"
    SPACESHIP = "spaceship"
    SETTLES = "settles"
    GROWS = "grows"
    UNDECIDED = "undecided"

    @classmethod
    def of_cycle(cls, period: int, offset: tuple[int, ...]) -> "Fate":
        """For live cells that come back every `period` generations, moved by `offset`."""
        return cls.SPACESHIP if any(offset) else cls.OSCILLATOR if period > 1 else cls.STILL


_TITLES = {
    Fate.DIES: "Dies out",
    Fate.STILL: "Still life",
    Fate.OSCILLATOR: "Oscillator",
    Fate.SPACESHIP: "Spaceship",
    Fate.SETTLES: "Settles, with spaceships leaving",
    Fate.GROWS: "Grows",
    Fate.UNDECIDED: "Undecided",
}


@dataclass(frozen=True)
class Verdict:
    """Whatever does not apply to the fate is None."""

    #: The attributes that scripts see.
    JSON_KEYS: ClassVar[tuple[str, ...]] = (
        *("fate", "from_generation", "period", "dx", "dy", "population"),
        *("apgcode", "name", "speed", "objects"),
        *("evidence", "thresholds", "min_population", "max_population", "heat", "rotor", "stator"),
        *("mod", "volatility", "strict_volatility", "min_rule", "max_rule", "growth"),
    )

    fate: Fate
    #: The generation that was asked about. `from_generation` is absolute too, and not counted from this.
    start: int
    #: The first generation that is empty or part of the cycle. `population` is that generation's.
    from_generation: int | None = None
    #: For "settles", the period of what stays behind.
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    population: int | None = None
    apgcode: str | None = None
    #: The live cells at `from_generation`, for a picture: laid on the plane, without any escaping spaceships.
    cells: Cells = NO_CELLS
    #: Likewise, with any other states that bear on them.
    planes: Planes = EMPTY
    why_no_apgcode: str = ""
    #: Apgcodes and counts of the separate objects, where they are known.
    objects: dict[str, int] = field(default_factory=dict)
    #: What was seen, for "grows" and "undecided".
    evidence: str | None = None
    #: For "undecided": it grew too large to follow, so a later limit would change nothing.
    has_outgrown: bool = False
    #: For a spaceship on a torus, the generations until it is back where it began.
    lap: int | None = None
    #: The common names of those of its apgcodes that have one.
    names: dict[str, str] = field(default_factory=dict)
    #: For what repeats, unless its period is too long to follow.
    facts: PeriodFacts | None = None
    #: For what grows as a gun, a puffer or a rake does. `dx` and `dy` are then its engine's.
    emitter: Emitter | None = None
    #: Where the `objects` lie, and in which generation.
    debris: tuple[Debris, int] | None = field(default=None, compare=False)

    @property
    def repeats(self) -> bool:
        return self.fate in (Fate.STILL, Fate.OSCILLATOR, Fate.SPACESHIP)

    @property
    def thresholds(self) -> list[Pair] | None:
        """Every (loss, crowding) under which it goes through the same cells."""
        return self.facts.thresholds if self.facts else None

    @property
    def min_population(self) -> int | None:
        return self.facts.min_population if self.facts else None

    @property
    def max_population(self) -> int | None:
        return self.facts.max_population if self.facts else None

    @property
    def heat(self) -> float | None:
        return self.facts.heat if self.facts else None

    @property
    def rotor(self) -> int | None:
        """How many cells change."""
        return self.facts.rotor.population if self.facts and self.facts.rotor is not None else None

    @property
    def stator(self) -> int | None:
        """How many cells are always alive."""
        return self.facts.stator.population if self.facts and self.facts.stator is not None else None

    @property
    def mod(self) -> int | None:
        """The fewest generations after which it comes back, perhaps turned or reflected."""
        return self.facts.mod if self.facts else None

    @property
    def volatility(self) -> float | None:
        """The share of its cells that change."""
        return self._share_of_cells(self.rotor)

    @property
    def strict_volatility(self) -> float | None:
        """The share of its cells that have its whole period."""
        return self._share_of_cells(self.facts.at_full_period if self.facts else None)

    @property
    def min_rule(self) -> str | None:
        """The isotropic rule with the fewest transitions under which it goes through the same cells."""
        return str(self.facts.rules.least) if self.facts and self.facts.rules else None

    @property
    def max_rule(self) -> str | None:
        return str(self.facts.rules.most) if self.facts and self.facts.rules else None

    @property
    def growth(self) -> dict[str, Any] | None:
        """For what grows: its `kind`, its `period` and what it `emits` in each, or None for each."""
        return growth_as_json(self.emitter) if self.fate == Fate.GROWS else None

    @property
    def emits(self) -> dict[str, int]:
        return (self.emitter and self.emitter.emits) or {}

    @property
    def name(self) -> str | None:
        return self.names.get(self.apgcode or "")

    @property
    def displacement(self) -> tuple[int, ...]:
        return self.dx or 0, self.dy or 0

    @property
    def speed(self) -> str | None:
        return speed_text(self._any_period or 1, self.dx or 0, self.dy or 0)

    @property
    def title(self) -> str:
        if self.emitter:
            return self.emitter.kind.capitalize()
        return f"{_TITLES[self.fate]}: {self.name}" if self.name else _TITLES[self.fate]

    @property
    def sentence(self) -> str:
        if self.emitter:
            return self._emitting(self.emitter)
        if self.fate == Fate.GROWS:
            return "It seems to grow without limit. That is evidence, not proof."
        if self.from_generation is None:
            return "It neither repeated nor showed that it grows for ever, as far as it was followed."
        already, when = self.from_generation == self.start, f"generation {short_number(self.from_generation)}"
        if self.fate == Fate.DIES:
            return "There are no live cells." if already else f"It dies out: {when} has no live cells."
        return f"{'It' if already else f'From {when} it'} {self._behaviour()}."

    def as_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.JSON_KEYS}

    def __repr__(self) -> str:
        """Without the list of thresholds, which can fill a screen."""
        facts = self.as_json() | {"fate": str(self.fate), "thresholds": None}
        known = (f"{key}={value!r}" for key, value in facts.items() if value not in (None, {}))
        return f"<Verdict {', '.join(known)}>"

    def rows(self) -> dict[str, str]:
        """The facts that apply, by label."""
        facts = {
            "From generation": self.from_generation,
            "Period": self._any_period,
            "Mod": self.mod if self.fate != Fate.STILL else None,
            "Displacement": str(self.displacement) if self.speed else None,
            "Speed": self.speed,
            "Back in place after": f"{self.lap:,} generations" if self.lap else None,
            "Population": self.population,
            "Population range": self._population_range(),
            "Heat": f"{round(self.heat, 2):,.12g} cells a step" if self.heat else None,
            "Cells": f"{self.rotor:,} changing, {self.stator:,} unchanging" if self.rotor else None,
            "Volatility": self._volatilities() if self.rotor else None,
            "Minimum rule": self.min_rule,
            "Maximum rule": self.max_rule,
            "Works under": thresholds_text(self.thresholds) if self.thresholds else None,
            "Heat and thresholds": "too long to measure" if self.repeats and not self.facts else None,
            "apgcode": self.apgcode,
            "No apgcode": self.why_no_apgcode or None,
            "Objects": self._listed(self.objects) if sum(self.objects.values()) > 1 else None,
            "Emits": self._listed(self.emits) or None,
            "Evidence": self.evidence,
        }
        return {
            label: fact if isinstance(fact, str) else short_number(fact)
            for label, fact in facts.items()
            if fact is not None
        }

    @property
    def _any_period(self) -> int | None:
        return self.emitter.period if self.emitter else self.period

    def _share_of_cells(self, count: int | None) -> float | None:
        cells = (self.rotor or 0) + (self.stator or 0)
        return count / cells if count is not None and cells else None

    def _volatilities(self) -> str:
        return f"{self.volatility:.2f} (strict {self.strict_volatility:.2f})"

    def _emitting(self, emitter: Emitter) -> str:
        count = sum(self.emits.values())
        output = "objects" if emitter.kind == Kind.PUFFER else "spaceships"
        if count:
            name = self.names.get(next(iter(self.emits))) if len(self.emits) == 1 else None
            output = counted(count, name if name == "glider" else output.removesuffix("s"))
        if emitter.kind == Kind.GUN:
            return f"It stays in place, and sends out {output} {_every(emitter.period)}."
        verb = "leaves" if emitter.kind == Kind.PUFFER else "sends out"
        return f"It moves {self._heading()} {_every(emitter.period)}, and {verb} {output} in that time."

    def _population_range(self) -> str | None:
        least, greatest = self.min_population, self.max_population
        return None if least == greatest else f"{least:,} to {greatest:,}"

    def _behaviour(self) -> str:
        if self.fate == Fate.STILL:
            return "never changes"
        if self.fate == Fate.OSCILLATOR:
            return f"repeats in place every {self.period:,} generations"
        if self.fate == Fate.SPACESHIP:
            return f"moves {self._heading()} {_every(self.period or 1)}"
        if self.period is None:
            return "is nothing but spaceships that will never meet"
        debris = "still debris" if self.period == 1 else f"debris of period {self.period:,}"
        return f"is {debris}, and whatever moves is leaving for good"

    def _heading(self) -> str:
        moves = ((self.dx, "left", "right"), (self.dy, "up", "down"))
        return " and ".join(
            f"{counted(abs(move), 'cell')} {back if move < 0 else forth}"
            for move, back, forth in moves
            if move
        )

    def _listed(self, counts: dict[str, int]) -> str:
        return ", ".join(f"{count:,} × {self.names.get(code, code)}" for code, count in counts.items())


def _every(period: int) -> str:
    return "every generation" if period == 1 else f"every {period:,} generations"


def no_cycle_evidence(last_generation: int) -> str:
    return f"No cycle was found that begins by generation {short_number(last_generation)}."
