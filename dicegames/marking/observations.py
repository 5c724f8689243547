"""What reading finds in a program's output, and all that judging may know of it.

A *template* is a line with its numbers taken out. Lines with one template come from one `print`.
A *field* is the place of one number in a template, so it means the same thing every time.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from dicegames.engine.rules import PIG_OUT

# Words that may name a player. Judging only compares these sets, and never looks inside a word.
Names = frozenset[str]
PERSON = "<person>"  # is among the names wherever the words say "you", or the like
COMPUTER = "<computer>"
SPEAKER = "<speaker>"  # "I" or "me", which is usually the computer
ANY_PLAYER = "<player>"  # the word "player" itself, as in "Player 1"
NO_FACE = 0  # of the `Roll` that stands for a game's opening


class Label(Enum):
    """What the words beside a number say that it is."""

    TURN_SCORE = auto()
    TOTAL = auto()
    SCORE = auto()  # one or the other
    PERHAPS_SCORE = auto()  # there are other words too, such as a name
    NO_SCORE = auto()  # a lead, a record, the points still needed...
    NONE = auto()


class Result(NamedTuple):
    """A clause that says that someone has won or lost."""

    subject: Names  # empty if the clause has none
    wins: bool


@dataclass(eq=False)
class Template:
    """A line of output, with its numbers taken out."""

    words: tuple[str, ...]  # with "#" for each number
    names: Names
    results: Sequence[Result]
    fields: list["Field"] = field(default_factory=list)


@dataclass(eq=False)
class Field:
    """The place of one number in a template."""

    template: Template
    before: Sequence[str]  # the words of its clause on either side
    after: Sequence[str]
    label: Label
    names: Names  # among the words before it


class Remark(NamedTuple):
    """A line that was printed."""

    template: Template
    line: int  # an index into the game's lines


class Number(NamedTuple):
    """A number that was printed."""

    field: Field
    value: int
    line: int


class Choice(NamedTuple):
    """A question whether to roll or hold, and its answer."""

    meaning: Literal["roll", "hold"] | None  # None where a transcript doesn't show the answer
    typed: str
    line: int


@dataclass(eq=False)
class Roll:
    """A roll, and all that happened between it and the next."""

    face: int
    line: int
    template: Template | None = None  # of the line that shows its face
    source_line: str = ""
    toss: int | None = None  # 0 or 1: the last draw after it that was no roll, taken as a coin
    remarks: list[Remark] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)

    @property
    def is_opening(self) -> bool:
        """Whether it is no real roll, but holds what came before a game's first."""
        return self.face == NO_FACE


class Game(NamedTuple):
    """One run of a program that plays Pig, or one turn of it."""

    lines: Sequence[str]  # as a screen would show them
    opening: Roll  # what came before the first roll. Its face is NO_FACE
    rolls: Sequence[Roll]
    score: int | None  # that it was told to start from
    # It `ended` by itself, was `left` when it offered another game, or was `cut` short by a mishap.
    # Of a transcript, that is `unknown`.
    ending: Literal["ended", "left", "cut", "unknown"]
    has_tossed: bool | None = None  # it drew something before its first roll. None if unknown

    @property
    def points(self) -> int:
        """What its rolls are worth as a single turn."""
        faces = [roll.face for roll in self.rolls]
        return 0 if PIG_OUT in faces else sum(faces)

    @property
    def closing_numbers(self) -> Sequence[Number]:
        """The numbers that were printed after its last roll."""
        return self.rolls[-1].numbers if self.rolls else []


class Estimate(NamedTuple):
    """A figure that a program for problem 2 or 3 printed as its answer."""

    value: float
    step: float  # what its last digit counts: 0.01 for 3.48
    trials: int  # that it was asked for
    lines: Sequence[str]
    line: int


class Sample(NamedTuple):
    """The dice that one run of a program for problem 2 or 3 drew."""

    trials: int  # that it was asked for
    draws: int
    faces: Sequence[int] | None  # None unless every draw was recorded, and was of six values


class HandScore(NamedTuple):
    """What a Dice class's `score()` returned."""

    shown: str  # all of it, for a message
    hand: str | None  # the assignment's name for the hand that it names, if we know its words
    payout: float | None  # None unless it returned just a name and a number
    is_one_text: bool  # it returned a single string, with a number somewhere in it


class Reroll(NamedTuple):
    """One call of a Dice class's `roll`."""

    indexes: list[int]
    before: list[int]
    after: list[int]
    score: HandScore


class DiceReport(NamedTuple):
    """What a Dice class did when it was tried out. A faulty one's dice may be of any type."""

    shares_dice: bool  # making a new hand changed an earlier one
    made: Sequence[tuple[list[int], HandScore]]  # new hands
    rolled: Sequence[Reroll]
    replayed: Sequence[tuple[list[int], HandScore]]  # one hand, scored after each of many rolls
    assigned: Sequence[tuple[HandScore, list[int]]]  # for every hand in order, with its dice after
