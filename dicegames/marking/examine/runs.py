"""What is checked in the runs of any program: how they ended, and whether they are random."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from dicegames.marking.probe.tester import Tester
from dicegames.marking.read.mishaps import LOOKS_AT_CLOCK, mishap_of
from dicegames.marking.run.plan import Plan, Question, Run, line_of
from dicegames.marking.verdicts import Basis, Evidence, Report, decide, untold, wants_more_runs

# Where nothing is dealt, faults show by chance. So these many runs are made in turn, for as long
# as no fault shows. Beyond the fewest that are wanted, they go on only while some count is odd.
BATCH_SIZES = (30, 100, 300, 600, 1500)
RUNS_FOR_RARE_FAULTS = 300
RUNS_IN_DOUBT = 100  # more than these seldom settle an `unsure`
ENOUGH_RUNS = 10  # to tell that they are all alike
QUESTIONS_IN_A_GAME = 3  # a question that is asked more often is asked in mid-game
EARLY_CHOICES = 12  # of a run. Later ones may come after a fault has upset the game
MOST_MISHAPS = 10  # that are explained
FEWEST_REPEATED_SEEDS = 3  # to show that the seed is set in a loop
GUESSED = "The answer to one of its questions had to be guessed"
REFUSED = "It asked again after an answer, which it may not have understood"


def judge_by_batches(
    tester: Tester,
    plan_for: Callable[[int], Plan],
    judge: Callable[[Sequence[Run]], Report],
    fewest: int = RUNS_FOR_RARE_FAULTS,
) -> Report:
    """Judge more and more runs, with the plan for each seed, until the verdict is settled.

    A pass is only settled after `fewest` runs, since a fault may be rare.
    """
    runs: list[Run] = []
    for size in BATCH_SIZES:
        wanted = min(size, tester.most_runs)
        runs = tester.runs([plan_for(seed) for seed in range(len(runs) + 1, wanted + 1)], runs)
        report = judge(runs)
        verdict = decide(report).verdict
        runs_to_settle = {"fail": 0, "unsure": RUNS_IN_DOUBT, "pass": fewest}[verdict]
        is_settled = size >= runs_to_settle and not wants_more_runs(report)
        has_met_a_limit = len(runs) < size
        if is_settled or has_met_a_limit:
            break
    # Any further runs only follow up an odd count, so a pass stands if they are cut short.
    return unless_too_few(report, runs, min(wanted, RUNS_FOR_RARE_FAULTS))


def unless_too_few(report: Report, runs: Sequence[Run], wanted: int) -> Report:
    """Return a report, unless it passes a program that printed too much to have all its runs."""
    if len(runs) < wanted and decide(report).verdict == "pass":
        return untold("slow", f"It prints so much that only {len(runs)} of its runs could be read")
    return report


def mishaps_in(runs: Sequence[Run], tester: Tester) -> Report:
    """Return the evidence of each run that didn't come to its end."""
    failed = [run for run in runs if not run.is_whole]
    evidence = [mishap_of(run, tester.source) for run in failed[:MOST_MISHAPS]]
    doubts = [GUESSED] if any(ended_on_a_guess(run) for run in failed) else []
    if failed and tester.program.missing_modules:
        doubts.append(f"The module {tester.program.missing_modules[0]} isn't installed here")
    return Report(evidence, doubts=doubts)


def ended_on_a_guess(run: Run) -> bool:
    """Return whether a guessed answer may have crashed a run, or kept it from ending."""
    guesses = guesses_in(run)
    if run.ending != "crash":
        return len(guesses) > QUESTIONS_IN_A_GAME
    is_wrong_value = run.cause.startswith(("ValueError", "KeyError", "IndexError"))
    guessed_since_last_draw = any(guess.draws == run.draw_count for guess in guesses)
    return is_wrong_value and guessed_since_last_draw


def guesses_in(run: Run) -> list[Question]:
    return [question for question in run.questions if question.meaning in ("guess", "unknown")]


def doubts_of_answers(runs: Sequence[Run], tester: Tester) -> Report:
    """Return a doubt if one of our answers may have been refused, or have changed the game."""
    if has_refused_key(runs):
        return Report(doubts=[REFUSED])
    for run in runs:
        guesses = guesses_in(run)
        sets_a_number = bool(guesses) and tester.asks_for("number") and run.plan.number is None
        may_be_choice = len(guesses) > QUESTIONS_IN_A_GAME
        if sets_a_number or may_be_choice:
            return Report(doubts=[GUESSED])
    return Report()


def has_refused_key(runs: Sequence[Run]) -> bool:
    """Return whether some key for rolling or holding is always met by that choice again."""
    typed, taken = set(), set()  # keys, each with the site of its question
    for run in runs:
        choices = [question for question in run.questions if question.meaning in ("roll", "hold")]
        for choice, following in pairwise(choices[:EARLY_CHOICES]):
            typed.add((choice.site, choice.typed))
            if following.draws > choice.draws:
                taken.add((choice.site, choice.typed))
    return typed != taken


def judge_seeding(runs: Sequence[Run], tester: Tester) -> Report:
    """Judge the seeds that a program sets. We deal all the same, but a real run would obey them."""
    for run in runs:
        if not run.seedings or not run.draw_count:
            continue
        last_site, _ = run.seedings[-1]
        line = line_of(last_site)
        if tester.source.has_constant_seed_at(line):
            message = "Its seed is fixed, so every real run is the same and the dice aren't random"
            return Report([Evidence("same-dice", message, source_line=line)])
        repeats = [first == second for first, second in pairwise(run.seedings)]
        if repeats.count(True) >= FEWEST_REPEATED_SEEDS:
            message = "It sets the same seed again and again, so its rolls may repeat"
            return Report([Evidence("repeated-rolls", message, Basis.UNTOLD, source_line=line)])
    return Report()


def judge_variety(runs: Sequence[Run], tester: Tester) -> Report:
    """Judge whether runs that were given the same number differ at all."""
    numbers = {run.plan.number for run in runs}
    outputs = {(run.plan.number, run.output) for run in runs}
    some_differ = len(outputs) > len(numbers)
    repeated_runs = len(runs) - len(numbers)  # that were given the same number as an earlier one
    if some_differ or repeated_runs < ENOUGH_RUNS:
        return Report()
    basis = Basis.UNTOLD if tester.source.mentions(rf"{LOOKS_AT_CLOCK}|\btime\b") else Basis.KNOWN
    return Report([Evidence("same-dice", "Every run was the same, so no dice were rolled", basis)])
