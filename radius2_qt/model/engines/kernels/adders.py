"""Arithmetic on 64 small numbers at once.

A number is "bit-sliced": a tuple of words, least significant first, where lane k of every word
belongs to the k-th cell. One AND or XOR of words then works on all 64 cells.
"""

from radius2_qt.model.engines.kernels.compiling import inline
from radius2_qt.model.engines.kernels.intrinsics import majority

Bits4 = tuple[int, int, int, int]
Bits5 = tuple[int, int, int, int, int]


@inline
def spread(number: int, bit: int) -> int:
    """One bit of an ordinary number in every lane. Rules enter this way, so changing one compiles nothing."""
    return -((number >> bit) & 1)


@inline
def choose(condition: int, if_set: int, if_clear: int) -> int:
    return if_clear ^ (condition & (if_set ^ if_clear))


@inline
def add2(a: int, b: int) -> tuple[int, int]:
    """A half adder: the sum and the carry."""
    return a ^ b, a & b


@inline
def add3(a: int, b: int, c: int) -> tuple[int, int]:
    """A full adder: the sum and the carry."""
    return a ^ b ^ c, majority(a, b, c)


@inline
def add5(bits: Bits5) -> tuple[int, int, int]:
    """Five bits of one weight: their sum bit, and two carries of twice that weight."""
    partial, first_carry = add3(bits[0], bits[1], bits[2])
    total, second_carry = add3(partial, bits[3], bits[4])
    return total, first_carry, second_carry


@inline
def sum_of_five(ones: Bits5, twos: Bits5, fours: Bits5) -> Bits5:
    """Add five numbers from 0 to 5, given by weight. Each step passes its carries to the next weight."""
    bit1, two_a, two_b = add5(ones)
    partial, four_a, four_b = add5(twos)
    bit2, four_c = add3(partial, two_a, two_b)
    partial, eight_a, eight_b = add5(fours)
    partial, eight_c = add3(partial, four_a, four_b)
    bit4, eight_d = add2(partial, four_c)
    partial, sixteen_a = add3(eight_a, eight_b, eight_c)
    bit8, sixteen_b = add2(partial, eight_d)
    return bit1, bit2, bit4, bit8, sixteen_a | sixteen_b  # at most 25, so never both


@inline
def overflows(number: Bits5, constant: int, carry: int) -> int:
    """Where `number + constant + carry` reaches 32: the carry chain of an adder, without its sums."""
    carry = majority(number[0], spread(constant, 0), carry)
    carry = majority(number[1], spread(constant, 1), carry)
    carry = majority(number[2], spread(constant, 2), carry)
    carry = majority(number[3], spread(constant, 3), carry)
    return majority(number[4], spread(constant, 4), carry)


@inline
def exceeds_sum(number: Bits5, other: Bits5, constant: int) -> int:
    """Where `number > other + constant`. Each bit of the sum is compared as it appears; higher bits win."""
    bit, carry = add2(other[0], spread(constant, 0))
    greater = number[0] & ~bit
    bit, carry = add3(other[1], spread(constant, 1), carry)
    greater = majority(number[1], ~bit, greater)
    bit, carry = add3(other[2], spread(constant, 2), carry)
    greater = majority(number[2], ~bit, greater)
    bit, carry = add3(other[3], spread(constant, 3), carry)
    greater = majority(number[3], ~bit, greater)
    bit, carry = add3(other[4], spread(constant, 4), carry)
    return majority(number[4], ~bit, greater) & ~carry
