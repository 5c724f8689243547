"""The one loop that plays every game.

A game's state is a frozen value. It names its next event, asking a player or the dice when it
must, and that event makes the next state. So a game is its start and its events, and nothing else.
"""

from collections.abc import Iterator
from typing import Protocol, Self, TypeVar

HUMAN = "human"  # the strategy of a seat whose choices a person makes

PlayersT = TypeVar("PlayersT", contravariant=True)
EventT = TypeVar("EventT")


class State(Protocol[PlayersT, EventT]):
    @property
    def over(self) -> bool: ...

    def next_event(self, players: PlayersT, dice: Iterator[int]) -> EventT: ...

    def after(self, event: EventT) -> Self: ...


def play(
    state: State[PlayersT, EventT], players: PlayersT, dice: Iterator[int]
) -> Iterator[EventT]:
    """Yield each event from `state` to the end. Nobody is asked before the last one is taken."""
    while not state.over:
        event = state.next_event(players, dice)
        yield event
        state = state.after(event)
