"""Dice Poker's exact answers: for one hand, and for a whole round."""

from collections.abc import Iterator, Sequence

from dicegames.analysis.poker.solver import PokerOdds, RoundOdds
from dicegames.engine.hands import PAYOUTS
from dicegames.engine.poker import STAKE
from dicegames.render.report import Block, Table
from dicegames.render.words import counted, poker_move, spaced


def option_records(odds: PokerOdds) -> list[dict[str, object]]:
    return [
        option._asdict()
        | {
            "expected_payout": float(option.expected_payout),
            "fraction": str(option.expected_payout),
        }
        for option in odds.options
    ]


def hand_record(odds: PokerOdds) -> dict[str, object]:
    return odds._asdict() | {"options": option_records(odds)}


def hand_report(dice: Sequence[int], rerolls: int, odds: PokerOdds) -> Iterator[Block]:
    rows = [
        (poker_move(indexes), spaced(keep) or "nothing", f"${float(payout):.4f}", str(payout))
        for keep, indexes, payout in odds.options
    ]
    title = f"{spaced(dice)}: {odds.hand}, ${odds.payout}, with {counted(rerolls, 'reroll')} left"
    yield Table(title, ("Move", "Keeps", "Expected payout", "Exactly"), rows, (0, 1), best=0)


def round_record(odds: RoundOdds) -> dict[str, object]:
    return {
        "expected_payout": float(odds.expected_payout),
        "hands": {hand: float(chance) for hand, chance in odds.hands.items()},
        "fraction": str(odds.expected_payout),
    }


def round_rows(odds: RoundOdds) -> list[dict[str, object]]:
    payout = {"expected_payout": float(odds.expected_payout)}
    return [
        {"hand": hand, "payout": PAYOUTS[hand], "chance": float(chance)} | payout
        for hand, chance in odds.hands.items()
    ]


def round_answer(odds: RoundOdds) -> str:
    return f"{float(odds.expected_payout):.6f}"


def round_report(rerolls: int, odds: RoundOdds) -> Iterator[Block]:
    rows = [
        (hand, f"${PAYOUTS[hand]}", f"{float(chance):.3%}", str(chance))
        for hand, chance in odds.hands.items()
    ]
    title = f"A round with {counted(rerolls, 'reroll')}, played perfectly"
    yield Table(title, ("Hand", "Pays", "Chance", "Exactly"), rows)
    yield f"Expected payout: ${round_answer(odds)} ({odds.expected_payout}) for a ${STAKE} stake"
