"""From evidence to a verdict. This is the only place that decides what is certain."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

from dicegames.marking.advice import FAULTS, HOW_TO_SETTLE, RUN_IT_YOURSELF

LONGEST_EXCERPT = 16  # lines
LINES_AFTER = 1  # the blamed line, in an excerpt
LONGEST_LINE = 200  # characters of an excerpt
# A program meets some tens of tests of chance. With this limit on each, a right one has far less
# than one chance in a million of failing any.
FAIL_P_VALUE = 1e-10
ODD_P_VALUE = 0.02  # a count that is this unlikely is worth more runs

Verdict = Literal["pass", "fail", "unsure"]


class Basis(Enum):
    """What a piece of evidence rests on."""

    KNOWN = auto()  # what the program drew, what it was answered, or how it ended
    CONFIRMED = auto()  # a reading of its print that its other runs or its own words bear out
    READING = auto()  # a reading of its print that nothing bears out
    UNTOLD = auto()  # something couldn't be told, and the message says what


class Place(NamedTuple):
    """A place in one run's output."""

    lines: Sequence[str]
    line: int | None  # the index of the line to blame, or None for the end of the run
    since: int = 0  # the first line that helps to explain it


class Evidence(NamedTuple):
    """Something that may be wrong with a program."""

    kind: str
    message: str
    basis: Basis = Basis.KNOWN
    place: Place | None = None
    source_line: str = ""  # of the student's code, such as "5" or "5 of dice.py"
    p_value: float = 0  # at most this chance that a right program would give it
    is_odd: bool = False  # it is worth more runs, whatever its p-value


class Report(NamedTuple):
    """All that a judge has found."""

    evidence: Sequence[Evidence] = ()
    notes: Sequence[str] = ()
    doubts: Sequence[str] = ()  # reasons that our own handling may have caused all of the evidence

    def joined(self, other: "Report") -> "Report":
        return Report(
            [*self.evidence, *other.evidence],
            [*self.notes, *other.notes],
            [*self.doubts, *other.doubts],
        )


class Finding(NamedTuple):
    """The reason for a `fail` or an `unsure`, as its reader is told it."""

    kind: str
    message: str
    advice: str  # what to do next
    line: int | None = None  # of the run's output, from 1
    excerpt: Sequence[tuple[int, str]] = ()  # numbered lines
    source_line: str = ""


class Judgement(NamedTuple):
    verdict: Verdict
    finding: Finding | None = None
    notes: Sequence[str] = ()


def untold(kind: str, message: str) -> Report:
    """Return the report that something couldn't be told."""
    return Report([Evidence(kind, message, Basis.UNTOLD)])


def decide(report: Report) -> Judgement:
    """Return the verdict on a report, with the one finding that best explains it.

    Evidence that could be chance is dropped, and with none left the program passes. It fails if
    some evidence is certain and the report has no doubts. Otherwise the verdict is `unsure`.
    """
    evidence = [each for each in report.evidence if each.p_value < FAIL_P_VALUE]
    if not evidence:
        return Judgement("pass", None, report.notes)
    certain = [each for each in evidence if each.basis in (Basis.KNOWN, Basis.CONFIRMED)]
    lead = first_cause(certain or evidence)
    if certain and not report.doubts:
        finding = finding_of(lead, lead.message, FAULTS[lead.kind].how_to_mend)
        return Judgement("fail", finding, report.notes)
    message = lead.message
    if lead.basis is not Basis.UNTOLD:
        doubt = report.doubts[0] if report.doubts else "Its output couldn't be read for certain"
        message = f"{doubt}, so this may be no fault of its own. {lead.message}"
    advice = HOW_TO_SETTLE.get(lead.kind, RUN_IT_YOURSELF)
    return Judgement("unsure", finding_of(lead, message, advice), report.notes)


def wants_more_runs(report: Report) -> bool:
    """Return whether a report's only sign of a fault is a count that is odd, but may be chance."""
    is_odd = any(each.is_odd or each.p_value < ODD_P_VALUE for each in report.evidence)
    return is_odd and decide(report).verdict == "pass"


def first_cause(evidence: Sequence[Evidence]) -> Evidence:
    """Return the commonest kind of evidence, from the run that shows it soonest."""
    kind, _ = Counter(each.kind for each in evidence).most_common(1)[0]
    return min((each for each in evidence if each.kind == kind), key=lines_up_to)


def lines_up_to(evidence: Evidence) -> int:
    """Return how many lines its run printed before the evidence showed."""
    if evidence.place is None:
        return 0
    return len(evidence.place.lines) if evidence.place.line is None else evidence.place.line


def finding_of(evidence: Evidence, message: str, advice: str) -> Finding:
    """Return a finding, with the lines that lead up to the evidence and the one after it."""
    finding = Finding(evidence.kind, message, advice, source_line=evidence.source_line)
    if evidence.place is None:
        return finding
    lines, blamed, since = evidence.place
    end = len(lines) if blamed is None else min(blamed + 1 + LINES_AFTER, len(lines))
    shown = [index for index in range(since, end) if lines[index].strip() or index == blamed]
    excerpt = [(index + 1, lines[index][:LONGEST_LINE]) for index in shown[-LONGEST_EXCERPT:]]
    return finding._replace(line=None if blamed is None else blamed + 1, excerpt=excerpt)
