"""A played game, split into luck and skill.

Perfect play gives every state a worth. A choice can only lower it for whoever chooses, and that
is an error. The dice move it either way, and that is luck. Nothing else moves it, so they add up.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import fsum
from typing import TYPE_CHECKING, NamedTuple

from dicegames.analysis.pig.strategies import MAX_EXACT_GOAL, is_solvable
from dicegames.analysis.poker import solver as poker_solver
from dicegames.analysis.poker.solver import PokerOption
from dicegames.engine.errors import DiceGamesError
from dicegames.engine.pig import Choice, Pig, PigEvent
from dicegames.engine.poker import REROLLS, STAKE, Poker, PokerEvent

if TYPE_CHECKING:
    from dicegames.analysis.pig.solver import Duel


def is_reviewable(game: Pig | Poker) -> bool:
    return isinstance(game, Poker) or (len(game.scores) == 2 and is_solvable(2, game.start.goal))


class PigMistake(NamedTuple):
    turn: int
    score: int
    opponent: int
    turn_score: int
    chosen: Choice
    best: Choice
    cost: float


class PokerMistake(NamedTuple):
    round: int
    dice: tuple[int, ...]
    rerolls: int
    reroll_indexes: tuple[int, ...]
    best_reroll_indexes: tuple[int, ...]
    cost: float


class Review(NamedTuple):
    start: float
    luck: float
    own_errors: float
    opponent_errors: float
    result: float
    mistakes: list[PigMistake] | list[PokerMistake]  # costliest first
    course: list[float]  # the chance to win, or the money: at first, and after each turn or round


def review_pig(game: Pig, events: Iterable[PigEvent], seat: int) -> Review:
    """From the side of `seat`. An unfinished game's result is its chance to win as it stands."""
    if not is_reviewable(game):
        raise DiceGamesError(
            f"an exact review needs two seats and a goal up to {MAX_EXACT_GOAL}; this game has "
            f"{len(game.scores)} and a goal of {game.start.goal:,}. `replay` retells any game"
        )
    from dicegames.analysis.pig.solver import duel

    solution = duel(game.start.goal)
    luck, course = [], [0.5]
    errors: tuple[list[PigMistake], list[PigMistake]] = ([], [])
    for event in events:
        after = game.after(event)
        worth = chance_to_win(solution, after, seat)
        if event.event == "roll":
            luck.append(worth - seen_from(seat, game.player, solution.odds(game.position).roll))
        elif event.event == "turn":
            course.append(worth)
        elif event.event != "end":
            course = [worth]  # the account opens after the toss
        if game.turn_score:
            roll, hold, best = solution.odds(game.position)
            chosen: Choice = "roll" if event.event == "roll" else "hold"
            if hold is not None and chosen != best:
                where = game.turns + 1, *game.position[:3]
                errors[game.player].append(PigMistake(*where, chosen, best, abs(roll - hold)))
        game = after
    own, theirs = (fsum(mistake.cost for mistake in errors[side]) for side in (seat, 1 - seat))
    mistakes = sorted(errors[seat], key=lambda mistake: -mistake.cost)
    result = chance_to_win(solution, game, seat)
    return Review(course[0], fsum(luck), own, theirs, result, mistakes, course)


def seen_from(seat: int, player: int, chance: float) -> float:
    return chance if player == seat else 1 - chance


def chance_to_win(solution: "Duel", game: Pig, seat: int) -> float:
    if game.phase in ("start", "toss"):
        return 0.5
    if game.phase != "turn":
        return seen_from(seat, game.player, 1.0)
    score, opponent, turn_score, _ = game.position
    if game.rolls and not turn_score:  # a 1: the turn is as good as passed
        return seen_from(seat, 1 - game.player, float(solution.wins[opponent, score]))
    roll, hold, _ = solution.odds(game.position)
    return seen_from(seat, game.player, max(roll, hold or 0))


def review_poker(game: Poker, events: Iterable[PokerEvent]) -> Review:
    """In dollars. A hand that is still in play is left out."""
    round_worth = poker_solver.worth((), REROLLS)
    luck = lost = hand_luck = hand_lost = Fraction()
    mistakes: list[PokerMistake] = []
    money = [game.bankroll]
    for event in events:
        after = game.after(event)
        if event.event == "deal":
            hand_luck, hand_lost = best_of(after).expected_payout - round_worth, Fraction()
        elif game.phase == "hand":
            indexes = event.indexes if event.event == "reroll" else ()
            best = best_of(game)
            expected = poker_solver.choice_worth(game.dice, game.rerolls, indexes)
            if cost := best.expected_payout - expected:
                hand_lost += cost
                where = game.round, game.dice, game.rerolls
                mistakes.append(PokerMistake(*where, indexes, best.reroll_indexes, float(cost)))
            hand_luck += best_of(after).expected_payout - expected
        if event.event == "payout":
            luck, lost = luck + hand_luck, lost + hand_lost
            money.append(after.bankroll)
        game = after
    rounds = len(money) - 1
    start = money[0] + rounds * (round_worth - STAKE)
    mistakes = sorted((m for m in mistakes if m.round <= rounds), key=lambda m: -m.cost)
    return Review(float(start), float(luck), float(lost), 0.0, money[-1], mistakes, list(money))


def best_of(game: Poker) -> PokerOption:
    return poker_solver.best_option(game.dice, game.rerolls)
