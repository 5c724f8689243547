"""Solve Dice Poker, in exact fractions.

W(kept, r) is the payout to expect from perfect play, when the dice missing from `kept` are about to
be rolled and r rerolls will then be left. The dice are rolled one at a time:

    W(kept, r) = the mean of W(kept and one more face, r) over the six faces, for under five dice
    W(hand, 0) = the hand's payout
    W(hand, r) = the largest of the hand's payout and each W(kept, r - 1) that keeps 0 to 4 dice

The order of the dice doesn't matter to W. So faces are kept sorted, which leaves only 252 hands.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from dicegames.engine.dice import FACES, SIDES
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.engine.poker import PokerStrategy

Faces = tuple[int, ...]


class PokerOption(NamedTuple):
    """One thing to do with a hand, and the payout to expect if perfect play follows."""

    keep: Faces
    reroll_indexes: tuple[int, ...]  # none, to stand
    expected_payout: Fraction


class PokerOdds(NamedTuple):
    """A hand's name and payout as it stands, and all that can be done with it."""

    hand: str
    payout: int
    options: tuple[PokerOption, ...]  # best first


class RoundOdds(NamedTuple):
    """The payout to expect from a round, and its chance of ending with each hand."""

    expected_payout: Fraction
    hands: dict[str, Fraction]


def with_die(kept: Faces, face: int) -> Faces:
    """Return the kept faces and one more, sorted."""
    return tuple(sorted((*kept, face)))


def kept_from(dice: Sequence[int], indexes: Sequence[int]) -> Faces:
    """Return the sorted faces that stay when the dice at these indexes are rerolled."""
    return tuple(sorted(face for index, face in enumerate(dice) if index not in indexes))


@cache
def worth(kept: Faces, rerolls: int, pays: Pays) -> Fraction:
    """Return W: the payout to expect from rolling the missing dice, with rerolls to follow."""
    if len(kept) == HAND_SIZE:
        return best_option(kept, rerolls, pays).expected_payout
    worths = [worth(with_die(kept, face), rerolls, pays) for face in FACES]
    return sum(worths, Fraction()) / SIDES


def choice_payout(
    dice: Sequence[int], rerolls: int, indexes: Sequence[int], pays: Pays
) -> Fraction:
    """Return the payout to expect from rerolling these indexes, or from standing if none."""
    if indexes:
        return worth(kept_from(dice, indexes), rerolls - 1, pays)
    _, payout = pays.score(dice)
    return Fraction(payout)


def options(dice: Sequence[int], rerolls: int, pays: Pays) -> list[PokerOption]:
    """Return an option for each set of faces that can be kept, best first.

    Where the same faces can be kept in several ways, the leftmost dice are rerolled.
    """
    by_keep: dict[Faces, PokerOption] = {}
    most_rerolled = HAND_SIZE if rerolls > 0 else 0
    for count in range(most_rerolled + 1):
        for indexes in combinations(range(HAND_SIZE), count):
            keep = kept_from(dice, indexes)
            if keep not in by_keep:
                expected_payout = choice_payout(dice, rerolls, indexes, pays)
                by_keep[keep] = PokerOption(keep, indexes, expected_payout)
    return sorted(by_keep.values(), key=preference, reverse=True)


def preference(option: PokerOption) -> tuple[Fraction, int, Faces]:
    """Rank an option by its payout, then by keeping more dice, then by keeping higher faces."""
    highest_first = option.keep[::-1]
    return option.expected_payout, len(option.keep), highest_first


@cache
def best_option(dice: Faces, rerolls: int, pays: Pays) -> PokerOption:
    """Return what perfect play does with these dice."""
    return options(dice, rerolls, pays)[0]


def hand_odds(dice: Faces, rerolls: int, pays: Pays) -> PokerOdds:
    """Return what these dice pay now, and every option for them."""
    hand, payout = pays.score(dice)
    return PokerOdds(hand, payout, tuple(options(dice, rerolls, pays)))


def roll_the_rest(kept: dict[Faces, Fraction]) -> dict[Faces, Fraction]:
    """Return the chance of each full hand, given the chance of keeping each set of faces."""
    chances = defaultdict(Fraction, kept)
    for size in range(HAND_SIZE):  # add one die to the smallest sets, until all are full
        of_this_size = [faces for faces in chances if len(faces) == size]
        for faces in of_this_size:
            chance_per_face = chances.pop(faces) / SIDES
            for face in FACES:
                chances[with_die(faces, face)] += chance_per_face
    return chances


def round_odds(strategy: PokerStrategy, rerolls: int, pays: Pays, start: Faces = ()) -> RoundOdds:
    """Return how a round ends, for a strategy that ignores the order of the dice.

    The faces in `start` are kept, the other dice are rolled, and then `rerolls` are left.
    """
    hands = dict.fromkeys(pays.table, Fraction())  # the chance of ending with each
    kept = {start: Fraction(1)}  # the chance of going into the next roll with each set of faces
    for rerolls_left in range(rerolls, -1, -1):
        rolled = roll_the_rest(kept)
        kept = defaultdict(Fraction)
        for dice, chance in rolled.items():
            indexes = list(strategy(dice, rerolls_left)) if rerolls_left > 0 else []
            if indexes:
                kept[kept_from(dice, indexes)] += chance
            else:
                hand, _ = pays.score(dice)
                hands[hand] += chance
    return odds_of(hands, pays)


def odds_of(hands: dict[str, Fraction], pays: Pays) -> RoundOdds:
    """Return the odds of a round that ends with each hand by these chances."""
    payouts = pays.table
    expected_payout = sum((chance * payouts[hand] for hand, chance in hands.items()), Fraction())
    return RoundOdds(expected_payout, hands)


def deviation(odds: RoundOdds, pays: Pays) -> float:
    """Return the standard deviation of a round's payout."""
    variance = Fraction()
    for hand, chance in odds.hands.items():
        variance += chance * (pays.table[hand] - odds.expected_payout) ** 2
    return sqrt(variance)
