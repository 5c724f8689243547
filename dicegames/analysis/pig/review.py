"""A game of Pig, split into luck and skill."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import fsum
from typing import TYPE_CHECKING, NamedTuple

from dicegames.analysis.pig.strategies import exact_limit, is_solvable
from dicegames.analysis.review import Review
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.pig import Pig, PigStep
from dicegames.engine.position import Choice

if TYPE_CHECKING:
    from dicegames.analysis.pig.solver import PigOdds


def is_reviewable(state: Pig) -> bool:
    return len(state.scores) == 2 and is_solvable(2, state.start.goal, state.rules)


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
            f"an exact review needs two seats and a goal up to {exact_limit(state.rules)}; this "
            f"game has {len(state.scores)} and a goal of {state.start.goal:,}. `replay` retells it"
        )
    from dicegames.analysis.pig.solutions import duel_at

    def odds(state: Pig) -> "PigOdds":
        return duel_at(position := state.position).odds(position)

    worth = chance_to_win(odds, state, seat)
    luck, course = [], [worth]
    errors: tuple[list[PigMistake], list[PigMistake]] = ([], [])
    for (_, before), (event, after) in pairwise(steps):
        worth = chance_to_win(odds, after, seat)
        if event.event == "roll":
            luck.append(worth - seen_from(seat, before.player, odds(before).roll))
        elif event.event == "turn":
            course.append(worth)
        elif event.event == "toss":
            course = [worth]  # the account opens after it
        if before.turn_score:
            roll, hold, best = odds(before)
            chosen: Choice = "roll" if event.event == "roll" else "hold"
            if hold is not None and chosen != best and abs(roll - hold) > 1e-13:
                where = before.turns + 1, *before.position[:3]
                errors[before.player].append(PigMistake(*where, chosen, best, abs(roll - hold)))
    own, theirs = (fsum(mistake.cost for mistake in errors[side]) for side in (seat, 1 - seat))
    mistakes = sorted(errors[seat], key=lambda mistake: -mistake.cost)
    return Review(course[0], fsum(luck), own, theirs, worth, mistakes, course)


def seen_from(seat: int, player: int, chance: float) -> float:
    return chance if player == seat else 1 - chance


def chance_to_win(odds: Callable[[Pig], "PigOdds"], state: Pig, seat: int) -> float:
    if state.phase in ("start", "toss"):
        return 0.5
    if state.pigged_out:  # the turn is as good as passed, with nobody to ask
        state = state.after(state.next_event([lambda _: "hold"] * 2, iter(())))
    if state.phase != "turn":
        return seen_from(seat, state.player, 1.0)
    roll, hold, _ = odds(state)
    return seen_from(seat, state.player, max(roll, hold or 0))
