"""Marking one program: find which problem it answers, examine it, and give a verdict.

The *given* problem is the one that the teacher has named, if any. The *hint* is the given problem,
or else the problem that the file's name suggests, as p4.py suggests problem 4.
"""

from typing import NamedTuple

from dicegames.marking import problems
from dicegames.marking.evidence import Report, inconclusive
from dicegames.marking.examine.dice_class import examine_class
from dicegames.marking.examine.other_answers import retry_with_other_answers
from dicegames.marking.examine.program import Examined, examine_program
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Course, Problem
from dicegames.marking.run.program import Program, Unfinished
from dicegames.marking.verdicts import Judgement, decide

# These kinds of evidence may come from this machine, and be gone in the next run.
MACHINE_TROUBLES = ("cannot-run", "died", "slow")


class ProblemAndVerdict(NamedTuple):
    """The problem that a program answers, if any, and the verdict on the program."""

    problem: Problem | None
    judgement: Judgement
    other_work: str = ""  # This says why the file may hold other problems too, if it may.
    can_be_cached: bool = True  # This is False if another try or machine may change the verdict.


class Request(NamedTuple):
    """What is known of a file's problem, and the settings to mark the file with."""

    given: Problem | None  # The teacher has named this problem, and has the last word.
    hint: Problem | None  # The file's name suggests this problem.
    course: Course
    max_runs: int


def mark_program(program: Program, request: Request) -> ProblemAndVerdict:
    """Return the problem that a program answers, and the verdict on it."""
    tester = Tester(program, request.course, request.max_runs)
    hint = request.given or request.hint
    try:
        problem, report, other_work = examine(tester, request.given, hint)
    except Unfinished as unfinished:
        problem, other_work = hint, "couldn't be run in full"
        report = inconclusive(unfinished.kind, unfinished.message)
    missing = tester.missing_modules
    notes = [
        f"It imports {name}, which isn't installed here, and was run without." for name in missing
    ]
    had_trouble = any(evidence.kind in MACHINE_TROUBLES for evidence in report.evidence)
    judgement = decide(report.joined(Report(notes=notes)))
    return ProblemAndVerdict(
        problem, judgement, other_work, can_be_cached=not missing and not had_trouble
    )


def examine(tester: Tester, given: Problem | None, hint: Problem | None) -> Examined:
    """Examine a file as a Dice class, or else as a program for one of the Pig problems."""
    name_suggests_class = hint is problems.DICE_CLASS
    seems_a_class = given is None and tester.source.defines_dice_class(name_suggests_class)
    if given is problems.DICE_CLASS or seems_a_class:
        other_work = "speaks of Pig too" if tester.source.mentions("(?i)pig") else ""
        return Examined(problems.DICE_CLASS, examine_class(tester), other_work)
    if name_suggests_class:  # "dice.py" may hold any of the Pig problems.
        hint = None
    first_try = examine_program(tester, given, hint)
    # A fault may be ours, if we typed the wrong answer at one of the program's prompts.
    return retry_with_other_answers(first_try, tester, given, hint)
