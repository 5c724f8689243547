"""Dice Poker's events as programs and saves get them, with the fields of their JSON.

Those fields must never change. Only the start differs from the engine's own events.
"""

from typing import Literal, NamedTuple

from dicegames.engine import poker


class Start(NamedTuple):
    """The start of a game."""

    game: str
    seed: str | None
    bankroll: int
    strategy: str
    max_rounds: int | None
    pays: dict[str, int]  # only those that differ from the assignment's
    event: Literal["start"] = "start"


PokerEvent = Start | poker.Deal | poker.Reroll | poker.Payout | poker.End


def public_event(event: poker.PokerEvent) -> PokerEvent:
    """Return one of the engine's events in its public form."""
    if event.event != "start":
        return event
    pays = dict(event.pays.changes)
    return Start(event.command, event.seed, event.bankroll, event.strategy, event.max_rounds, pays)
