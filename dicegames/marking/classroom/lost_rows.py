"""Finding the teacher's rows of `decisions.csv` that no longer count, so that none is lost unseen.

A *scorecard* has one student's marks. A row's *key* records the work that the teacher saw, and the
row *lapses* when that work changes. A row's *topic* is the student and the problem or file.
"""

from collections import defaultdict
from collections.abc import Sequence

from dicegames.marking.classroom.decisions import Decision, Decisions
from dicegames.marking.classroom.scorecards import Scorecard


def rows_left_over(decisions: Decisions, scorecards: Sequence[Scorecard]) -> list[Decision]:
    """Return the rows that the teacher has written in, and that count for nobody in this run."""
    counting_lines = {row.line for row in rows_that_count(scorecards)}
    # If a row lapsed as soon as it was added, only the scorecard's copy has a key, so use the copy.
    keyed = {
        row.line: row for scorecard in scorecards for row in scorecard.rows if row.is_just_added
    }
    rows = [keyed.get(row.line, row) for row in decisions.rows]
    left = [row for row in rows if row.line not in counting_lines and row.is_edited]
    return sorted(left, key=lambda row: row.is_old)


def rows_that_count(scorecards: Sequence[Scorecard]) -> list[Decision]:
    """Return the rows behind the students' marks, each with the key that it will be saved with."""
    rows: list[Decision] = []
    for scorecard in scorecards:
        rows += [item.decision._replace(key=item.key) for item in scorecard.items if item.decision]
        rows += scorecard.adjustments
    return rows


def vanished_rows(
    last_written: Decisions, decisions: Decisions, scorecards: Sequence[Scorecard]
) -> list[Decision]:
    """Return the teacher's rows of the last run that the sheet has lost, wholly or in part."""
    by_topic = defaultdict(list)
    for row in [*decisions.rows, *rows_that_count(scorecards)]:
        by_topic[row.topic].append(row)
    edited = [row for row in last_written.rows if row.is_edited]
    return [old for old in edited if not any(row.keeps_all_of(old) for row in by_topic[old.topic])]
