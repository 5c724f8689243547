"""`poker`, `poker-odds` and `poker-tournament`: Dice Poker played and solved."""

from functools import partial
from typing import TYPE_CHECKING

import typer

from dicegames.analysis.poker.odds import strategy_odds
from dicegames.analysis.poker.solver import RoundOdds, hand_odds
from dicegames.analysis.poker.strategies import (
    POKER_STRATEGIES,
    check_poker_strategy_name,
    name_of,
    poker_strategy,
)
from dicegames.analysis.strategy_names import HUMAN, OPTIMAL
from dicegames.cli import parsers
from dicegames.cli.entrants import admit_entrants, expand_pattern, report_rejected
from dicegames.cli.games.game import PlayOptions
from dicegames.cli.games.poker import POKER
from dicegames.cli.lab import Trials
from dicegames.cli.options import Output, argument, blamed_on, option, refuse, refuse_together
from dicegames.cli.parsers import whole
from dicegames.cli.rule_options import PokerRuleOptions
from dicegames.cli.session import COACH, NewGame
from dicegames.engine import poker as rules
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.engine.poker import REROLLS
from dicegames.engine.text import quoted
from dicegames.library.setup import DEFAULT_ROUNDS, start_poker
from dicegames.render.poker.odds import hand_result, round_result
from dicegames.render.words import counted

if TYPE_CHECKING:
    from dicegames.analysis.poker.evaluation import CostlyChoice

BANKROLL = whole(rules.STAKE, rules.MAX_BANKROLL)
ROUNDS = f"Stop after N rounds. Default: no limit for you, {DEFAULT_ROUNDS} for the computer."


def poker(
    *,
    bankroll: int = option("--bankroll N", "Dollars at first.", BANKROLL, rules.DEFAULT_BANKROLL),
    rounds: int | None = option("--rounds N", ROUNDS, whole(1, rules.MAX_ROUNDS)),
    strategy: str | None = option(
        "--strategy STRATEGY",
        "Let the computer play: optimal, stand or FILE.py:FUNCTION.",
        check_poker_strategy_name,
        offer=POKER_STRATEGIES,
    ),
    coach: bool = COACH,
    rule_options: PokerRuleOptions,
    new: NewGame,
    trials: Trials,
) -> None:
    """Play Dice Poker: five dice, two rerolls, $10 a round.

    Choose dice to reroll by position, as in 1 3 5 or all, or name the faces to keep: keep 4 4.
    Enter stands. ? gives a hint, and q stands, takes the payout and leaves. At a terminal the game
    saves itself.

    Examples:
        dicegames poker
        dicegames poker --coach
        dicegames poker --strategy optimal --trials 1e5 --details
    """
    if coach:
        refuse_together("--coach", "it comments on a person's play", {"--strategy": strategy})
    new_state = partial(
        start_poker,
        strategy=name_of(strategy or HUMAN),
        bankroll=bankroll,
        rounds=rounds,
        pays=rule_options.pays,
    )
    if not trials.count:
        for _ in new.rematches():
            state, options = (
                new_state(new.source.seed),
                PlayOptions(new.output, coach, [strategy] if strategy else []),
            )
            new.run(POKER, state, POKER.play_on(state, new.source.dice(), options))
        return
    if not strategy:
        cause = f"a person can't play {trials.count} trials; add --strategy optimal or stand"
        refuse("--trials", cause)
    trials.check(new.save)
    from dicegames.analysis.poker.experiment import FinalMoney

    trials.run(FinalMoney(new_state(new.source.seed), poker_strategy(strategy, rule_options.pays)))


def poker_odds(
    *,
    hand: list[str] | None = argument("DICE...", "Five faces, such as 2 2 3 3 5 or 22335."),
    rerolls: int = option(
        "--rerolls N", "Rerolls left: 0, 1 or 2.", parsers.whole(0, REROLLS), REROLLS
    ),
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
    if not hand:
        odds = strategy_odds(strategy or OPTIMAL, rerolls, rule_options.pays)
        output.show(round_result(rerolls, odds, rule_options.pays, name_of(strategy or OPTIMAL)))
        return
    refuse_together("DICE", "a strategy is judged over a whole round", {"--strategy": strategy})
    with blamed_on("DICE"):
        dice = tuple(parsers.faces(typed := " ".join(hand)))
    if len(dice) != HAND_SIZE:
        cause = f"{quoted(typed)} has {counted(len(dice), 'face')}"
        refuse("DICE", f"{cause}: a hand is five dice, such as 2 2 3 3 5")
    choices = hand_odds(dice, rerolls, rule_options.pays)
    output.show(hand_result(dice, rerolls, choices, by_faces=output.stream.watched))


def poker_tournament(
    *,
    strategies: list[str] | None = argument(
        "STRATEGY...",
        'stand or FILE.py:FUNCTION. "class/**/*.py:keep" enters every file in a folder. '
        "optimal always takes part. Default: stand.",
        autocompletion=lambda: list(POKER_STRATEGIES),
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
        typed = list(map(check_poker_strategy_name, strategies or POKER_STRATEGIES))
    field = list(
        dict.fromkeys([OPTIMAL, *(name for each in typed for name in expand_pattern(each))])
    )
    results, rejected = admit_entrants(field, partial(results_of, rule_options.pays))
    report_rejected(rejected, output.screen)
    output.show(ranking_result(results, rejected, rule_options.pays))
    if rejected:
        raise typer.Exit(1)


def results_of(pays: Pays, name: str) -> tuple[RoundOdds, list["CostlyChoice"]]:
    from dicegames.analysis.poker.evaluation import (
        evaluate_policy,
        poker_policy,
    )  # which needs NumPy

    return evaluate_policy(poker_policy(poker_strategy(name, pays)), REROLLS, pays)
