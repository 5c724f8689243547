"""Marks in words and as data, and the lines that the assignment prescribes."""

from collections.abc import Iterator, Sequence

from dicegames.engine.dice import DiceStream
from dicegames.engine.game import play
from dicegames.engine.strategies import HoldAt
from dicegames.engine.text import printable
from dicegames.library.setup import start_pig
from dicegames.marking.classroom import Grade
from dicegames.marking.verdicts import DICE, MARKS, Finding, Mark
from dicegames.render.blocks import Table
from dicegames.render.data import csv_rows
from dicegames.render.lab.estimates import conclusion, heading
from dicegames.render.pig.lines import ASK_SCORE, pig_lines
from dicegames.render.report import show_table
from dicegames.render.screen.streams import Stream
from dicegames.render.words import ASCII, TYPESET, counted

STYLES = {"pass": "good", "fail": "bad", "unsure": "risk"}
CELLS = {"unsure": "?", "missing": "-"}
LONGEST_LINE = 200


def prescribed_lines() -> set[str]:
    """Each kind of line that our own answers print, with some numbers or other."""
    lines = {ASK_SCORE, conclusion("expect", 3.5, 1)}
    for marks in (TYPESET, ASCII):
        lines |= {heading(command, 1, marks) for command in ("expect", "expect-rolls")}
        # Between them these games pig out, and each seat wins.
        for command, seats, first in [("pig-solo", 1, 0), ("pig-cvc", 2, 0), ("pig-cvc", 2, 1)]:
            state = start_pig(command, "3", [HoldAt(20).name] * seats, goal=30, first=first)
            steps = play(state, [HoldAt(20)] * seats, DiceStream("3"))
            lines |= {line.text for step in steps for line in pig_lines(*step, marks)}
    return lines


def mark_record(mark: Mark) -> dict[str, object]:
    findings = [
        {"kind": kind, "message": message, "line": line, "excerpt": [text for _, text in excerpt]}
        for kind, message, line, excerpt, _ in ordered(mark)
    ]
    record = {"student": mark.student, "file": mark.file, "problem": mark.problem}
    return record | {
        "verdict": mark.judgement.verdict,
        "findings": findings,
        "notes": mark.judgement.notes,
    }


def ordered(mark: Mark) -> list[Finding]:
    """A failure's doubts are left out, so that each of its findings is certain."""
    findings = mark.judgement.findings
    return [finding for finding in findings if finding.certain] or list(findings)


def title(mark: Mark) -> str:
    return {None: "no known problem", DICE: "the Dice class"}.get(
        mark.problem, f"problem {mark.problem}"
    )


def grades_csv(grades: Sequence[Grade]) -> str:
    problems = [problem if problem == DICE else f"problem_{problem}" for problem in MARKS]
    rows = (
        [
            printable(student or ""),
            *verdicts.values(),
            marks,
            len(to_review),
            " | ".join(map(feedback, to_review)),
        ]
        for student, verdicts, marks, to_review in grades
    )
    return csv_rows(["student", *problems, "marks", "to_review", "feedback"], rows)


def feedback(mark: Mark) -> str:
    name = mark.file.rpartition("/")[2].rpartition(" - ")[2]
    return printable(f"In {name}, {title(mark)}: {ordered(mark)[0].message}")


def show_marks(stream: Stream, marks: Sequence[Mark], grades: Sequence[Grade]) -> None:
    if grades:
        rows = [
            [printable(student or ""), *(CELLS.get(v, v) for v in verdicts.values()), str(total)]
            for student, verdicts, total, _ in grades
        ]
        heading = f"{counted(len(grades), 'student')}, by problem; ? is unsure and - is missing"
        show_table(stream, Table(heading, ["Student", *MARKS, "Marks"], rows))
    for count, mark in enumerate(marks):
        if (grades and not count) or (count and (ordered(mark) or ordered(marks[count - 1]))):
            stream.line("")
        verdict = mark.judgement.verdict
        stream.say(f"{verdict}: {printable(mark.file)}, {title(mark)}", STYLES[verdict])
        for text, style in explanation(mark):
            stream.say(printable(text), style)


def explanation(mark: Mark) -> Iterator[tuple[str, str]]:
    for finding in ordered(mark):
        yield f"  {finding.message}", "bold"
        for number, text in finding.excerpt:
            blamed = number == finding.line
            line = f"  {'>' if blamed else ' '} {number:>4} | {text.expandtabs()[:LONGEST_LINE]}"
            yield line.rstrip(), "bad" * blamed
    for note in mark.judgement.notes:
        yield f"  Note: {note}", "aside"
