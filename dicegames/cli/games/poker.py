"""Dice Poker's record."""

from collections.abc import Iterator

from dicegames.analysis.poker.strategies import poker_strategy
from dicegames.cli.game import Game, Sitting, named_again
from dicegames.cli.games.poker_person import PokerPerson
from dicegames.engine.game import has_person, play
from dicegames.engine.poker import Poker, PokerEvent, PokerPlayer, PokerStep
from dicegames.render.poker.review import poker_review
from dicegames.render.poker.views import PokerTranscript, poker_csv, poker_outcome, poker_summary
from dicegames.render.screen.streams import Stream
from dicegames.saves.poker import READER


def transcript(stream: Stream, interactive: bool) -> PokerTranscript:
    if not stream.terminal:
        return PokerTranscript(stream)
    from dicegames.render.poker.terminal import PokerOnTerminal

    return PokerOnTerminal(stream, interactive)


def play_on(state: Poker, dice: Iterator[int], sitting: Sitting) -> Iterator[PokerStep]:
    if has_person(state):
        return played_by(PokerPerson(sitting.output, sitting.coach, state.pays), state, dice)
    name = state.start.strategy
    strategy = poker_strategy(
        named_again(state, sitting.strategy_files).get(name, name), state.pays
    )
    return play(state, PokerPlayer(strategy), dice)


def played_by(person: PokerPerson, state: Poker, dice: Iterator[int]) -> Iterator[PokerStep]:
    if person.sits_down(state):
        yield from play(state, PokerPlayer(person.reroll, person.plays_again), dice)


POKER: Game[PokerEvent, Poker] = Game(
    "poker",
    ["poker"],
    READER,
    play_on,
    transcript,
    poker_csv,
    poker_outcome,
    poker_summary,
    poker_review,
)
