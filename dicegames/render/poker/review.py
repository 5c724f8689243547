"""The review of a game of Dice Poker."""

from collections.abc import Iterator, Sequence

from dicegames.analysis.poker.review import PokerMistake, review_poker
from dicegames.analysis.review import Review
from dicegames.engine.poker import PokerStep
from dicegames.render.blocks import Block, Drawing, Table
from dicegames.render.data import Result
from dicegames.render.poker.views import move_by_faces
from dicegames.render.review import mistakes_block, review_result
from dicegames.render.screen.charts import column_chart
from dicegames.render.screen.streams import Stream
from dicegames.render.words import counted, dollars, spaced


def poker_review(steps: Sequence[PokerStep], seat: int, stream: Stream) -> Result:
    review = review_poker(steps)
    return review_result(review, PokerMistake, list(blocks(review, stream)))


def cells(mistake: PokerMistake) -> list[str]:
    number, dice, rerolls, chosen, best, cost = mistake
    moves = move_by_faces(dice, chosen), move_by_faces(dice, best)
    return [str(number), spaced(dice), str(rerolls), *moves, dollars(cost)]


def blocks(review: Review[PokerMistake], stream: Stream) -> Iterator[Block]:
    rounds = counted(len(review.course) - 1, "round")
    yield f"${review.course[0]} became ${review.result} in {rounds}."
    header = ("Round", "Dice", "Rerolls left", "Chose", "Better", "Cost")
    yield mistakes_block(review.mistakes, cells, Table("", header, [], (3, 4)))
    chart = column_chart(stream, review.course, max(review.course), "${:.0f}".format, "round")
    yield Drawing("Money, round by round", chart)
    rows = [
        ("The best play, with average luck", dollars(review.start)),
        ("Luck of the dice", dollars(review.luck, "+")),
        ("Own mistakes", dollars(-review.own_errors, "+")),
        ("Result", dollars(review.result)),
    ]
    yield Table("Luck and skill", ("", "Money"), rows)
