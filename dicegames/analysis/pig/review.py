"""A game of Pig, split into luck and skill."""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum
from typing import TYPE_CHECKING, NamedTuple

from dicegames.analysis.pig.strategies import MAX_EXACT_GOAL, is_solvable
from dicegames.analysis.review import Review
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.pig import Choice, Pig, PigStep

if TYPE_CHECKING:
    from dicegames.analysis.pig.solver import Duel


def is_reviewable(state: Pig) -> bool:
    return len(state.scores) == 2 and is_solvable(2, state.start.goal)


class PigMistake(NamedTuple):
    turn: int
    score: int
    opponent: int
    turn_score: int
    chosen: Choice
    best: Choice
    cost: float


def review_pig(steps: Sequence[PigStep], seat: int) -> Review[PigMistake]:
    """From the side of `seat`. An unfinished game's result is its chance to win as it stands."""
    _, state = steps[0]
    if not is_reviewable(state):
        raise DiceGamesError(
            f"an exact review needs two seats and a goal up to {MAX_EXACT_GOAL}; this game has "
            f"{len(state.scores)} and a goal of {state.start.goal:,}. `replay` retells any game"
        )
    from dicegames.analysis.pig.solver import duel

    solution = duel(state.start.goal)
    worth = chance_to_win(solution, state, seat)
    luck, course = [], [worth]
    errors: tuple[list[PigMistake], list[PigMistake]] = ([], [])
    for (_, before), (event, after) in pairwise(steps):
        worth = chance_to_win(solution, after, seat)
        if event.event == "roll":
            luck.append(worth - seen_from(seat, before.player, solution.odds(before.position).roll))
        elif event.event == "turn":
            course.append(worth)
        elif event.event == "toss":
            course = [worth]  # the account opens after it
        if before.turn_score:
            roll, hold, best = solution.odds(before.position)
            chosen: Choice = "roll" if event.event == "roll" else "hold"
            if hold is not None and chosen != best:
                where = before.turns + 1, *before.position[:3]
                errors[before.player].append(PigMistake(*where, chosen, best, abs(roll - hold)))
    own, theirs = (fsum(mistake.cost for mistake in errors[side]) for side in (seat, 1 - seat))
    mistakes = sorted(errors[seat], key=lambda mistake: -mistake.cost)
    return Review(course[0], fsum(luck), own, theirs, worth, mistakes, course)


def seen_from(seat: int, player: int, chance: float) -> float:
    return chance if player == seat else 1 - chance


def chance_to_win(solution: "Duel", state: Pig, seat: int) -> float:
    if state.phase in ("start", "toss"):
        return 0.5
    if state.phase != "turn":
        return seen_from(seat, state.player, 1.0)
    score, opponent, turn_score, _ = state.position
    if state.rolls and not turn_score:  # a 1: the turn is as good as passed
        return seen_from(seat, 1 - state.player, float(solution.wins[opponent, score]))
    roll, hold, _ = solution.odds(state.position)
    return seen_from(seat, state.player, max(roll, hold or 0))
