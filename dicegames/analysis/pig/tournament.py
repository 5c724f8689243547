"""Rank Pig strategies exactly, and find where each gives the most away."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.evaluation import blocks_of, starter_wins, turns_by_seat
from dicegames.analysis.pig.grid import for_seat
from dicegames.analysis.pig.habits import SITUATIONS, Habit, situations
from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.solutions import duels
from dicegames.analysis.pig.solver import TIE
from dicegames.analysis.pig.strategies import BUILT_IN, Optimal
from dicegames.analysis.pig.turns import bank_chances, reach_chances
from dicegames.analysis.strategy_names import strategy_of_level
from dicegames.engine.position import Choice
from dicegames.engine.rules import Rules
from dicegames.tasks.progress import with_progress

LEAKS_SHOWN = 3

T = TypeVar("T")


class Pairing(NamedTuple):
    starter: str
    follower: str
    starter_wins: float


class CostlyPosition(NamedTuple):
    """A position where a strategy errs against perfect play."""

    score: int
    opponent: int
    turn_score: int
    best: Choice
    cost: float  # the chance to win that is lost each time
    per_game: float  # how often it arises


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


class Losses(NamedTuple):
    """What a policy gives away against perfect play. All its leaks add up to its shortfall."""

    shortfall: float
    leaks: tuple[CostlyPosition, ...]
    weakness: Habit | None
    decisions: float  # per game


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


def losses_of(policies: Sequence[Array], perfect: Array, rules: Rules) -> list[Losses]:
    goal, count = perfect.shape[-1], len(policies)
    started = turns_by_seat(policies, perfect, rules)
    by_habit = np.zeros((2, count, len(SITUATIONS)))  # for holding wrongly, and for rolling
    decisions = np.zeros(count)
    leaks: list[list[CostlyPosition]] = [[] for _ in policies]
    for seat, score in product(range(len(started)), range(goal)):
        roll, hold = (worths[:, None] for worths in duels(rules, goal)[seat].moves(score))
        rolls = np.stack(
            [for_seat(policy, seat)[: len(roll), score] for policy in policies], axis=1
        )
        per_game = reach_chances(rolls, rules) * started[seat][score].T
        decisions += per_game[1:].sum(axis=(0, 2))
        cost = np.abs(roll - hold)
        lost = per_game * cost * (rolls != (roll >= hold - TIE))
        by_rolling = lost.sum(axis=0, where=rolls)
        situation = np.eye(len(SITUATIONS))[situations(score, np.arange(goal), goal)]
        by_habit += np.array([lost.sum(axis=0) - by_rolling, by_rolling]) @ situation
        for entrant, most in enumerate(lost.max(axis=(0, 2))):
            found = leaks[entrant]
            if most > (size_of(found[-1]) if len(found) == LEAKS_SHOWN else 0):
                for turn_score, opponent in largest(lost[:, entrant]):
                    best: Choice = "hold" if rolls[turn_score, entrant, opponent] else "roll"
                    figures = cost[turn_score, 0, opponent], per_game[turn_score, entrant, opponent]
                    found.append(
                        CostlyPosition(score, opponent, turn_score, best, *map(float, figures))
                    )
                found[:] = sorted(found, key=size_of, reverse=True)[:LEAKS_SHOWN]
    return [
        Losses(float(habits.sum()), tuple(found), costliest(habits) if found else None, made)
        for habits, found, made in zip(
            by_habit.swapaxes(0, 1), leaks, decisions.tolist(), strict=True
        )
    ]


def size_of(leak: CostlyPosition) -> float:
    return leak.cost * leak.per_game


def costliest(habits: Array) -> Habit:
    rolled, situation = divmod(int(habits.argmax()), len(SITUATIONS))
    return Habit("hold" if rolled else "roll", SITUATIONS[situation])


def largest(values: Array) -> list[tuple[int, int]]:
    """The rows and columns of the few largest values above 0."""
    rows, columns = values.nonzero()
    top = np.argsort(-values[rows, columns], kind="stable")[:LEAKS_SHOWN]
    return list(zip(rows[top].tolist(), columns[top].tolist(), strict=True))
