"""Examining a file that defines the Dice Poker assignment's class."""

from collections.abc import Mapping
from typing import Any

from dicegames.marking.examine.runs import judge_seeding
from dicegames.marking.judge.dice_class import judge_class
from dicegames.marking.probe.tester import Tester
from dicegames.marking.read.dice_class import read_report
from dicegames.marking.read.mishaps import explained
from dicegames.marking.run.plan import Plan
from dicegames.marking.verdicts import Evidence, Report, untold

MISSPELT_INIT = r"def (_{0,3}ini?t_{0,3}|__intit__)\(self\b"
PYTHON_2_DRIVER = (
    "Its print lines are in Python 2, as the assignment's are. Python 3 won't run them."
)


def examine_class(tester: Tester) -> Report:
    """Try out a file's class, and return the report on it."""
    run = tester.run(Plan(seed=1, tries_dice_class=True))
    if not isinstance(run.report, dict):
        return Report([explained(run.ending, run.cause, tester.source)])
    obstacle = obstacle_in(run.report, tester)
    if obstacle:
        return obstacle
    notes = [PYTHON_2_DRIVER] if tester.program.syntax_error else []
    if run.report["attribute"] != "dice":
        notes.append(f"It keeps its dice in `{run.report['attribute']}`, and not in `dice`.")
    # Only a seed that is set inside a function counts. Its site lists its callers, after a "|".
    seedings = [(site, seed) for site, seed in run.seedings if "|" in site]
    in_class = run._replace(seedings=seedings)
    report = judge_seeding([in_class], tester).joined(judge_class(read_report(run.report)))
    return report.joined(Report(notes=notes))


def obstacle_in(report: Mapping[str, Any], tester: Tester) -> Report | None:
    """Return why the class couldn't be tried out in full, or None if it was.

    The report has "error" after a crash, with "doing" for the call that was being made. It has
    "attribute" once a hand was made: the name of its list of dice, or "" if there is none.
    """
    if "error" in report:
        if report.get("doing") == "assigning":
            return untold("unread", "Its dice can't be assigned, so not every hand could be tried")
        evidence = explained("crash", report["error"], tester.source)
        if "doing" in report and evidence.kind == "crash":
            evidence = evidence._replace(message=f"{report['doing']} crashed: {report['error']}")
        return Report([evidence])
    if "attribute" not in report:
        return untold("unread", "It has no class with the methods roll and score")
    if report["attribute"]:
        return None
    misspelt = tester.source.search(MISSPELT_INIT)
    if misspelt and misspelt[1] != "__init__":
        message = f"A new Dice has no dice, because Python calls __init__ and not {misspelt[1]}"
        return Report([Evidence("wrong-dice", message)])
    return untold("unread", "A new Dice has no list in which its dice could be found")
