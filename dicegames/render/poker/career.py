"""A career in Dice Poker."""

from collections.abc import Iterator, Sequence
from math import fsum

from dicegames.analysis.career import Outing, Puzzle
from dicegames.analysis.poker.solver import best_option
from dicegames.engine.pays import parse_pays
from dicegames.render.blocks import Block, Table
from dicegames.render.career import Wording, judged_totals
from dicegames.render.poker.advice import keeping
from dicegames.render.words import counted, dollars, spaced


def poker_totals(outings: Sequence[Outing]) -> dict[str, object]:
    rounds, net = sum(o.rounds for o in outings), sum(o.net for o in outings)
    return {"rounds": rounds, "net": net, **judged_totals(outings)}


def poker_results(outings: Sequence[Outing]) -> Iterator[Block]:
    net, luck = sum(o.net for o in outings), fsum(o.luck for o in outings)
    figures = {"Won or lost": net, "Luck of the dice": luck, "Without luck": net - luck}
    title = f"Dice Poker: {counted(sum(o.rounds for o in outings), 'round')}"
    yield Table(
        title, ("", "Money"), [(name, dollars(amount, "+")) for name, amount in figures.items()]
    )


def example(puzzle: Puzzle) -> str:
    dice, rerolls = puzzle.where[:-1], puzzle.where[-1]
    best = keeping(dice, best_option(dice, rerolls, parse_pays(puzzle.house)).reroll_indexes)
    return f"With {spaced(dice)} and {counted(rerolls, 'reroll')} left, {best} is best."


WORDING = Wording("Dice Poker", "Dollars", 1, dollars, poker_totals, poker_results, example)
