"""A class at a glance: the table of its marks, and its commonest faults."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dicegames.engine.text import printable
from dicegames.marking.advice import FAULTS
from dicegames.marking.classroom.sheets import number_text
from dicegames.marking.classroom.tallies import Item, Tally
from dicegames.render.blocks import Block, Table
from dicegames.render.words import counted

MAX_FAULTS_SHOWN = 5


def label_of(tally: Tally) -> str:
    return printable(tally.grade.student.label) if tally.grade.student else ""


def cell_for(item: Item, tally: Tally) -> str:
    """Return a problem's verdict, or else the marks that the teacher has given in its place."""
    marks = tally.marks_for(item.subject.name)
    if marks is None:
        return "?"
    if marks != item.subject.own_marks:
        return number_text(marks)
    return "-" if item.subject.verdict == "missing" else item.subject.verdict


def overview(tallies: Sequence[Tally]) -> Iterator[Block]:
    """Yield the table of a class's marks, and its commonest faults."""
    rows = []
    for tally in tallies:
        cells = [cell_for(item, tally) for item in tally.problems.values()]
        total = number_text(tally.so_far) + (" + ?" if tally.undecided else "")
        rows.append([label_of(tally), *cells, total])
    title = f"{counted(len(tallies), 'student')}, by problem; ? is undecided and - is missing"
    yield Table(title, ["Student", *tallies[0].problems, "Marks"], rows)
    faults = commonest_faults(tallies)
    if faults:
        yield Table("The commonest faults", ["Fault", "Students", "Problems"], faults, words=(0, 2))


def commonest_faults(tallies: Sequence[Tally]) -> list[list[str]]:
    """Return a row for each of the faults that most students made."""
    students, problems = Counter[str](), dict[str, set[str]]()
    for tally in tallies:
        faults = set()
        for name, item in tally.problems.items():
            judgement = item.subject.judgement
            if judgement and judgement.finding and judgement.verdict == "fail":
                fault = FAULTS[judgement.finding.kind].name
                faults.add(fault)
                problems.setdefault(fault, set()).add(name)
        students.update(sorted(faults))
    return [
        [fault, str(count), ", ".join(sorted(problems[fault]))]
        for fault, count in students.most_common(MAX_FAULTS_SHOWN)
    ]
