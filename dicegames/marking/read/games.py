"""Helpers for both ways of reading a game: from known dice (`dealt.py`) or text (`printed.py`).

A *screen* is all that one run showed, and a *piece* is a line of a screen, or a part of a line.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from dicegames.marking.observations import GameRun, Number, Remark, SeenRoll
from dicegames.marking.read.lines import Line, LineReader
from dicegames.marking.read.screen import Piece, RunScreen
from dicegames.marking.run.plan import Run

# A game "ended" by itself, was "left" when it offered another game, or else was "cut" short.
ENDINGS: dict[str, Literal["ended", "left"]] = {"done": "ended", "left": "left"}


def reader_for(screens: Iterable[RunScreen]) -> LineReader:
    """Return a reader for the lines of these screens, which all come from one program."""
    return LineReader({piece.text for screen in screens for piece in screen.pieces})


def game_of(run: Run, screen: RunScreen, rolls: Sequence[SeenRoll]) -> GameRun:
    """Return a run's game. `rolls[0]` is no real roll, but holds the output before the first."""
    return GameRun(
        screen.lines, rolls[0], rolls[1:], run.plan.number, ENDINGS.get(run.ending, "cut")
    )


def add_piece(roll: SeenRoll, piece: Piece, line: Line | None) -> None:
    """Record that a piece followed a roll. The words of a roll-or-hold prompt are left out."""
    if piece.choice:
        roll.choices.append(piece.choice)
    if line is None:  # The piece is blank.
        return
    if not piece.choice:
        roll.remarks.append(Remark(line.template, piece.line))
    for field, value in zip(line.template.fields, line.values, strict=True):
        roll.numbers.append(Number(field, value, piece.line))
