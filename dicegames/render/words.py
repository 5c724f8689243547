"""Small pieces of wording that several outputs share."""

from collections.abc import Iterable, Sequence

from dicegames.render.screen.streams import Marks


def rolled(face: int, marks: Marks) -> str:
    return f"{marks.dash} rolled a {face}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def positions(indexes: Iterable[int]) -> str:
    """People count dice from 1."""
    return spaced(index + 1 for index in indexes)


def poker_move(indexes: Sequence[int]) -> str:
    return f"reroll {positions(indexes)}" if indexes else "stand"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def points(chance: float, sign: str = "") -> str:
    """A difference between two chances, in percentage points."""
    return f"{100 * chance:{sign}z.2f}"


def dollars(amount: float, sign: str = "") -> str:
    text = f"{amount:{sign}z,.2f}"
    return f"{text[0]}${text[1:]}" if text[0] in "+-" else f"${text}"
