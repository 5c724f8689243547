"""The one place where a game is run: its events are saved, paced and shown here."""

import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Generic

from dicegames.cli import parsers
from dicegames.cli.dice_source import DiceSource
from dicegames.cli.games.game import Game, Transcript
from dicegames.cli.options import MORE, OptionGroup, option
from dicegames.cli.output import Output
from dicegames.cli.prompts import prompter_of
from dicegames.engine.dice import random_seed
from dicegames.engine.game import EventT, StateT, Step, is_finished
from dicegames.render.screen.outlet import at_keyboard
from dicegames.tasks.progress import report_progress

if TYPE_CHECKING:
    from dicegames.cli.saver import Saver

EVENTS_PER_REPORT = 256  # of progress, which would slow the game if it came after every event

SAVE = option("--save FILE", "Save the game in this new file.", parsers.path, group=MORE)
COACH = option("--coach", "After a mistake, say what it cost.")
PACE = option(
    "--pace SECONDS",
    "The wait before each computer roll, on a terminal.",
    parsers.seconds,
    default=0.4,
    group=MORE,
)


class Session(Generic[EventT, StateT]):
    """One game being played, or being replayed if it isn't `live`."""

    def __init__(
        self, game: Game[EventT, StateT], state: StateT, output: Output, live: bool = True
    ) -> None:
        self.game = game
        self.state = state  # after the last event that was shown
        self.output = output
        self.with_person = live and state.has_person
        self.pauses = self.with_person and output.talk.can_draw  # to give them time to follow
        self.transcript: Transcript[EventT, StateT] | None = None
        # A person needs the transcript to play, even while the output is data.
        if output.format == "text" or self.with_person:
            interactive = self.with_person and at_keyboard()
            self.transcript = game.transcript(output.talk, interactive)

    def advance(self, event: EventT, state: StateT) -> None:
        """Move on to the state after an event, and print the event if the output is data."""
        # `Output.show_event` needs both forms, and making both would slow a long game.
        if self.output.format == "json":
            from dicegames.saves.records import json_of_event  # here, so that text starts sooner

            self.output.stream.line(json_of_event(event))
        elif self.output.format == "csv":
            self.output.stream.write(self.game.csv(self.state, event, state))
        self.state = state

    def catch_up(self, steps: Sequence[Step[EventT, StateT]]) -> None:
        """Show a resumed game's past: as data all of it, and to a person just the turn or hand."""
        for event, state in steps:
            self.advance(event, state)
        self.state = self.state.reopened()
        if self.transcript:
            self.transcript.recap(steps)

    def run(
        self, steps: Iterable[Step[EventT, StateT]], pace: float = 0, saver: "Saver | None" = None
    ) -> None:
        """Save and show each step as it comes. A person gets `pace` seconds to follow each roll."""
        for count, (event, state) in enumerate(steps, 1):
            if self.pauses and self.game.is_paced(event, state):
                time.sleep(pace)
            if saver:
                saver.save(event)
            if self.transcript:
                self.transcript.show(event, state)
            self.advance(event, state)
            if self.with_person:
                self.output.stream.flush()
            elif count % EVENTS_PER_REPORT == 0:
                report_progress("Playing", state.progress)
        if self.state.over:
            self.output.show_outcome(self.game.outcome(self.state))


class NewGame(OptionGroup):
    """The options of any command that starts a game: its save, its dice and its output."""

    def __init__(self, *, save: str | None = SAVE, source: DiceSource, output: Output) -> None:
        self.save = save
        self.source = source
        self.output = output
        self.person_finished = False  # a person played the last game to its end

    def wants_rematch(self) -> bool:
        """Offer a person at a terminal another game, and pick fresh dice if they accept."""
        # Someone who chose the dice, the save or a format for data has asked for just one game.
        is_casual = self.source.is_random and self.save is None and self.output.format == "text"
        if not (
            self.person_finished and is_casual and at_keyboard() and self.output.talk.is_terminal
        ):
            return False
        if not prompter_of(self.output).confirm("Rematch?", default=False):
            return False
        self.source.seed = random_seed()
        return True

    def run(
        self,
        game: Game[EventT, StateT],
        state: StateT,
        steps: Iterable[Step[EventT, StateT]],
        pace: float = 0,
    ) -> None:
        """Run a game from its start. It is saved on request, or if a person is at the keyboard."""
        session = Session(game, state, self.output)
        saver = None
        if self.save is not None or (state.has_person and at_keyboard()):
            from dicegames.cli.saver import start_saving  # here, so that other games start sooner

            saver = start_saving(game.name, self.save, self.output.screen)
        try:
            session.run(steps, pace, saver)
            self.person_finished = is_finished(session.state) and state.has_person
        finally:
            self.output.screen.settle()
            self.source.report_seed()
            if saver:
                saver.close(game, session.state)
