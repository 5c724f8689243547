"""The records that `read/` makes from a program's output. `judge/` works only from these records.

A *template* is a line without its numbers, such as "turn score #", and a *field* is the place of
one number in a template. A *draw* is one random number that the student's program took.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from dicegames.engine.rules import PIG_OUT

# Words that may name a player. Judging only compares these sets, and never looks inside a word.
Names = frozenset[str]
PERSON = "<person>"  # This is among the names wherever the words say "you", or the like.
COMPUTER = "<computer>"
SPEAKER = "<speaker>"  # This stands for "I" or "me", which usually means the computer.
ANY_PLAYER = "<player>"  # This is the word "player" itself, as in "Player 1".
NO_FACE = 0  # This is the face of the `SeenRoll` that stands for a game's opening.


class Label(Enum):
    """The meaning that the nearby words give to a printed number."""

    TURN_SCORE = auto()
    TOTAL = auto()
    SCORE = auto()  # "Score: 12" may be a turn score or a total.
    PERHAPS_SCORE = auto()  # The wording is less clear, as in "Ann gets 12 points".
    NO_SCORE = auto()  # The number is a lead, a record, the points still needed, or the like.
    NONE = auto()


class ResultClause(NamedTuple):
    """A clause that says that someone has won or lost."""

    subject: Names  # These names say who won or lost. There are none if nobody is named.
    wins: bool


@dataclass(eq=False)
class Template:
    """A line of output, with its numbers taken out."""

    words: tuple[str, ...]  # Each number is "#".
    names: Names
    results: Sequence[ResultClause]
    fields: list["Field"] = field(default_factory=list)


@dataclass(eq=False)
class Field:
    """The place of one number in a template."""

    template: Template
    before: Sequence[str]  # These two hold the words of its clause, on either side of the number.
    after: Sequence[str]
    label: Label
    names: Names  # These are found among the words before the number.


class Remark(NamedTuple):
    """A line that was printed."""

    template: Template
    line: int  # This is an index into the game's lines.


class Number(NamedTuple):
    """A number that was printed."""

    field: Field
    value: int
    line: int


class RollOrHold(NamedTuple):
    """A question whether to roll or hold, and its answer."""

    meaning: Literal["roll", "hold"] | None  # This is None if saved output hides the answer.
    typed: str
    line: int


@dataclass(eq=False)
class SeenRoll:
    """A roll, and all that happened between it and the next."""

    face: int
    line: int
    template: Template | None = None  # This is the template of the line that shows the face.
    was_drawn: bool = False  # True if the face is known from a draw, and not just from the output.
    # Any other draw before the next roll may be a coin toss. This is the last such draw, as 0 or 1.
    toss: int | None = None
    remarks: list[Remark] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)
    choices: list[RollOrHold] = field(default_factory=list)

    @property
    def is_opening(self) -> bool:
        """Whether this is no real roll, but only holds the output before a game's first roll."""
        return self.face == NO_FACE


class GameRun(NamedTuple):
    """One run of a program that plays a whole game of Pig, or a single turn."""

    lines: Sequence[str]  # These are as a screen would show them.
    opening: SeenRoll  # This holds the output before the first roll.
    rolls: Sequence[SeenRoll]
    score: int | None  # The program was told to start from this score.
    # The run `ended` by itself, was `left` when it offered another game, or was `cut` short, as by
    # an error. The ending of a saved transcript is `unknown`.
    ending: Literal["ended", "left", "cut", "unknown"]
    # False if the first draw was a roll, so there was no toss for who starts. None if we can't see.
    may_have_tossed: bool | None = None

    @property
    def points(self) -> int:
        """The points that the rolls would score as a single turn."""
        faces = [roll.face for roll in self.rolls]
        return 0 if PIG_OUT in faces else sum(faces)

    @property
    def closing_numbers(self) -> Sequence[Number]:
        """The numbers that were printed after the last roll."""
        return self.rolls[-1].numbers if self.rolls else []


class PrintedEstimate(NamedTuple):
    """A figure that a program for problem 2 or 3 printed as its answer."""

    value: float
    step: float  # This is what the last digit counts: 0.01 for 3.48.
    trials: int  # The program was asked to simulate this many rolls or turns.
    lines: Sequence[str]
    line: int


class Sample(NamedTuple):
    """The dice that one run of a program for problem 2 or 3 drew."""

    trials: int  # The program was asked to simulate this many rolls or turns.
    draws: int
    faces: Sequence[int] | None  # This is None unless every draw was recorded and could be a roll.


class HandScore(NamedTuple):
    """What a Dice class's `score()` returned."""

    shown: str  # This is the whole result as text, for use in a message.
    # This is the assignment's name for the hand, if we know the words that were used.
    hand: str | None
    payout: float | None  # This is None unless `score()` returned just a name and a number.
    is_one_text: bool  # True if `score()` returned a single string, with a number somewhere in it.


class RerollCall(NamedTuple):
    """One call of a Dice class's `roll`."""

    indexes: list[int]
    before: list[int]
    after: list[int]
    score: HandScore


class DiceReport(NamedTuple):
    """What a student's Dice class did when called. A faulty class's dice may be of any type."""

    shares_dice: bool  # True if making a new hand changed an earlier one.
    made: Sequence[tuple[list[int], HandScore]]  # The dice and the score of each new `Dice()`.
    rolled: Sequence[RerollCall]
    replayed: Sequence[tuple[list[int], HandScore]]  # One hand is scored after each of many rolls.
    # We set the dice to every possible hand. Each pair is the score, and the dice after `score()`.
    assigned: Sequence[tuple[HandScore, list[int]]]
