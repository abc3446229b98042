"""The `Simulation` that scripts get: the model's, with checked arguments, text, Identify and pictures."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from radius2_qt import formats
from radius2_qt.analysis.settling import DEFAULT_MAX_GENERATIONS
from radius2_qt.api import arguments
from radius2_qt.api.arguments import (
    FileName,
    as_flag,
    as_integer,
    as_integers,
    as_rule,
    as_rule_and_field,
    as_text,
)
from radius2_qt.errors import ArgumentError, Radius2Error, warn_of
from radius2_qt.formats.common.b0 import MEANINGS, AmbiguousB0Error, Meaning
from radius2_qt.formats.common.labels import info_on, labels_of, with_labels
from radius2_qt.formats.pattern import NO_INFO, Info, Pattern, dropped_marks
from radius2_qt.formats.writing import export_notices, rle_text
from radius2_qt.model import edits
from radius2_qt.model import simulation as model
from radius2_qt.model.cells.cell_set import moved
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.soup import DEFAULT_DENSITY, DEFAULT_SEED
from radius2_qt.model.cells.tiles import Bytes
from radius2_qt.model.conversion import check_keeps_states
from radius2_qt.model.edits import PasteMode
from radius2_qt.model.engines.hashlife.choice import Algorithm
from radius2_qt.model.engines.stepper import Engine
from radius2_qt.model.field import DEFAULT_FIELD, INFINITE, Field
from radius2_qt.model.forecast import Counts
from radius2_qt.model.inspection import CellReport
from radius2_qt.model.rule import RADIUS_TWO, Rule
from radius2_qt.model.state import MAX_GENERATION
from radius2_qt.progress import progress_bar

if TYPE_CHECKING:
    from PIL import Image

    from radius2_qt.analysis.placement.outcome import PasteOutcome
    from radius2_qt.analysis.verdict import Verdict


class Stepping(TypedDict, total=False):
    """The keywords that choose how a simulation is stepped. They never change its cells."""

    engine: Engine
    algorithm: Algorithm


class Simulation(model.Simulation):
    """Cells, a rule and a field. docs/python.md names the members that are public."""

    info: Info = NO_INFO

    def __init__(
        self,
        cells: ArrayLike | None = None,
        rule: Rule | str | None = None,
        field: Field | str | None = None,
        **stepping: Unpack[Stepping],
    ) -> None:
        """Start from rows of truth values, or of the rule's states, which go in the middle of the field."""
        if isinstance(cells, str):
            raise ArgumentError("cells must be rows of truth values: Simulation.from_text reads text")
        for name, value in stepping.items():
            as_text(name, value)
        rule, field = as_rule_and_field(rule, field)
        super().__init__(cells, rule or RADIUS_TWO, field or DEFAULT_FIELD, **stepping)
        if cells is not None and len(self.rule.states) > 2:
            self._take_states(np.asarray(cells))

    def _take_states(self, states: NDArray[Any]) -> None:
        """Every cell that is not in state 0 has been placed, as a live one."""
        if higher := set(np.unique(states).tolist()) - {0, 1}:
            for state in higher:
                arguments.as_count("each state", state, 0, len(self.rule.states) - 1)
            placed, planes = self.planes().bounds, Planes.from_array(states.astype(np.uint8))
            self.restore(replace(self.state(), planes=planes.at_origin().moved(placed.x, placed.y)))

    @classmethod
    def random(
        cls,
        density: float = DEFAULT_DENSITY,
        seed: int = DEFAULT_SEED,
        rule: Rule | str | None = None,
        field: Field | str | None = None,
        **stepping: Unpack[Stepping],
    ) -> Self:
        """Start from a seeded soup."""
        density, seed = arguments.as_share("density", density), as_integer("seed", seed)
        rule, field = as_rule_and_field(rule, field)
        return super().random(density, seed, rule or RADIUS_TWO, field or DEFAULT_FIELD, **stepping)

    @classmethod
    def from_text(
        cls,
        text: str,
        rule: Rule | str | None = None,
        field: Field | str | None = None,
        *,
        b0: Meaning | None = None,
        **stepping: Unpack[Stepping],
    ) -> Self:
        """Read RLE, an apgcode or any other pattern text. `rule` and `field` override the text's.

        Where neither names them, the rule is B3/S23 and the field is the infinite plane.
        """
        rule, field = arguments.as_overrides(rule, field)
        simulation = cls(field=INFINITE, **stepping)
        simulation._read(as_text("text", text), rule, field, b0)
        return simulation

    def to_rle(self) -> str:
        """Extended RLE, from which `from_text` resumes exactly."""
        return rle_text(Pattern.from_state(self.state(), self.info))

    @property
    def rule(self) -> Rule:
        return self._rule

    @rule.setter
    def rule(self, rule: Rule | str | None) -> None:
        rule = as_rule(rule, RADIUS_TWO)
        notices = () if rule.states == self.rule.states else dropped_marks(self.planes(), self.rule, rule)
        self.set_rule(rule, may_drop_states=True)
        warn_of(notices, stacklevel=2)

    @property
    def state_names(self) -> tuple[str, ...]:
        """What the rule calls each state, by number."""
        return tuple(state.name for state in self.rule.states)

    @property
    def occupied(self) -> int:
        """How many cells are in any state but 0."""
        return self.planes().occupied.population

    @property
    def name(self) -> str:
        return self.info.name

    @name.setter
    def name(self, name: str) -> None:
        self.info = replace(self.info, name=as_text("name", name))

    @property
    def author(self) -> str:
        return self.info.author

    @author.setter
    def author(self, author: str) -> None:
        self.info = replace(self.info, author=as_text("author", author))

    @property
    def comments(self) -> tuple[str, ...]:
        """Lines. Assign lines, or one text."""
        return self.info.comments

    @comments.setter
    def comments(self, comments: Iterable[str] | str) -> None:
        lines = comments.splitlines() if isinstance(comments, str) else comments
        if not isinstance(lines, Iterable):
            raise ArgumentError.expected("comments", "text, or lines of text", comments)
        self.info = replace(self.info, comments=tuple(as_text("a comment", line) for line in lines))

    @property
    def labels(self) -> Mapping[tuple[int, int], str]:
        """The text at each labelled (x, y). They are kept among the comments."""
        return MappingProxyType(labels_of(self.info, self.field))

    def set_label(self, x: int, y: int, text: str) -> None:
        """Empty text takes the label away."""
        cell = as_integer("x", x), as_integer("y", y)
        self.info = with_labels(self.info, self.field, {cell: as_text("text", text)})

    def step(self, generations: int = 1) -> Counts:
        """Advance, and give the last step's counts."""
        return super().step(as_integer("generations", generations))

    def states(self, area: tuple[int, int, int, int] | None = None) -> Bytes:
        """As `cells`, but the number of each one's state."""
        if area is None:
            return super().states()
        x, y, width, height = as_integers("area", area, "(x, y, width, height)")
        return super().states((x, y, width, height))

    def inspect(self, x: int, y: int) -> CellReport:
        """What the next step will do to a cell, and why."""
        return super().inspect(as_integer("x", x), as_integer("y", y))

    def set_cells(self, points: Iterable[Iterable[int]], alive: bool = True) -> None:
        """Bring the cells at these (x, y) to life, or kill them. If one is refused, none is changed."""
        self.set_states(points, int(as_flag("alive", alive)))

    def set_states(self, points: Iterable[Iterable[int]], state: int) -> None:
        """Put the cells at these (x, y) in a state of the rule's, by number."""
        state = arguments.as_count("state", state, 0, len(self.rule.states) - 1)
        if isinstance(points, np.ndarray):
            points = points.tolist()
        if not isinstance(points, Iterable):
            raise ArgumentError.expected("points", "pairs (x, y)", points)
        pairs, rect = [as_integers("each point", point, "(x, y)") for point in points], self.field.rect
        if outside := next((pair for pair in pairs if not rect.holds(*pair)), None):
            self.field.check_holds(*outside)
        if pairs:
            left, top = pairs[0]
            cells = Cells.from_points([x - left for x, _ in pairs], [y - top for _, y in pairs])
            edits.paint(moved(cells, left, top), state).apply(self)

    def identify(self, max_generations: int = DEFAULT_MAX_GENERATIONS) -> "Verdict":
        """What the pattern becomes. The simulation does not move."""
        from radius2_qt.analysis.identify import identify

        limit = arguments.as_count("max_generations", max_generations, 0, MAX_GENERATION)
        with progress_bar("Identifying", 2 * limit, "generations") as progress:
            return identify(self.state(), limit, progress)

    def outcome_of(
        self, pattern: "Simulation | str", x: int, y: int, mode: str = "add", max_generations: int = 16_384
    ) -> "PasteOutcome":
        """What would come of pasting it with its top-left corner at (x, y). The simulation does not move."""
        from radius2_qt.analysis.placement.trial import Paste, Site, Trial

        if not isinstance(pattern, Simulation):
            pattern = Simulation.from_text(as_text("pattern", pattern))
        planes = pattern.planes().at_origin().moved(as_integer("x", x), as_integer("y", y))
        check_keeps_states(planes, pattern.rule, self.rule)
        paste = Paste(planes, PasteMode(arguments.as_choice("mode", mode, list(PasteMode))), pattern.rule)
        limit = arguments.as_count("max_generations", max_generations, 1, MAX_GENERATION)
        return Trial(Site(self.state()), paste).follow(limit)

    def picture(self, cell_size: int | None = None, style: str | None = None) -> "Image.Image":
        """The field as a Pillow image, with `cell_size` pixels to a cell. `style` is "dark" or "paper"."""
        from radius2_qt.api import pictures

        return pictures.image(self, cell_size, style)

    def save_picture(
        self,
        path: FileName,
        cell_size: int | None = None,
        style: str | None = None,
        *,
        title: str = "",
        legend: bool = False,
        caption: bool = False,
    ) -> None:
        """Write a .png that opens again as this state, an .svg, or a .gif of one period."""
        from radius2_qt.api import pictures

        annotations = pictures.Annotations(
            as_text("title", title), as_flag("legend", legend), as_flag("caption", caption)
        )
        pictures.save(self, arguments.as_output("path", path), cell_size, style, annotations)

    def _repr_png_(self) -> bytes:
        """What a notebook shows."""
        from radius2_qt.api import pictures

        return pictures.notebook_png(self)

    def _read(
        self, source: str | Path, rule: Rule | str | None, field: Field | None, b0: Meaning | None
    ) -> None:
        """Call this directly from a public function, so that its warnings point at the script's line."""
        if b0 is not None:
            arguments.as_choice("b0", b0, MEANINGS)
        try:
            pattern = formats.read(source, rule=rule, b0_meaning=b0)
        except AmbiguousB0Error as error:
            raise Radius2Error(f"{error}: choose with b0='golly' or b0='literal'") from None
        if not isinstance(pattern, Pattern):
            raise Radius2Error("a 3D pattern (RLE3), not a 2D one")
        self.restore(state := pattern.to_state(field=field))
        self.info = info_on(state, pattern)
        warn_of(pattern.notices, stacklevel=3)


def load(
    path: FileName,
    rule: Rule | str | None = None,
    field: Field | str | None = None,
    *,
    b0: Meaning | None = None,
    **stepping: Unpack[Stepping],
) -> Simulation:
    """Open a pattern file or an exported PNG. `rule` and `field` override the file's."""
    rule, field = arguments.as_overrides(rule, field)
    simulation = Simulation(field=INFINITE, **stepping)
    simulation._read(arguments.as_path("path", path), rule, field, b0)
    return simulation


def save(simulation: Simulation, path: FileName) -> None:
    """Write the format that the extension names. RLE keeps the rule, field and generation too."""
    if not isinstance(simulation, Simulation):
        raise ArgumentError.expected("simulation", "a Simulation", simulation)
    file, state = arguments.as_output("path", path), simulation.state()
    notices = export_notices(file, state)
    formats.write(file, state, simulation.info)
    warn_of(notices, stacklevel=2)
