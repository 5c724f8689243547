"""A term of uploads, edits, new courses and new assignments, beside a plain model of the rules."""

import random
import re
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from helpers import slow, write

from marking.classroom.downloads import believe_files, d2l
from marking.classroom.teacher import DECISIONS, current_rows, rows_in, run, save, totals

STUDENTS = {"1": "Ann Roe", "2": "Sam Lee", "3": "Sam Lee"}
PROBLEMS = ("1", "4", "7")
FILES = ("p1.py", "p4.py", "p7.py", "work.docx")


class Term:
    """The download and the teacher, with a record of what they saw at each decision."""

    def __init__(self, chance):
        self.chance = chance
        self.minutes = 0
        self.weights = {}
        self.work = {}  # This has the latest text of each student's files.
        self.uploaded = {}  # This has the minute of each student's last upload.
        self.decided = {}  # This has marks, by the student and all that the teacher saw.
        self.given_to_files = set()
        self.extra = Counter()  # This has what is added to a total, by the student and their work.
        self.comments = []
        self.change_course()
        self.next_assignment()

    def next_assignment(self):
        """Mark a new download into the same folder. A Sam Lee has emailed, who may be either."""
        shutil.rmtree("class", ignore_errors=True)
        write("class/emailed/Sam Lee/emailed.docx", "")
        self.work = {id: {} for id in STUDENTS}
        for id in STUDENTS:
            self.upload(id)
        self.run()

    def save_an_older_copy(self):
        """Save over the sheet the copy from before the last sitting, and then put that right."""
        self.run()
        older = DECISIONS.read_bytes()
        id = self.chance.choice(list(STUDENTS))
        comment = f"Lost for {id}, {self.minutes}"
        save([*rows_in(DECISIONS), {"id": id, "marks": -1, "comment": comment}])
        run()
        DECISIONS.write_bytes(older)
        assert comment in run().out
        assert any(comment in path.read_text("utf-8") for path in Path("out").glob("earlier*"))

    def upload(self, id=None):
        id, file = id or self.chance.choice(list(STUDENTS)), self.chance.choice(FILES)
        self.minutes += 1
        self.uploaded[id] = self.minutes
        verdict = self.chance.choice(["pass", "pass menu", "fail", "unsure"])
        self.work[id][file] = f"{verdict} {self.chance.randrange(2)}"
        write(f"class/{d2l(STUDENTS[id], id, self.minutes, file)}", self.work[id][file])

    def change_course(self):
        self.weights = {name: self.weights.get(name, 4) for name in PROBLEMS}
        self.weights[self.chance.choice(PROBLEMS)] = self.chance.choice([2, 4, 12])
        lines = [f"{name} = {marks}" for name, marks in self.weights.items()]
        write("course.toml", "\n".join(["[marks]", *lines]))
        self.options = "--course course.toml"

    def run(self):
        result = run(self.options)
        assert "Error" not in result.err, result.err
        self.options = ""  # The teacher forgets the course, and the folder remembers it.
        for id, total in totals("id").items():
            assert "" in (id, total) or float(total) == self.total_of(id)
        with zipfile.ZipFile("out/feedback.zip") as archive:
            for name in archive.namelist():
                text = archive.read(name).decode()
                assert "emailed" not in text and set(re.findall(r" for (\d),", text)) <= {name[0]}
        assert set(self.comments) <= {row["comment"] for row in rows_in(DECISIONS)}

    def seen(self, id, problem):
        """A problem that is missing rests on all of the student's work."""
        file = self.work[id].get(f"p{problem}.py", self.uploaded[id])
        return id, problem, file, self.weights[problem]

    def marks_for(self, id, problem):
        verdict = self.work[id].get(f"p{problem}.py", "missing").split()[0]
        own = {"pass": self.weights[problem], "fail": 0, "missing": 0, "unsure": None}[verdict]
        return self.decided.get(self.seen(id, problem), own)

    def file_seen(self, id, file):
        return id, file, self.work[id][file], tuple(self.marks_for(id, name) for name in PROBLEMS)

    def total_of(self, id):
        """Return a student's total, or fail if the rules say that a person must still decide."""
        marks = [self.marks_for(id, name) for name in PROBLEMS]
        assert None not in marks
        missing = [name for name in PROBLEMS if f"p{name}.py" not in self.work[id]]
        is_open = any(self.seen(id, name) not in self.decided for name in missing)
        counting = {row["file"].rpartition(" - ")[2]: row for row in self.file_rows(id)}
        for file, text in self.work[id].items():
            row = counting.get(file)
            if row and float(row["marks"] or 0):
                assert (self.file_seen(id, file), row["marks"]) in self.given_to_files
                marks.append(float(row["marks"]))
            elif is_open and (file == "work.docx" or "menu" in text):
                assert row and row["marks"] == "0"
        return sum(marks) + self.extra[id, self.uploaded[id]]

    def file_rows(self, id):
        return [row for row in current_rows() if row["id"] == id and is_for_a_file(row)]

    def sit_down(self, finishes=False):
        """Look at the results, fill in or change some rows, and perhaps add one."""
        self.run()
        rows = rows_in(DECISIONS)
        current = [row for row in rows if row["verdict"] not in ("old", "added")]
        for row in rows:
            if row["verdict"] == "added" and row["marks"] == "":  # It is asked about again.
                row["marks"] = self.chance.choice([0, -1])
                self.extra[row["id"], self.uploaded[row["id"]]] += row["marks"]
        for row in current:
            if "emailed" in row["file"]:
                row |= {"marks": "0", "comment": "The emailed file isn't theirs"}
            elif row["marks"] == "" or (not finishes and self.chance.random() < 0.2):
                self.give_marks(row)
        if not finishes and self.chance.random() < 0.5:
            rows.append(self.new_row())
        for row in current:
            if is_for_a_file(row) and row.pop("is_new", False):
                file = row["file"].rpartition(" - ")[2]
                self.given_to_files.add((self.file_seen(row["id"], file), row["marks"]))
        self.chance.shuffle(rows)
        save(rows)
        self.run()

    def give_marks(self, row):
        most = int(row["out_of"])
        marks = self.chance.randint(1, most) if row["problem"] else self.chance.choice([0, 0.25])
        row["marks"] = f"{marks:g}"
        if row["problem"]:
            row["marks"] = f"{marks - 0.5:g}"  # That leaves room for the marks of other files.
            self.decided[self.seen(row["id"], row["problem"])] = marks - 0.5
        else:
            row["is_new"] = True

    def new_row(self):
        id, problem = self.chance.choice(list(STUDENTS)), self.chance.choice(["", *PROBLEMS])
        marks = self.chance.choice([0.5, 1] if problem else [-2, 1])
        if problem:
            self.decided[self.seen(id, problem)] = marks
        else:
            self.extra[id, self.uploaded[id]] += marks
        self.comments.append(f"Note for {id}, {len(self.comments)}")
        return {"id": id, "problem": problem, "marks": marks, "comment": self.comments[-1]}


def is_for_a_file(row):
    return row["problem"] == "" and row["verdict"] != "added"


@pytest.mark.parametrize("seed", [*range(3), *(slow(seed) for seed in range(3, 30))])
def test_every_total_is_right_or_undecided(monkeypatch, seed):
    believe_files(monkeypatch)
    term = Term(random.Random(seed))
    events = [term.upload, term.change_course, term.run, term.sit_down]
    events += [term.next_assignment, term.save_an_older_copy]
    for event in term.chance.choices(events, weights=[12, 2, 2, 6, 1, 1], k=30):
        event()
    for _ in range(2):  # A change to a problem's marks may ask about a file once more.
        term.sit_down(finishes=True)
    assert "" not in totals("id").values()
    before = totals("id")
    term.run()
    assert totals("id") == before
