"""Programs keep working: today's answers against those recorded from each release."""

import json
import re
from itertools import takewhile
from pathlib import Path

import pytest
from helpers import cli
from pytest import approx

from released.record import called, command_and_answers, lay_out_files

RECORDS = [
    json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob("*.json"))
]
FIGURE = re.compile(r"\d+\.\d+")
COMPUTED = re.compile(r"(-?\d+\.\d{10,}(?:e-\d+)?|-?\d(?:\.\d+)?e-\d+|\b[01]\.\d+\b(?=,|$))")


def cases(kind):
    found = [case for record in RECORDS for case in record[kind].items()]
    return pytest.mark.parametrize(("case", "then"), found, ids=[case for case, _ in found])


def assert_kept(now, then):
    """Objects may gain fields, and computed floats may differ between machines."""
    assert type(now) is type(then)
    if isinstance(then, dict):
        assert [field for field in now if field in then] == list(then)
        now, then = [now[field] for field in then], list(then.values())
    if isinstance(then, list):
        assert len(now) == len(then)
        for pair in zip(now, then, strict=True):
            assert_kept(*pair)
    else:
        assert now == (approx(then, abs=1e-9) if isinstance(then, float) else then)


def parsed(line, case):
    if "--json" in case and line:
        record = json.loads(line)
        assert json.dumps(record) == line
        return record
    parts = COMPUTED.split(line) if "csv" in case else [line]
    return [float(part) if at % 2 else part for at, part in enumerate(parts)]


@cases("commands")
def test_a_command_prints_what_it_did(case, then):
    lay_out_files()
    if re.fullmatch(r"pig-tournament(?!.*(--json|csv|-q)).*", case):  # its tables are for people
        text = cli(f"{case} --details", status=then["status"]).out
        assert FIGURE.findall(text) == FIGURE.findall("\n".join(then["lines"]))
        return
    lines = cli(*command_and_answers(case), status=then["status"]).out.split("\n")
    before = then["lines"]
    if not re.search("--json|csv|-q", case):
        if re.fullmatch("pig-cvc.*--details.*", case):  # its histogram is of the games' lengths
            before = list(takewhile(lambda line: "Histogram" not in line, before))
            lines = lines[: len(before)]
        elif re.fullmatch(r"poker-odds( --.*)?", case):  # more follows what it printed
            before, lines = before[:-1], lines[: len(before) - 1]
    assert_kept(*([parsed(line, case) for line in side] for side in (lines, before)))


@cases("calls")
def test_the_library_gives_what_it_did(case, then):
    lay_out_files()
    assert_kept(called(case), then)
