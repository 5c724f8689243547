"""Rank Pig strategies by their exact chances against each other.

Each entrant comes as a policy, which is true where it rolls, and is indexed [turn score, score,
opponent].
"""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple, TypeVar

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.evaluation import blocks_of, starter_wins
from dicegames.analysis.pig.grid import for_seat
from dicegames.analysis.pig.habits import Habit
from dicegames.analysis.pig.losses import CostlyPosition, Losses, losses_of
from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.strategies import BUILT_IN, Optimal
from dicegames.analysis.pig.turns import bank_chances
from dicegames.analysis.strategy_names import strategy_of_level
from dicegames.engine.rules import Rules
from dicegames.tasks.progress import with_progress

# Chances are ranked by this many decimal places. The later ones differ from machine to machine,
# and would change the order of equals.
RANKED_PLACES = 12

T = TypeVar("T")


class Pairing(NamedTuple):
    """Two entrants, and the chance that the one who starts wins."""

    starter: str
    follower: str
    starter_wins: float


class Standing(NamedTuple):
    """One entrant's line of the ranking."""

    strategy: str
    win_chance: float  # against the other entrants, starting half the time
    shortfall: float  # how far below a half its chance against `optimal` is
    leaks: tuple[CostlyPosition, ...]  # the few positions where it loses the most, worst first


class Tournament(NamedTuple):
    """The result of every ordered pairing, and the entrants from best to worst."""

    goal: int
    pairings: tuple[Pairing, ...]
    ranking: tuple[Standing, ...]


class Profile(NamedTuple):
    """What a reader of the ranking is told of an entrant, besides its standing."""

    rank: int  # from 1, and shared by equals
    first_hold: int | None  # the least turn score that it holds on, when both scores are 0
    weakness: Habit | None  # the kind of mistake that costs it the most


def tournament_entrants(entrants: Sequence[T], rules: Rules) -> list[T | str]:
    """Return each entrant once. With fewer than two to rank, the built-in strategies join in."""
    field = without_repeats(entrants, rules)
    if len(field) > 1:
        return field
    return without_repeats([*field, *BUILT_IN], rules)


def without_repeats(entrants: Iterable[T | str], rules: Rules) -> list[T | str]:
    """Return each entrant once, in order. A level, such as "easy", becomes its strategy's name."""
    named = [
        strategy_of_level(entrant, rules) if isinstance(entrant, str) else entrant
        for entrant in entrants
    ]
    return list(dict.fromkeys(named))


def run_tournament(
    entrants: Mapping[str, Array], goal: int, rules: Rules
) -> tuple[Tournament, list[Profile]]:
    """Play the named policies against each other. The profiles are in the order of the ranking."""
    names = list(entrants)
    policies = list(entrants.values())
    # Entrants that play alike are evaluated once, which also makes their results exactly equal.
    distinct, distinct_index = distinct_policies(policies)
    wins = starter_wins(distinct, rules)[np.ix_(distinct_index, distinct_index)]
    distinct_losses = losses_against_optimal(distinct, goal, rules)

    chances = mean_win_chances(wins)
    rounded = chances.round(RANKED_PLACES)
    standings = []
    profiles = []
    for entrant in np.argsort(-rounded, kind="stable"):  # equals stay in the order given
        losses = distinct_losses[distinct_index[entrant]]
        chance = float(chances[entrant])
        standings.append(Standing(names[entrant], chance, losses.shortfall, losses.costliest))
        rank = 1 + int(np.count_nonzero(rounded > rounded[entrant]))
        profiles.append(Profile(rank, first_hold(policies[entrant], rules), losses.weakness))
    return Tournament(goal, list_pairings(names, wins), tuple(standings)), profiles


def distinct_policies(policies: Sequence[Array]) -> tuple[list[Array], list[int]]:
    """Return the policies without repeats, and the index in that list of each policy given."""
    distinct: list[Array] = []
    indexes = []
    index_of_hash: dict[bytes, int] = {}
    for policy in policies:
        policy_hash = sha256(policy.data).digest()
        if policy_hash not in index_of_hash:
            index_of_hash[policy_hash] = len(distinct)
            distinct.append(policy)
        indexes.append(index_of_hash[policy_hash])
    return distinct, indexes


def losses_against_optimal(policies: Sequence[Array], goal: int, rules: Rules) -> list[Losses]:
    """Return what each policy gives away against perfect play, a block at a time to save memory."""
    perfect = policy_of(Optimal(alone=False), goal, rules, alone=False)
    losses = []
    for block in with_progress("Looking for leaks", blocks_of(policies)):
        losses += losses_of(policies[block], perfect, rules)
    return losses


def mean_win_chances(wins: Array) -> Array:
    """Return each entrant's mean chance to beat the others, when it starts half of the games.

    `wins` is the chance that the starter wins, indexed [starter, follower]. For n entrants:

        beats[a, b] = (wins[a, b] + 1 - wins[b, a]) / 2
        mean[a]     = (sum over b of beats[a, b] - 1/2) / (n - 1)

    Taking away 1/2 leaves out the even game of an entrant against itself.
    """
    beats = (wins + 1 - wins.T) / 2
    others = len(wins) - 1
    if others == 0:  # a lone entrant has only itself to play
        return np.asarray(beats[0])
    return np.asarray((beats.sum(axis=1) - 0.5) / others)


def list_pairings(names: Sequence[str], wins: Array) -> tuple[Pairing, ...]:
    """Return every ordered pairing, given the starter's chances indexed [starter, follower]."""
    pairings = []
    for starter, chances in zip(names, wins.tolist(), strict=True):
        for follower, chance in zip(names, chances, strict=True):
            pairings.append(Pairing(starter, follower, chance))
    return tuple(pairings)


def first_hold(policy: Array, rules: Rules) -> int | None:
    """Return the least turn score held in a game's first turn, or None if it rolls to the goal."""
    goal = policy.shape[-1]
    # Under some rules a policy differs by seat. Seat 0 has the first turn, with both scores at 0.
    rolls = for_seat(policy, 0)[:, 0, 0]
    least = int(np.flatnonzero(bank_chances(rolls, rules))[0])
    return least if least < goal else None
