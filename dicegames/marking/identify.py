"""Which problem a program answers. Its file's name suggests one, and what it does settles it.

The problem that the name suggests is the *hint*. A *field* is one figure of the output, as it was
printed in each run. Problem 2 (`DIE_VALUE`) estimates a die's mean face, and problem 3
(`ROLLS_IN_TURN`) how many rolls it takes to get a 1.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from dicegames.engine.dice import FACES, SIDES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking import problems
from dicegames.marking.judge.games import GameJudge
from dicegames.marking.judge.replay import Replay
from dicegames.marking.observations import Estimate, Game, Label, Sample
from dicegames.marking.problems import Course, Problem
from dicegames.marking.read.estimates import speaks_of_turns
from dicegames.marking.verdicts import decide, untold


class Bounds(NamedTuple):
    low: float
    high: float


NEAR_DIE_VALUE = Bounds(3.2, 3.8)  # the truth is 3.5
NEAR_ROLLS_IN_TURN = Bounds(4.4, 6.7)  # the truth is 6, or 5 if the 1 isn't counted
# How many dice a program draws for each trial, if it rolls once, holds at 20, or waits for a 1.
ONE_ROLL = Bounds(0.9, 1.1)
ROLLS_WHEN_HOLDING = Bounds(3.2, 4.3)
ROLLS_UNTIL_A_1 = Bounds(4.3, 8)
MOST_NUMBERS_BESIDE_A_ROLL = 3  # in a run of a program that only rolls one die
MOST_1S_IN_A_TURN = 2  # a faulty turn may print its 1 twice, or roll on after it
NEAR_A_COUNT = 1.2  # an estimate may leave out the last roll
MOST_FIGURES = 4  # that may be the estimate. More are a table of something else
MOST_TOTALS = 0.8  # as a share of those that a program should print
UNKNOWN_PROBLEM = untold("unknown-problem", "It doesn't seem to answer any of the problems")


def estimate_problem(
    fields: Sequence[Sequence[Estimate]], samples: Sequence[Sample], hint: Problem | None
) -> Problem | None:
    """Return the problem that a program's figures answer, or None if they are of something else.

    It goes by the dice that were drawn and the figure together, or else by the figure
    alone. The `samples` of those are empty if the count of trials isn't known.
    """
    if len(fields) > MOST_FIGURES:
        return None
    # Of several figures that may be the estimate, the last is taken.
    value = fmean(estimate.value for estimate in fields[-1])
    if any(sample.draws > 0 for sample in samples):
        return problem_by_dice(value, samples, hint)
    return problem_by_value(value, fields[-1][0], hint)


def problem_by_dice(
    value: float, samples: Sequence[Sample], hint: Problem | None
) -> Problem | None:
    """Return the problem of an estimate, going by how many dice were drawn for each trial."""
    rolls_per_trial = fmean(sample.draws / sample.trials for sample in samples)
    is_named = hint is not None and hint.judge == "estimate"
    is_too_few_for_turns = rolls_per_trial < ROLLS_WHEN_HOLDING.low
    if is_too_few_for_turns and is_within(value, NEAR_DIE_VALUE):
        return problems.DIE_VALUE
    if rolls_per_trial < ONE_ROLL.low:  # it hardly rolls, so only its name can tell
        return hint if is_named else None
    if rolls_per_trial <= ONE_ROLL.high:
        if value < 1:  # no die has such a mean, so it estimates the chance of something
            return None
        return hint if is_named else problems.DIE_VALUE
    counts_its_rolls = abs(value - rolls_per_trial) < NEAR_A_COUNT
    if is_within(rolls_per_trial, ROLLS_UNTIL_A_1):
        is_tried = is_named or is_within(value, NEAR_ROLLS_IN_TURN) or stops_at_1s(samples)
        return problems.ROLLS_IN_TURN if is_tried else None
    if is_within(rolls_per_trial, ROLLS_WHEN_HOLDING) and counts_its_rolls:
        # It holds at 20: a faulty problem 3 if it is named so, and otherwise another exercise.
        return hint if hint is problems.ROLLS_IN_TURN else None
    return None


def problem_by_value(value: float, estimate: Estimate, hint: Problem | None) -> Problem | None:
    """Return the problem of an estimate whose dice aren't known."""
    if is_within(value, NEAR_ROLLS_IN_TURN):
        return problems.ROLLS_IN_TURN
    # A faulty answer to problem 3 may well average the faces, so there the words must agree.
    has_its_words = hint is problems.DIE_VALUE or not speaks_of_turns(estimate.lines)
    if is_within(value, NEAR_DIE_VALUE) and has_its_words:
        return problems.DIE_VALUE
    return hint if hint is not None and hint.judge == "estimate" else None


def stops_at_1s(samples: Sequence[Sample]) -> bool:
    """Return whether each run rolled just as many 1s as it had trials."""
    return all(each.faces and each.faces.count(PIG_OUT) == each.trials for each in samples)


def is_within(value: float, bounds: Bounds) -> bool:
    return bounds.low < value < bounds.high


def game_problem(
    games: Sequence[Game], hint: Problem | None, takes_number: bool, course: Course
) -> Problem | None:
    """Return the problem that some games answer, or None if they answer none."""
    if any(roll.choices for game in games for roll in (game.opening, *game.rolls)):
        is_game = hint is problems.PLAY or not all(is_one_turn(game, course) for game in games)
        may_be_only_start = any(game.ending in ("unknown", "cut") for game in games)
        return problems.PLAY if is_game or may_be_only_start else None
    longest = max(len(game.rolls) for game in games)
    if longest == 0:
        return None
    if longest == 1 and (hint is problems.ONE_ROLL or not seems_to_score(games)):
        return problems.ONE_ROLL
    is_named_game = hint is not None and hint.is_whole_game
    goes_on_after_1 = any(roll.face == PIG_OUT for game in games for roll in game.rolls[:-1])
    is_short = sum(is_one_turn(game, course) for game in games) > len(games) / 2
    is_faulty_game = is_named_game and goes_on_after_1
    if is_short and not is_faulty_game:
        return problems.TURN_FROM_SCORE if takes_number else problems.TURN
    problem = solo_or_duel(games, hint, course)
    if problem is problems.SOLO and is_faulty_duel(games, hint, course):
        return problems.DUEL
    return problem


def seems_to_score(games: Sequence[Game]) -> bool:
    """Return whether runs of just one roll print a score too, or print that roll many times."""
    numbers = [number for game in games for roll in game.rolls for number in roll.numbers]
    is_labelled = any(each.field.label not in (Label.NONE, Label.NO_SCORE) for each in numbers)
    return is_labelled or len(numbers) > MOST_NUMBERS_BESIDE_A_ROLL * len(games)


def is_one_turn(game: Game, course: Course) -> bool:
    """Return whether a run is too short to reach the goal, or goes on only until its first 1."""
    faces = [roll.face for roll in game.rolls]
    is_short = len(faces) <= course.goal / SIDES and faces.count(PIG_OUT) <= MOST_1S_IN_A_TURN
    stops_at_1 = PIG_OUT not in faces[:-1] and (PIG_OUT in faces or sum(faces) < course.goal)
    return is_short or stops_at_1


def solo_or_duel(games: Sequence[Game], hint: Problem | None, course: Course) -> Problem | None:
    """Return whether some whole games are for one computer or for two, or None for neither.

    The answer is whichever fits the rolls, if need be with a common mistake.
    """
    duel = GameJudge(games, problems.DUEL, course)
    solo = GameJudge(games, problems.SOLO, course)
    for judge in (duel, solo):
        # A single game may fit by luck.
        if judge.fits and (len(games) > 1 or share_of_totals(judge.by_rules) >= MOST_TOTALS):
            return judge.problem
    for judge in (duel, solo):
        if len(games) > 1 and judge.mistake():
            return judge.problem
    return likelier_by_totals(duel, solo, hint)


def likelier_by_totals(duel: GameJudge, solo: GameJudge, hint: Problem | None) -> Problem | None:
    """Return the problem whose judge explains more of some games' printed totals.

    If neither explains most of them, the hint or a toss decides.
    """
    games = duel.games
    duel_share = share_of_totals(duel.as_played())
    solo_share = share_of_totals(solo.as_played())
    # A replay stops at a face that no die has, so then its share rests on too few turns.
    has_wrong_face = any(roll.face not in FACES for game in games for roll in game.rolls)
    if max(duel_share, solo_share) < MOST_TOTALS or has_wrong_face:
        if hint is not None and hint.is_whole_game:
            return problems.DUEL if hint.seats > 1 else hint
        if all(game.has_tossed for game in games):
            return problems.DUEL
        if hint is not None and hint.one_turn:
            return None  # it may play many separate turns, as some other exercises do
    return problems.SOLO if solo_share > duel_share else problems.DUEL


def is_faulty_duel(games: Sequence[Game], hint: Problem | None, course: Course) -> bool:
    """Return whether games that look like one player's are meant for two.

    They are if they start with a toss and are wrong for one player, unless the name says otherwise.
    """
    if hint is problems.SOLO or not all(game.has_tossed for game in games):
        return False
    report = GameJudge(games, problems.SOLO, course).report(rolls_are_known=False)
    return decide(report).verdict == "fail"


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


def seems_to_be_pig(games: Sequence[Game], problem: Problem, course: Course) -> bool:
    """Return whether at least half of some games fit the rules of a problem."""
    faults = [each.fault for each in GameJudge(games, problem, course).by_rules]
    return bool(faults) and faults.count(None) >= len(faults) / 2


def has_fixed_start(games: Sequence[Game]) -> bool:
    """Return whether some single turns all start from one score above 0.

    It shows in a closing number that varies, but is always that much more than the turn's points.
    """
    starts = defaultdict(set)  # by field: each number less the turn's points
    values = defaultdict(set)
    for game in games:
        faces = [roll.face for roll in game.rolls]
        points = 0 if PIG_OUT in faces else sum(faces)
        for number in game.closing_numbers:
            starts[number.field].add(number.value - points)
            values[number.field].add(number.value)
    return any(
        len(starts[field]) == 1 and min(starts[field]) > 0 and len(values[field]) > 1
        for field in starts
    )
