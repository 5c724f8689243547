"""Checks for crashes, silence and fixed seeds, which are confirmed by a run in plain Python.

In our own runs we supply the random numbers (the *draws*) and the clock, and our modules are
loaded. So a crash or a fixed seed counts only if *plain Python*, without our modules, shows it too.
The *probes* are the first few runs. `OBSTACLES` are errors that may not be the program's fault.
"""

import time
from collections.abc import Sequence

from dicegames.marking.evidence import (
    NOTHING_WRONG,
    Evidence,
    RealRun,
    Report,
    fault,
    inconclusive,
)
from dicegames.marking.examine.guesses import GUESSED, ended_on_a_guess
from dicegames.marking.probe.tester import Tester
from dicegames.marking.read.run_errors import OBSTACLES, end_of, evidence_of_error
from dicegames.marking.run.plan import Run, line_of
from dicegames.marking.verdicts import MIN_RUNS_FOR_PROOF


def check_it_starts(probes: Sequence[Run], tester: Tester, is_named: bool) -> Report:
    """Check that a program gets far enough, and prints enough, to be examined at all.

    It `is_named` if its problem is known from its name, such as p4.py, or from the user.
    """
    has_printed = any(run.output.strip() for run in probes)
    has_rolled = any(run.draw_count for run in probes)
    if not any(run.ended_normally for run in probes):
        # If the program plays for a while, later checks can judge that play, and then the ending.
        return NOTHING_WRONG if has_printed and has_rolled else check_runs_end(probes, tester)
    if has_printed:
        return NOTHING_WRONG
    if tester.missing_modules:
        module = tester.missing_modules[0]
        message = f"It prints nothing without {module}, which isn't installed"
        return inconclusive("cannot-run", message)
    if not is_named or has_rolled:  # The file may be a module, or may show its dice in a window.
        return inconclusive("silent", "It printed nothing")
    is_silent = not tester.run_plainly(probes[0]).output.strip()
    report = fault("silent", "It printed nothing", RealRun(is_silent))
    return report.with_doubts([GUESSED] if tester.has_guessed() else [])


def check_runs_end(runs: Sequence[Run], tester: Tester) -> Report:
    """Check that every run came to its end. Of those that didn't, the shortest is reported."""
    failed = [run for run in runs if not run.ended_normally]
    if not failed:
        return NOTHING_WRONG
    run = min(failed, key=lambda run: len(run.output))
    evidence = run_error(run, tester)
    if evidence.kind not in OBSTACLES:
        # A syntax error comes from Python's own compiler, before anything of ours has had a part.
        is_same = run.ending == "syntax" or error_name(tester.run_plainly(run)) == error_name(run)
        evidence = evidence._replace(grounds=RealRun(is_same))
    doubts = [GUESSED] if ended_on_a_guess(run) else []
    return Report([evidence], doubts=doubts + doubts_of_modules(tester))


def doubts_of_modules(tester: Tester) -> list[str]:
    """Return a doubt for each module that the program imports, and that this machine lacks."""
    return [f"The module {name} isn't installed here" for name in tester.missing_modules]


def run_error(run: Run, tester: Tester) -> Evidence:
    """Return the evidence of a run that ended badly. The caller adds the facts that prove it."""
    evidence = evidence_of_error(
        run.ending, run.cause, tester.source, tester.program.hidden_modules
    )
    return evidence._replace(place=end_of(run))


def error_name(run: Run) -> str:
    """Return the name of the error that a run crashed with, or else how it ended.

    An endless loop that prints may hit the limit on time or on output first, so both are "loop".
    """
    if run.ending == "crash":
        return run.cause.split()[0].rstrip(":")
    return "loop" if run.ending == "flood" else run.ending


def check_plain_python_agrees(probes: Sequence[Run], tester: Tester) -> Report:
    """Check that a run which ended well for us doesn't crash in plain Python."""
    whole = [run for run in probes if run.ended_normally]
    if not whole or tester.missing_modules:  # Plain Python would crash on a missing module.
        return NOTHING_WRONG
    ours = whole[0]
    plain = tester.run_plainly(ours)
    # If the plain run went another way, or past our last answer, our answers may have crashed it.
    went_our_way = ours.output.startswith(plain.output)
    ran_out_of_answers = ours.ending == "left" and plain.output == ours.output
    if plain.ending != "crash" or not went_our_way or ran_out_of_answers:
        return NOTHING_WRONG
    evidence = run_error(plain, tester)
    if evidence.kind in OBSTACLES:
        return Report([evidence])
    return Report([evidence._replace(grounds=RealRun(is_same_in_plain_python=True))])


def check_seed_is_not_fixed(probes: Sequence[Run], tester: Tester) -> Report:
    """Check for a call such as `random.seed(1)`. Our dice ignore it, but a real run's would not."""
    seeded = [run for run in probes if run.seedings and run.draw_count]
    if not seeded:
        return NOTHING_WRONG
    run = seeded[0]
    site, seed = run.seedings[-1]
    is_same_seed = all(other.seedings[-1] == (site, seed) for other in seeded)
    dice_show = len({other.output for other in seeded}) > 1  # Our own dice do change its output.
    if is_same_seed and dice_show and is_always_the_same(run, tester):
        return fixed_seed_fault(site, tester)
    if any(keeps_setting_one_seed(each) for each in seeded):
        return inconclusive("repeated-rolls", "It keeps setting one seed, so its rolls may repeat")
    return NOTHING_WRONG


def fixed_seed_fault(site: str, tester: Tester) -> Report:
    """Return the fault of the seed set at `site`. It is sure only for a constant, as in seed(1)."""
    message = "Its seed is fixed, so every real run is the same and the dice aren't random"
    is_written_in = tester.source.has_constant_seed_at(line_of(site))
    doubts = [] if is_written_in else ["Its seed may come from the date, or from an answer"]
    return fault("same-dice", message, RealRun(True)).with_doubts(doubts)


def keeps_setting_one_seed(run: Run) -> bool:
    """Return whether a run sets its last seed over and over, as `seed(1)` inside a loop does."""
    return run.seedings.count(run.seedings[-1]) > 2


def check_runs_differ(runs: Sequence[Run], tester: Tester) -> Report:
    """Check that runs with the same starting score, or with none, don't all print the same."""
    numbers = {run.plan.number for run in runs}
    outputs = {(run.plan.number, run.output) for run in runs}
    repeats = len(runs) - len(numbers)
    if len(outputs) > len(numbers) or repeats < MIN_RUNS_FOR_PROOF:
        return NOTHING_WRONG
    message = "Every run was the same, so no dice were rolled"
    report = fault("same-dice", message, RealRun(is_always_the_same(runs[0], tester)))
    return report.with_doubts([GUESSED] if runs[0].ending == "left" else [])


def is_always_the_same(run: Run, tester: Tester) -> bool:
    """Return whether plain Python prints the same every time, on the program's own dice."""
    first = tester.run_plainly(run, on_same_dice=False)
    for number in range(MIN_RUNS_FOR_PROOF):
        if number == 1:
            time.sleep(1)  # Dice that come from the clock may change only once a second.
        if tester.run_plainly(run, on_same_dice=False).output != first.output:
            return False
    return True
