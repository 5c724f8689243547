"""Which problem a program answers. The file's name suggests one, but the behaviour decides.

The *hint* is the problem that the name suggests, as p4.py suggests problem 4. A *field* is one
figure of the output, such as the number after "Estimated expectation:", as it was printed in each
run. A *draw* is one random number that the program takes. Problem 2 (`DIE_VALUE`) estimates a die's
mean face, and problem 3 (`ROLLS_IN_TURN`) how many rolls it takes to get a 1.
"""

from collections.abc import Callable, Sequence
from itertools import product
from statistics import fmean

from dicegames.engine.dice import FACES, SIDES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking import problems
from dicegames.marking.evidence import inconclusive
from dicegames.marking.judge.games import GameJudge
from dicegames.marking.judge.replay import Replay
from dicegames.marking.judge.scores import NEARLY_ALWAYS
from dicegames.marking.observations import GameRun, Label, PrintedEstimate, Sample
from dicegames.marking.problems import Course, Problem
from dicegames.marking.read.estimates import speaks_of_turns

MAX_FIGURES = 4  # A program that prints more figures than this is printing a table.
UNKNOWN_PROBLEM = inconclusive("unknown-problem", "It doesn't seem to answer any of the problems")


def estimate_problem(
    fields: Sequence[Sequence[PrintedEstimate]], samples: Sequence[Sample], hint: Problem | None
) -> Problem | None:
    """Return the problem that a program's figures answer, or None if they are of something else.

    The `samples` are the dice that each run drew. There are none if the count of trials is unknown.
    """
    # If a run prints several figures, the last one is taken to be its estimate.
    value = fmean(estimate.value for estimate in fields[-1])
    if len(fields) > MAX_FIGURES:
        return None
    named = hint if hint in problems.ESTIMATES else None
    if any(sample.draws > 0 for sample in samples):
        return problem_by_dice(value, samples, named)
    if is_near_rolls_in_turn(value):
        return problems.ROLLS_IN_TURN
    # A faulty answer to problem 3 may average the faces too, but it is likely to mention turns.
    is_worded_as_2 = named is problems.DIE_VALUE or not speaks_of_turns(fields[-1][0].lines)
    if is_near_die_value(value):
        return problems.DIE_VALUE if is_worded_as_2 else named
    return None


def problem_by_dice(
    value: float, samples: Sequence[Sample], named: Problem | None
) -> Problem | None:
    """Return the problem of an estimate, going by how many dice were drawn for each trial.

    `named` is problem 2 or 3, if the file's name suggests one of them.
    """
    rolls_per_trial = fmean(sample.draws / sample.trials for sample in samples)
    # Problem 2 needs one die for each trial, but a program may draw a spare one that it never uses.
    if round(rolls_per_trial) <= 2 and is_near_die_value(value):
        return problems.DIE_VALUE
    if round(rolls_per_trial) == 0:  # The program hardly rolls, so go by the file's name.
        return named
    if value < 1:  # Neither problem's answer is below 1, so the figure may be a probability.
        return None
    if round(rolls_per_trial) == 1:
        return named or problems.DIE_VALUE
    is_problem_3 = is_try_at_problem_3(value, rolls_per_trial, samples, named)
    return problems.ROLLS_IN_TURN if is_problem_3 else None


def is_try_at_problem_3(
    value: float, rolls_per_trial: float, samples: Sequence[Sample], named: Problem | None
) -> bool:
    """Return whether a program that rolls several dice in each trial is a try at problem 3."""
    if named is problems.DIE_VALUE and is_near_die_value(value) and not stops_at_1s(samples):
        return False  # A right p2.py may use several draws for one roll, as `shuffle` does.
    if is_near_rolls_in_turn(rolls_per_trial):  # Each trial seems to roll until it gets a 1.
        # Some courses number this problem 2, so the name p2.py is as good a sign as p3.py.
        return named is not None or is_near_rolls_in_turn(value) or stops_at_1s(samples)
    return named is problems.ROLLS_IN_TURN and counts_rolls_of_faulty_turns(value, rolls_per_trial)


def counts_rolls_of_faulty_turns(value: float, rolls_per_trial: float) -> bool:
    """Return whether a figure counts a trial's rolls, as 3.0 does if turns end at a 1 or a 2."""
    counts_its_rolls = round(abs(value - rolls_per_trial)) <= 1  # The last roll may be left out.
    may_be_a_die = rolls_per_trial < 2 * SIDES  # Rolling until a 1 averages 6 rolls, far below 12.
    return counts_its_rolls and may_be_a_die


def is_near_die_value(value: float) -> bool:
    """Return whether a figure is near 3.5."""
    return 3.2 < value < 3.8


def is_near_rolls_in_turn(value: float) -> bool:
    """Return whether a figure is near 6, or near 5, the answer if a turn's 1 isn't counted."""
    return 4.4 < value < 7.5


def stops_at_1s(samples: Sequence[Sample]) -> bool:
    """Return whether each run rolled just as many 1s as it had trials."""
    return all(each.faces and each.faces.count(PIG_OUT) == each.trials for each in samples)


def game_problem(
    games: Sequence[GameRun], hint: Problem | None, takes_number: bool, course: Course
) -> Problem | None:
    """Return the problem that a program's games answer, or None if they answer none.

    A program `takes_number` if it asks for one, as problem 5 asks for the score to start from.
    """
    if asks_roll_or_hold(games):
        return None if is_lone_turn_by_person(games, hint, course) else problems.PLAY
    most_rolls = max(len(game.rolls) for game in games)
    if most_rolls == 0:
        return None
    if most_rolls == 1 and (hint is problems.ONE_ROLL or not seems_to_score(games)):
        return problems.ONE_ROLL
    if plays_one_turn(games, hint, takes_number, course):
        return problems.TURN_FROM_SCORE if takes_number else problems.TURN
    return solo_or_duel(games, hint, course)


def asks_roll_or_hold(games: Sequence[GameRun]) -> bool:
    """Return whether a person was ever asked to roll or hold, as only problem 8 does."""
    return any(roll.choices for game in games for roll in (game.opening, *game.rolls))


def plays_one_turn(
    games: Sequence[GameRun], hint: Problem | None, takes_number: bool, course: Course
) -> bool:
    """Return whether most runs are a single turn, as in problems 4 and 5."""
    are_short = sum(is_one_turn(game, course) for game in games) > len(games) / 2
    return are_short and not is_game_that_ends_early(games, hint, takes_number, course)


def is_lone_turn_by_person(games: Sequence[GameRun], hint: Problem | None, course: Course) -> bool:
    """Return whether a program that asks "Roll or hold?" plays one turn, and not a whole game."""
    if hint is problems.PLAY or any(game.ending in ("unknown", "cut") for game in games):
        return False  # The turn may be only the start of a game.
    return all(is_one_turn(game, course) for game in games)


def is_game_that_ends_early(
    games: Sequence[GameRun], hint: Problem | None, takes_number: bool, course: Course
) -> bool:
    """Return whether runs as short as one turn are really faulty tries at a whole game.

    For example, a program that adds up its total wrongly may reach 100 in a dozen rolls.
    """
    is_named_game = hint is not None and hint.is_whole_game
    goes_on_after_1 = any(roll.face == PIG_OUT for game in games for roll in game.rolls[:-1])
    climbs_to_goal = not takes_number and ends_at_goal(games, course)
    return goes_on_after_1 and (is_named_game or climbs_to_goal)


def seems_to_score(games: Sequence[GameRun]) -> bool:
    """Return whether any number is labelled as a score, or the runs print over 3 numbers each."""
    numbers = [number for game in games for roll in game.rolls for number in roll.numbers]
    is_labelled = any(each.field.label not in (Label.NONE, Label.NO_SCORE) for each in numbers)
    return is_labelled or len(numbers) > 3 * len(games)


def ends_at_goal(games: Sequence[GameRun], course: Course) -> bool:
    """Return whether every run ends by printing a number that is at least the goal."""
    return all(any(each.value >= course.goal for each in game.closing_numbers) for game in games)


def is_one_turn(game: GameRun, course: Course) -> bool:
    """Return whether a run is too short to reach the goal, or goes on only until its first 1."""
    faces = [roll.face for roll in game.rolls]
    # A faulty turn may have two 1s: it may print its 1 twice, or roll on after it.
    is_short = len(faces) <= course.goal / SIDES and faces.count(PIG_OUT) <= 2
    stops_at_1 = PIG_OUT not in faces[:-1] and (PIG_OUT in faces or sum(faces) < course.goal)
    return is_short or stops_at_1


def solo_or_duel(games: Sequence[GameRun], hint: Problem | None, course: Course) -> Problem | None:
    """Return problem 6 if whole games are for one computer, 7 if for two, or None for neither.

    The best match is a problem that explains both the rolls and the scores. Next comes a problem
    that explains the games once a common mistake is allowed for, and then one that fits just the
    rolls.
    """
    duel = GameJudge(games, problems.DUEL, course)
    solo = GameJudge(games, problems.SOLO, course)
    tests: list[Callable[[GameJudge], object]] = [
        lambda judge: judge.fits and not judge.audit.evidence
    ]
    if len(games) > 1:  # The rolls of a single game may fit by luck.
        tests += [lambda judge: judge.mistake(), lambda judge: judge.fits]
    for test, judge in product(tests, (duel, solo)):
        if test(judge):
            return judge.problem
    return likelier_by_totals(duel, solo, hint)


def likelier_by_totals(duel: GameJudge, solo: GameJudge, hint: Problem | None) -> Problem | None:
    """Return problem 6 or 7, whichever explains more of the totals that the games print.

    If neither explains nearly all the totals, `problem_by_name_or_toss` decides, and may give None.
    """
    duel_share = share_of_totals(duel.as_played())
    solo_share = share_of_totals(solo.as_played())
    likelier = problems.SOLO if solo_share > duel_share else problems.DUEL
    # We can't follow a game past a face such as 7, so the shares would rest on too few turns.
    has_wrong_face = any(roll.face not in FACES for game in duel.games for roll in game.rolls)
    if max(duel_share, solo_share) >= NEARLY_ALWAYS and not has_wrong_face:
        return likelier
    return problem_by_name_or_toss(duel.games, hint, duel.course, otherwise=likelier)


def problem_by_name_or_toss(
    games: Sequence[GameRun], hint: Problem | None, course: Course, otherwise: Problem
) -> Problem | None:
    """Pick problem 6 or 7 for games whose totals fit neither. None suggests another exercise."""
    if hint is not None and hint.is_whole_game:
        # These games never ask a person, so even a p8.py is taken for problem 7.
        return problems.DUEL if hint.seats > 1 else problems.SOLO
    if all(game.may_have_tossed for game in games):  # Only two players toss for who starts.
        return problems.DUEL
    if hint is not None and hint.one_turn and not ends_at_goal(games, course):
        return None  # This p4.py may play many separate turns, as some other exercises do.
    return otherwise


def share_of_totals(replays: Sequence[Replay]) -> float:
    """Return the share of turns after which the player's new total is printed.

    Only turns that add points to earlier points count, since only then does the total differ from
    both the turn score and the old total.
    """
    printed = []
    for step in (step for replay in replays for step in replay.steps):
        total = step.state.scores[step.after_roll.player]
        adds_to_earlier_points = 0 < step.after_roll.turn_score < total
        if not step.is_mid_turn and adds_to_earlier_points:
            printed.append(any(number.value == total for number in step.roll.numbers))
    return fmean(printed) if printed else 0
