"""Hints and the coach's comments. They read the position, and never touch the dice."""

from collections.abc import Sequence

from dicegames.analysis.pig.strategies import MAX_EXACT_GOAL, is_solvable
from dicegames.analysis.poker import solver as poker_solver
from dicegames.engine.pig import Position
from dicegames.engine.poker import REROLLS, STAKE
from dicegames.engine.strategies import KeepPace
from dicegames.render.report import Block, Table
from dicegames.render.words import dollars, points, poker_move, spaced

PIG_WORTH_A_COMMENT = 0.005
POKER_WORTH_A_COMMENT = 0.10
CHOICES_HINTED = 4
NO_EXACT_ODDS = (
    f"There are no exact odds for three or more seats, or a goal above {MAX_EXACT_GOAL}."
)


def rule_of_thumb(position: Position) -> str:
    return "hold" if position.holding_wins else KeepPace()(position)


def pig_chances(position: Position) -> tuple[str, dict[str, float]]:
    from dicegames.analysis.pig.solver import duel

    roll, hold, best = duel(position.goal).odds(position)
    assert hold is not None  # nobody is asked before their first roll
    return best, {"roll": roll, "hold": hold}


def pig_hint(position: Position, seats: int) -> Block:
    if not is_solvable(seats, position.goal):
        return f"Hint: {rule_of_thumb(position)}, by keep-pace's rule of thumb. {NO_EXACT_ODDS}"
    best, chances = pig_chances(position)
    odds = f"{chances['roll']:.2%} if you roll, and {chances['hold']:.2%} if you hold"
    return f"Hint: {best}. Your chance to win is {odds}."


def pig_comment(position: Position, seats: int, choice: str) -> str | None:
    if not is_solvable(seats, position.goal):
        if (advised := rule_of_thumb(position)) == choice:
            return None
        return f"Coach: keep-pace's rule of thumb is to {advised} here. {NO_EXACT_ODDS}"
    best, chances = pig_chances(position)
    if (cost := chances[best] - chances[choice]) < PIG_WORTH_A_COMMENT:
        return None
    return (
        f"Coach: better to {best}. That cost {points(cost)} percentage points: your chance to "
        f"win fell from {chances[best]:.2%} to {chances[choice]:.2%}."
    )


def poker_hint(dice: Sequence[int], rerolls: int) -> Block:
    """The best few choices, and standing wherever it comes."""
    options = poker_solver.options(dice, rerolls)
    rows = [
        (poker_move(indexes), spaced(keep) or "nothing", dollars(float(payout)))
        for rank, (keep, indexes, payout) in enumerate(options)
        if rank < CHOICES_HINTED or not indexes
    ]
    return Table(f"Hint: {rows[0][0]}.", ("Move", "Keeps", "Expect"), rows, (0, 1), best=0)


def round_hint() -> Block:
    payout = float(poker_solver.worth((), REROLLS))
    return f"Hint: played perfectly, a round pays {dollars(payout)} on average, for ${STAKE}."


def poker_comment(dice: tuple[int, ...], rerolls: int, indexes: Sequence[int]) -> str | None:
    keep, best, payout = poker_solver.best_option(dice, rerolls)
    expected = poker_solver.choice_worth(dice, rerolls, indexes)
    if (cost := float(payout - expected)) < POKER_WORTH_A_COMMENT:
        return None
    keeping = f" and keep {spaced(keep)}" if best and keep else ""
    return (
        f"Coach: better to {poker_move(best)}{keeping}. That cost {dollars(cost)}: your expected "
        f"payout fell from {dollars(float(payout))} to {dollars(float(expected))}."
    )
