"""The words of a game of Pig, which are the assignment's."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dicegames.analysis.strategy_names import LEVELS, strategy_of_level
from dicegames.engine.pig import End, Pig, PigEvent, Start, Turn
from dicegames.engine.rules import CLASSIC, Rules
from dicegames.engine.text import listed
from dicegames.render.words import Marks, rolled

ASK_SCORE = "Enter current score:"

Kind = Literal[
    "rules",
    "welcome",
    "wipe",
    "score",
    "turn",
    "roll",
    "pig-out",
    "banked",
    "total",
    "final",
    "winner",
]


class TranscriptLine(NamedTuple):
    kind: Kind
    seat: int
    text: str


def pig_lines(event: PigEvent, state: Pig, marks: Marks) -> Iterator[TranscriptLine]:
    """What to say of an event, given the state after it."""
    if event.event == "roll":
        yield TranscriptLine("roll", event.player, rolled(event.faces, marks))
        if state.pigged_out:
            yield TranscriptLine("pig-out", event.player, "Pigged out!")
        if state.wiped:
            yield TranscriptLine("wipe", event.player, "Score wiped!")
    elif event.event == "start":
        yield from welcome(state)
    elif event.event == "turn":
        yield from turn_summary(event, state.start)
    elif event.event == "end":
        yield from ending(event, state.start)
    if not state.rolls:
        yield from turn_opening(state, marks)


def welcome(state: Pig) -> Iterator[TranscriptLine]:
    start = state.start
    if state.rules is not CLASSIC:
        yield TranscriptLine("rules", 0, f"Rules: {state.rules.name}. {state.rules.description}")
    if people := [seat.name for seat in start.seats if seat.is_person]:
        yield TranscriptLine("welcome", 0, f"You are {listed(people)}.")


def turn_opening(state: Pig, marks: Marks) -> Iterator[TranscriptLine]:
    if state.phase == "turn" and len(state.scores) > 1:
        s = f"{marks.apostrophe}s"
        for number, seat in enumerate(state.start.seats):
            yield TranscriptLine("score", number, f"{seat.name}{s} score: {state.scores[number]}")
        yield TranscriptLine("turn", state.player, f"It{s} {state.seat.name}{s} turn")


def turn_summary(turn: Turn, start: Start) -> Iterator[TranscriptLine]:
    if len(turn.scores) > 1:
        yield TranscriptLine("banked", turn.player, f"Total turn score = {turn.turn_score}")
        return
    yield TranscriptLine("banked", 0, f"Turn score = {turn.turn_score}")
    if start.score_given or not start.one_turn:
        yield TranscriptLine("total", 0, f"New total score = {turn.scores[0]}")


def ending(end: End, start: Start) -> Iterator[TranscriptLine]:
    if len(end.scores) > 1 and end.winner is not None:
        yield TranscriptLine(
            "final", end.winner, f"Final score: {' vs '.join(map(str, end.scores))}"
        )
        yield TranscriptLine("winner", end.winner, f"{start.seats[end.winner].name} wins!")


def strategy_for_people(strategy: str, rules: Rules) -> str:
    """The name that a player knows a strategy by: easy, medium or hard if it is one of those."""
    for level in LEVELS:
        if strategy_of_level(level, rules) == strategy:
            return level
    return strategy


def how_to_play(rules: Rules, goal: int) -> str:
    aim = f"Play to {goal}. Roll to build up a turn's points, and hold to bank them."
    return f"{aim} {rules.description}"
