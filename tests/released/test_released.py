"""Programs keep working: today's answers against those recorded from each release."""

import csv
import json
import re
from itertools import takewhile

import pytest
from helpers import cli
from pytest import approx

from released.record import called, command_and_answers, lay_out_files, read_records

FIGURE = re.compile(r"\d+\.\d+")
COMPUTED = re.compile(r"(-?\d+\.\d{10,}(?:e-\d+)?|-?\d(?:\.\d+)?e-\d+|\b[01]\.\d+\b(?=,|$))")


def cases(kind):
    found = [case for record in read_records() for case in record[kind].items()]
    return pytest.mark.parametrize(("case", "then"), found, ids=[case for case, _ in found])


def is_event(recorded):
    """An event is recorded as pairs of a name and a value, and the last name is `event`."""
    last = recorded[-1] if isinstance(recorded, list) and recorded else None
    return isinstance(last, list) and last[:1] == ["event"]


def assert_kept(now, then):
    """Objects may gain fields, and computed floats may differ between machines."""
    assert type(now) is type(then)
    if is_event(then):
        now, then = dict(now), dict(then)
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
        return without_sentences(record) if case.startswith("check") else record
    if case.startswith("check") and "csv" in case and line:
        *cells, feedback = next(csv.reader([line]))
        return [*cells, feedback if feedback == "feedback" else bool(feedback)]
    parts = COMPUTED.split(line) if "csv" in case else [line]
    return [float(part) if at % 2 else part for at, part in enumerate(parts)]


def without_sentences(mark):
    """A mark of `check`, with just the types of what is written for people."""
    findings = [
        {field: value if field == "kind" else type(value) for field, value in finding.items()}
        for finding in mark["findings"]
    ]
    return mark | {"findings": findings, "notes": type(mark["notes"])}


@cases("commands")
def test_a_command_prints_what_it_did(case, then):
    lay_out_files()
    command, answers = command_and_answers(case)
    before = then["lines"]
    is_text = not re.search("--json|csv|-q", case)
    if is_text and command[0] == "pig-tournament" and "short of optimal" in str(before):
        command.append("--details")  # the first release always showed them
    lines = cli(command, answers, status=then["status"]).out.split("\n")
    if is_text and command[0] in ("pig-tournament", "review"):  # their words are for people
        assert FIGURE.findall("\n".join(lines)) == FIGURE.findall("\n".join(before))
        return
    if is_text and "--details" in case and command[0] in ("expect-rolls", "pig-cvc"):
        # The bins of these two histograms have been corrected. Their JSON holds the tallies.
        before = list(takewhile(lambda line: "Histogram" not in line, before))
        lines = lines[: len(before)]
    if is_text and command[0] == "poker-odds" and "Expected payout: " in before[-2]:
        before, lines = before[:-1], lines[: len(before) - 1]  # more follows what it printed
    assert_kept(*([parsed(line, case) for line in side] for side in (lines, before)))


@cases("calls")
def test_the_library_gives_what_it_did(case, then):
    lay_out_files()
    assert_kept(called(case), then)
