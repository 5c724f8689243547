"""The one place where a game is run: its events are saved, paced and shown here."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic

from dicegames.cli import parsers
from dicegames.cli.games.game import Game
from dicegames.cli.options import MORE, DiceSource, OptionGroup, Output, option
from dicegames.cli.prompts import prompter_of
from dicegames.cli.saver import Saver, start_saving
from dicegames.engine.dice import random_seed
from dicegames.engine.game import EventT, StateT, Step, is_finished
from dicegames.render.screen.outlet import at_keyboard
from dicegames.saves.records import json_of_event
from dicegames.tasks.progress import report_progress

SAVE = option("--save FILE", "Save the game in this new file.", parsers.path, group=MORE)
COACH = option("--coach", "After a mistake, say what it cost.")
PACE = option(
    "--pace SECONDS",
    "The wait before each computer roll, on a terminal.",
    parsers.seconds,
    0.4,
    MORE,
)


class Session(Generic[EventT, StateT]):
    def __init__(
        self, game: Game[EventT, StateT], state: StateT, output: Output, live: bool = True
    ) -> None:
        self.game, self.state, self.output = game, state, output
        self.with_person = live and state.has_person
        self.watched = self.with_person and output.talk.terminal  # and so needs time to follow
        told = output.format == "text" or self.with_person
        interactive = self.with_person and at_keyboard()
        self.transcript = game.transcript(output.talk, interactive) if told else None

    def show_data(self, event: EventT, state: StateT) -> None:
        if self.output.format == "json":
            self.output.stream.line(json_of_event(event))
        elif self.output.format == "csv":
            self.output.stream.write(self.game.csv(self.state, event, state))
        self.state = state

    def catch_up(self, steps: Sequence[Step[EventT, StateT]]) -> None:
        """Data gets the whole game so far. A person gets just the turn or hand in progress."""
        for step in steps:
            self.show_data(*step)
        self.state = self.state.reopened()
        if self.transcript:
            self.transcript.recap(steps)

    def run(
        self, steps: Iterable[Step[EventT, StateT]], pace: float = 0, saver: Saver | None = None
    ) -> None:
        for count, (event, state) in enumerate(steps):
            if self.watched and self.game.is_paced(event, state):
                time.sleep(pace)
            if saver:
                saver.keep(event)
            if self.transcript:
                self.transcript.show(event, state)
            self.show_data(event, state)
            if self.with_person:
                self.output.stream.flush()
            elif count % 256 == 255:
                report_progress("Playing", state.progress)
        if self.output.format == "quiet" and self.state.over:
            self.output.stream.line(self.game.outcome(self.state))


class NewGame(OptionGroup):
    def __init__(self, *, save: str | None = SAVE, source: DiceSource, output: Output) -> None:
        self.save, self.source, self.output = save, source, output
        self.finished = False

    def rematches(self) -> Iterator[None]:
        """Once, and then as often as a person at a terminal likes, each time with fresh dice."""
        yield
        casual = self.source.picked and self.save is None and self.output.format == "text"
        while self.finished and casual and at_keyboard() and self.output.talk.watched:
            if not prompter_of(self.output).confirm("Rematch?", default=False):
                return
            self.source.seed = random_seed()
            yield

    def run(
        self,
        game: Game[EventT, StateT],
        state: StateT,
        steps: Iterable[Step[EventT, StateT]],
        pace: float = 0,
    ) -> None:
        session, saver = Session(game, state, self.output), None
        if self.save is not None or (state.has_person and at_keyboard()):
            saver = start_saving(game.name, self.save, self.output.screen)
        try:
            session.run(steps, pace, saver)
            self.finished = is_finished(session.state) and state.has_person
        finally:
            self.output.screen.settle()
            self.source.report_seed()
            if saver:
                saver.close(game, session.state)
