"""The names that `dicegames` offers."""

import ast
import sys
from importlib import import_module
from pathlib import Path

from helpers import process

import dicegames


def test_every_public_name_is_there():
    assert all(getattr(dicegames, name) for name in dicegames.__all__)
    assert not hasattr(dicegames, "roster")


def test_a_game_from_python_needs_no_numpy():
    code = "import sys, dicegames as d; list(d.play_pig()); d.Dice(); print('numpy' in sys.modules)"
    assert process([code], program=[sys.executable, "-c"]).lines == ["False"]


def test_a_type_checker_sees_the_same_names_from_the_same_modules():
    source = ast.parse(Path(dicegames.__file__).read_text(encoding="utf-8"))
    [type_checking] = [statement for statement in source.body if isinstance(statement, ast.If)]
    imported = {}
    for statement in type_checking.body:
        for alias in statement.names:
            imported[alias.asname] = getattr(import_module(statement.module), alias.name)
    assert imported == {name: getattr(dicegames, name) for name in dicegames.__all__}
