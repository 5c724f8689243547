"""The words of a game of Pig, which are the assignment's."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dicegames.analysis.strategy_names import LEVELS, strategy_of_level
from dicegames.engine.pig import End, Pig, PigEvent, Start, Turn
from dicegames.engine.rules import CLASSIC, Rules
from dicegames.engine.text import listed
from dicegames.render.words import Punctuation, rolled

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
    """One line of a game's transcript. A terminal styles it by its kind and its seat."""

    kind: Kind
    seat: int  # whom it is about, or 0 if it is about nobody
    text: str


def pig_lines(event: PigEvent, state: Pig, punctuation: Punctuation) -> Iterator[TranscriptLine]:
    """Yield the lines that tell of an event, given the state after it."""
    if event.event == "roll":
        yield TranscriptLine("roll", event.player, rolled(event.faces, punctuation))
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
    if not state.rolls:  # No die has been rolled in this turn, so a turn may be about to start.
        yield from turn_opening(state, punctuation)


def welcome(state: Pig) -> Iterator[TranscriptLine]:
    """Yield a game's first lines, which name any unusual rules and the people who are playing."""
    if state.rules is not CLASSIC:
        yield TranscriptLine("rules", 0, f"Rules: {state.rules.name}. {state.rules.description}")
    if state.has_person:
        yield TranscriptLine("welcome", 0, you_are(state))


def people(state: Pig) -> list[str]:
    """Return the names of the seats that people take."""
    return [seat.name for seat in state.start.seats if seat.is_person]


def you_are(state: Pig) -> str:
    return f"You are {listed(people(state))}."


def turn_opening(state: Pig, punctuation: Punctuation) -> Iterator[TranscriptLine]:
    """Yield every score and whose turn it is, if a turn is on and there are several seats."""
    if state.phase == "turn" and len(state.scores) > 1:
        yield from score_lines(state, punctuation)
        yield whose_turn(state, punctuation)


def score_lines(state: Pig, punctuation: Punctuation) -> Iterator[TranscriptLine]:
    """Yield a line for each seat's score."""
    for index, seat in enumerate(state.start.seats):
        text = f"{seat.name}{punctuation.apostrophe}s score: {state.scores[index]}"
        yield TranscriptLine("score", index, text)


def whose_turn(state: Pig, punctuation: Punctuation) -> TranscriptLine:
    apostrophe = punctuation.apostrophe
    text = f"It{apostrophe}s {state.seat.name}{apostrophe}s turn"
    return TranscriptLine("turn", state.player, text)


def turn_summary(turn: Turn, start: Start) -> Iterator[TranscriptLine]:
    """Yield what a turn scored. The assignment words it differently for a player who is alone."""
    if len(turn.scores) > 1:
        yield TranscriptLine("banked", turn.player, f"Total turn score = {turn.turn_score}")
        return
    yield TranscriptLine("banked", 0, f"Turn score = {turn.turn_score}")
    if start.score_given or not start.one_turn:
        yield TranscriptLine("total", 0, f"New total score = {turn.scores[0]}")


def ending(end: End, start: Start) -> Iterator[TranscriptLine]:
    """Yield the final score and the winner, unless the player was alone."""
    if len(end.scores) > 1 and end.winner is not None:
        scores = " vs ".join(map(str, end.scores))
        yield TranscriptLine("final", end.winner, f"Final score: {scores}")
        yield TranscriptLine("winner", end.winner, f"{start.seats[end.winner].name} wins!")


def match_score(state: Pig) -> str:
    """Return how many games of the match each seat has won, as in "Games won: Ann 2, Bob 1"."""
    seats = zip(state.start.seats, state.games_won, strict=True)
    wins = [f"{seat.name} {games}" for seat, games in seats]
    return f"Games won: {', '.join(wins)}"


def strategy_for_people(strategy: str, rules: Rules) -> str:
    """Return "easy", "medium" or "hard" if a strategy is one of those, and otherwise its name."""
    for level in LEVELS:
        if strategy_of_level(level, rules) == strategy:
            return level
    return strategy


def aim_of_game(goal: int) -> str:
    """Return the part of the instructions that holds under any rules."""
    return f"Play to {goal}. Roll to build up a turn's points, and hold to bank them."


def how_to_play(rules: Rules, goal: int) -> str:
    return f"{aim_of_game(goal)} {rules.description}"
