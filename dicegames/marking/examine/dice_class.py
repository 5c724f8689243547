"""Examining a file that defines the Dice Poker assignment's class.

A run makes some `Dice` objects and calls their methods. The dict `tried` is that run's record of
what they did, as written by `run/dice_class.py`.
"""

from collections.abc import Mapping
from typing import Any

from dicegames.marking.evidence import (
    NOTHING_WRONG,
    Evidence,
    Report,
    Witnessed,
    inconclusive,
)
from dicegames.marking.examine.real_runs import doubts_of_modules
from dicegames.marking.judge.dice_class import check_class
from dicegames.marking.probe.tester import Tester
from dicegames.marking.read.dice_class import read_report
from dicegames.marking.read.run_errors import OBSTACLES, evidence_of_error
from dicegames.marking.run.plan import Plan, Run, line_of
from dicegames.marking.verdicts import passes, proves_a_fault, run_checks

PYTHON_2_PRINTS = (
    "Its print lines are in Python 2, as the assignment's are. Python 3 won't run them."
)
NEEDS_LAST_LINES = "It is right once the lines below the class have been run"


def examine_class(tester: Tester) -> Report:
    """Test a file's Dice class, and return the report on it.

    At first, lines below the class such as `hand = Dice()` are skipped. The class may need them,
    so a fault counts only if the class still doesn't pass once those lines have been run.
    """
    plan = Plan(seed=1, tries_dice_class=True)
    report = check_class_run(tester.run(plan), tester)
    if proves_a_fault(report):
        whole_file = tester.program.run(plan._replace(runs_whole_file=True))
        if passes(check_class_run(whole_file, tester)):
            return report.with_doubts([NEEDS_LAST_LINES])
    return report


def check_class_run(run: Run, tester: Tester) -> Report:
    """Check one run that tested the class, stopping at the first check that doesn't pass."""
    tried = run.report
    if not isinstance(tried, dict):  # The run was ended before the tests could finish.
        return Report(
            [error_evidence(run.ending, run.cause, tester)], doubts=doubts_of_modules(tester)
        )
    return run_checks(
        lambda: check_no_call_crashed(tried, tester),
        lambda: check_dice_were_found(tried, tester),
        lambda: check_seed_is_not_fixed(run, tester),
        lambda: check_class(read_report(tried)),
    )


def error_evidence(ending: str, cause: str, tester: Tester) -> Evidence:
    """Return the evidence of an error that we saw while loading the class, or calling it."""
    evidence = evidence_of_error(ending, cause, tester.source, tester.program.hidden_modules)
    # `OBSTACLES`, such as a missing module, may not be the program's fault, so they prove nothing.
    return evidence if evidence.kind in OBSTACLES else evidence._replace(grounds=Witnessed())


def check_no_call_crashed(tried: Mapping[str, Any], tester: Tester) -> Report:
    """Check that `tried` has no "error". Its "doing" names the call that raised any error."""
    if "error" not in tried:  # Python 2 print lines were skipped, so they only get a note.
        return Report(notes=[PYTHON_2_PRINTS] if tester.program.syntax_error else [])
    if tried.get("doing") == "assigning":
        return inconclusive("unread", "Its dice can't be assigned, so not every hand was tried")
    evidence = error_evidence("crash", tried["error"], tester)
    if "doing" in tried and evidence.kind == "crash":
        evidence = evidence._replace(message=f"{tried['doing']} crashed: {tried['error']}")
    return Report([evidence], doubts=doubts_of_modules(tester))


def check_dice_were_found(tried: Mapping[str, Any], tester: Tester) -> Report:
    """Check that a hand was made, and that we found the attribute which holds its dice."""
    if "attribute" not in tried:
        return inconclusive("unread", "It has no class with the methods roll and score")
    if tried["attribute"] == "dice":
        return NOTHING_WRONG
    if tried["attribute"]:
        return Report(notes=[f"It keeps its dice in `{tried['attribute']}`, and not in `dice`."])
    return inconclusive("unread", "A new Dice has no list in which its dice could be found")


def check_seed_is_not_fixed(run: Run, tester: Tester) -> Report:
    """Check that the class doesn't call `random.seed` with the same seed for every hand.

    The dice that we supply ignore the seed, so the hands themselves wouldn't show this fault.
    """
    if len(run.seedings) <= 2 or len(set(run.seedings[-2:])) > 1:
        return NOTHING_WRONG
    site, _ = run.seedings[-1]
    message = "It sets the same seed for every hand, so the dice aren't random"
    grounds = Witnessed() if tester.source.has_constant_seed_at(line_of(site)) else None
    return Report([Evidence("same-dice", message, grounds)])
