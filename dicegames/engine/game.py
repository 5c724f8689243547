"""The one loop that plays every game.

A game's state is a frozen value. It names its next event, asking a player or the dice when it
must, and that event makes the next state. So a game is its start and its events, and nothing else.
"""

from collections.abc import Iterator
from typing import Protocol, Self, TypeVar, cast

HUMAN = "human"  # the strategy of a seat whose choices a person makes
OPTIMAL = "optimal"


class Event(Protocol):
    @property
    def event(self) -> str: ...

    def _asdict(self) -> dict[str, object]: ...


class Start(Event, Protocol):
    @property
    def game(self) -> str: ...

    @property
    def seed(self) -> str | None: ...


class State(Protocol):
    """All that is asked of a game by code that serves both."""

    @property
    def start(self) -> Start: ...

    @property
    def strategies(self) -> tuple[str, ...]:
        """By seat."""

    @property
    def over(self) -> bool:
        """Nothing more happens in this sitting."""

    @property
    def progress(self) -> float: ...

    def reopened(self) -> Self:
        """The state for another sitting, which is still over if the game is finished."""


EventT = TypeVar("EventT", bound=Event)
StateT = TypeVar("StateT", bound=State)
NextT = TypeVar("NextT", bound=State, covariant=True)
PlayersT = TypeVar("PlayersT", contravariant=True)

Step = tuple[EventT, StateT]  # an event, and the state after it


class Playable(State, Protocol[PlayersT, EventT, NextT]):
    def next_event(self, players: PlayersT, dice: Iterator[int]) -> EventT: ...

    def after(self, event: EventT) -> NextT: ...


def play(
    state: Playable[PlayersT, EventT, StateT], players: PlayersT, dice: Iterator[int]
) -> Iterator[Step[EventT, StateT]]:
    """Yield each step from `state` to the end. Nobody is asked before the last one is taken."""
    while not state.over:
        event = state.next_event(players, dice)
        yield event, (after := state.after(event))
        state = cast("Playable[PlayersT, EventT, StateT]", after)


def is_finished(state: State) -> bool:
    return state.reopened().over


def has_person(state: State) -> bool:
    return HUMAN in state.strategies
