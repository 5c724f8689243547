"""What one run of a program is given, and what is recorded of it.

A *draw* is one random number that the program takes. A *site* is the place in the student's code
that a draw or a question comes from: the line, then the lines that called it, as in "5|12|30".
To *deal* a face is to pick a draw so that the program rolls that face. The *toss* is the random
choice of who starts, and the *person* is the human player, whose answers we type.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

MAX_RUNS = 1500  # Unless --runs says otherwise, one batch of runs has at most this many.
FRACTION = 0  # A draw from `random()` has no number of sides, so its `sides` are recorded as this.
MIN_SIDES = 5  # A draw from fewer values is not even a faulty die.
# A draw from more values, such as `randrange(600)`, needs arithmetic before it is a die's face.
MAX_SIDES = 12
MAX_TOSS_DRAWS = 12  # We allow a toss this many draws, since it may roll again after a tie.
SOME_NUMBER = "6"  # This answer will do for either a starting score or a count of trials.


class Reply(NamedTuple):
    """How one of the program's questions is answered."""

    # A `text` is always the same, a `number` is the run's score or count, a `choice` is between
    # rolling and holding, and `leave` ends the run, as the program is offering another game.
    # A `menu` gets its text at the start, and ends the run when it comes back after the game.
    kind: Literal["text", "number", "choice", "leave", "menu"]
    text: str = ""  # For a choice, this is the key that rolls.
    hold_key: str = ""
    is_guess: bool = False  # True if the program may have wanted something else.
    # For "Who goes first?", half of the runs type this in place of `text`, so each player starts.
    other_text: str | None = None


class Die(NamedTuple):
    """How a program turns its draws into faces."""

    # For each number of sides, the face that each `Draw.value` gives.
    # `randint(0, 6)` has {7: [0, 1, 2, 3, 4, 5, 6]}.
    faces: Mapping[int, Sequence[int]]
    other_sites: frozenset[str]  # These sites don't roll: they toss, say, or throw dice away.

    def is_rolled_by(self, site: str, sides: int) -> bool:
        return sides in self.faces and site not in self.other_sites


class Script(NamedTuple):
    """The dice of one game, and where a person holds in it."""

    faces: Sequence[int]
    holds: frozenset[int] = frozenset()  # With {3, 9}, the person holds after rolls 3 and 9.


class Tryout(NamedTuple):
    """The answers to try at one question, from the first time that the question is asked."""

    site: str
    answers: Sequence[str]  # These are typed in turn, and then from the start again.
    max_askings: int  # The run is stopped if the question is asked more often than this.


class PlainRun(NamedTuple):
    """A run in a new Python with none of the marker loaded, and all of its answers typed ahead."""

    answers: Sequence[str]
    draws: Sequence[float]  # `random` gives these first. If empty, the dice are truly random.


class Plan(NamedTuple):
    """Everything that decides one run. Unless it is `plain`, it always gives the same run."""

    seed: int  # This decides every draw that is not dealt.
    number: int | None = None  # The program is given this score or count.
    as_argument: bool = False  # True if the number goes on the command line.
    replies: Mapping[str, Reply] = {}  # The keys are the questions' sites.
    guesses: Sequence[str] = ("",)  # A question not in `replies` gets these until one is accepted.
    die: Die | None = None
    script: Script | None = None
    script_if_person_starts: Script | None = None  # Its first face is the same as `script`'s.
    fixed_site: tuple[str, int] | None = None  # This site is always dealt this face.
    tryout: Tryout | None = None
    max_draws: int | None = None
    # True if the file's class is tried, in place of running the program.
    tries_dice_class: bool = False
    runs_whole_file: bool = False  # True if the lines below the class are run before it is tried.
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
    value: int  # This counts from 0. For a fraction from `random()`, it is `int(fraction * 6)`.
    exact: float = 0  # This is the same as `value`, except that a fraction is kept unrounded.


class AskedQuestion(NamedTuple):
    """One time that a program read its input."""

    offset: int  # The program had printed this many bytes by then.
    site: str
    draws: int  # The program had made this many draws by then.
    typed: str
    # This is "roll", "hold", "number", "text" or "menu". It is "guess" for a `Reply` that
    # `is_guess`, and "unknown" if the question has no `Reply`.
    meaning: str


class Run(NamedTuple):
    """What a program did in one run."""

    plan: Plan
    output: bytes
    # "done": the program ended by itself. "left": we turned down another game. "stopped": the run
    # met a limit in its plan. Any other ending is an error, such as "crash", "loop", "flood"
    # (endless printing) or "asking" (endless questions). `read/run_errors.py` describes those.
    ending: str
    cause: str = ""  # This describes any error.
    draws: Sequence[Draw] = ()  # Only the first few thousand are kept.
    draw_count: int = 0
    questions: Sequence[AskedQuestion] = ()
    seedings: Sequence[tuple[str, str]] = ()  # The site and seed of each `random.seed(42)`, say.
    report: object = None  # This tells what the program's Dice class did.

    @property
    def ended_normally(self) -> bool:
        """Whether the run came to its end with no error."""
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
