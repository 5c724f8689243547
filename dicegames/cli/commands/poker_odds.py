"""`poker-odds`: Dice Poker's exact answers."""

from typing import Annotated

from dicegames.analysis.pig.strategies import optimal_reroll
from dicegames.analysis.poker.solver import hand_odds, round_odds
from dicegames.cli import parsers
from dicegames.cli.options import Output, argument, blamed_on, option, refuse
from dicegames.cli.results import show_answer
from dicegames.engine.errors import quoted
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.poker import REROLLS
from dicegames.render.data import csv_table
from dicegames.render.poker import odds as render
from dicegames.render.words import counted, positions


def poker_odds(
    *,
    hand: Annotated[
        list[str] | None, argument("DICE...", "Five faces, such as 2 2 3 3 5 or 22335.")
    ] = None,
    rerolls: Annotated[
        int,
        option("--rerolls N", "Rerolls left: 0, 1 or 2. Default: 2.", parsers.whole(0, REROLLS)),
    ] = REROLLS,
    output: Output,
) -> None:
    """The best reroll for a hand, or what a round is worth.

    Among equally good choices, the one that rolls fewer dice comes first, and then the one that
    keeps higher faces.

    Examples:
        dicegames poker-odds 2 2 3 3 5
        dicegames poker-odds --rerolls 1
    """
    if hand:
        show_hand(" ".join(hand), rerolls, output)
        return
    odds = round_odds(optimal_reroll, rerolls)
    show_answer(
        output,
        text=render.round_report(rerolls, odds),
        json=render.round_record(odds),
        csv=csv_table(render.round_rows(odds)),
        quiet=render.round_answer(odds),
    )


def show_hand(typed: str, rerolls: int, output: Output) -> None:
    with blamed_on("DICE"):
        dice = tuple(parsers.faces(typed))
    if len(dice) != HAND_SIZE:
        cause = f"{quoted(typed)} has {counted(len(dice), 'face')}"
        refuse("DICE", f"{cause}: a hand is five dice, such as 2 2 3 3 5")
    odds = hand_odds(dice, rerolls)
    show_answer(
        output,
        text=render.hand_report(dice, rerolls, odds),
        json=render.hand_record(odds),
        csv=csv_table(render.option_records(odds)),
        quiet=positions(odds.options[0].reroll_indexes) or "stand",
    )
