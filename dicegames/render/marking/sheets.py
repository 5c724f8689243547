"""The sheets of a class's results, and each student's feedback."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from dicegames.engine.text import printable
from dicegames.marking.classroom.decisions import OLD, Decisions, Item, Tally
from dicegames.marking.classroom.sheets import number_text
from dicegames.marking.problems import DICE, PROBLEMS, Course
from dicegames.render.data import csv_cell, csv_rows
from dicegames.render.marking.report import label_of, verdict_for
from dicegames.render.marking.verdicts import explanation, sentence, title_of


def id_of(tally: Tally) -> str:
    return printable(tally.grade.student.id or "") if tally.grade.student else ""


def column_of(name: str) -> str:
    return name if name == DICE else f"problem_{name}"


def verdicts_csv(tallies: Sequence[Tally]) -> str:
    """Return what `--format csv` prints: a row of verdicts for each student."""
    rows = []
    for tally in tallies:
        reasons = [
            printable(
                f"In {each.marks[0].hand_in.name.name}, {title_of(each.problem)}: {finding.message}"
            )
            for each in tally.grade.results
            if (finding := each.judgement.finding)
        ]
        verdicts = [verdict_for(tally.grade, name) for name in PROBLEMS]
        total = number_text(tally.so_far)
        rows.append([label_of(tally), *verdicts, total, len(reasons), " | ".join(reasons)])
    columns = [column_of(name) for name in PROBLEMS]
    return csv_rows(["student", *columns, "marks", "to_review", "feedback"], rows)


def sheet_bytes(columns: Sequence[str], rows: Iterable[Mapping[str, str]], separator: str) -> bytes:
    """Return a sheet as Excel likes it: with a byte-order mark, and with no text as a formula."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(columns)
    writer.writerows([csv_cell(row.get(name, ""), "") for name in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def cell_of(marks: float | None, separator: str) -> str:
    return "" if marks is None else number_text(marks, separator)


def marks_sheet(tallies: Sequence[Tally], course: Course, separator: str) -> bytes:
    """Return `marks.csv`. A mark that is undecided is blank, and so is its student's total."""
    rows = []
    for tally in tallies:
        row = {"student": label_of(tally), "id": id_of(tally)}
        for name in course.marks:
            row[column_of(name)] = cell_of(tally.marks_for(name), separator)
        row["total"] = cell_of(None if tally.undecided else tally.so_far, separator)
        rows.append(row | {"undecided": str(tally.undecided)})
    columns = ["student", "id", *(column_of(name) for name in course.marks), "total", "undecided"]
    return sheet_bytes(columns, rows, separator)


def decisions_sheet(tallies: Sequence[Tally], decisions: Decisions) -> bytes:
    """Return `decisions.csv`: what is unsure, what failed, and then the edits that no longer apply.

    Within the first two, like causes stand together, and the commonest come first.
    """
    listed = [(tally, item) for tally in tallies for item in tally.items if item.needs_row]
    counts = Counter(cause_of(item) for _, item in listed)

    def place(pair: tuple[Tally, Item]) -> tuple[object, ...]:
        result, cause = pair[1].result, cause_of(pair[1])
        return result.judgement.verdict != "unsure", -counts[cause], cause, title_of(result.problem)

    rows = [row_of(tally, item, decisions.separator) for tally, item in sorted(listed, key=place)]
    in_use = {item.key for _, item in listed}
    for key, decision in decisions.by_key.items():
        if key not in in_use and decision.is_edited:
            rows.append({**decision.cells, "verdict": OLD})
    return sheet_bytes(decisions.columns, rows, decisions.separator)


def cause_of(item: Item) -> tuple[str, str]:
    judgement = item.result.judgement
    return judgement.verdict, judgement.finding.kind if judgement.finding else ""


def row_of(tally: Tally, item: Item, separator: str) -> dict[str, str]:
    """Return an item's row in `decisions.csv`, with whatever the teacher has written in it."""
    result = item.result
    reason = sentence(result.judgement.finding.message) if result.judgement.finding else ""
    if item.earlier and item.earlier.marks is not None:
        given = number_text(item.earlier.marks)
        reason = f"The file has changed since you gave it {given}. {reason}"
    row = {
        "student": label_of(tally),
        "id": id_of(tally),
        "problem": result.problem.name if result.problem else "",
        "verdict": result.judgement.verdict,
        "reason": printable(reason),
        "file": printable(" | ".join(mark.hand_in.shown for mark in result.marks)),
        "marks": cell_of(item.marks, separator),
        "out_of": cell_of(item.out_of, separator),
        "key": item.key,
    }
    return row | (item.decision.own_cells if item.decision else {})


def feedback_text(tally: Tally, course: Course) -> str:
    """Return a student's feedback, ready to send."""
    total = f"{number_text(tally.so_far)} of {number_text(tally.out_of)} marks"
    if tally.undecided:
        total += f" so far, with {tally.undecided} still to be decided"
    lines = [f"{label_of(tally) or 'These files'}: {total}"]
    for item in tally.items:
        lines += ["", *item_lines(item)]
    missing = [
        name for name, marks in course.marks.items() if marks and not tally.grade.result_for(name)
    ]
    has_other_work = any(item.marks != 0 for item in tally.items if item.result.problem is None)
    if missing and not has_other_work:
        lines += [
            "",
            f"No program was found for: {', '.join(title_of(PROBLEMS[n]) for n in missing)}.",
        ]
    counting = {mark.hand_in for item in tally.items for mark in item.result.marks}
    others = [
        (
            mark.hand_in,
            " ".join(mark.judgement.notes[-1:]) or "This course doesn't set that problem.",
        )
        for mark in tally.grade.marks
        if mark.hand_in not in counting
    ]
    unmarked = [
        printable(f"{each.file_name}: {why}") for each, why in [*others, *tally.grade.set_aside]
    ]
    return "\n".join([*lines, *([""] if unmarked else []), *unmarked, ""])


def item_lines(item: Item) -> Iterator[str]:
    """Yield the feedback on one problem. What to do about an `unsure` is for the teacher alone."""
    result = item.result
    earned = "to be decided" if item.marks is None else number_text(item.marks)
    if item.marks is not None and result.problem:
        earned += f" of {number_text(item.out_of)}"
    names = ", ".join(dict.fromkeys(mark.hand_in.file_name for mark in result.marks))
    title = title_of(result.problem) if result.problem else "another file"
    yield printable(f"{title[0].upper()}{title[1:]} ({names}): {earned}")
    for text, _ in explanation(result.judgement, with_advice=result.judgement.verdict == "fail"):
        yield text
    comment = item.decision.cells.get("comment", "") if item.decision else ""
    comment = comment.removeprefix("'")  # which keeps a sheet from taking "- good" for a formula
    if comment.strip():
        yield printable(f"  Your teacher says: {' '.join(comment.split())}")
