"""Count the dice in whole blocks of a seed's stream, with NumPy.

A block is a fixed number of random bytes. A byte below `USABLE_BYTES` gives three dice, which are
its digits in base 6, each plus 1. Any other byte is skipped.
"""

from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.estimates import Tally
from dicegames.engine.dice import (
    BLOCK_BYTES,
    DICE_PER_BYTE,
    SIDES,
    SKIPPED_BYTES,
    USABLE_BYTES,
    block_bytes,
    dice_in_bytes,
)
from dicegames.engine.rules import PIG_OUT

BYTE_VALUES = 256
BLOCKS_AT_ONCE = 8  # enough to spread the cost of a call, and few enough to stay in cache
SUMS_PER_BYTE = 255 // 15  # three digits add up to at most 15, so this many sums fit in a byte
# Row b holds the three dice that the usable byte b gives.
BYTE_DICE = np.array(dice_in_bytes(bytes(range(USABLE_BYTES))), np.uint8).reshape(-1, DICE_PER_BYTE)


class DiceSum(NamedTuple):
    """The number of some dice, and the sum of their faces."""

    dice: int
    total: int


def dice_of(raw: bytes) -> Array:
    """Return the faces that some bytes of a stream give, in order."""
    usable = np.frombuffer(raw.translate(None, SKIPPED_BYTES), np.uint8)
    return BYTE_DICE.take(usable, axis=0).ravel()


def as_tally(counts: Array) -> Tally:
    """Return a tally of the values that occurred, given that `counts[value]` trials gave each."""
    return Tally({value: count for value, count in enumerate(counts.tolist()) if count > 0})


def count_bytes(seed: str, blocks: range) -> Array:
    """Return how often each byte value occurs in these blocks."""
    # Reading two bytes as one 16-bit number halves the number of things to count.
    pair_counts = np.zeros(BYTE_VALUES**2, np.int64)
    for start in range(0, len(blocks), BLOCKS_AT_ONCE):
        group = blocks[start : start + BLOCKS_AT_ONCE]
        raw = b"".join(block_bytes(seed, block) for block in group)
        pair_counts += np.bincount(np.frombuffer(raw, np.uint16), minlength=BYTE_VALUES**2)
    by_byte = pair_counts.reshape(BYTE_VALUES, BYTE_VALUES)  # an axis for each byte of a pair
    return np.asarray(by_byte.sum(axis=0) + by_byte.sum(axis=1))


def tally_faces(seed: str, blocks: range) -> Tally:
    """Tally the faces in these blocks. Counting bytes saves working out each die."""
    byte_counts = count_bytes(seed, blocks)[:USABLE_BYTES]
    face_counts = np.zeros(SIDES + 1, np.int64)
    np.add.at(face_counts, BYTE_DICE, byte_counts[:, None])  # a byte counts for each of its dice
    return as_tally(face_counts)


def sum_faces(seed: str, blocks: range) -> DiceSum:
    """Count and add up the dice in these blocks, in half the time that a tally takes."""
    dice = 0
    digit_total = 0
    for start in range(0, len(blocks), SUMS_PER_BYTE):
        sums = np.zeros(BLOCK_BYTES, np.uint8)  # 8-bit numbers are the quickest to add
        for block in blocks[start : start + SUMS_PER_BYTE]:
            raw = np.frombuffer(block_bytes(seed, block), np.uint8)
            is_usable = raw < USABLE_BYTES
            dice += DICE_PER_BYTE * int(np.count_nonzero(is_usable))
            sums += digit_sums(raw * is_usable.view(np.uint8))  # a skipped byte becomes 0
        digit_total += int(sums.sum())
    return DiceSum(dice, digit_total + dice)  # each face is its digit plus 1


def digit_sums(numbers: Array) -> Array:
    """Return the sum of the three base-6 digits of each number.

    If n = 36a + 6b + c, then n // 6 = 6a + b and n // 36 = a. So a + b + c is
    n - 5 × (n // 6 + n // 36), and no step of that needs more than 8 bits.
    """
    sixes = numbers // 6
    return np.asarray(numbers - 5 * (sixes + sixes // 6))


def tally_turn_lengths(seed: str, blocks: range, carried: int) -> Tally:
    """Tally the lengths of the turns that end in these blocks. A turn ends with its first 1.

    The first turn has already had `carried` rolls, in the block before.
    """
    tally = Tally()
    for block in blocks:
        dice = dice_of(block_bytes(seed, block))
        ones = np.flatnonzero(dice == PIG_OUT)  # the index of each 1
        previous_one = -1 - carried  # the index that the last 1 before this block would have
        lengths = np.diff(ones, prepend=previous_one)
        tally.update(as_tally(np.bincount(lengths)))
        carried = len(dice) - 1 - int(ones[-1])
    return tally
