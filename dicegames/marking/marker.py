"""Marking one program: settle which problem it answers, examine it, try any fault, and decide.

The *given* problem is one that the teacher has named. The *hint* is that, or else the one that the
file's name suggests.
"""

from typing import NamedTuple

from dicegames.marking import problems
from dicegames.marking.evidence import Report, inconclusive
from dicegames.marking.examine.dice_class import examine_class
from dicegames.marking.examine.other_answers import tried_with_other_answers
from dicegames.marking.examine.program import Examined, examine_program
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Course, Problem
from dicegames.marking.run.program import Program, TooSlow
from dicegames.marking.verdicts import Judgement, decide


class Marked(NamedTuple):
    problem: Problem | None
    judgement: Judgement
    other_work: str = ""  # This says why the file may hold other problems too, if it may.


class Request(NamedTuple):
    """What a file is to be marked as."""

    given: Problem | None  # The teacher has named this problem, and has the last word.
    hint: Problem | None  # The file's name suggests this one.
    course: Course
    max_runs: int


def mark_program(program: Program, request: Request) -> Marked:
    """Return the problem that a program answers, and the verdict on it."""
    tester = Tester(program, request.course, request.max_runs)
    hint = request.given or request.hint
    try:
        problem, report, other_work = examine(tester, request.given, hint)
    except TooSlow:
        problem, other_work = hint, "couldn't be run in full"
        report = inconclusive("slow", "It is too slow to be run as often as it must be")
    notes = [
        f"It imports {module}, which isn't installed here. It was run without that."
        for module in program.missing_modules
    ]
    return Marked(problem, decide(report.joined(Report(notes=notes))), other_work)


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
    return tried_with_other_answers(first_try, tester, given, hint)
