"""Programs that the tests make, so that the truth about each is known without the marker."""

import random

import pytest
from helpers import slow

from marking import stray_lines
from marking.harmless import right_program
from marking.right_programs import RIGHT_PROGRAMS
from marking.samples import mark, outcome
from marking.slips import changes_the_game, slips_of

SLIPS_OF_EACH_STYLE = 12
# The high seeds ask between turns whether to go on, offer a quick test, or shuffle the faces.
MIXES = [*range(5), *(slow(seed) for seed in [*range(5, 40), 1028, 1031, 1074, 1087, 2039])]


@pytest.mark.parametrize("style", RIGHT_PROGRAMS)
def test_each_style_passes_until_it_is_changed(style):
    problem, source = RIGHT_PROGRAMS[style]
    assert outcome(mark(source, f"p{problem}.py")) == ("pass",)


@pytest.mark.parametrize("number", [0, *(slow(n) for n in range(1, SLIPS_OF_EACH_STYLE))])
@pytest.mark.parametrize("style", RIGHT_PROGRAMS)
def test_no_slip_that_changes_the_game_passes(style, number):
    problem, source = RIGHT_PROGRAMS[style]
    slips = slips_of(source)
    random.Random(style).shuffle(slips)
    own_share = slips[number::SLIPS_OF_EACH_STYLE]
    slipped = next((each for each in own_share if changes_the_game(source, each)), None)
    if slipped is None:
        pytest.skip("this style has too few slips that change the game")
    assert mark(slipped, f"p{problem}.py", "--runs 100")["verdict"] != "pass", slipped


@pytest.mark.parametrize("seed", MIXES)
def test_no_mix_of_harmless_parts_fails(seed):
    problem = "45678"[seed % 5]
    source = right_program(problem, random.Random(seed))
    record = mark(source, f"p{problem}.py", "--runs 30")
    assert record["verdict"] != "fail", source
    assert record["verdict"] == "unsure" or record["problem"] == problem, source


SOME_PROBLEMS = pytest.mark.parametrize("problem", ["4", slow("5"), slow("6"), slow("7"), "8"])


@SOME_PROBLEMS
@pytest.mark.parametrize(("condition", "line"), stray_lines.EXTRA_ROLLS)
def test_no_program_with_a_roll_that_never_counts_passes(problem, condition, line):
    source = stray_lines.with_extra_roll(problem, condition, line)
    assert mark(source, f"p{problem}.py", "--runs 100")["verdict"] != "pass"


@SOME_PROBLEMS
@pytest.mark.parametrize(("condition", "line"), stray_lines.SECOND_SCORES)
def test_no_program_with_a_second_score_passes(problem, condition, line):
    source = stray_lines.with_second_score(problem, condition, line)
    assert mark(source, f"p{problem}.py", "--runs 100")["verdict"] != "pass"


@pytest.mark.parametrize("problem", "678")
@pytest.mark.parametrize("lines", stray_lines.EMPTY_TURNS)
def test_an_empty_turn_after_the_win_is_no_fault(problem, lines):
    source = stray_lines.with_empty_last_turn(problem, lines)
    assert outcome(mark(source, f"p{problem}.py")) == ("pass",)
