"""Whether the scores that a program prints are the true ones.

A field means whatever it equals every time. One that means nothing we know is ignored, unless its
label, or its being nearly always right, shows that it is meant as a score.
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


def needed_scores(problem: Problem) -> list[Score]:
    """Return the scores that a program must print."""
    if problem.one_turn:
        return [TURN_SCORE, TOTAL] if problem.takes == "score" else [TURN_SCORE]
    return [TOTAL]


def audit(replays: Sequence[Replay], problem: Problem) -> Audit:
    """Check every number of some replays against the truth at its moment."""
    columns = columns_of(replays)
    gives = [scores_given(column) for column in columns]
    coverage = {}
    for score in (TURN_SCORE, TOTAL):
        right = [column for column, given in zip(columns, gives, strict=True) if score in given]
        coverage[score.kind] = coverage_of(right, score, replays)
    lacking = [score for score in needed_scores(problem) if coverage[score.kind] != "settled"]
    shown = {kind for kind, covered in coverage.items() if covered != "never"}
    evidence: list[Evidence] = []
    bears_out_rolls = bool(shown)
    for column, given in zip(columns, gives, strict=True):
        for score in suspected_scores(column, given, lacking):
            miss = miss_of(column, score.meanings)
            bears_out_rolls |= is_often_right(miss)
            basis = basis_of(column, score, miss, score in lacking, score.kind in shown)
            if given and score not in lacking:  # it may only be a true score with a careless label
                basis = Basis.READING
            if basis:
                evidence += wrong_scores(replays, score, miss, basis)
    all_explained = all(
        given or is_explained(column) for column, given in zip(columns, gives, strict=True)
    )
    seats = [(column, column.seat_by_run()) for column in columns if not column.is_closing]
    seat_columns = [(column, by_run) for column, by_run in seats if by_run]
    return Audit(evidence, shown, bears_out_rolls, all_explained, seat_columns)


def scores_given(column: Column) -> list[Score]:
    """Return the kinds of score that a column always gives."""
    scores = []
    if column.always(meanings.TURN_SCORES):
        scores.append(TURN_SCORE)
    if column.always(meanings.TOTALS) or column.seat_by_run() is not None:
        scores.append(TOTAL)
    return scores


def coverage_of(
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
    if score is TURN_SCORE or len(replays[0].steps[0].state.scores) == 1:
        return bool(columns)
    covered = set()
    for column in columns:
        for entry in column.entries:
            totals = entry.step.state.scores
            if entry.value and entry.value in totals:
                covered.add((entry.run, totals.index(entry.value)))
    scored = [total for replay in replays for total in replay.steps[-1].state.scores if total]
    return len(covered) >= NEARLY_ALWAYS * len(scored) > 0


def is_telling(column: Column) -> bool:
    """Return whether a column's being right can't be luck, as with zeros or a few small numbers."""
    values = [entry.value for entry in column.entries if entry.value]
    is_labelled = column.field.label is not Label.NONE
    return bool(values) and (is_labelled or len(values) >= FEWEST_HITS or max(values) > SIDES)


def is_explained(column: Column) -> bool:
    """Return whether a column that gives no score is rightly something else."""
    label = column.field.label
    if label is Label.NO_SCORE or is_fixed_text(column):
        return True
    if label is Label.TURN_SCORE:  # it may be printed before the roll is added, or as what is lost
        has_company = column.is_running or len(column.field.template.fields) > 1
        return has_company and bool(column.always([meanings.points_at_risk]))
    asides = () if label is Label.TOTAL else meanings.ASIDES
    return bool(column.always([*asides, *meanings.OTHER_TOTALS]))


def is_fixed_text(column: Column) -> bool:
    """Return whether a number is part of the wording, like the goal in a welcome."""
    if not column.is_constant:
        return False
    in_opening = any(entry.step.roll.face == 0 for entry in column.entries)
    names_a_score = column.field.label in (Label.TURN_SCORE, Label.TOTAL, Label.SCORE)
    return in_opening or not names_a_score


def suspected_scores(column: Column, given: list[Score], lacking: list[Score]) -> list[Score]:
    """Return the kinds of score that a column may be meant to give, and doesn't.

    While a needed score is lacking, any other column may be a faulty try at it.
    """
    label = column.field.label
    if label is Label.NO_SCORE or is_fixed_text(column):
        return []
    if given:  # then only a label for the other kind of score makes it suspect
        suspects = [TURN_SCORE, *lacking]
        return [each for each in suspects if each.label is label and each not in given][:1]
    suspects = lacking if is_explained(column) else [TURN_SCORE, TOTAL]
    if label in (Label.TURN_SCORE, Label.TOTAL):
        return [score for score in suspects if score.label is label] or suspects
    if column.is_running and is_explained(column):
        return []
    if len(suspects) < 2:
        return suspects
    return [
        max(suspects, key=lambda score: (miss_of(column, score.meanings).share, score in lacking))
    ]


def basis_of(column: Column, score: Score, miss: Miss, lacks: bool, is_shown: bool) -> Basis | None:
    """Return what a column's wrong entries rest on, or None if they are best ignored.

    `lacks` says that no field closes each turn with this score, though the problem needs one.
    `is_shown` says that some field does give it, if only as a running score.
    """
    label = column.field.label
    is_labelled = label in (score.label, Label.SCORE)
    if is_often_right(miss) and (is_labelled or lacks):
        return Basis.CONFIRMED
    if label is score.label or (is_labelled and not is_shown):
        return Basis.READING if is_shown and not lacks and miss.hits == 0 else Basis.CONFIRMED
    is_suspect = is_often_right(miss) and (
        miss.share >= NEARLY_ALWAYS or label is Label.PERHAPS_SCORE
    )
    if lacks and not is_shown and label is Label.PERHAPS_SCORE:
        # Whatever this field is, so many runs show that the score is never printed rightly.
        return Basis.CONFIRMED if len(miss.wrong) >= FEWEST_HITS else Basis.READING
    return Basis.READING if is_suspect else None


def wrong_scores(
    replays: Sequence[Replay], score: Score, miss: Miss, basis: Basis
) -> Iterator[Evidence]:
    """Yield the evidence for each run's first wrong entry."""
    for entry in miss.wrong:
        step = entry.step
        kind = "pig-out-scored" if step.roll.face == PIG_OUT else score.kind
        message = f"{truth_of(score, entry)}, but it says {entry.value}"
        if score is TOTAL and went_to_rival(entry):
            message += ". It seems that the same player had two turns running"
        yield replays[entry.run].evidence(step, entry.line, kind, message, basis)


def truth_of(score: Score, entry: Entry) -> str:
    """Return a clause that says what a score truly was when an entry was printed."""
    step = entry.step
    totals = " and ".join(str(total) for total in step.state.scores)
    are = f"the totals are {totals}" if len(step.state.scores) > 1 else f"the total is {totals}"
    if step.roll.face == PIG_OUT:
        worth = "a 1 makes the turn worth 0"
    else:
        worth = f"the rolls make the turn worth {step.rolled.turn_score}"
    if score is TURN_SCORE:
        return worth
    return are if step.is_mid_turn else f"{worth}, so {are}"


def went_to_rival(entry: Entry) -> bool:
    """Return whether a total is what the other player would have, if this turn had been theirs."""
    rolled = entry.step.rolled
    if len(rolled.scores) == 1 or rolled.turn_score == 0 or entry.step.is_mid_turn:
        return False
    return entry.value == rolled.scores[rolled.next_player] + rolled.turn_score
