"""The loop that plays either game.

A game's state is a frozen value. It names its next event, asking a player or the dice when it
must, and that event makes the next state. So a game is its start and its events, and nothing else.
"""

from collections.abc import Iterator
from typing import Protocol, Self, TypeVar, cast


class Event(Protocol):
    """One thing that happened in a game. Every event is a named tuple."""

    @property
    def event(self) -> str:
        """The kind of event, such as "roll"."""

    def _asdict(self) -> dict[str, object]: ...


class Start(Event, Protocol):
    """The first event of either game."""

    @property
    def command(self) -> str:
        """The command that plays this kind of game, such as "pig-cvc"."""

    @property
    def seed(self) -> str | None:
        """The seed of the dice, or None if they were supplied."""


class State(Protocol):
    """All that is asked of a game by code that serves both."""

    @property
    def start(self) -> Start: ...

    @property
    def strategies(self) -> tuple[str, ...]:
        """The name of each seat's strategy."""

    @property
    def has_person(self) -> bool:
        """Whether a person plays any seat."""

    @property
    def over(self) -> bool:
        """Whether nothing more happens until the game is reopened."""

    @property
    def progress(self) -> float:
        """How near the game is to its end, from 0 to about 1."""

    def reopened(self) -> Self:
        """Return the state to resume from. It is still over if the game is finished for good."""


EventT = TypeVar("EventT", bound=Event)
StateT = TypeVar("StateT", bound=State)
NextT = TypeVar("NextT", bound=State, covariant=True)
PlayersT = TypeVar("PlayersT", contravariant=True)

Step = tuple[EventT, StateT]  # an event, and the state after it


class Playable(State, Protocol[PlayersT, EventT, NextT]):
    """A state with its game's own types of players, events and states, for the type checker."""

    def next_event(self, players: PlayersT, dice: Iterator[int]) -> EventT: ...

    def after(self, event: EventT) -> NextT: ...


def play(
    state: Playable[PlayersT, EventT, StateT], players: PlayersT, dice: Iterator[int]
) -> Iterator[Step[EventT, StateT]]:
    """Yield each event from `state` to the end of the game, with the state after it.

    A player is asked for a choice only once the caller has taken the step before it.
    """
    while not state.over:
        event = state.next_event(players, dice)
        next_state = state.after(event)
        yield event, next_state
        state = cast("Playable[PlayersT, EventT, StateT]", next_state)


def is_finished(state: State) -> bool:
    """Return whether the game is over for good, so that it can't be resumed."""
    return state.reopened().over
