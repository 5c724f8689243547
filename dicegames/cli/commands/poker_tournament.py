"""`poker-tournament`: ranking poker strategies exactly."""

from functools import partial

import typer

from dicegames.analysis.poker.judge import Leak, judged, poker_policy
from dicegames.analysis.poker.solver import RoundOdds
from dicegames.analysis.poker.strategies import (
    POKER_STRATEGIES,
    check_poker_strategy_name,
    poker_strategy,
)
from dicegames.cli.entrants import admitted, named_by, tell_of
from dicegames.cli.house import PokerHouse
from dicegames.cli.options import Output, argument, blamed_on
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
    field = list(dict.fromkeys([OPTIMAL, *(name for each in typed for name in named_by(each))]))
    results, rejected = admitted(field, partial(results_of, house.pays))
    tell_of(rejected, output.screen)
    output.show(ranking_result(results, rejected, house.pays))
    if rejected:
        raise typer.Exit(1)


def results_of(pays: Pays, name: str) -> tuple[RoundOdds, list[Leak]]:
    return judged(poker_policy(poker_strategy(name, pays)), REROLLS, pays)
