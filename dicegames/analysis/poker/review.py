"""Split the result of a game of Dice Poker into luck and skill.

At every point a round has a worth, which is the payout to expect from perfect play. A choice can
only lower the worth, and that is a mistake. The dice move it either way, and that is luck.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from dicegames.analysis.poker.solver import best_option, choice_payout, worth
from dicegames.analysis.review import Review
from dicegames.engine.poker import REROLLS, STAKE, Poker, PokerStep


class PokerMistake(NamedTuple):
    """A choice that wasn't the best, and how many dollars it gave up on average."""

    round: int
    dice: tuple[int, ...]
    rerolls: int
    reroll_indexes: tuple[int, ...]
    best_reroll_indexes: tuple[int, ...]
    cost: float


def review_poker(steps: Sequence[PokerStep]) -> Review[PokerMistake]:
    """Review a game, in dollars. A round that is still in play is left out."""
    _, opening = steps[0]
    pays = opening.pays
    after_rounds = [event.bankroll for event, _ in steps if event.event == "payout"]
    rounds = len(after_rounds)
    round_worth = worth((), REROLLS, pays)  # before the deal
    luck = Fraction()
    lost = Fraction()
    mistakes = []
    for (_, before), (event, after) in pairwise(steps):
        if event.event == "end" or after.round > rounds:
            continue
        if event.event == "deal":
            expected = round_worth
        else:
            indexes = event.indexes if event.event == "reroll" else ()  # a payout means a stand
            expected = choice_payout(before.dice, before.rerolls, indexes, pays)
            cost = hand_worth(before) - expected
            if cost > 0:
                lost += cost
                mistakes.append(mistake_at(before, indexes, cost))
        luck += hand_worth(after) - expected
    mistakes.sort(key=lambda mistake: mistake.cost, reverse=True)
    money = [opening.bankroll, *after_rounds]
    return Review(
        # The review starts from the money that perfect play expects to have after this many rounds.
        start=float(opening.bankroll + rounds * (round_worth - STAKE)),
        luck=float(luck),
        own_errors=float(lost),
        opponent_errors=0.0,
        result=money[-1],
        mistakes=mistakes,
        course=list(money),
    )


def hand_worth(state: Poker) -> Fraction:
    """Return the payout to expect from playing the hand on the table perfectly."""
    return best_option(state.dice, state.rerolls, state.pays).expected_payout


def mistake_at(state: Poker, indexes: tuple[int, ...], cost: Fraction) -> PokerMistake:
    """Describe the mistake of rerolling these indexes of the hand on the table."""
    best = best_option(state.dice, state.rerolls, state.pays)
    return PokerMistake(
        round=state.round,
        dice=state.dice,
        rerolls=state.rerolls,
        reroll_indexes=indexes,
        best_reroll_indexes=best.reroll_indexes,
        cost=float(cost),
    )
