"""The exact worth of any poker strategy, over all 7,776 ordered hands."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.poker.solver import Faces, RoundOdds, best_option, kept_from, odds_of, worth
from dicegames.engine.dice import FACES
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.engine.poker import REROLLS, PokerStrategy
from dicegames.usercode.poker import OwnPokerStrategy
from dicegames.usercode.sample_games import Indexes, PokerQuestion
from dicegames.usercode.steady import Tabulated, steady_table

ALL_DICE = list(product(FACES, repeat=HAND_SIZE))  # a hand's code is its place here
INDEXES_OF_MASK = [
    tuple(index for index in range(HAND_SIZE) if mask >> index & 1) for mask in range(2**HAND_SIZE)
]


class PokerPolicy(NamedTuple):
    masks: Array  # a bit for each die that is rerolled, by rerolls left and the hand's code

    def reroll(self, dice: tuple[int, ...], rerolls: int) -> tuple[int, ...]:
        code = sum((face - 1) * 6**place for place, face in enumerate(reversed(dice)))
        return INDEXES_OF_MASK[int(self.masks[rerolls, code])]


class CostlyChoice(NamedTuple):
    """A choice, and what it costs per round, over all the orders in which its dice may lie."""

    dice: Faces
    rerolls: int
    keep: Faces
    best_keep: Faces
    cost: float


def poker_policy(strategy: PokerStrategy) -> PokerPolicy:
    """Return a strategy's every choice. A user's strategy must prove steady."""
    questions = [(dice, left) for left in range(1, REROLLS + 1) for dice in ALL_DICE]
    if isinstance(strategy, OwnPokerStrategy):
        moves = steady_table(strategy, partial(tabulate, strategy, questions))
    else:
        moves = [tuple(strategy(*question)) for question in questions]
    masks = [0] * len(ALL_DICE) + [sum(1 << index for index in set(move)) for move in moves]
    return PokerPolicy(np.array(masks, np.uint8).reshape(REROLLS + 1, -1))


def tabulate(
    strategy: OwnPokerStrategy, questions: Sequence[PokerQuestion]
) -> Tabulated[list[Indexes], PokerQuestion, Indexes]:
    """Ask every question. Poker has few enough that all can be asked again."""
    moves = strategy.answers(questions)
    move_for = dict(zip(questions, moves, strict=True))
    return Tabulated(moves, lambda asked: [move_for[question] for question in asked], questions)


def chances_met(policy: PokerPolicy, rerolls: int) -> list[tuple[Faces, int, Faces, Fraction]]:
    """The sorted dice, rerolls left, dice kept and chance of each choice in a round."""
    met = []
    ways, out_of = np.ones((6,) * HAND_SIZE, np.int64), len(ALL_DICE)
    for left in reversed(range(rerolls + 1)):
        masks = policy.masks[left]
        counts = Counter[tuple[Faces, Faces]]()
        for dice, mask, count in zip(ALL_DICE, masks.tolist(), ways.ravel().tolist(), strict=True):
            counts[kept_from(dice, ()), kept_from(dice, INDEXES_OF_MASK[mask])] += count
        met += [(d, left, keep, Fraction(n, out_of)) for (d, keep), n in counts.items() if n]
        before, ways = ways, np.zeros_like(ways)
        for mask, indexes in enumerate(INDEXES_OF_MASK[1:], 1):
            chosen = before * (masks == mask).reshape(before.shape)
            ways += chosen.sum(indexes, keepdims=True) * 6 ** (HAND_SIZE - len(indexes))
        out_of *= len(ALL_DICE)
    return met


def evaluate_policy(
    policy: PokerPolicy, rerolls: int, pays: Pays
) -> tuple[RoundOdds, list[CostlyChoice]]:
    """The leaks come costliest first, and add up to its loss against perfect play."""
    hands, leaks = dict.fromkeys(pays.table, Fraction()), []
    for dice, left, keep, chance in chances_met(policy, rerolls):
        if keep == dice:
            hands[pays.score(dice)[0]] += chance
        best = best_option(dice, left, pays)
        if cost := best.expected_payout - worth(keep, 0 if keep == dice else left - 1, pays):
            leaks.append(CostlyChoice(dice, left, keep, best.keep, float(chance * cost)))
    return odds_of(hands, pays), sorted(leaks, key=lambda leak: -leak.cost)
