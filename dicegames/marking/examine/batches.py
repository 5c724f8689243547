"""Judging a program by many runs, for faults that only chance will bring out."""

from collections.abc import Callable, Sequence

from dicegames.marking.evidence import Report, inconclusive
from dicegames.marking.probe.tester import Tester
from dicegames.marking.run.plan import MAX_RUNS, Plan, Run
from dicegames.marking.verdicts import passes, verdict_of, wants_more_runs

BATCH_SIZES = (30, 100, 300, 600, MAX_RUNS)  # Each batch includes the runs of the one before.
MIN_RUNS_TO_PASS = 300  # With fewer, a rare fault might not show.


def judge_by_batches(
    tester: Tester,
    plan_for: Callable[[int], Plan],
    judge: Callable[[Sequence[Run]], Report],
    min_runs: int = MIN_RUNS_TO_PASS,
) -> Report:
    """Judge more and more runs until the verdict is settled. `plan_for(seed)` plans each run.

    A pass needs `min_runs` runs, unless `tester.max_runs` is lower. More are made while a count,
    such as how often each player starts, looks uneven but may still be chance.
    """
    runs: list[Run] = []
    for size in BATCH_SIZES:
        wanted = min(size, tester.max_runs)
        runs = tester.runs([plan_for(seed) for seed in range(len(runs) + 1, wanted + 1)], runs)
        report = judge(runs)
        # We accept an `unsure` after the second batch, since more runs seldom change it.
        runs_to_settle = {"fail": 0, "unsure": BATCH_SIZES[1], "pass": min_runs}[verdict_of(report)]
        is_settled = size >= runs_to_settle and not wants_more_runs(report)
        has_met_a_limit = len(runs) < size
        if is_settled or has_met_a_limit:
            break
    # Runs past `MIN_RUNS_TO_PASS` only follow up an uneven count, so they may be cut short.
    return unsure_if_too_few_runs(report, runs, min(wanted, MIN_RUNS_TO_PASS))


def unsure_if_too_few_runs(report: Report, runs: Sequence[Run], wanted: int) -> Report:
    """Turn a pass into `unsure` if too much output stopped us before we had `wanted` runs."""
    if len(runs) < wanted and passes(report):
        message = f"It prints so much that only {len(runs)} of its runs could be read"
        return inconclusive("slow", message)
    return report
