"""A game of Dice Poker, split into luck and skill."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from dicegames.analysis.poker.solver import best_option, choice_worth, worth
from dicegames.analysis.review import Review
from dicegames.engine.poker import REROLLS, STAKE, PokerStep


class PokerMistake(NamedTuple):
    round: int
    dice: tuple[int, ...]
    rerolls: int
    reroll_indexes: tuple[int, ...]
    best_reroll_indexes: tuple[int, ...]
    cost: float


def review_poker(steps: Sequence[PokerStep]) -> Review[PokerMistake]:
    """In dollars. A hand that is still in play is left out."""
    money = [steps[0][1].bankroll, *(e.bankroll for e, _ in steps if e.event == "payout")]
    pays = steps[0][1].pays
    rounds, round_worth = len(money) - 1, worth((), REROLLS, pays)
    luck = lost = Fraction()
    mistakes = []
    for (_, before), (event, after) in pairwise(steps):
        if event.event == "end" or after.round > rounds:
            continue
        expected = round_worth
        if before.phase == "hand":
            indexes = event.indexes if event.event == "reroll" else ()
            best = best_option(before.dice, before.rerolls, pays)
            expected = choice_worth(before.dice, before.rerolls, indexes, pays)
            if cost := best.expected_payout - expected:
                lost += cost
                where = before.round, before.dice, before.rerolls
                mistakes.append(PokerMistake(*where, indexes, best.reroll_indexes, float(cost)))
        luck += best_option(after.dice, after.rerolls, pays).expected_payout - expected
    start = money[0] + rounds * (round_worth - STAKE)
    mistakes.sort(key=lambda mistake: -mistake.cost)
    return Review(float(start), float(luck), float(lost), 0.0, money[-1], mistakes, list(money))
