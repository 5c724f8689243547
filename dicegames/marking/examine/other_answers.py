"""Trying a program again with other answers to its questions, such as a menu or a choice of mode.

A fault may be ours, for having typed the wrong answer. So the fault counts only if the program is
also faulty with each other answer that we try.

`given` is the problem that the teacher has named, if any. `hint` is the given problem, or else the
problem that the file's name suggests. A question's *study* holds what we learnt by trying answers
to it. A *choice* is a question whether to roll or hold.
"""

from collections.abc import Iterator
from typing import NamedTuple

from dicegames.engine.text import quoted
from dicegames.marking.evidence import Report, inconclusive
from dicegames.marking.examine.program import Examined, examine_program
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Problem
from dicegames.marking.run.plan import Reply
from dicegames.marking.verdicts import first_evidence, is_proved, passes, proves_a_fault, verdict_of


class Retry(NamedTuple):
    """How a program fared when one of its questions got another answer."""

    change: str  # This says what was answered where, as in "'m' is typed at 'Mode?'".
    examined: Examined


def retry_with_other_answers(
    first_try: Examined, tester: Tester, given: Problem | None, hint: Problem | None
) -> Examined:
    """Return the first try's result, changed if other answers cast doubt on it."""
    verdict = verdict_of(first_try.report)
    if verdict == "fail":
        return failure_after_retries(first_try, retries(first_try, tester, given, hint))
    if verdict == "pass" and first_try.problem is not hint:
        return unsure_if_several_problems(first_try, retries(first_try, tester, given, hint), hint)
    return first_try


def retries(
    first_try: Examined, tester: Tester, given: Problem | None, hint: Problem | None
) -> Iterator[Retry]:
    """Examine the program afresh for each other answer that changes what the program does."""
    for prompt, study in tester.studies.items():
        reply = tester.reply_of_prompt[prompt]
        if is_the_problems_input(reply, first_try.problem) and study.leads_to_dice(reply):
            continue  # Another score or count would only run the same code again.
        for other in study.other_replies(reply):
            retester = tester.answering(prompt, other)
            examined = examine_program(retester, given, hint)
            if reply.kind != "choice" or was_mistaken_for_choice(reply, other, retester, examined):
                yield Retry(f"'{other.text}' is typed at {quoted(prompt.words.strip())}", examined)


def was_mistaken_for_choice(
    choice: Reply, other: Reply, retester: Tester, examined: Examined
) -> bool:
    """Return whether a question that we took for the choice to roll or hold is something else.

    The retry always types `other` there. The question is something else if the real choice then
    comes up too, or if always typing the key for "roll" leaves no fault, as "y" may at "Go on?".
    """
    roll_key = choice.text
    is_right_with_yes = other.text == roll_key and not proves_a_fault(examined.report)
    return retester.asks_for("choice") or is_right_with_yes


def is_the_problems_input(reply: Reply, problem: Problem | None) -> bool:
    """Return whether a reply is the score or the count that the problem is meant to be given."""
    return reply.kind == "number" and problem is not None and problem.takes is not None


def failure_after_retries(first_try: Examined, others: Iterator[Retry]) -> Examined:
    """Return the first try's failure with a doubt, if another answer makes the fault go away.

    If every answer shows a fault, return the try in which the program went right for longest. Its
    fault is the likeliest to be the program's own.
    """
    failures = [first_try]
    for change, examined in others:
        if clears_the_fault(examined.report, first_try.report):
            doubt = f"It goes differently if {change}"
            return first_try._replace(report=first_try.report.with_doubts([doubt]))
        is_alike = examined.problem is first_try.problem and verdict_of(examined.report) == "fail"
        if is_alike and first_evidence(examined.report).place:
            failures.append(examined)
    return max(failures, key=lambda failure: first_evidence(failure.report).lines_before)


def clears_the_fault(retry: Report, first: Report) -> bool:
    """Return whether a retry has neither the first try's fault, nor another that is certain."""
    proved_kinds = {each.kind for each in retry.evidence if is_proved(each)}
    return verdict_of(retry) != "fail" and first_evidence(first).kind not in proved_kinds


def unsure_if_several_problems(
    first_try: Examined, others: Iterator[Retry], hint: Problem | None
) -> Examined:
    """Turn a pass into `unsure` if another answer, as at a menu, runs a second problem."""
    for change, (problem, report, _) in others:
        if first_try.problem is None or problem is None or problem is first_try.problem:
            continue
        # If the hint names a problem that the first try didn't answer, even a failed retry counts.
        if hint is not None or passes(report):
            message = (
                f"It is right for problem {first_try.problem.name}, but it seems to answer problem "
                f"{problem.name} if {change}. Only one problem can be marked in a file"
            )
            return Examined(None, inconclusive("several-problems", message))
    return first_try
