"""`--gradebook`: one column of the teacher's export is filled in, and no other marks go back."""

import re
from pathlib import Path

import pytest
from helpers import cli, write

from marking.classroom.downloads import believe_files, blackboard, canvas, d2l, moodle
from marking.classroom.teacher import add, rows_in

# `@` stands where Ann's marks should go.
EXPORTS = {
    d2l: "OrgDefinedId,Last Name,First Name,Pig Points Grade <Numeric MaxPoints:25>,"
    "End-of-Line Indicator\r\n"
    "#4101,Oh,Cy,7,#\r\n#300,Roé,Ann,@,#\r\n",
    canvas: "Student,ID,SIS User ID,Pig (55),Quiz (56)\n    Points Possible,,,25.00,5.00\n"
    '"Oh, Cy",9,4101,7,1\n"Roe-Ng, Ann",4101,3,@,"2.50"\n',
    moodle: '\ufeffIdentifier,"Full name",Status,Pig,"Feedback comments"\n'
    '"Participant 9","Cy Oh",,7,"two\nlines"\n"Participant 4101","A. Roe",Submitted,@,\n',
    blackboard: '"Last Name"\t"First Name"\t"Username"\t"Pig [Total Pts: 25]"\n'
    '"Oh"\t"Cy"\t"coh"\t"7"\n"Roe"\t"Ann"\t"4101"\t@',
}


@pytest.fixture(autouse=True)
def believing(monkeypatch):
    believe_files(monkeypatch)


def fill(export, more="--column Pig", status=None):
    write("export.csv", export)
    return cli(f"check class --out out --jobs 1 --gradebook export.csv {more}", status=status)


@pytest.mark.parametrize("layout", EXPORTS, ids=lambda layout: layout.__name__)
def test_every_systems_export_is_filled_in_and_keeps_only_what_finds_a_student(layout):
    write(f"class/{layout('Ann Roe', 4101, 0, 'p4.py')}", "pass")
    encoding = "utf-16" if layout is blackboard else "utf-8"
    text = fill(EXPORTS[layout].replace("@", "").encode(encoding)).out
    kept = re.sub(
        r',Quiz \(56\)|,5.00|(?<=7),1|,"2.50"|,"Feedback comments"|,"two\nlines"|(?<=@),(?=\n)',
        "",
        EXPORTS[layout],
    )
    assert Path("out/gradebook.csv").read_bytes() == kept.replace("@", "3").encode(encoding)
    assert "Nothing handed in" in text and "Oh" in text and "Possible" not in text


def test_whoever_is_in_doubt_is_left_as_they_were_and_listed():
    students = {1: "Ann Roe", 2: "Sam Lee", 3: "Sam Lee", 4: "Di Pe", 5: "Ed Ox", 6: "Flo Yu"}
    for id, name in students.items():
        write(f"class/{d2l(name, id, 0, 'p4.py')}", "unsure" if id == 4 else "pass")
    write("course.toml", "[marks]\n4 = 2.5")
    rows = [
        "Name;Pig",
        "Roe, Ann;{}",
        "Sam Lee;1",
        "Di Pe;2",
        "Flo Yu;3",
        "Flo Yu;4",
        "Gus Ek;5",
        "",
    ]
    export = "\n".join(rows)
    text = fill(export.format("0"), "--column pi --course course.toml").out
    assert Path("out/gradebook.csv").read_text() == export.format("2,5")
    assert "Still undecided, and left as they were: Di Pe." in text
    assert "Not found in the gradebook, and left as they were: Ed Ox." in text
    assert (
        "Matched more than once, and left as they were: Flo Yu, Sam Lee (2) and Sam Lee (3)."
        in text
    )
    assert "Nothing handed in, and left as they were: Gus Ek." in text


def test_marks_that_were_there_are_never_replaced_in_silence():
    for name in ("ann", "bo"):
        write(f"class/{name}/p4.py", "pass")
    export = "Name,Pig <Numeric MaxPoints:100>\nAnn,{}\nBo,EX\n"
    text = fill(export.format(88)).out
    assert Path("out/gradebook.csv").read_text() == export.format(3)
    assert "replaces the marks of ann (was 88)" in text and "left as they were: bo." in text
    assert "out of 100, but these marks are out of 25" in text


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        ("Name,Quiz\nAnn,1", "line 1: no column for marks starts with 'Pig'. It has 'Name' and"),
        ("Name,Pig 1,Pig 2\nAnn,,", "line 1: several columns for marks start with 'Pig'"),
        ("My class\nName,Pig\nAnn,", "The first row must be the headers"),
        ("Pig marks,,\nName,Id,Pig\nAnn,7,", "The first row must be the headers"),
        ("Quiz,Pig\n7,", "line 1: none of its other columns holds names"),
        ("Name,Pig\nAnn", "line 2: it ends before the column 'Pig'"),
        ('Name,Pig\n"Ann,1', "line 2: it is not CSV"),
        ("Name,Pig\nJosé,".encode("cp1252"), "line 2: it is not UTF-8 text"),
        (b"PK\3\4", "is a workbook"),
        ("", "is empty"),
    ],
)
def test_a_wrong_export_is_refused_before_anything_is_run_or_written(export, cause):
    write("class/ann/p4.py", "pass")
    error = fill(export, status=1).err
    assert "export.csv" in error and cause in error and not Path("out").exists()


@pytest.mark.parametrize(
    "options", ["--gradebook a.csv --column Pig", "--out o --gradebook a.csv", "--column Pig"]
)
def test_the_gradebooks_options_go_together(options):
    assert "--gradebook" in cli(f"check class {options}", status=2).err


MOODLE_HEADER = "Identifier,Full name,Group,Pig,Maximum Grade\n"


@pytest.mark.parametrize(
    ("upload", "export", "said"),
    [
        ("roeann_4101_77001_", "Nom,Numéro,Pig\nAnn Roe,4101,@\nAnn Roe,4102,", "1 found by id"),
        ("leesam3rd_4101_77001_", 'Student,ID,Pig\n"Lee, Sam 3rd",4101,@', "1 found by id"),
        ("Ann Roe_5_assignsubmission_file_", "Vorname,Nachname,Pig\nAnn,Roe,@", "1 by name"),
        (
            "Ann Roe_5001_assignsubmission_file_",
            "ID,Vollständiger Name,Pig\nTeilnehmer/in5001,Ann Roe,@\nTeilnehmer/in9,Ann Roe,",
            "1 found by id",
        ),
        (
            "Ann Roe_5001_assignsubmission_file_",
            "First name,Last name,ID number,Pig\nAnn,Roe,3007,@",
            "1 by name",
        ),
        (
            "Participant_12_assignsubmission_file_",
            "Identifier,Status,Pig\nParticipant 12,Submitted for grading,@",
            "1 found by id",
        ),
        (
            "133940-80551 - N0123456 - Ann Roe- 12 March 2018 1315 - ",
            "OrgDefinedId,Pig,End-of-Line Indicator\n#N0123456,@,#",
            "1 found by id",
        ),
        ("mllerjrg_4101_77001_", 'Student,ID,Pig\n"Müller, Jörg",4101.0,@', "1 found by id"),
        ("_4101_77001_", "Student,ID,Pig\n王芳,4101,@", "1 found by id"),
        ("300123/", "Name,Student number,Pig\nAnn Roe,300123,@", "1 found by id"),
        (
            "Ann Roe_12_assignsubmission_file_",
            MOODLE_HEADER + "Participant 12,Ann Roe,Team B,@,100.00",
            "Warning: that column is out of 100",
        ),
        ("Ann Roe/", "Name,Pig Scheme Symbol\nAnn Roe,@", "can't import a Scheme Symbol"),
    ],
)
def test_columns_are_known_by_what_they_hold(upload, export, said):
    write(f"class/{upload}p4.py", "pass")
    text = fill(export.replace("@", "")).out
    assert Path("out/gradebook.csv").read_text(encoding="utf-8") == export.replace("@", "3")
    assert said in text and "under 'Pig" in text


@pytest.mark.parametrize(
    ("upload", "export", "said"),
    [
        ("leesam_7_77001_", "Student,ID,Pig\nSam Lee,9,", "leesam (7) is not Sam Lee (9)"),
        ("leesam_7_77001_", "Élève,Numéro,Pig\nSam Lee,9,", "leesam (7) is not Sam Lee (9)"),
        ("leesam_7_77001_", "Student,ID,Pig\nAnn Lee,7,", "leesam (7) is not Ann Lee (7)"),
        (
            "Team A_12_assignsubmission_file_",
            MOODLE_HEADER + "Participant 12,Bo Ng,Team B,,25\nParticipant 13,Cy Oh,Team A,,25",
            "Their ids and names disagree",
        ),
        (
            "Team A_12_assignsubmission_file_",
            MOODLE_HEADER + "Participant 12,Bo Ng,Team A,,25",
            "Team A (12) is not Bo Ng (Participant 12)",
        ),
        ("anon_a1B2c_77001_", "Student,ID,Pig\nAnn Roe,4101,", "Not found in the gradebook"),
        ("Lee/", "First,Last,Pig\nLee,Roe,", "Not found in the gradebook"),
        ("Ann Roe/", "Name,Pig\nAnn Roe,offen\nBo Ng,offen", "Most of its cells say 'offen'"),
    ],
)
def test_a_mark_goes_only_where_the_student_is_sure(upload, export, said):
    write(f"class/{upload}p4.py", "pass")
    assert said in fill(export).out
    assert Path("out/gradebook.csv").read_text(encoding="utf-8") == export


@pytest.mark.parametrize(
    ("export", "before", "after"),
    [
        ("Name,Pig\nAnn,@", "Needs Grading", "2.5"),
        ("Name;Quiz;Pig\nAnn;7.50;@", "", "2.5"),
        ("Name;Quiz;Pig\nAnn;7,50;@", "-", "2,5"),
        ('Name,Quiz,Pig\nAnn,"7,50",@', "", '"2,5"'),
    ],
)
def test_a_mark_is_written_as_the_sheet_writes_its_own(export, before, after):
    write("class/ann/p4.py", "pass")
    write("course.toml", "[marks]\n4 = 2.5")
    fill(export.replace("@", before), "--column Pig --course course.toml")
    assert Path("out/gradebook.csv").read_text().endswith(f"Ann{export[4]}{after}")


@pytest.mark.parametrize(
    ("typed", "header"), [("Lab 1", "Lab 10"), ("Lab 1", "Lab 1.5"), ("I", "II")]
)
def test_a_column_with_another_number_is_refused(typed, header):
    write("class/ann/p4.py", "pass")
    assert f"It has '{header}'" in fill(f"Name,{header}\nAnn,", f"--column '{typed}'", status=1).err


def test_loose_files_beside_a_class_go_to_nobody():
    write("class/ann/p4.py", "pass")
    write("class/p1.py", "pass")
    fill("Name,Login,Pig\nAnn,aroe,\nCy Lass,class,")
    assert Path("out/gradebook.csv").read_text() == "Name,Login,Pig\nAnn,aroe,3\nCy Lass,class,"


@pytest.mark.parametrize(
    ("header", "row", "kept"),
    [
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (902),Pig (55),Current Score",
            "Ann Roe,4101,3,aroe,L01,Ask her,7,,70",
            "Student,ID,SIS User ID,SIS Login ID,Section,Pig (55)",
        ),
        (
            "OrgDefinedId,Name,Quiz Text Grade <Text>,Pig Points Grade <Numeric>,Fin de ligne",
            "#300,Ann Roe,Good,,#",
            "OrgDefinedId,Name,Pig Points Grade <Numeric>,Fin de ligne",
        ),
        (
            "Last Name,First Name,Username,Quiz [Total Pts: 10 Score] |902,Pig |903,Total |904",
            "Roe,Ann,aroe,Needs Grading,,7",
            "Last Name,First Name,Username,Pig |903",
        ),
        (
            "First name,Last name,Quiz: Week 1 (Real),Pig (Real),Course total (Real)",
            "Ann,Roe,-,-,7",
            "First name,Last name,Pig (Real)",
        ),
        (
            "Identifier,Full name,Pig,Maximum Grade,Last modified (grade),Feedback comments",
            "Participant 9,Ann Roe,,25,-,Old words",
            "Identifier,Full name,Pig,Maximum Grade,Last modified (grade)",
        ),
    ],
)
def test_an_import_changes_only_this_assignments_marks(header, row, kept):
    write("class/Ann Roe/p4.py", "pass")
    fill(f"{header}\n{row}\n")
    [written] = rows_in("out/gradebook.csv")
    assert list(written) == kept.split(",") and "3" in written.values()


@pytest.mark.parametrize(
    ("header", "said"),
    [("Student", "The names were read under 'Student'"), ("Élève", "would give different marks")],
)
def test_a_column_of_lab_partners_never_gets_the_marks(header, said):
    for id, name in enumerate(["Ann Roe", "Bo Ng"]):
        write(f"class/{d2l(name, id, 0, f'p{id + 1}.py')}", "pass")
    result = fill(f"{header},Lab Partner,Pig\nAnn Roe,Bo Ng,\nRobert Ng,Ann Roe,\n")
    assert said in result.out + result.err
    assert "Error" in result.err or [row["Pig"] for row in rows_in("out/gradebook.csv")] == [
        "1",
        "",
    ]


def test_moodle_is_told_the_order_and_gets_no_total_that_it_would_skip():
    write(f"class/{moodle('Ann Roe', 12, 0, 'p4.py')}", "fail")
    export = MOODLE_HEADER + "Participant 12,Ann Roe,,,25\n"
    fill(export)
    add(student="Ann Roe", marks="-2")
    text = fill(export).out
    assert "entered by hand, and left as they were: Ann Roe" in text
    assert text.index("gradebook.csv") < text.index("feedback.zip") < text.index("Allow updating")
    assert rows_in("out/gradebook.csv")[0]["Pig"] == ""
