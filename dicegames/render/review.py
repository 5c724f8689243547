"""A review in words and as data."""

from collections.abc import Iterator

from dicegames.analysis.pig.review import PigMistake, PokerMistake, Review
from dicegames.engine.pig import Pig
from dicegames.engine.poker import Poker
from dicegames.render.data import csv_line
from dicegames.render.report import Block, Drawing, Table
from dicegames.render.screen.charts import column_chart
from dicegames.render.screen.streams import Stream
from dicegames.render.words import counted, dollars, points, poker_move, spaced

MISTAKES_SHOWN = 10


def review_record(review: Review) -> dict[str, object]:
    return review._asdict() | {"mistakes": [mistake._asdict() for mistake in review.mistakes]}


def review_csv(review: Review, game: Pig | Poker) -> str:
    columns = PigMistake._fields if isinstance(game, Pig) else PokerMistake._fields
    return "".join(map(csv_line, [columns, *review.mistakes]))


def mistake_row(mistake: PigMistake | PokerMistake) -> list[str]:
    if isinstance(mistake, PigMistake):
        return [*map(str, mistake[:-1]), points(mistake.cost)]
    number, dice, rerolls, chosen, best, cost = mistake
    return [
        str(number),
        spaced(dice),
        str(rerolls),
        *map(poker_move, (chosen, best)),
        dollars(cost),
    ]


def mistakes_block(review: Review, header: tuple[str, ...], words: tuple[int, ...]) -> Block:
    count = len(review.mistakes)
    if not count:
        return "No mistakes: every choice was the best one."
    which = f"the {MISTAKES_SHOWN} costliest" if count > MISTAKES_SHOWN else "costliest first"
    rows = [mistake_row(mistake) for mistake in review.mistakes[:MISTAKES_SHOWN]]
    return Table(f"{counted(count, 'mistake')}, {which}", header, rows, words)


def pig_review(review: Review, game: Pig, seat: int, stream: Stream) -> Iterator[Block]:
    name, rival = game.start.players[seat].name, game.start.players[1 - seat].name
    scores = f"{game.scores[seat]} to {game.scores[1 - seat]}"
    if game.phase in ("end", "over"):
        yield f"{name} {'beat' if game.player == seat else 'lost to'} {rival}, {scores}."
    else:
        yield f"{name} against {rival}, unfinished at {scores}."
    header = ("Turn", "Score", "Opponent", "Turn total", "Chose", "Better", "Points lost")
    yield mistakes_block(review, header, (4, 5))
    chart = column_chart(stream, review.course, 1, "{:.0%}".format, "turn")
    yield Drawing("The chance to win, turn by turn", chart)
    rows = [
        ("At the start", f"{review.start:.2%}"),
        ("Luck of the dice", points(review.luck, "+") + "%"),
        ("Own mistakes", points(-review.own_errors, "+") + "%"),
        ("Opponent's mistakes", points(review.opponent_errors, "+") + "%"),
        ("Result", f"{review.result:.2%}"),
    ]
    yield Table("Luck and skill", ("", "Chance to win"), rows)


def poker_review(review: Review, game: Poker, stream: Stream) -> Iterator[Block]:
    rounds = counted(len(review.course) - 1, "round")
    yield f"${game.start.bankroll} became ${review.result} in {rounds}."
    header = ("Round", "Dice", "Rerolls left", "Chose", "Better", "Cost")
    yield mistakes_block(review, header, (3, 4))
    chart = column_chart(stream, review.course, max(review.course), "${:.0f}".format, "round")
    yield Drawing("Money, round by round", chart)
    rows = [
        ("Perfect play expects", dollars(review.start)),
        ("Luck of the dice", dollars(review.luck, "+")),
        ("Own mistakes", dollars(-review.own_errors, "+")),
        ("Result", dollars(review.result)),
    ]
    yield Table("Luck and skill", ("", "Money"), rows)
