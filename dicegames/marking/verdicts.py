"""From evidence to a verdict. This is the only place that decides what counts as proof.

*Evidence* is something that may be wrong with a student's program, and its *grounds* are the facts
behind it. A *doubt* is a reason why even proved evidence may not be the program's fault.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from dicegames.marking.advice import FAULTS, HOW_TO_SETTLE, RUN_IT_YOURSELF
from dicegames.marking.evidence import (
    NOTHING_WRONG,
    Count,
    EveryRun,
    Evidence,
    Moves,
    PrintedScore,
    RealRun,
    Report,
    Witnessed,
    Wording,
)

MIN_RUNS_FOR_PROOF = 10  # What happens in each of this many runs is taken to happen always.
# A program goes through some tens of statistical tests. With this limit on each test, a right
# program has far less than one chance in a million of failing any.
FAIL_P_VALUE = 1e-10
UNLIKELY_P_VALUE = 0.02  # A count that is this unlikely is worth more runs.
MAX_EXCERPT_LINES = 16
MAX_EXCERPT_WIDTH = 200
UNPROVED = "That couldn't be proved"

Verdict = Literal["pass", "fail", "unsure"]


class Finding(NamedTuple):
    """The reason for a `fail` or an `unsure`, in the form that the teacher or student reads."""

    kind: str
    message: str
    advice: str
    line: int | None = None  # This counts the lines of the run's output from 1.
    excerpt: Sequence[tuple[int, str]] = ()  # Each line of output comes with its number.


class Judgement(NamedTuple):
    verdict: Verdict
    finding: Finding | None = None
    notes: Sequence[str] = ()


def is_proved(evidence: Evidence) -> bool:
    """Return whether the facts behind some evidence leave no innocent explanation."""
    match grounds := evidence.grounds:
        case Moves():
            return grounds.were_dealt or grounds.match_its_scores
        case PrintedScore():
            # Any two of these three signs show that the number is meant as that score.
            signs = [grounds.follows_the_dice, grounds.is_labelled_as_score, grounds.is_only_one]
            return signs.count(True) >= 2 and not grounds.may_be_other_score
        case Wording():
            return grounds.is_plain
        case Count():
            return grounds.p_value < FAIL_P_VALUE and grounds.is_read_plainly
        case EveryRun():
            return grounds.runs >= MIN_RUNS_FOR_PROOF
        case RealRun():
            return grounds.is_same_in_plain_python
        case Witnessed():
            return True
        case None:
            return False


def may_be_chance(evidence: Evidence) -> bool:
    """Return whether evidence is only a count that a right program might give too."""
    return isinstance(evidence.grounds, Count) and evidence.grounds.p_value >= FAIL_P_VALUE


def passes(report: Report) -> bool:
    """Return whether a report has found nothing, beyond what may be chance."""
    return all(may_be_chance(evidence) for evidence in report.evidence)


def proves_a_fault(report: Report) -> bool:
    """Return whether any of a report's evidence is proved, whatever doubts the report has."""
    return any(is_proved(evidence) for evidence in report.evidence)


def verdict_of(report: Report) -> Verdict:
    """Return `fail` only for a fault that is proved, and that nothing has cast doubt on."""
    if passes(report):
        return "pass"
    return "fail" if proves_a_fault(report) and not report.doubts else "unsure"


def decide(report: Report) -> Judgement:
    """Return the verdict on a report, with a finding on the first thing that went wrong."""
    verdict = verdict_of(report)
    if verdict == "pass":
        return Judgement(verdict, None, report.notes)
    first = first_evidence(report)
    message = first.message
    if verdict == "fail":
        advice = FAULTS[first.kind].requirement
    else:
        advice = HOW_TO_SETTLE.get(first.kind, RUN_IT_YOURSELF)
        if first.grounds is not None:  # With no grounds, the message already says what is unclear.
            doubt = report.doubts[0] if report.doubts else UNPROVED
            message = f"{doubt}, so this may be no fault of its own. {message}"
    return Judgement(verdict, finding_of(first, message, advice), report.notes)


def first_evidence(report: Report) -> Evidence:
    """Return the evidence that is earliest in the output, preferring evidence that is proved."""
    evidence = [each for each in report.evidence if not may_be_chance(each)]
    proved = [each for each in evidence if is_proved(each)]
    return min(proved or evidence, key=lambda each: each.lines_before)


def run_checks(*checks: Callable[[], Report]) -> Report:
    """Make some checks in order, and stop at the first that doesn't pass.

    So each check may take for granted that those before it have passed.
    """
    report = NOTHING_WRONG
    for check in checks:
        report = report.joined(check())
        if not passes(report):
            break
    return report


def wants_more_runs(report: Report) -> bool:
    """Return whether a report's only sign of a fault is an uneven count, which may be chance."""
    counts = [each.grounds for each in report.evidence if isinstance(each.grounds, Count)]
    is_unlikely = any(count.is_lopsided or count.p_value < UNLIKELY_P_VALUE for count in counts)
    return is_unlikely and passes(report)


def finding_of(evidence: Evidence, message: str, advice: str) -> Finding:
    """Return a finding, with the lines that lead up to the evidence and the one after it."""
    finding = Finding(evidence.kind, message, advice)
    if evidence.place is None:
        return finding
    lines, blamed, since = evidence.place
    last = len(lines) - 1 if blamed is None else min(blamed + 1, len(lines) - 1)
    shown = [index for index in range(since, last + 1) if lines[index].strip() or index == blamed]
    excerpt = [
        (index + 1, lines[index][:MAX_EXCERPT_WIDTH]) for index in shown[-MAX_EXCERPT_LINES:]
    ]
    return finding._replace(line=None if blamed is None else blamed + 1, excerpt=excerpt)
