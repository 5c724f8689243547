"""Every student of a download comes out once, with their latest work, and no file is lost."""

import io
import os
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import cli, write
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegames.marking.classroom import download
from dicegames.marking.classroom.layouts import upload_named
from marking.classroom.downloads import believe_files, blackboard, canvas, d2l, folders, moodle
from marking.samples import P1, P2, P4, P6, P7, changed, zipped

KEEP_EVERY_UPLOAD = (d2l, canvas, blackboard)
UPLOADS = st.tuples(st.sampled_from("147"), st.sampled_from(["pass", "fail"]))
STUDENT = st.tuples(
    st.sampled_from(["Sam Lee", "Ann Roe", "José Núñez", "=Bo Ng"]),
    st.lists(UPLOADS, max_size=4),
    st.sampled_from([None, "report.docx", "work.rar", "pig.ipynb"]),
).filter(lambda student: student[1] or student[2])
MINUTES = (0, 75, 150, 745)  # noon, 1:15 PM, 2:30 PM, and the next month


def rows_of(path, status=None):
    return cli(f"check {path} --format csv --jobs 1", status=status).rows


def records_of(path):
    return cli(f"check {path} --json --jobs 1", status=None).events


@pytest.mark.slow
@settings(max_examples=60)
@given(
    st.sampled_from([*KEEP_EVERY_UPLOAD, moodle, folders]),
    st.lists(STUDENT, min_size=2, max_size=6),
)
def test_each_student_comes_out_once_with_their_latest_work(monkeypatch, layout, students):
    believe_files(monkeypatch)
    files, expected = {"__MACOSX/._junk": "", ".DS_Store": ""}, {}
    for id, (name, uploads, other) in enumerate(students, 4101):
        for minutes, (problem, verdict) in zip(MINUTES, uploads, strict=False):
            files[layout(name, id, minutes, f"p{problem}.py")] = f"{verdict} {id}"
        if other:
            files[layout(name, id, 0, other)] = ""
        expected[id] = sorted(dict(uploads).items()) + ([(None, "unsure")] if other else [])
    found = {}
    for record in records_of(zipped("class.zip", files)):
        whose = record["student_id"] or record["file"].split("/")[1].removeprefix("section ")
        found.setdefault((int(whose), record["student"]), []).append(
            (record["problem"], record["verdict"])
        )
    assert {id: verdicts for (id, _), verdicts in found.items()} == expected
    assert len({label for _, label in found}) == len(students) == len(rows_of("class.zip"))


@pytest.mark.parametrize(
    ("entry", "parts"),
    [
        (
            "13394-80551 - Ann Roe - Mar 29, 2018 115 PM - p4.py",
            ("13394", "Ann Roe", (2018, 3, 29, 13, 15, 0), "p4.py"),
        ),
        (
            "13394-80551 - 300123 Ann Roe-Ng - 29 March 2018 12:05 a.m.",
            ("13394", "Ann Roe-Ng", (2018, 3, 29, 0, 5, 0), ""),
        ),
        (
            "1-2 - Ann Roe - 2018-03-29 1315 - a - b.py",
            ("1", "Ann Roe", (2018, 3, 29, 13, 15, 0), "a - b.py"),
        ),
        ("1-2 - Ann Roe - 29 août 2018 1315 - p4.py", ("1", "Ann Roe", None, "p4.py")),
        ("roeann_LATE_4101_77002_p4-1.py", ("4101", "roeann", (77002,), "p4-1.py")),
        ("Ann Roe_5001_assignsubmission_onlinetext_", ("5001", "Ann Roe", None, "")),
        ("leesam3rd_4101_77001_p4.py", ("4101", "leesam3rd", (77001,), "p4.py")),
        ("group1_4101_77001_p4.py", ("4101", "group1", (77001,), "p4.py")),
        ("LATE_anon_Zx9Qw_77002_p4.py", ("Zx9Qw", "anon", (77002,), "p4.py")),
        (
            "133940-80551 - N0123456 - Ann Roe- 12 March 2018 1315 - p4.py",
            ("133940", "Ann Roe", (2018, 3, 12, 13, 15, 0), "p4.py"),
        ),
        ("hw_2024_01_p4.py", None),
    ],
)
def test_what_a_name_tells(entry, parts):
    upload = upload_named(entry)
    assert (upload and (upload.id, upload.name, upload.order, upload.file)) == parts


def test_namesakes_are_told_apart_by_id_or_by_section(monkeypatch):
    believe_files(monkeypatch)
    for id in (7, 8):
        write(f"class/{d2l('Sam Lee', id, 0, 'p1.py')}", "pass")
        write(f"monday{id}/lee/p1.py", "pass")
        write(f"all/monday{id}/lee/p1.py", "pass")
        write(f"all/monday{id}/kim{id}/p1.py", "pass")
    assert [row["student"] for row in rows_of("class")] == ["Sam Lee (7)", "Sam Lee (8)"]
    lees = ["lee (monday7)", "lee (monday8)"]
    assert [row["student"] for row in rows_of("monday7 monday8")] == lees
    assert [row["student"] for row in rows_of("all")] == ["kim7", "kim8", *lees]


def test_a_later_upload_counts_even_if_it_fails_and_an_unknown_order_goes_to_a_person(monkeypatch):
    believe_files(monkeypatch)
    write(f"class/{d2l('Ann Roe', 1, 0, 'p4.py')}", "pass")
    write(f"class/{d2l('Ann Roe', 1, 5, 'p4 (1).py')}", "fail")
    write("class/bo/p4.py", "pass")
    write("class/bo/p4 (1).py", "fail")
    ann, bo = rows_of("class")
    assert (ann["problem_4"], bo["problem_4"]) == ("fail", "unsure")
    assert "which of these should count" in bo["feedback"]
    assert "p4.py. A later upload replaces it." in cli("check class --jobs 1", status=1).out


def test_programs_that_are_named_one_by_one_are_still_their_students():
    ann, bo = d2l("Ann Roe", 1, 0, "p1.py"), d2l("Bo Ng", 2, 0, "p1.py")
    write(ann, "from die import roll\nprint('rolled a', roll())")
    write(d2l("Ann Roe", 1, 0, "die.py"), "import random\nroll = lambda: random.randint(1, 6)")
    write(bo, changed(P1, "6", "5"))
    rows = cli(["check", ann, bo, "--format", "csv", "--jobs", "1"], status=1).rows
    assert {row["student"]: row["problem_1"] for row in rows} == {
        "Ann Roe": "pass",
        "Bo Ng": "fail",
    }


def test_any_lone_file_that_fails_sets_the_exit_status(monkeypatch):
    believe_files(monkeypatch)
    write("p4.py", "pass")
    write("extra.py", "fail")
    assert cli("check p4.py extra.py --problem 4 -q --jobs 1", status=1).lines == ["pass", "fail"]


def test_two_uploads_of_one_name_may_answer_two_problems():
    for minutes, source in enumerate([P1, changed(P4, "< 20", "< 9"), P4]):
        write(f"class/{d2l('Cy Oh', 1, minutes, 'work.zip')}", zip_bytes({"main.py": source}))
    [row] = rows_of("class", status=0)
    assert (row["problem_1"], row["problem_4"]) == ("pass", "pass")


def test_a_later_file_of_another_kind_may_correct_a_failure(monkeypatch):
    believe_files(monkeypatch)
    write("course.toml", "[marks]\n4 = 3")
    for id, minutes in [(1, 0), (2, 5)]:
        write(f"class/{d2l('Cy Oh', id, 0, 'p4.py')}", "fail")
        write(f"class/{d2l('Cy Oh', id, minutes, 'notes.ipynb')}", "")
    assert [row["to_review"] for row in rows_of("class --course course.toml")] == ["1", "2"]


def test_a_folder_of_late_work_is_no_student(monkeypatch):
    believe_files(monkeypatch)
    for name in ("ann/p4.py", "late/ann/p1.py", "late/cy/p4.py"):
        write(f"class/{name}", "pass")
    assert [row["student"] for row in rows_of("class")] == ["ann (class)", "ann (late)", "cy"]


def test_blackboards_receipt_gives_the_name_and_a_username_may_have_an_underscore(monkeypatch):
    believe_files(monkeypatch)
    for id in ("a_roe", "b_roe"):
        write(f"class/{blackboard('', id, 0, 'p1.py')}", "pass")
    write(
        f"class/{blackboard('', 'a_roe', 0, '')[:-1]}.txt", "Name: Ann Roe (a_roe)\nAssignment: Pig"
    )
    found = [(each["student"], each["student_id"]) for each in records_of("class")]
    assert found == [("Ann Roe", "a_roe"), ("b_roe", "b_roe")]


def test_a_second_upload_of_a_module_is_imported_by_its_own_name():
    write("class/roeann_4101_77001_p1-1.py", "from die import roll\nprint('rolled a', roll())")
    write("class/roeann_4101_77002_die-1.py", "import random\nroll = lambda: random.randint(1, 6)")
    assert cli("check class -q").lines == ["pass"]
    assert "die-1.py. It is a module that another file imports." in cli("check class").out


def test_canvas_files_that_differ_only_in_a_last_number_dont_replace_each_other():
    write("class/roeann_4101_77001_ex1-4.py", P4)
    write("class/roeann_4101_77002_ex1-6.py", P6)
    found = [(each["problem"], each["verdict"]) for each in records_of("class")]
    assert found == [("4", "pass"), ("6", "pass")]


def test_loose_files_are_one_students_unless_they_look_like_several(monkeypatch):
    believe_files(monkeypatch)
    for name in ("own/p1.py", "own/p4.py", "class/ann_p4.py", "class/bob_p4.py"):
        write(name, "fail" if "bob" in name else "pass")
    assert cli("check own --jobs 1").lines == [
        "pass: own/p1.py, problem 1",
        "pass: own/p4.py, problem 4",
    ]
    result = cli("check class --format csv --jobs 1", status=1)
    found = [(row["student"], row["problem_4"]) for row in result.rows]
    assert found == [("ann_p4.py", "pass"), ("bob_p4.py", "fail")]
    assert "look like the work of several students" in result.err


def zip_bytes(files, compression=zipfile.ZIP_DEFLATED):
    return zipped(io.BytesIO(), files, compression).getvalue()


def test_an_odd_hand_in_is_marked_or_goes_to_a_person_and_changes_no_other(monkeypatch):
    believe_files(monkeypatch)
    monkeypatch.setattr(download, "MAX_UNPACKED_MIB", 1)
    deep = {"p1.py": "pass"}
    for _ in range(4):
        deep = {"in.zip": zip_bytes(deep)}
    damaged = bytearray(zip_bytes({"p1.py": f"pass {list(range(999))}"}, zipfile.ZIP_LZMA))
    damaged[50:90] = bytes(40)
    files = {
        "a/p1.py.txt": "pass",
        "b/env/p1.py": "pass",
        "c.zip": zip_bytes(
            {".git/big.py": "x" * 2**21, "env/pyvenv.cfg": "", "env/lib/a.py": "", "p1.py": "pass"}
        ),
        "d/in.zip": deep["in.zip"],
        "e.zip": bytes(damaged),
        "f.zip": "no zip",
        "g.zip": zip_bytes({"../p1.py": "pass"}),
        "h/p1.py": "x" * 2**21,
        "i/": "",
        "j/p1.py": "pass",
    }
    found = [(each["student"], each["verdict"]) for each in records_of(zipped("class.zip", files))]
    assert found == [(name, "pass" if name in "abcj" else "unsure") for name in "abcdefghij"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse so long a path")
def test_folders_that_are_too_deep_flag_that_student_alone(monkeypatch, tmp_path):
    believe_files(monkeypatch)
    write("class/ann/p1.py", "pass")
    write(f"class/bo/{'d/' * 100}p1.py", "pass")
    assert [each["verdict"] for each in records_of("class")] == ["pass", "unsure"]


def test_a_name_in_a_zip_from_macos_keeps_its_accent(monkeypatch):
    believe_files(monkeypatch)
    data = zip_bytes({"JoseXX/p1.py": "pass", "kim/p1.py": "pass"})
    write("class.zip", data.replace(b"JoseXX", "Jose\u0301".encode()))
    assert rows_of("class.zip")[0]["student"] == "José"


def test_an_extra_exercise_beside_a_right_program_is_not_marked():
    write("class/ann/p2.py", P2)
    write("class/ann/extra.py", changed(P2, "randint(1, 6)", "randint(1, 8)"))
    [row] = rows_of("class", status=0)
    assert (row["problem_2"], row["to_review"]) == ("pass", "0")
    assert records_of("class")[0]["notes"][-1] == "It is not marked, as p2.py answers that problem."


def test_a_students_other_files_settle_a_numbering_that_is_off_by_one():
    for name, source in {"higher/p5": P4, "higher/p7": P6, "same/p4": P4, "same/p5": P4}.items():
        write(f"class/{name}.py", source)
    write("class/alone/p8.py", P7)
    alone, higher, same = rows_of("class")
    assert (alone["problem_7"], higher["problem_4"], higher["problem_6"]) == (
        "unsure",
        "pass",
        "pass",
    )
    assert (same["problem_4"], same["problem_5"]) == ("pass", "fail")


@pytest.mark.parametrize("name", ["../p1.py", "a/../../p1.py", "/p1.py", "..\\p1.py"])
def test_a_download_that_leads_outside_is_refused(name):
    assert "refused" in cli(f"check {zipped('a.zip', {name: P1})}", status=1).err
    assert os.listdir() == ["a.zip"]


@pytest.mark.parametrize(("path", "cause"), [("gone.py", "gone.py"), (".", "no .py program")])
def test_nothing_to_check(path, cause):
    Path("notes.txt").touch()
    assert cause in cli(f"check {path}", status=1).err


@pytest.mark.parametrize("layout", KEEP_EVERY_UPLOAD, ids=lambda layout: layout.__name__)
@pytest.mark.parametrize("later", ["p4_old.py", "p4_bonus.py", "p4 - Copy.py"])
def test_only_a_later_upload_of_the_same_name_replaces_a_pass(monkeypatch, layout, later):
    believe_files(monkeypatch)
    for id, first, second in [(1, "pass", "fail"), (2, "fail", "pass")]:
        write(f"class/{layout('Ann Roe', id, 0, 'p4.py')}", first)
        write(f"class/{layout('Ann Roe', id, 5, later)}", second)
    assert [row["problem_4"] for row in rows_of("class")] == ["unsure", "pass"]
