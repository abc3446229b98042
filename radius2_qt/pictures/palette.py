"""The colours of the field. Pictures hold indices, and a palette turns them into colours.

`palette_for(Ground.PAPER, colour_blind=True).under(rule)` is a whole scheme: the five outcomes, and the
background, lines and lettering that go with them.
"""

from collections.abc import Container
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from radius2_qt.model.cells.tiles import Bytes
from radius2_qt.model.forecast import Outcome
from radius2_qt.model.rule import Rule
from radius2_qt.pictures.states import States, have_colours, on_other_ground, state_groups, state_indices

# Of the dark ground.
BACKGROUND, OUTSIDE, DIFFERENCE = "#0d1420", "#070a11", "#8f7bff"

# After the outcomes come the grid, the marks of a comparison, ages, states (see `states`), and shades for
# crowds of cells.
GRID_INDEX = 7
DIFFERS_ALIVE, DIFFERS_DEAD = 8, 9
FIRST_AGE = 10
#: Beside a block of hexagons, which leaves the corners of its image empty.
OUTSIDE_INDEX = 191
FIRST_SHADE = 192

#: Of 255. A trail is a wash of the muted colour, so that the marks of deaths show through.
TRAIL_OPACITY = 80

_DIMMING = 0.4

LEGEND = {
    Outcome.SURVIVES: "Established life",
    Outcome.BIRTH: "Birth",
    Outcome.ORDINARY_DEATH: "Ordinary death",
    Outcome.PROTECTED: "Death protected",
    Outcome.CROWDING_DEATH: "Crowding death",
}
#: The least age of each of a palette's `ages`, and their names by index.
LEAST_AGES = (1, 2, 4, 8, 16, 32)
AGE_NAMES = dict(enumerate(("Age 1", "2–3", "4–7", "8–15", "16–31", "32 or more"), FIRST_AGE))
DEATHS = frozenset({Outcome.ORDINARY_DEATH, Outcome.CROWDING_DEATH})
SECOND_THOUGHTS = frozenset({Outcome.PROTECTED, Outcome.CROWDING_DEATH})


class Ground(StrEnum):
    """What the cells are drawn on. On paper the outcomes differ in lightness too, for printing in grey."""

    DARK = "dark"
    LIGHT = "light"
    PAPER = "paper"


@dataclass(frozen=True)
class Palette:
    name: str
    #: In the order of `LEGEND`.
    colours: tuple[str, str, str, str, str]
    #: A plain palette shows only which cells are alive.
    is_plain: bool = False
    #: These are not in the legend, the deaths among them are not drawn, and a birth is drawn as any life.
    omitted: frozenset[Outcome] = frozenset()
    ground: Ground = Ground.DARK
    background: str = BACKGROUND
    #: Beyond a bounded field, and behind captions.
    outside: str = OUTSIDE
    grid: str = "#1d2839"
    edge: str = "#43526b"
    ink: str = "#d5dce8"
    muted: str = "#8492a8"
    cursor: str = "#ffffff"
    selection: str = "#7cb7ff"
    #: The outlines of the 24 forecast positions.
    projected_alive: str = "#22d3ee"
    projected_dead: str = "#8b95a5"
    #: In a comparison: alive under the second rule alone, and under the first alone.
    difference: str = DIFFERENCE
    faint_difference: str = "#4a4090"
    #: From the youngest cells to the oldest. They differ in lightness, so they need no colour vision.
    ages: tuple[str, ...] = ("#fff8cf", "#e2ee4a", "#8fd644", "#35b779", "#21918c", "#3563c9")
    #: Those of the rule, if any has a colour of its own.
    states: States = ()
    #: At full strength they would drown the second thought's colours.
    dims_dead_states: bool = False
    is_hexagonal: bool = False

    def for_cells_of(self, rule: Rule) -> "Palette":
        """With the rule's states and its shape of cell."""
        states = rule.states if have_colours(rule.states) else ()
        return replace(
            self,
            states=states,
            dims_dead_states=bool(states) and not rule.is_plain,
            is_hexagonal=rule.proposal.is_hexagonal,
            # Marks on live cells are easier to see if all the other live cells are alike.
            omitted=frozenset(
                {Outcome.BIRTH} if any(state.is_alive and state.colour for state in states) else ()
            ),
        )

    def under(self, rule: Rule, *, shows_deaths: bool = False) -> "Palette":
        """A plain rule has no second thoughts to name, and shows only live cells unless asked."""
        palette = self.for_cells_of(rule)
        omitted = palette.omitted | SECOND_THOUGHTS if rule.is_plain else palette.omitted
        if palette.states or (rule.is_plain and not shows_deaths):  # a death leaves a state, which is drawn
            omitted |= {Outcome.ORDINARY_DEATH}
        return replace(palette, omitted=omitted)

    def with_colours(self, colours: tuple[str, str, str, str, str], background: str) -> "Palette":
        """With a user's own colours. The lines and lettering are chosen to stand out on the background."""
        if background == self.background:
            return replace(self, colours=colours)
        base = palette_for(Ground.LIGHT if is_light(background) else Ground.DARK)
        return replace(
            base,
            colours=colours,
            background=background,
            outside=blend(background, "#000000", 0.1 if is_light(background) else 0.45),
            grid=blend(background, base.ink, 0.13),
        )

    def colour(self, outcome: Outcome) -> str:
        if self.is_plain:
            return self.colours[0] if outcome >= Outcome.SURVIVES else self.background
        if outcome in self.omitted & DEATHS:
            return self.background
        if outcome == Outcome.BIRTH and outcome in self.omitted:
            return self.colours[0]
        return dict(zip(LEGEND, self.colours, strict=True)).get(outcome, self.background)

    def legend(self) -> dict[Outcome, str]:
        if self.is_plain:
            return {Outcome.SURVIVES: "Alive"}
        names = LEGEND | {Outcome.SURVIVES: "Alive"} if Outcome.BIRTH in self.omitted else LEGEND
        left_out = (
            self.omitted | {Outcome.SURVIVES} if self.states and self.states[1].colour else self.omitted
        )
        return {outcome: name for outcome, name in names.items() if outcome not in left_out}

    def state_colour(self, number: int) -> str:
        state = self.states[number]
        if self.is_plain or not (number and state.colour):
            return self.colours[0] if state.is_alive else self.background
        is_for_dark = not is_light(self.states[0].colour or BACKGROUND)
        colour = (
            state.colour if is_for_dark == (self.ground == Ground.DARK) else on_other_ground(state.colour)
        )
        is_dimmed = not state.is_alive and (self.dims_dead_states or self.ground != Ground.DARK)
        return blend(colour, self.background, _DIMMING) if is_dimmed else colour

    def state_names(self, seen: Container[int] | None = None) -> dict[int, str]:
        """By index: the two ends of each series of states, and the other states if they are among `seen`."""
        indices, names = state_indices(self.states).tolist(), dict[int, str]()
        for group in () if self.is_plain else state_groups(self.states):
            if len(group) > 1 or seen is None or indices[group[0]] in seen:
                names |= {indices[end]: self.states[end].name for end in (group[0], group[-1])}
        return names

    def table(self) -> Bytes:
        """256 rows of red, green and blue."""
        table = np.zeros((256, 3), np.uint8)
        for outcome in Outcome:
            table[outcome] = rgb(self.colour(outcome))
        table[GRID_INDEX], table[DIFFERS_ALIVE], table[DIFFERS_DEAD] = map(
            rgb, (self.grid, self.difference, self.faint_difference)
        )
        for number, index in reversed(list(enumerate(state_indices(self.states)))):
            if index:
                table[index] = rgb(self.state_colour(number))
        table[OUTSIDE_INDEX] = rgb(self.outside)
        table[FIRST_AGE : FIRST_AGE + len(self.ages)] = [rgb(colour) for colour in self.ages]
        # Even the faintest shade stands well clear of the background, so a lone cell stays visible.
        empty, full = np.array(rgb(self.background)), np.array(rgb(self.colours[0]))
        table[FIRST_SHADE:] = empty + np.linspace(0.55, 1, 256 - FIRST_SHADE)[:, None] * (full - empty)
        return table


STANDARD = Palette("Standard", ("#a3e635", "#fef3c7", "#fb7185", "#22d3ee", "#f59e0b"))
# Blues against yellows, at different lightnesses, with the two deaths fainter than any living cell.
COLOUR_BLIND_SAFE = Palette(
    "Colour-blind safe",
    ("#56b4e9", "#ffffff", "#4a4f9e", "#f2c500", "#b34700"),
    difference="#9a5cff",
    faint_difference="#6b6b6b",
)
LIGHT = Palette(
    "Light",
    ("#3f8209", "#a38f4d", "#ee5670", "#0784b0", "#db7400"),
    ground=Ground.LIGHT,
    background="#ffffff",
    outside="#e3e8ef",
    grid="#dde3ec",
    edge="#8794a8",
    ink="#1b2330",
    muted="#5a6678",
    cursor="#111827",
    selection="#2563eb",
    projected_alive="#0099c2",
    projected_dead="#7b8698",
    difference="#5b34d6",
    faint_difference="#c3b5f5",
    ages=("#d9b400", "#86ad0c", "#2e9440", "#0d7a72", "#15508f", "#1a1550"),
)
LIGHT_COLOUR_BLIND_SAFE = replace(
    LIGHT,
    name="Light, colour-blind safe",
    colours=("#0a58b0", "#1a1a1a", "#9490b4", "#b39000", "#8f2f10"),
    difference="#7800f0",
)
PAPER = replace(
    LIGHT,
    name="Paper",
    colours=("#17380a", "#957f30", "#f27d8d", "#076180", "#f9b63f"),
    ground=Ground.PAPER,
    outside="#ffffff",
    grid="#d9d9d9",
    edge="#555555",
    ink="#000000",
    muted="#555555",
    cursor="#000000",
    projected_alive="#007a9c",
    projected_dead="#9a9a9a",
)
PAPER_COLOUR_BLIND_SAFE = replace(
    PAPER,
    name="Paper, colour-blind safe",
    colours=("#141414", "#2a7fd4", "#a3a0b4", "#8f3410", "#f2c200"),
)
_PALETTES = {
    Ground.DARK: (STANDARD, COLOUR_BLIND_SAFE),
    Ground.LIGHT: (LIGHT, LIGHT_COLOUR_BLIND_SAFE),
    Ground.PAPER: (PAPER, PAPER_COLOUR_BLIND_SAFE),
}


def palette_for(ground: Ground, *, colour_blind: bool = False) -> Palette:
    return _PALETTES[ground][colour_blind]


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


def blend(colour: str, other: str, share: float) -> str:
    """The colour that lies this share of the way to the other."""
    own = np.array(rgb(colour))
    return "#" + bytes((own + share * (np.array(rgb(other)) - own)).astype(np.uint8)).hex()


def is_light(colour: str) -> bool:
    return bool(np.array(rgb(colour)) @ (0.3, 0.59, 0.11) > 150)


def ink_on(colour: str, share: float) -> str:
    """This share of the way to black on a light colour, and to white on a dark one."""
    return blend(colour, "#000000" if is_light(colour) else "#ffffff", share)
