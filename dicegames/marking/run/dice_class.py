"""Inside the program's process: try out a student's `Dice` class, and report what it did."""

import ast
import re
import sys
from contextlib import suppress
from importlib.util import decode_source
from itertools import combinations, product
from types import ModuleType
from typing import Any

from dicegames.engine.dice import FACES
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.text import quoted
from dicegames.usercode.source import cause_of, read_source

HANDS_MADE = 600
ROLLS_OF_EACH_CHOICE = 20  # A die that is rolled this often is sure to change.
ROUNDS_OF_ONE_HAND = 50
MAX_DICE_SHOWN = 20
PYTHON_2_PRINT = re.compile(r"(?m)(^[ \t]*|:[ \t]+)print[ \t]+[^\s(=].*$")
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.ClassDef, ast.FunctionDef, ast.Assign, ast.AnnAssign)
DRIVER_CALLS = re.compile(r"Dice\(|input\(|\.score\(")


def try_dice_class(path: str, runs_whole_file: bool) -> dict[str, object]:
    """Return a report of what the file's class does. It is empty if there is no such class."""
    report: dict[str, object] = {}
    try:
        kind = load_class(path, runs_whole_file)
        if kind:
            ClassTester(kind, report).try_everything()
    except BaseException as error:
        report["error"] = cause_of(error)
    return report


def load_class(path: str, runs_whole_file: bool) -> type | None:
    """Return the file's class that can roll and score.

    The assignment has students put lines that try it at the bottom, and gives them in Python 2.
    Those are run only for the whole file, and then any error in them is passed over.
    """
    source = read_source(path)
    text = source if isinstance(source, str) else decode_source(source)
    try:
        statements = ast.parse(text).body
    except SyntaxError:
        statements = ast.parse(PYTHON_2_PRINT.sub(r"\1pass", text)).body
    classes_at = [at for at, each in enumerate(statements) if isinstance(each, ast.ClassDef)]
    module = sys.modules["submission"] = ModuleType("submission")
    last_class_at = max(classes_at, default=0)
    for at, statement in enumerate(statements):
        code = compile(ast.Module([statement], []), path, "exec")
        if at <= last_class_at or is_definition(statement):
            exec(code, vars(module))
        elif runs_whole_file:
            with suppress(Exception, SystemExit):
                exec(code, vars(module))
    classes = [found for found in vars(module).values() if isinstance(found, type)]
    able = [kind for kind in classes if hasattr(kind, "roll") and hasattr(kind, "score")]
    named_dice = [kind for kind in able if kind.__name__ == "Dice"]
    if named_dice:
        return named_dice[0]
    return able[0] if able else None


def is_definition(statement: ast.stmt) -> bool:
    """Return whether a statement below the class defines something that the class may need."""
    if isinstance(statement, ast.Assign):
        return not DRIVER_CALLS.search(ast.unparse(statement))
    return isinstance(statement, DEFINITIONS)


class ClassTester:
    """Tries out a class. The report names each call before it is made, in case that crashes."""

    def __init__(self, kind: type, report: dict[str, object]) -> None:
        self.kind = kind
        self.report = report
        self.attribute = "dice"

    def try_everything(self) -> None:
        """Find where a hand keeps its dice. Then make hands, roll them, and score every one."""
        hand = self.new_hand()
        lists = [name for name in dir(hand) if isinstance(getattr(hand, name, None), list)]
        if not hasattr(hand, "dice"):
            self.attribute = lists[0] if lists else ""
        self.report["attribute"] = self.attribute
        if not self.attribute:
            return
        before = self.faces(hand)
        made = [self.new_hand() for _ in range(HANDS_MADE)]
        self.report["shares_dice"] = self.faces(hand) != before
        self.report["made"] = [(self.faces(each), self.score(each)) for each in made]
        self.report["rolled"] = [
            self.roll(list(indexes))
            for size in range(HAND_SIZE + 1)
            for indexes in combinations(range(HAND_SIZE), size)
            for _ in range(ROLLS_OF_EACH_CHOICE)
        ]
        self.report["replayed"] = self.replay(self.new_hand())
        every_hand = product(FACES, repeat=HAND_SIZE)
        self.report["assigned"] = [self.assign(list(dice)) for dice in every_hand]

    def new_hand(self) -> Any:
        self.report["doing"] = "Dice()"
        return self.kind()

    def faces(self, hand: Any) -> list[object]:
        """Return a hand's dice, with anything but a whole number as text."""
        dice = list(getattr(hand, self.attribute))[:MAX_DICE_SHOWN]
        return [plain(face) for face in dice]

    def score(self, hand: Any) -> list[object]:
        """Return the parts of what a hand's `score()` returns."""
        self.report["doing"] = f"score() of {getattr(hand, self.attribute)}"
        result = hand.score()
        parts = result if isinstance(result, tuple | list) else [result]
        return [plain(part) for part in parts]

    def roll(self, indexes: list[int]) -> tuple[object, ...]:
        """Roll a new hand. Return the indexes, its dice before and after, and its score."""
        hand = self.new_hand()
        before = self.faces(hand)
        self.report["doing"] = f"roll({indexes})"
        hand.roll(list(indexes))
        return indexes, before, self.faces(hand), self.score(hand)

    def replay(self, hand: Any) -> list[tuple[object, ...]]:
        """Score and roll one hand again and again, as a game does. Return its dice and scores."""
        rounds: list[tuple[object, ...]] = []
        for _ in range(ROUNDS_OF_ONE_HAND):
            rounds.append((self.faces(hand), self.score(hand)))
            self.report["doing"] = "roll() after score()"
            hand.roll(list(range(HAND_SIZE)))
        return rounds

    def assign(self, dice: list[int]) -> tuple[object, ...]:
        """Give a new hand these dice. Return its score, and its dice after scoring."""
        hand = self.new_hand()
        self.report["doing"] = "assigning"
        setattr(hand, self.attribute, dice)
        return self.score(hand), self.faces(hand)


def plain(value: Any) -> object:
    """Return a value as JSON can carry it. NumPy's integers become Python's."""
    if type(value) in (int, str, float):
        return value
    is_integer = hasattr(value, "__index__") and not isinstance(value, bool)
    return int(value) if is_integer else quoted(value)
