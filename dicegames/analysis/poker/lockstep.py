"""Play thousands of games of poker in lockstep: each step plays one round of every game.

This states the engine's rules again for NumPy, and tests compare the two, game by game. Unless a
comment says otherwise, an array has one entry for each game that is still in play. `streams.games`
has those games' indexes among all games, and `streams.draw(where)` uses up a die only where true.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.dice_streams import DiceStreams
from dicegames.analysis.poker.evaluation import ALL_DICE, STAND, PokerPolicy
from dicegames.engine.dice import SIDES
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.engine.poker import REROLLS, STAKE, Poker


class PokerResults(NamedTuple):
    """How many rounds each game lasted, and the money that it ended with."""

    rounds: Array
    bankroll: Array


@cache
def payouts_of(pays: Pays) -> Array:
    """Return the payout of every ordered hand, by the hand's code."""
    scores = [pays.score(dice) for dice in ALL_DICE]
    return np.array([payout for _, payout in scores], np.int32)


def code_of(dice: list[Array]) -> Array:
    """Return the code of each game's hand, which is its index in `ALL_DICE`.

    `dice[i]` holds die i of every game. The faces, each less 1, are the code's digits in base 6.
    """
    code = np.zeros(len(dice[0]), np.int16)
    for faces in dice:
        code = SIDES * code + faces - 1
    return code


def play_round(policy: PokerPolicy, payouts: Array, streams: DiceStreams) -> Array:
    """Deal and reroll a hand in every game, and return what each is paid."""
    dice = [streams.draw() for _ in range(HAND_SIZE)]  # `dice[i]` holds die i of every game
    may_reroll = np.ones(len(streams.games), bool)
    for rerolls_left in range(REROLLS, 0, -1):
        masks = policy.masks[rerolls_left].take(code_of(dice))  # bit i is set to reroll die i
        masks *= may_reroll  # a hand that has stood once gets the mask 0, and stands again
        for index in range(HAND_SIZE):
            rerolled = (masks & (1 << index)) != 0
            dice[index] = np.where(rerolled, streams.draw(rerolled), dice[index])
        may_reroll = masks != STAND
    return np.asarray(payouts.take(code_of(dice)))


def play_poker(state: Poker, policy: PokerPolicy, streams: DiceStreams) -> PokerResults:
    """Play a game with each stream of dice, until its last round or until the player is broke."""
    assert state.start.max_rounds
    payouts = payouts_of(state.pays)
    count = len(streams.games)
    results = PokerResults(np.zeros(count, np.int64), np.zeros(count, np.int64))  # of all games
    bankroll = np.full(count, state.start.bankroll, np.int64)
    for rounds_played in range(1, state.start.max_rounds + 1):
        bankroll += play_round(policy, payouts, streams) - STAKE
        results.rounds[streams.games] = rounds_played
        results.bankroll[streams.games] = bankroll
        staying = np.flatnonzero(bankroll >= STAKE)
        if len(staying) == 0:
            break
        streams.keep(staying)
        bankroll = bankroll.take(staying)
    return results
