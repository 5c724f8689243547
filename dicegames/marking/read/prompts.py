"""What a student's prompt seems to ask for, and which *keys* (answers to type) it offers.

For example, "Roll or hold? (r/h)" has the topic "choice", and offers the keys "r" and "h".
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dicegames.marking.read.vocabulary import HOLDING, ROLLING

HOLD = rf"(?:\b(?:{HOLDING})\b|[\])](?:old|tay|top|ank))"  # The second part matches "[h]old".
# A sign that holding is offered as an option, as in "Hold?", and not reported, as in "I hold".
OPTIONS = r"(?:oll|again|\bor\b|[/\[(]|\bto\b|(?<!the bank)\?)"
ROLL_AGAIN = r"(?:roll|throw|go)\w* again|keep (?:going|rolling)|^\W*more\W|another roll"
YES_OR_NO = r"\by(?:es)?\W+(?:or\W+)?no?\b|\]es|\)es"
# Each topic that a prompt may ask about, with its pattern. The first pattern that matches counts.
TOPICS = (
    ("another game", r"play\w* (?:\w+ )?again|(?:another|new|one more) (?:game|match)|rematch"),
    ("choice", rf"(?s)\A(?=.*{HOLD}).*{OPTIONS}|\br\W+(?:or\W+)?h\b|{ROLL_AGAIN}"),
    ("name", r"\bname|who are you|call you"),
    ("pause", r"\benter\W+(?:key )?(?:to|for|when)\b|any key"),
    ("who starts", r"(?:go|goes|play|plays|start|starts|roll) first|who (?:\w+ )?(?:start|begin)"),
    ("yes or no", YES_OR_NO),
    ("number", r"score|points|total|how many|number|trials|count|\bn\b\W*$"),
    ("pause", r"(?:press|hit|push|tap)\W+(?:the )?(?:enter|return)|\Wenter\W*$"),
)
# A key in brackets or quotes, a lone letter or digit, or a word beside a slash.
OFFERED = r"""[\[("'<](\w{1,6})[\])"'>]|(?<![\w'’])(\w)(?![\w'’])|\b(\w+)/|/(\w+)\b"""
# A key just before its meaning, as in "1) Roll", "'r' to roll" or "h = hold".
KEY_FOR = r"(?<![\w'’])\W?(\w)\W{{1,4}}(?:(?:to|for) )?(?:{})\b"
# The Enter key by itself, as in "press Enter", "Enter to roll" or "enter nothing".
ENTER_KEY = (
    r"(?:press|hit|push|tap|just)\W+(?:the )?(?:enter|return)\b|\b(?:nothing|blank|empty)\b"
    r"|\b(?:enter|return)\W*(?:key\W*)?(?:to |for |=|rolls|holds)|[\[(<](?:enter|return)[\])>]"
)
OTHER_KEY = "zzz"  # No program has this for a key, so it stands for "any other key".
KEYS_IN_WORDS = {"": ENTER_KEY, OTHER_KEY: r"\bany ?(?:thing|other|key)\b"}
MENU_LINES = 4  # A menu has a heading, two options and the prompt.
MIN_WORDS_OF_A_WHOLE_PROMPT = 5  # A shorter prompt, such as ">", may rely on a menu above.


class OfferedKeys(NamedTuple):
    roll: str
    hold: str


def prompt_in(lines: Sequence[str]) -> str:
    """Return the last line as the prompt, with the lines above if it says too little alone."""
    if not lines:
        return ""
    last = lines[-1]
    # A line of a menu is a key and one word, such as "2) Hold".
    is_menu_item = re.match(r"\W*\w\W+\w+\W*$", last)
    is_long = len(last.split()) >= MIN_WORDS_OF_A_WHOLE_PROMPT
    says_enough = is_long or (topic_of(last) and not is_menu_item)
    return last if says_enough else "\n".join(lines[-MENU_LINES:])


def topic_of(prompt: str) -> str:
    """Return one of the `TOPICS`, or "" if the words suggest none."""
    for topic, pattern in TOPICS:
        if re.search(pattern, prompt.lower()):
            return topic
    return ""


def asks_for_score(prompt: str) -> bool:
    return bool(re.search(r"(?i)score|points|total", prompt))


def offers_to_hold(prompt: str) -> bool:
    """Return whether a prompt is a choice that speaks of holding, unlike "Roll again?"."""
    return topic_of(prompt) == "choice" and bool(re.search(HOLD, prompt.lower()))


def offered_keys(prompt: str) -> list[str]:
    """Return whatever in a prompt looks like something to type."""
    return ["".join(groups) for groups in re.findall(OFFERED, prompt)]


def stated_keys(prompt: str) -> OfferedKeys | None:
    """Return the keys that roll and hold, in lower case, if the prompt leaves no doubt of them."""
    text = prompt.lower()
    if topic_of(text) == "another game":
        return None
    if re.search(YES_OR_NO, text):
        return keys_of_yes_or_no(text)
    if {"r", "h"} <= set(offered_keys(text)):
        return OfferedKeys("r", "h")
    if {"roll", "hold"} <= set(offered_keys(text)):
        return OfferedKeys("roll", "hold")
    return keys_of_menu(text)


def keys_of_menu(text: str) -> OfferedKeys | None:
    """Return the keys of a menu such as "1) roll 2) hold", if it gives just one for each."""
    roll_keys = re.findall(KEY_FOR.format("roll|throw"), text)
    hold_keys = re.findall(KEY_FOR.format(HOLDING), text)
    if len(roll_keys) != 1 or len(hold_keys) != 1:
        return None
    keys = OfferedKeys(roll_keys[0], hold_keys[0])
    are_same_kind = keys.roll.isdigit() == keys.hold.isdigit()  # If not, the digit may be a score.
    return keys if are_same_kind and keys.roll != keys.hold else None


def keys_of_yes_or_no(text: str) -> OfferedKeys | None:
    """Return the keys of a question such as "Roll again? (y/n)", if a yes has a plain meaning."""
    before_question_mark = text.rpartition("?")[0] or text
    asked = re.split(r"[.!,\n]", before_question_mark)[-1]  # Only the last clause is the question.
    rolls, holds = bool(re.search(ROLLING, asked)), bool(re.search(HOLDING, asked))
    if rolls == holds or re.search(r"\bnot\b|n['’]t\b", asked):
        return None
    return OfferedKeys("y", "n") if rolls else OfferedKeys("n", "y")


def shows_key(text: str, key: str) -> bool:
    """Return whether a text shows a key as a word by itself. The key "" is Enter."""
    word = rf"(?<![\w'’]){re.escape(key)}(?!\w|['’]\w)|['’]{re.escape(key)}['’]"
    return bool(re.search(KEYS_IN_WORDS.get(key, word), text, re.IGNORECASE))


def meanings_given(text: str, keys: Sequence[str]) -> list[tuple[str, str]]:
    """Return each of these keys that a clause of the text gives a meaning to, with that meaning.

    >>> meanings_given("Press Enter to roll, or type s to stop", ["", "s", "x"])
    [('', 'roll'), ('s', 'hold')]
    """
    meanings = []
    for clause in re.split(r"[,.;!?/|\n]|\bor\b|\band\b|  ", text.lower()):
        words = re.sub(r"[][()]", "", clause)  # "[r]oll" becomes "roll".
        rolls = bool(re.search(rf"\b(?:{ROLLING})s?\b", words))
        holds = bool(re.search(rf"\b(?:{HOLDING})s?\b", words))
        if rolls != holds:
            meanings += [
                (key, "roll" if rolls else "hold") for key in keys if shows_key(clause, key)
            ]
    return meanings
