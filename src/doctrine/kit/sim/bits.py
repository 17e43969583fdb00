"""Sets of up to 64 squares as bits.

With bit 63 set, such a number is negative when compiled and large when interpreted. So never
compare two by size, mask after each shift, and let no whole one out of the compiled code.
"""

from mypy_extensions import i64


def count_bits(bits: i64) -> i64:
    bits -= (bits >> 1) & 0x5555_5555_5555_5555
    bits = (bits & 0x3333_3333_3333_3333) + ((bits >> 2) & 0x3333_3333_3333_3333)
    bits = (bits + (bits >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
    return ((bits * 0x0101_0101_0101_0101) >> 56) & 0x7F


def first_bit(bits: i64) -> i64:
    return count_bits((bits & -bits) - 1)
