"""Rank Pig strategies exactly, and find where each gives the most away."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.judge import reach_chances, starter_wins, turns_started
from dicegames.analysis.pig.policy import tabulate
from dicegames.analysis.pig.solver import duel
from dicegames.analysis.pig.strategies import OPTIMAL, Optimal
from dicegames.analysis.progress import tracked
from dicegames.engine.pig import Choice

LEAKS_SHOWN = 3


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


def run_tournament(entrants: Mapping[str, Array], goal: int) -> Tournament:
    names, tables = list(entrants), list(entrants.values())
    perfect = entrants[OPTIMAL] if OPTIMAL in entrants else tabulate(Optimal(False), goal, False)
    starts = starter_wins(tables)
    beats = (starts + 1 - starts.T) / 2
    # A lone entrant has only itself to play. The others leave that even game out.
    means = (beats.sum(axis=1) - 0.5) / (len(names) - 1) if names[1:] else beats[0]
    standings = [
        Standing(name, float(mean), *losses)
        for name, mean, losses in zip(names, means, find_leaks(tables, perfect), strict=True)
    ]
    pairings = [
        Pairing(starter, follower, float(starts[row, column]))
        for row, starter in enumerate(names)
        for column, follower in enumerate(names)
    ]
    # Rounding keeps equal strategies in the order given, on every machine.
    standings.sort(key=lambda standing: -round(standing.win_chance, 12))
    return Tournament(goal, tuple(pairings), tuple(standings))


def find_leaks(tables: Sequence[Array], perfect: Array) -> list[tuple[float, tuple[Leak, ...]]]:
    """Each strategy's shortfall and worst leaks. All its leaks together are its shortfall."""
    goal = perfect.shape[1]
    started = turns_started(tables, perfect)
    shortfalls = np.zeros(len(tables))
    leaks: list[list[Leak]] = [[] for _ in tables]
    for score in tracked("Looking for leaks", range(goal)):
        roll, hold = duel(goal).moves(score)
        rolls = np.stack([table[: goal - score, score] for table in tables], axis=1)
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
