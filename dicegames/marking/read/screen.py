"""A run's output as a screen would show it, split wherever the program rolled or read an answer.

A *draw* is one random number that the student's program took.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from dicegames.marking.observations import RollOrHold
from dicegames.marking.run.plan import AskedQuestion, Die, Draw, Run

# A terminal's escape codes: for colour and the cursor, for a window's title, and the short ones.
CODES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[@-Z\\-_c])")
MEANINGS: dict[str, Literal["roll", "hold"]] = {"roll": "roll", "hold": "hold"}
PROMPT_LINES = 6  # A question's prompt may take up this many lines.


class Piece(NamedTuple):
    """A line, or the part of one that was printed between two draws or questions."""

    text: str
    line: int  # This is an index into the screen's lines.
    choice: RollOrHold | None = None  # This choice was asked at the end of the piece.


class RunScreen(NamedTuple):
    """All that one run showed."""

    lines: list[str]  # These include the answers that were typed.
    draws: list[Draw]  # The output is cut at each of these draws.
    parts: list[list[Piece]]  # One part comes before the first draw, and one after each.

    @property
    def pieces(self) -> list[Piece]:
        """The pieces of all the parts, in order."""
        return [piece for part in self.parts for piece in part]


def without_codes(text: str) -> str:
    """Return text without the codes that colour it or move the cursor."""
    return CODES.sub("", text).replace("\xa0", " ")


def lines_in(output: bytes) -> list[str]:
    """Return the lines of some output. After a carriage return, a line is written over."""
    text = without_codes(output.decode(errors="replace"))
    if "\r" not in text:
        return text.split("\n")
    return [line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n")]


def screen_of(run: Run, die: Die | None = None) -> RunScreen:
    """Return a run's screen. Given a `die`, start a new part at each draw that rolls the die."""
    screen = RunScreen(lines=[""], draws=[], parts=[[]])
    done = 0  # This many bytes of the output are on the screen.
    for event in events_of(run, die):
        add_output(screen, run.output[done : event.offset])
        done = event.offset
        if isinstance(event, AskedQuestion):
            add_answer(screen, event)
        else:
            screen.draws.append(event)
            screen.parts.append([])
    add_output(screen, run.output[done:])
    if len(screen.lines) > 1 and not screen.lines[-1]:
        screen.lines.pop()
    return screen


def events_of(run: Run, die: Die | None) -> list[Draw | AskedQuestion]:
    """Return a run's questions and the draws of its die, in the order that they came."""
    # Each event is timed by how many draws were made before it.
    timed: list[tuple[int, Draw | AskedQuestion]] = [
        (question.draws, question) for question in run.questions
    ]
    for draws_before, draw in enumerate(run.draws):
        if die and die.is_rolled_by(draw.site, draw.sides):
            timed.append((draws_before, draw))
    # A question comes before a draw with the same time, and the stable sort keeps that order.
    timed.sort(key=lambda pair: pair[0])
    return [event for _, event in timed]


def add_output(screen: RunScreen, output: bytes) -> None:
    """Add some output to a screen, carrying on from the end of the screen's last line."""
    for count, text in enumerate(lines_in(output)):
        if count > 0:
            screen.lines.append("")
        if text:
            screen.lines[-1] += text
            screen.parts[-1].append(Piece(text, len(screen.lines) - 1))


def add_answer(screen: RunScreen, question: AskedQuestion) -> None:
    """Add a typed answer to a screen, and end the line, as Enter does."""
    line = len(screen.lines) - 1
    if question.meaning in MEANINGS:
        choice = RollOrHold(MEANINGS[question.meaning], question.typed, line)
        pieces = screen.parts[-1]
        prompt = ""
        if pieces and pieces[-1].line == line:  # That piece is the prompt, and gets the choice.
            prompt = pieces.pop().text
        pieces.append(Piece(prompt, line, choice))
    screen.lines[-1] += question.typed
    screen.lines.append("")


def lines_before(run: Run, question: AskedQuestion) -> Sequence[str]:
    """Return the last few lines that were printed between the previous question and `question`."""
    start = max((each.offset for each in run.questions if each.offset < question.offset), default=0)
    lines = lines_in(run.output[start : question.offset])
    return [line for line in lines if line.strip()][-PROMPT_LINES:]
