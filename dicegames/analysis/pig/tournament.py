"""Rank Pig strategies exactly, and find where each gives the most away."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.judge import reach_chances, starter_wins, turns_started
from dicegames.analysis.pig.policy import policy_of
from dicegames.analysis.pig.solver import duel
from dicegames.analysis.pig.strategies import BUILT_IN, Optimal
from dicegames.analysis.progress import tracked
from dicegames.engine.pig import Choice
from dicegames.engine.strategies import OPTIMAL

LEAKS_SHOWN = 3

T = TypeVar("T")


class Pairing(NamedTuple):
    starter: str
    follower: str
    starter_wins: float


class Leak(NamedTuple):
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
    leaks: tuple[Leak, ...]


class Tournament(NamedTuple):
    goal: int
    pairings: tuple[Pairing, ...]
    ranking: tuple[Standing, ...]


def tournament_field(entrants: Sequence[T]) -> list[T | str]:
    """Each entrant once. One alone has nobody to be ranked against, so the default four join."""
    field: list[T | str] = list(dict.fromkeys(entrants))
    return field if len(field) > 1 else list(dict.fromkeys([*field, *BUILT_IN]))


def run_tournament(entrants: Mapping[str, Array], goal: int) -> Tournament:
    names, policies = list(entrants), list(entrants.values())
    perfect = entrants[OPTIMAL] if OPTIMAL in entrants else policy_of(Optimal(False), goal, False)
    starts = starter_wins(policies)
    beats = (starts + 1 - starts.T) / 2
    # A lone entrant has only itself to play. The others leave that even game out.
    means = (beats.sum(axis=1) - 0.5) / (len(names) - 1) if names[1:] else beats[0]
    standings = [
        Standing(name, float(mean), *losses)
        for name, mean, losses in zip(names, means, find_leaks(policies, perfect), strict=True)
    ]
    pairings = [
        Pairing(starter, follower, float(starts[row, column]))
        for row, starter in enumerate(names)
        for column, follower in enumerate(names)
    ]
    # Rounding keeps equal strategies in the order given, on every machine.
    standings.sort(key=lambda standing: -round(standing.win_chance, 12))
    return Tournament(goal, tuple(pairings), tuple(standings))


def find_leaks(policies: Sequence[Array], perfect: Array) -> list[tuple[float, tuple[Leak, ...]]]:
    """Each strategy's shortfall and worst leaks. All its leaks together are its shortfall."""
    goal = perfect.shape[1]
    started = turns_started(policies, perfect)
    shortfalls = np.zeros(len(policies))
    leaks: list[list[Leak]] = [[] for _ in policies]
    for score in tracked("Looking for leaks", range(goal)):
        roll, hold = duel(goal).moves(score)
        rolls = np.stack([policy[: goal - score, score] for policy in policies], axis=1)
        per_game = reach_chances(rolls) * started[score].T
        for entrant, found in enumerate(leaks):
            cost = np.maximum(roll, hold) - np.where(rolls[:, entrant], roll, hold)
            lost = cost * per_game[:, entrant]
            shortfalls[entrant] += lost.sum()
            for turn_score, opponent in largest(lost):
                best: Choice = "hold" if rolls[turn_score, entrant, opponent] else "roll"
                figures = cost[turn_score, opponent], per_game[turn_score, entrant, opponent]
                found.append(Leak(score, opponent, turn_score, best, *map(float, figures)))
    for found in leaks:
        found.sort(key=lambda leak: -leak.cost * leak.per_game)
    worst = [tuple(found[:LEAKS_SHOWN]) for found in leaks]
    return list(zip(shortfalls.tolist(), worst, strict=True))


def largest(values: Array) -> list[tuple[int, int]]:
    """The rows and columns of the few largest values above 0."""
    rows, columns = values.nonzero()
    top = np.argsort(-values[rows, columns], kind="stable")[:LEAKS_SHOWN]
    return list(zip(rows[top].tolist(), columns[top].tolist(), strict=True))
