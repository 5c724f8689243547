"""Sort the values of a simulation, and their exact chances, into the same few bins."""

from collections import defaultdict
from collections.abc import Iterable
from math import gcd
from typing import NamedTuple

from dicegames.analysis.lab.estimates import ROUND_NUMBERS, Simulation, Tally

RARE = 0.001  # tails as unlikely as this are counted in the outer bins


class Bin(NamedTuple):
    """One bar of a histogram, for the values from `low` to `high` inclusive."""

    low: int
    high: int
    share: float  # of the trials
    exact: float | None  # the true chance, if it is known
    open_below: bool  # True if it holds all lower values too.
    open_above: bool  # True if it holds all higher values too.


class Scale(NamedTuple):
    """How values are sorted into bins. A value beyond `low` or `high` counts as that end."""

    low: int
    high: int
    width: int
    origin: int = 0  # Each bin starts a whole number of widths from here.

    def bin_start(self, value: int) -> int:
        """Return where this value's bin starts."""
        within_ends = min(max(value, self.low), self.high)
        return within_ends - (within_ends - self.origin) % self.width


def simulation_bins(simulation: Simulation, most: int) -> list[Bin]:
    """Return a simulation's histogram, in at most this many bins."""
    if simulation.experiment.is_share:  # wins and losses are just two bars, so show game lengths
        return bins_of(simulation.lengths, None, most)
    return bins_of(simulation.tally, simulation.experiment.chances, most)


def bins_of(tally: Tally, chances: dict[int, float] | None, most: int) -> list[Bin]:
    """Return at most this many bins, lowest first, for a tally and any exact chances."""
    trials = tally.total()
    weights = chances or {value: count / trials for value, count in tally.items()}
    values = sorted(tally.keys() | weights.keys())
    scale = choose_scale(values, weights, most)
    counts = Tally()  # this and the next are by the start of the bin
    exact: dict[int, float] = defaultdict(float)
    for value in values:
        start = scale.bin_start(value)
        counts[start] += tally[value]
        exact[start] += weights.get(value, 0)
    return [
        Bin(
            low=start,
            high=start + scale.width - 1,
            share=count / trials,
            exact=exact[start] if chances else None,
            open_below=start == scale.bin_start(scale.low) and values[0] < start,
            open_above=start == scale.bin_start(scale.high) and values[-1] >= start + scale.width,
        )
        for start, count in counts.items()
    ]


def choose_scale(values: list[int], weights: dict[int, float], most: int) -> Scale:
    """Return the finest scale that puts these sorted values in at most this many bins."""
    if len(values) <= most:
        return Scale(values[0], values[-1], width=1)
    low = first_past_tail(values, weights)
    high = first_past_tail(reversed(values), weights)
    # Values may come in steps, such as $5. Bins narrower than that would leave gaps.
    step = gcd(*(value - low for value in values))
    for width in ROUND_NUMBERS:  # 1, 2, 5, 10, 20 and so on
        scale = Scale(low, high, width)
        if scale.bin_start(low) < values[0]:  # A bin with impossible values would look too short.
            scale = Scale(low, high, width, origin=values[0])
        bins = (scale.bin_start(high) - scale.bin_start(low)) // width + 1
        if width >= step and bins <= most:
            return scale
    raise AssertionError("the widest bins hold any values")


def first_past_tail(values: Iterable[int], weights: dict[int, float]) -> int:
    """Return the first value at which the weights so far add up to more than `RARE`."""
    tail = 0.0
    for value in values:
        tail += weights.get(value, 0)
        if tail > RARE:
            return value
    raise AssertionError("the weights add up to 1")
