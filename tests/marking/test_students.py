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


@pytest.mark.parametrize("files", STUDENTS.values(), ids=STUDENTS)
def test_no_verdict_is_wrong(files):
    expected = {}
    for file, (source, label) in files.items():
        write(file, source)
        if label:
            verdict = "pass" if label[1] == "right" else "fail"
            expected[file] = (None, "unsure") if label[2:] else (label[0], verdict)
    # Faults may be rare, but a few runs show that a right program is understood.
    for runs, wanted in ((45, "pass"), (300, "fail"), (300, "unsure")):
        if chosen := [file for file, (_, verdict) in expected.items() if verdict == wanted]:
            marks = cli(
                ["check", *chosen, "--json", f"--runs={runs}", "--jobs=1"], status=None
            ).events
            found = {
                m["file"]: (m["problem"] if wanted != "unsure" else None, m["verdict"])
                for m in marks
            }
            assert found == {file: expected[file] for file in chosen}, marks
