"""Why a run of a student's program didn't finish, and whether the program is to blame.

A run's *ending* is a word such as "crash" or "loop". Its *cause* describes the error, as in
"NameError: name 'x' is not defined (line 5)".
"""

import re
import sys
from collections.abc import Sequence

from dicegames.marking.evidence import Evidence, Place
from dicegames.marking.read.screen import screen_of
from dicegames.marking.read.source import Source
from dicegames.marking.run.plan import Run
from dicegames.marking.run.scratch import MAX_NEW_FILES

LAST_LINES_SHOWN = 6
# The message for each kind of ending that is the program's own fault. "{}" is the cause.
PROGRAM_FAULTS = {
    "syntax": "It is not valid Python: {}",
    "crash": "It crashed: {}",
    "memory": "It kept taking memory until it was stopped: {}",
    "flood": "It never stopped printing",
    "loop": "It never finished: it was still running when its time ran out",
}
# The message for each kind of ending that may not be the program's fault.
OBSTACLES = {
    "python-2": "It seems to be Python 2, and can't run here: {}",
    "newer-python": "It may need a newer Python than {version}, which is running it: {}",
    "cannot-run": "It couldn't be run here: {}",
    "encoding": "It isn't saved as UTF-8, so Python can't read it: {}",
    "slow": "It was still waiting or working when its time ran out",
    "asking": "It kept asking, and took none of the answers that were tried",
    "too-long": "It printed too much in one run for all of it to be read",
    "many-files": f"It made over {MAX_NEW_FILES} files or folders in one run",
}
PYTHON_2 = r"""(?m)^\s*print\s+["'\w]|\braw_input\b|\bxrange\b|^#!.*python2|except \w+, \w+:"""
# These errors may only mean that this machine lacks something, such as a module or a file.
MACHINE_ERRORS = (
    r"^(?:(?:ModuleNotFound|FileNotFound|Permission|OS|Tcl|EOF|Unicode\w+)Error|Unsupp|error:)"
)
# A file that Python can't read as text gives one of these errors, depending on Python's version.
NOT_TEXT = r"^(?:Syntax|Value)Error.*(?:decode|Non-UTF-8|null bytes)"
LOOKS_AT_CLOCK = r"\.now\(|perf_counter|monotonic"
# Each pattern matches newer syntax, and comes with the first version of Python that accepts it.
NEWER_SYNTAX = (
    ((3, 12), r"^\s*type \w+.*=|^\s*(?:def|class) \w+\["),
    # An f-string whose braces hold its own quotes, a backslash, a comment or a line end.
    ((3, 12), r"""\b[rR]?[fF][rR]?(["'])(?:(?!\1).)*\{(?:[^}]*(?:\1.*\}|\\|#)|[^}"']*$)"""),
    ((3, 14), r"""^\s*except [\w.]+,|\bt["']"""),
)
NO_SUCH_MODULE = r"^ModuleNotFoundError: No module named '([\w.]+)'"
NO_SUCH_NAME = r"cannot import name '(\w+)' from '(\w+)'|module '(\w+)' has no attribute '(\w+)'"


def end_of(run: Run) -> Place:
    """Return a run's last few lines, to be quoted in a report with no one line blamed."""
    lines = screen_of(run).lines
    return Place(lines, None, max(0, len(lines) - LAST_LINES_SHOWN))


def evidence_of_error(
    ending: str, cause: str, source: Source, hidden_modules: Sequence[str]
) -> Evidence:
    """Return the evidence of a bad ending: its kind, and a message that describes it.

    The caller adds any grounds (the facts that prove a fault). `hidden_modules` are the standard
    modules that a student's file hides by having the same name, as random.py does.
    """
    clashes = [module for module in hidden_modules if f"'{module}'" in cause]
    kind = "crash" if clashes else kind_of(ending, cause, source)
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    message = (PROGRAM_FAULTS | OBSTACLES)[kind].format(cause, version=version)
    if clashes:
        clash = f"Your file {clashes[0]}.py hides Python's own module {clashes[0]}"
        return Evidence("name-clash", f"{clash}. {message}")
    return Evidence(kind, message)


def line_of_error(cause: str) -> str:
    """Return the number in an error that ends like "(line 5)", or "" if it has none."""
    found = re.search(r"\(line (\d+)\)$", cause)
    return found[1] if found else ""


def kind_of(ending: str, cause: str, source: Source) -> str:
    """Return the key in `PROGRAM_FAULTS` or `OBSTACLES` that best explains how a run ended."""
    if ending == "loop" and source.mentions(LOOKS_AT_CLOCK):
        return "slow"  # The program may only be waiting for the clock.
    return kind_of_error(ending, cause, source) if ending in ("syntax", "crash") else ending


def kind_of_error(ending: str, cause: str, source: Source) -> str:
    """Return the kind of a syntax error or a crash, looking first for causes that aren't faults."""
    if re.search(NOT_TEXT, cause):
        return "encoding"
    if (ending == "syntax" and has_newer_syntax(cause, source)) or is_in_annotation(cause, source):
        return "newer-python"
    if cause.startswith(("SyntaxError", "NameError")) and source.mentions(PYTHON_2):
        return "python-2"
    if re.search(MACHINE_ERRORS, cause) or lacks_a_name(cause):
        return "cannot-run"
    return "memory" if cause.startswith("MemoryError") else ending


def has_newer_syntax(cause: str, source: Source) -> bool:
    """Return whether the line of a syntax error has something that a newer Python would take."""
    number = line_of_error(cause)
    lines = source.text.split("\n")
    if not number or not 1 <= int(number) <= len(lines):
        return False
    line = lines[int(number) - 1]
    newer = [pattern for version, pattern in NEWER_SYNTAX if version > sys.version_info]
    return any(re.search(pattern, line) for pattern in newer)


def is_in_annotation(cause: str, source: Source) -> bool:
    """Return whether an undefined name is in a type annotation, which Python 3.14 would allow."""
    found = re.match(r"NameError: name '(\w+)'", cause)
    return sys.version_info < (3, 14) and found is not None and found[1] in source.annotated_names()


def missing_module(cause: str) -> str | None:
    """Return the module that an error says isn't installed."""
    found = re.search(NO_SUCH_MODULE, cause)
    return found[1] if found else None


def lacks_a_name(cause: str) -> bool:
    """Return whether a library lacks a name that another version or system may have.

    A name that `random` lacks is the student's mistake, since every Python has the dice functions.
    """
    found = re.search(NO_SUCH_NAME, cause)
    return found is not None and "random" not in found.groups()
