"""`poker-tournament`: ranking poker strategies exactly."""

from functools import partial

import typer

from dicegames.analysis.poker.judge import Leak, judged, poker_policy
from dicegames.analysis.poker.solver import RoundOdds
from dicegames.analysis.poker.strategies import (
    POKER_STRATEGIES,
    check_poker_strategy_name,
    name_of,
    poker_strategy,
)
from dicegames.cli.entrants import entries, matching
from dicegames.cli.house import PokerHouse
from dicegames.cli.options import Output, argument, blamed_on
from dicegames.engine.errors import StrategyError
from dicegames.engine.game import OPTIMAL
from dicegames.engine.pays import Pays
from dicegames.engine.poker import REROLLS
from dicegames.render.poker.tournament import ranking_result


def poker_tournament(
    *,
    strategies: list[str] | None = argument(
        "STRATEGY...",
        'stand or FILE.py:FUNCTION. "class/**/*.py:keep" enters every file in a folder. '
        "optimal always takes part. Default: stand.",
        autocompletion=lambda: list(POKER_STRATEGIES),
    ),
    house: PokerHouse,
    output: Output,
) -> None:
    """Rank poker strategies exactly, and find where each loses most.

    A strategy takes the dice and the rerolls left, and returns the indexes to reroll. A file that
    fails is named and left out, and the exit status is then 1.

    Each file runs in a process of its own, with limits on time, memory and output. That is no
    sandbox: it can do whatever you can, so read code that you don't trust.

    Examples:
        dicegames poker-tournament
        dicegames poker-tournament stand --pays two-pairs=0
    """
    with blamed_on("STRATEGY"):
        typed = list(map(check_poker_strategy_name, strategies or POKER_STRATEGIES))
    field = list(dict.fromkeys([OPTIMAL, *(name for each in typed for name in matching(each))]))
    results, rejected = {}, {}
    for name, entry in zip(
        field, entries(field, partial(entry_of, field, house.pays)), strict=True
    ):
        if isinstance(entry, str):
            rejected[name_of(name)] = entry
            output.screen.error(f"{entry}. It is left out.")
        else:
            results[name_of(name)] = entry
    output.show(ranking_result(results, rejected, house.pays))
    if rejected:
        raise typer.Exit(1)


def entry_of(field: list[str], pays: Pays, at: int) -> tuple[RoundOdds, list[Leak]] | str:
    """An entrant's results, or else the cause of its rejection."""
    try:
        return judged(poker_policy(poker_strategy(field[at], pays)), REROLLS, pays)
    except StrategyError as error:
        return str(error)
