"""What a check of a student's program reports: what seems wrong, and the facts that show it.

Those facts are the evidence's *grounds*, and each class in `Grounds` is one sort of them. Nothing
here says how sure a fault is. `verdicts.py` decides that, from the grounds.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Moves(NamedTuple):
    """The evidence rests on the rolls of a game, and on what the program did after them."""

    were_dealt: bool  # True if we chose the rolls, and the output shows that the program used them.
    match_its_scores: bool = False  # True if the printed scores add up from the rolls.


class PrintedScore(NamedTuple):
    """The evidence rests on a printed number, which differs from a true score."""

    # True if the number in this place is often the true score in other turns.
    follows_the_dice: bool
    # True if the words beside the number name that score, or say just "score".
    is_labelled_as_score: bool
    is_only_one: bool  # True if no other line gives that score rightly.
    # True if each wrong number is right as the other kind of score, such as the total in place of
    # the turn's score. Then the program may just have labelled the number loosely.
    may_be_other_score: bool


class Wording(NamedTuple):
    """The evidence rests on what a line says, such as the name of the winner."""

    # True if we know every word that matters. An unknown one may mislead: "Ann's rival wins".
    is_plain: bool


class Count(NamedTuple):
    """The evidence rests on a count or an average over many runs."""

    p_value: float  # A right program gives a figure this far out with at most this chance.
    is_read_plainly: bool = True  # True if there is no doubt about what was counted.
    # True if the count is uneven enough to be worth more runs, whatever its p-value.
    is_lopsided: bool = False


class EveryRun(NamedTuple):
    """The evidence rests on something being so in every run, such as a score being absent."""

    runs: int


class RealRun(NamedTuple):
    """The evidence rests on how a run went, such as a crash, which we might have caused."""

    is_same_in_plain_python: bool  # True if the same happens in a run with none of our code loaded.


class Witnessed(NamedTuple):
    """No output had to be read: we saw for ourselves what the program rolled, asked or returned."""


Grounds = Moves | PrintedScore | Wording | Count | EveryRun | RealRun | Witnessed


class Place(NamedTuple):
    """A place in one run's output."""

    lines: Sequence[str]
    line: int | None  # This is the index of the line to blame, or None for the end of the run.
    since: int = 0  # The lines from this index on are shown too, to explain the fault.


class Evidence(NamedTuple):
    """Something that may be wrong with a program, or, with no grounds, something left unclear."""

    kind: str  # This is a short name, such as "held-early", by which `advice.py` finds the advice.
    message: str
    grounds: Grounds | None = None
    place: Place | None = None

    @property
    def lines_before(self) -> float:
        """How many lines the run printed before the fault. With no place, this is infinite."""
        if self.place is None:
            return float("inf")
        return len(self.place.lines) if self.place.line is None else self.place.line


class Report(NamedTuple):
    """All that some checks have found."""

    evidence: Sequence[Evidence] = ()
    notes: Sequence[str] = ()
    doubts: Sequence[str] = ()  # Each is a reason why the evidence may be no fault of the program.

    def joined(self, other: "Report") -> "Report":
        return Report(
            [*self.evidence, *other.evidence],
            [*self.notes, *other.notes],
            [*self.doubts, *other.doubts],
        )

    def with_note(self, note: str) -> "Report":
        return self._replace(notes=[*self.notes, note])

    def with_doubts(self, doubts: Sequence[str]) -> "Report":
        return self._replace(doubts=[*self.doubts, *doubts])


NOTHING_WRONG = Report()


def fault(kind: str, message: str, grounds: Grounds) -> Report:
    """Return the report of one fault, without blaming any particular line of the output."""
    return Report([Evidence(kind, message, grounds)])


def inconclusive(kind: str, message: str) -> Report:
    """Return a report that something is unclear, which leads to the verdict `unsure`."""
    return Report([Evidence(kind, message)])
