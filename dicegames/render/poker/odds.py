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
from dicegames.render.words import chance_text, counted, poker_move, positions, spaced


def hand_result(dice: Sequence[int], rerolls: int, odds: PokerOdds, by_faces: bool) -> Result:
    """Return every choice for one hand, best first, in every format."""
    table = options_table(dice, rerolls, odds, by_faces)
    options = [option._asdict() | payout_fields(option.expected_payout) for option in odds.options]
    record = odds._asdict() | {"options": options}
    best = odds.options[0].reroll_indexes
    quiet = positions(best) if best else "stand"
    return Result(text=[table], json=record, csv=csv_table(options), quiet=quiet)


def options_table(dice: Sequence[int], rerolls: int, odds: PokerOdds, by_faces: bool) -> Table:
    """Return a table of what each choice pays on average.

    For people, moves are named `by_faces`, as in "keep 4 4". For scripts they are named by
    positions, as in "reroll 1 3 5".
    """
    rows = []
    for option in odds.options:
        indexes = option.reroll_indexes
        if by_faces:
            move = (move_by_faces(dice, indexes), what_to_type(indexes))
        else:
            move = (poker_move(indexes), spaced(option.keep) or "nothing")
        payout = option.expected_payout
        rows.append((*move, f"${float(payout):.4f}", str(payout)))
    header = ("Move", "Type" if by_faces else "Keeps", "Expected payout", "Exactly")
    title = f"{spaced(dice)}: {odds.hand}, ${odds.payout}, with {counted(rerolls, 'reroll')} left"
    return Table(title, header, rows, words=(0, 1), best=0)


def payout_fields(payout: Fraction) -> dict[str, object]:
    """Return the JSON fields for an expected payout: as a number, and as an exact fraction."""
    return {"expected_payout": float(payout), "fraction": str(payout)}


def round_result(rerolls: int, odds: RoundOdds, pays: Pays, strategy: str) -> Result:
    """Return a whole round's odds in every format. Perfect play comes with a card to learn."""
    report = round_report(rerolls, odds, pays, strategy)
    record = round_record(odds, pays, strategy)
    if strategy == OPTIMAL and rerolls > 0:
        card = card_for(pays, rerolls)
        cost = odds.expected_payout - round_odds(card.reroll, rerolls, pays).expected_payout
        report += card_report(card, rerolls, cost)
        record["card"] = {"moves": card.moves, "cost": float(cost), "fraction": str(cost)}
    quiet = f"{float(odds.expected_payout):.6f}"
    return Result(text=report, json=record, csv=round_csv(odds, pays), quiet=quiet)


def house_edge(odds: RoundOdds) -> float:
    """Return the share of the stake that the player loses on average."""
    return float(1 - odds.expected_payout / STAKE)


def round_report(rerolls: int, odds: RoundOdds, pays: Pays, strategy: str) -> list[Block]:
    """Return a table of the chance of ending on each hand, and what that makes a round worth."""
    rows = [
        (hand, f"${pays.table[hand]}", chance_text(float(chance), places=3), str(chance))
        for hand, chance in odds.hands.items()
    ]
    played = "perfectly" if strategy == OPTIMAL else f"by {strategy}"
    title = f"A round with {counted(rerolls, 'reroll')}, played {played}"
    payout = odds.expected_payout
    edge = house_edge(odds)
    favours = ", so the game favours the player" if edge < 0 else ""
    return [
        Table(title, ("Hand", "Pays", "Chance", "Exactly"), rows),
        f"Expected payout: ${float(payout):.6f} ({payout}) for a ${STAKE} stake",
        f"House edge: {edge:.3%} of the stake{favours}",
        f"Standard deviation: ${deviation(odds, pays):.4f} a round",
    ]


def round_record(odds: RoundOdds, pays: Pays, strategy: str) -> dict[str, object]:
    """Return a round's odds as JSON gives them."""
    return {
        "expected_payout": float(odds.expected_payout),
        "hands": {hand: float(chance) for hand, chance in odds.hands.items()},
        "fraction": str(odds.expected_payout),
        **pays.fields,
        "strategy": strategy,
        "house_edge": house_edge(odds),
        "standard_deviation": deviation(odds, pays),
    }


def round_csv(odds: RoundOdds, pays: Pays) -> str:
    """Return a round's odds as CSV, with a row for each hand."""
    rows = [
        (hand, pays.table[hand], float(chance), float(odds.expected_payout))
        for hand, chance in odds.hands.items()
    ]
    return csv_rows(("hand", "payout", "chance", "expected_payout"), rows)


def card_report(card: Card, rerolls: int, cost: Fraction) -> list[Block]:
    """Return the strategy card, which has a move for each kind of hand, and what it costs."""
    header = ["You hold"]
    for left in range(rerolls, 0, -1):
        header.append(f"{counted(left, 'reroll')} left")
    rows = [(kind, *moves.values()) for kind, moves in card.moves.items()]
    return [
        Table("A card to learn", header, rows, words=range(len(header))),
        f"Against perfect play, the card costs ${float(cost):.6f} ({cost}) a round.",
    ]
