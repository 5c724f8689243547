"""`poker-tournament`: strategies for Dice Poker, ranked exactly."""

from functools import partial
from typing import TYPE_CHECKING

import typer

from dicegames.analysis.poker.solver import RoundOdds
from dicegames.analysis.poker.strategies import (
    POKER_STRATEGIES,
    check_poker_strategy_name,
    poker_strategy,
)
from dicegames.analysis.strategy_names import OPTIMAL
from dicegames.cli.entrants import Entrants, report_rejected
from dicegames.cli.output import Output
from dicegames.cli.parsing.options import argument, blamed_on
from dicegames.cli.parsing.rule_options import PokerRuleOptions
from dicegames.engine.pays import Pays
from dicegames.engine.poker import REROLLS

if TYPE_CHECKING:
    from dicegames.analysis.poker.evaluation import CostlyChoice


def poker_tournament(
    *,
    strategies: list[str] | None = argument(
        "STRATEGY...",
        'stand or FILE.py:FUNCTION. "entries/*.py:keep" enters every file that matches, and '
        "class.zip:keep every student. optimal always takes part. Default: stand.",
        offer=POKER_STRATEGIES,
    ),
    rule_options: PokerRuleOptions,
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
    from dicegames.render.poker.tournament import ranking_result  # It is slow to load NumPy.

    with blamed_on("STRATEGY"):
        patterns = [check_poker_strategy_name(typed) for typed in strategies or POKER_STRATEGIES]
    entrants = Entrants(output.clean_up)
    names = [OPTIMAL]
    for pattern in patterns:
        names += entrants.expand(pattern)
    names = list(dict.fromkeys(names))  # each once, in order
    results, rejected = entrants.admit(names, partial(evaluate_entrant, rule_options.pays))
    report_rejected(rejected, output.screen)
    output.show(ranking_result(results, rejected, rule_options.pays))
    if rejected:
        raise typer.Exit(1)


def evaluate_entrant(pays: Pays, name: str) -> tuple[RoundOdds, list["CostlyChoice"]]:
    """Return the odds of a round under the named strategy, and the choices that cost it most."""
    # This needs NumPy, which the other poker commands shouldn't wait for.
    from dicegames.analysis.poker.evaluation import evaluate_policy, poker_policy

    policy = poker_policy(poker_strategy(name, pays))
    return evaluate_policy(policy, REROLLS, pays)
