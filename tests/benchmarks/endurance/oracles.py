"""A rule of each family, and the tests' own version of it to check a tab against."""

from dataclasses import replace
from functools import partial

from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.field import Edges, Field
from radius2_qt.model.rule import Rule
from tests import family_oracle, grid_oracle, larger_oracle, oracle
from tests.samples import as_dict

_B3, _S23 = frozenset({3}), frozenset({2, 3})
_FAMILIES = [
    family_oracle.Spec(_B3, _S23, loss=5, crowding=12),
    family_oracle.Spec(_B3, _S23),
    family_oracle.Spec(frozenset({3, 6}), _S23, loss=2, crowding=15),
    family_oracle.Spec(frozenset({0}), frozenset({8}), loss=5, crowding=20),
    family_oracle.Spec(frozenset({0, 1, 3}), frozenset({2})),
    family_oracle.Spec(frozenset({2}), frozenset()),
    family_oracle.Spec(_B3, _S23, kind="History"),
    family_oracle.Spec(_B3, _S23, kind="Super", loss=5, crowding=12),
    family_oracle.Spec(frozenset({2}), frozenset({3, 4, 5}), kind=4),
    family_oracle.Spec(frozenset({2}), frozenset({3, 4}), grid="H", loss=4, crowding=14),
    family_oracle.Spec(frozenset({1, 3}), frozenset({0, 1}), grid="V"),
]
_LARGER = larger_oracle.Spec(2, "M", birth=frozenset({7, 8}), survival=frozenset(range(6, 11)))
_HENSEL = ["B2-a/S12", "B3/S2-i34q/Loss5/Crowd12"]
RULES = [*map(str, _FAMILIES), str(_LARGER), *_HENSEL, "WireWorld"]

_REACH = 4  # of every rule here, with its forecast
_WINDOW = 20
_MOST_CELLS = 900  # of a field that is checked whole
_BY_PROPOSAL = {Rule.parse(str(spec)).proposal: spec for spec in (*_FAMILIES, _LARGER)}


def stepper(rule, field):
    """A function from states by position, a field and a generation to the next states. None if unknown."""
    if spec := _BY_PROPOSAL.get(rule.proposal):
        module = larger_oracle if spec is _LARGER else family_oracle
        spec = replace(spec, loss=rule.loss, crowding=rule.crowding)
        return lambda cells, field, generation: module.step(cells, spec, field, generation)[0]
    if str(rule) == "WireWorld":
        return _wireworld
    is_hensel = any(rule.proposal == Rule.parse(text).proposal for text in _HENSEL)
    if is_hensel and (field.wraps or field.edges in (Edges.WALLED, Edges.INFINITE)):
        return partial(_two_states, rule)
    return None


def follows(before, after, chance):
    """Whether `after` is the next state, or None if that cannot be told. A large one is sampled."""
    field, planes = before.field, before.planes
    work = field.rect.area if field.is_bounded else 9 * planes.occupied.population
    if work <= _MOST_CELLS and planes.bounds.area < 10**6 and planes.are_tiles:
        step = stepper(before.rule, field)
        return step and step(as_dict(planes), field, before.generation) == as_dict(after.planes)
    bounds = planes.bounds
    x, y = bounds.x + chance.randrange(bounds.width or 1), bounds.y + chance.randrange(bounds.height or 1)
    window = Rect(x - _WINDOW // 2, y - _WINDOW // 2, _WINDOW, _WINDOW).grown(_REACH).overlap(field.rect)
    if min(window.width, window.height) <= 2 * _REACH:
        return None
    box = Field(Edges.WALLED, window.width, window.height)
    if not (step := stepper(before.rule, box)):
        return None
    cells, found = (
        as_dict(state.planes.cropped(window).moved(-window.x, -window.y)) for state in (before, after)
    )
    expected, inner = step(cells, box, before.generation), box.rect.grown(-_REACH)
    return all(
        expected.get(place) == found.get(place) for place in {*expected, *found} if inner.holds(*place)
    )


def _two_states(rule, cells, field, _generation):
    return dict.fromkeys(oracle.step(set(cells), rule, field)[0], 1)


def _wireworld(cells, field, _generation):
    def heads_round(x, y):
        return sum(cells.get(grid_oracle.home(field, x + dx, y + dy)) == 1 for dx, dy in oracle.square(1))

    return {
        place: state + 1 if state < 3 else 1 if heads_round(*place) in (1, 2) else 3
        for place, state in cells.items()
    }
