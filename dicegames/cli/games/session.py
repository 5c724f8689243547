"""The one place where a game is run: its events are saved, paced and shown here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Generic

import typer

from dicegames.cli.asking.prompts import prompter_of
from dicegames.cli.games.game import Game, Transcript
from dicegames.cli.output import Output
from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.dice_source import DiceSource, report_picked_seed
from dicegames.cli.parsing.options import MORE, OptionGroup, option
from dicegames.engine.dice import DiceStream, random_seed
from dicegames.engine.game import EventT, StateT, Step, is_finished
from dicegames.render.screen.outlet import at_keyboard
from dicegames.tasks.progress import report_progress

if TYPE_CHECKING:
    from dicegames.cli.games.saver import Saver

EVENTS_PER_REPORT = 256  # Reporting progress after every event would slow the game.

SAVE = option("--save FILE", "Save the game in this new file.", parsers.path, group=MORE)
COACH = option("--coach", "After a mistake, say what it cost.")
PACE = option(
    "--pace SECONDS",
    "The wait before each computer roll, on a terminal.",
    parsers.seconds,
    default=0.4,
    group=MORE,
)
WATCHING_PACE = option(
    "--pace SECONDS",
    "The wait before each roll, on a terminal.",
    parsers.seconds,
    default=0,
    group=MORE,
)

# Returns the steps from a state to the end of the game, given the dice to come.
PlayOn = Callable[[StateT, Iterator[int]], Iterable[Step[EventT, StateT]]]


class Session(Generic[EventT, StateT]):
    """One sitting: a game and its rematches. With `live=False`, a saved game is only retold."""

    def __init__(
        self,
        game: Game[EventT, StateT],
        state: StateT,
        output: Output,
        pace: float = 0,
        live: bool = True,
    ) -> None:
        self.game = game
        self.state = state  # This is the state after the last event that was shown.
        self.output = output
        self.with_person = live and state.has_person
        self.transcript: Transcript[EventT, StateT] | None = None
        # A person needs the transcript to play, even while the output is data.
        if output.format == "text" or self.with_person:
            interactive = self.with_person and at_keyboard()
            self.transcript = game.transcript(output.talk, interactive)
        self.pace = pace if self.transcript and output.talk.is_terminal else 0

    def advance(self, event: EventT, state: StateT) -> None:
        """Move on to the state after an event, and print the event if the output is data."""
        # `Output.show_event` would need both JSON and CSV, and making both would slow a long game.
        if self.output.format == "json":
            from dicegames.saves.records import json_of_event  # here, so that text starts sooner

            self.output.stream.line(json_of_event(event))
        elif self.output.format == "csv":
            self.output.stream.write(self.game.csv(self.state, event, state))
        self.state = state

    def catch_up(self, steps: Sequence[Step[EventT, StateT]]) -> None:
        """Show a resumed game's past: all of it as data, or just the last turn or hand as text."""
        for event, state in steps:
            self.advance(event, state)
        self.state = self.state.reopened()  # A poker player who left early goes on to a new deal.
        if self.transcript:
            self.transcript.recap(steps)

    def run(
        self,
        steps: Iterable[Step[EventT, StateT]],
        saver: "Saver | None" = None,
        is_seed_picked: bool = False,
    ) -> None:
        """Run one game. However it ends, tell of its save, and of a seed that we picked."""
        try:
            for count, (event, state) in enumerate(steps, 1):
                self.show_step(event, state, saver)
                if count % EVENTS_PER_REPORT == 0 and not self.with_person:
                    report_progress("Playing", state.progress)
            if self.state.over:
                self.output.show_outcome(self.game.outcome(self.state))
        except typer.Exit:  # The person has answered q.
            if self.transcript:
                self.transcript.break_off(self.state)
            raise
        finally:
            self.output.screen.settle()
            if is_seed_picked:
                report_picked_seed(self.state.start.seed, self.output.screen)
            if saver:
                saver.close(self.game, self.state)

    def show_step(self, event: EventT, state: StateT, saver: "Saver | None") -> None:
        """Save one step and show it. Pause for `--pace` before a throw, unless a person made it."""
        if self.pace and self.game.throws_dice(event):
            is_own_throw = self.with_person and self.game.is_persons_move(state)
            if not is_own_throw:
                self.output.screen.pause(self.pace)
        if saver:
            saver.save(event)
        if self.transcript:
            self.transcript.show(event, state)
        self.advance(event, state)
        if self.with_person:
            self.output.stream.flush()

    def run_new(
        self, steps: Iterable[Step[EventT, StateT]], save: str | None, is_seed_picked: bool
    ) -> None:
        """Run a game from its start. It is saved on request, or if a person is at the keyboard."""
        saver = None
        if save is not None or (self.with_person and at_keyboard()):
            from dicegames.cli.games.saver import (
                start_saving,  # here, so that other games start sooner
            )

            saver = start_saving(self.game.name, save, self.output.screen)
        self.run(steps, saver, is_seed_picked)

    @property
    def has_finished_at_terminal(self) -> bool:
        """Whether a person at a terminal has played the game to an end that can't be resumed."""
        output = self.output
        is_at_terminal = output.format == "text" and at_keyboard() and output.talk.is_terminal
        return self.with_person and is_at_terminal and is_finished(self.state)

    def offer_rematches(self, play_on: PlayOn[StateT, EventT]) -> None:
        """After a finished game, let a person at a terminal play on with fresh dice."""
        while self.transcript and self.has_finished_at_terminal:
            seed = random_seed()
            rematch = self.game.rematch(self.state, seed)
            self.transcript.sum_up(self.state)
            question = self.game.rematch_question(rematch)
            if not prompter_of(self.output).confirm(question, default=False):
                return
            self.state = rematch
            self.run_new(play_on(rematch, DiceStream(seed)), save=None, is_seed_picked=True)


class NewGame(OptionGroup):
    """The options of any command that starts a game: its save, its dice and its output."""

    def __init__(self, *, save: str | None = SAVE, source: DiceSource, output: Output) -> None:
        self.save = save
        self.source = source
        self.output = output
        # Someone who chose the dice or the save has asked for just one game.
        self.offers_rematches = source.is_random and save is None

    def run(
        self,
        game: Game[EventT, StateT],
        state: StateT,
        play_on: PlayOn[StateT, EventT],
        pace: float = 0,
    ) -> Session[EventT, StateT]:
        """Run a game from its start, and then any rematches. Return the finished sitting."""
        session = Session(game, state, self.output, pace)
        session.run_new(play_on(state, self.source.dice()), self.save, self.source.is_random)
        if self.offers_rematches:
            session.offer_rematches(play_on)
        return session
