"""What marking finds, from one run's fault up to a file's mark."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

DICE = "dice"
MARKS = {"1": 1, "2": 2, "3": 3, "4": 3, "5": 3, "6": 4, "7": 4, "8": 5, DICE: 0}
LONGEST_EXCERPT = 16  # lines

Verdict = Literal["pass", "fail", "unsure"]


class Answer(NamedTuple):
    typed: str
    meaning: str  # roll, hold, choice (either of those), number, or other


class Run(NamedTuple):
    """One run's transcript."""

    lines: Sequence[str]
    line_numbers: Sequence[int]  # a prompt and what follows it may share one
    answers: Mapping[int, Answer]  # by the index of the prompt's line
    number: int | None = None  # the score or count that it was given
    ending: str = "done"  # or how it was cut short
    cause: str = ""

    def shown(self, at: int) -> str:
        return self.lines[at] + (self.answers[at].typed if at in self.answers else "")


class Fault(NamedTuple):
    """What went wrong in one run, at one line of a stretch that begins at `since`."""

    kind: str
    message: str
    run: Run
    at: int | None
    since: int = 0
    certain: bool = True


class Finding(NamedTuple):
    kind: str
    message: str
    line: int | None = None
    excerpt: Sequence[tuple[int, str]] = ()
    certain: bool = True


def doubt(kind: str, message: str) -> Finding:
    return Finding(kind, message, certain=False)


class Judgement(NamedTuple):
    findings: Sequence[Finding] = ()
    notes: Sequence[str] = ()
    wants_more_runs: bool = False  # a count is odd, but not yet damning

    @property
    def verdict(self) -> Verdict:
        if any(finding.certain for finding in self.findings):
            return "fail"
        return "unsure" if self.findings else "pass"

    def doubted(self) -> "Judgement":
        return self._replace(findings=[f._replace(certain=False) for f in self.findings])

    def joined(self, other: "Judgement") -> "Judgement":
        more = self.wants_more_runs or other.wants_more_runs
        return Judgement([*self.findings, *other.findings], [*self.notes, *other.notes], more)


UNKNOWN_PROBLEM = doubt(
    "unknown-problem", "It is unclear which problem this answers: give --problem"
)


class Marked(NamedTuple):
    problem: str | None
    judgement: Judgement
    runs: Sequence[Run] = ()  # that were judged


class Mark(NamedTuple):
    student: str | None
    file: str
    problem: str | None
    judgement: Judgement


def findings_of(faults: Iterable[Fault], runs: int) -> list[Finding]:
    """One for each kind of fault, commonest first, told from the shortest run that shows it."""
    by_kind = defaultdict(list)
    for fault in faults:
        by_kind[fault.kind].append(fault)
    findings = []
    for alike in sorted(by_kind.values(), key=len, reverse=True):
        kind, message, run, at, since, certain = min(alike, key=lambda f: len(f.run.lines))
        message += f" ({len(alike)} of {runs} runs)" * (runs > 1)
        stop = len(run.lines) if at is None else min(at + 2, len(run.lines))
        shown = [line for line in range(since, stop) if run.shown(line).strip() or line == at]
        excerpt = [(run.line_numbers[line], run.shown(line)) for line in shown[-LONGEST_EXCERPT:]]
        line = None if at is None else run.line_numbers[at]
        findings.append(Finding(kind, message, line, excerpt, certain))
    return findings


def earliest(faults: Sequence[Fault], certain_first: bool = True) -> list[Fault]:
    """One for each run, since a first fault may cause the rest."""
    ordered = sorted(faults, key=lambda fault: (fault.certain and certain_first, -(fault.at or 0)))
    return list({id(fault.run): fault for fault in ordered}.values())
