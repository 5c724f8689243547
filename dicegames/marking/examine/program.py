"""Examining a program for one of the eight Pig problems, with one set of answers to its questions.

The *given* problem is the one that the teacher has named, if any. The *hint* is the given problem,
or else the problem that the file's name suggests, as p4.py suggests problem 4. The *survey* is what
the program's first few runs, the *probes*, show.
"""

from functools import partial
from typing import NamedTuple

from dicegames.marking import problems
from dicegames.marking.evidence import NOTHING_WRONG, Report, Witnessed, fault, inconclusive
from dicegames.marking.examine.estimates import examine_estimates
from dicegames.marking.examine.games import examine_games
from dicegames.marking.examine.guesses import check_choice_was_tried, check_keys_work_as_shown
from dicegames.marking.examine.inputs import (
    WITHOUT_INPUT,
    has_fixed_start,
    missing_input_fault,
    never_takes_input,
)
from dicegames.marking.examine.other_exercises import (
    check_it_is_no_larger_problem,
    doubts_of_exercise,
)
from dicegames.marking.examine.other_work import sign_of_other_work
from dicegames.marking.examine.real_runs import (
    check_it_starts,
    check_plain_python_agrees,
    check_seed_is_not_fixed,
)
from dicegames.marking.identify import UNKNOWN_PROBLEM
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Problem
from dicegames.marking.read.run_errors import end_of
from dicegames.marking.survey import Survey, survey_of
from dicegames.marking.verdicts import passes, run_checks

# A fault can make a program for one problem of a pair look like a program for the other.
SIMILAR_PROBLEMS = (
    {problems.DIE_VALUE, problems.ROLLS_IN_TURN},
    {problems.TURN, problems.TURN_FROM_SCORE},
    {problems.DUEL, problems.PLAY},
)
NOT_UNDERSTOOD = ("unread", "unknown-problem")  # These are kinds of evidence.


class Examined(NamedTuple):
    """The problem that a program answers, if any, and the report on it."""

    problem: Problem | None
    report: Report
    other_work: str = ""  # This says why the file may hold other problems too, if it may.


def examine_program(tester: Tester, given: Problem | None, hint: Problem | None) -> Examined:
    """Return which of the Pig problems a program answers, and the report on it."""
    survey = survey_of(tester, hint)
    problem, report = problem_and_report(survey, tester, given, hint)
    return Examined(problem, report, sign_of_other_work(survey, problem is hint, tester))


def problem_and_report(
    survey: Survey, tester: Tester, given: Problem | None, hint: Problem | None
) -> tuple[Problem | None, Report]:
    """Decide which problem a program answers, and check the program against that problem."""
    start = check_it_starts(survey.probes, tester, is_named=hint is not None)
    if not passes(start):
        return hint or survey.problem, start
    problem = given or survey.problem
    if problem is None:
        return None, with_output_shown(UNKNOWN_PROBLEM, survey)
    if hint and never_takes_input(survey, hint, is_given=given is not None, tester=tester):
        return hint, missing_input_fault(hint)
    report = run_checks(
        partial(check_it_is_no_other_problem, survey, problem, tester),
        partial(check_answer, survey, problem, tester),
    )
    if not given:
        problem, report = reconsidered(problem, report, survey, tester, hint)
    return problem, with_note_on_name(with_output_shown(report, survey), problem, hint)


def reconsidered(
    problem: Problem, report: Report, survey: Survey, tester: Tester, hint: Problem | None
) -> tuple[Problem, Report]:
    """Return the problem and the report, allowing that we may have picked the wrong problem."""
    if passes(report):
        return problem, report.joined(check_it_is_no_larger_problem(survey, problem, hint, tester))
    # A turn that always starts from 90, say, is a try at problem 5 that never asks for the score.
    if problem is problems.TURN and has_fixed_start(survey.games) and not tester.has_guessed():
        problem = problems.TURN_FROM_SCORE
        report = missing_input_fault(problem)
    return problem, report.with_doubts(doubts_of_exercise(survey, problem, hint, tester))


def check_answer(survey: Survey, problem: Problem, tester: Tester) -> Report:
    """Check a program as an answer to one problem, up to the first check that doesn't pass."""
    examine = examine_estimates if problem.judge == "estimate" else examine_games
    return run_checks(
        lambda: check_choice_was_tried(tester),
        lambda: check_seed_is_not_fixed(survey.probes, tester),
        lambda: examine(survey, problem, tester),
        lambda: check_keys_work_as_shown(tester),
        lambda: check_plain_python_agrees(survey.probes, tester),
    )


def check_it_is_no_other_problem(survey: Survey, problem: Problem, tester: Tester) -> Report:
    """Check that a program isn't a right answer to quite another problem than the given one."""
    shown = survey.problem
    if shown is None or shown is problem or {shown, problem} in SIMILAR_PROBLEMS:
        return NOTHING_WRONG
    if not passes(check_answer(survey, shown, tester)):
        return NOTHING_WRONG
    message = f"It {shown.does}, but problem {problem.name} {problem.does}"
    return fault("other-problem", message, Witnessed())


def with_output_shown(report: Report, survey: Survey) -> Report:
    """Attach the last lines of the first run to any evidence whose kind is in `NOT_UNDERSTOOD`.

    The reader of the report can then see the output that we could make nothing of.
    """
    evidence = [
        each._replace(place=end_of(survey.probes[0])) if each.kind in NOT_UNDERSTOOD else each
        for each in report.evidence
    ]
    return report._replace(evidence=evidence)


def with_note_on_name(report: Report, problem: Problem, hint: Problem | None) -> Report:
    """Add to a report that the file's name suggests another problem, if it does."""
    if hint is None or hint is problem:
        return report
    # A p5.py that is right for problem 4, or a p8.py for 7, may have left out its input.
    if WITHOUT_INPUT.get(hint) is problem and passes(report):
        message = (
            f"It is right for problem {problem.name}, but is named as problem {hint.name}, which "
            "takes input. It can't be told whether that was left out, or the numbers differ"
        )
        return inconclusive("no-input", message)
    note = f"Its name suggests problem {hint.name}, but it {problem.does}: problem {problem.name}."
    return report.with_note(note)
