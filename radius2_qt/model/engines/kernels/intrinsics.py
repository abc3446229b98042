"""The machine operations that Python lacks, for kernels to call."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from radius2_qt.model.cells.tiles import Ints


def _popcount(_context: Any, _word: Any) -> Any:
    return numba.int64(numba.int64), lambda _c, builder, _s, words: builder.ctpop(*words)


def _lowest_bit(_context: Any, _word: Any) -> Any:
    return numba.int64(numba.int64), lambda _c, builder, _s, words: builder.cttz(*words, ir.IntType(1)(0))


def _highest_bit(_context: Any, _word: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, words: Any) -> Any:
        return builder.sub(ir.IntType(64)(63), builder.ctlz(*words, ir.IntType(1)(0)))

    return numba.int64(numba.int64), generate


def _shift_right(_context: Any, _word: Any, _places: Any) -> Any:
    return numba.int64(numba.int64, numba.int64), lambda _c, builder, _s, words: builder.lshr(*words)


def _majority(_context: Any, a: Any, b: Any, c: Any) -> Any:
    for kind in (a, b, c):
        if hasattr(kind, "generate_majority"):  # a `vectors.Vector`
            return kind(a, b, c), kind.generate_majority
    return numba.int64(*[numba.int64] * 3), lambda _c, builder, _s, words: build_majority(builder, *words)


def build_majority(builder: Any, a: Any, b: Any, c: Any) -> Any:
    return builder.or_(builder.and_(a, b), builder.and_(c, builder.xor(a, b)))


def _choose_eight(_context: Any, words: Any, _target: Any, _condition: Any, _set: Any, _clear: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(words)(context, builder, arguments[0]).data
        vector = ir.VectorType(ir.IntType(64), 8).as_pointer()
        target, *sources = (builder.bitcast(builder.gep(data, [at]), vector) for at in arguments[1:])
        condition, if_set, if_clear = (builder.load(source, align=8) for source in sources)
        chosen = builder.xor(if_clear, builder.and_(condition, builder.xor(if_set, if_clear)))
        builder.store(chosen, target, align=8)

    return numba.void(words, *[numba.int64] * 4), generate


def _prefetch(_context: Any, array: Any, _index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address, int32 = builder.gep(data, [arguments[1]]), ir.IntType(32)
        pointer = ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [pointer, int32, int32, int32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        # For reading, to be kept in every cache, and data rather than code.
        builder.call(function, [builder.bitcast(address, pointer), int32(0), int32(3), int32(1)])

    return numba.void(array, numba.int64), generate


def _call_at(_context: Any, _address: Any, array: Any, _a: Any, _b: Any, _c: Any) -> Any:
    kinds = array, *[numba.int64] * 3

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind = context.call_conv.get_function_type(numba.int64, kinds)
        function = builder.inttoptr(arguments[0], kind.as_pointer())
        return context.call_conv.call_function(builder, function, numba.int64, kinds, arguments[1:])[1]

    return numba.int64(numba.int64, *kinds), generate


#: Call the kernel at an address, with an array and three numbers. Its code is not compiled into the caller's.
call_at: Callable[[int, Ints, int, int, int], int] = intrinsic(_call_at)
#: Start fetching an element of an array, counted as if it were flat, without waiting for it.
prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)
#: `adders.choose` on eight words of an array, from the last three offsets to the first. With offsets that
#: are data, LLVM's own vectorised loop would check for overlaps before every gate.
choose_eight: Callable[[Ints, int, int, int, int], None] = intrinsic(_choose_eight)
#: The bits that are set in at least two of three words.
majority: Callable[[int, int, int], int] = intrinsic(_majority)
#: How many bits of a word are set.
popcount: Callable[[int], int] = intrinsic(_popcount)
#: The place of a word's lowest set bit, or 64 if it has none; and of its highest, or -1.
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
highest_bit: Callable[[int], int] = intrinsic(_highest_bit)
#: `>>` that brings in zeros. AVX2 has no instruction for the kind that copies the sign.
shift_right: Callable[[int, int], int] = intrinsic(_shift_right)
