"""The text that `check` prints: each file's verdict, and for a class an overview."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from dicegames.engine.text import listed, printable
from dicegames.marking.advice import FAULTS
from dicegames.marking.classroom.decisions import Decision, Tally
from dicegames.marking.classroom.gradebook import Filled
from dicegames.marking.classroom.grades import Grade
from dicegames.marking.classroom.results_folder import DECISIONS, FEEDBACK, GRADEBOOK, MARKS
from dicegames.marking.classroom.sheets import number_text
from dicegames.marking.problems import Course
from dicegames.render.blocks import Block, Table
from dicegames.render.marking.verdicts import verdict_lines
from dicegames.render.screen.streams import Stream
from dicegames.render.words import counted

CELLS = {"unsure": "?", "missing": "-"}
MAX_FAULTS_SHOWN = 5
SHARED = (
    "The loose files in {} look like the work of several students, so each has a row of its own. "
    "To add up a student's marks, put their files in a folder of their own."
)
LEFT = {
    "undecided": "Still undecided",
    "unmatched": "Not found in the gradebook",
    "matched twice": "Matched more than once",
    "has text": "Their cells have words in them",
    "absent": "Nothing handed in",
}


def label_of(tally: Tally) -> str:
    return printable(tally.grade.student.label) if tally.grade.student else ""


def verdict_for(grade: Grade, name: str) -> str:
    """Return a student's verdict for a problem, which may be that it is missing."""
    result = grade.result_for(name)
    return result.judgement.verdict if result else "missing"


def overview(tallies: Sequence[Tally], course: Course) -> Iterator[Block]:
    """Yield the table of a class's marks, and its commonest faults."""
    rows = []
    for tally in tallies:
        verdicts = [verdict_for(tally.grade, name) for name in course.marks]
        total = number_text(tally.so_far) + (" + ?" if tally.undecided else "")
        rows.append(
            [label_of(tally), *(CELLS.get(verdict, verdict) for verdict in verdicts), total]
        )
    title = f"{counted(len(tallies), 'student')}, by problem; ? is undecided and - is missing"
    yield Table(title, ["Student", *course.marks, "Marks"], rows)
    faults = commonest_faults(tallies)
    if faults:
        yield Table("The commonest faults", ["Fault", "Students", "Problems"], faults, words=(0, 2))


def commonest_faults(tallies: Sequence[Tally]) -> list[list[str]]:
    """Return a row for each of the faults that most students made."""
    students, problems = Counter[str](), dict[str, set[str]]()
    for tally in tallies:
        faults = set()
        for problem, judgement, _ in (item.result for item in tally.items):
            if problem and judgement.finding and judgement.verdict == "fail":
                fault = FAULTS[judgement.finding.kind].name
                faults.add(fault)
                problems.setdefault(fault, set()).add(problem.name)
        students.update(sorted(faults))
    return [
        [fault, str(count), ", ".join(sorted(problems[fault]))]
        for fault, count in students.most_common(MAX_FAULTS_SHOWN)
    ]


def warnings_of(grades: Sequence[Grade]) -> list[str]:
    """Return what must be said in every format: that some loose files weren't pooled."""
    places = [grade.student.place for grade in grades if grade.is_ownerless and grade.student]
    return [printable(SHARED.format(place)) for place in dict.fromkeys(places)]


def show_files(stream: Stream, grades: Sequence[Grade], after_overview: bool) -> None:
    """Print each file's verdict. One that has a reason stands apart from its neighbours."""
    needs_gap, is_first = after_overview, not after_overview
    for grade in grades:
        for mark in grade.marks:
            has_reason = mark.judgement.finding is not None
            if needs_gap or (has_reason and not is_first):
                stream.line("")
            for text, style in verdict_lines(mark):
                stream.say(text, style)
            needs_gap, is_first = has_reason, False
    set_aside = [each for grade in grades for each in grade.set_aside]
    if set_aside and not is_first:
        stream.line("")
    for hand_in, why in set_aside:
        stream.say(printable(f"not marked: {hand_in.shown}. {why}"), "aside")


def what_was_written(
    folder: Path, kept: Sequence[Path], dropped: Sequence[Decision]
) -> list[Block]:
    """Return what `--out` has written, and what became of any edits that no longer count."""
    lines = [f"Wrote {MARKS}, {DECISIONS} and {FEEDBACK}/ in {folder}."]
    lines += [f"A file that you had edited is kept as {path}." for path in kept]
    if dropped:
        names = listed(list(dict.fromkeys(each.cells.get("student", "") for each in dropped)))
        lines.append(
            f"Your decisions for {names} no longer count, as their files have changed or gone. "
            f"They are kept at the foot of {DECISIONS}."
        )
    return [printable(line) for line in lines]


def what_was_filled(folder: Path, filled: Filled, out_of: float) -> list[Block]:
    """Return who is in the filled gradebook, who is left out, and what to look at first."""
    lines = [f"{folder / GRADEBOOK} has the marks of {counted(filled.students, 'student')}."]
    if filled.out_of not in (None, out_of):
        lines.append(
            f"Its column is out of {filled.out_of:g}, but these marks are out of {out_of:g}. "
            "--course can weigh them differently."
        )
    if filled.replaced:
        lines.append(f"It replaces the marks of {listed(filled.replaced)}.")
    for reason, names in filled.left.items():
        if names:
            lines.append(f"{LEFT[reason]}, and left as they were: {listed(names)}.")
    return [printable(line) for line in lines]


def what_is_next(folder: Path, tallies: Sequence[Tally]) -> Iterator[Block]:
    """Yield what the teacher has still to decide."""
    for tally in tallies:
        if tally.has_too_many:
            has, most = number_text(tally.so_far), number_text(tally.out_of)
            yield f"{label_of(tally)} has {has} marks, but the most is {most}: lower one of them."
    blanks = sum(tally.blanks for tally in tallies)
    if blanks:
        yield printable(
            f"Next: fill in the {counted(blanks, 'blank')} in the marks column of "
            f"{folder / DECISIONS}, save it as CSV UTF-8, and run this command again."
        )
    elif not any(tally.undecided for tally in tallies):
        yield f"Nothing is left to decide in {DECISIONS}."
