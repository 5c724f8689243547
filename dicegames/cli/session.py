"""The one place where a game is run: its events are saved, paced and shown here."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from dicegames.analysis.progress import report
from dicegames.cli import parsers
from dicegames.cli.options import DiceSource, Output, option
from dicegames.engine.game import HUMAN, play
from dicegames.engine.pig import Pig
from dicegames.engine.poker import Poker
from dicegames.render.game_views import View, answer, data_views, transcript
from dicegames.render.screen.streams import at_keyboard

if TYPE_CHECKING:
    from dicegames.cli.keeper import Keeper

DEFAULT_PACE = 0.4

SaveTo = Annotated[str | None, option("--save FILE", "Save the game in this new file.")]
Coach = Annotated[bool, option("--coach", "After a mistake, say what it cost.")]
Pace = Annotated[
    float,
    option(
        "--pace SECONDS",
        f"The wait before each computer roll, on a terminal: 0 to 5. Default: {DEFAULT_PACE}.",
        parsers.seconds,
    ),
]


class Session:
    def __init__(self, game: Pig | Poker, output: Output, live: bool = True) -> None:
        self.game: Any = game
        self.output = output
        self.with_person = live and game.has_person
        self.data_views = data_views(game, output.stream, output.format)
        told = output.format == "text" or self.with_person
        self.transcripts = [transcript(game, output.talk)] if told else []
        self.views: list[View] = [*self.transcripts, *self.data_views]

    @property
    def watched(self) -> bool:
        """Whether a person is following the game on a terminal, and so needs time to."""
        return self.with_person and self.output.talk.terminal

    def show(self, event: object, game: Pig | Poker) -> None:
        for view in self.views:
            view.show(event, game)

    def catch_up(self, steps: Iterator[tuple[Any, Pig | Poker]]) -> None:
        """Data gets the whole game so far. A person gets just the turn or hand in progress."""
        scene = self.game
        recent: list[tuple[Any, Pig | Poker]] = []
        for event, game in steps:
            for view in self.data_views:
                view.show(event, game)
            if event.event == "deal":
                recent = []
            recent.append((event, game))
            if event.event in ("start", "toss", "turn", "end"):
                scene, recent = game, []
            self.game = game.reopened()
        for told in self.transcripts:
            told.recap(scene)
            for event, game in recent:
                told.show(event, game)

    def run(
        self, players: object, dice: Iterator[int], pace: float, keeper: "Keeper | None"
    ) -> None:
        for count, event in enumerate(play(self.game, players, dice)):
            if self.watched and event.event == "roll" and self.game.seat.strategy != HUMAN:
                time.sleep(pace)
            if keeper:
                keeper.keep(event)
            self.game = self.game.after(event)
            self.show(event, self.game)
            if self.with_person:
                self.output.stream.flush()
            elif count % 256 == 255:
                report("Playing", self.game.progress)
        self.conclude()

    def conclude(self) -> None:
        if self.output.format == "quiet" and self.game.over:
            self.output.stream.line(answer(self.game))


def play_game(
    game: Pig | Poker,
    players: object,
    source: DiceSource,
    output: Output,
    save: str | None,
    pace: float = 0,
) -> None:
    session, keeper = Session(game, output), None
    if save is not None or (game.has_person and at_keyboard()):
        from dicegames.cli.keeper import start_saving

        keeper = start_saving(game, save, output.screen)
    try:
        session.run(players, source.row(), pace, keeper)
    finally:
        source.report_seed()
        if keeper:
            keeper.close(session.game)
