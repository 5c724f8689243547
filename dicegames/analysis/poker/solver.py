"""Perfect Dice Poker, in exact fractions. A hand's worth depends only on its sorted faces."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from dicegames.engine.dice import FACES
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.engine.poker import PokerStrategy

Faces = tuple[int, ...]


class PokerOption(NamedTuple):
    keep: Faces
    reroll_indexes: tuple[int, ...]  # none, to stand
    expected_payout: Fraction


class PokerOdds(NamedTuple):
    hand: str
    payout: int
    options: tuple[PokerOption, ...]  # best first


class RoundOdds(NamedTuple):
    expected_payout: Fraction
    hands: dict[str, Fraction]


def with_die(kept: Faces, face: int) -> Faces:
    return tuple(sorted((*kept, face)))


@cache
def worth(kept: Faces, rerolls: int, pays: Pays) -> Fraction:
    """The payout to expect from rolling the dice missing from `kept`, with rerolls to follow."""
    if len(kept) < HAND_SIZE:
        return sum((worth(with_die(kept, face), rerolls, pays) for face in FACES), Fraction()) / 6
    return best_option(kept, rerolls, pays).expected_payout


def kept_from(dice: Sequence[int], indexes: Sequence[int]) -> Faces:
    return tuple(sorted(face for i, face in enumerate(dice) if i not in indexes))


def choice_worth(dice: Sequence[int], rerolls: int, indexes: Sequence[int], pays: Pays) -> Fraction:
    """The payout to expect from rerolling these dice, or from standing if there are none."""
    return (
        worth(kept_from(dice, indexes), rerolls - 1, pays)
        if indexes
        else Fraction(pays.score(dice)[1])
    )


def options(dice: Sequence[int], rerolls: int, pays: Pays) -> list[PokerOption]:
    """Every distinct choice, best first.

    Among equals, fewer dice are rolled, then higher faces are kept, then the leftmost dice go.
    """
    choices = {}
    for count in range(HAND_SIZE + 1 if rerolls else 1):
        for indexes in combinations(range(HAND_SIZE), count):
            if (keep := kept_from(dice, indexes)) not in choices:
                choices[keep] = PokerOption(
                    keep, indexes, choice_worth(dice, rerolls, indexes, pays)
                )
    return sorted(
        choices.values(), key=lambda o: (o.expected_payout, len(o.keep), o.keep[::-1]), reverse=True
    )


@cache
def best_option(dice: Faces, rerolls: int, pays: Pays) -> PokerOption:
    return options(dice, rerolls, pays)[0]


def hand_odds(dice: Faces, rerolls: int, pays: Pays) -> PokerOdds:
    return PokerOdds(*pays.score(dice), tuple(options(dice, rerolls, pays)))


def rolled_out(kept: dict[Faces, Fraction]) -> dict[Faces, Fraction]:
    """From the chance of keeping each set of dice to the chance of each full hand."""
    chances = defaultdict(Fraction, kept)
    for size in range(HAND_SIZE):
        for faces in [faces for faces in chances if len(faces) == size]:
            sixth = chances.pop(faces) / 6
            for face in FACES:
                chances[with_die(faces, face)] += sixth
    return chances


def round_odds(strategy: PokerStrategy, rerolls: int, pays: Pays, start: Faces = ()) -> RoundOdds:
    """How a round ends from these kept dice, for a strategy that doesn't heed their order."""
    hands = dict.fromkeys(pays.table, Fraction())
    kept = {start: Fraction(1)}
    for left in reversed(range(rerolls + 1)):
        in_play, kept = rolled_out(kept), defaultdict(Fraction)
        for dice, chance in in_play.items():
            if indexes := list(strategy(dice, left) if left else ()):
                kept[kept_from(dice, indexes)] += chance
            else:
                hands[pays.score(dice)[0]] += chance
    return odds_of(hands, pays)


def odds_of(hands: dict[str, Fraction], pays: Pays) -> RoundOdds:
    payout = sum((chance * pays.table[hand] for hand, chance in hands.items()), Fraction())
    return RoundOdds(payout, hands)


def deviation(odds: RoundOdds, pays: Pays) -> float:
    """The standard deviation of a round's payout."""
    gaps = (c * (pays.table[hand] - odds.expected_payout) ** 2 for hand, c in odds.hands.items())
    return sqrt(sum(gaps))
