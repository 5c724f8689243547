"""Signs that a program which looks like one of our problems really answers another exercise.

The *hint* is the problem that the file's name suggests, and a program `is_named` if the hint is the
problem that it is being checked for. The *survey* is what the first few runs, the *probes*, showed.
A *draw* is one random number that the program takes, and its *site* is the place in the code that
takes it, with the calls that led there. A *toss* is a draw that picks who starts.
"""

from dicegames.marking import problems
from dicegames.marking.evidence import NOTHING_WRONG, Report, inconclusive
from dicegames.marking.identify import MAX_FIGURES
from dicegames.marking.judge.games import GameJudge
from dicegames.marking.judge.scores import TOTAL, audit
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Problem
from dicegames.marking.read.estimates import count_decimals
from dicegames.marking.run.plan import Die, Run, may_be_die
from dicegames.marking.survey import Survey

ANOTHER_EXERCISE = "It may be another exercise, or be set to another course's numbers"
SEVERAL_EXERCISES = "It may run more than one exercise"
EXTRA_NUMBER = "It takes a number that the problem doesn't have, and that had to be guessed"


def doubts_of_exercise(
    survey: Survey, problem: Problem, hint: Problem | None, tester: Tester
) -> list[str]:
    """Return each reason to doubt that a program is a try at just this problem."""
    is_named = hint is problem
    signs = {
        SEVERAL_EXERCISES: runs_several_exercises(survey, is_named)
        and not is_one_game(survey, problem, tester),
        EXTRA_NUMBER: takes_extra_number(survey, problem, tester),
        ANOTHER_EXERCISE: not is_attempt(survey, problem, is_named, tester),
    }
    return [doubt for doubt, is_seen in signs.items() if is_seen]


def check_it_is_no_larger_problem(
    survey: Survey, problem: Problem, hint: Problem | None, tester: Tester
) -> Report:
    """Check that a right answer to a problem isn't really a broken answer to a larger problem.

    For example, a program for problem 7 that never changes player looks right for problem 6.
    """
    if hint is problem:
        return NOTHING_WRONG
    right = f"It is right for problem {problem.name}"
    # If a program makes extra draws between rolls, then a draw before the first needn't be a toss.
    has_extra_draws = any(roll.toss is not None for game in survey.games for roll in game.rolls)
    tosses = all(game.may_have_tossed for game in survey.games) and not has_extra_draws
    if problem is problems.SOLO and tosses:
        return inconclusive("unknown-problem", f"{right}, but it seems to toss for two players")
    # A p5.py that asks for a score and ignores it looks right for problem 4. Under any name, a try
    # at problem 2 that ignores its count and rolls once looks right for problem 1.
    may_be_larger = hint is not None or problem is problems.ONE_ROLL
    if may_be_larger and not problem.takes and tester.takes_number():
        return inconclusive("unknown-problem", f"{right}, but it takes a number too")
    return NOTHING_WRONG


def is_attempt(survey: Survey, problem: Problem, is_named: bool, tester: Tester) -> bool:
    """Return whether a program is surely a try at a problem, so that it can be said to fail."""
    if problem.judge == "estimate":
        # Other exercises print tables, such as the chance of each score that a turn can end with.
        prints_a_table = count_decimals(survey.probes[0]) > MAX_FIGURES
        return is_named or not prints_a_table
    if problem.judge == "roll":
        return is_named or survey.die is not None
    if is_named:  # The name is one sign already, so a weak second sign will do.
        return has_sign_of_pig(tester) or share_played_rightly(survey, problem, tester) >= 1 / 2
    return has_numbers_of(problem, tester) or share_played_rightly(survey, problem, tester) == 1


def has_sign_of_pig(tester: Tester) -> bool:
    """Return whether a program's code has the word "pig", or 20 or 100, give or take 1."""
    source, course = tester.source, tester.course
    has_number = source.has_number_near(course.hold_at) or source.has_number_near(course.goal)
    return has_number or "pig" in source.all_text.lower()


def has_numbers_of(problem: Problem, tester: Tester) -> bool:
    """Return whether the code has 20, and for a whole game 100 too, each give or take 1."""
    source, course = tester.source, tester.course
    has_goal = source.has_number_near(course.goal)
    return source.has_number_near(course.hold_at) and (has_goal or not problem.is_whole_game)


def share_played_rightly(survey: Survey, problem: Problem, tester: Tester) -> float:
    """Return the share of the first runs that follow a problem's rules. With no runs, it is 1."""
    replays = GameJudge(survey.games, problem, tester.course).by_rules
    right = [replay for replay in replays if not replay.fault]
    return len(right) / len(replays) if replays else 1


def takes_extra_number(survey: Survey, problem: Problem, tester: Tester) -> bool:
    """Return whether a program takes more numbers than its problem has, or one after rolling."""
    number_questions = [
        reply for reply in tester.reply_of_prompt.values() if reply.kind == "number"
    ]
    numbers_taken = len(number_questions) + (1 if tester.as_argument else 0)
    asks_late = any(
        question.meaning == "number" and question.draws > 1
        for run in survey.probes
        for question in run.questions
    )
    return numbers_taken > (1 if problem.takes else 0) or asks_late


def runs_several_exercises(survey: Survey, is_named: bool) -> bool:
    """Return whether every run falls into parts that each roll with code of their own.

    One faulty program may have two parts, as when each player plays a whole game in turn. So a
    file that is named for its problem counts only if it has three parts or more.
    """
    runs = [part_lengths(run, survey.die) for run in survey.probes]
    if all(len(parts) > 2 for parts in runs):
        return True
    # A part of a single roll may be only the first roll, made before a loop.
    return not is_named and all(len(parts) == 2 for parts in runs) and max(runs)[0] > 1


def is_one_game(survey: Survey, problem: Problem, tester: Tester) -> bool:
    """Return whether the totals of a whole game add up, from its first roll to its last."""
    if not problem.is_whole_game:
        return False
    scores = audit(GameJudge(survey.games, problem, tester.course).as_played(), problem)
    # Some printed number must always be the true total, and no printed score may be wrong.
    return TOTAL.kind in scores.shown and not scores.evidence


def part_lengths(run: Run, die: Die | None) -> list[int]:
    """Split a run's rolls wherever no site rolls both before and after. Return the parts' lengths.

    Rolls from the sites A A B C B C have the parts A A and B C B C, which gives [2, 4].
    """
    sites = [
        draw.site
        for draw in run.draws
        if (die.is_rolled_by(draw.site, draw.sides) if die else may_be_die(draw.sides))
    ]
    last_index = {site: index for index, site in enumerate(sites)}
    lengths = []
    start = end = 0
    for index, site in enumerate(sites):
        end = max(end, last_index[site])
        if index == end:
            lengths.append(end + 1 - start)
            start = index + 1
    return lengths
