"""What people type, as values. A `ValueError` quotes the text and says what would be accepted."""

import glob
import os
import re
from collections.abc import Callable

from dicegames.engine.text import listed, quoted

MAX_PACE = 5
PLAIN = r"[0-9]+(_[0-9]+)*|[1-9][0-9]{0,2}(,[0-9]{3})+"
SCIENTIFIC = r"([0-9]+)(?:\.([0-9]+))?[eE]\+?([0-9]{1,2})"
LONGEST_NUMBER = 100
EXAMPLE = '"5 6 6 4"'


def whole_number(text: str) -> int | None:
    """`100000`, `100_000`, `100,000` or `1e5`. What `1.000` or `1,5` means depends on who asks."""
    text = text.removeprefix("+")
    if len(text) > LONGEST_NUMBER:
        return None
    if re.fullmatch(PLAIN, text):
        return int(text.replace(",", ""))
    if match := re.fullmatch(SCIENTIFIC, text):
        whole, decimals, exponent = match.groups("")
        number, fraction = divmod(int(whole + decimals + "0" * int(exponent)), 10 ** len(decimals))
        return None if fraction else int(number)
    return None


def whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        text = text.strip()
        number = whole_number(text)
        if number is None or not low <= number <= high:
            forms = " (such as 100000, 100_000, 100,000 or 1e5)" if high >= 10**5 else ""
            raise ValueError(f"{quoted(text)} is not a whole number from {low} to {high:,}{forms}")
        return number

    return parse


def seconds(text: str) -> float:
    if re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", text.strip()) and float(text) <= MAX_PACE:
        return float(text)
    raise ValueError(f"{quoted(text)} is not a number of seconds from 0 to {MAX_PACE}, such as 0.4")


def digits(text: str) -> str:
    """Without the spaces, commas and line ends that may separate them."""
    return re.sub(r"[\s,\ufeff]", "", text)


def faces(text: str) -> bytes:
    typed = digits(text)
    wrong = re.search("[^1-6]", typed)
    if wrong or not typed:
        cause = f"has {quoted(wrong[0])}, which is no face" if wrong else "has no dice"
        raise ValueError(f"{quoted(text)} {cause}: give faces from 1 to 6, such as {EXAMPLE}")
    return bytes(map(int, typed))


def one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"{quoted(text)} is not {listed(list(choices), 'or')}")
        return text.lower()

    return parse


def as_typed(text: str) -> str:
    """Read an argument as UTF-8 where the locale couldn't, so a seed means the same everywhere."""
    return text.encode(errors="surrogateescape").decode(errors="surrogateescape")


def path(text: str) -> str:
    """Windows' shells leave a `~` to the program."""
    return os.path.expanduser(text)


def matching(typed: str) -> list[str]:
    """Windows' shells leave a `*` to the program."""
    return [typed] if os.path.exists(typed) else sorted(glob.glob(typed)) or [typed]
