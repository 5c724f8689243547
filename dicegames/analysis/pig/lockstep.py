"""Play thousands of games of Pig in lockstep: each step makes one throw in every game.

This states the engine's rules again for NumPy, and tests compare the two, game by game. Unless a
comment says otherwise, an array has one entry for each game. The mover is whoever has the turn.
Under "equal turns", the round is played out after someone banks the goal.

Arrays of true and false are used as 1 and 0, so `x += y * mask` adds `y` only where `mask` is
true. That is quicker than picking those games out.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.dice_streams import DiceStreams
from dicegames.analysis.pig.policy import simple_rolls, user_rolls
from dicegames.engine import pig
from dicegames.engine.dice import FACES, SIDES
from dicegames.engine.rules import Rules
from dicegames.engine.strategies import SimpleStrategy
from dicegames.usercode.strategies import UserStrategy

# What chooses for a seat: a built-in strategy that can answer for whole arrays, a user's strategy,
# or a policy, which is an array of a strategy's every choice.
Decider = SimpleStrategy | UserStrategy | Array

STILL_PLAYING = 0.8  # dropping finished games takes time, so it waits until this share is left
FACE_INDEXES = SIDES + 1  # the length of an axis that is indexed by face, with 0 unused
NOBODY = -1  # in place of a seat


class PigResults(NamedTuple):
    """How each game ended."""

    starter: Array  # the seat that had the first turn
    turns: Array  # of all the seats together
    scores: Array  # by game and seat

    @property
    def winner(self) -> Array:
        """The seat with the highest score. A tie goes to whoever plays earlier in a round."""
        seats = self.scores.shape[1]
        order_of_play = (self.starter[:, None] + np.arange(seats)) % seats  # by game and place
        scores_in_order = np.take_along_axis(self.scores, order_of_play, axis=1)
        winning_place = scores_in_order.argmax(axis=1)  # which is the first of equals
        return np.asarray((self.starter + winning_place) % seats)


class PositionArrays(NamedTuple):
    """What the mover of each game knows when choosing between rolling and holding."""

    score: Array
    opponent: Array  # the best of the other scores, or 0 for a player who is alone
    turn_score: Array
    closes_round: Array | None  # whether the mover is last in a round; None unless turns are equal
    goal: int
    rules: Rules


class ThrowTable:
    """What every throw does, in flat arrays. A throw's index has its faces as digits in base 7."""

    def __init__(self, rules: Rules) -> None:
        self.dice = rules.dice
        self.may_wipe = rules.wipes
        shape = (FACE_INDEXES,) * rules.dice  # an axis for each die
        points = np.zeros(shape, np.int16)
        wipes = np.zeros(shape, np.int16)  # 1 if the throw takes the banked score too
        for faces, throw in rules.throws.items():
            points[faces] = throw.points
            wipes[faces] = throw.wipes
        self.points = points.ravel()
        self.wipes = wipes.ravel()

    def draw(self, streams: DiceStreams) -> Array:
        """Throw the dice in every game, and return the index of each throw."""
        index = streams.draw()
        for _ in range(self.dice - 1):
            index = FACE_INDEXES * index.astype(np.intp) + streams.draw()
        return index


class Games:
    """The games being played, in the same order as their streams of dice.

    A finished game stays in the arrays, unchanged, until `drop_finished` takes it out.
    """

    def __init__(self, start: pig.Start, starter: Array, streams: DiceStreams) -> None:
        count = len(starter)
        self.goal = start.goal
        self.rules = start.rules
        self.seats = len(start.scores)
        self.most_turns = 1 if start.one_turn else pig.MAX_TURNS
        self.streams = streams
        self.throws = ThrowTable(start.rules)
        self.mover = starter.astype(np.int8)  # a seat
        # `scores[0]` is the mover's score, `scores[1]` the next player's, and so on. Several
        # players always start on equal scores, so at first their order doesn't matter.
        self.scores: list[Array] = [np.full(count, score, np.int16) for score in start.scores]
        self.turn_score: Array = np.zeros(count, np.int16)
        self.turns: Array = np.zeros(count, np.int32)  # how many are finished
        self.playing: Array = np.ones(count, bool)  # false once the game is over

    def throw(self) -> Array:
        """Make one throw in every game, and return where it scored."""
        index = self.throws.draw(self.streams)
        if self.throws.may_wipe:
            wiped = self.throws.wipes.take(index) * self.playing
            self.scores[0] *= 1 - wiped
        points = self.throws.points.take(index)
        scored: Array = (points > 0) & self.playing
        self.turn_score += points
        self.turn_score *= scored  # a pig-out loses the turn's points
        return scored

    def positions(self) -> PositionArrays:
        """Return each game as its mover sees it."""
        if self.seats == 1:
            opponent = np.zeros_like(self.turn_score)
        else:
            opponent = reduce(np.maximum, self.scores[1:])
        closes_round = None
        if self.rules.equal_turns:
            closes_round = self.turns % self.seats == self.seats - 1
        return PositionArrays(
            self.scores[0], opponent, self.turn_score, closes_round, self.goal, self.rules
        )

    def end_turns(self, rolls: Array, positions: PositionArrays) -> None:
        """Bank the turn score wherever the mover doesn't roll on, and then end or pass the game."""
        ended = ~rolls & self.playing
        self.scores[0] += self.turn_score * ended
        self.turn_score *= rolls
        self.turns += ended
        if positions.closes_round is None:
            won = self.scores[0] >= self.goal
        else:
            best_score = np.maximum(self.scores[0], positions.opponent)
            won = ended & positions.closes_round & (best_score >= self.goal)
        self.playing &= ~won & (self.turns < self.most_turns)
        self.pass_dice(ended)

    def pass_dice(self, ended: Array) -> None:
        """Make the next player the mover, wherever a turn has ended."""
        self.mover += ended
        self.mover *= self.mover < self.seats  # back to seat 0, and quicker than %
        rotated = [*self.scores[1:], self.scores[0]]
        # This is `np.where(ended, new, old)`, but quicker.
        self.scores = [
            old + (new - old) * ended for old, new in zip(self.scores, rotated, strict=True)
        ]

    def record_finished(self, results: PigResults) -> None:
        """Write the turns and scores of the finished games into the results."""
        finished = np.flatnonzero(~self.playing)
        games = self.streams.games.take(finished)  # their indexes in the results
        mover = self.mover.take(finished)
        results.turns[games] = self.turns.take(finished)
        for places_after_mover, score in enumerate(self.scores):
            seat = (mover + places_after_mover) % self.seats
            results.scores[games, seat] = score.take(finished)

    def drop_finished(self) -> None:
        """Take the finished games out of every array."""
        staying = np.flatnonzero(self.playing)
        self.streams.keep(staying)
        self.mover = self.mover.take(staying)
        self.scores = [score.take(staying) for score in self.scores]
        self.turn_score = self.turn_score.take(staying)
        self.turns = self.turns.take(staying)
        self.playing = self.playing.take(staying)


def play_pig(start: pig.Start, deciders: Sequence[Decider], streams: DiceStreams) -> PigResults:
    """Play a game with each stream of dice. `deciders` has one for each seat."""
    count = len(streams.games)
    seats = len(deciders)
    starter = toss(streams, seats) if start.first is None else np.full(count, start.first)
    results = PigResults(starter, np.zeros(count, np.int32), np.zeros((count, seats), np.int32))
    games = Games(start, starter, streams)
    while len(games.playing) > 0:
        scored = games.throw()
        positions = games.positions()
        rolls = who_rolls(deciders, games.mover, scored, positions)
        games.end_turns(rolls, positions)
        if np.count_nonzero(games.playing) <= STILL_PLAYING * len(games.playing):
            games.record_finished(results)
            games.drop_finished()
    return results


def toss(streams: DiceStreams, seats: int) -> Array:
    """Toss a die in each game until it picks a seat, and return those seats."""
    seat_of_face = np.full(FACE_INDEXES, NOBODY)
    for face in FACES:
        seat = pig.starter_for_face(face, seats)
        if seat is not None:
            seat_of_face[face] = seat
    starter = np.full(len(streams.games), NOBODY)
    undecided = starter == NOBODY
    while undecided.any():
        faces = streams.draw(undecided)  # only the undecided games use up a die
        starter = np.where(undecided, seat_of_face[faces], starter)
        undecided = starter == NOBODY
    return starter


def who_rolls(
    deciders: Sequence[Decider], mover: Array, scored: Array, positions: PositionArrays
) -> Array:
    """Return where the mover rolls again, which they may only do where the last throw scored."""
    if not positions.rules.equal_turns:
        return ask_movers(deciders, mover, scored, positions)
    # Once an opponent has banked the goal, the mover isn't asked, but rolls until ahead.
    is_last_round = positions.opponent >= positions.goal
    not_ahead = positions.score + positions.turn_score <= positions.opponent
    chooses_to_roll = ask_movers(deciders, mover, scored & ~is_last_round, positions)
    return np.asarray(chooses_to_roll | (scored & is_last_round & not_ahead))


def ask_movers(
    deciders: Sequence[Decider], mover: Array, asked: Array, positions: PositionArrays
) -> Array:
    """Return which of the `asked` games roll on, letting each game's mover decide."""
    if all(decider is deciders[0] for decider in deciders):  # then one call does for all seats
        return ask_decider(deciders[0], asked, positions)
    rolls_by_seat = [
        ask_decider(decider, asked & (mover == seat), positions)
        for seat, decider in enumerate(deciders)
    ]
    return reduce(np.logical_or, rolls_by_seat)


def ask_decider(decider: Decider, asked: Array, positions: PositionArrays) -> Array:
    """Return which of the `asked` games roll on, if this decider chooses in them all."""
    if isinstance(decider, UserStrategy):
        return ask_own_strategy(decider, asked & short_of_goal(positions), positions)
    # The other two kinds are quickest if they answer for every game, asked or not.
    if isinstance(decider, SimpleStrategy):
        rolls = simple_rolls(
            decider, positions.goal, positions.score, positions.opponent, positions.turn_score
        )
        rolls &= short_of_goal(positions)
    else:
        rolls = look_up(decider, positions)
    rolls &= asked
    return rolls


def short_of_goal(positions: PositionArrays) -> Array:
    """Return where holding wouldn't reach the goal. Elsewhere a strategy is made to hold."""
    return np.asarray(positions.score + positions.turn_score < positions.goal)


def ask_own_strategy(strategy: UserStrategy, asked: Array, positions: PositionArrays) -> Array:
    """Return which of the `asked` games roll on. A user's code is slow, so skip the rest."""
    # `last` tells the strategy that nobody has another turn once it banks the goal.
    last = np.ones_like(asked) if positions.closes_round is None else positions.closes_round
    rolls = np.zeros_like(asked)
    rolls[asked] = user_rolls(
        strategy,
        positions.goal,
        positions.rules,
        positions.score[asked],
        positions.opponent[asked],
        positions.turn_score[asked],
        last[asked],
    )
    return rolls


def look_up(policy: Array, positions: PositionArrays) -> Array:
    """Return `policy[turn_score, score, opponent]` for each game, which is true to roll.

    A policy whose seats play differently has `closes_round` as an extra first axis.
    """
    # Working out one flat index is quicker than giving NumPy an index for each axis.
    turn_scores, scores, opponents = policy.shape[-3:]
    index = positions.turn_score.astype(np.intp)
    if positions.closes_round is not None and policy.ndim == 4:
        index += positions.closes_round * turn_scores
    index = (index * scores + positions.score) * opponents + positions.opponent
    # A game that isn't being asked may lie outside the policy, and "clip" lets that pass.
    return np.asarray(policy.take(index, mode="clip"))
