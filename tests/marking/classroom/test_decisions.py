"""When a decision holds, when it is asked again, and the rows that a teacher adds."""

import os
import shutil
from pathlib import Path

import pytest
from helpers import write

from marking.classroom.downloads import believe_files, canvas, d2l
from marking.classroom.teacher import (
    DECISIONS,
    add,
    current_rows,
    edit,
    feedback,
    rows_in,
    run,
    save,
    totals_after_run,
)


@pytest.fixture(autouse=True)
def were_marked(monkeypatch):
    return believe_files(monkeypatch)


def test_a_document_is_asked_about_again_when_a_program_arrives():
    write("class/ann/work.docx", "")
    run()
    edit("ann", "", marks="3")
    assert totals_after_run() == {"ann": "3"}
    write("class/ann/p4.py", "pass")
    assert totals_after_run() == {"ann": ""}
    [row] = current_rows()
    assert row["out_of"] == "22" and "since you gave 3 of 25" in row["reason"]


def test_a_document_is_asked_about_again_even_when_nothing_is_missing_any_more():
    write("course.toml", "[marks]\n4 = 3")
    write("class/ann/work.docx", "")
    run("--course course.toml")
    edit("ann", "", marks="3")
    run()
    write("class/ann/p4.py", "fail")
    assert totals_after_run() == {"ann": ""}


def test_a_large_document_that_changes_is_asked_about_again():
    write("class/ann/work.docx", "a" * 2**21)
    run()
    edit("ann", "", marks="3")
    assert totals_after_run() == {"ann": "3"}
    write("class/ann/work.docx", "b" * 2**21)
    assert totals_after_run() == {"ann": ""}


def test_a_documents_marks_hold_beside_the_other_marks_that_the_teacher_saw():
    for name, text in {"work.docx": "", "p4.py": "unsure", "p5.py": "fail"}.items():
        write(f"class/ann/{name}", text)
    run()
    edit("ann", "", marks="4")
    edit("ann", "5", marks="1")
    run()
    edit("ann", "4", marks="2")
    assert totals_after_run() == {"ann": "7"}
    add(student="ann", marks="-1")
    assert totals_after_run() == {"ann": "6"}
    add(student="ann", problem="6", marks="4")  # This may be the same work again.
    assert totals_after_run() == {"ann": ""}
    edit("ann", "", marks="0")
    assert totals_after_run() == {"ann": "6"}


@pytest.mark.parametrize(("cells", "total"), [({"comment": "So close"}, "3"), ({"marks": "2"}, "")])
def test_a_failure_that_comes_to_pass(cells, total):
    write("class/ann/p4.py", "fail")
    run()
    edit("ann", "4", **cells)
    run()
    write("class/ann/p4.py", "pass")
    for _ in range(2):
        assert totals_after_run() == {"ann": total}
    assert rows_in(DECISIONS)[-1].items() >= (cells | {"verdict": "old"}).items()


@pytest.mark.parametrize("weight", [12, 1])
def test_a_change_of_weight_asks_again_about_that_problem_alone(weight):
    write("class/ann/p4.py", "fail")
    write("class/bo/p5.py", "fail")
    write("class/cy/p4.py", "fail")
    run()
    edit("ann", "4", marks="2")
    edit("bo", "5", marks="2")
    edit("cy", "4", seen="yes")
    write("course.toml", f"[marks]\n4 = {weight}\n5 = 3")
    assert totals_after_run("--course course.toml") == {"ann": "", "bo": "2", "cy": "0"}


def test_the_folder_remembers_its_course():
    write("course.toml", '[marks]\n4 = 40\n[files]\n"p5.py" = 4')
    write("class/ann/p5.py", "pass")
    assert run("--course course.toml").err == ""
    write("course.toml", "[marks]\n4 = 7")
    note = run().err
    assert "Using the course" in note and "course.toml. That file has changed" in note
    assert totals_after_run() == {"ann": "40"}


def test_a_namesake_in_another_section_disturbs_nothing():
    write("class/L01/Sam Lee/p4.py", "fail")
    run()
    edit("Sam Lee", "4", marks="2")
    add(student="Sam Lee", marks="-0.5")
    run()
    write("class/L02/Sam Lee/p4.py", "fail")
    assert totals_after_run() == {"Sam Lee (L01)": "1.5", "Sam Lee (L02)": "0"}


def test_a_decision_follows_a_folder_that_joins_its_student():
    write("class/Ann Roe/p4.py", "fail")
    run()
    edit("Ann Roe", "4", marks="2")
    run()
    write(f"class/{canvas('Ann Roe', 4101, 0, 'p1.py')}", "pass")
    assert totals_after_run() == {"roeann": "3"}


def test_added_rows_change_any_mark_and_the_total_everywhere():
    write(f"class/{d2l('Ann Roe', 7, 0, 'p1.py')}", "pass")
    write(f"class/{d2l('Ann Roe', 7, 0, 'p4.py')}", "fail")
    write("export.csv", "Name,Pig\nAnn Roe,\n")
    run()
    add(student="roe, ann", problem="1", marks="0.5", comment="No comments in the code")
    add(id="7", problem="4", marks="3")
    add(student="Ann Roe", id="7", problem="8", marks="4", comment="Shown in the lab")
    add(student="Ann Roe", marks="-2", comment="Two days late")
    for _ in range(2):
        assert totals_after_run("--gradebook export.csv --column Pig") == {"Ann Roe": "5.5"}
        [row] = rows_in("out/marks.csv")
        assert [row[f"problem_{name}"] for name in "148"] == ["0.5", "3", "4"]
        assert rows_in("out/gradebook.csv") == [{"Name": "Ann Roe", "Pig": "5.5"}]
    text = feedback("Ann Roe")
    assert text.startswith("Ann Roe: 5.5 of 25 marks\n") and "Problem 8: 4 of 5" in text
    assert "Taken off your total by your teacher: 2\n  Your teacher says: Two days late" in text
    assert "(p4.py): 3 of 3\n  Your teacher has decided" in text and "must hold" not in text
    save([])
    assert totals_after_run() == {"Ann Roe": "1"}


def test_an_added_row_is_asked_again_when_the_work_changes_and_waits_for_an_absent_student():
    write("class/ann/p1.py", "pass")
    write("class/bo/p1.py", "pass")
    run()
    add(student="ann", problem="4", marks="2")
    add(student="bo", marks="2")
    run()
    write("class/ann/p4.py", "pass")
    shutil.rmtree("class/bo")
    assert totals_after_run() == {"ann": ""}
    write("class/bo/p1.py", "pass")
    edit("ann", "4", marks="3")
    assert totals_after_run() == {"ann": "4", "bo": "3"}


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"marks": "1"}, "it names nobody"),
        ({"student": "Ann Row", "marks": "1"}, "nobody in this download is called 'Ann Row'"),
        ({"id": "99", "marks": "1"}, "nobody in this download has the id '99'"),
        ({"student": "Sam Lee", "marks": "1"}, "it fits 2 students: write 'Sam Lee (7)' or"),
        ({"student": "Ann Roe", "id": "7", "marks": "1"}, "it names 'Ann Roe', but its id 7"),
        ({"id": "7", "problem": "9", "marks": "1"}, "its problem is '9', but it must be 1, 2,"),
        ({"id": "7", "problem": "4", "marks": "4"}, "its marks are 4, but the most"),
        ({"id": "7", "problem": "4", "marks": "-1"}, "its marks are -1, but the least"),
        ({"id": "7", "problem": "4"}, "it has no marks and no comment"),
        ({"id": "7", "marks": "-10%"}, "its marks are '-10%': give a number"),
        ({"id": "7", "marks": "1", "reason": "late"}, "check fills in reason itself: move 'late'"),
        ({"id": "8", "problem": "1", "marks": "1"}, "line 2 is for the same student and problem"),
    ],
)
def test_a_wrong_added_row_gets_one_message_before_any_program_runs(were_marked, cells, cause):
    for name, id in [("Ann Roe", 1), ("Sam Lee", 7), ("Sam Lee", 8)]:
        write(f"class/{d2l(name, id, 0, 'p1.py')}", "pass")
    run()
    add(id="8", problem="1", marks="0")
    add(**cells)
    before = DECISIONS.read_bytes()
    write(f"class/{d2l('Ann Roe', 1, 0, 'p2.py')}", "pass")
    were_marked.clear()
    [error] = run().err.splitlines()
    assert f"decisions.csv, line 3: {cause}" in error
    assert DECISIONS.read_bytes() == before and not were_marked


@pytest.mark.parametrize("files", [["p1.py"], []], ids=["with work", "with none"])
@pytest.mark.parametrize("cells", [{"marks": "-2"}, {"problem": "4", "marks": "2"}])
def test_no_added_row_carries_over_to_the_next_assignment(files, cells):
    def hand_in(text):
        os.makedirs("class/ann", exist_ok=True)
        for name in ["bo/p1.py", *(f"ann/{file}" for file in files)]:
            write(f"class/{name}", text)

    hand_in("pass")
    run()
    save(
        [
            *(row | {"marks": "0"} for row in current_rows()),
            {"student": "ann", "comment": "Once", **cells},
        ]
    )
    first = totals_after_run()["ann"]
    hand_in("pass next")
    assert totals_after_run()["ann"] == "" and "Once" not in feedback("ann")
    hand_in("pass")
    assert totals_after_run()["ann"] == first != ""


def test_a_decision_that_vanishes_is_told_of_and_kept():
    write("class/ann/p4.py", "fail")
    run()
    older = DECISIONS.read_bytes()
    edit("ann", "4", marks="1")
    add(student="ann", marks="-2", comment="Two days late")
    still_open = DECISIONS.read_bytes()
    run()
    DECISIONS.write_bytes(still_open)
    assert "vanished" not in run().out
    edit("ann", "4", marks="2")
    assert "vanished" not in run().out
    DECISIONS.write_bytes(older)
    text = run().out
    assert "ann and problem 4: '2'" in text and "'-2' and 'Two days late'" in text
    assert "Two days late" in Path("out/earlier decisions (edited 1).csv").read_text("utf-8")
    assert "vanished" not in run().out


@pytest.mark.parametrize("cells", [{"marks": "-2"}, {"problem": "1", "marks": "0.5"}])
def test_a_row_that_was_typed_for_the_last_assignment_and_never_run_is_asked_about(cells):
    write("class/ann/p1.py", "pass")
    run()
    add(student="ann", **cells)
    write("class/ann/p1.py", "pass next")
    for _ in range(2):
        assert totals_after_run() == {"ann": ""}
