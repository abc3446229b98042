"""The proposals of a non-totalistic rule: its circuit as machine code, which kernels call by its address.

numba would take seconds over each rule. So the gates go straight to LLVM, which takes a few milliseconds
with its optimiser off. That would take twice as long, which a short run never wins back.
"""

import weakref
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.engines.kernels.compiling import inline
from radius2_qt.model.engines.kernels.fingerprint import this_processor
from radius2_qt.model.engines.kernels.vectors import words_in_register
from radius2_qt.model.proposals.circuit import CELLS, gates_for
from radius2_qt.model.proposals.tables import EVERYTHING, Table

_WORD = ir.IntType(64)
#: Where the proposals go; where the rows above, level and below are; and how many there are: 8, 16 and so on.
#: Pointers are passed in the same way whatever vectors the caller was compiled for.
_CIRCUIT = ir.FunctionType(ir.VoidType(), [*[_WORD.as_pointer()] * 4, _WORD])


def circuit_address(table: Table, user: object) -> int:
    """For the `propose` functions below. The code stays there for as long as `user` lives."""
    engine = _compiled(table)
    weakref.finalize(user, lambda: engine)
    return int(engine.get_function_address("circuit"))


@lru_cache(maxsize=64)
def _compiled(table: Table) -> Any:
    target = llvm.Target.from_triple(llvm.get_process_triple())
    machine = target.create_target_machine(*this_processor(), opt=0, jit=True)
    module = llvm.parse_assembly(_source_for(table, words_in_register()), llvm.create_context())
    engine = llvm.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    return engine


def _source_for(table: Table, words: int) -> str:
    """A loop in LLVM's language, which takes so many rows at a time."""
    vector, gates, lines = f"<{words} x i64>", gates_for(table), []
    zeros, ones, all_set = (f"<{', '.join([f'i64 {value}'] * words)}>" for value in (0, 1, -1))
    names = {wire: f"%w{number}" for number, wire in enumerate([*CELLS.values(), *gates])}
    names |= {0: zeros, EVERYTHING: all_set}
    for array in ("target", "upper", "level", "lower"):
        lines += [
            f"%{array}.word = getelementptr i64, i64* %{array}, i64 %row",
            f"%{array}.rows = bitcast i64* %{array}.word to {vector}*",
        ]
    shifts = {}  # each waits until it is needed, so as not to hold a register
    for dy, array in enumerate(("upper", "level", "lower"), -1):
        west, middle, east = (names[CELLS[dx, dy]] for dx in (-1, 0, 1))
        rows = f"{vector}, {vector}* %{array}.rows, align 8"
        lines.append(f"{middle} = load {rows}")
        # A processor has more units to add than to shift. LLVM would shift if it saw that the two are equal.
        again = f"{middle}.again"
        shifts[west] = f"{again} = load volatile {rows}\n{west} = add {vector} {middle}, {again}"
        shifts[east] = f"{east} = lshr {vector} {middle}, {ones}"
    for wire, (operation, left, right) in gates.items():
        lines += [shifts.pop(names[left], ""), shifts.pop(names[right], "")]
        lines.append(f"{names[wire]} = {operation} {vector} {names[left]}, {names[right]}")
    body = "\n".join([*lines, shifts.get(names[table], "")])
    return f"""
        define void @circuit(i64* %target, i64* %upper, i64* %level, i64* %lower, i64 %rows) nounwind {{
        start:
            br label %loop
        loop:
            %row = phi i64 [0, %start], [%next, %loop]
            {body}
            store {vector} {names[table]}, {vector}* %target.rows, align 8
            %next = add i64 %row, {words}
            %is_more = icmp slt i64 %next, %rows
            br i1 %is_more, label %loop, label %end
        end:
            ret void
        }}"""


def _call(builder: Any, address: Any, pointers: list[Any], rows: Any) -> None:
    arrays = [builder.bitcast(pointer, _WORD.as_pointer()) for pointer in pointers]
    builder.call(builder.inttoptr(address, _CIRCUIT.as_pointer()), [*arrays, rows])


def _propose_apart(
    _context: Any, _address: Any, words: Any, _target: Any, _upper: Any, _level: Any, _lower: Any, _rows: Any
) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        address, array, *offsets, rows = arguments
        data = context.make_array(words)(context, builder, array).data
        _call(builder, address, [builder.gep(data, [offset]) for offset in offsets], rows)

    return numba.void(numba.int64, words, *[numba.int64] * 5), generate


def _propose_vector(_context: Any, _address: Any, upper: Any, level: Any, lower: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        address, *rows = arguments
        slots = [cgutils.alloca_once_value(builder, vector) for vector in rows]
        _call(builder, address, [slots[0], *slots], _WORD(rows[0].type.count))
        return builder.load(slots[0])

    return level(numba.int64, upper, level, lower), generate


#: `(address, words, target, upper, level, lower, rows)`: write at the offset `target` the proposals of the
#: rows at `level`, given those above them and those below. It may be `upper`. Lanes 0 and 63 are rubbish.
propose_apart: Callable[[int, Ints, int, int, int, int, int], None] = intrinsic(_propose_apart)
#: `(address, upper, level, lower)`: the same for vectors of rows.
propose_vector: Callable[[int, int, int, int], int] = intrinsic(_propose_vector)


@inline
def propose_rows(address: int, words: Ints, target: int, source: int, rows: int) -> None:
    """The same for the inner rows of `rows + 2` words from `source`."""
    propose_apart(address, words, target, source, source + 1, source + 2, rows)
