"""The last check before a pass: every number that is printed as a score must be a true one.

A program may print the right totals all game, and then end with "Final score: 0".

A `Column` holds all the numbers that one *field*, or place in the output, showed. The *audit* has
already compared each column with the true scores. Its `other_columns` match no score.
"""

from collections.abc import Sequence

from dicegames.marking.evidence import Evidence
from dicegames.marking.judge import meanings
from dicegames.marking.judge.columns import Column, accuracy_of
from dicegames.marking.judge.replay import Replay
from dicegames.marking.judge.scores import TOTAL, TURN_SCORE, Audit, is_explained
from dicegames.marking.observations import Label

ANY_SCORE = (*TURN_SCORE.meanings, *TOTAL.meanings)


def unexplained_scores(replays: Sequence[Replay], audit: Audit) -> list[Evidence]:
    """Return evidence of the numbers that look like scores, but that the rolls don't give."""
    evidence = []
    for column in audit.other_columns:
        if not is_harmless(column, audit):
            for entry in accuracy_of(column, ANY_SCORE).wrong:
                message = (
                    f"it shows {entry.value} as if it were a score, but the rolls don't give that"
                )
                replay = replays[entry.run]
                evidence.append(
                    replay.evidence(entry.step, entry.line, "extra-score", message, None)
                )
    return evidence


def is_harmless(column: Column, audit: Audit) -> bool:
    """Return whether a column that matches no score is no sign of a fault.

    The column may be no score at all, like "Round 3", or be rightly something else, like the face.
    """
    label = column.field.label
    gives_scores_elsewhere = label is not Label.TURN_SCORE and column.field in audit.score_fields
    if label in (Label.SCORE, Label.TOTAL) or gives_scores_elsewhere:
        # "Score: 20" after a 1 isn't excused by being the sum of the faces, or a count of turns.
        harmless = [meanings.face, meanings.new_turns_score, *meanings.OTHER_TOTALS]
        if column.is_closing and len(column.field.template.fields) == 1:
            harmless.remove(meanings.earlier_total)  # A final score must be up to date.
        return bool(column.always_gives(harmless))
    reaches_goal = all(each.value >= each.step.state.start.goal for each in column.entries)
    may_be_score = label is not Label.NONE or (column.is_closing and reaches_goal)
    return not may_be_score or is_explained(column)
