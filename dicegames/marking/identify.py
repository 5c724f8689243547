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
ABOUT_ONE = 1.1  # roll for each trial
ROLLS_IN_A_GAME = 15  # for each trial. A program that draws more is simulating whole games
ROLLS_WHEN_HOLDING = (3.2, 4.3)  # for each trial, in turns that hold at 20
MOST_TOTALS = 0.8  # as a share of those that a program should print
UNKNOWN_PROBLEM = untold("unknown-problem", "It doesn't seem to answer any of the problems")


def estimate_problem(
    estimates: Sequence[Estimate], samples: Sequence[Sample], hint: Problem | None
) -> Problem | None:
    """Return the problem that some estimates answer, or None if they are of something else."""
    most = max(estimate.trials for estimate in estimates)
    value = fmean(estimate.value for estimate in estimates if estimate.trials == most)
    rolls = max(samples, key=lambda sample: sample.trials).draws / most if samples else 0
    is_named = hint is not None and hint.judge == "estimate"
    about_turns = speaks_of_turns(estimates[0].lines)
    if is_within(value, NEAR_ROLLS_IN_TURN) and not 0 < rolls <= ABOUT_ONE:
        return problems.ROLLS_IN_TURN
    is_of_a_die = rolls <= ABOUT_ONE if rolls else not about_turns or hint is problems.DIE_VALUE
    if is_within(value, NEAR_DIE_VALUE) and is_of_a_die:
        return problems.DIE_VALUE
    if rolls > ROLLS_IN_A_GAME or (is_within(rolls, ROLLS_WHEN_HOLDING) and value > rolls + 1):
        return None
    if is_named:
        return hint
    if 1 / ABOUT_ONE <= rolls <= ABOUT_ONE and value <= NEAR_ROLLS_IN_TURN[1]:
        return problems.DIE_VALUE
    is_of_turns = samples and all(s.faces and s.faces.count(PIG_OUT) == s.trials for s in samples)
    return problems.ROLLS_IN_TURN if is_of_turns else None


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
