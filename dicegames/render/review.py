"""What the reviews of both games share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from dicegames.analysis.review import Review
from dicegames.render.blocks import Block, Table
from dicegames.render.data import Result, csv_rows
from dicegames.render.words import counted

MISTAKES_SHOWN = 10

MistakeT = TypeVar("MistakeT", bound=NamedTuple)


def review_result(review: Review[MistakeT], kind: type[MistakeT], text: list[Block]) -> Result:
    record = review._asdict() | {"mistakes": [mistake._asdict() for mistake in review.mistakes]}
    return Result(text, record, csv_rows(kind._fields, review.mistakes), f"{review.own_errors:.6f}")


def mistakes_block(
    mistakes: Sequence[MistakeT], cells: Callable[[MistakeT], Sequence[str]], empty: Table
) -> Block:
    if not mistakes:
        return "No mistakes: every choice was the best one."
    which = f"the {MISTAKES_SHOWN} costliest" if mistakes[MISTAKES_SHOWN:] else "costliest first"
    rows = list(map(cells, mistakes[:MISTAKES_SHOWN]))
    return empty._replace(title=f"{counted(len(mistakes), 'mistake')}, {which}", rows=rows)
