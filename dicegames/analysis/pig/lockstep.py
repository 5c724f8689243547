"""Thousands of games of Pig stepped together. Tests hold it to the engine, game by game."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.rows import Rows, taken
from dicegames.analysis.pig.policy import rolls_of
from dicegames.engine import pig
from dicegames.engine.strategies import SimpleStrategy
from dicegames.usercode.strategies import OwnStrategy

# A simple strategy answers for whole arrays. Any other is a policy, if the goal is small enough.
Decider = SimpleStrategy | OwnStrategy | Array


class PigResults(NamedTuple):
    starter: Array
    turns: Array
    scores: Array  # by game and seat


def toss(rows: Rows, seats: int) -> Array:
    picks = [pig.starter_of(face, seats) for face in range(7)]
    seat_of_face = np.array([-1 if seat is None else seat for seat in picks])
    starter = np.full(len(rows.games), -1)
    while (undecided := starter < 0).any():
        starter = np.where(undecided, seat_of_face[rows.draw(undecided)], starter)
    return starter


def rolling(decider: Decider, asked: Array, goal: int, *position: Array) -> Array:
    """Which of the `asked` games roll on."""
    score, opponent, turn_score = position
    if isinstance(decider, SimpleStrategy):
        rolls = rolls_of(decider, goal, *position) & (score + turn_score < goal)
    elif isinstance(decider, OwnStrategy):
        rolls = asked & (score + turn_score < goal)
        rolls[rolls] = rolls_of(decider, goal, *(field[rolls] for field in position))
    else:
        rolls = decider.take((turn_score * goal + score) * decider.shape[2] + opponent)
    rolls &= asked
    return rolls


def still_rolling(
    deciders: Sequence[Decider], seat: Array, safe: Array, goal: int, *position: Array
) -> Array:
    if all(decider is deciders[0] for decider in deciders):
        return rolling(deciders[0], safe, goal, *position)
    by_seat = (rolling(p, safe & (seat == at), goal, *position) for at, p in enumerate(deciders))
    return reduce(np.logical_or, by_seat)


def play_pig(start: pig.Start, deciders: Sequence[Decider], rows: Rows) -> PigResults:
    games, seats = len(rows.games), len(deciders)
    starter = toss(rows, seats) if start.first is None else np.full(games, start.first)
    turns = np.zeros(games, np.int32)
    scores = np.repeat(np.array(start.scores, np.int32), games)  # seat by seat
    # These four hold only the games still in play, as `rows` does.
    seat = starter.copy()
    score = np.full(games, start.scores[0], np.int32)
    opponent, turn_score = np.zeros((2, games), np.int32)
    next_seat = np.roll(np.arange(seats), -1)
    while len(seat):
        face = rows.draw()
        safe = face != pig.PIG_OUT
        turn_score += face
        turn_score *= safe
        rolls = still_rolling(deciders, seat, safe, start.goal, score, opponent, turn_score)
        ended = (~rolls).nonzero()[0]
        game, mover = taken(ended, rows.games, seat)
        banked = (score + turn_score).take(ended)
        scores[mover * games + game] = banked
        turns[game] = played = turns.take(game) + 1
        turn_score[ended] = 0
        seat[ended] = mover = next_seat.take(mover)
        score[ended] = scores.take(mover * games + game)
        best = banked if seats > 1 else 0
        for _ in range(seats - 2):
            mover = next_seat.take(mover)
            best = np.maximum(best, scores.take(mover * games + game))
        opponent[ended] = best
        over = (banked >= start.goal) | (played >= (1 if start.one_turn else pig.MAX_TURNS))
        if over.any():
            playing = np.ones(len(seat), bool)
            playing[ended[over]] = False
            rows.keep(staying := playing.nonzero()[0])
            seat, score, opponent, turn_score = taken(staying, seat, score, opponent, turn_score)
    return PigResults(starter, turns, scores.reshape(seats, games).T)
