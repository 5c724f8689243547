"""The few things that are learnt from a program's source, and from its file's name."""

import ast
import random
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress

from dicegames.marking.problems import DICE

PROBLEM_WORD = r"(?<![a-z])[pq]|myp|prob(?:lem)?|question|part|task|ex(?:ercise)?|pig"
NUMBERED = rf"(?:{PROBLEM_WORD})[ _.#-]*0?([0-9])(?!\d)"
# A digit alone, unless it numbers an assignment, a version or a copy, as in "a1", "v2" or "(1)".
LONE_DIGIT = r"(?<![\dav(])(?<!hw)(?<!lab)(?<!ment)(?<!ment[ _-])0?([1-8])(?!\d)"
HAND_NAMES = r"full.?house|of.a.kind"
SHORT_TEXT = r"\w{0,16}|\w+ \w+|[!-~]"  # An answer may be "continue", "roll again" or "+".


def number_in_name(name: str) -> str | None:
    """Return the problem's number in a file's name, or "dice" if it suggests the Dice class."""
    stem = name.lower().rpartition(".")[0] or name.lower()
    numbers: list[str] = re.findall(NUMBERED, stem) or re.findall(LONE_DIGIT, stem)
    if numbers:
        return numbers[-1]
    return DICE if re.search("dice|poker", stem) and "pig" not in stem else None


class Source:
    """A program's text, and the texts of any modules of the student's own that it imports."""

    def __init__(self, text: str, helper_texts: Sequence[str] = ()) -> None:
        self.text = text
        self.all_text = "\n".join([text, *helper_texts])
        self.nodes = nodes_of(text)
        self.all_nodes = self.nodes + [node for each in helper_texts for node in nodes_of(each)]

    def mentions(self, pattern: str) -> bool:
        return self.search(pattern) is not None

    def search(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.all_text)

    def uses_input(self) -> bool:
        """Return whether the program's own file has a call of `input` whose answer is used."""
        all_calls = [node for node in self.nodes if name_called(node) == "input"]
        return len(all_calls) > len(self.pauses())

    def pauses(self) -> list[ast.Expr]:
        """Return each statement that is just a call of `input`, so that its answer can't matter."""
        statements = [node for node in self.nodes if isinstance(node, ast.Expr)]
        return [each for each in statements if name_called(each.value) == "input"]

    def imported_modules(self) -> set[str]:
        """Return the first part of each module's name in the imports: "os" for `os.path`."""
        names = []
        for node in self.all_nodes:
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
                names.append(node.module)
        return {name.partition(".")[0] for name in names}

    def annotated_names(self) -> set[str]:
        """Return every word in the program's type annotations."""
        found = [getattr(n, "annotation", getattr(n, "returns", None)) for n in self.all_nodes]
        return {word for each in found if each for word in re.findall(r"\w+", ast.unparse(each))}

    def has_number_near(self, number: int) -> bool:
        """Return whether the code has `number`, give or take 1, since `> 19` means `>= 20`."""
        literals = [node.value for node in self.all_nodes if isinstance(node, ast.Constant)]
        return any(near in literals for near in (number - 1, number, number + 1))

    def defines_dice_class(self, name_suggests_one: bool) -> bool:
        """Return whether the program has a class, and names poker hands such as "full house".

        In a file with a name like dice.py, a `score` method will do, unless Pig is mentioned.
        """
        text = self.text.lower()
        if not re.search(r"(?m)^class\s", text):
            return False
        fits_its_name = name_suggests_one and "def score" in text and "pig" not in text
        return fits_its_name or bool(re.search(HAND_NAMES, text))

    def lines_that_roll(self) -> list[str]:
        """Return the number of each line that calls something random, even in a comment.

        A function of the program's own counts as random if it calls a random function.
        """
        names = set(random.__all__) - {"seed", "Random", "SystemRandom"}
        functions = [node for node in self.all_nodes if isinstance(node, ast.FunctionDef)]
        callees = {each.name: set(map(name_called, ast.walk(each))) for each in functions}
        while callers := {name for name in callees.keys() - names if callees[name] & names}:
            names |= callers
        call = re.compile(rf"(?<!def )\b(?:{'|'.join(names)}) *\(")
        lines = enumerate(self.text.split("\n"), 1)
        return [str(number) for number, line in lines if call.search(line)]

    def likely_keys(self) -> list[str]:
        """Return short literals to try as answers. Those in tests like `key == "r"` come first."""
        tests = [node for node in self.all_nodes if isinstance(node, ast.Compare | ast.MatchValue)]
        compared = [short_literal(node) for test in tests for node in ast.walk(test)]
        strings = [short_literal(node) for node in self.all_nodes if is_string(node)]
        words = [text for text in strings if text is not None and text.isalnum()]
        keys = [key for key in compared if key is not None] + words
        keys.sort(key=is_large_number)  # Large numbers go last, as 20 or 100 is seldom an answer.
        return list(dict.fromkeys(keys))

    def ignores_input_at(self, line: str) -> bool:
        return any(str(pause.lineno) == line for pause in self.pauses())

    def has_constant_seed_at(self, line: str) -> bool:
        """Return whether the line with this number sets a fixed seed, as `seed(42)` does."""
        for node in self.nodes:
            is_seeding = name_called(node) in ("seed", "Random", "default_rng")
            if isinstance(node, ast.Call) and is_seeding and str(node.lineno) == line:
                arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
                return all(self.is_constant(argument) for argument in arguments)
        return False

    def is_constant(self, value: ast.expr) -> bool:
        """Return whether a value is a literal, or a name that only `name = literal` ever sets."""
        if not isinstance(value, ast.Name):
            return isinstance(value, ast.Constant)
        setters = [node for node in self.nodes if name_set_by(node) == value.id]
        with_literals = [
            node.targets[0]
            for node in self.nodes
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
        ]
        return bool(setters) and all(node in with_literals for node in setters)


def name_set_by(node: ast.AST) -> str | None:
    """Return the name in a parameter, or in a target such as that of `s += 1` or `for s in x`."""
    if isinstance(node, ast.arg):
        return node.arg
    return node.id if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else None


def nodes_of(text: str) -> list[ast.AST]:
    """Return every node of a source's syntax tree, or [] if the text can't be parsed."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Parsing would warn of a student's "\d", for example.
        return list(ast.walk(ast.parse(text)))
    return []


def is_large_number(text: str) -> bool:
    return len(text) > 1 and text.isdigit()


def is_string(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def short_literal(node: ast.AST) -> str | None:
    """Return a literal as a person would type it, if it is short enough to be an answer."""
    if isinstance(node, ast.Constant) and type(node.value) in (str, int):
        text = str(node.value)
        return text if re.fullmatch(SHORT_TEXT, text) else None
    return None


def name_called(node: ast.AST) -> str | None:
    """Return the name of the function or method that a node calls, or None if it is no call."""
    if not isinstance(node, ast.Call):
        return None
    return getattr(node.func, "id", None) or getattr(node.func, "attr", None)
