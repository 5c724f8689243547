"""Two players who pig out in turn."""

import numpy as np

from dicegames.analysis.arrays import Array


def decided_by_next_bank(won: Array, banks: Array, their_won: Array, their_banks: Array) -> Array:
    """The mover's chance to win, when two players pig out in turn until one of them banks.

    `banks` is a turn's chance of banking, and `won` its chance of banking and then winning.
    """
    return np.asarray(
        (won + (1 - banks) * (their_banks - their_won)) / either_of(banks, their_banks)
    )


def either_of(chance: Array, other: Array) -> Array:
    """The chance of either event, in a form that stays precise when both are tiny."""
    return np.asarray(chance + other - chance * other)
