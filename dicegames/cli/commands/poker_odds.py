"""`poker-odds`: exact answers for a hand or a round of Dice Poker."""

from dicegames.analysis.poker.odds import strategy_odds
from dicegames.analysis.poker.solver import hand_odds
from dicegames.analysis.poker.strategies import (
    POKER_STRATEGIES,
    check_poker_strategy_name,
    poker_strategy_name,
)
from dicegames.analysis.strategy_names import OPTIMAL
from dicegames.cli.output import Output
from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.options import argument, blamed_on, option, refuse_together
from dicegames.cli.parsing.parsers import whole
from dicegames.cli.parsing.rule_options import PokerRuleOptions
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.poker import REROLLS
from dicegames.engine.text import quoted
from dicegames.render.poker.odds import hand_result, round_result
from dicegames.render.words import counted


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
