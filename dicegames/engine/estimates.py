"""The answers to problems 2 and 3 of the Pig assignment: two averages, found by rolling dice.

Very long runs use the faster forms in `analysis/lab/die_experiments.py`, which give the same
numbers.
"""

from collections.abc import Iterator
from itertools import islice

from dicegames.engine.rules import PIG_OUT


def expected_value(dice: Iterator[int], trials: int) -> float:
    """Estimate a die's expected value, as the mean of `trials` rolls.

    >>> expected_value(iter([1, 6, 2, 5]), trials=4)
    3.5
    """
    rolls = islice(dice, trials)
    return sum(rolls) / trials


def rolls_to_pig_out(dice: Iterator[int]) -> int:
    """Roll until a 1 comes up, and return the number of rolls. The 1 counts as a roll too.

    >>> rolls_to_pig_out(iter([4, 6, 1, 3]))
    3
    """
    rolls = 1
    while next(dice) != PIG_OUT:
        rolls += 1
    return rolls


def expected_rolls(dice: Iterator[int], trials: int) -> float:
    """Estimate the rolls that it takes to pig out, as the mean over `trials` turns.

    >>> expected_rolls(iter([4, 6, 1, 3, 1]), trials=2)
    2.5
    """
    total = 0
    for _ in range(trials):
        total += rolls_to_pig_out(dice)
    return total / trials
