"""Writing a class's results as CSV: `marks.csv`, `decisions.csv` and `--format csv`.

An *item* is one problem or file of a student's, with the marks that it earns. Each row of
`decisions.csv` ends in a *key*, which records the work that the teacher was asked about.
"""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from dicegames.engine.text import printable
from dicegames.marking.classroom.decisions import ADDED, OLD, Decision, Decisions
from dicegames.marking.classroom.keys import NOT_KNOWN, Key, key_text
from dicegames.marking.classroom.scorecards import Item, Scorecard
from dicegames.marking.classroom.sheets import Style, number_text
from dicegames.marking.problems import DICE, PROBLEMS, Course
from dicegames.marking.reports.overview import label_of
from dicegames.marking.reports.verdicts import sentence, title_of
from dicegames.render.data import csv_cell, csv_rows

# A spreadsheet must never take a cell of these columns for a formula.
TEXT_COLUMNS = ("student", "id", "reason", "file", "comment")
PLAIN_REASONS = {"pass": "It passes.", "missing": "No program was found for it."}


def id_of(scorecard: Scorecard) -> str:
    return printable(scorecard.grade.student.id or "") if scorecard.grade.student else ""


def column_of(name: str) -> str:
    return name if name == DICE else f"problem_{name}"


def verdicts_csv(scorecards: Sequence[Scorecard]) -> str:
    """Return what `--format csv` prints: a row of verdicts for each student."""
    rows = []
    for scorecard in scorecards:
        reasons = [
            printable(
                f"In {each.assessments[0].hand_in.name.name}, {title_of(each.problem)}: "
                f"{finding.message}"
            )
            for each in scorecard.grade.results
            if (finding := each.judgement.finding)
        ]
        verdicts = [scorecard.grade.verdict_for(name) for name in PROBLEMS]
        total = number_text(scorecard.so_far)
        rows.append([label_of(scorecard), *verdicts, total, len(reasons), " | ".join(reasons)])
    columns = [column_of(name) for name in PROBLEMS]
    return csv_rows(["student", *columns, "marks", "to_review", "feedback"], rows)


def sheet_bytes(columns: Sequence[str], rows: Iterable[Mapping[str, str]], style: Style) -> bytes:
    """Return a sheet as Excel likes it, with a byte-order mark.

    The cells of the teacher's own columns are written just as they were, formulas and all.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=style.separator)
    writer.writerow(columns)
    for row in rows:
        cells = {name: row.get(name, "") for name in columns}
        writer.writerow(
            csv_cell(cell, name) if name in TEXT_COLUMNS else cell for name, cell in cells.items()
        )
    return text.getvalue().encode("utf-8-sig")


def marks_sheet(scorecards: Sequence[Scorecard], course: Course, style: Style) -> bytes:
    """Return `marks.csv`. Undecided marks are blank, and so is that student's total."""
    rows = []
    for scorecard in scorecards:
        row = {"student": label_of(scorecard), "id": id_of(scorecard)}
        for name in course.marks:
            row[column_of(name)] = style.cell_of(scorecard.marks_for(name))
        row["total"] = style.cell_of(None if scorecard.undecided else scorecard.so_far)
        row["undecided"] = str(scorecard.undecided)
        if student := scorecard.grade.student:
            row |= {"submitted": student.submitted, "late": "yes" if student.is_late else ""}
        rows.append(row)
    problems = [column_of(name) for name in course.marks]
    columns = ["student", "id", *problems, "total", "undecided", "submitted", "late"]
    return sheet_bytes(columns, rows, style)


def decisions_sheet(
    scorecards: Sequence[Scorecard], left_over: Sequence[Decision], decisions: Decisions
) -> bytes:
    """Return `decisions.csv`: items, then rows added to totals, then rows that no longer count.

    Items that the teacher must decide come first. Items with the same kind of fault stand
    together, the commonest kind first.
    """
    listed = [
        (scorecard, item) for scorecard in scorecards for item in scorecard.items if item.needs_row
    ]
    counts = Counter(cause_of(item) for _, item in listed)

    def sort_key(pair: tuple[Scorecard, Item]) -> tuple[object, ...]:
        item = pair[1]
        is_asked = item.subject.verdict == "unsure" or item.marks is None
        cause = cause_of(item)
        return not is_asked, -counts[cause], cause, title_of(item.subject.problem)

    style = decisions.style
    rows = [row_of(scorecard, item, style) for scorecard, item in sorted(listed, key=sort_key)]
    rows += [
        adjustment_row(scorecard, row, style)
        for scorecard in scorecards
        for row in scorecard.adjustments
    ]
    # Keys are compared without `other_marks`, since that part doesn't say which work a row is for.
    in_use = {item.key._replace(other_marks=NOT_KNOWN) for _, item in listed}
    rows += [old_row(row, in_use) for row in left_over]
    return sheet_bytes(decisions.columns, rows, style)


def cause_of(item: Item) -> tuple[str, str]:
    judgement = item.subject.judgement
    return item.subject.verdict, judgement.finding.kind if judgement and judgement.finding else ""


def with_key(cells: Mapping[str, str], key: Key) -> dict[str, str]:
    """Return a row with its key, which ends in checksums of the cells so that edits will show."""
    return {**cells, "key": key_text(key, cells)}


def row_of(scorecard: Scorecard, item: Item, style: Style) -> dict[str, str]:
    """Return an item's row in `decisions.csv`, with whatever the teacher has written in it."""
    subject = item.subject
    # A sheet written by release 1.0.0 may give a file more marks than it is out of. Those marks
    # must stay valid, so `out_of` is raised to match.
    out_of = max(subject.out_of, item.marks or 0) if subject.out_of else 0
    row = {
        "student": label_of(scorecard),
        "id": id_of(scorecard),
        "problem": subject.name if subject.problem else "",
        "verdict": subject.verdict,
        "reason": printable(reason_of(item)),
        "file": printable(subject.shown),
        "marks": style.cell_of(item.marks),
        "out_of": style.cell_of(out_of),
    }
    return with_key(row | (item.decision.teachers_cells if item.decision else {}), item.key)


def reason_of(item: Item) -> str:
    """Return why an item has its verdict, with a note if the teacher must decide on it again."""
    subject, earlier = item.subject, item.earlier
    finding = subject.judgement.finding if subject.judgement else None
    reason = sentence(finding.message) if finding else PLAIN_REASONS[subject.verdict]
    if subject.could_hold:
        reason += f" Problems that it could hold: {', '.join(subject.could_hold)}."
    if earlier and earlier.marks is not None and item.marks is None:
        given = f"{number_text(earlier.marks)} of {earlier.cells['out_of']}"
        return f"The work, its verdict or the marks have changed since you gave {given}. {reason}"
    return reason


def adjustment_row(scorecard: Scorecard, row: Decision, style: Style) -> dict[str, str]:
    """Return a row that is added to a total. A blank one keeps its reason for asking for marks."""
    assert row.key
    cells = {
        "student": label_of(scorecard),
        "id": id_of(scorecard),
        "verdict": ADDED,
        "reason": row.cells["reason"] if row.is_blank else "This is added to the total.",
        "marks": style.cell_of(row.marks),
    }
    return with_key(cells | row.teachers_cells, row.key)


def old_row(row: Decision, in_use: set[Key]) -> dict[str, str]:
    """Return the cells of a row that no longer counts, with `old` for its verdict.

    The row keeps its key, so that it counts again if the student's earlier work comes back. But if
    a row `in_use` is about that same work, the old key's `work` is erased and never matches again.
    """
    cells = {**row.cells, "verdict": OLD}
    if row.key is None:  # Release 1.0.0 wrote this row, whose shorter key is left as it is.
        return cells
    is_replaced = row.key._replace(other_marks=NOT_KNOWN) in in_use
    return with_key(cells, row.key._replace(work=NOT_KNOWN) if is_replaced else row.key)
