"""The words of a game of Pig, which are the assignment's."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dicegames.engine.game import HUMAN
from dicegames.engine.pig import PIG_OUT, End, Pig, PigEvent, Start, Turn
from dicegames.render.screen.streams import Marks
from dicegames.render.words import listed, rolled

Kind = Literal["welcome", "score", "turn", "roll", "pig-out", "banked", "total", "final", "winner"]


class Line(NamedTuple):
    kind: Kind
    seat: int
    text: str


def pig_lines(event: PigEvent, game: Pig, marks: Marks) -> Iterator[Line]:
    """What to say of an event, given the game after it."""
    if event.event == "roll":
        yield Line("roll", event.player, rolled(event.face, marks))
        if event.face == PIG_OUT:
            yield Line("pig-out", event.player, "Pigged out!")
    elif event.event == "start":
        yield from welcome(event)
    elif event.event == "turn":
        yield from turn_summary(event, game.start)
    elif event.event == "end":
        yield from ending(event, game.start)
    if not game.rolls:
        yield from turn_opening(game, marks)


def welcome(start: Start) -> Iterator[Line]:
    if people := [seat.name for seat in start.players if seat.strategy == HUMAN]:
        yield Line("welcome", 0, f"You are {listed(people)}.")


def turn_opening(game: Pig, marks: Marks) -> Iterator[Line]:
    if game.phase == "turn" and len(game.scores) > 1:
        s = f"{marks.apostrophe}s"
        for seat, (name, _) in enumerate(game.start.players):
            yield Line("score", seat, f"{name}{s} score: {game.scores[seat]}")
        yield Line("turn", game.player, f"It{s} {game.seat.name}{s} turn")


def turn_summary(turn: Turn, start: Start) -> Iterator[Line]:
    if len(turn.scores) > 1:
        yield Line("banked", turn.player, f"Total turn score = {turn.turn_score}")
        return
    yield Line("banked", 0, f"Turn score = {turn.turn_score}")
    if start.game == "pig-solo" or start.score_given:
        yield Line("total", 0, f"New total score = {turn.scores[0]}")


def ending(end: End, start: Start) -> Iterator[Line]:
    if len(end.scores) > 1 and end.winner is not None:
        yield Line("final", end.winner, f"Final score: {' vs '.join(map(str, end.scores))}")
        yield Line("winner", end.winner, f"{start.players[end.winner].name} wins!")
