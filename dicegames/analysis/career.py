"""A player's career: what each saved game adds to it, and what many games show together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import erfc, exp, fsum, pi, sqrt
from statistics import fmean, variance
from typing import NamedTuple

LEVEL_NAMES = ("master", "expert", "solid", "improving", "beginner")
MIN_DECISIONS = 100  # to name a level
MIN_GAMES = 10  # to see a trend
MIN_ROLLS = 60  # to test the dice


class Puzzle(NamedTuple):
    """A place where a player must choose."""

    game: str
    where: tuple[int, ...]  # a Pig position, or the dice and then the rerolls left
    best: str  # the kind of move that is right: roll, hold, reroll or stand
    house: str = ""  # any other rules or pays, as the command line gives them


class Slip(NamedTuple):
    puzzle: Puzzle
    cost: float
    habit: str  # as in "you hold too early when well ahead"


class Outing(NamedTuple):
    """One saved game, from one seat's side."""

    summary: str
    seat: int
    opponent: str
    won: bool | None  # None unless it is a finished contest
    decisions: int  # this and the next three are 0 or empty if it can't be reviewed
    own_errors: float
    luck: float
    slips: Sequence[Slip]
    faces: tuple[Sequence[int], Sequence[int]] = ((), ())  # counts: its own, and the others'
    rounds: int = 0
    net: int = 0


def error_rate(outings: Iterable[Outing]) -> float:
    errors, decisions = zip((0, 0), *((o.own_errors, o.decisions) for o in outings), strict=True)
    return fsum(errors) / (sum(decisions) or 1)


def level_of(rate: float, limits: Iterable[float]) -> str:
    return LEVEL_NAMES[sum(rate > limit for limit in limits)]


def trend_of(outings: Sequence[Outing]) -> tuple[float, float, bool] | None:
    """The error rate of the earlier half and the later, and whether they clearly differ."""
    judged = [outing for outing in outings if outing.decisions]
    if len(judged) < MIN_GAMES:
        return None
    halves = judged[: len(judged) // 2], judged[len(judged) // 2 :]
    rates = list(map(error_rate, halves))
    noise = sum(
        variance([o.own_errors - rate * o.decisions for o in half])
        / len(half)
        / fmean(o.decisions for o in half) ** 2
        for half, rate in zip(halves, rates, strict=True)
    )
    return rates[0], rates[1], abs(rates[0] - rates[1]) > 2 * sqrt(noise)


def grouped(outings: Iterable[Outing], by: str) -> list[list[Slip]]:
    """The slips that share a `habit` or a `puzzle`, costliest in all first."""
    groups = defaultdict(list)
    for outing in outings:
        for slip in outing.slips:
            groups[getattr(slip, by)].append(slip)
    return sorted(groups.values(), key=lambda slips: -fsum(slip.cost for slip in slips))


def face_counts(outings: Sequence[Outing], side: int) -> list[int]:
    return list(
        map(sum, zip([0] * 6, *(o.faces[side] for o in outings if o.faces[side]), strict=True))
    )


def chance_as_uneven(counts: Sequence[int]) -> float:
    """How often a fair die is at least this uneven: chi-squared, with five degrees of freedom."""
    even = fmean(counts)
    chi = sum((count - even) ** 2 / even for count in counts)
    return erfc(sqrt(chi / 2)) + sqrt(2 * chi / pi) * exp(-chi / 2) * (1 + chi / 3)
