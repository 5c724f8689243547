"""What sets one game apart from the other. Code that serves both asks this record."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from dicegames.cli.options import Output
from dicegames.engine.game import Event, EventT, State, StateT, Step
from dicegames.render.data import Result
from dicegames.render.screen.streams import Stream
from dicegames.saves.reading import Reader

ShownEventT = TypeVar("ShownEventT", bound=Event, contravariant=True)
ShownStateT = TypeVar("ShownStateT", bound=State, contravariant=True)


class Transcript(Protocol[ShownEventT, ShownStateT]):
    def show(self, event: ShownEventT, state: ShownStateT) -> None:
        """Tell of an event, given the state after it."""

    def recap(self, steps: Sequence[Step[ShownEventT, ShownStateT]]) -> None:
        """Tell enough of these for a person to play on."""


class Sitting(NamedTuple):
    """What a resumed game takes from the command line, since a save doesn't hold it."""

    output: Output
    coach: bool
    strategy_files: Sequence[str]


class Game(NamedTuple, Generic[EventT, StateT]):
    name: str
    commands: Sequence[str]  # which a save's start gives as its `game`
    reader: Reader[EventT, StateT]
    play_on: Callable[[StateT, Iterator[int], Sitting], Iterator[Step[EventT, StateT]]]
    transcript: Callable[[Stream], Transcript[EventT, StateT]]
    csv: Callable[[StateT, EventT, StateT], str]  # from an event, and the states around it
    outcome: Callable[[StateT], str]  # what `-q` prints
    summary: Callable[[StateT], str]  # to know it by, in a list
    review: Callable[[Sequence[Step[EventT, StateT]], int, Stream], Result]  # from a seat's side
    is_reviewable: Callable[[StateT], bool] = lambda state: True
    is_paced: Callable[[EventT, StateT], bool] = lambda event, state: False
