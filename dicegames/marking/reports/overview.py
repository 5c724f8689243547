"""A class at a glance: the table of its marks, and its commonest faults."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dicegames.engine.text import printable
from dicegames.marking.advice import FAULTS
from dicegames.marking.classroom.scorecards import Item, Scorecard
from dicegames.marking.classroom.sheets import number_text
from dicegames.render.blocks import Block, Table
from dicegames.render.words import counted

MAX_FAULTS_SHOWN = 5


def label_of(scorecard: Scorecard) -> str:
    return printable(scorecard.grade.student.label) if scorecard.grade.student else ""


def cell_for(item: Item, scorecard: Scorecard) -> str:
    """Return a problem's verdict, the teacher's own marks, "?" if undecided or "-" if missing."""
    marks = scorecard.marks_for(item.subject.name)
    if marks is None:
        return "?"
    if marks != item.subject.default_marks:
        return number_text(marks)
    return "-" if item.subject.verdict == "missing" else item.subject.verdict


def overview(scorecards: Sequence[Scorecard]) -> Iterator[Block]:
    """Yield the table of a class's marks, and its commonest faults."""
    rows = []
    for scorecard in scorecards:
        cells = [cell_for(item, scorecard) for item in scorecard.problems.values()]
        total = number_text(scorecard.so_far) + (" + ?" if scorecard.undecided else "")
        rows.append([label_of(scorecard), *cells, total])
    title = f"{counted(len(scorecards), 'student')}, by problem; ? is undecided and - is missing"
    yield Table(title, ["Student", *scorecards[0].problems, "Marks"], rows)
    faults = commonest_faults(scorecards)
    if faults:
        # `words` lists the columns that hold text, which are aligned to the left.
        yield Table("The commonest faults", ["Fault", "Students", "Problems"], faults, words=(0, 2))


def commonest_faults(scorecards: Sequence[Scorecard]) -> list[list[str]]:
    """Return a row for each of the commonest faults, by how many students made it."""
    students, problems = Counter[str](), dict[str, set[str]]()
    for scorecard in scorecards:
        faults = set()
        for name, item in scorecard.problems.items():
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
