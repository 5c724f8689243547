"""A strategy with a memory gets no exact result, whatever kind of memory it is."""

import pytest
from helpers import cli, write

from dicegames import DiceGamesError, poker_round_odds, win_chance

PIG_MEMORIES = {
    "counts its rolls": """
rolls = 0
def bold(p):
    global rolls
    rolls += 1
    if rolls < 3:
        return "roll"
    rolls = 0
    return "hold"
""",
    "counts from each new turn": """
last, rolls = 0, 0
def bold(p):
    global last, rolls
    rolls = rolls + 1 if p.turn_score > last else 1
    last = p.turn_score
    return "hold" if rolls >= 3 else "roll"
""",
    "stops after a six": """
def bold(p, seen=[0]):
    six = p.turn_score - seen[0] == 6
    seen[0] = p.turn_score
    return "hold" if six or p.turn_score >= 20 else "roll"
""",
    "is careful after a pig-out": """
class Player:
    rolled_from = None
    careful = False
    def __call__(self, p):
        if self.rolled_from and p.score == self.rolled_from.score:
            self.careful = self.careful or p.opponent != self.rolled_from.opponent
        else:
            self.careful = False
        holds = p.turn_score >= (8 if self.careful else 20)
        self.rolled_from = None if holds else p
        return "hold" if holds else "roll"
bold = Player()
""",
    "is bold in its first turn": """
held = False
def bold(p):
    global held
    if p.turn_score < (10 if held else 15):
        return "roll"
    held = True
    return "hold"
""",
    "keeps a file": """
import os
def bold(p):
    if p.turn_score < (10 if os.path.exists("held") else 15):
        return "roll"
    open("held", "w").close()
    return "hold"
""",
}
POKER_MEMORIES = {
    "rerolls what it rerolled before": """
last = []
def keep(dice, rerolls):
    global last
    if rerolls == 2:
        last = [index for index, face in enumerate(dice) if face < 4]
    return last
""",
    "stands every third time": """
from itertools import count
calls = count()
def keep(dice, rerolls):
    return [0] if next(calls) % 3 else []
""",
}


def loaded(source, name):
    names = {}
    exec(source, names)
    return names[name]


@pytest.mark.parametrize("source", PIG_MEMORIES.values(), ids=PIG_MEMORIES)
@pytest.mark.parametrize(
    "use", ["pig-tournament --goal 30", "pig-cvc --goal 30 --trials 9 --strategy"]
)
def test_a_pig_file_with_a_memory_is_refused(source, use):
    write("mine.py", source)
    assert "no memory" in cli(f"{use} mine.py:bold", status=1).err


@pytest.mark.parametrize("source", PIG_MEMORIES.values(), ids=PIG_MEMORIES)
def test_a_pig_function_with_a_memory_is_refused(source):
    with pytest.raises(DiceGamesError, match="no memory"):
        win_chance(loaded(source, "bold"), "hold-at-20", goal=30)


@pytest.mark.slow
@pytest.mark.parametrize("source", POKER_MEMORIES.values(), ids=POKER_MEMORIES)
def test_a_poker_strategy_with_a_memory_is_refused(source):
    write("mine.py", source)
    assert "no memory" in cli("poker-odds --strategy mine.py:keep", status=1).err
    with pytest.raises(DiceGamesError, match="no memory"):
        poker_round_odds(strategy=loaded(source, "keep"))


def test_a_cache_or_a_counter_that_changes_no_answer_is_no_memory():
    source = """
from functools import cache
calls = 0
@cache
def bold(p):
    global calls
    calls += 1
    return "hold" if p.turn_score >= 9 else "roll"
"""
    write("mine.py", source)
    expected = win_chance("hold-at-9", "hold-at-5", goal=30)
    assert win_chance("mine.py:bold", "hold-at-5", goal=30) == expected
    assert win_chance(loaded(source, "bold"), "hold-at-5", goal=30) == expected
