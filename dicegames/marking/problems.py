"""The assignments' problems, and the settings that a course may change."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from dicegames.engine.rules import CLASSIC

DICE = "dice"


class Problem(NamedTuple):
    """One problem of the assignments."""

    name: str
    does: str  # This finishes a sentence that starts "It", as in "It rolls one die".
    marks: int
    judge: Literal["roll", "estimate", "play", "class"]  # This chooses the checks that are made.
    # A program's input is a count of trials, or the score that its turn starts from, or neither.
    takes: Literal["count", "score"] | None = None
    seats: int = 0  # This many players play Pig.
    one_turn: bool = False
    has_person: bool = False

    @property
    def is_whole_game(self) -> bool:
        """Whether the problem is to play Pig all the way to the goal."""
        return self.seats > 0 and not self.one_turn

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle a problem by its name, so that `is` still compares problems in another process."""
        return problem_named, (self.name,)


def problem_named(name: str) -> Problem:
    return PROBLEMS[name]


PROBLEMS = {
    problem.name: problem
    for problem in (
        Problem("1", "rolls one die", 1, "roll"),
        Problem("2", "estimates a die's value", 2, "estimate", "count"),
        Problem("3", "estimates the rolls in a turn", 3, "estimate", "count"),
        Problem("4", "plays one turn", 3, "play", seats=1, one_turn=True),
        Problem("5", "plays one turn from a given score", 3, "play", "score", 1, one_turn=True),
        Problem("6", "plays a game alone", 4, "play", seats=1),
        Problem("7", "plays computer against computer", 4, "play", seats=2),
        Problem("8", "plays against a person", 5, "play", seats=2, has_person=True),
        Problem(DICE, "defines a Dice class", 0, "class"),
    )
}
ONE_ROLL, DIE_VALUE, ROLLS_IN_TURN, TURN, TURN_FROM_SCORE, SOLO, DUEL, PLAY, DICE_CLASS = (
    PROBLEMS.values()
)
ESTIMATES = (DIE_VALUE, ROLLS_IN_TURN)
DEFAULT_MARKS = {name: problem.marks for name, problem in PROBLEMS.items()}


class Course(NamedTuple):
    """A course's settings for the problems. The defaults are those of the assignments."""

    goal: int = CLASSIC.goal
    hold_at: int = CLASSIC.break_even  # The computer must hold at this turn score, by default 20.
    toss: frozenset[str] = frozenset([DUEL.name])  # In these problems, chance must pick who starts.
    marks: Mapping[str, float] = DEFAULT_MARKS
    files: Mapping[str, str] = {}  # This maps a pattern of file names to a problem, or to "skip".
