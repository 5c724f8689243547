"""What differs between Pig and Dice Poker, kept in a `Game` so that other code can serve both."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Generic, NamedTuple, Protocol, TypeVar

from dicegames.analysis.strategy_names import LEVELS
from dicegames.cli.output import Output
from dicegames.cli.parsing.options import refuse
from dicegames.cli.parsing.parsers import quoted_path
from dicegames.engine.game import Event, EventT, State, StateT, Step
from dicegames.engine.text import printable, quoted
from dicegames.render.review import ReviewResult
from dicegames.render.screen.streams import Stream
from dicegames.usercode.names import file_strategies

ShownEventT = TypeVar("ShownEventT", bound=Event, contravariant=True)
ShownStateT = TypeVar("ShownStateT", bound=State, contravariant=True)


class Transcript(Protocol[ShownEventT, ShownStateT]):
    """Tells a person the games of one sitting, event by event."""

    def show(self, event: ShownEventT, state: ShownStateT) -> None:
        """Tell of an event, given the state after it."""

    def recap(self, steps: Sequence[Step[ShownEventT, ShownStateT]]) -> None:
        """Tell enough of a resumed game's past steps for a person to play on."""

    def sum_up(self, state: ShownStateT) -> None:
        """Show what a person needs to know when they are offered another game."""

    def break_off(self, state: ShownStateT) -> None:
        """Take leave of a person who has quit before the game's end."""


class PlayOptions(NamedTuple):
    """What playing a game takes from the command line, since its state doesn't hold it."""

    output: Output
    coach: bool
    strategy_files: Sequence[str]


class Game(NamedTuple, Generic[EventT, StateT]):
    """All that commands need to know of a game: Pig has one of these, and so has Dice Poker."""

    name: str
    commands: Sequence[str]  # the commands that play this game; a save's first line names one
    # Seats the players, and returns the steps from a state to the end, given the dice to come.
    play_on: Callable[[StateT, Iterator[int], PlayOptions], Iterator[Step[EventT, StateT]]]
    # Makes a transcript on a stream, given whether a person plays at the keyboard.
    transcript: Callable[[Stream, bool], Transcript[EventT, StateT]]
    # Returns an event's CSV, given the state before it, the event, and the state after it.
    csv: Callable[[StateT, EventT, StateT], str]
    outcome: Callable[[StateT], str]  # returns what `-q` prints
    summary: Callable[[StateT], str]  # returns a line to know the game by, in a list
    # Reviews the steps from one seat's side, to be shown on a stream.
    review: Callable[[Sequence[Step[EventT, StateT]], int, Stream], ReviewResult]
    # Returns a game with the same settings and a new seed, about to start.
    rematch: Callable[[StateT, str], StateT]
    rematch_question: Callable[[StateT], str]  # returns the question that offers a rematch
    throws_dice: Callable[[EventT], bool]  # says whether an event is one that `--pace` waits for
    is_persons_move: Callable[[StateT], bool]
    is_reviewable: Callable[[StateT], bool] = lambda state: True


def strategy_files_for(state: State, given: Sequence[str]) -> dict[str, str]:
    """Map each strategy file of a game to the one `given` for it on the command line.

    A save may come from anyone, so it never runs code by itself. The user must name each file
    again, in order, though its folder may differ. Built-in strategies needn't be named, but may be.
    """
    saved_files = file_strategies(state.strategies)
    built_in = set(state.strategies) - set(saved_files)
    given_files = [
        name for name in dict.fromkeys(given) if name not in built_in and name not in LEVELS
    ]
    for saved, named in zip_longest(saved_files, given_files, fillvalue=""):
        if not saved:
            refuse("--opponent", f"{quoted(named)} is not in this game, and seats can't change")
        if os.path.basename(saved) != os.path.basename(printable(named)):
            cause = f"this game has {quoted_path(saved)}, and a save never runs code"
            refuse("--opponent", f"{cause}: to load it, name it again with --opponent")
    return dict(zip(saved_files, given_files, strict=True))
