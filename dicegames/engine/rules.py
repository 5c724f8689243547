"""The variants of Pig, as values. All odds are found by going through their throws."""

from collections.abc import Callable
from functools import cache
from itertools import product
from math import ceil
from typing import NamedTuple

from dicegames.engine.dice import FACES
from dicegames.engine.text import did_you_mean, listed, quoted

PIG_OUT = 1
DEFAULT_GOAL = 100

Faces = tuple[int, ...]


class Throw(NamedTuple):
    """What the dice of one roll do. A throw of no points is a pig-out."""

    points: int
    wipes: bool = False  # a pig-out that takes the player's banked score too


class Rules(NamedTuple):
    """One variant of Pig."""

    name: str
    description: str  # as a player is told it
    dice: int  # rolled at once
    throw: Callable[[Faces], Throw]
    goal: int = DEFAULT_GOAL  # unless another is given
    equal_turns: bool = False  # True if the round is played out once someone banks the goal.

    def __repr__(self) -> str:
        """Keep it short, since a strategy's author may print a position, which holds the rules."""
        return f"<Rules {self.name}>"

    @property
    def throws(self) -> dict[Faces, Throw]:
        """All that can be thrown, each as likely as the next."""
        return throws_of(self)

    @property
    def wipes(self) -> bool:
        """Whether any throw takes away a banked score."""
        return any(throw.wipes for throw in self.throws.values())

    @property
    def needs_grid(self) -> bool:
        """Whether scores can fall or the seats differ, so that the quick solver won't do."""
        return self.equal_turns or self.wipes

    @property
    def break_even(self) -> int:
        """The turn score at which one more throw stops gaining points on average.

        Under the assignment's rules, this is the 20 at which its computer holds.

        >>> CLASSIC.break_even
        20
        """
        # A throw risks the turn score on each pig-out, and gains the points of each other throw.
        points = [throw.points for throw in self.throws.values()]
        return ceil(sum(points) / points.count(0))

    @property
    def default_strategy(self) -> str:
        return f"hold-at-{self.break_even}"


@cache
def throws_of(rules: Rules) -> dict[Faces, Throw]:
    """Return what every set of faces does. It is worked out once for each variant."""
    return {faces: rules.throw(faces) for faces in product(FACES, repeat=rules.dice)}


def classic(faces: Faces) -> Throw:
    """The dice add their faces, unless one of them is a 1."""
    return Throw(0 if PIG_OUT in faces else sum(faces))


def two_dice(faces: Faces) -> Throw:
    """The classic throw, but two 1s wipe the score."""
    return Throw(0, wipes=True) if faces == (PIG_OUT, PIG_OUT) else classic(faces)


def big_pig(faces: Faces) -> Throw:
    """The classic throw, but a double adds twice its sum, and two 1s add 25."""
    if faces[0] != faces[1]:
        return classic(faces)
    return Throw(25 if PIG_OUT in faces else 2 * sum(faces))


def piglet(faces: Faces) -> Throw:
    """An even face adds 1, and an odd one is a pig-out."""
    return Throw(1 if faces[0] % 2 == 0 else 0)


CLASSIC = Rules("classic", "A die adds its face, and a 1 loses the turn's points.", 1, classic)
TWO_DICE = "Two dice add their sum. One 1 loses the turn's points, and two 1s your score too."
BIG_PIG = (
    "Two dice add their sum, and a double twice that. One 1 loses the turn's points, "
    "but two 1s add 25."
)
PIGLET = "An even face adds 1, and an odd one loses the turn's points."
EQUAL_TURNS = (
    f"{CLASSIC.description} The last round is played out:"
    " the highest score wins, ties going to the first."
)
RULES = {
    rules.name: rules
    for rules in (
        CLASSIC,
        Rules("two-dice", TWO_DICE, 2, two_dice),
        Rules("big-pig", BIG_PIG, 2, big_pig),
        Rules("piglet", PIGLET, 1, piglet, goal=10),
        Rules("equal-turns", EQUAL_TURNS, 1, classic, equal_turns=True),
    )
}


def rules_named(name: object) -> Rules:
    """Return the variant of this name, or raise `ValueError` with the names that there are."""
    if not isinstance(name, str) or name not in RULES:
        hint = did_you_mean(str(name), RULES)
        raise ValueError(f"{quoted(name)} is not {listed(list(RULES), 'or')}{hint}")
    return RULES[name]
