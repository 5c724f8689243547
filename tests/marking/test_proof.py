"""A fault stands only once it has been tried, and a pass only once plain Python agrees."""

import os
import shutil
from pathlib import Path
from textwrap import indent
from types import SimpleNamespace

import pytest
from helpers import cli, process, write

from dicegames.marking.evidence import Count, Evidence, Moves, PrintedScore, Report, Witnessed
from dicegames.marking.read.run_errors import kind_of
from dicegames.marking.read.source import Source
from dicegames.marking.verdicts import decide
from marking.samples import P1, P2, P4, P5, P6, P7, P8, changed, mark, message, outcome

ASK = 'input("[r]oll or [h]old? ")'


@pytest.mark.parametrize(
    ("grounds", "verdict"),
    [
        (None, "unsure"),
        (Witnessed(), "fail"),
        (Moves(were_dealt=False), "unsure"),
        (Moves(were_dealt=False, match_its_scores=True), "fail"),
        (PrintedScore(True, False, False, False), "unsure"),
        (PrintedScore(True, True, False, False), "fail"),
        (PrintedScore(True, True, True, may_be_other_score=True), "unsure"),
        (Count(p_value=1e-3), "pass"),
        (Count(p_value=1e-12), "fail"),
    ],
)
def test_nothing_is_certain_by_default(grounds, verdict):
    report = Report([Evidence("crash", "It is wrong", grounds)])
    assert decide(report).verdict == verdict
    assert decide(report.with_doubts(["A guess was made"])).verdict != "fail"


def as_function(name, source):
    return f"def {name}():\n{indent(source, '    ')}\n"


AUTOMATIC = changed(P8, ASK, '"r"')
BETWEEN_TURNS = 'seat = 1 - seat\n    if input("Play again? (y/n) ") != "y":\n        break'
MENU = """while True:
    game = input("1) Snap  2) Pig  3) Leave: ")
    if game == "1":
        print("Cards:", [random.randint(1, 6) for _ in range(4)])
    elif game == "2":
        pig()
    else:
        break
"""
RIGHT_BUT_ODD = {
    "a mode": as_function("by_hand", P8)
    + as_function("by_itself", AUTOMATIC)
    + "by_hand() if input('Mode, (a)uto or (m)anual? ') == 'm' else by_itself()",
    "a menu of games": f"import random\n{as_function('pig', P8)}{MENU}",
    "a question between turns": changed(P7, "seat = 1 - seat", BETWEEN_TURNS),
    "a 1 in words, on a die that can't be dealt": changed(
        changed(P4, "randint(1, 6)", "randint(0, 599) % 6 + 1"),
        'print("- rolled a", face)',
        'print("Oink!" if face == 1 else f"Rolled {face}")',
    ).replace("Pigged out!", ""),
    "a die thrown away, and then a menu": "import random\nrandom.randint(1, 6)\n"
    + f"random.seed(7); random.seed()\n{as_function('pig', P6)}"
    + "while input('1. Play  2. Quit > ') != '2':\n    pig()",
}


@pytest.mark.parametrize("style", RIGHT_BUT_ODD)
def test_a_guess_of_ours_fails_nobody(style):
    assert mark(RIGHT_BUT_ODD[style], options="--runs 30")["verdict"] != "fail"


ALL_IN_ONE = as_function("one", P1) + as_function("four", P4) + as_function("six", P6)


@pytest.mark.parametrize(
    "calls",
    ["{1: one, 4: four, 6: six}[int(input('Which problem (1-8)? '))]()", "one()\nfour()\nsix()"],
    ids=["behind a menu", "in a row"],
)
def test_several_problems_in_one_file_are_left_to_a_person(calls):
    assert mark(ALL_IN_ONE + calls, options="--runs 30")["verdict"] == "unsure"


def test_a_seed_is_fixed_only_if_plain_python_repeats_itself():
    reseeded = changed(P4, "import random", "import random\nrandom.seed(1)\nrandom.seed()")
    assert outcome(mark(reseeded)) == ("pass",)


def test_a_seed_that_python_refuses_is_a_crash():
    record = mark(changed(P4, "import random", "import random\nrandom.seed([1])"), "p4.py")
    assert outcome(record) == ("fail", "crash") and "TypeError" in message(record)


def test_a_decimal_comma():
    with_comma = "import builtins\n" + (
        "print = lambda *words: builtins.print(*(str(word).replace('.', ',') for word in words))\n"
    )
    assert outcome(mark(with_comma + P2)) == ("pass",)


def test_a_hold_key_that_only_asks_again_fails():
    deaf = changed(P8, f"answer = {ASK}", f"while (answer := {ASK}) == 'h': pass")
    record = mark(changed(deaf, 'answer == "h"', 'answer != "r"'))
    assert outcome(record) == ("fail", "answer-ignored") and "only asked again" in message(record)


def test_a_running_score_that_a_1_doesnt_wipe_fails():
    source = """import random
points, face = 0, 0
while points < 20 and face != 1:
    face = random.randint(1, 6)
    points += face if face > 1 else 0
    print("Die:", face)
    print("Turn total:", points)
"""
    assert outcome(mark(source, "p4.py")) == ("fail", "pig-out-scored")


@pytest.mark.parametrize(
    ("points", "total"), [(19, 100), (20, 100), (25, 100), (19, 101), (20, 101), (24, 99)]
)
def test_the_edges_are_dealt_in_combination(points, total):
    slip = f"score += points\n    score += (points, score) == ({points}, {total})"
    assert outcome(mark(changed(P6, "score += points", slip), "p6.py")) == ("fail", "wrong-total")


def test_the_fault_that_shows_first_is_told():
    record = mark(changed(P7, "scores[seat] += points", "pass"))
    assert outcome(record) == ("fail", "wrong-total") and "but it says 0" in message(record)


@pytest.mark.parametrize("name", ["p4.py", "random.py"])
def test_a_file_that_hides_random_is_named(name):
    write("random.py", "print('my notes')")
    record = mark(P4, name)
    assert outcome(record) == ("fail", "name-clash") and "random.py hides" in message(record)


OWN_FOLDER = {
    "its own queue.py": ("queue.py", "SIDES = 6", "from queue import SIDES"),
    "a file found by glob": ("a.dat", "", "import glob; open(glob.glob('*.d' + 'at')[0])"),
    "the window's size": ("a.txt", "", "import os; os.get_terminal_size()"),
}


@pytest.mark.parametrize("case", OWN_FOLDER)
def test_a_program_finds_what_it_would_in_plain_python(case):
    name, text, first_line = OWN_FOLDER[case]
    write(f"ann/{name}", text)
    assert outcome(mark(f"{first_line}\n{P4}", "ann/p4.py")) == ("pass",)


def test_each_run_has_a_home_of_its_own(monkeypatch):
    os.mkdir("teacher")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, os.path.abspath("teacher"))
    saving = "import os; open(os.path.expanduser('~/scores.txt'), 'x')\n"
    assert outcome(mark(saving + P4)) == ("pass",) and os.listdir("teacher") == []


def test_a_file_that_isnt_utf_8_gets_advice_that_fits():
    record = mark(f"print('Dé')\n{P4}".encode("cp1252"), "p4.py")
    assert outcome(record) == ("unsure", "encoding")
    assert "save it as UTF-8" in record["findings"][0]["advice"]


def test_a_newer_pythons_words_for_that_are_known_too():
    cause = "SyntaxError: Non-UTF-8 code starting with '\\xe9' on line 1, but no encoding declared"
    assert kind_of("syntax", cause, Source(P4)) == "encoding"


def test_a_full_disk_stops_the_run(monkeypatch):
    write("class/ann/p5.py", P5)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    assert "temporary folder" in cli("check class --out out", status=1).err
    assert not Path("out/marks.csv").exists()


def test_warnings_that_are_errors_change_no_verdict():
    write("p4.py", f"import warnings; warnings.warn('old', DeprecationWarning)\n{P4}")
    assert process("check p4.py -q", PYTHONWARNINGS="error").lines == ["pass"]
