"""The stand-in who answers a program's prompts, inside the child process."""

import random
import re
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from dicegames.marking.reading.prompts import HOLD, YES_OR_NO, kind_of, question_of
from dicegames.marking.verdicts import Answer

NAMES = ("Ann", "Bob")
HOLD_CHANCES = (0.2, 0.35, 0.5)  # by run, so that turns are long and short
SETTINGS = {"hold|thresh": "20", "goal|target|win|play to": "100", "players": "2", "games": "1"}
GUESSES = ("1", "", "h", "heads", "y", "r", "yes")


class Script(NamedTuple):
    """What a run is to be given."""

    number: int | None = None  # a score or a count
    as_argument: bool = False
    alone: bool = False  # nobody plays, so "roll again?" offers another run
    keys: tuple[str, str] | None = None  # to roll and to hold, in a game that a person plays
    roll_lines: Sequence[str] = ()  # masked, so that it can tell when a turn is under way


def masked(line: str) -> str:
    return re.sub(r"\d+", "#", line.strip())


class StandIn:
    def __init__(self, script: Script, seed: int) -> None:
        self.script, self.roll_lines = script, set(script.roll_lines)
        self.chance, self.hold_chance = random.Random(seed), HOLD_CHANCES[seed % len(HOLD_CHANCES)]
        self.names, self.guesses = cycle(NAMES), cycle(GUESSES)
        self.rolls = 0  # since the last choice
        self.last_choice, self.last_question, self.playing = "", "", False

    def answer(self, lines: list[str]) -> Answer | None:
        """Given the lines since the last answer. None means that the program has finished."""
        text = question_of(lines).lower()
        kind, keys = kind_of(text), self.script.keys
        self.rolls += sum(masked(line) in self.roll_lines for line in lines)
        self.playing |= bool(self.rolls) or kind == "choice"
        if kind == "again" or (
            kind == "choice" and self.script.alone and not re.search(HOLD, text)
        ):
            return None
        enter_rolls = kind == "pause" and keys and not keys[0] and "roll" in text
        if keys and (enter_rolls or (self.playing and kind not in ("pause", "name"))):
            return self.choose(*keys)
        if kind == "choice":
            return Answer("y" if re.search(YES_OR_NO, text) else "r", "choice")
        return self.aside(kind, text)

    def aside(self, kind: str, text: str) -> Answer:
        """The answer to anything but roll or hold."""
        if kind in ("name", "pause"):
            return Answer(next(self.names) if kind == "name" else "", "other")
        if re.search(YES_OR_NO, text):
            return Answer("y", "guess")
        setting = next((value for asked, value in SETTINGS.items() if re.search(asked, text)), "")
        if self.script.number is not None and kind != "setting":
            return Answer(str(self.script.number), "number")
        if kind in ("number", "setting") and text != self.last_question:
            self.last_question = text
            return Answer(setting or "50", "guess")
        return Answer(next(self.guesses), "guess")

    def choose(self, roll_key: str, hold_key: str) -> Answer:
        """It holds only in the thick of a turn, since holding before a roll may not be offered."""
        under_way = self.last_choice == "roll" and self.rolls == 1
        holds = under_way and self.chance.random() < self.hold_chance
        self.last_choice, self.rolls = "hold" if holds else "roll", 0
        return Answer(hold_key if holds else roll_key, self.last_choice)
