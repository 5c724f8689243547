"""Scripts of dice that land on the edges of the rules, where faults hide.

An ordinary game seldom has a turn worth exactly 20, or a total of exactly 99 or 100. These do.
A turn's *edge* is the turn score that should end it: the computer's hold, or less near the goal.
"""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import product
from random import Random
from typing import NamedTuple, TypeVar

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
PIG_OUT_CHANCE = 0.1  # of a turn, besides those in which a player must pig out
LONG_GAME = 4  # the seed of a game that has many turns, to show any limit on their number
PIG_OUTS_IF_LONG = 12  # for each player
# How the winner reaches the goal. For the last of these, they first bank all but one point of it.
FINISHES = (Aim.ON_EDGE, Aim.OVER_EDGE, Aim.FROM_ONE_SHORT)
# The two seeds of a pair give opposite tosses. Each pair plays one finish for one of the seats, so
# that every finish is tried for both players, whichever of them starts.
SEED_PAIRS = ((1, 4), (6, 2), (3, 5), (11, 7), (8, 12), (9, 13))
LOWEST_SCORING_FACE = min(SCORING_FACES)
OPENING_FACE = LOWEST_SCORING_FACE


class Win(NamedTuple):
    """How a game is to end."""

    seat: int  # the winner's. Seat 0 starts
    finish: Aim  # of the winning turn


def starting_scores(goal: int) -> list[int]:
    """Return the scores that problem 5 is given."""
    return [*(max(0, goal - short) for short in SHORT_OF_GOAL), 0]


def aimed_plans(problem: Problem, course: Course) -> list[Plan]:
    """Return the plans that put a program for one of the problems 4 to 8 to the test."""
    if problem.one_turn:
        seeds = range(1, (RUNS_FROM_A_SCORE if problem.takes else RUNS_OF_A_TURN) + 1)
        return [plan_of_turn(seed, problem, course) for seed in seeds]
    plans = []
    wins = product(range(problem.seats), FINISHES)
    for (winner, finish), pair in zip(wins, SEED_PAIRS, strict=False):
        plans += [plan_of_game(seed, Win(winner, finish), problem, course) for seed in pair]
    return sorted(plans, key=lambda plan: plan.seed)


def plan_of_game(seed: int, win: Win, problem: Problem, course: Course) -> Plan:
    """Return the plan for a whole game. With a person, it has a script for each of their seats."""
    if not problem.has_person:
        return Plan(seed, script=GameScript(seed, win, course, problem.seats, None).script())
    if_first = GameScript(seed, win, course, seats=2, person=0).script()
    # The same player wins, though from the other seat.
    swapped = win._replace(seat=1 - win.seat)
    if_second = GameScript(seed, swapped, course, seats=2, person=1).script()
    return Plan(seed, script=if_second, script_if_person_starts=if_first)


def plan_of_turn(seed: int, problem: Problem, course: Course) -> Plan:
    """Return the plan for a single turn. The seed picks its aim and any starting score."""
    scores = starting_scores(course.goal)
    score = scores[seed % len(scores)] if problem.takes else None
    aim = list(Aim)[seed % len(Aim)]
    edge = min(course.hold_at, course.goal - (score or 0))
    return Plan(seed, score, script=Script(faces_of_turn(aim, edge, Random(seed))))


class GameScript:
    """It writes the script of one game, which ends in a given win. The seed decides the rest."""

    def __init__(self, seed: int, win: Win, course: Course, seats: int, person: int | None) -> None:
        self.seed = seed
        self.win = win
        self.course = course
        self.person = person  # their seat
        self.chance = Random(seed)
        self.scores = [0] * seats
        self.turns = 0
        self.faces: list[int] = []
        self.holds: set[int] = set()
        self.has_missed = False  # the winner has once pigged out within reach of the goal

    def script(self) -> Script:
        """Add turns until someone reaches the goal, and return the game's dice and holds."""
        while max(self.scores) < self.course.goal:
            self.add_turn(seat=self.turns % len(self.scores))
            self.turns += 1
        return Script(self.faces, frozenset(self.holds))

    def add_turn(self, seat: int) -> None:
        """Add the faces of a seat's next turn, and bank them unless one is a 1."""
        hold_at = self.course.hold_at
        if seat == self.person:
            hold_at = max(LOWEST_SCORING_FACE, round(hold_at * pick(PERSONS_HOLDS, self.chance)))
        to_goal = self.course.goal - self.scores[seat]
        if self.person is None or self.faces:
            faces = self.faces_for(seat, hold_at, to_goal)
        elif seat == self.person:
            # Both scripts open alike. Whether the person is then asked shows who started.
            faces = [OPENING_FACE]
        else:
            rest = self.faces_for(seat, hold_at - OPENING_FACE, to_goal - OPENING_FACE)
            faces = [OPENING_FACE, *rest]
        self.faces += faces
        if PIG_OUT not in faces:
            self.scores[seat] += sum(faces)
            if seat == self.person:
                self.holds.add(len(self.faces))

    def faces_for(self, seat: int, hold_at: int, to_goal: int) -> list[int]:
        """Return the faces of a seat's next turn."""
        own_turns = self.turns // len(self.scores)
        pig_outs = PIG_OUTS_IF_LONG if self.seed == LONG_GAME else 1
        # After a first turn, every player pigs out. So each meets a 1 with points to lose.
        if 1 <= own_turns <= pig_outs:
            aim = PIGGING_OUT[self.seed % len(PIGGING_OUT)]
            return faces_of_turn(aim, min(hold_at, to_goal), self.chance)
        if seat == self.win.seat and self.win.finish is Aim.FROM_ONE_SHORT:
            faces = self.faces_towards_one_short(seat, hold_at, to_goal)
            if faces:  # with none, that is as near as they can get
                return faces
        if to_goal <= hold_at:
            return faces_of_turn(self.aim_at_goal(seat), to_goal, self.chance)
        aims = PIGGING_OUT if self.chance.random() < PIG_OUT_CHANCE else SCORING
        faces = faces_of_turn(pick(aims, self.chance), hold_at, self.chance)
        if sum(faces) < to_goal - 1 or PIG_OUT in faces:
            return faces
        # This turn would reach the goal, or leave one point, which no roll can score exactly.
        # Only the winner may finish, and only as planned. The other player pigs out instead.
        if seat != self.win.seat:
            return [PIG_OUT]
        return self.with_last_face_aimed(faces, to_goal)

    def with_last_face_aimed(self, faces: list[int], to_goal: int) -> list[int]:
        """Return a turn whose last face wins with the right finish, or else a pig-out."""
        exact = to_goal - sum(faces[:-1])
        last = exact if self.win.finish is Aim.ON_EDGE else SIDES
        return [*faces[:-1], last] if exact <= SIDES else [PIG_OUT]

    def faces_towards_one_short(self, seat: int, hold_at: int, to_goal: int) -> list[int]:
        """Return a turn that banks as much as it can, up to one short of the goal.

        It has no faces if the computer can't hold before the goal, or if too few points are left.
        """
        if seat == self.person:  # who may hold anywhere
            return faces_summing_to(min(self.course.hold_at, to_goal - 1), self.chance)
        points = min(hold_at - 1 + SIDES, to_goal - 1)
        if points < hold_at:
            return []
        last = max(LOWEST_SCORING_FACE, points - (hold_at - 1))  # only this one reaches the hold
        return [*faces_summing_to(points - last, self.chance), last]

    def aim_at_goal(self, seat: int) -> Aim:
        """Return the aim of a turn that could win. All pig out, until the winner's second try."""
        if seat == self.win.seat and self.has_missed:
            return self.win.finish
        if seat == self.win.seat:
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
