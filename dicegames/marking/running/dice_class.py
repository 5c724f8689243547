"""Inside the child process: put a student's `Dice` class through its paces, and say what it did."""

import ast
import os
import re
import sys
from importlib.util import decode_source
from itertools import combinations, product
from types import ModuleType
from typing import Any

from dicegames.engine.dice import FACES
from dicegames.engine.hands import HAND_SIZE
from dicegames.usercode.answers import shown
from dicegames.usercode.source import cause_of, read_source

HANDS_MADE = 1500
REROLLS_OF_EACH_CHOICE = 40
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.ClassDef, ast.FunctionDef, ast.Assign, ast.AnnAssign)


def dice_class(path: str) -> Any:
    """Without running the driver lines at the bottom, which the assignment gives in Python 2."""
    source = read_source(path)
    text = source if isinstance(source, str) else decode_source(source)
    text = re.sub(r"(?m)(^[ \t]*|:[ \t]+)print[ \t]+[^\s(=].*$", r"\1pass", text)
    statements = ast.parse(text).body
    last = max(at for at, statement in enumerate(statements) if isinstance(statement, ast.ClassDef))
    module = sys.modules["submission"] = ModuleType("submission")
    for at, statement in enumerate(statements):
        is_driver = isinstance(statement, ast.Assign) and re.search(
            r"Dice\(|input\(|\.score\(", ast.unparse(statement)
        )
        if at <= last or (isinstance(statement, DEFINITIONS) and not is_driver):
            exec(compile(ast.Module([statement], []), os.path.abspath(path), "exec"), vars(module))
    classes = [found for found in vars(module).values() if isinstance(found, type)]
    able = [kind for kind in classes if hasattr(kind, "roll") and hasattr(kind, "score")]
    return next((kind for kind in able if kind.__name__ == "Dice"), able[0] if able else None)


def exercise(path: str) -> dict[str, object]:
    found: dict[str, object] = {}
    try:
        if kind := dice_class(path):
            try_out(kind, found)
    except BaseException as error:
        found["error"] = cause_of(error)
    return found


def try_out(kind: Any, found: dict[str, object]) -> None:
    found["doing"] = "Dice()"
    lists = [name for name, value in vars(kind()).items() if isinstance(value, list)]
    found["attribute"] = name = "dice" if hasattr(kind(), "dice") or not lists else lists[0]

    def faces(hand: Any) -> list[object]:
        return [face if type(face) is int else shown(face) for face in getattr(hand, name)[:20]]

    def scored(hand: Any) -> list[object]:
        found["doing"] = f"score() of {faces(hand)}"
        result = hand.score()
        parts = result if isinstance(result, tuple | list) else [result]
        return [part if type(part) in (int, str, float) else shown(part) for part in parts]

    first = kind()
    before, _ = faces(first), [kind() for _ in range(9)]
    found["shared"] = faces(first) != before
    found["made"] = [(faces(hand), scored(hand)) for hand in (kind() for _ in range(HANDS_MADE))]
    found["rolled"] = rolled = list[object]()
    for size, _ in product(range(HAND_SIZE + 1), range(REROLLS_OF_EACH_CHOICE)):
        for indexes in combinations(range(HAND_SIZE), size):
            found["doing"] = f"roll({list(indexes)})"
            before = faces(hand := kind())
            hand.roll(list(indexes))
            rolled.append((indexes, before, faces(hand), scored(hand)))
    found["scored"] = scores = list[object]()
    for dice in product(FACES, repeat=HAND_SIZE):
        setattr(hand := kind(), name, list(dice))
        scores.append((scored(hand), faces(hand)))
