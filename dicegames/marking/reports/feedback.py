"""A student's feedback: their marks, their teacher's decisions, and what `check` found.

An *item* is one problem, or one file that answers no known problem, with the marks that it earns.
"""

from collections.abc import Iterator

from dicegames.engine.text import printable
from dicegames.marking.classroom.decisions import Decision
from dicegames.marking.classroom.scorecards import Item, Scorecard
from dicegames.marking.classroom.sheets import number_text, typed_text
from dicegames.marking.reports.overview import label_of
from dicegames.marking.reports.verdicts import explanation, title_of


def feedback_text(scorecard: Scorecard) -> str:
    """Return a student's feedback, ready to send."""
    total = f"{number_text(scorecard.so_far)} of {number_text(scorecard.out_of)} marks"
    if scorecard.undecided:
        total += " so far. Some of your work is still to be decided."
    paragraphs = [
        [f"{label_of(scorecard) or 'These files'}: {total}"],
        *(list(item_lines(item)) for item in scorecard.items if has_paragraph(item)),
        *(list(adjustment_lines(row)) for row in scorecard.adjustments),
        missing_lines(scorecard),
    ]
    texts = ["\n".join(printable(line) for line in lines) for lines in paragraphs if lines]
    return "\n\n".join(texts) + "\n"


def has_paragraph(item: Item) -> bool:
    """Return whether an item gets a paragraph of its own in the feedback.

    A problem gets one if it was answered, or has a row in `decisions.csv`. A file like `notes.docx`
    gets one if the teacher gave it marks or a comment. If the file may be another student's, only
    marks count, since a comment such as "not Ann's" must not bring it into Ann's feedback.
    """
    if item.subject.problem:
        return item.subject.result is not None or item.needs_row
    return bool(item.marks) or (bool(comment_in(item.decision)) and not item.subject.is_in_doubt)


def item_heading(item: Item) -> str:
    """Return the first line of an item's paragraph, such as "Problem 4 (p4.py): 2 of 3"."""
    subject = item.subject
    earned = "to be decided" if item.marks is None else number_text(item.marks)
    if item.marks is not None and subject.problem:
        earned += f" of {number_text(subject.out_of)}"
    title = title_of(subject.problem) if subject.problem else "other work"
    names = ", ".join(dict.fromkeys(assessment.hand_in.file_name for assessment in subject.files))
    return f"{title[0].upper()}{title[1:]}{f' ({names})' if names else ''}: {earned}"


def item_lines(item: Item) -> Iterator[str]:
    """Yield the feedback on one problem or file. The teacher's decision comes first."""
    subject = item.subject
    yield item_heading(item)
    is_decided = item.marks is not None and item.marks != subject.default_marks
    if is_decided:
        yield "  Your teacher has decided on these marks."
    yield from comment_lines(item.decision)
    if subject.judgement is None or subject.problem is None:
        return
    if is_decided and subject.judgement.finding:
        yield "  Before that, the automatic check had said:"
    # Advice on an `unsure` verdict is for the teacher, and a student with full marks needs none.
    with_advice = subject.verdict == "fail" and item.marks != subject.out_of
    for text, _ in explanation(subject.judgement, with_advice):
        yield text


def adjustment_lines(row: Decision) -> Iterator[str]:
    """Yield the feedback on a row that the teacher added to the total, such as a penalty."""
    marks = row.marks or 0
    if marks:
        change = "Added to your total" if marks > 0 else "Taken off your total"
        yield f"{change} by your teacher: {number_text(abs(marks))}"
    yield from comment_lines(row, indent="  " if marks else "")


def comment_in(row: Decision | None) -> str:
    """Return a row's comment on one line, without the ' that a spreadsheet may put before it."""
    return " ".join(typed_text(row.cells["comment"]).split()) if row else ""


def comment_lines(row: Decision | None, indent: str = "  ") -> Iterator[str]:
    if comment_in(row):
        yield f"{indent}Your teacher says: {comment_in(row)}"


def missing_lines(scorecard: Scorecard) -> list[str]:
    """Return the line that names the missing problems, unless another file may answer them."""
    if any(item.marks or scorecard.is_waiting(item) for item in scorecard.files):
        return []
    untold = [item.subject for item in scorecard.problems.values() if not has_paragraph(item)]
    titles = [title_of(subject.problem) for subject in untold if subject.out_of]
    return [f"No program was found for: {', '.join(titles)}."] if titles else []
