"""A problem gets a final 0 only if none of the student's work could hold it."""

import io
import re
import textwrap

import pytest
from helpers import write

from marking.classroom.downloads import believe_files, canvas, d2l
from marking.classroom.teacher import (
    add,
    current_rows,
    edit,
    feedback,
    rows_in,
    run,
    save,
    totals_after_run,
)
from marking.samples import P1, P4, P6, zipped

FUNCTIONS = "".join(
    f"def {name}():\n{textwrap.indent(source, '    ')}"
    for name, source in {"turn": P4, "game": P6, "one": P1}.items()
)
MENU = 'which = input("Which problem? ")\n{"1": one, "4": turn, "6": game}[which]()\n'
SHARED_DIE = "from die import roll\n" + FUNCTIONS.replace("random.randint(1, 6)", "roll()")


@pytest.mark.parametrize(
    "files",
    [
        {"pig.py": FUNCTIONS + "one()\n"},
        {"p6.py": FUNCTIONS + "game()\n"},
        {"pig.py": FUNCTIONS + MENU},
        {"p1.py": "from work import one\none()\n", "work.py": FUNCTIONS},
        {
            "main.py": SHARED_DIE + "turn()\n",
            "die.py": "import random\ndef roll():\n    return random.randint(1, 6)\n",
        },
    ],
    ids=["last one called", "named", "menu", "module", "shared die"],
)
def test_a_file_with_several_problems_gets_a_blank_row_out_of_all_that_is_missing(files):
    for name, source in files.items():
        write(f"class/ann/{name}", source)
    assert "Nothing is left" not in run().out
    [marks] = rows_in("out/marks.csv")
    earned = sum(float(text or 0) for name, text in marks.items() if name.startswith("problem"))
    [row] = current_rows()
    assert (row["problem"], row["marks"], float(row["out_of"])) == ("", "", 25 - earned)
    assert marks["total"] == marks["problem_8"] == ""


def test_a_plain_program_and_its_die_leave_the_other_problems_at_0():
    write("class/ann/die.py", "import random\ndef roll():\n    return random.randint(1, 6)\n")
    write(
        "class/ann/p4.py", "from die import roll\n" + P4.replace("random.randint(1, 6)", "roll()")
    )
    assert totals_after_run() == {"ann": "3"}


def test_rows_for_all_the_missing_problems_settle_such_a_file(monkeypatch):
    believe_files(monkeypatch)
    write("course.toml", "[marks]\n1 = 1\n4 = 3")
    write("class/ann/p1.py", "pass menu")
    assert totals_after_run("--course course.toml") == {"ann": ""}
    add(student="ann", problem="4", marks="2")
    assert totals_after_run() == {"ann": "3"}


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize("place", ["venv", ".venv", "venv/Scripts", "."])
def test_work_in_a_virtual_environment_is_marked(monkeypatch, place, is_zipped):
    believe_files(monkeypatch)
    top = place.partition("/")[0]
    files = {"ann/p1.py": "pass", f"ann/{place}/p4.py": "pass", "bo/env/pyvenv.cfg": ""}
    for own in ("pyvenv.cfg", "bin/activate_this.py", "lib/p5.py", "Scripts/pip3.exe"):
        files[f"ann/{top}/{own}"] = "fail"
    if is_zipped:
        write("class/L01.zip", zipped(io.BytesIO(), files).getvalue())
    else:
        for name, text in files.items():
            write(f"class/{name}", text)
    assert totals_after_run() == {"ann": "4", "bo": ""}


def test_a_folder_joins_the_one_student_that_it_fits(monkeypatch):
    believe_files(monkeypatch)
    for name, id in [("Ann Roe", 1), ("Sam Lee", 7), ("Sam Lee", 8)]:
        write(f"class/{canvas(name, id, 0, 'p1.py')}", "pass")
        write(f"class/{name}/p4.py", "pass")
    found = totals_after_run()
    assert found == {"roeann": "4", "leesam (7)": "", "leesam (8)": "", "Sam Lee": "3"}
    edit("leesam (7)", "", marks="3")
    assert totals_after_run()["leesam (7)"] == "4"


@pytest.mark.parametrize(("file", "beside"), [("main.py", "late/bo/p1.py"), ("pig.py", "bo/p1.py")])
def test_a_folder_for_each_problem_is_still_one_students(file, beside):
    write(f"class/Cy Young/die/{file}", P1)
    write(f"class/Cy Young/turn/{file}", P4)
    write(f"class/{beside}", P1)
    assert totals_after_run() == {"bo": "1", "Cy Young": "4"}


def test_loose_files_beside_a_class_are_pointed_out(monkeypatch):
    believe_files(monkeypatch)
    write("class/ann/p1.py", "pass")
    write("class/emailed_p4.py", "pass")
    assert "The loose files in class count for none of its students" in run().err


def test_a_folder_with_a_short_form_of_a_name_is_asked_about(monkeypatch):
    believe_files(monkeypatch)
    write(f"class/{canvas('Albert Po', 1, 0, 'p1.py')}", "pass")
    write("class/Al Po/p4.py", "pass")
    assert totals_after_run() == {"Al Po": "3", "poalbert": ""}


@pytest.mark.parametrize("place", ["Ann Roe/helper.py", d2l("Ann Roe", 1, 5, "helper.py")])
def test_a_corrected_helper_that_was_not_used_is_asked_about(place):
    helper = "import random\ndef roll():\n    return random.randint(1, {})\n"
    program = "from helper import roll\nprint('rolled a', roll())\n"
    work = zipped(io.BytesIO(), {"a1/p1.py": program, "a1/helper.py": helper.format(5)})
    write(f"class/{d2l('Ann Roe', 1, 0, 'work.zip')}", work.getvalue())
    write("course.toml", "[marks]\n1 = 1")
    assert totals_after_run("--course course.toml") == {"Ann Roe": "0"}
    write(f"class/{place}", helper.format(6))
    assert totals_after_run() == {"Ann Roe": ""}
    edit("Ann Roe", "", marks="1")
    assert totals_after_run() == {"Ann Roe": "1"}


def test_feedback_has_no_word_of_a_file_that_earned_nothing(monkeypatch):
    believe_files(monkeypatch)
    for name in ("p1.py", "README.md", "shot1.png", "shot2.png"):
        write(f"class/ann/{name}", "pass")
    run()
    save(
        [
            row | {"marks": "0", "comment": "Blurred" if "shot2" in row["file"] else ""}
            for row in current_rows()
        ]
    )
    run()
    assert re.findall(r"\w+\.(?:py|md|png)", feedback("ann")) == ["p1.py", "shot2.png"]
