"""Inside the program's process: test a student's `Dice` class, and report what it did.

The class is from the dice poker assignment. Each object is a *hand* of five dice, with the methods
`roll(indexes)` and `score()`. *Driver* code is the lines below the class that try it, such as
`hand = Dice()`.
"""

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
ROLLS_OF_EACH_SET = 20  # Each set of indexes is rolled this often, as a die may repeat its face.
ROUNDS_OF_ONE_HAND = 50
MAX_DICE_READ = 20
PYTHON_2_PRINT = re.compile(r"(?m)(^[ \t]*|:[ \t]+)print[ \t]+[^\s(=].*$")
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.ClassDef, ast.FunctionDef, ast.Assign, ast.AnnAssign)
DRIVER_CALLS = re.compile(r"Dice\(|input\(|\.score\(")


def try_dice_class(path: str, runs_whole_file: bool) -> dict[str, object]:
    """Return a report of what the file's class does, which is empty if no class is found."""
    report: dict[str, object] = {}
    try:
        dice_class = load_class(path, runs_whole_file)
        if dice_class:
            ClassTester(dice_class, report).try_everything()
    except BaseException as error:
        report["error"] = cause_of(error)
    return report


def load_class(path: str, runs_whole_file: bool) -> type | None:
    """Return the file's class that can roll and score. A class named `Dice` is preferred."""
    module = run_as_module(path, runs_whole_file)
    classes = [found for found in vars(module).values() if isinstance(found, type)]
    able = [each for each in classes if hasattr(each, "roll") and hasattr(each, "score")]
    named_dice = [each for each in able if each.__name__ == "Dice"]
    return next(iter(named_dice or able), None)


def statements_in(path: str) -> list[ast.stmt]:
    """Parse a file. The assignment's `print hand.dice` is Python 2, so such lines become `pass`."""
    source = read_source(path)
    text = source if isinstance(source, str) else decode_source(source)
    try:
        return ast.parse(text).body
    except SyntaxError:
        return ast.parse(PYTHON_2_PRINT.sub(r"\1pass", text)).body


def run_as_module(path: str, runs_whole_file: bool) -> ModuleType:
    """Run a file to the end of its last class, and then the definitions below, like `SIDES = 6`.

    Driver code is run only if `runs_whole_file`, and then any error in that code is ignored.
    """
    statements = statements_in(path)
    classes_at = [at for at, each in enumerate(statements) if isinstance(each, ast.ClassDef)]
    module = sys.modules["submission"] = ModuleType("submission")
    last_class_at = max(classes_at, default=0)
    for at, statement in enumerate(statements):
        code = compile(ast.Module([statement], []), path, "exec")
        if at <= last_class_at:
            exec(code, vars(module))
        elif is_definition(statement):
            with suppress(NameError):  # `before = hand.dice` needs driver code that was skipped.
                exec(code, vars(module))
        elif runs_whole_file:
            with suppress(Exception, SystemExit):
                exec(code, vars(module))
    return module


def is_definition(statement: ast.stmt) -> bool:
    """Return whether a statement below the class defines something that the class may need."""
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not DRIVER_CALLS.search(ast.unparse(statement))
    return isinstance(statement, DEFINITIONS)


class ClassTester:
    """Tests a class. Each call is first named in `report["doing"]`, in case the call crashes."""

    def __init__(self, dice_class: type, report: dict[str, object]) -> None:
        self.dice_class = dice_class
        self.report = report
        self.attribute = "dice"

    def try_everything(self) -> None:
        """Find where a hand keeps its dice. Make and roll hands, and score all 7776 hands."""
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
            for _ in range(ROLLS_OF_EACH_SET)
        ]
        self.report["replayed"] = self.replay(self.new_hand())
        every_hand = product(FACES, repeat=HAND_SIZE)
        self.report["assigned"] = [self.assign(list(dice)) for dice in every_hand]

    def new_hand(self) -> Any:
        self.report["doing"] = "Dice()"
        return self.dice_class()

    def faces(self, hand: Any) -> list[object]:
        """Return a hand's dice, in a form that JSON can carry."""
        dice = list(getattr(hand, self.attribute))[:MAX_DICE_READ]
        return [for_json(face) for face in dice]

    def score(self, hand: Any) -> list[object]:
        """Return the parts of what a hand's `score()` returns."""
        self.report["doing"] = f"score() of {getattr(hand, self.attribute)}"
        result = hand.score()
        parts = result if isinstance(result, tuple | list) else [result]
        return [for_json(part) for part in parts]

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


def for_json(value: Any) -> object:
    """Return a value as JSON can carry it. NumPy's integers become Python's."""
    if type(value) in (int, str, float):
        return value
    is_integer = hasattr(value, "__index__") and not isinstance(value, bool)
    return int(value) if is_integer else quoted(value)
