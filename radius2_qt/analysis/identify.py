"""What does this pattern become? docs/identify.md has the method and its limits."""

from dataclasses import replace

from radius2_qt.analysis.cycles import Cycle, earliest, find_repeat
from radius2_qt.analysis.emitter import find_emitter
from radius2_qt.analysis.growth import Growth
from radius2_qt.analysis.matching import deciding_planes, match, unwrapped
from radius2_qt.analysis.naming import apgcode_of, common_name
from radius2_qt.analysis.objects.debris import Debris, debris_of
from radius2_qt.analysis.objects.orbits import orbit_of, points_of, shape_of
from radius2_qt.analysis.objects.separation import count_objects
from radius2_qt.analysis.period import study_period
from radius2_qt.analysis.rule_range import RuleRangeFinder
from radius2_qt.analysis.settling import DEFAULT_MAX_GENERATIONS, SettlingDetector
from radius2_qt.analysis.simplest import simplest_state, why_no_apgcodes
from radius2_qt.analysis.verdict import Fate, Verdict, no_cycle_evidence
from radius2_qt.errors import Radius2Error
from radius2_qt.model.cells.cell_set import as_tiles, check_expandable
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.field import Field
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.number_text import short_number
from radius2_qt.progress import CancelCheck, ProgressCallback, ignore_progress

# Beyond the first three, an apgcode is too long to serve as a name. Beyond the last, listing the objects
# would take longer than finding the fate.
_LONGEST_CODED_SIDE = 256
_LONGEST_CODED_PERIOD = 4096
_MOST_CODED_OBJECTS = 32
_MOST_LISTED_CELLS = 50_000
#: Along a tube or a strip. What keeps spreading would only get slower to follow.
_FARTHEST_SPREAD = 4096

_ONLY_IN_PLACE = (
    "On a {} only a repeat in place counts, so a spaceship has no speed, and the period of its whole tour."
)


def identify(
    state: State,
    max_generations: int = DEFAULT_MAX_GENERATIONS,
    progress: ProgressCallback = ignore_progress,
    *,
    with_facts: bool = True,
) -> Verdict:
    """The fate that begins within `max_generations` of the state's own generation.

    A cycle's `facts` take a whole period to gather, which can be far longer than that.
    """
    if max_generations < 0:
        raise Radius2Error(f"cannot look {max_generations} generations ahead")
    for plane in state.planes.bits:
        check_expandable(plane, "Identify")
    own_rule, state = state.rule, simplest_state(state)
    verdict = _fate(state, max_generations, progress)
    if with_facts and verdict.repeats:
        cycle = Cycle(verdict.period or 1, verdict.displacement)
        rules = RuleRangeFinder.if_any(own_rule if own_rule.proposal.has_b0 else state.rule, state.field)
        facts = study_period(first_of_cycle(state, verdict), cycle, rules, lambda: progress(1))
        if facts and not _has_thresholds_to_find(own_rule, state.field):
            facts = replace(facts, thresholds=None)
        verdict = replace(verdict, facts=facts)
    if verdict.planes and not verdict.why_no_apgcode:
        verdict = replace(verdict, why_no_apgcode=why_no_apgcodes(state.rule))
    codes = filter(None, [verdict.apgcode, *verdict.objects, *verdict.emits])
    return replace(verdict, names={code: name for code in codes if (name := common_name(code, state.rule))})


def _has_thresholds_to_find(rule: Rule, field: Field) -> bool:
    if field.has_folded_corners:
        return False
    return rule.proposal.takes_thresholds and rule.cycle == (rule,)  # with them, B0 has other cells on show


def first_of_cycle(start: State, verdict: Verdict) -> State:
    """What repeats, where it lies on the start's field, as generation 0. Under B0 it may have to be 1."""
    field, planes = start.field, verdict.planes
    planes = field.wrap_planes(planes) if field.can_roll else planes
    return State(planes, start.rule, field, (verdict.from_generation or 0) % len(start.rule.cycle))


def _fate(state: State, max_generations: int, progress: ProgressCallback) -> Verdict:
    start, detector = Simulation.from_state(state), SettlingDetector(state)
    spread_at: int | None = None

    def check_cancel() -> None:
        progress(1)

    def is_spread_out(world: Simulation, *_: object) -> bool:
        nonlocal spread_at
        if world.bounds.longer_side > start.bounds.longer_side + _FARTHEST_SPREAD:
            spread_at = world.generation
        return spread_at is not None

    if state.field.has_edges:
        repeat = find_repeat(start, max_generations, match, progress, is_spread_out)
    else:
        repeat = find_repeat(start, max_generations, match, progress, detector.is_decided)
    if repeat:
        return _repeating(state, repeat.world.state(), repeat.cycle, check_cancel)
    if detector.debris:
        return _settled(start, detector.debris, detector.state.generation, check_cancel)
    if detector.growth:
        return _growing(state, detector, detector.growth, check_cancel)
    evidence = no_cycle_evidence(state.generation + max_generations)
    if spread_at is not None:
        evidence = (
            f"By generation {short_number(spread_at)} it had spread by over {_FARTHEST_SPREAD:,} cells."
        )
    if state.field.is_bounded:
        evidence += " A bounded field must repeat in the end, but that can take longer than anyone can wait."
    elif state.field.has_edges:
        evidence += f" On a {state.field.edges.noun}, growth and objects that fly apart are not looked for."
    elif course := detector.history.course:
        ending = "That is too many cells to follow, and no sign that it will go on for ever."
        evidence = f"{course} {ending if detector.history.is_too_large else evidence}"
    has_outgrown = spread_at is not None or (detector.age > 0 and detector.history.is_too_large)
    return Verdict(Fate.UNDECIDED, state.generation, evidence=evidence, has_outgrown=has_outgrown)


def _growing(start: State, detector: SettlingDetector, growth: Growth, check_cancel: CancelCheck) -> Verdict:
    emitter = find_emitter(detector.state, growth.rate, detector.age, check_cancel) if growth.rate else None
    dx, dy = emitter.move if emitter and any(emitter.move) else (None, None)
    return Verdict(Fate.GROWS, start.generation, dx=dx, dy=dy, evidence=growth.evidence, emitter=emitter)


def _settled(start: Simulation, debris: Debris, generation: int, check_cancel: CancelCheck) -> Verdict:
    """Finds the first generation that was only this debris, by running the debris backwards."""

    def is_debris(simulation: Simulation) -> bool:
        cells = deciding_planes(simulation.state())
        return cells.tiles() == debris.after(simulation.generation - generation).tiles()

    first = earliest(start, generation, is_debris, check_cancel).state()
    if debris.is_rigid:
        period = debris.period
        moves = [(part.dx * period // part.period, part.dy * period // part.period) for part in debris.orbits]
        cycle = Cycle(period, moves[0] if moves else (0, 0))
        verdict = _repeating(start.state(), first, cycle, check_cancel, debris)
        return replace(verdict, debris=(debris, generation))
    staying = debris.staying()
    planes = staying.after(first.generation - generation) or deciding_planes(first)
    return Verdict(
        Fate.SETTLES,
        start.generation,
        first.generation,
        staying.period if staying.orbits else None,
        population=first.population,
        cells=as_tiles(first.rule.proposal.live(planes)),
        planes=planes,
        objects={} if why_no_apgcodes(first.rule) else count_objects(debris, check_cancel),
        debris=(debris, generation),
    )


def _repeating(
    start: State, first: State, cycle: Cycle, check_cancel: CancelCheck, debris: Debris | None = None
) -> Verdict:
    period, (dx, dy) = cycle
    if not first.population and period <= len(first.rule.cycle):
        return Verdict(Fate.DIES, start.generation, first.generation, population=0)
    fate = Fate.of_cycle(*cycle)
    planes, field = unwrapped(deciding_planes(first), first.field), first.field
    cells = as_tiles(first.rule.proposal.live(planes))
    verdict = Verdict(
        fate, start.generation, first.generation, period, dx, dy, first.population, cells=cells, planes=planes
    )
    if fate == Fate.SPACESHIP and field.wraps:
        verdict = replace(verdict, lap=cycle.lap((field.width, field.height)))
    if field.is_joined and not field.can_roll:
        if fate == Fate.OSCILLATOR:
            verdict = replace(verdict, evidence=_ONLY_IN_PLACE.format(field.edges.noun))
        if not field.rect.covers(planes.bounds.grown(first.rule.proposal.range)):  # an object may be in parts
            return replace(verdict, why_no_apgcode=f"cells lie against a join of the {field.edges.noun}")
    if first.rule.has_b0 or why_no_apgcodes(first.rule) or first.population > _MOST_LISTED_CELLS:
        return verdict

    debris = debris or debris_of(cells, first.rule, min(period, _LONGEST_CODED_PERIOD), check_cancel)
    if debris and field.has_edges and not _does_the_same(debris, cycle):
        return verdict
    objects = count_objects(debris, check_cancel) if debris else {}
    placed = (debris, first.generation) if debris else None
    apgcode = _apgcode(cells, first, cycle, objects, check_cancel)
    return replace(verdict, apgcode=apgcode, objects=objects, debris=placed)


def _does_the_same(debris: Debris, cycle: Cycle) -> bool:
    """Whether the parts found on the plane explain the cycle on a bounded field, where edges can matter."""
    return debris.after(cycle.period) == debris.after(0).moved(*cycle.offset)


def _apgcode(
    cells: Cells, first: State, cycle: Cycle, objects: dict[str, int], check_cancel: CancelCheck
) -> str | None:
    """A code names an object of the plane, so the cells must have the same cycle there."""
    bounds = cells.bounds
    if bounds.longer_side > _LONGEST_CODED_SIDE or cycle.period > _LONGEST_CODED_PERIOD:
        return None
    count = sum(objects.values())
    if count > _MOST_CODED_OBJECTS:
        return None
    if count == 1 and not first.field.has_edges:  # it has its code already
        return next(iter(objects))
    orbit = orbit_of(shape_of(points_of(cells)), first.rule, cycle.period, check_cancel)
    return (
        apgcode_of(orbit, check_cancel) if orbit and (orbit.period, (orbit.dx, orbit.dy)) == cycle else None
    )
