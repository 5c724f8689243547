"""Dice Poker's events as programs and saves get them. Their names and fields must never change.

Programs unpack these tuples, so a game with other pays has a start of its own in place of an extra
field. The other events are the engine's own.
"""

from typing import Literal, NamedTuple

from dicegames.engine import poker


class Start(NamedTuple):
    """The start of a game with the assignment's pays."""

    game: str
    seed: str | None
    bankroll: int
    strategy: str
    max_rounds: int | None
    event: Literal["start"] = "start"


class HouseStart(NamedTuple):
    """The start of a game with other pays, which it lists."""

    game: str
    seed: str | None
    bankroll: int
    strategy: str
    max_rounds: int | None
    pays: dict[str, int]
    event: Literal["start"] = "start"


PokerEvent = Start | HouseStart | poker.Deal | poker.Reroll | poker.Payout | poker.End


def public_event(event: poker.PokerEvent) -> PokerEvent:
    """Return one of the engine's events in its public form."""
    if event.event != "start":
        return event
    setup = (event.command, event.seed, event.bankroll, event.strategy, event.max_rounds)
    if event.pays.changes:
        return HouseStart(*setup, dict(event.pays.changes))
    return Start(*setup)
