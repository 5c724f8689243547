"""What the names of uploads tell: when work came, and how its feedback can go back."""

import zipfile
from pathlib import Path

import pytest
from helpers import write

from marking.classroom.downloads import believe_files
from marking.classroom.teacher import rows_in, run

D2L = "13394-80551 - Ann Roe - Oct 2, 2026 900 AM"
MOODLE = "Ann Roe_5001_assignsubmission_file"


@pytest.fixture(autouse=True)
def believing(monkeypatch):
    believe_files(monkeypatch)


@pytest.mark.parametrize(
    ("upload", "returned"),
    [
        (f"{D2L} - p4.py", f"{D2L} - feedback.txt"),
        (f"{D2L}/p4.py", f"{D2L}/feedback.txt"),
        (f"{MOODLE}_p4.py", f"{MOODLE}_feedback.txt"),
        ("Ann Roe_5001_assignsubmission_onlinetext/onlinetext.html", f"{MOODLE}_feedback.txt"),
        ("linkevin_LATE_4101_77001_p4.py", "linkevin_LATE_4101_77001_feedback.txt"),
        ("anon_a1B2c_77001_p4.py", "anon_a1B2c_77001_feedback.txt"),
    ],
)
def test_feedback_is_named_as_the_students_own_upload_was(upload, returned):
    write(f"class/{upload}", "fail")
    write("class/bo/p1.py", "pass")
    assert "can't carry that of bo" in run().out
    with zipfile.ZipFile("out/feedback.zip") as archive:
        assert archive.namelist() == [returned]
        [own] = [path for path in Path("out/feedback").iterdir() if path.name != "bo.txt"]
        assert archive.read(returned) == own.read_bytes()


def test_canvas_feedback_answers_an_upload_of_text():
    write("class/roeann_4101_77001_p4.py", "pass")
    write("class/roeann_4101_77002_report.pdf", "")
    run()
    assert zipfile.ZipFile("out/feedback.zip").namelist() == ["roeann_4101_77001_feedback.txt"]


@pytest.mark.parametrize(
    "upload", ["ann/p4.py", "Pig_aroe_attempt_2026-10-02-09-00-03_p4.py", "roeann_4101_text.html"]
)
def test_there_is_no_zip_if_no_system_could_take_it(upload):
    write(f"class/{upload}", "pass")
    assert "Wrote" in run().out and not Path("out/feedback.zip").exists()


def test_the_marks_say_when_work_came_and_whether_it_was_late():
    for upload in (
        f"{D2L} - p4.py",
        "13394-80551 - Ann Roe - Sep 30, 2026 1100 PM - p1.py",
        "Pig_bng_attempt_2026-10-03-21-26-03_p4.py",
        "ohcy_LATE_4101_77001_p4.py",
        "pedi_4102_77002_p4.py",
    ):
        write(f"class/{upload}", "pass")
    run()
    assert [(row["submitted"], row["late"], row["total"]) for row in rows_in("out/marks.csv")] == [
        ("2026-10-02 09:00", "", "4"),
        ("2026-10-03 21:26", "", "3"),
        ("", "yes", "3"),
        ("", "", "3"),
    ]
