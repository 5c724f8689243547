"""A line as its shape, which is its words with `#` for each number, and those numbers.

Lines of one shape come from one `print`, so each of its numbers means the same thing every time.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from dicegames.marking.reading import vocabulary as words

CODES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[@-Z\\-_c])")
PICTURE = "[\u2600-\u27bf\U0001f300-\U0001faff]"
TOKEN = re.compile(rf"\d+\.\d+|\d+%|\d{{1,9}}(?=pts?\b|points?\b)|\w+|[.!?,;|()]|{PICTURE}")
SPELT = re.compile(rf"\b(a|rolled|rolls|threw)\W+({'|'.join(words.FACE_NAMES)})\b")
SMALL_DIE = re.compile(r"([⚀-⚅])(?:\W{0,3}[1-6]\b)?")
NUMBERED = re.compile(r"\b([a-z]+)(?: #?|[.#-])(\d{1,9})\b")
FACES = r"([1-6](?:(?:, ?| \+ | )[1-6])*)"
BRACKETED = rf"\[{FACES}\]"
ANNOUNCED = rf"\b(?:rolls|rolled|dice|throws)\b[^\w\[]*{FACES}\b"
IN_A_CELL = rf"(?:\S  +|\| +){FACES}(?=  | \|)"
LIST = re.compile(f"{BRACKETED}|{ANNOUNCED}|{IN_A_CELL}")
LONGEST_LINE = 1000


class Slot:
    """The place of one number in a shape, with the words of its clause on either side."""

    def __init__(self, shape: str, before: list[str], after: list[str], previous: "Slot | None"):
        self.shape, self.before, self.after, self.previous = shape, before, after, previous
        self.kind = label_kind(before, after)
        if previous and not self.kind and set(before) <= words.JOINING and shape.count("#") == 2:
            self.kind = "maybe" if previous.kind == "turn" else previous.kind  # 102 vs 88
        if "# # #" in shape and self.kind in words.PLAIN_KINDS:  # a sum, or a row of a table
            self.kind = "maybe"


def label_kind(before: list[str], after: list[str]) -> str:
    """What the words say that a number is.

    The `turn` score, a `total`, some `score`, `maybe` a score, an `other` figure, or nothing.
    """
    near, label = {*before, *after[:3]}, " ".join(before)
    if near & words.OTHER_FIGURES or re.match(words.COUNTED, " ".join(after)):
        return "other"
    numbers_a_turn = set(before[-1:]) & words.NUMBERING and not {*before} & words.SCORES
    if numbers_a_turn or not near & words.SCORES:
        return ""
    if re.search(r"\b(turn|round) (score|total|points)( is| now| so far)*$", label):
        return "score" if "s turn" in label else "turn"  # Ann's turn: score 20
    total = re.search(r"\b((new|overall|grand|game) (total|score)|total score)( is| now)*$", label)
    if total and not near & {"turn", "round"}:
        return "total"
    return "score" if len(near - words.PLAIN) <= 1 and {*before} & words.SCORES else "maybe"


class Line(NamedTuple):
    shape: str
    numbers: list[tuple[Slot, int]]


def without_codes(text: str) -> str:
    return CODES.sub("", text).replace("\xa0", " ")


def names_with_digits(lines: Iterable[str]) -> set[str]:
    """The words that, like `Player`, are only ever followed by the number of a seat."""
    following = defaultdict(set)
    for word, number in NUMBERED.findall("\n".join(lines).lower()):
        following[word].add(int(number))
    return {
        word
        for word, numbers in following.items()
        if numbers in ({1, 2}, {0, 1}) or (word == "player" and numbers <= {1, 2})
        if word not in words.NO_NAMES
    }


class LineReader(dict[str, list[Line]]):
    """Reads each text once. A list of rolls, if `lists` are wanted, becomes a line for each."""

    def __init__(self, names: set[str], lists: bool) -> None:
        self.names, self.lists = names, lists
        self.slots: dict[str, list[Slot]] = {}

    def __missing__(self, raw: str) -> list[Line]:
        text = SPELT.sub(lambda m: f"{m[1]} {words.FACE_NAMES[m[2]]}", raw[:LONGEST_LINE].lower())
        text = NUMBERED.sub(lambda m: m[1] + m[2] if m[1] in self.names else m[0], text)
        text = SMALL_DIE.sub(lambda m: f" die {ord(m[1]) - ord('⚀') + 1} ", text).replace(
            "🎲", " die "
        )
        if self.lists and (found := max(LIST.finditer(text), key=length_of, default=None)):
            start, end = found.span(found.lastindex or 0)
            faces = re.findall(r"\d", text[start:end])
            parts = [text[:start], *(f"rolled {face}" for face in faces), text[end:]]
        else:  # any list then only repeats rolls that were told one by one
            parts = [LIST.sub(lambda m: " list " if length_of(m) > 2 else m[0], text)]
        self[raw] = lines = list(map(self._line, parts))
        return lines

    def _line(self, text: str) -> Line:
        tokens = TOKEN.findall(re.sub(rf"({PICTURE})\1+", r"\1", text))
        is_number = [token.isdecimal() and len(token) < 10 for token in tokens]
        values = [int(token) for token, number in zip(tokens, is_number, strict=True) if number]
        marked = ["#" if number else token for token, number in zip(tokens, is_number, strict=True)]
        shape = re.sub(r"[.!?,;|()]( [.!?,;|()])*", ".", " ".join(marked)).strip(". ")
        if not re.search(r"\w", shape):  # then only its symbols tell it from other lines
            shape = (re.sub(r"[\w\s#.,]", "", text)[:1] + " " + shape).strip()
        if shape not in self.slots:
            self.slots[shape] = slots_of(shape)
        return Line(shape, list(zip(self.slots[shape], values, strict=True)))


def length_of(listed: re.Match[str]) -> int:
    return len(listed[listed.lastindex or 0])


def slots_of(shape: str) -> list[Slot]:
    slots: list[Slot] = []
    stretches = shape.split("#")
    for ahead, behind in pairwise(stretches):
        clauses = [clause.split() for clause in ahead.split(".")]
        before = clauses[-1]
        if set(before) <= words.FILLERS and clauses[1:]:  # Rolling... a 4
            before = clauses[-2] + before
        if slots and not clauses[1:] and before[1:] and before[0] in words.UNITS:
            before = before[1:]  # the last number's
        after = behind.partition(".")[0].split()
        if len(slots) < len(stretches) - 2 and "." not in behind:  # these label the next number
            after = [word for word in after[:2] if word in words.UNITS | words.OTHER_FIGURES]
        slots.append(Slot(shape, before, after, slots[-1] if slots else None))
    return slots
