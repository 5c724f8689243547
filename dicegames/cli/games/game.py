"""What sets one game apart from the other. Code that serves both asks this record."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Generic, NamedTuple, Protocol, TypeVar

from dicegames.analysis.strategy_names import LEVELS
from dicegames.cli.options import Output, refuse
from dicegames.engine.game import Event, EventT, State, StateT, Step
from dicegames.engine.text import printable, quoted
from dicegames.render.data import Result
from dicegames.render.screen.streams import Stream
from dicegames.saves.reading import Reader
from dicegames.usercode.names import file_strategies

ShownEventT = TypeVar("ShownEventT", bound=Event, contravariant=True)
ShownStateT = TypeVar("ShownStateT", bound=State, contravariant=True)


class Transcript(Protocol[ShownEventT, ShownStateT]):
    def show(self, event: ShownEventT, state: ShownStateT) -> None:
        """Tell of an event, given the state after it."""

    def recap(self, steps: Sequence[Step[ShownEventT, ShownStateT]]) -> None:
        """Tell enough of these for a person to play on."""


class PlayOptions(NamedTuple):
    """What a resumed game takes from the command line, since a save doesn't hold it."""

    output: Output
    coach: bool
    strategy_files: Sequence[str]


class Game(NamedTuple, Generic[EventT, StateT]):
    name: str
    commands: Sequence[str]  # which a save's start gives as its `game`
    reader: Reader[EventT, StateT]
    play_on: Callable[[StateT, Iterator[int], PlayOptions], Iterator[Step[EventT, StateT]]]
    transcript: Callable[[Stream, bool], Transcript[EventT, StateT]]  # True if played at a keyboard
    csv: Callable[[StateT, EventT, StateT], str]  # from an event, and the states around it
    outcome: Callable[[StateT], str]  # what `-q` prints
    summary: Callable[[StateT], str]  # to know it by, in a list
    review: Callable[[Sequence[Step[EventT, StateT]], int, Stream], Result]  # from a seat's side
    is_reviewable: Callable[[StateT], bool] = lambda state: True
    is_paced: Callable[[EventT, StateT], bool] = lambda event, state: False


def strategy_files_for(state: State, given: Sequence[str]) -> dict[str, str]:
    """For each strategy file in the save, the one on the command line. Its folder may differ."""
    wanted = file_strategies(state.strategies)
    built_in = set(state.strategies) - set(wanted)
    offered = [name for name in dict.fromkeys(given) if name not in {*built_in, *LEVELS}]
    for saved, named in zip_longest(wanted, offered, fillvalue=""):
        if not saved:
            refuse("--opponent", f"{quoted(named)} is not in this game, and seats can't change")
        if os.path.basename(saved) != os.path.basename(printable(named)):
            cause = f"this game has {quoted(saved, 200)}, and a save never runs code"
            refuse("--opponent", f"{cause}: to load it, name it again with --opponent")
    return dict(zip(wanted, offered, strict=True))
