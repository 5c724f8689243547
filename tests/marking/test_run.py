"""A run is like a real run, and nothing that a program does in one can harm the marker."""

import random
import sys
from contextlib import closing
from pathlib import Path

import pytest
from helpers import cli, eventually, is_running, write

from dicegames.marking.run import program
from dicegames.marking.run.plan import Die, Plan, Script
from dicegames.usercode.child import Child
from marking.samples import P1, P4, P5, P6, changed, mark, message, outcome

NEWER = sys.version_info >= (3, 12)
MISBEHAVIOUR = [
    ("1 / 0", "fail", "crash"),
    ("def f(:", "fail", "syntax"),
    ('print(f"{1}"', "fail", "syntax"),
    ("while True:\n  try: print('x')\n  except: pass", "fail", "flood"),
    ("def main(): print(1)", "fail", "silent"),
    ("while True:\n  try: input('?')\n  except: pass", "unsure", "asking"),
    ("import ctypes; ctypes.memset(1, 1, 1)", "unsure", None),
    ("print 'rolled a', 3", "unsure", "python-2"),
    ("import nothing_like_it", "unsure", "cannot-run"),
    ("import nothing_like_it; print(nothing_like_it.roll())", "unsure", "cannot-run"),
    ("print('hello')", "unsure", "unread"),
    ("import time; time.sleep('soon')", "unsure", "cannot-run"),  # raised in our own `sleep`
    ("print('1\\n' * 400_000)", "unsure", "too-long"),
    ("for name in range(300): open(str(name), 'w')", "unsure", "many-files"),
    pytest.param("while True: pass", "fail", "loop", marks=pytest.mark.slow),
    pytest.param(
        "print('1\\n' * 400_000)\nwhile True: pass", "fail", "loop", marks=pytest.mark.slow
    ),
    pytest.param(
        "import threading; threading.Event().wait()", "unsure", "slow", marks=pytest.mark.slow
    ),
]
if sys.platform == "linux":
    MISBEHAVIOUR += [
        ("hoard = []\nwhile True: hoard.append(bytes(10**8))", "fail", "memory"),
        ("import os\nfor _ in range(1200): os.mkdir('d'); os.chdir('d')", "unsure", "many-files"),
    ]


@pytest.mark.parametrize(("source", "verdict", "kind"), MISBEHAVIOUR)
def test_a_program_that_misbehaves_gets_a_verdict(source, verdict, kind):
    found = outcome(mark(source, "p4.py"))
    assert found[0] == verdict and kind in (None, found[1])


@pytest.mark.parametrize("line", ["type Points = int", 'print(f"{\n1}")', 'print(f"{"a"}")'])
def test_syntax_that_is_newer_than_this_python_is_unsure(line):
    record = mark(f"{line}\n{P4}")
    assert outcome(record) == (("pass",) if NEWER else ("unsure", "newer-python"))
    assert NEWER or "than 3.11" in message(record)


def test_a_program_that_is_stuck_beyond_its_own_watch(monkeypatch):
    monkeypatch.setattr(program, "BACKSTOP_SECONDS", 1)
    assert outcome(mark("9 ** 9 ** int('9')", "p4.py")) == ("unsure", "slow")


def test_a_process_that_fails_to_start_at_first_changes_no_verdict(monkeypatch):
    failures = [OSError("When started in advance"), OSError("When first needed")]

    def start(module, **options):
        if failures:
            raise failures.pop(0)
        return Child(module, **options)

    monkeypatch.setattr(program, "Child", start)
    assert outcome(mark(P4)) == ("pass",) and not failures


def test_a_parting_message_is_shown():
    record = mark("import sys; sys.exit('usage: ask me nicely')", "p4.py", "--runs 10")
    assert record["verdict"] == "unsure" and record["findings"][0]["excerpt"] == [
        "usage: ask me nicely"
    ]


READ_SCORE = 'int(input("Enter current score: "))'
IN_A_FUNCTION = "def main():\n" + "".join(f"    {line}\n" for line in P4.splitlines())
REAL_THINGS = {
    "a folder": f"import os; os.mkdir('results')\n{P4}",
    "a library's state": f"import json; assert not hasattr(json, 'seen'); json.seen = 1\n{P4}",
    "input opened again": f"import sys; sys.stdin = open(sys.stdin.fileno(), newline=None)\n{P5}",
    "input's bytes": "import sys\n"
    + changed(P5, READ_SCORE, "int(sys.stdin.buffer.readline().decode(sys.stdin.encoding))"),
    "output wrapped again": "import io, sys\n"
    + f"sys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n{P4}",
    "output's descriptor": "import os\n"
    + changed(P4, 'print("- rolled a", face)', 'os.write(1, b"- rolled a %d\\n" % face)'),
    "a thread": f"{IN_A_FUNCTION}import threading; threading.Thread(target=main).start()",
    "an event loop": f"import asyncio; loop = asyncio.new_event_loop(); loop.close()\n{P4}",
    "a function at exit": f"{IN_A_FUNCTION}import atexit; atexit.register(main)",
    "waiting for the clock": "import time\n"
    + f"end = time.time() + 2\nwhile time.time() < end: pass\n{P4}",
}


@pytest.mark.parametrize("thing", REAL_THINGS)
def test_each_run_is_like_a_real_one(thing):
    assert outcome(mark(REAL_THINGS[thing], options="--runs 8")) == ("pass",)


def test_the_dice_are_dealt_at_the_root_of_every_function_of_random(tmp_path):
    """`_randbelow` is private, so this holds that every version of Python still goes through it."""
    assert hasattr(random.Random, "_randbelow")
    calls = "randint(1, 6), randrange(1, 7), choice('123456'), sample(range(1, 7), 1)[0]"
    write(
        "p.py",
        f"from random import *\nprint({calls}, Random().randint(1, 6), int(random() * 6) + 1)",
    )
    die = Die({6: [1, 2, 3, 4, 5, 6], 0: [1, 2, 3, 4, 5, 6]}, frozenset())
    with closing(program.Program("p.py", {"p.py": Path("p.py")}, tmp_path / "s")) as dealt:
        run = dealt.run(Plan(1, die=die, script=Script([6, 1, 5, 2, 4, 3])))
    program.close_spare_hosts()
    assert run.output.split() == [b"6", b"1", b"5", b"2", b"4", b"3"]


def test_a_verdict_is_the_same_every_time_and_under_any_load():
    rare = changed(P6, "points < 100", "points <= 100").replace(
        "import random", "import random as r"
    )
    for copy in range(4):
        write(f"class/{copy}/p6.py", f"import random as r\nrandom = r.Random()\n{rare}")
    records = cli("check class --json --jobs 4", status=1).events
    assert {str(record["findings"]) for record in records} == {str(records[0]["findings"])}
    assert outcome(records[0]) == ("fail", "rolled-past-goal") and len(records) == 4


def test_a_program_that_prints_nearly_its_limit_is_not_passed_on_fewer_runs():
    record = mark(f"print('=' * 900_000)\n{P4}")
    assert outcome(record) == ("unsure", "slow") and "prints so much" in message(record)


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

    def contents():
        return {path: path.read_bytes() for path in Path("class").rglob("*") if path.is_file()}

    before = contents()
    assert cli("check class -q").lines == ["pass"]
    assert contents() == before
    assert eventually(lambda: not is_running(int(Path("pids").read_text())))
