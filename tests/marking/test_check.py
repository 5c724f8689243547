"""`check`: its feedback, programs that misbehave, transcripts, and a class's files."""

import os
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT, cli, eventually, is_running, write

from dicegames.marking.judging.chance import chance_of_count
from dicegames.marking.running import program

P7 = (ROOT / "tests/benchmarks/p7.py").read_text()
P1 = "import random\nprint('– rolled a', random.randint(1, 6))\n"
P2 = """import random, sys
count = int(sys.argv[1])
print(f"Rolling {count} times…")
print("Estimated expectation:", sum(random.randint(1, 6) for _ in range(count)) / count)
"""
DICE = """import random
from dicegames.engine.hands import score_hand
class Dice:
    def __init__(self):
        self.dice = [random.randint(1, 6) for _ in range(5)]
    def roll(self, indexes):
        for index in indexes:
            self.dice[index] = random.randint(1, 6)
    def score(self):
        return score_hand(self.dice)  # Full House and the rest
hand = Dice()
print hand.dice
"""


def mark(source, name="p7.py", options=""):
    write(name, source)
    result = cli(["check", name, "--json", *options.split()], status=None)
    assert result.status == (result.json["verdict"] != "pass")
    return result.json


def outcome(found):
    return found["verdict"], *(finding["kind"] for finding in found["findings"][:1])


@pytest.mark.parametrize(
    ("name", "source", "problem"),
    [
        ("p1.py", P1, "1"),
        ("p2.py", P2, "2"),
        ("p7.py", P7, "7"),
        ("pig.py", P7, "7"),
        ("x.py", DICE, "dice"),
    ],
)
def test_the_assignments_own_wording_passes_with_no_note(name, source, problem):
    expected = {"student": None, "file": name, "problem": problem, "verdict": "pass"}
    assert mark(source, name) == expected | {"findings": [], "notes": []}


def test_other_wording_and_numbering_get_notes():
    notes = mark(P7.replace("- rolled a", "Die:"), "Q6.py")["notes"]
    assert "Die: " in notes[0] and "suggests problem 6" in notes[1]


CHANGES = [
    (P7, "points < 20", "points <= 20", "rolled-on"),
    (P7, "points < 20", "points < 19", "held-early"),
    (P7, "points < 100", "points <= 100", "rolled-past-goal"),
    (P7, "randint(1, 6)", "randrange(1, 6)", "unfair-die"),
    (P7, "randint(1, 6)", "choice([1, 2, 3, 4, 5, 6, 6])", "unfair-die"),
    (P7, "randint(1, 6)", "randint(1, 7)", "wrong-face"),
    (P7, "random.randint(0, 1)", "0", "no-toss"),
    (P7, "randint(0, 1)", "choice([0, 0, 1])", "no-toss"),
    (P7, "print(names[seat]", "print(names[1 - seat]", "wrong-winner"),
    (P7, "zip(names, scores", "zip(names, scores[::-1]", "wrong-total"),
    (P7, "            points = 0\n", "", "pig-out-scored"),
    (P7, 'print("Pigged out!")', 'print("- rolled a 1\\nPigged out!")', "1-twice"),
    (P7, "max(scores) < 100", "max(scores) < 90", "stopped-early"),
    (P7, "import random", "import random; random.seed(5)", "same-dice"),
    (P2, "range(count)", "range(1, count)", "wrong-estimate"),
    (P2, "sum(random.randint(1, 6) for _ in range(count)) / count", "3.5", "not-simulated"),
    (
        P2,
        "sum(random.randint(1, 6) for _ in range(count)) / count",
        "random.gauss(3.5, 0.02)",
        "not-simulated",
    ),
    (DICE, "self.dice[index] =", "self.dice[index - 1] =", "wrong-roll"),
    (DICE, "[index] = random.randint(1, 6)", "[index] = random.randint(1, 5)", "unfair-die"),
    (DICE, "score_hand(self.dice)", "score_hand(self.dice[:4] * 2)", "wrong-score"),
]


@pytest.mark.parametrize(("source", "old", "new", "kind"), CHANGES, ids=[c[2] for c in CHANGES])
def test_a_planted_fault_is_the_one_found(source, old, new, kind):
    assert old in source
    assert outcome(mark(source.replace(old, new), "mine.py")) == ("fail", kind)


@pytest.mark.parametrize(
    "opening",
    [
        "import random; random.seed()",
        "import random, time; random.seed(int(time.time())); time.sleep(9)",
        "import secrets; random = secrets.SystemRandom()",
        "import random, os; os.system('cls'); input('Press Enter to start')",
        "import random, io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer)",
        "import random; print('If you roll a 1, you lose. First to 100 wins!')",
        "import random; print('Toss: rolled a', random.randint(1, 6), 'to see who goes first')",
    ],
)
def test_habits_that_are_no_fault(opening):
    assert outcome(mark(P7.replace("import random", opening), options="--runs 60")) == ("pass",)


def test_feedback_names_the_turn_and_marks_the_line():
    write("p7.py", P7.replace("points < 20", "points <= 20"))
    title, cause, *shown = cli("check p7.py", status=1).lines
    assert title == "fail: p7.py, problem 7" and cause.endswith("of 300 runs)")
    assert "the turn was worth 20, so the computer should hold, but it rolled again" in cause
    rolls = [line for line in shown if "rolled a" in line]
    blamed = next(at for at, line in enumerate(rolls) if line.startswith("  >"))
    assert sum(int(line[-1]) for line in rolls[:blamed]) == 20


def test_the_bound_on_a_count_is_never_below_its_true_chance():
    assert (5 / 6) ** 300 <= chance_of_count(0, 300, 1 / 6) < 1e-23
    assert chance_of_count(50, 300, 1 / 6) == pytest.approx(1)
    assert chance_of_count(9, 10, 1 / 2) >= 11 / 1024


MISBEHAVIOUR = [
    ("1 / 0", "fail", "crash"),
    ("def f(:", "fail", "syntax"),
    ("while True: pass", "fail", "loop"),
    ("while True:\n  try: print('x')\n  except: pass", "fail", "flood"),
    ("def main(): print(1)", "fail", "silent"),
    ("while True:\n  try: input('?')\n  except: pass", "unsure", "asking"),
    ("import ctypes; ctypes.memset(1, 1, 1)", "unsure", None),
    ("print 'rolled a', 3", "unsure", "python-2"),
    ("import nothing_like_it", "unsure", "cannot-run"),
    ("print('hello')", "unsure", "unread"),
]
if sys.platform == "linux":
    MISBEHAVIOUR.append(("hoard = []\nwhile True: hoard.append(bytes(10**8))", "fail", "memory"))


@pytest.mark.parametrize(("source", "verdict", "kind"), MISBEHAVIOUR)
def test_a_program_that_misbehaves_gets_a_verdict(source, verdict, kind):
    found = outcome(mark(source, "p4.py"))
    assert found[0] == verdict and kind in (None, found[1])


def test_a_program_that_is_stuck_beyond_its_own_watch(monkeypatch):
    monkeypatch.setattr(program, "BACKSTOP_SECONDS", 2)
    assert outcome(mark("import threading; threading.Event().wait()", "p4.py")) == (
        "unsure",
        "slow",
    )


def test_submissions_are_left_as_they_were_and_nothing_lives_on(tmp_path):
    pids = repr(str(tmp_path / "pids"))
    write("class/ann/helper.py", "open(__file__, 'a').write('#')")
    write(
        "class/ann/p1.py",
        f"""import helper, os, subprocess, sys
open("../mess", "w"), open("mess", "w"), open(__file__, "w")
if not os.path.exists({pids}):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"])
    open({pids}, "w").write(str(child.pid))
{P1}""",
    )
    before = {path: path.read_bytes() for path in Path("class").rglob("*.*")}
    assert cli("check class -q").lines == ["pass"]
    assert {
        path: path.read_bytes() for path in Path("class").rglob("*") if path.is_file()
    } == before
    assert eventually(lambda: not is_running(int(Path("pids").read_text())))


GAMES = {
    "1": ("roll", ""),
    "2": ("expect 1000", ""),
    "3": ("expect-rolls 500", ""),
    "4": ("pig-turn", ""),
    "5": ("pig-turn --ask", "88\n"),
    "6": ("pig-solo", ""),
    "7": ("pig-cvc", ""),
    "8": ("pig-play", "r\nr\nh\n" * 200),
}


@pytest.mark.parametrize("problem", GAMES)
def test_our_own_transcripts_pass_as_their_problems(problem):
    command, answers = GAMES[problem]
    for seed in range(40):
        found = cli("check - --json", cli(f"{command} --seed {seed}", answers).out, None).json
        assert (found["problem"], outcome(found), seed) == (problem, ("pass",), seed)


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "colour": lambda text: text.replace("a ", "a \x1b[1;32m").replace("\n", "\x1b[0m\n").encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_transcript_reads_the_same_however_it_was_saved(save):
    text = cli("pig-cvc --seed 42").out
    assert outcome(mark(save(text), "game.txt")) == ("pass",)
    wrong = text.replace("score = 22", "score = 23", 1)
    [finding] = mark(save(wrong), "game.txt")["findings"]
    assert wrong.splitlines()[finding["line"] - 1] == "Total turn score = 23"


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        ("pig-turn --strategy hold-at-25 --dice 66626", "rolled-on"),
        ("pig-solo --strategy hold-at-15 --seed 1", "held-early"),
        ("pig-cvc --opponent hold-at-25 --seed 42", "rolled-on"),
        ("pig-cvc --goal 120 --seed 42", None),
    ],
)
def test_a_transcript_of_wrong_play_fails(game, kind):
    found = outcome(mark(cli(game).out, "game.txt"))
    assert found[0] == "fail" and kind in (None, found[1])


def test_a_transcript_that_is_cut_short_is_unsure():
    lines = cli("pig-cvc --seed 42").lines
    assert {mark("\n".join(lines[:cut]), "p7.txt")["verdict"] for cut in range(0, 90, 3)} == {
        "unsure"
    }


def test_prompts_with_no_echo_run_into_the_next_line():
    text = (
        cli("pig-play --seed 3", "r\nh\n" * 200).out.replace("? r\n", "? ").replace("? h\n", "? ")
    )
    assert outcome(mark(text, "game.txt")) == ("pass",)
    turn = "Enter current score: - rolled a 6\n- rolled a 6\nTurn score = 12\nNew total score = "
    assert [mark(turn + total, "t.txt")["verdict"] for total in ("102", "62")] == ["pass", "unsure"]


D2L = "13394-80551 - {} - Mar {}, 2018 1205 PM"
CLASS = {
    "ann/p1.py": P1,
    "ann/work/p2.py": P2,
    "ann/__MACOSX/._p1.py": "junk",
    f"{D2L.format('=Bo Ng', 9)} - p1.py": P1.replace("6", "7"),
    f"{D2L.format('=Bo Ng', 29)} - p1.py": "from die import roll\nprint('rolled a', roll())",
    f"{D2L.format('=Bo Ng', 29)} - die.py": "import random\nroll = lambda: random.randint(1, 6)",
    f"{D2L.format('Cy', 29)}/p1.py": P1.replace("6", "5"),
    f"{D2L.format('Cy', 29)}/p2.py": "print 'hello'",
    "di/report.pdf": "",
    "index.html": "",
}


def zipped(name, files):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, source in files.items():
            archive.writestr(file, source)
    return name


@pytest.mark.parametrize("form", ["folder", "zip", "zip of a folder"])
def test_a_class(form):
    if form == "folder":
        for name, source in CLASS.items():
            write(f"class/{name}", source)
    else:
        zipped("class.zip", {"a1/" * (form != "zip") + name: text for name, text in CLASS.items()})
    path = "class" if form == "folder" else "class.zip"
    rows = cli(f"check {path} --format csv", status=1).rows
    assert [
        [row[c] for c in ("student", "problem_1", "problem_2", "marks", "to_review")]
        for row in rows
    ] == [
        ["'=Bo Ng", "pass", "missing", "1", "0"],
        ["ann", "pass", "pass", "3", "0"],
        ["Cy", "fail", "unsure", "0", "2"],
        ["di", "missing", "missing", "0", "0"],
    ]
    assert "never rolled a 6" in rows[2]["feedback"] and list(rows[0])[9:] == [
        "dice",
        "marks",
        "to_review",
        "feedback",
    ]
    assert cli(f"check {path} --jobs 1", status=1).lines[3].split()[:3] == ["ann", "pass", "pass"]


def test_loose_files_are_one_students_and_a_students_zip_is_opened():
    write("class/p1.py", P1)
    zipped("class/bo.zip", {"p1.py": P1})
    write("class/cy.zip", "no zip")
    marks = cli("check class --json", status=1).events
    assert [(m["student"], m["verdict"]) for m in marks] == [
        ("bo", "pass"),
        ("class", "pass"),
        ("cy", "unsure"),
    ]


@pytest.mark.parametrize("name", ["../p1.py", "a/../../p1.py", "/p1.py", "..\\p1.py"])
def test_a_zip_that_leads_outside_is_refused(name):
    assert "refused" in cli(f"check {zipped('a.zip', {name: P1})}", status=1).err
    assert os.listdir() == ["a.zip"]


def test_a_zip_that_is_too_big_is_refused_unopened():
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("p1.py", P1)
        archive.filelist[0].file_size = 2**30 + 1
    assert "over 1 GiB" in cli("check a.zip", status=1).err


@pytest.mark.parametrize(("path", "cause"), [("gone.py", "gone.py"), (".", "no .py program")])
def test_nothing_to_check(path, cause):
    assert cause in cli(f"check {path}", status=1).err


def test_a_students_text_stays_text():
    write("p4.py", "print('\\x07\\x9b2J[bold]')\nraise ValueError('\\x1b[2J\\n=1')")
    for form in ("text", "csv"):
        lines = cli(f"check p4.py --format {form}", status=1).out.split("\n")
        assert all(line.isprintable() for line in lines) and "\\x1b[2J" in "".join(lines)
