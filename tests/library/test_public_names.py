"""The names that `dicegames` offers."""

import sys

from helpers import process

import dicegames


def test_every_public_name_is_there():
    assert all(getattr(dicegames, name) for name in dicegames.__all__)
    assert not hasattr(dicegames, "roster")


def test_a_game_from_python_needs_no_numpy():
    code = "import sys, dicegames as d; list(d.play_pig()); d.Dice(); print('numpy' in sys.modules)"
    assert process([code], program=[sys.executable, "-c"]).lines == ["False"]
