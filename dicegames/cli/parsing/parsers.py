"""What people type, as values. A `ValueError` quotes the text and says what would be accepted."""

import glob
import os
import re
from collections.abc import Callable

from dicegames.engine.text import listed, quoted

MAX_PACE = 5  # seconds
MAX_GAMES = 10**9
PLAIN_NUMBER = r"[0-9]+(_[0-9]+)*|[1-9][0-9]{0,2}(,[0-9]{3})+"  # 100000, 100_000 or 100,000
SCIENTIFIC_NUMBER = r"([0-9]+)(?:\.([0-9]+))?[eE]\+?([0-9]{1,2})"  # 1e5 or 2.5e+6
DECIMAL_NUMBER = r"[0-9]+\.?[0-9]*|\.[0-9]+"  # 2, 0.4 or .4
LONGEST_NUMBER = 100  # characters: past every limit, and well within what `int` will read
BIG_NUMBER = 100_000  # where one this big is allowed, the error shows the ways to write it
LONGEST_QUOTED_PATH = 200
FACES_ADVICE = 'give faces from 1 to 6, such as "5 6 6 4"'


def whole_number(text: str) -> int | None:
    """Return the number that is written as `100000`, `100_000`, `100,000` or `1e5`, or else None.

    `1.000` and `1,5` give None, since they mean different things in different countries.
    """
    text = text.removeprefix("+")
    if len(text) > LONGEST_NUMBER:
        return None
    if re.fullmatch(PLAIN_NUMBER, text):
        return int(text.replace(",", ""))
    match = re.fullmatch(SCIENTIFIC_NUMBER, text)
    if not match:
        return None
    # A float would round, so 2.5e6 is worked out in integers, as 25 × 10**6 / 10**1.
    before_point, after_point, exponent = match.groups(default="")
    scaled = int(before_point + after_point) * 10 ** int(exponent)
    number, remainder = divmod(scaled, 10 ** len(after_point))
    return int(number) if remainder == 0 else None


def whole(low: int, high: int) -> Callable[[str], int]:
    """Return a parser of the whole numbers from `low` to `high`."""

    def parse(text: str) -> int:
        text = text.strip()
        number = whole_number(text)
        if number is None or not low <= number <= high:
            forms = " (such as 100000, 100_000, 100,000 or 1e5)" if high >= BIG_NUMBER else ""
            raise ValueError(f"{quoted(text)} is not a whole number from {low} to {high:,}{forms}")
        return number

    return parse


def seconds(text: str) -> float:
    """Parse the length of a pause, such as `0.4`."""
    if re.fullmatch(DECIMAL_NUMBER, text.strip()) and float(text) <= MAX_PACE:
        return float(text)
    raise ValueError(f"{quoted(text)} is not a number of seconds from 0 to {MAX_PACE}, such as 0.4")


def without_separators(text: str) -> str:
    """Remove the spaces, commas, line ends and byte-order marks that may stand between digits."""
    return re.sub(r"[\s,\ufeff]", "", text)


def faces(text: str) -> bytes:
    """Parse dice, such as `5 6 6 4` or `5664`, into one byte for each."""
    digits = without_separators(text)
    if not digits:
        raise ValueError(f"{quoted(text)} has no dice: {FACES_ADVICE}")
    wrong = re.search("[^1-6]", digits)
    if wrong:
        raise ValueError(f"{quoted(text)} has {quoted(wrong[0])}, which is no face: {FACES_ADVICE}")
    return bytes(map(int, digits))


def one_of(*choices: str) -> Callable[[str], str]:
    """Return a parser that accepts just these lower-case words, typed in either case."""

    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"{quoted(text)} is not {listed(list(choices), 'or')}")
        return text.lower()

    return parse


def as_typed(text: str) -> str:
    """Decode as UTF-8 any bytes that the locale couldn't, so a seed means the same everywhere."""
    return text.encode(errors="surrogateescape").decode(errors="surrogateescape")


def path(text: str) -> str:
    """Return a path with its `~` expanded, which Windows' shells leave to the program."""
    return os.path.expanduser(text)


def quoted_path(text: str) -> str:
    """Return a path in quotes for a message. A path may be longer than other quoted values."""
    return quoted(text, LONGEST_QUOTED_PATH)


def matching(typed: str) -> list[str]:
    """Return the files that a path with `*` matches, which Windows' shells leave to the program.

    A path that matches nothing is returned as it is, so that opening it gives the usual error.
    """
    if os.path.exists(typed):
        return [typed]
    return sorted(glob.glob(typed)) or [typed]
