"""A file that holds one run, with its prompts and any answers that were echoed."""

import re

from dicegames.engine.text import encoding_of
from dicegames.marking.reading.lines import without_codes
from dicegames.marking.reading.prompts import HOLD, kind_of, stated_keys
from dicegames.marking.verdicts import Answer, Run

LONGEST_PROMPT = 500
KEYS_AND_MARKS = r"(?:\s*(?:[\[(][^\])]{1,12}[\])]|y(?:es)?/no?\b))?[?:>»→\])\s]*+"
BOTH_OPTIONS = re.compile(rf"(?i).*?(?:oll\b.*?{HOLD}|{HOLD}.*?oll\b|\br(?:/| or )h\b)")
MEANINGS = {"r": "roll", "roll": "roll", "h": "hold", "hold": "hold"}


def run_of(data: bytes) -> Run:
    text = without_codes(data.decode(encoding_of(data), "replace"))
    lines: list[str] = []
    numbers, answers = [], {}
    for number, rest in enumerate(re.split(r"\r*\n|\r", text.rstrip()), 1):
        while found := prompt_in(rest):
            answers[len(lines)] = answer_to(found["asked"], found["typed"] or "")
            lines.append(found["asked"])
            numbers.append(number)
            if not (rest := found["next"]):
                break
        else:
            lines.append(rest)
            numbers.append(number)
    given = [answer.typed for answer in answers.values() if answer.meaning == "number"]
    return Run(lines, numbers, answers, int(given[0]) if given else None, ending="unknown")


def prompt_in(line: str) -> re.Match[str] | None:
    """A prompt has no line end, so what follows it may be the answer, or else the next line."""
    if len(line) > LONGEST_PROMPT:
        return None
    ends = (
        end.end() for end in re.finditer(r"[?:>)\]]|\.\.\.", line) if is_question(line[: end.end()])
    )
    options = BOTH_OPTIONS.match(line)
    if not (end := next(ends, options and options.end())):
        return None
    return re.fullmatch(
        rf"(?P<asked>.{{{end}}}{KEYS_AND_MARKS})(?:(?P<typed>\w{{0,6}})\s*|(?P<next>.*))", line
    )


def is_question(text: str) -> bool:
    kind, lower = kind_of(text), text.lower()
    if text.count("(") + text.count("[") > text.count(")") + text.count("]"):
        return False
    if kind == "choice":
        offers = re.search(r"\bor\b|/|\b(?:enter|type|press)\b", lower)
        return bool(text.endswith("?") or (offers and text.endswith((":", ">"))))
    asks = text.endswith("?") or (
        text.endswith((":", ">", "...")) and re.search(r"\b(?:enter|type|input|press)\b", lower)
    )
    return bool(kind and asks)


def answer_to(asked: str, typed: str) -> Answer:
    kind, keys, key = kind_of(asked), stated_keys(asked), typed.lower()
    if kind != "choice" and not BOTH_OPTIONS.match(asked):
        return Answer(typed, "number" if kind == "number" and typed.isdecimal() else "other")
    meanings = MEANINGS | ({keys.roll: "roll", keys.hold: "hold"} if keys else {})
    return Answer(typed, meanings.get(key, "choice"))
