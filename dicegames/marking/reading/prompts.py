"""What a prompt asks for, and which keys might answer it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from dicegames.marking.reading.vocabulary import HOLDING, ROLLING

HOLD = rf"(?:\b(?:{HOLDING})\b|[\])](?:old|tay|top|ank))"
OPTIONS = r"(?:oll|again|\bor\b|[/\[(]|\bto\b|(?<!the bank)\?)"
ROLL_AGAIN = r"(?:roll|throw|go)\w* again|keep (?:going|rolling)|^\W*more\W|another roll"
KINDS = {
    "again": r"play\w* (?:\w+ )?again|(?:another|new|one more) (?:game|match)|rematch|replay",
    "setting": r"\A(?!.* or ).*(?:hold at|threshold|hold (?:value|limit))",
    "choice": rf"(?s)\A(?=.*{HOLD}).*{OPTIONS}|\br\W+(?:or\W+)?h\b|{ROLL_AGAIN}",
    "name": r"\bname|who are you|call you",
    "pause": r"\benter\W+(?:key )?(?:to|for|when)\b|any key",
    "number": r"score|points|total|how many|number|trials|count|\bn\b\W*$",
    "enter": r"(?:press|hit|push|tap)\W+(?:the )?(?:enter|return)|\Wenter\W*$",
}
YES_OR_NO = r"\by(?:es)?\W+(?:or\W+)?no?\b|\]es|\)es"
OFFERED = r"""[\[("'<](\w{1,6})[\])"'>]|(?<![\w'’])(\w)(?![\w'’])|\b(\w+)/|/(\w+)\b"""
USUAL_KEYS = "r h, roll hold, y n, n y, 1 2, 2 1, yes no, no yes, R H, Y N, N Y, 1 0, 0 1, r s"
MOST_KEYS = 24


class Keys(NamedTuple):
    roll: str
    hold: str


@lru_cache(maxsize=1024)
def kind_of(prompt: str) -> str:
    text = prompt.lower()
    kind = next((kind for kind, pattern in KINDS.items() if re.search(pattern, text)), "")
    return "pause" if kind == "enter" else kind


def question_of(lines: Sequence[str]) -> str:
    """The last line that says anything, with the menu above it if it doesn't say enough."""
    said = [line for line in lines if line.strip()]
    if not said or (kind_of(said[-1]) and not re.match(r"\W*\w\W+\w+\W*$", said[-1])):
        return "".join(said[-1:])
    return "\n".join(said[-4:]) if len(said[-1].split()) < 5 else said[-1]


def offered_keys(question: str) -> list[str]:
    return ["".join(found) for found in re.findall(OFFERED, question)]


def stated_keys(question: str) -> Keys | None:
    """The keys, if the question leaves no doubt of them."""
    text = question.lower()
    if re.search(YES_OR_NO, text):
        asked = re.split(r"[.!,\n]", text.rpartition("?")[0] or text)[-1]
        rolls, holds = (bool(re.search(words, asked)) for words in (ROLLING, HOLDING))
        return None if rolls == holds else Keys("y", "n") if rolls else Keys("n", "y")
    offered = offered_keys(text)
    return Keys("r", "h") if {"r", "h"} <= set(offered) else None


def likely_keys(question: str, source: str) -> list[Keys]:
    """Best first. A pair that would contradict the question is never tried."""
    offered = offered_keys(question)
    offered += [""] * bool(re.search(r"(?i)enter|return", question))
    written = re.findall(r"""["'](\w{0,6})["']""", source)
    usual = [Keys(*pair.split()) for pair in USUAL_KEYS.split(", ")]
    known = list(dict.fromkeys([*map(str.lower, offered), *offered, *written]))[:12]
    pairs = [*usual, *map(Keys._make, permutations(known, 2))]
    stated = stated_keys(question)

    def unlikelihood(keys: Keys) -> int:
        in_question = sum(key.lower() in map(str.lower, offered) for key in keys)
        return (
            -9 * (keys == stated)
            - in_question
            - sum(key in written for key in keys)
            - (keys in usual)
        )

    wrong = [Keys("h", "r"), *([Keys(stated.hold, stated.roll)] if stated else [])]
    sound = [
        keys
        for keys in dict.fromkeys(pairs)
        if keys.roll.lower() != keys.hold.lower()
        and not any(
            keys.roll[:1].lower() == bad.roll or keys.hold[:1].lower() == bad.hold for bad in wrong
        )
    ]
    return sorted(sound, key=unlikelihood)[:MOST_KEYS]
