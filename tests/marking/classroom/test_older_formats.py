"""Results folders that earlier releases wrote still open, and their decisions still count."""

import shutil
from pathlib import Path

import pytest
from helpers import FIXTURES, write

from dicegames.marking.classroom import format_1
from marking.classroom.downloads import CLASS, believe_files, d2l
from marking.classroom.teacher import DECISIONS, decide, run, totals


@pytest.fixture(autouse=True)
def download(sandbox, monkeypatch):
    believe_files(monkeypatch)
    for name, text in CLASS.items():
        write(f"class/{name}", text)


@pytest.mark.parametrize("fixture", ["results-1", "results-2", "results-3"])
def test_a_folder_of_each_format_still_opens(fixture):
    shutil.copytree(FIXTURES / fixture, "out")
    for _ in range(2):
        assert "Nothing is left to decide" in run().out
        assert totals("id") == {"12": "1.5", "11": "3", "13": "0", "14": "20"}
        assert "Nearly right" in Path("out/feedback/_Bo Ng.txt").read_text()


def test_a_decision_of_the_first_format_holds_only_for_what_the_teacher_saw():
    shutil.copytree(FIXTURES / "results-1", "out")
    write("course.toml", "[marks]\n1 = 1\n4 = 12\n5 = 12")
    write(f"class/{d2l('Di Pé', 14, 9, 'p1.py')}", "pass")
    run("--course course.toml")
    assert totals("id") == {"12": "", "11": "", "13": "0", "14": ""}
    write("course.toml", "")
    run("--course course.toml")
    assert totals("id") == {"12": "1.5", "11": "3", "13": "0", "14": ""}


def test_every_edit_to_a_list_of_the_first_format_is_kept():
    shutil.copytree(FIXTURES / "results-1", "out")
    decide({"13": {"reason": "Copied from Ann"}})
    edited = DECISIONS.read_bytes()
    assert "earlier decisions (edited 1).csv" in run().out
    assert Path("out/earlier decisions (edited 1).csv").read_bytes() == edited


def test_a_decision_of_the_first_format_follows_its_file_to_the_right_student():
    shutil.copytree(FIXTURES / "results-1", "out")
    # That release took some students' files for loose ones, and named them after the folder.
    key = format_1.owner_of("class", "4") + "-7bd37e678f"
    decide({"11": {"student": "class", "id": "", "key": key}})
    run()
    assert totals("id")["11"] == "3"


def test_a_row_that_was_added_in_the_second_format_is_not_charged_to_the_next_assignment():
    shutil.copytree(FIXTURES / "results-2", "out")
    shutil.rmtree("class")
    write(f"class/{d2l('Ann Roe', 11, 99, 'p1.py')}", "pass next")
    run()
    assert totals("id") == {"11": ""} and "Late" not in Path("out/feedback/Ann Roe.txt").read_text()
