"""The review of a game of Pig."""

from collections.abc import Iterator, Sequence

from dicegames.analysis.pig.review import PigMistake, review_pig
from dicegames.analysis.review import Review
from dicegames.engine.pig import Pig, PigStep
from dicegames.render.blocks import Block, Drawing, Table
from dicegames.render.data import Result
from dicegames.render.review import mistakes_block, review_result
from dicegames.render.screen.charts import column_chart
from dicegames.render.screen.streams import Stream
from dicegames.render.words import percent


def pig_review(steps: Sequence[PigStep], seat: int, stream: Stream) -> Result:
    review = review_pig(steps, seat)
    return review_result(review, PigMistake, list(blocks(review, steps[-1][1], seat, stream)))


def cells(mistake: PigMistake) -> list[str]:
    return [*map(str, mistake[:-1]), percent(mistake.cost)]


def blocks(review: Review[PigMistake], state: Pig, seat: int, stream: Stream) -> Iterator[Block]:
    name, rival = state.start.seats[seat].name, state.start.seats[1 - seat].name
    scores = f"{state.scores[seat]} to {state.scores[1 - seat]}"
    if state.phase in ("end", "over"):
        yield f"{name} {'beat' if state.player == seat else 'lost to'} {rival}, {scores}."
    else:
        yield f"{name} against {rival}, unfinished at {scores}."
    header = ("Turn", "Score", "Opponent", "Turn total", "Chose", "Better", "Chance lost")
    yield mistakes_block(review.mistakes, cells, Table("", header, [], (4, 5)))
    chart = column_chart(stream, review.course, 1, "{:.0%}".format, "turn")
    yield Drawing("The chance to win, turn by turn", chart)
    rows = [
        ("At the start", f"{review.start:.2%}"),
        ("Luck of the dice", percent(review.luck, "+")),
        ("Own mistakes", percent(-review.own_errors, "+")),
        ("Opponent's mistakes", percent(review.opponent_errors, "+")),
        ("Result", f"{review.result:.2%}"),
    ]
    yield Table("Luck and skill", ("", "Chance to win"), rows)
