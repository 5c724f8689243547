"""What a check reports: what seems wrong, and the plain facts that this rests on.

Nothing here says how sure a fault is. `verdicts.py` decides that, from the facts.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Moves(NamedTuple):
    """The evidence rests on the rolls of a game, and on what the program did after them."""

    were_dealt: bool  # We supplied these rolls, and the output shows that it played with them.
    match_its_scores: bool = False  # The scores that it printed add up from these rolls.


class PrintedScore(NamedTuple):
    """The evidence rests on a printed number, which differs from a true score."""

    follows_the_dice: bool  # On other dice, the number in this place is often that very score.
    is_called_so: bool  # Its words plainly call it a score, and no other kind of score.
    is_only_one: bool  # No other line gives that score rightly.
    may_be_other_score: bool  # When it differs it is another true score, so its label may be loose.


class Wording(NamedTuple):
    """The evidence rests on what a line says, such as the name of the winner."""

    is_plain: bool  # The line has no word that we don't know, which might turn its meaning round.


class Count(NamedTuple):
    """The evidence rests on a count or an average over many runs."""

    p_value: float  # A right program gives a figure this far out with at most this chance.
    is_read_plainly: bool = True  # There is no doubt about what was counted.
    is_lopsided: bool = False  # It is far enough out to be worth more runs, whatever its p-value.


class EveryRun(NamedTuple):
    """The evidence rests on something being so in every run, such as a score being absent."""

    runs: int


class RealRun(NamedTuple):
    """The evidence rests on how a run went, which our way of running it might have caused."""

    is_same_in_plain_python: bool


class Witnessed(NamedTuple):
    """The evidence needs no output to be read: we saw what the program drew, asked or returned."""


Grounds = Moves | PrintedScore | Wording | Count | EveryRun | RealRun | Witnessed


class Place(NamedTuple):
    """A place in one run's output."""

    lines: Sequence[str]
    line: int | None  # This is the index of the line to blame, or None for the end of the run.
    since: int = 0  # The lines from this index on help to explain it.


class Evidence(NamedTuple):
    """Something that may be wrong with a program. With no grounds, it only says what is unclear."""

    kind: str
    message: str
    grounds: Grounds | None = None
    place: Place | None = None

    @property
    def lines_before(self) -> float:
        """How many lines its run printed before it showed. With no place, it shows last of all."""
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
    """Return the report of one fault that belongs to no one line of the output."""
    return Report([Evidence(kind, message, grounds)])


def inconclusive(kind: str, message: str) -> Report:
    """Return the report that something couldn't be told."""
    return Report([Evidence(kind, message)])
