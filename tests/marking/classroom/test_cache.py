"""A rerun marks only what has changed, and what it remembers can always be done without."""

import sys
from pathlib import Path

import pytest
from helpers import unix_only, write

from dicegames.marking.classroom import cache
from marking.classroom.downloads import believe_files
from marking.classroom.teacher import edit, run, totals_after_run
from marking.samples import P4, changed

CACHE = Path("out/.dicegames-cache")


@pytest.fixture
def were_marked(monkeypatch):
    """The files that have been marked since a first run on a class of two."""
    files = believe_files(monkeypatch)
    write("class/ann/p4.py", "fail")
    write("class/bo/p4.py", "pass")
    run()
    files.clear()
    return files


def test_an_edit_or_a_new_weight_marks_nothing_again(were_marked):
    edit("ann", "4", marks="2")
    write("course.toml", "[marks]\n4 = 3\n5 = 9")
    assert totals_after_run("--course course.toml") == {"ann": "2", "bo": "3"}
    assert were_marked == []


@pytest.mark.parametrize("file", ["p4.py", "scores.txt"])
def test_a_change_to_a_students_files_marks_their_work_again(were_marked, file):
    write(f"class/ann/{file}", "pass now")
    run()
    assert were_marked == ["class/ann/p4.py"]


@pytest.mark.parametrize(
    "change", ["goal = 50", "toss = []", "--runs 9", "--problem 4", "", "3.99"]
)
def test_other_rules_or_another_version_mark_everything_again(were_marked, monkeypatch, change):
    write("course.toml", change if "=" in change else "")
    if not change:
        monkeypatch.setattr(cache, "digest_of_our_code", lambda: "newer code")
    if change == "3.99":
        monkeypatch.setattr(sys, "version", change)
    run(change if change.startswith("--") else "--course course.toml")
    assert len(were_marked) == 2


@pytest.mark.parametrize(
    "damage",
    [
        CACHE.unlink,
        lambda: CACHE.write_bytes(CACHE.read_bytes()[:99]),
        lambda: CACHE.write_bytes(CACHE.read_bytes().replace(b"fail", b"pass")),
        lambda: CACHE.unlink() or CACHE.mkdir(),
    ],
    ids=["lost", "cut short", "changed", "a folder"],
)
def test_a_lost_or_damaged_cache_costs_only_time(were_marked, damage):
    damage()
    assert totals_after_run() == {"ann": "0", "bo": "3"} and len(were_marked) == 2


def test_a_rerun_gives_the_same_bytes():
    write("class/ann/p4.py", changed(P4, "< 20", "<= 20"))
    outputs = []
    for _ in range(2):
        printed = run("--json").out
        outputs.append([printed, *(path.read_bytes() for path in Path("out").rglob("*.*"))])
    assert outputs[0][0] == outputs[1][0] and sorted(outputs[0][1:]) == sorted(outputs[1][1:])


def test_a_verdict_that_a_missing_module_had_a_part_in_is_not_remembered(monkeypatch):
    optional = "try:\n    import kit_for_pig\nexcept ImportError:\n    pass\nkit_for_pig.WIDTH\n"
    write("class/ann/p4.py", optional + P4)
    assert totals_after_run() == {"ann": ""}
    write("installed/kit_for_pig.py", "WIDTH = 80")
    monkeypatch.syspath_prepend("installed")
    monkeypatch.setenv("PYTHONPATH", str(Path("installed").resolve()))
    assert totals_after_run() == {"ann": "3"}


@unix_only
def test_a_run_that_was_killed_is_not_remembered():
    flag = Path("flag").resolve()
    write(flag, "")
    write(
        "class/ann/p4.py", f"import os\nos.path.exists('{flag}') and os.kill(os.getpid(), 9)\n{P4}"
    )
    assert totals_after_run() == {"ann": ""}
    flag.unlink()
    assert totals_after_run() == {"ann": "3"}
