"""The tournaments take the same download, and name their entrants after students."""

import pytest
from helpers import cli

from marking.classroom.downloads import d2l
from marking.samples import zipped

HOLD_AT = "def choose(p): return 'hold' if p.turn_score >= {} else 'roll'"


def test_each_students_latest_entry_plays_under_their_name():
    files = {
        d2l("Sam Lee", 7, 0, "pig.py"): HOLD_AT.format(2),
        d2l("Sam Lee", 7, 75, "pig (1).py"): f"from limit import N\n{HOLD_AT.format('N')}",
        d2l("Sam Lee", 7, 0, "limit.py"): "N = 10",
        d2l("Sam Lee", 8, 0, "pig.py"): HOLD_AT.format(4),
        d2l("Ann Roe", 9, 0, "pig.py"): "def choose(p): return 1 / 0",
        d2l("Cy Oh", 10, 0, "essay.docx"): "",
    }
    result = cli(
        f"pig-tournament {zipped('class.zip', files)}:choose hold-at-10 --goal 20 --json", status=1
    )
    chances = {each["strategy"]: each["win_chance"] for each in result.json["ranking"]}
    assert chances["Sam Lee (7)"] == chances["hold-at-10"] > chances["Sam Lee (8)"]
    assert "Cy Oh: no file defines choose" in result.err
    assert "Ann Roe: class.zip/9-80551" in result.err and "dicegames-" not in result.err


@pytest.mark.slow
def test_a_student_may_share_the_name_of_a_built_in_strategy():
    files = {
        "optimal/a.py": "def keep(dice, rerolls): return []",
        "kim/b.py": "keep = lambda *_: [0]",
    }
    rows = cli(f"poker-tournament {zipped('class.zip', files)}:keep --format csv").rows
    assert {row["strategy"] for row in rows} == {"optimal", "optimal (student)", "kim"}
