"""Thousands of games of Pig stepped together. Tests hold it to the engine, game by game."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.dice_streams import DiceStreams, taken
from dicegames.analysis.pig.policy import own_rolls, simple_rolls
from dicegames.engine import pig
from dicegames.engine.rules import Rules
from dicegames.engine.strategies import SimpleStrategy
from dicegames.usercode.strategies import OwnStrategy

# A simple strategy answers for whole arrays. Any other is a policy, if the goal is small enough.
Decider = SimpleStrategy | OwnStrategy | Array


STILL_PLAYING = 0.8  # the share of games at which the finished ones are set aside


class PigResults(NamedTuple):
    starter: Array
    turns: Array
    scores: Array  # by game and seat

    @property
    def winner(self) -> Array:
        """A tie goes to whoever played first."""
        seats = self.scores.shape[1]
        lateness = (np.arange(seats) - self.starter[:, None]) % seats
        return np.asarray((self.scores * seats - lateness).argmax(axis=1))


def toss(rows: DiceStreams, seats: int) -> Array:
    picks = [pig.starter_for_face(face, seats) for face in range(7)]
    seat_of_face = np.array([-1 if seat is None else seat for seat in picks])
    starter = np.full(len(rows.games), -1)
    while (undecided := starter < 0).any():
        starter = np.where(undecided, seat_of_face[rows.draw(undecided)], starter)
    return starter


class Thrower:
    """What the next throw of each game does, by look-up."""

    def __init__(self, rules: Rules) -> None:
        self.dice, self.may_wipe = rules.dice, rules.wipes
        self.points, self.wipes = np.zeros((2, 7**rules.dice), np.int16)
        for faces, throw in rules.throws.items():
            code = reduce(lambda code, face: 7 * code + face, faces)
            self.points[code], self.wipes[code] = throw

    def throw(self, rows: DiceStreams, score: Array, playing: Array) -> Array:
        """Its points. Any wipe is done to `score`, in the games that are still `playing`."""
        code = rows.draw()
        for _ in range(self.dice - 1):
            code = 7 * code.astype(np.intp) + rows.draw()
        if self.may_wipe:
            score *= 1 - self.wipes.take(code) * playing
        return np.asarray(self.points.take(code))


def rolling(
    decider: Decider, asked: Array, goal: int, rules: Rules, closing: Array | None, *position: Array
) -> Array:
    """Which of the `asked` games roll on."""
    score, opponent, turn_score = position
    if isinstance(decider, SimpleStrategy):
        rolls = simple_rolls(decider, goal, *position) & (score + turn_score < goal)
    elif isinstance(decider, OwnStrategy):
        rolls = asked & (score + turn_score < goal)
        last = np.ones_like(asked) if closing is None else closing
        fields = [field[rolls] for field in (*position, last)]
        rolls[rolls] = own_rolls(decider, goal, rules, *fields)
    else:
        row = turn_score.astype(np.intp) + (
            closing * decider.shape[1] if closing is not None and decider.ndim == 4 else 0
        )
        rolls = decider.take((row * goal + score) * decider.shape[-1] + opponent, mode="clip")
    rolls &= asked
    return rolls


def still_rolling(
    deciders: Sequence[Decider],
    seat: Array,
    safe: Array,
    goal: int,
    rules: Rules,
    closing: Array | None,
    *position: Array,
) -> Array:
    """Under equal turns, `closing` tells the games whose seat ends the round."""
    score, opponent, turn_score = position
    asked = safe if closing is None else safe & (opponent < goal)
    if all(decider is deciders[0] for decider in deciders):
        rolls = rolling(deciders[0], asked, goal, rules, closing, *position)
    else:
        by_seat = (
            rolling(d, asked & (seat == at), goal, rules, closing, *position)
            for at, d in enumerate(deciders)
        )
        rolls = reduce(np.logical_or, by_seat)
    return rolls if closing is None else rolls | safe & ~asked & (score + turn_score <= opponent)


def play_pig(
    start: pig.Start, rules: Rules, deciders: Sequence[Decider], rows: DiceStreams
) -> PigResults:
    games, seats, thrower = len(rows.games), len(deciders), Thrower(rules)
    starter = toss(rows, seats) if start.first is None else np.full(games, start.first)
    results = PigResults(starter, np.zeros(games, np.int32), np.zeros((games, seats), np.int32))
    # These hold only the games still in play, as `rows` does. `scores` starts with the mover's.
    scores = [np.full(games, score, np.int16) for score in start.scores]
    turn_score, turns = np.zeros(games, np.int16), np.zeros(games, np.int32)
    seat = starter.astype(np.int8)
    playing, most_turns = np.ones(games, bool), 1 if start.one_turn else pig.MAX_TURNS
    while len(seat):
        points = thrower.throw(rows, scores[0], playing)
        safe = (points > 0) & playing
        turn_score += points
        turn_score *= safe
        opponent = reduce(np.maximum, scores[1:] or [np.zeros_like(turn_score)])
        closing = turns % seats == seats - 1 if rules.equal_turns else None
        rolls = still_rolling(
            deciders, seat, safe, start.goal, rules, closing, scores[0], opponent, turn_score
        )
        # All by arithmetic on whole arrays, which is quicker than picking out the ended turns.
        ended = ~rolls & playing
        scores[0] += turn_score * ended
        turn_score *= rolls
        turns += ended
        over = (
            scores[0] >= start.goal
            if closing is None
            else ended & closing & (np.maximum(scores[0], opponent) >= start.goal)
        )
        playing &= ~over & (turns < most_turns)
        seat += ended
        seat *= seat < seats
        scores = [
            own + (other - own) * ended
            for own, other in zip(scores, [*scores[1:], scores[0]], strict=True)
        ]
        if np.count_nonzero(playing) <= STILL_PLAYING * len(seat):
            done, staying = np.flatnonzero(~playing), np.flatnonzero(playing)
            game, mover = taken(done, rows.games, seat)
            results.turns[game] = turns.take(done)
            for place, score in enumerate(taken(done, *scores)):
                results.scores[game, (mover + place) % seats] = score
            rows.keep(staying)
            seat, turn_score, turns, playing, *scores = taken(
                staying, seat, turn_score, turns, playing, *scores
            )
    return results
