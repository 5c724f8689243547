"""Record what a release offers: in `tests/`, run `python -m released.record released/NAME.json`.

Run it with the Python that has that release installed. A record holds the cases that are new, or
that differ from the earlier records. It is never made again.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path

import dicegames
from released.cases import CALLS, COMMANDS, DATA_COMMANDS, DATA_FORMS, FILES, FORMS, HERE, PLAYERS


def lay_out_files():
    """Each is a minute newer than the last, by the local clock, since `stats` dates its games."""
    Path("home/practice.history").unlink(missing_ok=True)
    noon = time.mktime((2026, 1, 15, 12, 0, 0, 0, 0, -1))
    for minutes, (name, text) in enumerate(FILES.items()):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8", newline="\n")
        os.utime(name, (noon + 60 * minutes,) * 2)


def read_records():
    return [json.loads(path.read_text("utf-8")) for path in sorted(HERE.glob("*.json"))]


def in_forms(commands, forms):
    """Each line of `commands`, with each form's flags before its answers."""
    for line in commands.strip().splitlines():
        command, arrow, answers = line.partition(" < ")
        for form in forms:
            yield f"{command} {form}".strip() + arrow + answers


def command_and_answers(case):
    command, _, answers = case.partition(" < ")
    return shlex.split(command), "".join(f"{word.strip('.')}\n" for word in answers.split())


def plain(value):
    """As JSON. A named tuple or a dictionary becomes a list of names and values."""
    if hasattr(value, "_fields"):
        return [[field, plain(item)] for field, item in value._asdict().items()]
    if isinstance(value, dict):
        return [[key, plain(item)] for key, item in value.items()]
    if isinstance(value, Fraction | str):
        return str(value)
    return list(map(plain, value)) if hasattr(value, "__iter__") else value


def called(call):
    try:
        return plain(
            eval(call, {name: getattr(dicegames, name) for name in dicegames.__all__} | PLAYERS)
        )
    except ValueError:
        return "ValueError"


def run(case):
    lay_out_files()
    command, answers = command_and_answers(case)
    done = subprocess.run(
        [sys.executable, "-m", "dicegames", *command], input=answers.encode(), capture_output=True
    )
    return {"status": done.returncode, "lines": done.stdout.decode().split("\n")}


def new_cases(kind, results):
    """The lines of a record for the results that no earlier record holds."""
    earlier = [case for record in read_records() for case in record[kind].items()]
    new = [case for case in results.items() if case not in earlier]
    return ",\n".join(json.dumps(dict([case]), ensure_ascii=False)[1:-1] for case in new)


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["DICEGAMES_HOME"] = "home"
        cases = [*in_forms(COMMANDS, FORMS), *in_forms(DATA_COMMANDS, DATA_FORMS)]
        commands = new_cases("commands", {case: run(case) for case in cases})
        calls = new_cases("calls", {call: called(call) for call in CALLS.strip().splitlines()})
    with open(target, "x", encoding="utf-8") as file:
        file.write(f'{{"commands": {{\n{commands}\n}}, "calls": {{\n{calls}\n}}}}\n')
