"""A strategy short enough to learn: the best simple move for each kind of hand."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from dicegames.analysis.poker.solver import Faces, choice_worth, rolled_out
from dicegames.analysis.poker.strategies import indexes_besides
from dicegames.engine.hands import STRAIGHTS, score_hand
from dicegames.engine.pays import GARBAGE, PAYING_HANDS, Pays

OPEN_STRAIGHT = {2, 3, 4, 5}
PAIR_OPEN, PAIR_FOUR = "A pair, with 2 3 4 5", "A pair, with another four of a straight"
PAIR, NO_PAIR = "Any other pair", "No pair"
KINDS = (*PAYING_HANDS, PAIR_OPEN, PAIR_FOUR, PAIR, NO_PAIR)


def toward_straight(dice: Faces) -> Faces:
    most: set[int] = max((straight & set(dice) for straight in STRAIGHTS), key=len)
    return tuple(most)


def biggest_set(dice: Faces) -> Faces:
    face, count = Counter(dice).most_common(1)[0]
    return (face,) * count


# What each keeps. Among equals, the first is taken.
MOVES: dict[str, Callable[[Faces], Faces]] = {
    "stand": lambda dice: dice,
    "reroll all": lambda dice: (),
    "keep the matching dice": lambda dice: tuple(f for f in dice if dice.count(f) > 1),
    "keep one set, the biggest": biggest_set,
    "go for the straight": toward_straight,
}


def kind_of(dice: Faces) -> str:
    if (hand := score_hand(dice)[0]) != GARBAGE:
        return hand
    if len(set(dice)) == len(dice):
        return NO_PAIR
    if set(dice) == OPEN_STRAIGHT:
        return PAIR_OPEN
    return PAIR_FOUR if len(toward_straight(dice)) == len(OPEN_STRAIGHT) else PAIR


class Card(NamedTuple):
    moves: dict[str, dict[int, str]]  # by kind of hand, and rerolls left

    def reroll(self, dice: Faces, rerolls: int) -> tuple[int, ...]:
        return indexes_besides(MOVES[self.moves[kind_of(dice)][rerolls]](dice), dice)


@cache
def card_for(pays: Pays, rerolls: int) -> Card:
    """Each move is the best on average over its hands as they are dealt."""
    worths = defaultdict[tuple[str, int, str], Fraction](Fraction)
    lefts = range(rerolls, 0, -1)
    for dice, chance in rolled_out({(): Fraction(1)}).items():
        for move, keep in MOVES.items():
            indexes = indexes_besides(keep(dice), dice)
            for left in lefts:
                worths[kind_of(dice), left, move] += chance * choice_worth(
                    dice, left, indexes, pays
                )

    def best(kind: str, left: int) -> str:
        return max(MOVES, key=lambda move: worths[kind, left, move])

    return Card({kind: {left: best(kind, left) for left in lefts} for kind in KINDS})
