"""`--out`: the marks, the feedback, and the teacher's decisions, which nothing may lose."""

import errno
import os
import pickle
from contextlib import closing
from pathlib import Path

import pytest
from helpers import cli, unix_only, write

from dicegames import DiceGamesError
from dicegames.marking.classroom import results_folder
from dicegames.marking.classroom.assessments import Settings, assess_task, task_of_file
from dicegames.marking.problems import Course
from marking.classroom.downloads import CLASS, believe_files, d2l
from marking.classroom.teacher import DECISIONS, decide, rows_in, run, totals


@pytest.fixture(autouse=True)
def download(sandbox, monkeypatch):
    believe_files(monkeypatch)
    for name, text in CLASS.items():
        write(f"class/{name}", text)


def test_one_run_writes_the_marks_the_decisions_and_the_feedback():
    text = run().out
    assert "The computer holds too late" in text and "fill in the 2 blanks" in text
    marks = {row["student"]: row for row in rows_in("out/marks.csv")}
    assert [marks["Ann Roe"][name] for name in ("problem_1", "problem_4", "total")] == [
        "1",
        "0",
        "1",
    ]
    assert [marks["'=Bo Ng"][name] for name in ("problem_1", "problem_4", "total")] == ["0", "", ""]
    assert [marks["Di Pé"][name] for name in ("problem_1", "total", "undecided")] == ["", "", "1"]
    listed = [
        (row["id"], row["problem"], row["verdict"], row["marks"]) for row in rows_in(DECISIONS)
    ]
    assert listed == [
        ("14", "", "unsure", ""),
        ("12", "4", "unsure", ""),
        ("11", "4", "fail", "0"),
        ("13", "7", "fail", "0"),
        ("13", "4", "fail", "0"),
    ]
    assert sorted(os.listdir("out/feedback")) == [
        "Ann Roe.txt",
        "Cy Oh.txt",
        "Di Pé.txt",
        "_Bo Ng.txt",
    ]
    feedback = Path("out/feedback/Ann Roe.txt").read_text(encoding="utf-8")
    assert feedback.startswith("Ann Roe: 1 of 25 marks\n") and "It rolled on." in feedback


@pytest.mark.parametrize(
    ("separator", "encoding", "half"),
    [
        (",", "utf-8", "1.5"),
        (";", "utf-8-sig", "1,5"),
        ("\t", "utf-16", "1.5"),
        (";", "cp1252", "1,5"),
    ],
)
def test_decisions_count_however_the_sheet_was_saved(separator, encoding, half):
    run()
    edits = {"12": {"marks": half, "comment": "- nearly", "seen": "yes"}, "14": {"marks": "20"}}
    decide(edits, separator, encoding)
    for _ in range(2):
        assert "Nothing is left to decide" in run().out
        assert totals("id", separator) == {"12": half, "11": "1", "13": "0", "14": "20"}
    assert [row["seen"] for row in rows_in(DECISIONS, separator) if row["id"] == "12"] == ["yes"]
    assert "Your teacher says: - nearly" in Path("out/feedback/_Bo Ng.txt").read_text()


def test_a_decision_on_a_file_that_has_changed_is_shown_again_and_kept():
    run()
    decide({"11": {"marks": "2"}})
    file = f"class/{d2l('Ann Roe', 11, 0, 'p4.py')}"
    write(file, "fail again")
    for is_first_run in (True, False):
        assert ("Your decisions for Ann Roe no longer count" in run().out) == is_first_run
        rows = [(row["verdict"], row["marks"]) for row in rows_in(DECISIONS) if row["id"] == "11"]
        assert rows == [("fail", ""), ("old", "2")] and totals("id")["11"] == ""
    write(file, "fail")
    run()
    assert totals("id")["11"] == "3"


def test_a_run_on_another_download_loses_no_decision():
    run()
    decide({"12": {"marks": "2"}})
    write("other/kim/p1.py", "pass")
    cli("check other --out out --jobs 1")
    assert os.listdir("out/feedback") == ["kim.txt"]
    run()
    assert totals("id")["12"] == "2"


@pytest.mark.parametrize("writes", range(2, 10))  # The first is only the cache's.
def test_an_interruption_at_any_write_loses_nothing(monkeypatch, writes):
    run()
    decide({"12": {"marks": "2"}})
    real, left = results_folder.replace_file, iter(range(writes, 0, -1))

    def replace_file(path, data):
        if next(left, 0) == 1:
            raise OSError(28, "No space left on device")
        real(path, data)

    monkeypatch.setattr(results_folder, "replace_file", replace_file)
    assert "No space left" in run().err
    assert "edited" not in run().out and totals("id")["12"] == "2"


def test_marks_that_add_up_to_too_many_are_not_decided():
    write(f"class/{d2l('Di Pé', 14, 0, 'more.docx')}", "")
    run()
    decide({"14": {"marks": "13"}})
    assert "Di Pé has 26 marks, but the most is 25" in run().out and totals("id")["14"] == ""


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"marks": "two"}, "line 5: its marks are 'two': give a number"),
        ({"marks": "30"}, "line 5: its marks are 30, but the most that it can earn is 3"),
        ({"marks": "-1"}, "line 5: its marks are -1, but the least"),
        ({"out_of": "good"}, "line 5: 'good' is under out_of"),
        ({"key": "k7b3eb9e642-7bd37e678f"}, "line 5: it has another row's key"),  # Ann's
        ({"verdict": "pass"}, "line 5: its verdict was changed to 'pass', but only marks and"),
        ({"reason": "It is unclear. Хорошо"}, "line 5: its reason was changed to 'It is unclear."),
        ({"problem": "5"}, "line 5: its problem was changed to '5'"),
        ({"out_of": "4"}, "line 5: its out_of was changed to '4'"),
        ({"student": "Ann Roe"}, "line 5: it has another row's key"),
        ({"key": "7"}, "line 5: its key '7' is not one that check wrote"),
    ],
)
def test_a_wrong_decision_is_refused_before_any_program_runs(monkeypatch, cells, cause):
    run()
    decide({"12": cells})
    before = DECISIONS.read_bytes()
    monkeypatch.setattr("dicegames.cli.check.class_results.grade_all", None)
    assert cause in run().err and DECISIONS.read_bytes() == before


def test_marks_keep_their_limit_when_out_of_is_emptied():
    run()
    decide({"12": {"marks": "30", "out_of": ""}})
    before = DECISIONS.read_bytes()
    assert "line 5: its marks are 30, but the most that it can earn is 3" in run().err
    assert DECISIONS.read_bytes() == before


@pytest.mark.parametrize("name", ["marks.csv", "decisions.csv", "feedback/Ann Roe.txt"])
def test_a_file_that_check_didnt_write_is_never_overwritten(name):
    write(f"out/{name}", "mine")
    assert Path(name).name in run().err and Path("out", name).read_text() == "mine"


def test_feedback_that_the_teacher_has_edited_is_kept():
    run()
    write("out/feedback/Ann Roe.txt", "Well done")
    assert "Ann Roe (edited 1).txt" in run().out
    assert Path("out/feedback/Ann Roe (edited 1).txt").read_text() == "Well done"


def test_results_inside_the_download_are_no_student():
    for _ in range(2):
        assert cli("check class --out class/out --jobs 1", status=1).out.startswith("4 students")


def test_a_name_cant_lead_out_of_the_feedback_folder():
    names = results_folder.feedback_names(["../../x", "a\\b", "CON", "ann", "Ann", "", "x" * 300])
    stems = [name.removeprefix("feedback/").removesuffix(".txt") for name in names]
    assert stems == ["______x", "a_b", "_CON", "ann", "Ann 2", "files", "x" * 60]


@pytest.mark.parametrize("name", ["decisions.xlsx", "decisions.ods"])
def test_edits_that_were_saved_as_a_workbook_are_not_ignored(name):
    run()
    write(f"out/{name}", "PK")
    os.utime(DECISIONS, (0, 0))
    assert f"{name} is newer than decisions.csv" in run().err
    decide({"12": {"marks": "2"}})
    os.utime(f"out/{name}", (0, 0))
    assert f"{name} was not read" in run().out and totals("id")["12"] == "2"


def test_a_teachers_own_column_keeps_its_formulas_and_its_place():
    run()
    lines = DECISIONS.read_text(encoding="utf-8-sig").splitlines()
    write(DECISIONS, "\n".join([f"twice,{lines[0]}", *(f"=H2*2,{line}" for line in lines[1:])]))
    run()
    assert {next(iter(row.items())) for row in rows_in(DECISIONS)} == {("twice", "=H2*2")}


def test_a_second_run_on_one_folder_is_refused_while_the_first_is_at_work():
    with closing(results_folder.ResultsFolder("out")) as first:
        first.open()
        assert "another check is writing in out" in run().err
    assert "Wrote" in run().out


def test_a_total_that_changes_is_pointed_out():
    run()
    decide({"11": {"marks": "2"}})
    assert "changed since the last run: Ann Roe (from 1 to 3)." in run().out
    assert "changed since" not in run().out
    DECISIONS.unlink()
    assert "changed since the last run: Ann Roe (from 3 to 1)." in run().out


@unix_only
@pytest.mark.parametrize("name", ["marks.csv", "decisions.csv"])
def test_a_private_sheet_stays_private(name):
    run()
    os.chmod(f"out/{name}", 0o600)
    run()
    assert os.stat(f"out/{name}").st_mode & 0o777 == 0o600


@pytest.mark.parametrize("title", ["Assignment 1", "Assignment 1,,,", "Course,CS 1"])
def test_a_title_above_the_decisions_is_named_as_the_cause(title):
    run()
    write(DECISIONS, f"{title}\n{DECISIONS.read_text(encoding='utf-8-sig')}")
    assert "The first row must be the headers" in run().err


def test_failures_that_stand_at_0_are_counted():
    run()
    decide({"11": {"marks": "2"}, "12": {"marks": "1"}, "14": {"marks": "0"}})
    assert "2 failures there stand at 0" in run().out


def test_a_full_temporary_folder_is_one_line_from_any_number_of_jobs(monkeypatch):
    def mark_file(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("dicegames.marking.classroom.assessments.mark_file", mark_file)
    with pytest.raises(DiceGamesError, match="is full") as raised:
        assess_task(Settings(None, Course(), 1, Path()), task_of_file(__file__, Path()))
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
