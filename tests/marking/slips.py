"""Making faulty programs from right ones, by changing one token.

Whether a slip changes the game is found without the marker: both programs are run on the same dice
and answers, and what they do is compared.
"""

import ast
import builtins
import random
from functools import cache
from types import SimpleNamespace

GAMES = 150  # A slip that changes none of so many games is taken to be harmless.
MAX_STEPS = 20_000  # A loop that goes round this often never ends.
OTHER_COMPARISONS = {
    "<": ["<=", ">"],
    "<=": ["<"],
    ">": [">=", "<"],
    ">=": [">", "=="],
    "==": ["!="],
    "!=": ["=="],
}
SYMBOLS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}


def replacements(node):
    """Yield the code that a slip could leave in place of this node."""
    code = ast.unparse(node)
    if isinstance(node, ast.Compare) and type(node.ops[0]) in SYMBOLS:
        symbol = SYMBOLS[type(node.ops[0])]
        for other in OTHER_COMPARISONS[symbol]:
            yield code.replace(f" {symbol} ", f" {other} ", 1)
    elif isinstance(node, ast.BoolOp):
        word = " or " if isinstance(node.op, ast.And) else " and "
        yield word.join(f"({ast.unparse(value)})" for value in node.values)
    elif isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (str(node.value - 1), str(node.value + 1))
    elif isinstance(node, ast.AugAssign):
        yield from (f"{ast.unparse(node.target)} = {ast.unparse(node.value)}", "pass")
    elif isinstance(node, ast.Break | ast.Assign):
        yield "pass"


def slips_of(source):
    """Return every program that differs from this by one slip. A line that tosses is left alone."""
    lines = source.splitlines()
    programs = []
    for node in ast.walk(ast.parse(source)):
        is_on_one_line = hasattr(node, "lineno") and node.lineno == node.end_lineno
        if not is_on_one_line or "toss" in lines[node.lineno - 1]:
            continue
        line = lines[node.lineno - 1].encode()  # A node's columns count bytes.
        for code in replacements(node):
            slipped = line[: node.col_offset] + code.encode() + line[node.end_col_offset :]
            changed = [*lines[: node.lineno - 1], slipped.decode(), *lines[node.lineno :]]
            programs.append("\n".join(changed) + "\n")
    return programs


class StepCounter(ast.NodeTransformer):
    """Puts a call of `step` in every loop, so that an endless one can be stopped."""

    def visit_While(self, node):
        self.generic_visit(node)
        node.body.insert(0, ast.parse("step()").body[0])
        return node


def play(code, seed):
    """Run a program on one seed's dice and answers. Return all that it prints, and how it ends."""
    dice, answers = random.Random(seed), random.Random(-seed)
    printed = []
    steps = iter(range(MAX_STEPS))

    def answer(prompt=""):
        printed.append(prompt)
        return str(answers.randrange(60, 100)) if "score" in prompt else answers.choice("rrrh")

    own = {
        "__import__": lambda name, *_: dice if name == "random" else SimpleNamespace(argv=["", 30]),
        "print": lambda *words: printed.append(" ".join(map(str, words))),
        "input": answer,
        "step": lambda: next(steps),
    }
    try:
        exec(code, {"__builtins__": vars(builtins) | own, "__name__": "__main__"})
    except Exception as error:
        printed.append(type(error).__name__)
    return printed


@cache
def compiled(source):
    return compile(ast.fix_missing_locations(StepCounter().visit(ast.parse(source))), "", "exec")


def changes_the_game(right, slipped):
    """Return whether two programs ever print or ask anything different, on the same dice."""
    return any(
        play(compiled(right), seed) != play(compiled(slipped), seed) for seed in range(GAMES)
    )
