"""Dice Poker's exact answers: for one hand, and for a whole round."""

from collections.abc import Sequence
from fractions import Fraction

from dicegames.analysis.poker.solver import PokerOdds, RoundOdds
from dicegames.engine.hands import PAYOUTS
from dicegames.engine.poker import STAKE
from dicegames.render.blocks import Table
from dicegames.render.data import Result, csv_rows, csv_table
from dicegames.render.words import counted, poker_move, positions, spaced


def hand_result(dice: Sequence[int], rerolls: int, odds: PokerOdds) -> Result:
    rows = [
        (poker_move(indexes), spaced(keep) or "nothing", f"${float(payout):.4f}", str(payout))
        for keep, indexes, payout in odds.options
    ]
    title = f"{spaced(dice)}: {odds.hand}, ${odds.payout}, with {counted(rerolls, 'reroll')} left"
    table = Table(title, ("Move", "Keeps", "Expected payout", "Exactly"), rows, (0, 1), best=0)
    options = [option._asdict() | payout_fields(option.expected_payout) for option in odds.options]
    best = positions(odds.options[0].reroll_indexes) or "stand"
    return Result([table], odds._asdict() | {"options": options}, csv_table(options), best)


def payout_fields(payout: Fraction) -> dict[str, object]:
    return {"expected_payout": float(payout), "fraction": str(payout)}


def round_result(rerolls: int, odds: RoundOdds) -> Result:
    payout, chances = odds
    rows = [(hand, f"${PAYOUTS[hand]}", f"{float(c):.3%}", str(c)) for hand, c in chances.items()]
    title = f"A round with {counted(rerolls, 'reroll')}, played perfectly"
    table = Table(title, ("Hand", "Pays", "Chance", "Exactly"), rows)
    total = f"Expected payout: ${float(payout):.6f} ({payout}) for a ${STAKE} stake"
    hands = {hand: float(chance) for hand, chance in chances.items()}
    csv = csv_rows(
        ("hand", "payout", "chance", "expected_payout"),
        ((hand, PAYOUTS[hand], chance, float(payout)) for hand, chance in hands.items()),
    )
    record = odds._asdict() | {"hands": hands} | payout_fields(payout)
    return Result([table, total], record, csv, f"{float(payout):.6f}")
