"""What the reviews of both games share."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeVar

from dicegames.analysis.review import Review
from dicegames.render.blocks import Block, Table
from dicegames.render.data import Result, csv_rows
from dicegames.render.screen.streams import Stream
from dicegames.render.words import counted

MISTAKES_SHOWN = 10

MistakeT = TypeVar("MistakeT", bound=NamedTuple)


class ReviewResult(NamedTuple):
    result: Result
    has_mistakes: bool


def review_result(
    review: Review[MistakeT], columns: Sequence[str], text: list[Block]
) -> ReviewResult:
    """Return a review in every format. Its CSV has a row for each mistake, under `columns`."""
    record = review._asdict()
    record["mistakes"] = [mistake._asdict() for mistake in review.mistakes]
    csv = csv_rows(columns, review.mistakes)
    result = Result(text=text, json=record, csv=csv, quiet=f"{review.own_errors:.6f}")
    return ReviewResult(result, has_mistakes=len(review.mistakes) > 0)


def in_reading_order(
    stream: Stream, outcome: str, mistakes: Block, chart: Block, luck: Block
) -> list[Block]:
    """Return a review's parts. A terminal scrolls, so there the most important parts come last."""
    if stream.can_draw:
        return [chart, mistakes, luck, outcome]
    return [outcome, mistakes, chart, luck]


def mistakes_block(
    mistakes: Sequence[MistakeT],
    row_of: Callable[[MistakeT], Sequence[str]],
    header: Sequence[str],
    word_columns: Collection[int],
) -> Block:
    """Return a table of the first mistakes, which are the costliest, or say that there are none."""
    if not mistakes:
        return "No mistakes: every choice was the best one."
    if len(mistakes) > MISTAKES_SHOWN:
        which = f"the {MISTAKES_SHOWN} costliest"
    else:
        which = "costliest first"
    rows = [row_of(mistake) for mistake in mistakes[:MISTAKES_SHOWN]]
    return Table(f"{counted(len(mistakes), 'mistake')}, {which}", header, rows, words=word_columns)
