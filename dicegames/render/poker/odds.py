"""Dice Poker's exact answers: for one hand, and for a whole round."""

from collections.abc import Sequence
from fractions import Fraction

from dicegames.analysis.poker.card import Card, card_for
from dicegames.analysis.poker.solver import PokerOdds, RoundOdds, deviation, round_odds
from dicegames.analysis.strategy_names import OPTIMAL
from dicegames.engine.pays import Pays
from dicegames.engine.poker import STAKE
from dicegames.render.blocks import Block, Table
from dicegames.render.data import Result, csv_rows, csv_table
from dicegames.render.poker.advice import what_to_type
from dicegames.render.poker.views import move_by_faces
from dicegames.render.words import counted, poker_move, positions, spaced


def hand_result(dice: Sequence[int], rerolls: int, odds: PokerOdds, by_faces: bool) -> Result:
    """A terminal's table names the moves `by_faces`. A pipe's columns stay as scripts know them."""
    rows = []
    for keep, indexes, payout in odds.options:
        if by_faces:
            move = move_by_faces(dice, indexes), what_to_type(indexes)
        else:
            move = poker_move(indexes), spaced(keep) or "nothing"
        rows.append((*move, f"${float(payout):.4f}", str(payout)))
    header = "Move", "Type" if by_faces else "Keeps", "Expected payout", "Exactly"
    title = f"{spaced(dice)}: {odds.hand}, ${odds.payout}, with {counted(rerolls, 'reroll')} left"
    table = Table(title, header, rows, (0, 1), best=0)
    options = [option._asdict() | payout_fields(option.expected_payout) for option in odds.options]
    best = positions(odds.options[0].reroll_indexes) or "stand"
    return Result([table], odds._asdict() | {"options": options}, csv_table(options), best)


def payout_fields(payout: Fraction) -> dict[str, object]:
    return {"expected_payout": float(payout), "fraction": str(payout)}


def round_result(rerolls: int, odds: RoundOdds, pays: Pays, strategy: str) -> Result:
    payout, chances = odds
    rows = [
        (hand, f"${pays.table[hand]}", f"{float(c):.3%}", str(c)) for hand, c in chances.items()
    ]
    played = "perfectly" if strategy == OPTIMAL else f"by {strategy}"
    title = f"A round with {counted(rerolls, 'reroll')}, played {played}"
    table = Table(title, ("Hand", "Pays", "Chance", "Exactly"), rows)
    total = f"Expected payout: ${float(payout):.6f} ({payout}) for a ${STAKE} stake"
    hands = {hand: float(chance) for hand, chance in chances.items()}
    csv = csv_rows(
        ("hand", "payout", "chance", "expected_payout"),
        ((hand, pays.table[hand], chance, float(payout)) for hand, chance in hands.items()),
    )
    edge, spread = float(1 - payout / STAKE), deviation(odds, pays)
    favours = ", so the game favours the player" * (edge < 0)
    report: list[Block] = [
        table,
        total,
        f"House edge: {edge:.3%} of the stake{favours}",
        f"Standard deviation: ${spread:.4f} a round",
    ]
    record = odds._asdict() | {"hands": hands} | payout_fields(payout) | pays.fields
    record |= {"strategy": strategy, "house_edge": edge, "standard_deviation": spread}
    if strategy == OPTIMAL and rerolls:
        card = card_for(pays, rerolls)
        cost = payout - round_odds(card.reroll, rerolls, pays).expected_payout
        report += card_report(card, rerolls, cost)
        record["card"] = {"moves": card.moves, "cost": float(cost), "fraction": str(cost)}
    return Result(report, record, csv, f"{float(payout):.6f}")


def card_report(card: Card, rerolls: int, cost: Fraction) -> list[Block]:
    columns = ("You hold", *(f"{counted(left, 'reroll')} left" for left in range(rerolls, 0, -1)))
    rows = [(kind, *moves.values()) for kind, moves in card.moves.items()]
    return [
        Table("A card to learn", columns, rows, tuple(range(len(columns)))),
        f"Against perfect play, the card costs ${float(cost):.6f} ({cost}) a round.",
    ]
