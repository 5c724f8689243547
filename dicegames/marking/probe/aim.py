"""Choosing dice that land on the edges of the rules, where faults hide.

An ordinary game seldom has a turn worth just 19 or 20 that makes a total of just 99 or 100, so we
write games that do. A *script* lists the faces that the program will roll, and a *plan* is all that
one run is given. A turn's *edge* is the turn score that ends the turn: 20, at which the computer
holds, or less if the goal is nearer. The *toss* is the random choice of who starts, and a *seat* is
a place in the order of play. The *person* is the human player of problem 8, whose answers we type.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, count, product, repeat
from random import Random
from typing import NamedTuple, TypeVar

from dicegames.engine.dice import FACES, SIDES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.problems import Course, Problem
from dicegames.marking.run.plan import Plan, Script, first_fraction

T = TypeVar("T")
Turn = list[int]  # These are the faces of one turn, in order.


class Finish(NamedTuple):
    """A late turn of the winner's, by its points and by the total that they make.

    With a hold at 20 and a goal of 100, `Finish(-1, 0)` is a turn of 19 points that makes 100.
    """

    above_hold: int
    above_goal: int


# These get toss 0 and toss 1 in turn, so totals of 99, 100 and more are tried with either starter.
FINISHES = (
    Finish(-1, 0),
    Finish(0, 0),
    Finish(5, 0),
    Finish(-1, 1),
    Finish(0, 1),
    Finish(5, 5),
    Finish(4, -1),
    Finish(0, -1),
)
SCORING_FACES = [face for face in FACES if face != PIG_OUT]
LOWEST_SCORING_FACE = min(SCORING_FACES)
PERSONS_HOLDS = (0.1, 0.3, 0.6, 1, 1.3, 1.7)  # The person holds at these multiples of 20.
PIG_OUTS_IN_LONG_GAME = 12  # One game is made long, to show any limit on the number of turns.


def aimed_plans(problem: Problem, course: Course) -> list[Plan]:
    """Return the plans that put a program for one of the problems 4 to 8 to the test.

    The last two have no script, so that the program plays on ordinary dice too.
    """
    plans = plans_of_turns(problem, course) if problem.one_turn else plans_of_games(problem, course)
    ordinary = [next(seeds_for_toss(toss)) for toss in (0, 1)]
    return plans + [Plan(seed, 0 if problem.takes else None) for seed in ordinary]


def starting_scores(course: Course) -> list[int]:
    """Return the scores that problem 5 is given: usually 90, 98, 99, 81, 80, 79, 75, 9 and 0."""
    hold_at = course.hold_at
    to_goal = (10, 2, 1, hold_at - 1, hold_at, hold_at + 1, hold_at + SIDES - 1)
    # A score of 9 catches a program that compares scores as text, where "9" is more than "80".
    return [*(max(0, course.goal - points) for points in to_goal), min(9, course.goal - 1), 0]


def plans_of_turns(problem: Problem, course: Course) -> list[Plan]:
    """Return plans for single turns that end on their edge, past it, or in a 1 before it."""
    chance = Random(0)
    turns: list[tuple[int | None, Turn]] = []
    if problem.takes:  # The program takes the score that its turn starts from.
        for score in starting_scores(course):
            edge = min(course.hold_at, course.goal - score)
            turns += [
                (score, scoring_turn(edge + over, edge, chance)) for over in (0, 1, SIDES - 1)
            ]
            turns.append((score, lost_turn(edge - 1, chance)))
    else:
        edge = course.hold_at
        turns += [(None, scoring_turn(edge + over, edge, chance)) for over in range(SIDES)]
        turns += [(None, lost_turn(points, chance)) for points in (0, 2, edge // 2, edge - 1)]
    turns.append((0 if problem.takes else None, slow_turn(course.hold_at)))
    return [Plan(seed, score, script=Script(turn)) for seed, (score, turn) in enumerate(turns, 1)]


def plans_of_games(problem: Problem, course: Course) -> list[Plan]:
    """Return a plan for each `Finish` with each seat as the winner.

    In problem 8 a plan has two scripts: one for if the person starts, and one for if they don't.
    """
    seeds = [seeds_for_toss(0), seeds_for_toss(1)]
    plans: list[Plan] = []
    for (index, finish), winner in product(enumerate(FINISHES), range(problem.seats)):
        seed = next(seeds[index % 2])
        is_long = len(plans) == 1
        # The loser keeps level for a while in finish 2 (with toss 0) and in finish 3 (with toss 1).
        is_tied = index in (2, 3)
        writer = ScriptWriter(course, finish, Random(seed), is_long, is_tied)
        if problem.has_person:
            # The same player wins in both scripts, though from different seats.
            if_first = writer.script(seats=2, winner=winner, person=0)
            if_second = writer.script(seats=2, winner=1 - winner, person=1)
            plans.append(Plan(seed, script=if_second, script_if_person_starts=if_first))
        else:
            plans.append(Plan(seed, script=writer.script(problem.seats, winner, person=None)))
    return plans


def seeds_for_toss(toss: int) -> Iterator[int]:
    """Yield the seeds that give this toss, 0 or 1, whether by a coin or by an odd or even roll."""
    for seed in count(1):
        # A run's first random number is made from this fraction, which is between 0 and 1.
        sixth = int(first_fraction(seed) * SIDES)
        as_coin = 0 if sixth < SIDES / 2 else 1
        if as_coin == toss and sixth % 2 == toss:
            yield seed


class ScriptWriter:
    """Writes the dice of a game in which the winner plays a given `Finish`."""

    def __init__(
        self, course: Course, finish: Finish, chance: Random, is_long: bool, is_tied: bool
    ) -> None:
        """A long game has many pig-outs. In a tied game, the loser keeps level until late on."""
        self.is_tied = is_tied
        self.course = course
        self.finish = finish
        self.chance = chance
        self.pig_outs = PIG_OUTS_IN_LONG_GAME if is_long else 1

    def script(self, seats: int, winner: int, person: int | None) -> Script:
        """Return a game's faces, and where the person holds. Seat 0 starts."""
        start = self.start_of_finish(is_person=winner == person)
        early_turns = self.turns_up_to(start, is_person=winner == person)
        last_turns = self.turns_to_win(start, is_person=winner == person)
        losers_turns = self.losers_turns(is_person=person is not None and winner != person)
        # For a tie, the loser copies the winner's early turns and then always pigs out. That needs
        # a computer to win, since a computer can't copy the turns of a person.
        if self.is_tied and winner != person:
            losers_turns = chain(early_turns, repeat([PIG_OUT]))
        turns = [losers_turns] * seats
        turns[winner] = iter([*early_turns, *last_turns])
        faces: list[int] = []
        holds = set()
        seat = 0
        if person is not None:
            # We can't know who will start, so every script opens with a turn that either player
            # would lose. Whether a question comes between its two rolls then shows who started.
            faces = [LOWEST_SCORING_FACE, PIG_OUT]
            seat = 1
        while True:
            turn = next(turns[seat])
            faces += turn
            if seat == person and PIG_OUT not in turn:
                holds.add(len(faces))
            if turn is last_turns[-1]:  # An earlier turn may be equal to it, so `==` won't do.
                return Script(faces, frozenset(holds))
            seat = (seat + 1) % seats

    def turns_up_to(self, score: int, is_person: bool) -> list[Turn]:
        """Return turns that bank a score. Pig-outs follow turn 1, to see if the total survives."""
        turns = [
            self.holding_turn(points, is_person) for points in self.split_score(score, is_person)
        ]
        first_total = sum(turns[0]) if turns else 0
        turns[1:1] = [self.early_pig_out(first_total) for _ in range(self.pig_outs)]
        return turns

    def turns_to_win(self, score: int, is_person: bool) -> list[Turn]:
        """Return a turn that pigs out just short of its edge, and then the finish and the win."""
        goal = self.course.goal
        total = goal + self.finish.above_goal
        turns = [lost_turn(self.edge_from(score) - 1, self.chance)]
        while score < goal:
            edge = min(total, goal) - score if is_person else self.edge_from(score)
            turns.append(scoring_turn(total - score, edge, self.chance))
            score += sum(turns[-1])
            total = goal  # A finish that stops short is followed by a winning turn.
        return turns

    def start_of_finish(self, is_person: bool) -> int:
        """Return the score from which the finish is played.

        The computer can't bank every score. Of those that it can, the nearest to the `wanted` score
        is used, preferring a score from which a single turn gives the finish's total.
        """
        goal, hold_at = self.course.goal, self.course.hold_at
        total = goal + self.finish.above_goal
        wanted = total - (hold_at + self.finish.above_hold)

        def misfit(score: int) -> tuple[bool, int]:
            overshoot = total - score - self.edge_from(score)
            can_land = is_person or 0 <= overshoot < SIDES
            return not can_land, abs(score - wanted)

        bankable = [score for score in range(goal - 1) if self.can_bank(score, is_person)]
        return min(bankable, key=misfit)

    def can_bank(self, score: int, is_person: bool) -> bool:
        """Return whether some whole turns add up to a score."""
        if is_person:
            return score != 1
        most_turns, left_over = divmod(score, self.course.hold_at)
        return left_over <= most_turns * (SIDES - 1)  # A turn can pass its hold by up to 5.

    def split_score(self, score: int, is_person: bool) -> list[int]:
        """Return the points of some turns that add up to a score, which the player can bank."""
        hold_at = self.course.hold_at
        turns = []
        while score > 0:
            options = self.persons_holds() if is_person else range(hold_at, hold_at + SIDES)
            fitting = [each for each in options if each <= score]
            fitting = [each for each in fitting if self.can_bank(score - each, is_person)]
            turns.append(pick(fitting, self.chance) if fitting else score)
            score -= turns[-1]
        return turns

    def losers_turns(self, is_person: bool) -> Iterator[Turn]:
        """Yield turns for ever. Pig-outs follow the first turn, and replace any that would win."""
        goal, hold_at = self.course.goal, self.course.hold_at
        score = 0
        for number in count():
            options = self.persons_holds() if is_person else range(hold_at, hold_at + SIDES)
            points = pick(options, self.chance)
            if 1 <= number <= self.pig_outs:
                yield self.early_pig_out(score)
            elif score + points >= goal:
                yield lost_turn(self.edge_from(score) - 1, self.chance)
            else:
                score += points
                yield self.holding_turn(points, is_person)

    def persons_holds(self) -> list[int]:
        """Return the turn scores at which the person holds: usually 2, 6, 12, 20, 26 and 34."""
        hold_at = self.course.hold_at
        return [max(LOWEST_SCORING_FACE, round(share * hold_at)) for share in PERSONS_HOLDS]

    def holding_turn(self, points: int, is_person: bool) -> Turn:
        """Return a turn that banks these points. The caller keeps the total short of the goal."""
        return scoring_turn(points, points if is_person else self.course.hold_at, self.chance)

    def early_pig_out(self, score: int) -> Turn:
        """Return a turn that meets a 1 at once, midway, near its edge or after many rolls."""
        edge = self.edge_from(score)
        turns = [lost_turn(points, self.chance) for points in (0, edge // 2, edge - 1)]
        return pick([*turns, slow_turn(edge)], self.chance)

    def edge_from(self, score: int) -> int:
        return min(self.course.hold_at, self.course.goal - score)


def scoring_turn(points: int, edge: int, chance: Random) -> Turn:
    """Return a turn whose last face reaches the edge, and that is worth `points` if it can be."""
    points = min(max(points, edge, LOWEST_SCORING_FACE), edge - 1 + SIDES)
    # The faces before the last must add up to less than the edge, and can't add up to 1.
    last_faces = [
        face for face in SCORING_FACES if 0 <= points - face < edge and points - face != 1
    ]
    last = pick(last_faces or [SIDES], chance)
    return [*faces_summing_to(points - last, chance), last]


def lost_turn(points: int, chance: Random) -> Turn:
    """Return a turn that builds up these points, and then rolls a 1."""
    return [*faces_summing_to(points, chance), PIG_OUT]


def slow_turn(edge: int) -> Turn:
    """Return a turn that rolls as many 2s as it can without reaching its edge, and then a 1."""
    return [LOWEST_SCORING_FACE] * ((edge - 1) // LOWEST_SCORING_FACE) + [PIG_OUT]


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
    """Return one of the options. Unlike `choice()`, `random()` is the same in every Python."""
    return options[int(chance.random() * len(options))]
