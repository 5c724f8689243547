"""Reading a *transcript*: a text file with the output of one run, and perhaps the typed answers."""

import re
from typing import Literal, NamedTuple

from dicegames.engine.text import encoding_of
from dicegames.marking.observations import RollOrHold
from dicegames.marking.read.lines import MAX_CHARACTERS_READ
from dicegames.marking.read.prompts import HOLD, stated_keys, topic_of
from dicegames.marking.read.screen import Piece, RunScreen, without_codes

# What may trail after a question: a hint such as "(r/h)" or "y/n", then punctuation and spaces.
END_OF_PROMPT = r"(?:\s*(?:[\[(][^\])]{1,12}[\])]|y(?:es)?/no?\b))?[?:>»→\])\s]*+"
# The words for rolling and holding in either order, or "r/h". "oll" also matches "[r]oll".
BOTH_OPTIONS = re.compile(rf"(?i).*?(?:oll\b.*?{HOLD}|{HOLD}.*?oll\b|\br(?:/| or )h\b)")
ANSWER = re.compile(r"\w{0,6}\s*")
MEANINGS: dict[str, Literal["roll", "hold"]] = {
    "r": "roll",
    "roll": "roll",
    "h": "hold",
    "hold": "hold",
}


class TranscriptFile(NamedTuple):
    screen: RunScreen
    asks_for_number: bool
    number: int | None  # This is the number that was typed, if it is shown.


def read_transcript(data: bytes) -> TranscriptFile:
    """Return the transcript in a file's bytes."""
    text = without_codes(data.decode(encoding_of(data), "replace"))
    lines = re.split(r"\r*\n|\r", text.rstrip())
    pieces = []
    numbers = []  # This gathers what was typed at each prompt for a number.
    for index, line in enumerate(lines):
        for text, typed in split_at_prompts(line):
            if typed is None:
                pieces.append(Piece(text, index))
            elif topic_of(text) == "choice" or BOTH_OPTIONS.match(text):
                pieces.append(Piece(text, index, RollOrHold(meaning_of(typed, text), typed, index)))
            elif topic_of(text) == "number":
                numbers.append(typed)
    number = int(numbers[0]) if numbers and numbers[0].isdecimal() else None
    return TranscriptFile(RunScreen(lines, [], [pieces]), bool(numbers), number)


def split_at_prompts(line: str) -> list[tuple[str, str | None]]:
    """Return a line's parts. A prompt is paired with its typed answer, and other text with None.

    A prompt has no line end, so its answer follows on the same line: "Roll or hold? r". If answers
    were piped in and aren't shown, the next output follows instead: "Roll or hold? rolled a 4".
    """
    parts: list[tuple[str, str | None]] = []
    end = end_of_prompt(line)
    while end:
        prompt, line = line[:end], line[end:]
        if ANSWER.fullmatch(line):
            return [*parts, (prompt, line.strip())]
        parts.append((prompt, ""))
        end = end_of_prompt(line)
    return [*parts, (line, None)]


def end_of_prompt(line: str) -> int | None:
    """Return the length of the prompt at the start of a line, or None if there is no prompt."""
    if len(line) > MAX_CHARACTERS_READ:
        return None
    ends = [found.end() for found in re.finditer(r"[?:>)\]]|\.\.\.", line)]
    end = next((end for end in ends if is_question(line[:end])), None)
    if end is None:
        options = BOTH_OPTIONS.match(line)
        if options is None:
            return None
        end = options.end()
    tail = re.match(END_OF_PROMPT, line[end:])
    return end + len(tail[0]) if tail else end


def is_question(text: str) -> bool:
    """Return whether a text is a whole prompt on a known topic, such as "Enter your score:"."""
    has_open_bracket = text.count("(") + text.count("[") > text.count(")") + text.count("]")
    if has_open_bracket:
        return False
    topic = topic_of(text)
    if text.endswith("?"):
        return bool(topic)
    tells_to_type = re.search(r"(?i)\b(?:enter|type|input|press)\b", text)
    offers_options = topic == "choice" and re.search(r"(?i)\bor\b|/", text)
    return bool(topic and text.endswith((":", ">", "...")) and (tells_to_type or offers_options))


def meaning_of(typed: str, prompt: str) -> Literal["roll", "hold"] | None:
    """Return what an answer to a roll-or-hold prompt meant, or None if that can't be told."""
    keys, key = stated_keys(prompt), typed.lower()
    if keys and key in keys:
        return "roll" if key == keys.roll else "hold"
    return MEANINGS.get(key)
