"""Thousands of games of poker stepped together. Tests hold it to the engine, game by game."""

from functools import cache
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.dice_streams import DiceStreams
from dicegames.analysis.poker.evaluation import ALL_DICE, PokerPolicy
from dicegames.engine import poker
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays


class PokerResults(NamedTuple):
    rounds: Array
    bankroll: Array


@cache
def payouts_of(pays: Pays) -> Array:
    return np.array([pays.score(dice)[1] for dice in ALL_DICE], np.int32)


def code_of(dice: list[Array]) -> Array:
    code = np.zeros(len(dice[0]), np.int16)
    for faces in dice:
        code = 6 * code + faces - 1
    return code


def play_hands(policy: PokerPolicy, payouts: Array, rows: DiceStreams) -> Array:
    dice = [rows.draw() for _ in range(HAND_SIZE)]
    masks = np.ones(len(dice[0]), np.uint8)
    for left in range(poker.REROLLS, 0, -1):
        masks = policy.masks[left].take(code_of(dice)) * (masks > 0)  # standing ends a hand
        for index in range(HAND_SIZE):
            wanted = masks >> index & 1 > 0
            dice[index] = np.where(wanted, rows.draw(wanted), dice[index])
    return np.asarray(payouts.take(code_of(dice)))


def play_poker(state: poker.Poker, policy: PokerPolicy, rows: DiceStreams) -> PokerResults:
    start, payouts = state.start, payouts_of(state.pays)
    assert start.max_rounds
    rounds = np.zeros(len(rows.games), np.int64)
    final = np.zeros_like(rounds)
    bankroll = np.full_like(rounds, start.bankroll)
    for played in range(1, start.max_rounds + 1):
        bankroll += play_hands(policy, payouts, rows) - poker.STAKE
        rounds[rows.games], final[rows.games] = played, bankroll
        staying = (bankroll >= poker.STAKE).nonzero()[0]
        if not len(staying):
            break
        rows.keep(staying)
        bankroll = bankroll.take(staying)
    return PokerResults(rounds, final)
