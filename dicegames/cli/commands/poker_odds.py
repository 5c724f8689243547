"""`poker-odds`: Dice Poker's exact answers."""

from dicegames.analysis.poker.solver import hand_odds, round_odds
from dicegames.analysis.poker.strategies import optimal_reroll
from dicegames.cli import parsers
from dicegames.cli.options import Output, argument, blamed_on, option, refuse
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.poker import REROLLS
from dicegames.engine.text import quoted
from dicegames.render.poker.odds import hand_result, round_result
from dicegames.render.words import counted


def poker_odds(
    *,
    hand: list[str] | None = argument("DICE...", "Five faces, such as 2 2 3 3 5 or 22335."),
    rerolls: int = option(
        "--rerolls N", "Rerolls left: 0, 1 or 2.", parsers.whole(0, REROLLS), REROLLS
    ),
    output: Output,
) -> None:
    """The best reroll for a hand, or what a round is worth.

    Among equally good choices, the one that rolls fewer dice comes first, and then the one that
    keeps higher faces.

    Examples:
        dicegames poker-odds 2 2 3 3 5
        dicegames poker-odds --rerolls 1
    """
    if not hand:
        output.show(round_result(rerolls, round_odds(optimal_reroll, rerolls)))
        return
    with blamed_on("DICE"):
        dice = tuple(parsers.faces(typed := " ".join(hand)))
    if len(dice) != HAND_SIZE:
        cause = f"{quoted(typed)} has {counted(len(dice), 'face')}"
        refuse("DICE", f"{cause}: a hand is five dice, such as 2 2 3 3 5")
    output.show(hand_result(dice, rerolls, hand_odds(dice, rerolls)))
