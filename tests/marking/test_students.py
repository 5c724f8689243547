"""Programs of many styles, right and wrong, by models that had not seen the reader.

Each file in `students/` is a class. A program starts at a line `#### FILE | PROBLEM | FAULT`, and
a helper module at one with just its name. The labels are model-labelled. `unsure` marks those that
the reader can't decide today.
"""

import re
from pathlib import Path

import pytest
from helpers import cli, write

CLASSES = sorted((Path(__file__).parent / "students").glob("*.txt"))
STUDENTS = {}
for path in CLASSES:
    _, *parts = re.split(r"(?m)^#### (.*)\n", path.read_text(encoding="utf-8"))
    for heading, source in zip(parts[::2], parts[1::2], strict=True):
        file, *label = heading.split(" | ")
        STUDENTS.setdefault(f"{path.stem}-{file[:3]}", {})[file] = source, label


def marked(student):
    """The newest class is always run. `pytest -m older` runs the rest, which takes minutes."""
    marks = [] if student.startswith(CLASSES[-1].stem) else [pytest.mark.older]
    return pytest.param(STUDENTS[student], id=student, marks=marks)


@pytest.mark.parametrize("files", list(map(marked, STUDENTS)))
def test_no_verdict_is_wrong(files):
    for file, (source, _) in files.items():
        write(file, source)
    marks = cli("check . --json --jobs 1", status=None).events
    assert len(marks) == sum(bool(label) for _, label in files.values())
    for mark in marks:
        problem, fault, *undecided = files[mark["file"].removeprefix("./")][1]
        right = (problem, "pass" if fault == "right" else "fail")
        assert (mark["problem"], mark["verdict"]) == right or (
            undecided and mark["verdict"] == "unsure"
        ), mark
