"""Seeds, and the dice that they name."""

from itertools import islice

import pytest
from helpers import cli
from oracles import plain_row

from dicegames.engine.dice import DiceStream, normalize_seed


@pytest.mark.parametrize(
    ("seed", "faces"),
    [
        ("42", "265655164533542"),
        ("0", "215562465322362"),
        ("-5", "632266651121545"),
        ("week-3", "115113413226132"),
        ("42@1", "634232545663452"),
    ],
)
def test_a_seed_names_its_dice_forever(seed, faces):
    assert "".join(cli(f"roll 15 --seed {seed} -q").lines) == faces


def test_the_row_is_the_defined_one_across_blocks():
    assert list(islice(DiceStream("é"), 400_000)) == list(islice(plain_row("é"), 400_000))


@pytest.mark.parametrize(
    ("typed", "seed"),
    [
        ("042", "42"),
        ("+42", "42"),
        (" 42\n", "42"),
        ("-0", "0"),
        ("-05@7", "-5@7"),
        ("e\u0301", "é"),
        ("4.0", "4.0"),
        ("٤٢", "٤٢"),
        ("x" * 200 + "@1000000000", "x" * 200 + "@1000000000"),
    ],
)
def test_seeds_have_one_spelling(typed, seed):
    assert normalize_seed(typed) == seed


@pytest.mark.parametrize("seed", ["", " ", "x" * 201, "=1+1", "+x", "-x", "@1", "a\tb", "\udcff"])
def test_wrong_seeds_are_refused(seed):
    with pytest.raises(ValueError, match=r"printable|may start"):
        normalize_seed(seed)
