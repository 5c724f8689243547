"""A tally and the exact chances, sorted into the same few bins."""

from collections import defaultdict
from itertools import accumulate
from math import gcd
from typing import NamedTuple

from dicegames.analysis.lab.estimates import ROUND_NUMBERS, Tally

RARE = 0.001  # tails as unlikely as this are folded into the outer bins


class Bin(NamedTuple):
    low: int
    high: int
    share: float
    exact: float | None
    open_below: bool
    open_above: bool


def bins_of(tally: Tally, chances: dict[int, float] | None, most: int) -> list[Bin]:
    trials = tally.total()
    weights = chances or {value: count / trials for value, count in tally.items()}
    values = sorted({*tally, *weights})
    if len(values) <= most:
        low, high, width = values[0], values[-1], 1
    else:
        low, high = tail_end(weights, values), tail_end(weights, values[::-1])
        stride = gcd(*(value - low for value in values))
        width = next(w for w in ROUND_NUMBERS if w >= stride and high // w - low // w < most)

    def bin_of(value: int) -> int:
        return min(max(value, low), high) // width * width

    counts = Tally()
    exact: dict[int, float] = defaultdict(float)
    for value in values:
        counts[bin_of(value)] += tally[value]
        exact[bin_of(value)] += weights.get(value, 0)
    return [
        Bin(
            start,
            start + width - 1,
            count / trials,
            exact[start] if chances else None,
            open_below=start == bin_of(low) and values[0] < start,
            open_above=start == bin_of(high) and values[-1] >= start + width,
        )
        for start, count in counts.items()
    ]


def tail_end(weights: dict[int, float], values: list[int]) -> int:
    """The first of `values` beyond the rare tail."""
    tails = accumulate(weights.get(value, 0) for value in values)
    return next(value for value, tail in zip(values, tails, strict=True) if tail > RARE)
