"""The *audit*: whether the scores that a program prints are the true ones.

A *field* is the place of one number in a line, such as the 21 in "Turn score = 21". A `Column`
holds the numbers, or *entries*, that one field showed in many games. A field's *label* is what the
words beside it say it is. A column *gives* a score if every entry equals that score.

We go by a field's values: if the number in "Bank: 40" always equals the total, then it is the
total. A field that equals nothing we know is ignored, unless its label, or its being often right,
suggests that it is meant as a score. Its wrong entries are then evidence of a fault.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from dicegames.engine.dice import SIDES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.evidence import Evidence, PrintedScore
from dicegames.marking.judge import meanings
from dicegames.marking.judge.columns import Accuracy, Column, PrintedNumber, accuracy_of, columns_of
from dicegames.marking.judge.meanings import Meaning
from dicegames.marking.judge.replay import Replay, Step
from dicegames.marking.observations import Field, Label
from dicegames.marking.problems import Problem

MIN_RIGHT_ENTRIES = 5  # Fewer could equal a score by luck.
# `OFTEN` and `NEARLY_ALWAYS` are shares, such as of a column's entries or of the games.
OFTEN = 0.4
NEARLY_ALWAYS = 0.8


class Score(NamedTuple):
    """A kind of score: the turn's, or a player's total."""

    kind: str  # A wrong score is reported as this kind of finding.
    meanings: Sequence[Meaning]
    label: Label  # A field with this label is plainly called this score.


TURN_SCORE = Score("wrong-turn-score", meanings.TURN_SCORES, Label.TURN_SCORE)
TOTAL = Score("wrong-total", (*meanings.TOTALS, *meanings.SEAT_TOTALS), Label.TOTAL)


class Audit(NamedTuple):
    """The result of comparing every printed number with the true scores."""

    evidence: list[Evidence]
    shown: set[str]  # This has the `kind` of each score that some field always gives rightly.
    score_fields: set[Field]  # Each of these fields has a column that gives a score.
    other_columns: list[Column]  # These match no score, and aren't just fixed wording.
    confirms_rolls: bool  # True if some field often gives a score, so the rolls were read rightly.
    all_explained: bool  # True if every number that varies means something that we know.
    # A column such as "Ann's score: 40" gives one player's total. Its dictionary maps the number of
    # each run to that player's seat in it: 0 if they started, and 1 if not.
    seat_columns: list[tuple[Column, dict[int, int]]]


class Coverage(NamedTuple):
    """Which scores a program prints rightly, in one field or another."""

    shown: set[str]  # This has the `kind` of each score that is printed, in mid-turn or after it.
    # The problem needs these scores, but no line that is printed only between turns gives them.
    lacking: list[Score]


def needed_scores(problem: Problem) -> list[Score]:
    """Return the scores that a program must print."""
    if problem.one_turn:
        return [TURN_SCORE, TOTAL] if problem.takes == "score" else [TURN_SCORE]
    return [TOTAL]


def audit(replays: Sequence[Replay], problem: Problem) -> Audit:
    """Compare every printed number with how its game truly stood when the number was printed."""
    columns = columns_of(replays)
    columns_and_scores = [(column, scores_given(column)) for column in columns]
    coverage = coverage_of(columns_and_scores, replays, problem)
    evidence, has_often_right_column = check_suspects(columns_and_scores, replays, coverage)
    not_scores = [column for column, given in columns_and_scores if not given]
    return Audit(
        evidence,
        coverage.shown,
        score_fields={column.field for column, given in columns_and_scores if given},
        other_columns=[column for column in not_scores if not is_fixed_text(column)],
        confirms_rolls=bool(coverage.shown) or has_often_right_column,
        all_explained=all(is_explained(column) for column in not_scores),
        seat_columns=seat_columns_of(columns),
    )


def check_suspects(
    columns_and_scores: Sequence[tuple[Column, list[Score]]],
    replays: Sequence[Replay],
    coverage: Coverage,
) -> tuple[list[Evidence], bool]:
    """Return the evidence of wrong scores, and whether any suspected column is often right."""
    evidence: list[Evidence] = []
    is_any_often_right = False
    for column, given in columns_and_scores:
        for score in suspected_scores(column, given, coverage.lacking):
            accuracy = accuracy_of(column, score.meanings)
            is_any_often_right = is_any_often_right or is_often_right(accuracy)
            if is_meant_as(score, column.field.label, accuracy, coverage):
                grounds = grounds_against(column, score, accuracy, coverage)
                evidence += wrong_scores(replays, score, accuracy, grounds)
    return evidence, is_any_often_right


def coverage_of(
    columns_and_scores: Sequence[tuple[Column, list[Score]]],
    replays: Sequence[Replay],
    problem: Problem,
) -> Coverage:
    """Return which scores are shown and which are lacking, given the scores of each column."""
    how_by_kind = {}
    for score in (TURN_SCORE, TOTAL):
        right = [column for column, given in columns_and_scores if score in given]
        how_by_kind[score.kind] = how_shown(right, score, replays)
    shown = {kind for kind, how in how_by_kind.items() if how != "never"}
    lacking = [score for score in needed_scores(problem) if how_by_kind[score.kind] != "settled"]
    return Coverage(shown, lacking)


def seat_columns_of(columns: Sequence[Column]) -> list[tuple[Column, dict[int, int]]]:
    """Return the columns, like "Ann's score: 40", that give one player's total during play.

    Each comes with that player's seat in each run. Seat 0 is whoever started.
    """
    found = [(column, column.seat_by_run()) for column in columns if not column.is_closing]
    return [(column, seat_by_run) for column, seat_by_run in found if seat_by_run]


def scores_given(column: Column) -> list[Score]:
    """Return the kinds of score that a column always gives."""
    scores = []
    if column.always_gives(meanings.TURN_SCORES):
        scores.append(TURN_SCORE)
    if column.always_gives(meanings.TOTALS) or column.seat_by_run() is not None:
        scores.append(TOTAL)
    return scores


def how_shown(
    right: Sequence[Column], score: Score, replays: Sequence[Replay]
) -> Literal["settled", "running", "never"]:
    """Return how well a score is shown by the `right` columns, which always give it.

    The score is `settled` if lines that come only between turns show it, like "Turn score = 21". It
    is `running` if we must also count lines that come in mid-turn, like "Rolled 4, so far 21".
    """
    significant = [column for column in right if is_more_than_luck(column)]
    if covers_every_seat([each for each in significant if not each.is_running], score, replays):
        return "settled"
    return "running" if covers_every_seat(significant, score, replays) else "never"


def is_often_right(accuracy: Accuracy) -> bool:
    return accuracy.hits >= MIN_RIGHT_ENTRIES and accuracy.share >= OFTEN


def covers_every_seat(columns: Sequence[Column], score: Score, replays: Sequence[Replay]) -> bool:
    """Return whether these columns, which always give `score`, show it for enough players."""
    has_one_seat = len(replays[0].steps[0].state.scores) == 1
    if score is TURN_SCORE or has_one_seat:
        return bool(columns)
    covered = set()  # This gathers each run and seat whose total was printed.
    for column in columns:
        for entry in column.entries:
            totals = entry.step.state.scores
            if entry.value and entry.value in totals:
                covered.add((entry.run, totals.index(entry.value)))
    # Of the players who scored, in all the games together, 80% must have had some total printed.
    scored = [total for replay in replays for total in replay.steps[-1].state.scores if total]
    return bool(scored) and len(covered) >= NEARLY_ALWAYS * len(scored)


def is_more_than_luck(column: Column) -> bool:
    """Return whether a column's being right is more than luck.

    Zeros, or a few small numbers with no label, could equal a score by chance.
    """
    values = [entry.value for entry in column.entries if entry.value]
    is_labelled = column.field.label is not Label.NONE
    return bool(values) and (is_labelled or len(values) >= MIN_RIGHT_ENTRIES or max(values) > SIDES)


def is_explained(column: Column) -> bool:
    """Return whether a column that gives no score is rightly something else, as in "Round 3"."""
    label = column.field.label
    if label is Label.NO_SCORE or is_fixed_text(column):
        return True
    if label is Label.TURN_SCORE and column.always_gives([meanings.new_turns_score]):
        return True
    # "Turn score: 9" may be printed before the roll is added, or as the points that a 1 loses.
    if label is Label.TURN_SCORE:
        shares_its_line = len(column.field.template.fields) > 1
        may_be_earlier_score = column.is_running or shares_its_line
        return may_be_earlier_score and bool(column.always_gives([meanings.points_at_risk]))
    non_scores = () if label is Label.TOTAL else meanings.NON_SCORES
    return bool(column.always_gives([*non_scores, *meanings.OTHER_TOTALS]))


def is_fixed_text(column: Column) -> bool:
    """Return whether a number is part of the wording, like the 100 in "Welcome! Race to 100"."""
    if not column.is_constant:
        return False
    is_only_in_opening = all(entry.step.roll.is_opening for entry in column.entries)
    names_a_score = column.field.label in (Label.TURN_SCORE, Label.TOTAL, Label.SCORE)
    return is_only_in_opening or not names_a_score


def suspected_scores(column: Column, given: list[Score], lacking: list[Score]) -> list[Score]:
    """Return the kinds of score that a column may be meant to give, and doesn't.

    `given` are the scores that the column does give. `lacking` are the scores that the problem
    needs and that no column gives at the end of a turn. Even a column with no label may be a faulty
    try at a lacking score: if no line has the right total, then "Bank: 37" may be a wrong total.
    """
    label = column.field.label
    if label is Label.NO_SCORE or is_fixed_text(column):
        return []  # "You need 12 more" isn't meant as a score.
    if given:
        return mislabelled_as(label, given, lacking)
    has_other_meaning = is_explained(column)
    suspects = lacking if has_other_meaning else [TURN_SCORE, TOTAL]
    if label in (Label.TURN_SCORE, Label.TOTAL):
        labelled = [score for score in suspects if score.label is label]
        # If the label names none of the suspects, it may be loosely worded, so keep every suspect.
        return labelled or suspects
    if column.is_running and has_other_meaning:
        return []  # It comes after every roll, and is rightly something else, such as the face.
    if len(suspects) <= 1:
        return suspects

    def likelihood(score: Score) -> tuple[float, bool]:
        """Rank a score by how often the column gives it. A lacking one wins a tie."""
        return accuracy_of(column, score.meanings).share, score in lacking

    return [max(suspects, key=likelihood)]


def mislabelled_as(label: Label, given: list[Score], lacking: list[Score]) -> list[Score]:
    """Return the score that a column's label names, if the column gives only the other kind.

    "Turn score = 63" is suspect if 63 is really the total. But people do call a turn's score a
    total, so "Total score = 21" for a turn of 21 is suspect only if the real total is lacking.
    """
    if label is Label.TURN_SCORE and TURN_SCORE not in given:
        return [TURN_SCORE]
    if label is Label.TOTAL and TOTAL not in given and TOTAL in lacking:
        return [TOTAL]
    return []


def is_meant_as(score: Score, label: Label, accuracy: Accuracy, coverage: Coverage) -> bool:
    """Return whether a column looks so like a score that its wrong entries are reported."""
    is_called_a_score = label in (Label.SCORE, Label.PERHAPS_SCORE)
    if label is score.label or (is_called_a_score and score.kind not in coverage.shown):
        return True
    is_likely = is_called_a_score or score in coverage.lacking or accuracy.share >= NEARLY_ALWAYS
    return is_often_right(accuracy) and is_likely


def grounds_against(
    column: Column, score: Score, accuracy: Accuracy, coverage: Coverage
) -> PrintedScore:
    """Return the facts from which `verdicts.py` decides whether a wrong score is proved."""
    label = column.field.label
    other_kind = TOTAL if score is TURN_SCORE else TURN_SCORE
    others = column.possible_meanings(other_kind.meanings)
    fits_other_score = all(any(map(entry.gives, others)) for entry in accuracy.wrong)
    is_needed = score in coverage.lacking
    # One `print` of "Score: ..." may give the turn's score, and then the total. That is harmless if
    # the needed score is printed rightly after the same roll.
    has_true_score_too = not is_needed or all(
        is_printed_rightly(score, each.step) for each in accuracy.wrong
    )
    return PrintedScore(
        follows_the_dice=is_often_right(accuracy),
        is_labelled_as_score=label in (score.label, Label.SCORE),
        is_only_one=is_needed or score.kind not in coverage.shown,
        may_be_other_score=fits_other_score and has_true_score_too and label is not score.label,
    )


def is_printed_rightly(score: Score, step: Step) -> bool:
    """Return whether any number after a roll is the roller's true score of this kind."""
    truth = meanings.turn_score(step) if score is TURN_SCORE else meanings.rollers_total(step)
    return any(number.value in truth for number in step.roll.numbers)


def wrong_scores(
    replays: Sequence[Replay], score: Score, accuracy: Accuracy, grounds: PrintedScore
) -> Iterator[Evidence]:
    """Yield the evidence for each run's first wrong entry.

    Entries that follow a 1 are left out unless there are no others, as the 1 may not be to blame.
    """
    without_1 = [entry for entry in accuracy.wrong if entry.step.roll.face != PIG_OUT]
    for entry in without_1 or accuracy.wrong:
        step = entry.step
        kind = "pig-out-scored" if step.roll.face == PIG_OUT else score.kind
        message = f"{true_score_clause(score, entry)}, but it says {entry.value}"
        yield replays[entry.run].evidence(step, entry.line, kind, message, grounds)


def true_score_clause(score: Score, entry: PrintedNumber) -> str:
    """Return a clause such as "the rolls make the turn worth 21, so the total is 51"."""
    step = entry.step
    totals = " and ".join(str(total) for total in step.state.scores)
    are = f"the totals are {totals}" if len(step.state.scores) > 1 else f"the total is {totals}"
    if step.roll.face == PIG_OUT:
        worth = "a 1 makes the turn worth 0"
    else:
        worth = f"the rolls make the turn worth {step.after_roll.turn_score}"
    if score is TURN_SCORE:
        return worth
    return are if step.is_mid_turn else f"{worth}, so {are}"
