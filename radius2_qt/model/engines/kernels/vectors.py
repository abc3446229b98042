"""Eight words as one value, which stays in the processor's vector registers.

The operators work on each word, and spread a plain number over all eight, so `adders` serves for vectors too.
`>>` brings in zeros. LLVM splits a vector into as many pieces as the processor needs.
A long calculation then runs out of registers, and is quicker on one piece at a time: see `load_piece`.
"""

import operator
from collections.abc import Callable
from functools import cache, reduce
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.engines.kernels.fingerprint import this_processor
from radius2_qt.model.engines.kernels.intrinsics import build_majority

WORDS, HALF = 8, 4
#: To the type checker, a vector is just a wide word.
Vector = int

_WORD, _INDEX = ir.IntType(64), ir.IntType(32)
_MACHINE_VECTOR = ir.VectorType(_WORD, WORDS)


class _VectorType(numba.types.Type):  # type: ignore[misc]
    def __init__(self, words: int) -> None:
        super().__init__(f"{words} words")
        self.words = words

    @staticmethod
    def generate_majority(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        """AVX-512 has one instruction for this, which LLVM does not find by itself."""
        vectors = _as_vectors(context, builder, signature, values)
        if min(words_in_register(), signature.return_type.words) < WORDS:
            return build_majority(builder, *vectors)
        return _call_llvm(builder, "x86.avx512.pternlog.q.512", _MACHINE_VECTOR, *vectors, _INDEX(0b11101000))


_VECTOR = _VectorType(WORDS)
register_model(_VectorType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.VectorType(_WORD, kind.words))
)


@cache
def words_in_register() -> int:
    features = this_processor().features.split(",")
    return 8 if "+avx512f" in features else 4 if "+avx2" in features else 2


def _shuffled(builder: Any, first: Any, second: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, len(picks)), picks))


def _as_vectors(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """An operation's arguments, each as wide as its result."""

    def spread(kind: Any, value: Any) -> Any:
        word = context.cast(builder, value, kind, numba.int64)
        one = builder.insert_element(_MACHINE_VECTOR(None), word, _INDEX(0))
        return _shuffled(builder, one, one, [0] * signature.return_type.words)

    pairs = zip(signature.args, values, strict=True)
    return [value if kind == signature.return_type else spread(kind, value) for kind, value in pairs]


def _first_vector(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, _VectorType)), None)


def _define(function: Callable[[Any, Any], Any], instruction: str) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return _first_vector(left, right)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*_as_vectors(context, builder, signature, values))

    type_callable(function)(lambda _context: result_type)
    integer = numba.types.Integer
    for kinds in ((_VectorType, _VectorType), (_VectorType, integer), (integer, _VectorType)):
        lower_builtin(function, *kinds)(generate)


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")
_define(operator.add, "add")
_define(operator.sub, "sub")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
type_callable(operator.invert)(lambda _context: lambda kind: _first_vector(kind))
lower_builtin(operator.invert, _VectorType)(lambda _c, builder, _s, values: builder.not_(*values))


def _address(context: Any, builder: Any, kind: Any, words: Any, array: Any, at: Any) -> Any:
    data = context.make_array(words)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), context.get_value_type(kind).as_pointer())


def _call_llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(
        numba.core.cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), values
    )


def _loading(kind: Any, words: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, kind, words, *values), align=8)

    return kind(words, numba.int64), generate


def _load(_context: Any, words: Any, _at: Any) -> Any:
    return _loading(_VECTOR, words)


def _load_half(_context: Any, words: Any, _at: Any) -> Any:
    return _loading(_VectorType(HALF), words)


def _load_piece(_context: Any, words: Any, _at: Any) -> Any:
    return _loading(_VectorType(words_in_register()), words)


def _piece_words(_context: Any) -> Any:
    return numba.int64(), lambda *_: _WORD(words_in_register())


def _store(_context: Any, words: Any, _at: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, vector, words, *values[:2]), align=8)

    return numba.void(words, numba.int64, vector), generate


def _count_stored(_context: Any, words: Any, _at: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        first = _address(context, builder, numba.int64, words, *values)
        # Loads that are not atomic would be turned into slow moves out of the register that was stored.
        loads = (builder.load_atomic(builder.gep(first, [_WORD(i)]), "unordered", 8) for i in range(WORDS))
        return reduce(builder.add, map(builder.ctpop, loads))

    return numba.int64(words, numba.int64), generate


def _zeros(_context: Any) -> Any:
    return _VECTOR(), lambda *_: _MACHINE_VECTOR(None)


def _window(_context: Any, _first: Any, _second: Any, start: Any) -> Any:
    if not isinstance(start, numba.types.IntegerLiteral):
        return None
    picks = [start.literal_value + i for i in range(WORDS)]
    return _VECTOR(_VECTOR, _VECTOR, start), lambda _c, builder, _s, v: _shuffled(builder, v[0], v[1], picks)


def _between(_context: Any, vector: Any, _later: Any) -> Any:
    picks = [vector.words + i - 1 if i % 2 else i + 1 for i in range(vector.words)]
    return vector(vector, vector), lambda _c, builder, _s, v: _shuffled(builder, v[0], v[1], picks)


def _popcounts(_context: Any, vector: Any) -> Any:
    name = f"ctpop.v{vector.words}i64"
    return vector(vector), lambda _c, builder, _s, v: _call_llvm(builder, name, v[0].type, *v)


def _reduction(operation: str) -> Any:
    def typed(_context: Any, vector: Any) -> Any:
        name = f"vector.reduce.{operation}.v{vector.words}i64"
        return numba.int64(vector), lambda _c, builder, _s, v: _call_llvm(builder, name, _WORD, *v)

    return intrinsic(typed)


def _comparison_with_zero(relation: str) -> Any:
    def typed(_context: Any, vector: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            flags = builder.icmp_signed(relation, values[0], values[0].type(None))
            return builder.zext(builder.bitcast(flags, ir.IntType(vector.words)), _WORD)

        return numba.int64(vector), generate

    return intrinsic(typed)


#: Eight words of an array, from an offset, which is not checked.
load: Callable[[Ints, int], Vector] = intrinsic(_load)
#: Four of them, which take everything here but `window`.
load_half: Callable[[Ints, int], Vector] = intrinsic(_load_half)
#: As many words as one register holds, which is `piece_words()`. It takes the operators and `store`.
load_piece: Callable[[Ints, int], Vector] = intrinsic(_load_piece)
piece_words: Callable[[], int] = intrinsic(_piece_words)
#: The set bits in eight words of an array. It leaves the processor's vector units free for other work.
count_stored: Callable[[Ints, int], int] = intrinsic(_count_stored)
store: Callable[[Ints, int, Vector], None] = intrinsic(_store)
zeros: Callable[[], Vector] = intrinsic(_zeros)
#: Eight of the sixteen words of two vectors, from a constant start.
window: Callable[[Vector, Vector, int], Vector] = intrinsic(_window)
#: The words from place n + 1 of an array, given those from n and from n + 2. It takes one instruction.
between: Callable[[Vector, Vector], Vector] = intrinsic(_between)
popcounts: Callable[[Vector], Vector] = intrinsic(_popcounts)
#: The sum of the words.
total: Callable[[Vector], int] = _reduction("add")
#: The bits that are set in any word.
union: Callable[[Vector], int] = _reduction("or")
#: Bit i says whether word i has any bit set.
nonzero: Callable[[Vector], int] = _comparison_with_zero("!=")
#: Bit i is the top bit of word i.
top_bits: Callable[[Vector], int] = _comparison_with_zero("<")
