"""Whose a folder is. Work whose owner is in doubt is in nobody else's feedback."""

import zipfile

import pytest
from helpers import cli, write

from marking.classroom.downloads import believe_files, canvas, d2l
from marking.classroom.teacher import edit, rows_in, totals

GRADEBOOK = "--gradebook export.csv --column Pig"


@pytest.fixture(autouse=True)
def believing(monkeypatch):
    believe_files(monkeypatch)


def run(options=""):
    result = cli(f"check class emailed --out out --jobs 1 {options}", status=None)
    assert "Error" not in result.err
    with zipfile.ZipFile("out/feedback.zip") as archive:
        [name] = archive.namelist()
        return archive.read(name).decode()


@pytest.mark.parametrize("layout", [canvas, d2l])
@pytest.mark.parametrize(
    ("uploader", "folder"),
    [("Yang Li", "Li Yang"), ("Wei Wang", "Wei Wang"), ("Maryann Lee", "Ann Lee")],
)
def test_a_folder_that_may_be_anothers_is_held_back(layout, uploader, folder):
    write(f"class/{layout(uploader, 4101, 0, 'p1.py')}", "pass")
    write(f"emailed/{folder}/secret_p4.py", "fail")
    write("export.csv", f"Student,ID,Pig\n{uploader},4101,\n{folder},4102,\n")
    assert "secret" not in run(GRADEBOOK)
    for row in rows_in("out/decisions.csv"):
        edit(row["student"], row["problem"], marks="0", comment="A secret note")
    for options in (GRADEBOOK, ""):
        assert "secret" not in run(options) and totals("id")["4101"] == "1"


def test_a_folder_that_the_teacher_gives_to_an_uploader_reaches_their_row():
    write(f"class/{canvas('Ann Roe', 4101, 0, 'p1.py')}", "pass")
    write("emailed/Roe Ann/p4.py", "pass")
    write("export.csv", "Student,ID,Pig\nAnn Roe,4101,\n")
    run(GRADEBOOK)
    edit("roeann", "", marks="3")
    assert "p4.py" in run(GRADEBOOK) and rows_in("out/gradebook.csv")[0]["Pig"] == "4"


@pytest.mark.parametrize("folder", ["Di Park", "Park, Di", "4101"])
def test_a_students_own_file_may_be_named_like_an_upload(folder):
    write(f"class/{canvas('Di Park', 4101, 0, 'p1.py')}", "pass")
    write(f"emailed/{folder}/cpsc_231_2026_p2.py", "pass")
    run()
    assert totals() == {"parkdi": "3"}
