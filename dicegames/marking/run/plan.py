"""What one run of a program is given, and what is recorded of it.

A *draw* is one random number that the program takes. A *site* is the place in the student's code
that a draw or a question comes from: the line, then the lines that called it, as in "5|12|30".
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

MAX_RUNS = 1500  # Unless --runs says otherwise, one batch of runs has at most this many.
FRACTION = 0  # This stands for the number of sides of a draw from `random()`, which is from 0 to 1.
MIN_SIDES = 5  # A draw from fewer values is not even a faulty die.
MAX_SIDES = 12  # A draw from more values is scaled down, or its remainder is taken.
MAX_TOSS_DRAWS = 12  # Even a toss with dice, and with ties, is over after this many.
SOME_NUMBER = "6"  # This is fit for a score or a count.


class Reply(NamedTuple):
    """How one of the program's questions is answered."""

    # A `text` is always the same, a `number` is the run's score or count, a `choice` is between
    # rolling and holding, and `leave` ends the run, as the program is offering another game.
    # A `menu` gets its text at the start, and is left when it comes back after the game.
    kind: Literal["text", "number", "choice", "leave", "menu"]
    text: str = ""  # For a choice, this is the key that rolls.
    hold_key: str = ""
    is_guess: bool = False  # The program may have wanted something else.
    # This is typed in half of the runs, so that the other side starts.
    other_text: str | None = None


class Die(NamedTuple):
    """How a program turns its draws into faces."""

    # By a draw's number of sides, the face that each value gives. A fraction's value is its sixth.
    faces: Mapping[int, Sequence[int]]
    other_sites: frozenset[str]  # Their draws are no rolls: a toss, say, or dice thrown away.

    def is_rolled_by(self, site: str, sides: int) -> bool:
        return sides in self.faces and site not in self.other_sites


class Script(NamedTuple):
    """The dice of one game, and where a person holds in it."""

    faces: Sequence[int]
    holds: frozenset[int] = frozenset()  # The person holds once this many dice have been rolled.


class Tryout(NamedTuple):
    """An experiment on one question. It begins when that question is first asked."""

    site: str
    answers: Sequence[str]  # These are typed in turn, round and round.
    max_askings: int


class PlainRun(NamedTuple):
    """A run in plain Python, with no dealer and no stand-in."""

    answers: Sequence[str]
    draws: Sequence[float]  # `random` gives these first. With none, the dice are its own.


class Plan(NamedTuple):
    """Everything that decides one run. The same plan always gives the same run."""

    seed: int  # This decides every draw that is not dealt.
    number: int | None = None  # The program is given this score or count.
    as_argument: bool = False  # The number goes on the command line.
    replies: Mapping[str, Reply] = {}  # The keys are the questions' sites.
    guesses: Sequence[str] = ("",)  # Other questions get these in turn, until one is taken.
    die: Die | None = None
    script: Script | None = None
    script_if_person_starts: Script | None = None  # It opens with the same face as `script`.
    fixed_site: tuple[str, int] | None = None  # This site is always dealt this face.
    tryout: Tryout | None = None
    max_draws: int | None = None
    tries_dice_class: bool = False  # The file's class is tried, in place of running the program.
    runs_whole_file: bool = False  # The lines below that class are run first.
    plain: PlainRun | None = None

    @property
    def arguments(self) -> list[str]:
        """The words on the program's command line, after its name."""
        if not self.as_argument:
            return []
        return [SOME_NUMBER if self.number is None else str(self.number)]


class Draw(NamedTuple):
    """One random number that a program took."""

    offset: int  # The program had printed this many bytes by then.
    site: str
    sides: int  # The draw could have had this many values. For `random()` it is `FRACTION`.
    value: int  # This counts from 0. For a fraction, it is the sixth that the fraction fell in.
    exact: float = 0  # This is the very number that the program was given.


class AskedQuestion(NamedTuple):
    """One time that a program read its input."""

    offset: int  # The program had printed this many bytes by then.
    site: str
    draws: int  # It had made this many draws by then.
    typed: str
    # This is roll, hold, number, text, guess, or unknown for a question not yet studied.
    meaning: str


class Run(NamedTuple):
    """What a program did in one run."""

    plan: Plan
    output: bytes
    ending: str  # This is done, left or stopped (by the plan), or an error such as crash or loop.
    cause: str = ""  # This describes any error.
    draws: Sequence[Draw] = ()  # Only the first few thousand are kept.
    draw_count: int = 0
    questions: Sequence[AskedQuestion] = ()
    seedings: Sequence[tuple[str, str]] = ()  # Each seed that the program set comes after its site.
    report: object = None  # This tells what its Dice class did.

    @property
    def is_whole(self) -> bool:
        """Whether it came to its end with no error."""
        return self.ending in ("done", "left")


def first_fraction(seed: int) -> float:
    """Return the fraction, from 0 to 1, behind a run's first draw, which is often the toss.

    Multiples of the golden ratio spread evenly. So over a few runs, the first draw shows every
    face of a die, and each side of a coin equally often.
    """
    golden_ratio = (5**0.5 - 1) / 2
    return seed * golden_ratio % 1


def may_be_die(sides: int) -> bool:
    """Return whether a draw of this many sides could be meant as a roll."""
    return sides == FRACTION or sides >= MIN_SIDES


def line_of(site: str) -> str:
    """Return a site's own line: "5" in the program's file, or "5 of dice.py" in another."""
    return site.partition("|")[0]
