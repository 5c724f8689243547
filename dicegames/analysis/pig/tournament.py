"""Rank Pig strategies exactly, and find where each gives the most away."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.evaluation import blocks_of, starter_wins
from dicegames.analysis.pig.grid import for_seat
from dicegames.analysis.pig.habits import Habit
from dicegames.analysis.pig.losses import CostlyPosition
from dicegames.analysis.pig.losses import losses_of as losses_of
from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.strategies import BUILT_IN, Optimal
from dicegames.analysis.pig.turns import bank_chances
from dicegames.analysis.strategy_names import strategy_of_level
from dicegames.engine.rules import Rules
from dicegames.tasks.progress import with_progress

T = TypeVar("T")


class Pairing(NamedTuple):
    starter: str
    follower: str
    starter_wins: float


class Standing(NamedTuple):
    strategy: str
    win_chance: float  # against the other entrants, starting half the time
    shortfall: float  # how far below a half its chance against `optimal` is
    leaks: tuple[CostlyPosition, ...]


class Tournament(NamedTuple):
    goal: int
    pairings: tuple[Pairing, ...]
    ranking: tuple[Standing, ...]


def tournament_field(entrants: Sequence[T], rules: Rules) -> list[T | str]:
    """Each entrant once. One alone has nobody to be ranked against, so the default four join."""
    field = list(
        dict.fromkeys(strategy_of_level(e, rules) if isinstance(e, str) else e for e in entrants)
    )
    if len(field) > 1:
        return field
    return list(dict.fromkeys([*field, *(strategy_of_level(name, rules) for name in BUILT_IN)]))


class Profile(NamedTuple):
    """What a reader of the ranking is told of an entrant, besides its standing."""

    rank: int  # shared by equals
    first_hold: int | None  # the turn score, at 0 to 0
    weakness: Habit | None


def run_tournament(
    entrants: Mapping[str, Array], goal: int, rules: Rules
) -> tuple[Tournament, list[Profile]]:
    names, policies = list(entrants), list(entrants.values())
    # Entrants that play alike are judged once, which also makes their results exactly equal.
    firsts: dict[bytes, int] = {}
    alike = [firsts.setdefault(sha256(p.data).digest(), at) for at, p in enumerate(policies)]
    distinct = [policies[at] for at in firsts.values()]
    which = np.searchsorted(list(firsts.values()), alike)
    starts = starter_wins(distinct, rules)[np.ix_(which, which)]
    beats = (starts + 1 - starts.T) / 2
    # A lone entrant has only itself to play. The others leave that even game out.
    means = (beats.sum(axis=1) - 0.5) / (len(names) - 1) if names[1:] else beats[0]
    perfect = policy_of(Optimal(alone=False), goal, rules, alone=False)
    losses = []
    for block in with_progress("Looking for leaks", blocks_of(distinct)):
        losses += losses_of(distinct[block], perfect, rules)
    merits = means.round(12)  # so that equals stay in the order given, on every machine
    standings, profiles = [], []
    for at in np.argsort(-merits, kind="stable"):
        shortfall, leaks, weakness, _ = losses[which[at]]
        standings.append(Standing(names[at], float(means[at]), shortfall, leaks))
        rank = 1 + int((merits > merits[at]).sum())
        profiles.append(Profile(rank, first_hold(for_seat(policies[at], 0), rules), weakness))
    chances = starts.ravel().tolist()
    pairings = (
        Pairing(*pair, wins) for pair, wins in zip(product(names, names), chances, strict=True)
    )
    return Tournament(goal, tuple(pairings), tuple(standings)), profiles


def first_hold(policy: Array, rules: Rules) -> int | None:
    """None if it rolls until it wins."""
    least = int(bank_chances(policy[:, 0, 0], rules).nonzero()[0][0])
    return least if least < policy.shape[1] else None
