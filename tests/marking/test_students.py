"""Programs of many styles, right and wrong, by models that had not seen the marker.

Each file in `students/` is a class. A program starts at a line `#### FILE | PROBLEM | FAULT`, and
a helper module at one with just its name. The labels are model-labelled. `unsure` marks those that
can't be decided today, and the problem `none` those that answer another exercise.
"""

import re
from pathlib import Path

import pytest
from helpers import cli, write

QUICK = ("e-s02", "e-s06", "e-s28", "e-s30", "f-s26")  # the others are slow, all together
STUDENTS = {}
for path in sorted((Path(__file__).parent / "students").glob("*.txt")):
    _, *parts = re.split(r"(?m)^#### (.*)\n", path.read_text(encoding="utf-8"))
    for heading, source in zip(parts[::2], parts[1::2], strict=True):
        file, *label = heading.split(" | ")
        STUDENTS.setdefault(f"{path.stem}-{file[:3]}", {})[file] = source, label

CASES = [
    pytest.param(files, id=student, marks=[] if student in QUICK else [pytest.mark.slow])
    for student, files in STUDENTS.items()
]


@pytest.mark.parametrize("files", CASES)
def test_no_verdict_is_wrong(files):
    for file, (source, _) in files.items():
        write(file, source)
    records = cli("check . --json --jobs 1", status=None).events
    assert len(records) == sum(bool(label) for _, label in files.values())
    for record in records:
        problem, fault, *undecided = files[record["file"].removeprefix("./")][1]
        if problem == "none" or undecided:
            assert record["verdict"] == "unsure", record
        else:
            verdict = "pass" if fault == "right" else "fail"
            assert (record["problem"], record["verdict"]) == (problem, verdict), record
