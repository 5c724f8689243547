"""Marking one program: probe it, settle which problem it answers, examine it, and decide.

The *given* problem is one that the teacher has named. The *hint* is that, or else the one that the
file's name suggests. The *survey* is what the program's first few runs, the *probes*, show.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dicegames.marking import problems
from dicegames.marking.examine.dice_class import examine_class
from dicegames.marking.examine.estimates import examine_estimates
from dicegames.marking.examine.games import GameExaminer
from dicegames.marking.examine.runs import judge_seeding, mishaps_in
from dicegames.marking.identify import UNKNOWN_PROBLEM, has_fixed_start, seems_to_be_pig
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Course, Problem
from dicegames.marking.read.mishaps import end_of
from dicegames.marking.run.plan import Run
from dicegames.marking.run.program import Program, TooSlow
from dicegames.marking.survey import Survey, survey_of
from dicegames.marking.verdicts import Basis, Evidence, Judgement, Report, decide, untold

# A fault can make a program for one of these look like a program for the other.
NEIGHBOURS = (
    {problems.DIE_VALUE, problems.ROLLS_IN_TURN},
    {problems.TURN, problems.TURN_FROM_SCORE},
    {problems.DUEL, problems.PLAY},
)
# For a problem with input, the problem that a program seems to answer if it leaves the input out.
WITHOUT_INPUT = {problems.TURN_FROM_SCORE: problems.TURN, problems.PLAY: problems.DUEL}
NOT_UNDERSTOOD = ("unread", "unknown-problem")  # kinds of evidence
NOT_PIG = "It may be another exercise altogether"
SCORE_AS_ARGUMENT = "It takes its score from the command line. The assignment asks for a prompt."
# Signs in the source that its output may go to a file, a window or another process.
PRINTS_ELSEWHERE = r"subprocess|open\(|tkinter|turtle|pygame|graphics"


class Marked(NamedTuple):
    problem: Problem | None
    judgement: Judgement


class Request(NamedTuple):
    """What a file is to be marked as."""

    given: Problem | None  # by the teacher, who then has the last word
    hint: Problem | None  # by its name
    course: Course
    most_runs: int


def mark_program(program: Program, request: Request) -> Marked:
    """Return the problem that a program answers, and the verdict on it."""
    tester = Tester(program, request.course, request.most_runs)
    try:
        problem, report = examine(tester, request.given, request.given or request.hint)
    except TooSlow:
        problem = request.given or request.hint
        report = untold("slow", "It is too slow to be run as often as it must be")
    notes = [
        f"It imports {module}, which isn't installed here. It was run without that."
        for module in program.missing_modules
    ]
    return Marked(problem, decide(report.joined(Report(notes=notes))))


def examine(
    tester: Tester, given: Problem | None, hint: Problem | None
) -> tuple[Problem | None, Report]:
    """Return the problem that a program answers, and the report on it."""
    name_suggests_class = hint is problems.DICE_CLASS
    seems_a_class = given is None and tester.source.defines_dice_class(name_suggests_class)
    if given is problems.DICE_CLASS or seems_a_class:
        return problems.DICE_CLASS, examine_class(tester)
    if name_suggests_class:  # wrongly: "dice.py" may hold any of the Pig problems
        hint = None
    return examine_pig(tester, given, hint)


def examine_pig(
    tester: Tester, given: Problem | None, hint: Problem | None
) -> tuple[Problem | None, Report]:
    """Return which of the Pig problems a program answers, and the report on it."""
    survey = survey_of(tester, hint)
    obstacle = obstacle_in(survey.probes, tester, is_named=hint is not None)
    if obstacle:
        return hint or survey.problem, obstacle
    problem = given or survey.problem
    if problem is None:
        return None, with_output_shown(UNKNOWN_PROBLEM, survey)
    if hint and never_takes_input(survey, hint, is_given=given is not None, tester=tester):
        return hint, lacking_input(hint)
    other = other_problem_solved(survey, problem, tester)
    if other:
        message = f"It {other.does}, but problem {problem.name} {problem.does}"
        return problem, Report([Evidence("other-problem", message)])
    report = report_on(survey, problem, tester)
    if not given and not is_attempt(survey, problem, hint, tester):
        report = report.joined(Report(doubts=[NOT_PIG]))
    return problem, with_note_on_name(with_output_shown(report, survey), problem, hint)


def with_output_shown(report: Report, survey: Survey) -> Report:
    """Attach the last lines of the first run to any evidence that says "not understood".

    The reader of the report can then see the output that we could make nothing of.
    """
    evidence = [
        each._replace(place=end_of(survey.probes[0])) if each.kind in NOT_UNDERSTOOD else each
        for each in report.evidence
    ]
    return report._replace(evidence=evidence)


def obstacle_in(probes: Sequence[Run], tester: Tester, is_named: bool) -> Report | None:
    """Return why a program can't be examined at all, or None if it can."""
    if not any(run.is_whole or run.draw_count for run in probes):
        return mishaps_in(probes, tester)  # every run broke down before its first roll
    if any(run.output.strip() for run in probes):
        return None
    # It printed nothing. A mishap or a missing module may be why.
    if not any(run.is_whole for run in probes):
        return mishaps_in(probes, tester)
    if tester.program.missing_modules:
        module = tester.program.missing_modules[0]
        return untold("cannot-run", f"It prints nothing without {module}, which isn't installed")
    is_known = is_named and not tester.source.mentions(PRINTS_ELSEWHERE)
    basis = Basis.KNOWN if is_known else Basis.UNTOLD
    return Report([Evidence("silent", "It printed nothing", basis)])


def other_problem_solved(survey: Survey, problem: Problem, tester: Tester) -> Problem | None:
    """Return the problem that a program passes as, if that is quite another than its own."""
    shown = survey.problem
    if shown is None or shown is problem or {shown, problem} in NEIGHBOURS:
        return None
    passes = decide(report_on(survey, shown, tester)).verdict == "pass"
    return shown if passes else None


def never_takes_input(survey: Survey, problem: Problem, is_given: bool, tester: Tester) -> bool:
    """Return whether a program is surely meant for a problem with input, and takes none."""
    if survey.problem is None or WITHOUT_INPUT.get(problem) is not survey.problem:
        return False
    if any(run.questions for run in survey.probes) and tester.has_guessed():
        return False  # a question that we didn't understand may be that input
    if is_given:
        return True
    if problem.has_person:
        return tester.source.uses_input()  # it has code to ask the person, which is never reached
    return has_fixed_start(survey.games)  # the score is written into the code


def lacking_input(problem: Problem) -> Report:
    """Return the failure of a program that doesn't take its problem's input."""
    if problem.has_person:
        return Report([Evidence("not-asked", "It never asks the player whether to roll or hold")])
    if problem.takes == "score":
        return Report([Evidence("no-input", "It never asks for the current score")])
    return Report([Evidence("no-input", "It never takes the count from the command line")])


def report_on(survey: Survey, problem: Problem, tester: Tester) -> Report:
    """Examine a program as an answer to a problem."""
    seeding = judge_seeding(survey.probes, tester)
    if seeding.evidence:
        return seeding
    if problem.judge != "estimate":
        report = GameExaminer(tester, problem, survey.die).report(survey.probes)
        notes = [SCORE_AS_ARGUMENT] if problem.takes and tester.as_argument else []
        return report.joined(Report(notes=notes))
    if not tester.takes_number():
        mishaps = mishaps_in(survey.probes, tester)
        return mishaps if mishaps.evidence else lacking_input(problem)
    report = examine_estimates(tester, problem)
    if decide(report).verdict == "pass" and not tester.as_argument:
        message = "The estimate is right, but it asks for the count, which must be an argument"
        return Report([Evidence("count-asked", message)])
    return report


def is_attempt(survey: Survey, problem: Problem, hint: Problem | None, tester: Tester) -> bool:
    """Return whether a program is surely a try at a problem, so that it can be said to fail."""
    if problem.judge == "play":
        course = tester.course
        return tester.source.speaks_of_pig(course) or seems_to_be_pig(survey.games, problem, course)
    return problem.judge == "estimate" or hint is problem or survey.die is not None


def with_note_on_name(report: Report, problem: Problem, hint: Problem | None) -> Report:
    """Add to a report that the file's name suggests another problem, if it does."""
    if hint is None or hint is problem:
        return report
    if WITHOUT_INPUT.get(hint) is problem and decide(report).verdict == "pass":
        message = (
            f"It is right for problem {problem.name}, but is named as problem {hint.name}, which "
            "takes input. It can't be told whether that was left out, or the numbers differ"
        )
        return untold("no-input", message)
    note = f"Its name suggests problem {hint.name}, but it {problem.does}: problem {problem.name}."
    return report.joined(Report(notes=[note]))
