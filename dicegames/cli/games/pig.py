"""Pig's record."""

from collections.abc import Iterator

from dicegames.analysis.pig.review import is_reviewable
from dicegames.analysis.pig.strategies import pig_strategy
from dicegames.cli.game import Game, Sitting, named_again
from dicegames.cli.games.pig_person import PigPerson
from dicegames.engine.game import HUMAN, play
from dicegames.engine.pig import SEATS_OF_GAME, Pig, PigEvent, PigStep
from dicegames.render.pig.review import pig_review
from dicegames.render.pig.views import PigTranscript, pig_csv, pig_outcome, pig_summary
from dicegames.render.screen.streams import Stream
from dicegames.saves.pig import READER


def transcript(stream: Stream, interactive: bool) -> PigTranscript:
    if not stream.terminal:
        return PigTranscript(stream)
    from dicegames.render.pig.terminal import PigOnTerminal

    return PigOnTerminal(stream, interactive)


def play_on(state: Pig, dice: Iterator[int], sitting: Sitting) -> Iterator[PigStep]:
    seated, files = state.strategies, named_again(state, sitting.strategy_files)
    person = PigPerson(sitting.output, sitting.coach, len(seated))
    computers = {
        name: pig_strategy(files.get(name, name), len(seated), state.start.goal, state.rules)
        for name in dict.fromkeys(seated)
        if name != HUMAN
    }
    return play(state, [computers.get(name, person) for name in seated], dice)


PIG: Game[PigEvent, Pig] = Game(
    "pig",
    tuple(SEATS_OF_GAME),
    READER,
    play_on,
    transcript,
    pig_csv,
    pig_outcome,
    pig_summary,
    pig_review,
    is_reviewable,
    is_paced=lambda event, state: event.event == "roll" and state.seat.strategy != HUMAN,
)
