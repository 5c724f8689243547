"""The review of a game of Dice Poker."""

from collections.abc import Sequence

from dicegames.analysis.poker.review import PokerMistake, review_poker
from dicegames.analysis.review import Review
from dicegames.engine.poker import PokerStep
from dicegames.render.blocks import Drawing, Table
from dicegames.render.poker.views import move_by_faces
from dicegames.render.review import ReviewResult, in_reading_order, mistakes_block, review_result
from dicegames.render.screen.charts import column_chart
from dicegames.render.screen.streams import Stream
from dicegames.render.words import counted, dollars, spaced


def poker_review(steps: Sequence[PokerStep], seat: int, stream: Stream) -> ReviewResult:
    """Return a game's review in every format. `seat` is there only to match `pig_review`."""
    review = review_poker(steps)
    money = review.course  # at the start, and after each round
    header = ("Round", "Dice", "Rerolls left", "Chose", "Better", "Cost")
    chart = column_chart(stream, money, top=max(money), label="${:.0f}".format, unit="round")
    report = in_reading_order(
        stream,
        f"${money[0]} became ${review.result} in {counted(len(money) - 1, 'round')}.",
        mistakes_block(review.mistakes, mistake_row, header, word_columns=(3, 4)),
        Drawing("Money, round by round", chart),
        luck_table(review),
    )
    return review_result(review, PokerMistake._fields, report)


def mistake_row(mistake: PokerMistake) -> list[str]:
    return [
        str(mistake.round),
        spaced(mistake.dice),
        str(mistake.rerolls),
        move_by_faces(mistake.dice, mistake.reroll_indexes),
        move_by_faces(mistake.dice, mistake.best_reroll_indexes),
        dollars(mistake.cost),
    ]


def luck_table(review: Review[PokerMistake]) -> Table:
    """Return a table of how luck and mistakes led from the money to expect to the money won."""
    rows = [
        ("The best play, with average luck", dollars(review.start)),
        ("Luck of the dice", dollars(review.luck, "+")),
        ("Own mistakes", dollars(-review.own_errors, "+")),
        ("Result", dollars(review.result)),
    ]
    return Table("Luck and skill", ("", "Money"), rows)
