"""Split a played game of Pig into luck and skill, by following one seat's chance to win."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import fsum
from typing import TYPE_CHECKING, NamedTuple

from dicegames.analysis.pig.strategies import exact_limit, is_solvable
from dicegames.analysis.review import Review
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.pig import Pig, PigEvent, PigStep
from dicegames.engine.position import Choice, Position

if TYPE_CHECKING:
    from dicegames.analysis.pig.solver import PigOdds


class PigMistake(NamedTuple):
    """A choice that lowered a player's chance to win."""

    turn: int  # counted from 1, over both players' turns
    score: int
    opponent: int
    turn_score: int
    chosen: Choice
    best: Choice
    cost: float  # the chance to win that was lost


def is_reviewable(state: Pig) -> bool:
    """Return whether a game has two seats, and a goal low enough to be solved."""
    seats = len(state.scores)
    return seats == 2 and is_solvable(seats, state.start.goal, state.rules)


def check_reviewable(state: Pig) -> None:
    """Raise an error that says why, unless the game can be reviewed."""
    if not is_reviewable(state):
        raise DiceGamesError(
            f"an exact review needs two seats and a goal up to {exact_limit(state.rules)}; this "
            f"game has {len(state.scores)} and a goal of {state.start.goal:,}. `replay` retells it"
        )


def review_pig(steps: Sequence[PigStep], seat: int) -> Review[PigMistake]:
    """Review a game from the side of `seat`. Each step is an event, and the state after it.

    A roll's luck is the chance to win after it, less the chance as the dice were picked up. The
    result is the chance at the end, which is 1 or 0 unless the game is unfinished.
    """
    _, first_state = steps[0]
    check_reviewable(first_state)
    # These load NumPy, which is too slow for the commands that only ask `is_reviewable`.
    from dicegames.analysis.pig.solutions import duel_at
    from dicegames.analysis.pig.solver import TIE

    def odds_at(state: Pig) -> "PigOdds":
        position = state.position
        return duel_at(position).odds(position)

    chance = chance_to_win(odds_at, first_state, seat)
    course = [chance]  # the chance to win at the start, and after each turn
    luck = []
    mistakes: list[list[PigMistake]] = [[], []]  # by seat
    for (_, before), (event, after) in pairwise(steps):
        chance = chance_to_win(odds_at, after, seat)
        if event.event == "roll":
            expected = seen_from(seat, before.player, odds_at(before).roll)
            luck.append(chance - expected)
        elif event.event == "turn":
            course.append(chance)
        elif event.event == "toss":
            course = [chance]  # the review starts after the toss, which doesn't count as luck
        if before.turn_score > 0:  # only then is there a choice
            mistake = wrong_choice(before, event, odds_at(before))
            if mistake is not None and mistake.cost > TIE:  # a smaller cost is only rounding
                mistakes[before.player].append(mistake)
    return Review(
        start=course[0],
        luck=fsum(luck),
        own_errors=fsum(mistake.cost for mistake in mistakes[seat]),
        opponent_errors=fsum(mistake.cost for mistake in mistakes[1 - seat]),
        result=chance,
        mistakes=sorted(mistakes[seat], key=lambda mistake: mistake.cost, reverse=True),
        course=course,
    )


def wrong_choice(state: Pig, event: PigEvent, odds: "PigOdds") -> PigMistake | None:
    """Return the choice that led from a state to the next event, unless it was the best one."""
    chosen: Choice = "roll" if event.event == "roll" else "hold"
    if odds.hold is None or chosen == odds.best:
        return None
    position = state.position
    return PigMistake(
        turn=state.turns + 1,
        score=position.score,
        opponent=position.opponent,
        turn_score=position.turn_score,
        chosen=chosen,
        best=odds.best,
        cost=abs(odds.roll - odds.hold),
    )


def chance_to_win(odds_at: Callable[[Pig], "PigOdds"], state: Pig, seat: int) -> float:
    """Return the chance that `seat` wins from a state, if both play perfectly from there on.

    `odds_at` gives the chances of the player whose turn it is. Their chance by holding is None at
    the start of a turn, when they must roll.
    """
    if state.phase in ("start", "toss"):
        return 0.5
    if state.pigged_out:
        state = after_pig_out(state)
    if state.phase != "turn":  # the game is decided, and `state.player` is its winner
        return seen_from(seat, state.player, 1.0)
    odds = odds_at(state)
    best_chance = odds.roll if odds.hold is None else max(odds.roll, odds.hold)
    return seen_from(seat, state.player, best_chance)


def after_pig_out(state: Pig) -> Pig:
    """Return the game once a turn that has just pigged out is over."""

    def stand_in(position: Position) -> Choice:
        return "hold"

    # The engine wants players and dice, though it uses neither to end such a turn.
    turn_end = state.next_event(players=[stand_in, stand_in], dice=iter([]))
    return state.after(turn_end)


def seen_from(seat: int, player: int, chance: float) -> float:
    """Return the chance that `seat` wins, given the chance that `player` does."""
    return chance if player == seat else 1 - chance
