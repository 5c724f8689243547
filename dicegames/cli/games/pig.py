"""Pig's record."""

import os
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from dicegames.analysis.pig.review import is_reviewable
from dicegames.analysis.pig.strategies import pig_strategy
from dicegames.cli.game import Game, Sitting
from dicegames.cli.games.pig_person import PigPerson
from dicegames.cli.options import refuse
from dicegames.engine.game import HUMAN, play
from dicegames.engine.pig import SEATS_OF_GAME, Pig, PigEvent, PigStep
from dicegames.engine.text import printable, quoted
from dicegames.render.pig.review import pig_review
from dicegames.render.pig.views import PigTranscript, pig_csv, pig_outcome, pig_summary
from dicegames.render.screen.streams import Stream
from dicegames.saves.pig import READER
from dicegames.usercode.names import file_strategies


def transcript(stream: Stream) -> PigTranscript:
    if not stream.terminal:
        return PigTranscript(stream)
    from dicegames.render.pig.terminal import PigOnTerminal

    return PigOnTerminal(stream)


def play_on(state: Pig, dice: Iterator[int], sitting: Sitting) -> Iterator[PigStep]:
    seated, files = state.strategies, named_again(state, sitting.strategy_files)
    person = PigPerson(sitting.output, sitting.coach, len(seated))
    computers = {
        name: pig_strategy(files.get(name, name), len(seated), state.start.goal)
        for name in dict.fromkeys(seated)
        if name != HUMAN
    }
    return play(state, [computers.get(name, person) for name in seated], dice)


def named_again(state: Pig, given: Sequence[str]) -> dict[str, str]:
    """For each strategy file in the save, the one on the command line. Its folder may differ."""
    wanted = file_strategies(state.strategies)
    built_in = set(state.strategies) - set(wanted)
    offered = [name for name in dict.fromkeys(given) if name not in built_in]
    for saved, named in zip_longest(wanted, offered, fillvalue=""):
        if not saved:
            refuse("--opponent", f"{quoted(named)} is not in this game, and seats can't change")
        if os.path.basename(saved) != os.path.basename(printable(named)):
            cause = f"this game has {quoted(saved, 200)}, and a save never runs code"
            refuse("--opponent", f"{cause}: to load it, name it again with --opponent")
    return dict(zip(wanted, offered, strict=True))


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
