"""Thousands of games stepped together in NumPy: the one other copy of the rules.

tests/test_trials.py holds it to the engine, game by game.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import combinations_with_replacement, repeat
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.row_counting import dice_of
from dicegames.analysis.pig.policy import own_rolls, rule_rolls
from dicegames.analysis.progress import pulse
from dicegames.engine import pig, poker
from dicegames.engine.dice import BLOCK_BYTES, FACES, USABLE_BYTES, row_bytes
from dicegames.engine.hands import HAND_SIZE, score_hand
from dicegames.engine.strategies import Rule
from dicegames.usercode.strategies import OwnStrategy

WINDOW_BYTES = 2**22  # of all the rows together

# A rule answers for whole arrays. Any other strategy is a table, if the goal is small enough.
Policy = Rule | OwnStrategy | Array


class Rows:
    """The dice of the games still in play, drawn a window at a time."""

    def __init__(self, seeds: Sequence[str], first_bytes: int) -> None:
        self.seeds = seeds
        self.games = np.arange(len(seeds))
        self.window = min(first_bytes, WINDOW_BYTES // len(seeds))
        self.offset = 0
        self.assured = 0  # dice that every game is known to have left
        self.faces, self.cursor, self.end = self._next_window(seeds)

    def _next_window(self, seeds: Sequence[str]) -> tuple[Array, Array, Array]:
        raw = b"".join(row_bytes(seeds, self.offset, self.window))
        self.offset += len(raw) // len(seeds)
        usable = np.frombuffer(raw, np.uint8).reshape(len(seeds), -1) < USABLE_BYTES
        lengths = 3 * usable.sum(axis=1, dtype=np.int32).astype(np.intp)
        end = lengths.cumsum()
        return dice_of(raw), end - lengths, end

    def _extend(self) -> None:
        pulse()
        self.window = min(2 * self.window, WINDOW_BYTES // len(self.games), BLOCK_BYTES)
        faces, start, end = self._next_window([self.seeds[game] for game in self.games.tolist()])
        spans = np.stack([self.cursor, self.end, start, end], axis=1).tolist()
        old, new = self.faces.tobytes(), faces.tobytes()
        self.faces = np.frombuffer(b"".join(old[a:b] + new[c:d] for a, b, c, d in spans), np.uint8)
        lengths = self.end - self.cursor + end - start
        self.end = lengths.cumsum()
        self.cursor = self.end - lengths

    def draw(self, wanted: Array | int = 1) -> Array:
        """Each game's next die. Only the games that want it use it up."""
        while not self.assured:
            self.assured = int((self.end - self.cursor).min())
            if not self.assured:
                self._extend()
        self.assured -= 1
        faces: Array = self.faces.take(self.cursor)
        self.cursor += wanted
        return faces

    def keep(self, staying: Array) -> None:
        self.games, self.cursor, self.end = taken(staying, self.games, self.cursor, self.end)


def taken(indexes: Array, *arrays: Array) -> list[Array]:
    return [array.take(indexes) for array in arrays]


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


def rolling(policy: Policy, asked: Array, goal: int, *position: Array) -> Array:
    """Which of the `asked` games roll on."""
    score, opponent, turn_score = position
    if isinstance(policy, Rule):
        rolls = rule_rolls(policy, *position, goal) & (score + turn_score < goal)
    elif isinstance(policy, OwnStrategy):
        rolls = asked & (score + turn_score < goal)
        fields = (field[rolls].tolist() for field in position)
        rolls[rolls] = own_rolls(policy, list(map(pig.Position, *fields, repeat(goal))))
    else:
        rolls = policy.take((turn_score * goal + score) * policy.shape[2] + opponent)
    rolls &= asked
    return rolls


def still_rolling(
    policies: Sequence[Policy], seat: Array, safe: Array, goal: int, *position: Array
) -> Array:
    if all(policy is policies[0] for policy in policies):
        return rolling(policies[0], safe, goal, *position)
    by_seat = (rolling(p, safe & (seat == at), goal, *position) for at, p in enumerate(policies))
    return reduce(np.logical_or, by_seat)


def play_pig(start: pig.Start, policies: Sequence[Policy], rows: Rows) -> PigResults:
    games, seats = len(rows.games), len(policies)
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
        rolls = still_rolling(policies, seat, safe, start.goal, score, opponent, turn_score)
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
        over = (banked >= start.goal) | (played >= turn_limit(start))
        if over.any():
            playing = np.ones(len(seat), bool)
            playing[ended[over]] = False
            rows.keep(staying := playing.nonzero()[0])
            seat, score, opponent, turn_score = taken(staying, seat, score, opponent, turn_score)
    return PigResults(starter, turns, scores.reshape(seats, games).T)


def turn_limit(start: pig.Start) -> int:
    return 1 if start.game == "pig-turn" else pig.MAX_TURNS


class PokerResults(NamedTuple):
    rounds: Array
    bankroll: Array


class PokerTable(NamedTuple):
    """A strategy by a hand's code, which is its count of each face, as a number in base 6."""

    kept: Array  # the code of the dice kept, by rerolls left and hand
    rerolled: Array  # how many aren't
    payout: Array


CODE_OF_FACE = np.array([0, *(6 ** (face - 1) for face in FACES)], np.int32)


@cache
def poker_table(strategy: poker.PokerStrategy) -> PokerTable:
    codes = HAND_SIZE * int(CODE_OF_FACE[-1]) + 1
    kept, rerolled = np.zeros((2, poker.REROLLS + 1, codes), np.int32)
    payout = np.zeros(codes, np.int32)
    for dice in combinations_with_replacement(FACES, HAND_SIZE):
        weights = CODE_OF_FACE[list(dice)]
        code = weights.sum()
        payout[code] = score_hand(dice)[1]
        for left in range(1, poker.REROLLS + 1):
            indexes = list(strategy(dice, left))
            kept[left, code], rerolled[left, code] = code - weights[indexes].sum(), len(indexes)
    return PokerTable(kept, rerolled, payout)


def play_hands(table: PokerTable, rows: Rows) -> Array:
    hand = sum(CODE_OF_FACE.take(rows.draw()) for _ in range(HAND_SIZE))
    # Both strategies stand again on a hand that they stood on, so none needs setting aside.
    for left in range(poker.REROLLS, 0, -1):
        hand, rerolled = table.kept[left].take(hand), table.rerolled[left].take(hand)
        for die in range(rerolled.max()):
            wanted = rerolled > die
            hand += CODE_OF_FACE.take(rows.draw(wanted)) * wanted
    payouts: Array = table.payout.take(hand)
    return payouts


def play_poker(start: poker.Start, table: PokerTable, rows: Rows) -> PokerResults:
    assert start.max_rounds
    rounds = np.zeros(len(rows.games), np.int64)
    final = np.zeros_like(rounds)
    bankroll = np.full_like(rounds, start.bankroll)
    for played in range(1, start.max_rounds + 1):
        bankroll += play_hands(table, rows) - poker.STAKE
        rounds[rows.games], final[rows.games] = played, bankroll
        staying = (bankroll >= poker.STAKE).nonzero()[0]
        if not len(staying):
            break
        rows.keep(staying)
        bankroll = bankroll.take(staying)
    return PokerResults(rounds, final)
