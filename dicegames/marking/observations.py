"""What reading finds in a program's output, and all that judging may know of it.

`read/lines.py` has an example of a template and its fields.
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
SPEAKER = "<speaker>"  # "I" or "me", which is usually the computer
ANY_PLAYER = "<player>"  # This is the word "player" itself, as in "Player 1".
NO_FACE = 0  # This is the face of the `SeenRoll` that stands for a game's opening.


class Label(Enum):
    """What the words beside a number say that it is."""

    TURN_SCORE = auto()
    TOTAL = auto()
    SCORE = auto()  # It may be either of those.
    PERHAPS_SCORE = auto()  # There are other words too, such as a name.
    NO_SCORE = auto()  # It is a lead, a record, the points still needed, or the like.
    NONE = auto()


class ResultClause(NamedTuple):
    """A clause that says that someone has won or lost."""

    subject: Names  # This is empty if the clause has no subject.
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

    meaning: Literal["roll", "hold"] | None  # None where a transcript doesn't show the answer
    typed: str
    line: int


@dataclass(eq=False)
class SeenRoll:
    """A roll, and all that happened between it and the next."""

    face: int
    line: int
    template: Template | None = None  # This is the template of the line that shows the face.
    was_drawn: bool = False  # We saw the program draw it, and didn't just read it in the output.
    # The last draw after this roll that was no roll is taken as a coin: 0 or 1.
    toss: int | None = None
    remarks: list[Remark] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)
    choices: list[RollOrHold] = field(default_factory=list)

    @property
    def is_opening(self) -> bool:
        """Whether it is no real roll, but holds what came before a game's first."""
        return self.face == NO_FACE


class GameRun(NamedTuple):
    """One run of a program that plays Pig, or one turn of it."""

    lines: Sequence[str]  # These are as a screen would show them.
    opening: SeenRoll  # This holds what came before the first roll.
    rolls: Sequence[SeenRoll]
    score: int | None  # The program was told to start from this score.
    # It `ended` by itself, was `left` when it offered another game, or was `cut` short by an error.
    # Of a transcript, that is `unknown`.
    ending: Literal["ended", "left", "cut", "unknown"]
    # It drew something before its first roll. This is None if that isn't known.
    has_tossed: bool | None = None

    @property
    def points(self) -> int:
        """What its rolls are worth as a single turn."""
        faces = [roll.face for roll in self.rolls]
        return 0 if PIG_OUT in faces else sum(faces)

    @property
    def closing_numbers(self) -> Sequence[Number]:
        """The numbers that were printed after its last roll."""
        return self.rolls[-1].numbers if self.rolls else []


class PrintedEstimate(NamedTuple):
    """A figure that a program for problem 2 or 3 printed as its answer."""

    value: float
    step: float  # This is what the last digit counts: 0.01 for 3.48.
    trials: int  # The program was asked for this many.
    lines: Sequence[str]
    line: int


class Sample(NamedTuple):
    """The dice that one run of a program for problem 2 or 3 drew."""

    trials: int  # The program was asked for this many.
    draws: int
    faces: Sequence[int] | None  # None unless every draw was recorded, and was of six values


class HandScore(NamedTuple):
    """What a Dice class's `score()` returned."""

    shown: str  # This is all that was returned, for use in a message.
    # This is the assignment's name for the hand, if we know the words that were used.
    hand: str | None
    payout: float | None  # None unless it returned just a name and a number
    is_one_text: bool  # It returned a single string, with a number somewhere in it.


class RerollCall(NamedTuple):
    """One call of a Dice class's `roll`."""

    indexes: list[int]
    before: list[int]
    after: list[int]
    score: HandScore


class DiceReport(NamedTuple):
    """What a Dice class did when it was tried out. A faulty one's dice may be of any type."""

    shares_dice: bool  # Making a new hand changed an earlier one.
    made: Sequence[tuple[list[int], HandScore]]  # These are new hands.
    rolled: Sequence[RerollCall]
    replayed: Sequence[tuple[list[int], HandScore]]  # One hand is scored after each of many rolls.
    # Every hand is assigned in order. Each score comes with the dice afterwards.
    assigned: Sequence[tuple[HandScore, list[int]]]
