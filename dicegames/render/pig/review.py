"""The review of a game of Pig."""

from collections.abc import Sequence

from dicegames.analysis.pig.review import PigMistake, review_pig
from dicegames.analysis.review import Review
from dicegames.engine.pig import Pig, PigStep
from dicegames.render.blocks import Drawing, Table
from dicegames.render.review import ReviewResult, in_reading_order, mistakes_block, review_result
from dicegames.render.screen.charts import column_chart
from dicegames.render.screen.streams import Stream
from dicegames.render.words import chance_text, percent


def pig_review(steps: Sequence[PigStep], seat: int, stream: Stream) -> ReviewResult:
    """Review a game for two from one seat's side, and return that in every format."""
    review = review_pig(steps, seat)
    _, last_state = steps[-1]
    header = ("Turn", "Score", "Opponent", "Turn total", "Chose", "Better", "Chance lost")
    chart = column_chart(stream, review.course, top=1, label="{:.0%}".format, unit="turn")
    report = in_reading_order(
        stream,
        outcome_sentence(last_state, seat),
        mistakes_block(review.mistakes, mistake_row, header, word_columns=(4, 5)),
        Drawing("The chance to win, turn by turn", chart),
        luck_table(review),
    )
    return review_result(review, PigMistake._fields, report)


def outcome_sentence(state: Pig, seat: int) -> str:
    """Return a sentence on how the game ended for this seat, or how it stands."""
    other_seat = 1 - seat
    name = state.start.seats[seat].name
    rival = state.start.seats[other_seat].name
    scores = f"{state.scores[seat]} to {state.scores[other_seat]}"
    if state.phase not in ("end", "over"):
        return f"{name} against {rival}, unfinished at {scores}."
    winner = state.player  # Once a game has ended, the current player is its winner.
    verb = "beat" if seat == winner else "lost to"
    return f"{name} {verb} {rival}, {scores}."


def mistake_row(mistake: PigMistake) -> list[str]:
    numbers = (mistake.turn, mistake.score, mistake.opponent, mistake.turn_score)
    return [*map(str, numbers), mistake.chosen, mistake.best, percent(mistake.cost)]


def luck_table(review: Review[PigMistake]) -> Table:
    """Return a table of how luck and mistakes took the chance to win from its start to its end."""
    rows = [
        ("At the start", chance_text(review.start)),
        ("Luck of the dice", percent(review.luck, "+")),
        ("Own mistakes", percent(-review.own_errors, "+")),
        ("Opponent's mistakes", percent(review.opponent_errors, "+")),
        ("Result", chance_text(review.result)),
    ]
    return Table("Luck and skill", ("", "Chance to win"), rows)
