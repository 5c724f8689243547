"""The strategy card, which is short enough to learn: one simple move for each kind of hand."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from dicegames.analysis.poker.solver import Faces, choice_payout, roll_the_rest
from dicegames.analysis.poker.strategies import indexes_besides
from dicegames.engine.hands import STRAIGHTS, score_hand
from dicegames.engine.pays import GARBAGE, PAYING_HANDS, Pays

OPEN_STRAIGHT = {2, 3, 4, 5}  # either a 1 or a 6 completes it
# The kinds of hand are those that pay by the usual table, and four sorts of the rest, or "garbage".
PAIR_OPEN = "A pair, with 2 3 4 5"
PAIR_FOUR = "A pair, with another four of a straight"
PAIR = "Any other pair"
NO_PAIR = "No pair"
KINDS = (*PAYING_HANDS, PAIR_OPEN, PAIR_FOUR, PAIR, NO_PAIR)


def matching_dice(dice: Faces) -> Faces:
    """Return the dice whose face shows more than once."""
    return tuple(face for face in dice if dice.count(face) > 1)


def biggest_set(dice: Faces) -> Faces:
    """Return the dice that show the commonest face."""
    face, count = Counter(dice).most_common(1)[0]
    return (face,) * count


def toward_straight(dice: Faces) -> Faces:
    """Return the faces that the dice have of whichever straight they are nearer to."""
    parts = [straight & set(dice) for straight in STRAIGHTS]
    longest = max(parts, key=len)
    return tuple(longest)


# Each move gives the faces to keep. Of two moves that are equally good, the earlier is chosen.
MOVES: dict[str, Callable[[Faces], Faces]] = {
    "stand": lambda dice: dice,
    "reroll all": lambda dice: (),
    "keep the matching dice": matching_dice,
    "keep one set, the biggest": biggest_set,
    "go for the straight": toward_straight,
}


def indexes_for_move(move: str, dice: Faces) -> tuple[int, ...]:
    """Return the indexes of the dice that a move rerolls."""
    keep = MOVES[move](dice)
    return indexes_besides(keep, dice)


def kind_of(dice: Faces) -> str:
    """Return which of the `KINDS` a hand is."""
    hand, _ = score_hand(dice)
    if hand != GARBAGE:
        return hand
    if len(set(dice)) == len(dice):
        return NO_PAIR
    if set(dice) == OPEN_STRAIGHT:
        return PAIR_OPEN
    is_one_short_of_straight = len(toward_straight(dice)) == len(dice) - 1
    return PAIR_FOUR if is_one_short_of_straight else PAIR


class Card(NamedTuple):
    """A strategy that looks only at the kind of hand, and at the rerolls left."""

    moves: dict[str, dict[int, str]]  # `moves[kind][rerolls left]` names one of the `MOVES`

    def reroll(self, dice: Faces, rerolls: int) -> tuple[int, ...]:
        """Return the indexes of the dice that the card says to reroll."""
        move = self.moves[kind_of(dice)][rerolls]
        return indexes_for_move(move, dice)


@cache
def card_for(pays: Pays, rerolls: int) -> Card:
    """Return the card for a pay table, with a move for each number of rerolls left."""
    moves: dict[str, dict[int, str]] = {kind: {} for kind in KINDS}
    for rerolls_left in range(rerolls, 0, -1):
        for kind, worths in move_worths(pays, rerolls_left).items():
            moves[kind][rerolls_left] = max(worths, key=lambda move: worths[move])
    return Card(moves)


def move_worths(pays: Pays, rerolls_left: int) -> dict[str, dict[str, Fraction]]:
    """Return what each move is worth, by kind of hand and then by move.

    That is the payout to expect if perfect play follows, summed over the hands of that kind, with
    each hand weighted by its chance of being dealt.
    """
    worths = {kind: dict.fromkeys(MOVES, Fraction()) for kind in KINDS}
    nothing_kept: dict[Faces, Fraction] = {(): Fraction(1)}
    for dice, chance in roll_the_rest(nothing_kept).items():
        kind = kind_of(dice)
        for move in MOVES:
            indexes = indexes_for_move(move, dice)
            worths[kind][move] += chance * choice_payout(dice, rerolls_left, indexes, pays)
    return worths
