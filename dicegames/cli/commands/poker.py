"""`poker`, `poker-odds` and `poker-tournament`: Dice Poker played and solved."""

from functools import partial
from typing import TYPE_CHECKING

import typer

from dicegames.analysis.poker.odds import strategy_odds
from dicegames.analysis.poker.solver import RoundOdds, hand_odds
from dicegames.analysis.poker.strategies import (
    POKER_STRATEGIES,
    check_poker_strategy_name,
    poker_strategy,
    poker_strategy_name,
)
from dicegames.analysis.strategy_names import HUMAN, OPTIMAL
from dicegames.cli import parsers
from dicegames.cli.entrants import Field, report_rejected
from dicegames.cli.games.game import PlayOptions
from dicegames.cli.games.poker import POKER
from dicegames.cli.lab import Trials
from dicegames.cli.options import argument, blamed_on, option, refuse, refuse_together
from dicegames.cli.output import Output
from dicegames.cli.parsers import whole
from dicegames.cli.rule_options import PokerRuleOptions
from dicegames.cli.session import COACH, NewGame
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.engine.poker import DEFAULT_BANKROLL, MAX_BANKROLL, MAX_ROUNDS, REROLLS, STAKE
from dicegames.engine.text import quoted
from dicegames.library.setup import DEFAULT_ROUNDS, start_poker
from dicegames.render.poker.odds import hand_result, round_result
from dicegames.render.words import counted

if TYPE_CHECKING:
    from dicegames.analysis.poker.evaluation import CostlyChoice


def poker(
    *,
    bankroll: int = option(
        "--bankroll N", "Dollars at first.", whole(STAKE, MAX_BANKROLL), DEFAULT_BANKROLL
    ),
    rounds: int | None = option(
        "--rounds N",
        f"Stop after N rounds. Default: no limit for you, {DEFAULT_ROUNDS} for the computer.",
        whole(1, MAX_ROUNDS),
    ),
    strategy: str | None = option(
        "--strategy STRATEGY",
        "Let the computer play: optimal, stand or FILE.py:FUNCTION.",
        check_poker_strategy_name,
        offer=POKER_STRATEGIES,
    ),
    coach: bool = COACH,
    rule_options: PokerRuleOptions,
    new_game: NewGame,
    trials: Trials,
) -> None:
    """Play Dice Poker: five dice, two rerolls, $10 a round.

    Choose dice to reroll by position, as in 1 3 5 or all, or name the faces to keep, as in
    keep 4 4 or keep 6s. Enter stands, ? gives a hint and q leaves. At a terminal the game saves
    itself, and a hand that you leave waits for resume. In a pipe, q stands and takes the payout.

    Examples:
        dicegames poker
        dicegames poker --coach
        dicegames poker --strategy optimal --trials 1e5 --details
    """
    if coach:
        refuse_together("--coach", "it comments on a person's play", {"--strategy": strategy})
    pays = rule_options.pays
    name = poker_strategy_name(strategy or HUMAN)
    state = start_poker(new_game.source.seed, name, bankroll, rounds, pays)
    if trials.count:
        if not strategy:
            cause = f"a person can't play {trials.count} trials; add --strategy optimal or stand"
            refuse("--trials", cause)
        trials.check(new_game.save)
        from dicegames.analysis.poker.experiment import FinalMoney

        trials.run(FinalMoney(state, poker_strategy(strategy, pays)))
        return
    options = PlayOptions(new_game.output, coach, strategy_files=[strategy] if strategy else [])
    session = new_game.run(POKER, state, lambda start, dice: POKER.play_on(start, dice, options))
    if (
        session.has_finished_at_terminal
        and session.state.is_broke
        and not new_game.offers_rematches
    ):
        from dicegames.cli.saver import program  # here, so that a game in a pipe starts sooner

        offer = f"To start again with a new ${DEFAULT_BANKROLL}:"
        new_game.output.screen.suggest(offer, [program(), "poker"])


def poker_odds(
    *,
    hand: list[str] | None = argument("DICE...", "Five faces, such as 2 2 3 3 5 or 22335."),
    rerolls: int = option("--rerolls N", "Rerolls left: 0, 1 or 2.", whole(0, REROLLS), REROLLS),
    strategy: str | None = option(
        "--strategy STRATEGY",
        "The round's worth under optimal, stand or FILE.py:FUNCTION.",
        check_poker_strategy_name,
        offer=POKER_STRATEGIES,
    ),
    rule_options: PokerRuleOptions,
    output: Output,
) -> None:
    """The best reroll for a hand, or what a round is worth.

    With no dice, it adds the house's edge and a strategy card for the pay table in use.

    Among equally good choices, the one that rolls fewer dice comes first, and then the one that
    keeps higher faces.

    Examples:
        dicegames poker-odds 2 2 3 3 5
        dicegames poker-odds --rerolls 1
        dicegames poker-odds --pays two-pairs=0
    """
    pays = rule_options.pays
    if not hand:
        strategy = strategy or OPTIMAL
        odds = strategy_odds(strategy, rerolls, pays)
        output.show(round_result(rerolls, odds, pays, poker_strategy_name(strategy)))
        return
    refuse_together("DICE", "a strategy is judged over a whole round", {"--strategy": strategy})
    with blamed_on("DICE"):
        dice = parse_hand(" ".join(hand))
    choices = hand_odds(dice, rerolls, pays)
    output.show(hand_result(dice, rerolls, choices, by_faces=output.stream.is_terminal))


def parse_hand(typed: str) -> tuple[int, ...]:
    """Parse exactly five faces."""
    dice = tuple(parsers.faces(typed))
    if len(dice) != HAND_SIZE:
        cause = f"{quoted(typed)} has {counted(len(dice), 'face')}"
        raise ValueError(f"{cause}: a hand is five dice, such as 2 2 3 3 5")
    return dice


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
    from dicegames.render.poker.tournament import ranking_result  # which needs NumPy

    with blamed_on("STRATEGY"):
        patterns = [check_poker_strategy_name(typed) for typed in strategies or POKER_STRATEGIES]
    field = Field(output.exits)
    names = [OPTIMAL]
    for pattern in patterns:
        names += field.expand(pattern)
    entrants = list(dict.fromkeys(names))  # each once, in order
    results, rejected = field.admit(entrants, partial(evaluate_entrant, rule_options.pays))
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
