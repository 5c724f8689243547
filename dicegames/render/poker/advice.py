"""Hints and the coach's comments in Dice Poker. They never touch the dice."""

from collections.abc import Sequence
from operator import sub

from dicegames.analysis.poker import solver
from dicegames.analysis.poker.strategies import optimal
from dicegames.engine.pays import Pays
from dicegames.engine.poker import REROLLS, STAKE
from dicegames.render.blocks import Block, Table
from dicegames.render.words import dollars, poker_move, spaced

WORTH_A_COMMENT = 0.10
CHOICES_HINTED = 4


def poker_hint(dice: Sequence[int], rerolls: int, pays: Pays) -> Block:
    """The best few choices, and standing wherever it comes."""
    options = solver.options(dice, rerolls, pays)
    rows = [
        (poker_move(indexes), spaced(keep) or "nothing", dollars(float(payout)))
        for rank, (keep, indexes, payout) in enumerate(options)
        if rank < CHOICES_HINTED or not indexes
    ]
    return Table(f"Hint: {rows[0][0]}.", ("Move", "Keeps", "Expect"), rows, (0, 1), best=0)


def round_hint(pays: Pays) -> Block:
    payout = float(solver.worth((), REROLLS, pays))
    return f"Hint: played perfectly, a round pays {dollars(payout)} on average, for ${STAKE}."


def poker_comment(
    dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays
) -> str | None:
    keep, best, payout = solver.best_option(dice, rerolls, pays)
    expected = solver.choice_worth(dice, rerolls, indexes, pays)
    if (cost := float(payout - expected)) < WORTH_A_COMMENT:
        return None
    kept = f" and keep {spaced(keep)}" if best and keep else ""
    return (
        f"Coach: better to {poker_move(best)}{kept}. That cost {dollars(cost)}: your expected "
        f"payout fell from {dollars(float(payout))} to {dollars(float(expected))}. "
        f"{poker_reason(dice, rerolls, indexes, pays)}"
    )


def poker_reason(dice: tuple[int, ...], rerolls: int, indexes: Sequence[int], pays: Pays) -> str:
    """The payout at which the best choice gains most on this one, or else on the next best."""
    best, *others = solver.options(dice, rerolls, pays)
    if others[-1].expected_payout == best.expected_payout:
        return "Every choice is worth the same."
    if solver.choice_worth(dice, rerolls, indexes, pays) == best.expected_payout:
        indexes = next(o for o in others if o.expected_payout < best.expected_payout).reroll_indexes
    moves = best.reroll_indexes, tuple(indexes)
    endings = [
        solver.round_odds(
            optimal(pays), (rerolls - 1) * bool(move), pays, solver.kept_from(dice, move)
        ).hands
        for move in moves
    ]

    def chances(least: int) -> list[float]:
        return [
            float(sum(c for hand, c in end.items() if pays.table[hand] >= least)) for end in endings
        ]

    least = max(pays.table.values(), key=lambda least: least * sub(*chances(least)))
    better, worse = (keeping(dice, move) for move in moves)
    gains, loses = chances(least)
    odds = f"wins ${least} or more {gains:.0%} of the time"
    return f"{better.capitalize()} {odds}, and {worse} only {loses:.0%}."


def keeping(dice: Sequence[int], indexes: Sequence[int]) -> str:
    return (
        f"keeping {spaced(solver.kept_from(dice, indexes)) or 'nothing'}" if indexes else "standing"
    )
