"""Steps, outcomes of pastes and results of scripts, against the oracle."""

from radius2_qt import load
from radius2_qt.controllers.runtime.worker import SeekPolicy
from radius2_qt.model.edits import PasteMode
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.state import State
from tests.benchmarks.endurance import oracles
from tests.samples import as_dict, as_set

_MOST_WORK = 2**22  # cells, for a step on the window's thread
_LONGEST_REACTION, _MOST_CELLS = 80, 60
SCRIPT = """\
from radius2_qt import current_tab, save

simulation = current_tab().simulation
save(simulation, __file__ + ".mc")
simulation.step()
"""


class Results:
    def __init__(self, faults, made, chance):
        self._faults, self._made, self._chance = faults, made, chance
        self._outcome = None

    def check_step(self, document):
        def compare(fork):
            world = fork.world
            if isinstance(before := world.state(), State) and world.work <= _MOST_WORK:
                while world.generation == before.generation:
                    world.jump(1)
                self._judge("steps", document, oracles.follows(before, world.state(), self._chance))

        _with_fork(document, compare)

    def check_outcome(self, document):
        """What the window says will be left of a floating paste must be there at the generation named."""
        previews = document.outcome.previews if hasattr(document, "outcome") else []
        outcome, paste = previews and previews[0].outcome, document.editor.paste if previews else None
        if not outcome or outcome is self._outcome or outcome.settled_by is None or not paste.ghost:
            return
        self._outcome, ghost, frame = outcome, paste.ghost, document.frame
        if outcome.settled_by - outcome.start > _LONGEST_REACTION or paste.mode != PasteMode.ADD:
            return

        def compare(fork):
            state = fork.world.state()
            step = oracles.stepper(state.rule, state.field)
            is_same = (fork.last_event, state.generation) == (frame.last_event, frame.generation)
            is_small = state.planes.occupied.population + ghost.planes.occupied.population <= _MOST_CELLS
            is_near = (state.planes ^ ghost.placed).bounds.area < 10**4
            if not (step and is_same and is_small and is_near and ghost.rule == state.rule):
                return
            if state.field.is_bounded and state.field.rect.area > 900:
                return
            cells = as_dict(state.planes)
            cells |= {state.field.wrapped(*place): value for place, value in as_dict(ghost.placed).items()}
            for generation in range(state.generation, outcome.settled_by):
                if len(cells := step(cells, state.field, generation)) > 10 * _MOST_CELLS:
                    return
            self._judge("outcomes", document, as_set(outcome.left) <= set(cells))

        _with_fork(document, compare)

    def check_script(self, document, script):
        """`script` holds `SCRIPT`, and has just begun a new run one generation on."""
        before = load(f"{script}.mc").state()

        def compare(fork):
            after = fork.run.origin.state
            if fork.run.events and fork.run.events[0].edit.label == f"Run {script.name}":
                is_next = after.generation == before.generation + 1
                self._judge("scripts", document, is_next and oracles.follows(before, after, self._chance))

        _with_fork(document, compare)

    def _judge(self, kind, document, is_right):
        self._made[f"{kind} with no oracle" if is_right is None else f"{kind} against the oracle"] += 1
        if is_right is False:
            scene = document.frame.scene
            self._faults.append(f"{kind} differ from the oracle: {scene.rule} on {scene.field}")


def _with_fork(document, done):
    document.playback.request(Timeline.fork, done, lambda _: None, SeekPolicy.OVERTAKES)
