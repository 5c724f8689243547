"""Whether a program takes the input that its problem asks for.

The *survey* is what the program's first few runs showed.
"""

from collections import defaultdict
from collections.abc import Sequence

from dicegames.marking import problems
from dicegames.marking.evidence import Report, Witnessed, fault
from dicegames.marking.observations import GameRun
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Problem
from dicegames.marking.survey import Survey

# A program for problem 5 that leaves out its input looks like problem 4, and one for 8 like 7.
WITHOUT_INPUT = {problems.TURN_FROM_SCORE: problems.TURN, problems.PLAY: problems.DUEL}


def missing_input_fault(problem: Problem) -> Report:
    """Return the failure of a program that doesn't take its problem's input."""
    if problem.has_person:
        return fault("not-asked", "It never asks the player whether to roll or hold", Witnessed())
    if problem.takes == "score":
        return fault("no-input", "It never asks for the current score", Witnessed())
    return fault("no-input", "It never takes the count from the command line", Witnessed())


def never_takes_input(survey: Survey, problem: Problem, is_given: bool, tester: Tester) -> bool:
    """Return whether a program is surely meant for a problem with input, and takes none.

    The program is surely meant for the problem if the teacher says so (`is_given`), or if it has a
    trace of the input: a call of `input` for problem 8, or a fixed starting score for problem 5.
    """
    if survey.problem is None or WITHOUT_INPUT.get(problem) is not survey.problem:
        return False
    if tester.has_guessed():
        return False  # A question that we didn't understand may be that input.
    if is_given:
        return True
    if problem.has_person:
        return tester.source.uses_input()  # No run reached the code that asks the person.
    return has_fixed_start(survey.games)


def has_fixed_start(games: Sequence[GameRun]) -> bool:
    """Return whether these games, of one turn each, all start from the same score, and not 0.

    With `score = 50` in the code, a turn of 21 ends by printing 71, and a turn of 0 by printing 50.
    """
    # A field is one number's place in a line, such as the number after "New total score =".
    starts = defaultdict(set)
    values = defaultdict(set)
    for game in games:
        for number in game.closing_numbers:
            starts[number.field].add(number.value - game.points)
            values[number.field].add(number.value)
    return any(
        len(starts[field]) == 1 and min(starts[field]) > 0 and len(values[field]) > 1
        for field in starts
    )
