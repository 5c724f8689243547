"""Tournaments, from two entrants to a whole class."""

import pytest
from helpers import cli, write
from pytest import approx

from dicegames import (
    pig_odds,
    pig_tournament,
    win_chance,
)
from dicegames.analysis.pig import evaluation
from dicegames.analysis.pig.solutions import duels
from dicegames.engine.rules import CLASSIC

ADAPTER = """def ask(entry, p):
    return "roll" if entry(p.turn_score, p.score, p.opponent) else "hold"
"""


@pytest.mark.slow
def test_blocks_of_pairings_give_what_single_pairings_do(monkeypatch):
    names = [
        "optimal",
        "keep-pace",
        "hold-at-2",
        "hold-at-11",
        "hold-at-30",
        "hold-at-40",
        "hold-at-7",
    ]
    whole = pig_tournament(*names, goal=30)
    monkeypatch.setattr(evaluation, "BLOCK_SCORES", 90)
    blocked = pig_tournament(*names, goal=30)
    for starter, follower, wins in blocked.pairings:
        assert wins == approx(win_chance(starter, follower, goal=30), abs=1e-12)
    assert [s.shortfall for s in blocked.ranking] == approx([s.shortfall for s in whole.ranking])


@pytest.mark.slow
def test_an_adapter_enters_a_class_written_to_another_signature():
    for target in range(6, 15):
        write(f"class/s{target}.py", f"def choice(turn, score, other): return turn < {target}\n")
    write("class/adapter.py", ADAPTER)
    options = "--goal 30 --ranking --format csv"
    rows = cli(f"pig-tournament class/*.py:choice --adapter class/adapter.py:ask {options}").out
    plain = cli(f"pig-tournament hold-at-6..14 {options}").out
    assert plain.startswith("rank,strategy,win_chance,shortfall\n1,hold-at-")
    cells = [[line.split(",") for line in text.splitlines()[1:]] for text in (rows, plain)]
    for own, built_in in zip(*cells, strict=True):
        assert own[:2] == [built_in[0], built_in[1].replace("hold-at-", "class/s") + ".py:choice"]
        assert float(own[2]) == approx(float(built_in[2]))


def test_a_broken_adapter_is_blamed_once():
    write("a.py", "def choice(*_): return True")
    assert (
        cli("pig-tournament a.py:choice optimal --adapter no.py:ask", status=1).err.count("\n") == 1
    )
    assert "FILE.py:FUNCTION" in cli("pig-tournament --adapter no.py", status=2).err


def test_equals_share_a_rank():
    write("same.py", "def bold(p): return 'hold' if p.turn_score > 8 else 'roll'")
    result = cli("pig-tournament hold-at-3 hold-at-9 same.py:bold optimal --goal 30 --json").json
    assert [entry["rank"] for entry in result["ranking"]] == [1, 2, 2, 4]
    assert result["rejected"] == []


@pytest.mark.parametrize(
    ("options", "tables"),
    [("10..17", 2), ("10..18", 1), ("10..18 --details", 3), ("10..11 --ranking", 1)],
)
def test_how_much_the_text_shows(options, tables):
    text = cli(f"pig-tournament hold-at-{options} --goal 30").out
    assert sum(title in text for title in ("Ranking", "starter's", "loses most")) == tables


@pytest.mark.slow
def test_the_ranking_shows_an_entry_that_reads_its_position_wrongly():
    source = "def bold(p):\n    turn, *_ = p\n    return 'hold' if turn >= 20 else 'roll'"
    write("mixed.py", source)
    [line] = [line for line in cli("pig-tournament mixed.py:bold").lines[:7] if "mixed" in line]
    assert line.split()[4] == "goal" and "rolls too long" in line


@pytest.mark.slow
@pytest.mark.parametrize(
    ("wrong", "weakness"),
    [
        ("p.opponent >= 42", "holds too early when the opponent is near the goal"),
        ("p.score - p.opponent >= 9 and p.score < 42", "holds too early when well ahead"),
    ],
)
def test_a_planted_weakness_is_the_one_named(wrong, weakness):
    perfect = "dicegames.pig_odds(p.score, p.opponent, p.turn_score, goal=60).best"
    write("w.py", f"import dicegames\ndef bold(p): return 'hold' if {wrong} else {perfect}")
    result = cli("pig-tournament w.py:bold optimal --goal 60 --json").json
    assert [entry["weakness"] for entry in result["ranking"]] == [None, weakness]


@pytest.mark.parametrize("typed", ["hold-at-9..3", "hold-at-0..3", "hold-at-1..5000"])
def test_a_wrong_range(typed):
    assert "hold-at-" in cli(f"pig-tournament {typed}", status=2).err


def six_places(value):
    return approx(value, abs=5e-7)


def test_the_default_tournament():
    result = cli("pig-tournament --json").json
    wins = {(p["starter"], p["follower"]): p["starter_wins"] for p in result["pairings"]}
    expected = {
        ("hold-at-20", "hold-at-20"): 0.534698,
        ("optimal", "hold-at-20"): 0.571498,
        ("hold-at-20", "optimal"): 0.491658,
        ("keep-pace", "keep-pace"): 0.530647,
        ("optimal", "keep-pace"): 0.535053,
        ("keep-pace", "optimal"): 0.525833,
    }
    assert len(wins) == 16 and {pair: wins[pair] for pair in expected} == six_places(expected)
    ranking = {entry["strategy"]: entry for entry in result["ranking"]}
    assert list(ranking) == ["optimal", "keep-pace", "hold-at-25", "hold-at-20"]
    assert round(0.5 - ranking["hold-at-20"]["shortfall"], 3) == 0.460
    assert round(0.5 - ranking["keep-pace"]["shortfall"], 3) == 0.495
    for name, entry in ranking.items():
        beats = [
            (wins[name, other] + 1 - wins[other, name]) / 2 for other in ranking if other != name
        ]
        assert entry["win_chance"] == approx(sum(beats) / 3, abs=1e-12)


def test_a_single_planted_mistake_is_the_costly_position_found():
    def nearly(position):
        return "hold" if position[:3] == (0, 0, 2) else duels(CLASSIC, 30)[0].best(position)

    [position_found] = pig_tournament(nearly, "optimal", goal=30).ranking[1].leaks
    roll, hold, _ = pig_odds(0, 0, 2, goal=30)
    assert position_found[:5] == (0, 0, 2, "roll", approx(roll - hold))


def test_a_lone_entrant_is_ranked_among_the_default_four():
    assert len(cli("pig-tournament hold-at-9 hold-at-09 --goal 30 -q").lines) == 5
    assert cli("pig-tournament hold-at-9 optimal --goal 30 -q").lines == ["optimal", "hold-at-9"]
