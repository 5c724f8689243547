"""Whether the scores that a program prints are the true ones.

A *field* is the place of one number in a line that is printed again and again, and its *label* is
what the words beside it say that it is. A *column* holds the numbers, or *entries*, of one field.

A field means whatever it equals every time. One that means nothing we know is ignored, unless its
label, or its being nearly always right, shows that it is meant as a score. Its wrong entries are
then evidence. That fails the program if its basis is CONFIRMED: the field is surely that score.
If the basis is READING, we may have misread the field, and the verdict is only `unsure`.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from dicegames.engine.dice import SIDES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.judge import meanings
from dicegames.marking.judge.columns import Column, Entry, Miss, columns_of, miss_of
from dicegames.marking.judge.meanings import Meaning
from dicegames.marking.judge.replay import Replay
from dicegames.marking.observations import Label
from dicegames.marking.problems import Problem
from dicegames.marking.verdicts import Basis, Evidence

FEWEST_HITS = 5  # right entries, to confirm what a field means
FEWEST_WRONG_RUNS = 5  # to confirm that a score is never printed rightly
OFTEN = 0.4  # the share of right entries that confirms it, with a label or with no other field
NEARLY_ALWAYS = 0.8  # and the share that makes any field suspect


class Score(NamedTuple):
    """A kind of score: the turn's, or a player's total."""

    kind: str  # of the finding for a wrong one
    meanings: Sequence[Meaning]
    label: Label  # that names this kind and no other


TURN_SCORE = Score("wrong-turn-score", meanings.TURN_SCORES, Label.TURN_SCORE)
TOTAL = Score("wrong-total", (*meanings.TOTALS, *meanings.SEAT_TOTALS), Label.TOTAL)


class Audit(NamedTuple):
    """What the numbers of some replays show."""

    evidence: list[Evidence]
    shown: set[str]  # the `kind` of each score that some field always gives rightly
    bears_out_rolls: bool  # some field nearly always gives a score, so the rolls were read rightly
    all_explained: bool  # every number that varies means something that we know
    seat_columns: list[tuple[Column, dict[int, int]]]  # with the seat that each shows, by run


class Coverage(NamedTuple):
    """Which scores a program prints rightly, in one field or another."""

    shown: set[str]  # the `kind` of each that is printed rightly, if only as a running score
    lacking: list[Score]  # those that the problem needs, and that no field gives at a turn's end


def needed_scores(problem: Problem) -> list[Score]:
    """Return the scores that a program must print."""
    if problem.one_turn:
        return [TURN_SCORE, TOTAL] if problem.takes == "score" else [TURN_SCORE]
    return [TOTAL]


def audit(replays: Sequence[Replay], problem: Problem) -> Audit:
    """Check every number of some replays against the truth at its moment."""
    columns = columns_of(replays)
    columns_and_scores = [(column, scores_given(column)) for column in columns]
    coverage = coverage_of(columns_and_scores, replays, problem)
    evidence: list[Evidence] = []
    bears_out_rolls = bool(coverage.shown)
    for column, given in columns_and_scores:
        for score in suspected_scores(column, given, coverage.lacking):
            miss = miss_of(column, score.meanings)
            if is_often_right(miss):
                bears_out_rolls = True
            basis = basis_of(column.field.label, given, score, miss, coverage)
            if basis is not None:
                evidence += wrong_scores(replays, score, miss, basis)
    all_explained = all(given or is_explained(column) for column, given in columns_and_scores)
    return Audit(evidence, coverage.shown, bears_out_rolls, all_explained, seat_columns_of(columns))


def coverage_of(
    columns_and_scores: Sequence[tuple[Column, list[Score]]],
    replays: Sequence[Replay],
    problem: Problem,
) -> Coverage:
    """Return which scores are shown and which are lacking, from those that each column gives."""
    how_by_kind = {}
    for score in (TURN_SCORE, TOTAL):
        right = [column for column, given in columns_and_scores if score in given]
        how_by_kind[score.kind] = how_shown(right, score, replays)
    shown = {kind for kind, how in how_by_kind.items() if how != "never"}
    lacking = [score for score in needed_scores(problem) if how_by_kind[score.kind] != "settled"]
    return Coverage(shown, lacking)


def seat_columns_of(columns: Sequence[Column]) -> list[tuple[Column, dict[int, int]]]:
    """Return the columns that give one seat's total during play, each with that seat by run."""
    found = [(column, column.seat_by_run()) for column in columns if not column.is_closing]
    return [(column, seat_by_run) for column, seat_by_run in found if seat_by_run]


def scores_given(column: Column) -> list[Score]:
    """Return the kinds of score that a column always gives."""
    scores = []
    if column.always(meanings.TURN_SCORES):
        scores.append(TURN_SCORE)
    if column.always(meanings.TOTALS) or column.seat_by_run() is not None:
        scores.append(TOTAL)
    return scores


def how_shown(
    right: Sequence[Column], score: Score, replays: Sequence[Replay]
) -> Literal["settled", "running", "never"]:
    """Return how well the columns that always give a score show it.

    It is `settled` if they show it at the end of a turn, and `running` if only after every roll.
    """
    telling = [column for column in right if is_telling(column)]
    if covers_every_seat([each for each in telling if not each.is_running], score, replays):
        return "settled"
    return "running" if covers_every_seat(telling, score, replays) else "never"


def is_often_right(miss: Miss) -> bool:
    return miss.hits >= FEWEST_HITS and miss.share >= OFTEN


def covers_every_seat(columns: Sequence[Column], score: Score, replays: Sequence[Replay]) -> bool:
    """Return whether some right columns give a score, for both seats if it is a total."""
    has_one_seat = len(replays[0].steps[0].state.scores) == 1
    if score is TURN_SCORE or has_one_seat:
        return bool(columns)
    covered = set()  # each run and seat whose total was printed
    for column in columns:
        for entry in column.entries:
            totals = entry.step.state.scores
            if entry.value and entry.value in totals:
                covered.add((entry.run, totals.index(entry.value)))
    scored = [total for replay in replays for total in replay.steps[-1].state.scores if total]
    return bool(scored) and len(covered) >= NEARLY_ALWAYS * len(scored)


def is_telling(column: Column) -> bool:
    """Return whether a column's being right is more than luck.

    Zeros, or a few small numbers with no label, could equal a score by chance.
    """
    values = [entry.value for entry in column.entries if entry.value]
    is_labelled = column.field.label is not Label.NONE
    return bool(values) and (is_labelled or len(values) >= FEWEST_HITS or max(values) > SIDES)


def is_explained(column: Column) -> bool:
    """Return whether a column that gives no score is rightly something else."""
    label = column.field.label
    if label is Label.NO_SCORE or is_fixed_text(column):
        return True
    if label is Label.TURN_SCORE and column.always([meanings.new_turns_score]):
        return True
    if label is Label.TURN_SCORE:  # it may be printed before the roll is added, or as what is lost
        shares_its_line = len(column.field.template.fields) > 1
        may_be_earlier_score = column.is_running or shares_its_line
        return may_be_earlier_score and bool(column.always([meanings.points_at_risk]))
    asides = () if label is Label.TOTAL else meanings.ASIDES
    return bool(column.always([*asides, *meanings.OTHER_TOTALS]))


def is_fixed_text(column: Column) -> bool:
    """Return whether a number is part of the wording, like the goal in a welcome."""
    if not column.is_constant:
        return False
    in_opening = any(entry.step.roll.is_opening for entry in column.entries)
    names_a_score = column.field.label in (Label.TURN_SCORE, Label.TOTAL, Label.SCORE)
    return in_opening or not names_a_score


def suspected_scores(column: Column, given: list[Score], lacking: list[Score]) -> list[Score]:
    """Return the kinds of score that a column may be meant to give, and doesn't.

    `given` are those that it does give. `lacking` are those that the problem needs and that no
    column gives at the end of a turn, so that any column may be a faulty try at them.
    """
    label = column.field.label
    if label is Label.NO_SCORE or is_fixed_text(column):
        return []  # it isn't meant as a score
    if given:
        return mislabelled_as(label, given, lacking)
    has_other_meaning = is_explained(column)
    suspects = lacking if has_other_meaning else [TURN_SCORE, TOTAL]
    if label in (Label.TURN_SCORE, Label.TOTAL):
        labelled = [score for score in suspects if score.label is label]
        # If another column gives the score that the label names, this may be a try at the rest.
        return labelled or suspects
    if column.is_running and has_other_meaning:
        return []  # it comes after every roll, and is rightly something else, such as the face
    if len(suspects) <= 1:
        return suspects

    def likelihood(score: Score) -> tuple[float, bool]:
        """Rank a score by how often the column gives it. A lacking one wins a tie."""
        return miss_of(column, score.meanings).share, score in lacking

    return [max(suspects, key=likelihood)]


def mislabelled_as(label: Label, given: list[Score], lacking: list[Score]) -> list[Score]:
    """Return the score that a column's label names, if it truly gives only the other kind.

    People do call a turn's score a total, so that is suspect only if no real total is printed.
    """
    if label is Label.TURN_SCORE and TURN_SCORE not in given:
        return [TURN_SCORE]
    if label is Label.TOTAL and TOTAL not in given and TOTAL in lacking:
        return [TOTAL]
    return []


def basis_of(
    label: Label, given: list[Score], score: Score, miss: Miss, coverage: Coverage
) -> Basis | None:
    """Return how sure it is that a column is a faulty try at a score, or None to ignore it.

    The column has this `label`, and always gives the scores in `given`. The `miss` says how near
    it comes to giving `score`.
    """
    is_lacking = score in coverage.lacking
    is_shown_elsewhere = score.kind in coverage.shown
    if given and not is_lacking:
        return Basis.READING  # it may only be a true score with a careless label
    if is_often_right(miss) and (label in (score.label, Label.SCORE) or is_lacking):
        return Basis.CONFIRMED  # its values point to this score, and so does its label or the lack
    if label is score.label:
        if is_shown_elsewhere and not is_lacking and miss.hits == 0:
            return Basis.READING  # never right and not needed, so it may mean something else
        return Basis.CONFIRMED  # its label names this very score
    if label is Label.SCORE and not is_shown_elsewhere:
        return Basis.CONFIRMED  # it is called a score, and no other field gives this one
    if label is Label.PERHAPS_SCORE and is_lacking and not is_shown_elsewhere:
        # Whatever this field is, enough runs show that the score is never printed rightly.
        return Basis.CONFIRMED if len(miss.wrong) >= FEWEST_WRONG_RUNS else Basis.READING
    if is_often_right(miss) and (miss.share >= NEARLY_ALWAYS or label is Label.PERHAPS_SCORE):
        return Basis.READING  # it looks like this score, but no clear label says so
    return None


def wrong_scores(
    replays: Sequence[Replay], score: Score, miss: Miss, basis: Basis
) -> Iterator[Evidence]:
    """Yield the evidence for each run's first wrong entry.

    A 1 is blamed only if the score is seldom wrong without one.
    """
    without_1 = [entry for entry in miss.wrong if entry.step.roll.face != PIG_OUT]
    is_often_wrong_without_1 = len(without_1) >= OFTEN * len(miss.wrong)
    for entry in without_1 if is_often_wrong_without_1 else miss.wrong:
        step = entry.step
        kind = "pig-out-scored" if step.roll.face == PIG_OUT else score.kind
        message = f"{truth_of(score, entry)}, but it says {entry.value}"
        yield replays[entry.run].evidence(step, entry.line, kind, message, basis)


def truth_of(score: Score, entry: Entry) -> str:
    """Return a clause that says what a score truly was when an entry was printed."""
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
