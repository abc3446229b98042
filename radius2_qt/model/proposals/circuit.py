"""Any table as a short list of AND, OR and XOR gates, which a kernel can run on many cells at once.

A wire is known by the table of the neighbourhoods in which it is set, so equal wires share a gate.
The circuit asks first about the count of neighbours, and about their arrangement only where the rule does.
"""

from collections import defaultdict
from operator import and_, or_, xor
from typing import Literal, NamedTuple

from radius2_qt.model.proposals.tables import CELL_VALUES, EVERYTHING, NEIGHBOURHOODS, Table, table_of

Operation = Literal["and", "or", "xor"]
_OPERATIONS = {"and": and_, "or": or_, "xor": xor}
_REGISTERS = 13  # AVX2 has sixteen, and three hold the rows

#: The wire of each cell, by its offset (dx, dy), in reading order.
CELLS = {offset: table_of(n for n in NEIGHBOURHOODS if n & value) for offset, value in CELL_VALUES.items()}


class Gate(NamedTuple):
    operation: Operation
    left: Table
    right: Table

    @property
    def inputs(self) -> tuple[Table, Table]:
        return self.left, self.right


def gates_for(table: Table) -> dict[Table, Gate]:
    """By their outputs, in the order in which to run them. They begin from `CELLS`, 0 and `EVERYTHING`."""
    circuit = _Circuit(table)
    chains = {circuit.wire_for(table, EVERYTHING): 0}  # of the wires that are needed
    for output, gate in reversed(circuit.gates.items()):
        for wire in gate.inputs if output in chains else ():
            chains[wire] = max(chains.get(wire, 0), chains[output] + 1)
    return _scheduled({output: gate for output, gate in circuit.gates.items() if output in chains}, chains)


def _scheduled(gates: dict[Table, Gate], chains: dict[Table, int]) -> dict[Table, Gate]:
    """Those with the longest chain of gates after them go first, so that a processor can run several at once.

    But when its registers are full, a gate that frees one goes first, as a trip to memory costs more.
    """
    readers: defaultdict[Table, list[Table]] = defaultdict(list)  # that have yet to run
    for output, gate in gates.items():
        for wire in gate.inputs:
            readers[wire].append(output)
    waits = {output: sum(wire in gates for wire in gate.inputs) for output, gate in gates.items()}
    ready = [output for output in gates if not waits[output]]
    held: set[Table] = set()
    order = {}

    def registers_after(output: Table) -> int:
        _, left, right = gates[output]
        taken = (left not in held) + (right not in held)
        return len(held) + 1 + taken - (len(readers[left]) == 1) - (len(readers[right]) == 1)

    while ready:
        ready.sort(key=chains.__getitem__, reverse=True)
        fitting = (output for output in ready if registers_after(output) <= _REGISTERS)
        output = next(fitting, 0) or min(ready, key=registers_after)
        ready.remove(output)
        order[output] = gates[output]
        held.add(output)
        for wire in gates[output].inputs:
            readers[wire].remove(output)
            (held.add if readers[wire] else held.discard)(wire)
        for reader in readers[output]:
            waits[reader] -= 1
            if not waits[reader]:
                ready.append(reader)
    return order


class _Ring(NamedTuple):
    """How many of the four edges, or of the four corners, are alive."""

    is_odd: Table
    is_two_or_three: Table
    is_four: Table
    is_adjacent_pair: Table


class _Circuit:
    def __init__(self, table: Table) -> None:
        self.gates: dict[Table, Gate] = {}
        self._inputs = {0, EVERYTHING, *CELLS.values()}
        # A cell that the rule ignores, as a hexagonal one does two corners, must not be counted.
        cells = [cell if (table ^ table >> CELL_VALUES[at]) & ~cell else 0 for at, cell in CELLS.items()]
        self._questions = [*self._symmetric_questions(cells), *cells]
        self._wires = [0, EVERYTHING, *self._questions]

    def wire_for(self, wanted: Table, cases: Table, asked: int = 0) -> Table:
        """One that equals `wanted` in these cases, which the first `asked` questions cannot tell apart."""
        wanted &= cases
        for wire in self._wires:
            if wire & cases == wanted:
                return wire
        question, asked = self._questions[asked], asked + 1
        if_yes, if_no = cases & question, cases & ~question
        if not (if_yes and if_no):
            return self.wire_for(wanted, cases, asked)
        if not wanted & if_no:
            wire = self._and(question, self.wire_for(wanted, if_yes, asked))
        elif not ~wanted & if_yes:
            wire = self._or(question, self.wire_for(wanted, if_no, asked))
        else:
            usual = self.wire_for(wanted, if_no, asked)
            wire = self._xor(usual, self._and(question, self.wire_for(wanted ^ usual, if_yes, asked)))
        self._wires.append(wire)
        return wire

    def _symmetric_questions(self, cells: list[Table]) -> list[Table]:
        """They settle nearly all of an isotropic rule. The order was chosen for few gates on twenty rules."""
        nw, n, ne, w, centre, e, sw, s, se = cells
        edges, corners = self._ring(n, e, s, w), self._ring(nw, ne, se, sw)
        ones, carry = self._add(edges.is_odd, corners.is_odd)
        partial, first_four = self._add(edges.is_two_or_three, corners.is_two_or_three)
        twos, second_four = self._add(partial, carry)
        four_or_more = self._or(self._or(first_four, second_four), self._or(edges.is_four, corners.is_four))

        both, either, one_of = self._and, self._or, self._xor
        # Contacts between a live edge and a live corner. This is the XOR of all eight pairs, with terms
        # gathered so as to use the rings' gates.
        has_odd_contacts = one_of(
            one_of(both(one_of(nw, ne), edges.is_odd), both(one_of(nw, se), one_of(e, w))),
            both(one_of(s, w), corners.is_odd),
        )
        has_full_corner = either(
            both(n, either(both(nw, w), both(ne, e))), both(s, either(both(sw, w), both(se, e)))
        )
        return [
            *(four_or_more, twos, ones, has_full_corner, corners.is_four, centre),
            *(corners.is_two_or_three, corners.is_adjacent_pair),
            *(edges.is_two_or_three, edges.is_adjacent_pair, has_odd_contacts, edges.is_four, corners.is_odd),
        ]

    def _ring(self, a: Table, b: Table, c: Table, d: Table) -> _Ring:
        """From its cells, clockwise."""
        (one_of_ac, both_ac), (one_of_bd, both_bd) = self._add(a, c), self._add(b, d)
        is_odd, is_adjacent_pair = self._add(one_of_ac, one_of_bd)
        has_one_opposite_pair, is_four = self._add(both_ac, both_bd)
        return _Ring(is_odd, self._xor(has_one_opposite_pair, is_adjacent_pair), is_four, is_adjacent_pair)

    def _add(self, left: Table, right: Table) -> tuple[Table, Table]:
        """The sum and the carry."""
        return self._xor(left, right), self._and(left, right)

    def _and(self, left: Table, right: Table) -> Table:
        return self._output(Gate("and", left, right))

    def _or(self, left: Table, right: Table) -> Table:
        return self._output(Gate("or", left, right))

    def _xor(self, left: Table, right: Table) -> Table:
        return self._output(Gate("xor", left, right))

    def _output(self, gate: Gate) -> Table:
        output: Table = _OPERATIONS[gate.operation](gate.left, gate.right)
        if output not in self._inputs:
            self.gates.setdefault(output, gate)
        return output
