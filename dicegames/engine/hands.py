"""Five dice, and what they pay."""

from collections.abc import Iterable, Sequence
from itertools import islice

from dicegames.engine.dice import FACES, DiceStream, normalize_seed, random_seed
from dicegames.engine.errors import is_whole
from dicegames.engine.text import quoted

HAND_SIZE = 5
PAYOUTS = {
    "Five of a Kind": 30,
    "Straight": 20,
    "Four of a Kind": 15,
    "Full House": 12,
    "Three of a Kind": 8,
    "Two Pairs": 5,
    "Garbage": 0,
}
# A hand's name, from how many dice show each of its faces, fewest first.
HAND_OF_COUNTS = {
    (5,): "Five of a Kind",
    (1, 4): "Four of a Kind",
    (2, 3): "Full House",
    (1, 1, 3): "Three of a Kind",
    (1, 2, 2): "Two Pairs",
}
STRAIGHTS = ({1, 2, 3, 4, 5}, {2, 3, 4, 5, 6})


def score_hand(dice: Sequence[int]) -> tuple[str, int]:
    """Return the name and the payout of five dice."""
    faces = set(dice)
    counts = tuple(sorted(dice.count(face) for face in faces))
    hand = "Straight" if faces in STRAIGHTS else HAND_OF_COUNTS.get(counts, "Garbage")
    return hand, PAYOUTS[hand]


def check_hand(dice: Iterable[int]) -> tuple[int, ...]:
    """Return the dice as a tuple, or raise `ValueError` if they aren't a hand."""
    hand = tuple(dice)
    if len(hand) != HAND_SIZE or any(face not in FACES for face in hand):
        raise ValueError(f"{quoted(list(hand))} is not five dice, each from 1 to 6")
    return hand


def check_indexes(indexes: Iterable[int]) -> list[int]:
    """Return the indexes as a list, or raise an error if any names no die of a hand."""
    chosen = list(indexes)
    for index in chosen:
        if not is_whole(index):
            raise ValueError(f"{quoted(index)} is no index: name dice by place, as in [0, 2, 3]")
        if not 0 <= index < HAND_SIZE:
            raise IndexError(f"index {index} is outside 0-{HAND_SIZE - 1}")
    return list(map(int, chosen))


class Dice:
    """The Dice Poker assignment's class: five dice to roll and score."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._stream = DiceStream(random_seed() if seed is None else normalize_seed(seed))
        self.dice: list[int] = list(islice(self._stream, HAND_SIZE))

    def __repr__(self) -> str:
        return f"<Dice {self.dice}>"

    def roll(self, indexes: Iterable[int]) -> None:
        """Roll the dice at these indexes, counted from 0. A wrong index changes nothing."""
        for index in check_indexes(indexes):
            self.dice[index] = next(self._stream)

    def rollAll(self) -> None:
        """Roll all five. This and `values` are named as in Zelle's textbook."""
        self.roll(range(HAND_SIZE))

    def values(self) -> list[int]:
        """Return a copy of the dice."""
        return list(self.dice)

    def score(self) -> tuple[str, int]:
        """Return the hand's name and payout, such as `("Full House", 12)`."""
        return score_hand(check_hand(self.dice))
