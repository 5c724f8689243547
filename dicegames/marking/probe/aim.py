"""Scripts of dice that land on the edges of the rules, where faults hide.

An ordinary game seldom has a turn worth exactly 20, or a total of exactly 99 or 100. These do.
A turn's *edge* is the turn score that should end it: the computer's hold, or less near the goal.
"""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random
from typing import TypeVar

from dicegames.engine.dice import FACES, SIDES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.problems import Course, Problem
from dicegames.marking.run.plan import Plan, Script

T = TypeVar("T")


class Aim(Enum):
    """How a turn goes."""

    ON_EDGE = auto()  # it lands exactly on its edge
    FROM_ONE_SHORT = auto()  # it lands one short of its edge, and then scores again
    OVER_EDGE = auto()  # it jumps over its edge with a 6
    PIG_OUT_ONE_SHORT = auto()  # it rolls a 1 where one more point would reach its edge
    PIG_OUT_AT_ONCE = auto()
    PIG_OUT_MIDWAY = auto()


SCORING = (Aim.ON_EDGE, Aim.FROM_ONE_SHORT, Aim.OVER_EDGE)
PIGGING_OUT = (Aim.PIG_OUT_ONE_SHORT, Aim.PIG_OUT_AT_ONCE, Aim.PIG_OUT_MIDWAY)
SCORING_FACES = [face for face in FACES if face != PIG_OUT]
PERSONS_HOLDS = (0.1, 0.3, 0.6, 1, 1.3, 1.7)  # a turn takes one, as a share of the computer's hold
# The scores that problem 5 starts from, as points short of the goal. There are seven, with the
# score of 0, so that each meets a different aim every time round.
SHORT_OF_GOAL = (10, 2, 20, 1, 19, 6)
RUNS_OF_A_TURN = 12
RUNS_FROM_A_SCORE = 28
RUNS_OF_GAMES = {1: 6, 2: 12}  # by its seats
LONG_GAME = 5  # one game in so many has mostly pig-outs
PIG_OUTS, PIG_OUTS_IF_LONG = 0.2, 0.6  # as a share of the turns
# Games take turns at these styles. Each of the first three wins with one of the SCORING aims.
# In the last, the winner banks all that it can, and so stops one short of the goal.
STYLES = 4
HIGH_STYLE = STYLES - 1
LOWEST_SCORING_FACE = min(SCORING_FACES)


def starting_scores(goal: int) -> list[int]:
    """Return the scores that problem 5 is given."""
    return [*(max(0, goal - short) for short in SHORT_OF_GOAL), 0]


def aimed_plans(problem: Problem, course: Course) -> list[Plan]:
    """Return the plans that put a program for one of the problems 4 to 8 to the test."""
    if problem.one_turn:
        seeds = range(1, (RUNS_FROM_A_SCORE if problem.takes else RUNS_OF_A_TURN) + 1)
        return [plan_of_turn(seed, problem, course) for seed in seeds]
    plans = []
    for seed in range(1, RUNS_OF_GAMES[problem.seats] + 1):
        if problem.has_person:
            first = GameScript(seed, course, seats=2, person=0).script()
            second = GameScript(seed, course, seats=2, person=1).script()
            plans.append(Plan(seed, script=second, script_if_person_starts=first))
        else:
            plans.append(Plan(seed, script=GameScript(seed, course, problem.seats, None).script()))
    return plans


def plan_of_turn(seed: int, problem: Problem, course: Course) -> Plan:
    """Return the plan for a single turn. The seed picks its aim and any starting score."""
    scores = starting_scores(course.goal)
    score = scores[seed % len(scores)] if problem.takes else None
    aim = list(Aim)[seed % len(Aim)]
    edge = min(course.hold_at, course.goal - (score or 0))
    return Plan(seed, score, script=Script(faces_of_turn(aim, edge, Random(seed))))


class GameScript:
    """It writes the script of one game. The seed decides who wins, and how they reach the goal."""

    def __init__(self, seed: int, course: Course, seats: int, person: int | None) -> None:
        self.seed = seed
        self.course = course
        self.person = person  # their seat
        self.chance = Random(seed)
        self.scores = [0] * seats
        self.faces: list[int] = []
        self.holds: set[int] = set()
        # The person wins the games of even seeds, whichever seat they have.
        self.winner = (seed + (person or 0)) % seats
        self.style = seed // seats % STYLES
        self.has_missed = False  # the winner has once pigged out within reach of the goal

    def script(self) -> Script:
        """Add turns until someone reaches the goal, and return the game's dice and holds."""
        seat = 0
        while max(self.scores) < self.course.goal:
            self.add_turn(seat)
            seat = (seat + 1) % len(self.scores)
        return Script(self.faces, frozenset(self.holds))

    def add_turn(self, seat: int) -> None:
        """Add the faces of a seat's next turn, and bank them unless one is a 1."""
        hold_at = self.course.hold_at
        if seat == self.person:
            hold_at = max(LOWEST_SCORING_FACE, round(hold_at * pick(PERSONS_HOLDS, self.chance)))
        to_goal = self.course.goal - self.scores[seat]
        faces = self.faces_for(seat, hold_at, to_goal)
        self.faces += faces
        if PIG_OUT not in faces:
            self.scores[seat] += sum(faces)
            if seat == self.person:
                self.holds.add(len(self.faces))

    def faces_for(self, seat: int, hold_at: int, to_goal: int) -> list[int]:
        """Return the faces of a seat's next turn."""
        chance = self.chance
        if self.person is not None and not self.faces:
            # Both scripts open alike. Whether the person is then asked shows who started.
            return [2] if seat == self.person else [2, *faces_summing_to(hold_at - 2, chance)]
        if to_goal <= hold_at:
            return faces_of_turn(self.aim_at_goal(seat), to_goal, chance)
        if self.style == HIGH_STYLE and seat == self.winner and hold_at > 2:
            # Get to one short of the hold, and then roll the most that stays short of the goal.
            last = max(LOWEST_SCORING_FACE, min(SIDES, to_goal - hold_at))
            return [*faces_summing_to(hold_at - 1, chance), last]
        pig_out_chance = PIG_OUTS_IF_LONG if self.seed % LONG_GAME == 0 else PIG_OUTS
        aim = pick(PIGGING_OUT if chance.random() < pig_out_chance else SCORING, chance)
        faces = faces_of_turn(aim, hold_at, chance)
        if sum(faces) >= to_goal and seat != self.winner:
            return [PIG_OUT]
        return faces

    def aim_at_goal(self, seat: int) -> Aim:
        """Return the aim of a turn that could win. All pig out, until the winner's second try."""
        if seat == self.winner and self.has_missed:
            return SCORING[self.style % len(SCORING)]
        if seat == self.winner:
            self.has_missed = True
        return Aim.PIG_OUT_ONE_SHORT


def faces_of_turn(aim: Aim, edge: int, chance: Random) -> list[int]:
    """Return the faces of a turn with this aim. Only its last face reaches the edge."""
    if aim is Aim.ON_EDGE:
        return faces_summing_to(max(LOWEST_SCORING_FACE, edge), chance)
    if aim is Aim.FROM_ONE_SHORT:
        return [*faces_summing_to(edge - 1, chance), pick(SCORING_FACES, chance)]
    if aim is Aim.OVER_EDGE:
        return [*faces_summing_to(edge - 3, chance), SIDES]
    if aim is Aim.PIG_OUT_ONE_SHORT:
        return [*faces_summing_to(edge - 1, chance), PIG_OUT]
    if aim is Aim.PIG_OUT_MIDWAY:
        return [*faces_summing_to(edge // 2, chance), PIG_OUT]
    return [PIG_OUT]


def faces_summing_to(points: int, chance: Random) -> list[int]:
    """Return scoring faces that add up to some points. There are none for fewer than 2."""
    faces = []
    while points >= LOWEST_SCORING_FACE:
        # No scoring face could make up a last single point, so never leave one.
        fitting = [face for face in SCORING_FACES if face <= points and points - face != 1]
        faces.append(pick(fitting, chance))
        points -= faces[-1]
    return faces


def pick(options: Sequence[T], chance: Random) -> T:
    """Return one of the options. Only `random()` is promised to be the same in every Python."""
    return options[int(chance.random() * len(options))]
