"""What a family does with its states, recorded as gates on bit planes, which a kernel runs as data."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self

from radius2_qt.model.proposals.table_proposal import TableProposal

#: The first registers: two constants, which cells will be alive, and then the present generation's planes.
FALSE, TRUE, LIVES, FIRST_PLANE = range(4)
#: In place of a gate's condition: it sets the cells that have a neighbour set in its other register.
BESIDE = -1


class Gate(NamedTuple):
    """A multiplexer, as four registers."""

    target: int
    condition: int
    if_set: int
    if_clear: int


class StateCircuit(NamedTuple):
    """Each gate has a register of its own. The others are numbers of registers."""

    #: These give `live` and `barred`.
    before: tuple[Gate, ...]
    live: int
    barred: int
    #: These come once `LIVES` is known, and give `planes`.
    after: tuple[Gate, ...]
    planes: tuple[int, ...]


@lru_cache(maxsize=16)
def state_circuit(proposal: TableProposal) -> StateCircuit:
    recorder = _Recorder(FIRST_PLANE + proposal.plane_count)
    now = _WireGrid(recorder, tuple(range(FIRST_PLANE, recorder.inputs)), len(proposal.states))
    live = now.among([number for number, state in enumerate(proposal.states) if state.is_alive])
    barred = proposal.barred(now) or _Wire(recorder, FALSE)
    early = len(recorder.gates)
    after = proposal.next_states(now, _Wire(recorder, LIVES))
    assert isinstance(after, _WireGrid)
    # A plane that is passed on unchanged is copied, so that the inputs can be refilled from the outputs.
    planes = tuple(recorder.add(TRUE, bit, FALSE) if bit < recorder.inputs else bit for bit in after.bits)
    gates = tuple(recorder.gates)
    return StateCircuit(gates[:early], live.register, barred.register, gates[early:], planes)


class _Recorder:
    def __init__(self, inputs: int) -> None:
        self.inputs = inputs
        self.gates: list[Gate] = []
        self._known: dict[tuple[int, int, int], int] = {}

    def choose(self, condition: int, if_set: int, if_clear: int) -> int:
        if condition in (FALSE, TRUE) or if_set == if_clear:
            return if_clear if condition == FALSE else if_set
        return condition if (if_set, if_clear) == (TRUE, FALSE) else self.add(condition, if_set, if_clear)

    def add(self, *sources: int) -> int:
        condition, if_set, if_clear = sources
        register = self._known.setdefault((condition, if_set, if_clear), self.inputs + len(self.gates))
        if register == self.inputs + len(self.gates):
            self.gates.append(Gate(register, *sources))
        return register


@dataclass(frozen=True)
class _Wire:
    recorder: _Recorder
    register: int

    def __and__(self, other: Self) -> Self:
        return self._choose(other.register, FALSE)

    def __or__(self, other: Self) -> Self:
        return self._choose(TRUE, other.register)

    def __invert__(self) -> Self:
        return self._choose(FALSE, TRUE)

    def _choose(self, if_set: int, if_clear: int) -> Self:
        return replace(self, register=self.recorder.choose(self.register, if_set, if_clear))


@dataclass(frozen=True)
class _WireGrid:
    recorder: _Recorder
    bits: tuple[int, ...]
    state_count: int

    def among(self, states: Collection[int]) -> _Wire:
        return _Wire(self.recorder, self._where(states.__contains__))

    def beside(self, states: Collection[int]) -> _Wire:
        return _Wire(self.recorder, self.recorder.add(BESIDE, self._where(states.__contains__), FALSE))

    def changed(self, changes: Mapping[int, int]) -> Self:
        def new_bit(bit: int) -> int:
            return self._where(lambda state: bool(changes.get(state, state) >> bit & 1))

        return replace(self, bits=tuple(map(new_bit, range(len(self.bits)))))

    def overlaid(self, where: _Wire, other: Self | int) -> Self:
        top = other.bits if isinstance(other, _WireGrid) else [other >> n & 1 for n in range(len(self.bits))]
        pairs = zip(top, self.bits, strict=True)
        return replace(self, bits=tuple(self.recorder.choose(where.register, *pair) for pair in pairs))

    def _where(self, holds: Callable[[int], bool]) -> int:
        """A decision diagram that asks about the highest bit first. It skips numbers that are not states."""

        def decide(first: int, bit: int) -> int:
            if bit < 0:
                return TRUE if holds(first) else FALSE
            if_clear, middle = decide(first, bit - 1), first + (1 << bit)
            if middle >= self.state_count:
                return if_clear
            return self.recorder.choose(self.bits[bit], decide(middle, bit - 1), if_clear)

        return decide(0, len(self.bits) - 1)
