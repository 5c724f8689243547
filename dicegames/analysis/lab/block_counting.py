"""Counting whole blocks of a row with NumPy."""

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.estimates import Tally
from dicegames.engine.dice import (
    BLOCK_BYTES,
    SKIPPED_BYTES,
    USABLE_BYTES,
    block_bytes,
    dice_in_bytes,
)
from dicegames.engine.rules import PIG_OUT

BLOCKS_AT_ONCE = 8  # enough to spread the cost of a call, and few enough to stay in cache
SUMS_PER_BYTE = 255 // 15  # digits add up to at most 15
BYTE_DICE = np.array(dice_in_bytes(bytes(range(USABLE_BYTES))), np.uint8).reshape(-1, 3)


def as_tally(counts: Array) -> Tally:
    return +Tally(dict(enumerate(counts.tolist())))


def tally_faces(seed: str, blocks: range) -> Tally:
    """Count pairs of bytes and weight the counts, so that no die is ever spelled out."""
    pairs = np.zeros(2**16, np.int64)
    for start in range(0, len(blocks), BLOCKS_AT_ONCE):
        raw = b"".join(block_bytes(seed, block) for block in blocks[start:][:BLOCKS_AT_ONCE])
        pairs += np.bincount(np.frombuffer(raw, np.uint16), minlength=2**16)
    grid = pairs.reshape(256, 256)
    byte_counts = (grid.sum(axis=0) + grid.sum(axis=1))[:USABLE_BYTES]
    faces = np.zeros(7, np.int64)
    np.add.at(faces, BYTE_DICE, byte_counts[:, None])
    return as_tally(faces)


def sum_faces(seed: str, blocks: range) -> tuple[int, int]:
    """How many dice there are, and their sum, in half the time that a tally takes.

    A byte's three dice are its digits in base 6, each plus 1. A carry trades 6 for 1, so the digits
    add up to `b - 5 * (b // 6 + b // 36)`: arithmetic that never leaves 8 bits.
    """
    dice = digits = 0
    for start in range(0, len(blocks), SUMS_PER_BYTE):
        sums = np.zeros(BLOCK_BYTES, np.uint8)
        for block in blocks[start:][:SUMS_PER_BYTE]:
            raw = np.frombuffer(block_bytes(seed, block), np.uint8)
            usable = raw < USABLE_BYTES
            dice += 3 * int(np.count_nonzero(usable))
            raw = raw * usable.view(np.uint8)
            sixes = raw // 6
            sums += raw - 5 * (sixes + sixes // 6)
        digits += int(sums.sum())
    return dice, digits + dice


def dice_of(raw: bytes) -> Array:
    usable = np.frombuffer(raw.translate(None, SKIPPED_BYTES), np.uint8)
    return BYTE_DICE.take(usable, axis=0).ravel()


def tally_turn_lengths(seed: str, blocks: range, carried: int) -> Tally:
    """The rolls up to and including each 1. The first turn has already had `carried` rolls."""
    tally = Tally()
    for block in blocks:
        dice = dice_of(block_bytes(seed, block))
        ones = np.flatnonzero(dice == PIG_OUT)
        tally.update(as_tally(np.bincount(np.diff(ones, prepend=-1 - carried))))
        carried = len(dice) - 1 - int(ones[-1])
    return tally
