"""Hints and the coach's comments in Dice Poker. They never touch the dice."""

from collections.abc import Sequence

from dicegames.analysis.poker import solver
from dicegames.engine.poker import REROLLS, STAKE
from dicegames.render.blocks import Block, Table
from dicegames.render.words import dollars, poker_move, spaced

WORTH_A_COMMENT = 0.10
CHOICES_HINTED = 4


def poker_hint(dice: Sequence[int], rerolls: int) -> Block:
    """The best few choices, and standing wherever it comes."""
    options = solver.options(dice, rerolls)
    rows = [
        (poker_move(indexes), spaced(keep) or "nothing", dollars(float(payout)))
        for rank, (keep, indexes, payout) in enumerate(options)
        if rank < CHOICES_HINTED or not indexes
    ]
    return Table(f"Hint: {rows[0][0]}.", ("Move", "Keeps", "Expect"), rows, (0, 1), best=0)


def round_hint() -> Block:
    payout = float(solver.worth((), REROLLS))
    return f"Hint: played perfectly, a round pays {dollars(payout)} on average, for ${STAKE}."


def poker_comment(dice: tuple[int, ...], rerolls: int, indexes: Sequence[int]) -> str | None:
    keep, best, payout = solver.best_option(dice, rerolls)
    expected = solver.choice_worth(dice, rerolls, indexes)
    if (cost := float(payout - expected)) < WORTH_A_COMMENT:
        return None
    keeping = f" and keep {spaced(keep)}" if best and keep else ""
    return (
        f"Coach: better to {poker_move(best)}{keeping}. That cost {dollars(cost)}: your expected "
        f"payout fell from {dollars(float(payout))} to {dollars(float(expected))}."
    )
