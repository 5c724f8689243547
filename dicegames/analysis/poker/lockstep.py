"""Thousands of games of poker stepped together. Tests hold it to the engine, game by game."""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.rows import Rows
from dicegames.engine import poker
from dicegames.engine.dice import FACES
from dicegames.engine.hands import HAND_SIZE, score_hand


class PokerResults(NamedTuple):
    rounds: Array
    bankroll: Array


class PokerPolicy(NamedTuple):
    """A strategy by a hand's code, which is its count of each face, as a number in base 6."""

    kept: Array  # the code of the dice kept, by rerolls left and hand
    rerolled: Array  # how many aren't
    payout: Array


CODE_OF_FACE = np.array([0, *(6 ** (face - 1) for face in FACES)], np.int32)


@cache
def poker_policy(strategy: poker.PokerStrategy) -> PokerPolicy:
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
    return PokerPolicy(kept, rerolled, payout)


def play_hands(policy: PokerPolicy, rows: Rows) -> Array:
    hand = sum(CODE_OF_FACE.take(rows.draw()) for _ in range(HAND_SIZE))
    # Both strategies stand again on a hand that they stood on, so none needs setting aside.
    for left in range(poker.REROLLS, 0, -1):
        hand, rerolled = policy.kept[left].take(hand), policy.rerolled[left].take(hand)
        for die in range(rerolled.max()):
            wanted = rerolled > die
            hand += CODE_OF_FACE.take(rows.draw(wanted)) * wanted
    return np.asarray(policy.payout.take(hand))


def play_poker(start: poker.Start, policy: PokerPolicy, rows: Rows) -> PokerResults:
    assert start.max_rounds
    rounds = np.zeros(len(rows.games), np.int64)
    final = np.zeros_like(rounds)
    bankroll = np.full_like(rounds, start.bankroll)
    for played in range(1, start.max_rounds + 1):
        bankroll += play_hands(policy, rows) - poker.STAKE
        rounds[rows.games], final[rows.games] = played, bankroll
        staying = (bankroll >= poker.STAKE).nonzero()[0]
        if not len(staying):
            break
        rows.keep(staying)
        bankroll = bankroll.take(staying)
    return PokerResults(rounds, final)
