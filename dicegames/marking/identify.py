"""Which problem a program answers. Its file's name suggests one, and what it does settles it."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from dicegames.engine.dice import SIDES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking import problems
from dicegames.marking.judge.games import GameJudge
from dicegames.marking.judge.replay import Replay
from dicegames.marking.observations import Estimate, Game, Label, Sample
from dicegames.marking.problems import Course, Problem
from dicegames.marking.read.estimates import speaks_of_turns
from dicegames.marking.verdicts import untold

NEAR_DIE_VALUE = (3.2, 3.8)
NEAR_ROLLS_IN_TURN = (4.4, 6.7)
# How many dice a program draws for each trial, if it rolls once, holds at 20, or waits for a 1.
ONE_ROLL = (0.9, 1.1)
ROLLS_WHEN_HOLDING = (3.2, 4.3)
ROLLS_UNTIL_A_1 = (4.3, 8)
NEAR_A_COUNT = 1.2  # an estimate may leave out the last roll
MOST_FIGURES = 4  # that may be the estimate. More are a table of something else
MOST_TOTALS = 0.8  # as a share of those that a program should print
UNKNOWN_PROBLEM = untold("unknown-problem", "It doesn't seem to answer any of the problems")


def estimate_problem(
    fields: Sequence[Sequence[Estimate]], samples: Sequence[Sample], hint: Problem | None
) -> Problem | None:
    """Return the problem that a program's figures answer, or None if they are of something else.

    The figure itself tells, if it is near the truth. If not, the dice that were drawn may show
    what was tried. The `samples` of those are empty if the count of trials isn't known.
    """
    if len(fields) > MOST_FIGURES:
        return None
    value = fmean(estimate.value for estimate in fields[-1])
    rolls_per_trial = fmean(each.draws / each.trials for each in samples) if samples else 0
    if rolls_per_trial == 0:
        return problem_by_value(value, fields[-1][0], hint)
    is_named = hint is not None and hint.judge == "estimate"
    if rolls_per_trial < ROLLS_WHEN_HOLDING[0] and is_within(value, NEAR_DIE_VALUE):
        return problems.DIE_VALUE
    if rolls_per_trial < ONE_ROLL[0]:  # it hardly rolls, so only its name can tell
        return hint if is_named else None
    if rolls_per_trial <= ONE_ROLL[1]:
        is_a_chance = value < 1
        return None if is_a_chance else (hint if is_named else problems.DIE_VALUE)
    counts_its_rolls = abs(value - rolls_per_trial) < NEAR_A_COUNT
    if is_within(rolls_per_trial, ROLLS_UNTIL_A_1):
        is_tried = is_named or is_within(value, NEAR_ROLLS_IN_TURN) or stops_at_1s(samples)
        return problems.ROLLS_IN_TURN if is_tried else None
    if is_within(rolls_per_trial, ROLLS_WHEN_HOLDING) and counts_its_rolls:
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


def is_within(value: float, bounds: tuple[float, float]) -> bool:
    return bounds[0] < value < bounds[1]


def game_problem(
    games: Sequence[Game], hint: Problem | None, takes_number: bool, course: Course
) -> Problem | None:
    """Return the problem that some games answer, or None if they have no rolls."""
    if any(roll.choices for game in games for roll in (game.opening, *game.rolls)):
        is_game = hint is problems.PLAY or not all(is_one_turn(game, course) for game in games)
        return problems.PLAY if is_game or games[0].ending == "unknown" else None
    longest = max(len(game.rolls) for game in games)
    if longest == 0:
        return None
    if longest == 1 and (hint is problems.ONE_ROLL or not seems_to_score(games)):
        return problems.ONE_ROLL
    is_named_game = hint is not None and hint.seats > 0 and not hint.one_turn
    goes_on_after_1 = any(roll.face == PIG_OUT for game in games for roll in game.rolls[:-1])
    is_short = sum(is_one_turn(game, course) for game in games) > len(games) / 2
    if is_short and not (is_named_game and goes_on_after_1):
        return problems.TURN_FROM_SCORE if takes_number else problems.TURN
    return solo_or_duel(games, hint, course)


def seems_to_score(games: Sequence[Game]) -> bool:
    """Return whether runs of just one roll print a score too, or print that roll many times."""
    numbers = [number for game in games for roll in game.rolls for number in roll.numbers]
    is_labelled = any(each.field.label not in (Label.NONE, Label.NO_SCORE) for each in numbers)
    return is_labelled or len(numbers) > 3 * len(games)


def is_one_turn(game: Game, course: Course) -> bool:
    """Return whether a run is too short to reach the goal, or goes on only until its first 1."""
    faces = [roll.face for roll in game.rolls]
    is_short = len(faces) <= course.goal / SIDES and faces.count(PIG_OUT) <= 2
    stops_at_1 = PIG_OUT not in faces[:-1] and (PIG_OUT in faces or sum(faces) < course.goal)
    return is_short or stops_at_1


def solo_or_duel(games: Sequence[Game], hint: Problem | None, course: Course) -> Problem:
    """Return whichever number of seats fits the rolls, or else gives more of the printed totals."""
    judges = []
    for problem in (problems.DUEL, problems.SOLO):
        judge = GameJudge(games, problem, course)
        judges.append(judge)
        # A single game may fit by luck.
        if judge.fits and (len(games) > 1 or share_of_totals(judge.by_rules) >= MOST_TOTALS):
            return problem
    duel_share, solo_share = (share_of_totals(judge.as_played()) for judge in judges)
    if max(duel_share, solo_share) < MOST_TOTALS:
        if hint and hint.seats and not hint.one_turn:
            return problems.DUEL if hint.seats > 1 else hint
        if all(game.has_tossed for game in games):
            return problems.DUEL
    return problems.SOLO if solo_share > duel_share else problems.DUEL


def share_of_totals(replays: Sequence[Replay]) -> float:
    """Return the share of turns that print their player's total, of those that add to one."""
    printed = []
    for step in (step for replay in replays for step in replay.steps):
        total = step.state.scores[step.rolled.player]
        if not step.is_mid_turn and 0 < step.rolled.turn_score < total:
            printed.append(any(number.value == total for number in step.roll.numbers))
    return fmean(printed) if printed else 0


def seems_to_be_pig(games: Sequence[Game], problem: Problem, course: Course) -> bool:
    """Return whether at least half of some games fit the rules of a problem."""
    faults = [each.fault for each in GameJudge(games, problem, course).by_rules]
    return bool(faults) and faults.count(None) >= len(faults) / 2


def has_fixed_start(games: Sequence[Game]) -> bool:
    """Return whether some single turns end with a total that starts from one score above 0."""
    starts, values = defaultdict(set), defaultdict(set)
    for game in games:
        faces = [roll.face for roll in game.rolls]
        points = 0 if PIG_OUT in faces else sum(faces)
        for number in game.rolls[-1].numbers if game.rolls else []:
            starts[number.field].add(number.value - points)
            values[number.field].add(number.value)
    return any(
        len(starts[field]) == 1 and min(starts[field]) > 0 and len(values[field]) > 1
        for field in starts
    )
