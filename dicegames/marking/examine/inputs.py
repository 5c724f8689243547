"""Whether a program takes the input that its problem asks for."""

from collections import defaultdict
from collections.abc import Sequence

from dicegames.marking import problems
from dicegames.marking.evidence import Report, Witnessed, fault
from dicegames.marking.observations import GameRun
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Problem
from dicegames.marking.survey import Survey

# For a problem with input, the problem that a program seems to answer if it leaves the input out.
WITHOUT_INPUT = {problems.TURN_FROM_SCORE: problems.TURN, problems.PLAY: problems.DUEL}


def lacking_input(problem: Problem) -> Report:
    """Return the failure of a program that doesn't take its problem's input."""
    if problem.has_person:
        return fault("not-asked", "It never asks the player whether to roll or hold", Witnessed())
    if problem.takes == "score":
        return fault("no-input", "It never asks for the current score", Witnessed())
    return fault("no-input", "It never takes the count from the command line", Witnessed())


def never_takes_input(survey: Survey, problem: Problem, is_given: bool, tester: Tester) -> bool:
    """Return whether a program is surely meant for a problem with input, and takes none.

    It is surely meant for it if the teacher has `given` that problem, or if it shows a trace of it.
    """
    if survey.problem is None or WITHOUT_INPUT.get(problem) is not survey.problem:
        return False
    if tester.has_guessed():
        return False  # A question that we didn't understand may be that input.
    if is_given:
        return True
    if problem.has_person:
        return tester.source.uses_input()  # It has code to ask the person, which no run reached.
    return has_fixed_start(survey.games)


def has_fixed_start(games: Sequence[GameRun]) -> bool:
    """Return whether some single turns all start from one score above 0.

    That shows in a closing number which varies, but is always so much more than the turn's points.
    """
    starts = defaultdict(set)  # For each field, this has its numbers less their turns' points.
    values = defaultdict(set)
    for game in games:
        for number in game.closing_numbers:
            starts[number.field].add(number.value - game.points)
            values[number.field].add(number.value)
    return any(
        len(starts[field]) == 1 and min(starts[field]) > 0 and len(values[field]) > 1
        for field in starts
    )
