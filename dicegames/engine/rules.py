"""The rules of Pig that a house may change, as values. All odds are found by enumerating them."""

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
    """What some faces do. No points is a pig-out."""

    points: int
    wipes: bool = False  # the player's score too


class Rules(NamedTuple):
    name: str
    description: str  # to a player
    dice: int
    throw: Callable[[Faces], Throw]
    goal: int = DEFAULT_GOAL  # unless another is given
    equal_turns: bool = False  # the round is played out once someone banks the goal

    @property
    def throws(self) -> dict[Faces, Throw]:
        """All that can be thrown, each as likely as the next."""
        return throws_of(self)

    @property
    def wipes(self) -> bool:
        return any(throw.wipes for throw in self.throws.values())

    @property
    def needs_grid(self) -> bool:
        """Scores can fall, or the seats differ, so positions can't be solved from the goal back."""
        return self.equal_turns or self.wipes

    @property
    def break_even(self) -> int:
        """The turn score at which one more throw stops gaining points on average."""
        points = [throw.points for throw in self.throws.values()]
        return ceil(sum(points) / points.count(0))

    @property
    def default_strategy(self) -> str:
        return f"hold-at-{self.break_even}"


@cache
def throws_of(rules: Rules) -> dict[Faces, Throw]:
    return {faces: rules.throw(faces) for faces in product(FACES, repeat=rules.dice)}


def classic(faces: Faces) -> Throw:
    return Throw(0 if PIG_OUT in faces else sum(faces))


def two_dice(faces: Faces) -> Throw:
    return Throw(0, wipes=True) if faces == (PIG_OUT, PIG_OUT) else classic(faces)


def big_pig(faces: Faces) -> Throw:
    if faces[0] != faces[1]:
        return classic(faces)
    return Throw(25 if PIG_OUT in faces else 2 * sum(faces))


def piglet(faces: Faces) -> Throw:
    return Throw(1 - faces[0] % 2)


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
    if not isinstance(name, str) or name not in RULES:
        hint = did_you_mean(str(name), RULES)
        raise ValueError(f"{quoted(name)} is not {listed(list(RULES), 'or')}{hint}")
    return RULES[name]
