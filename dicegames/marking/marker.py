"""Marking a program: probe it, settle its problem, run it as that problem needs, and judge it."""

import re
from collections.abc import Sequence
from itertools import cycle, islice

from dicegames.marking.judging.dice_class import judge_class
from dicegames.marking.judging.estimates import COUNTS
from dicegames.marking.judging.runs import judge_runs, probe_stories
from dicegames.marking.keys import find_keys
from dicegames.marking.problems import (
    DOINGS,
    LONG_TURN,
    is_dice_class,
    problem_named,
    problem_shown,
)
from dicegames.marking.reading.stories import Story
from dicegames.marking.running.keyboard import Script
from dicegames.marking.running.program import CLOCK, PROBES, WHOLE, Program
from dicegames.marking.verdicts import (
    DICE,
    UNKNOWN_PROBLEM,
    Finding,
    Judgement,
    Marked,
    Run,
    doubt,
    findings_of,
)

PROBE_NUMBER = 90  # fit for a score or a count
SCORES = (90, 80, 98, 0, 81, 94, 99, 79, 96, 85, 50, 95, 92, 97, 88)  # most can hit 100 exactly
MORE_RUNS = 5  # times as many, to settle an odd count
TAKES_ARGUMENTS = r"\bargv\b|argparse|\bclick\b|\btyper\b"
BYPASSES_PRINT = r"os\.write|fileno|subprocess|open\("
# Quick runs may share such a seed, so that counts over them mean little.
SEEDED_BY_CLOCK = r"seed\(.*(?:time|now).*(?:%|second)|(?:Random|_rng)\(.*(?:time|now)"
NEIGHBOURS = ({"2", "3"}, {"4", "5"}, {"7", "8"})  # a fault can make one look like the other


class Marker:
    def __init__(self, program: Program, runs: int) -> None:
        self.program, self.count = program, runs

    def mark(self, given: str | None) -> Marked:
        hint = given or problem_named(self.program.name)
        if given == DICE or (not given and is_dice_class(self.program.source, hint)):
            return Marked(DICE, self.judge_class())
        hint = None if hint == DICE else hint
        script, probes = self.probe(hint)
        stories = probe_stories(probes)
        shown = problem_shown(stories, hint, took_number(script, probes))
        if not any(run.ending in WHOLE for run in probes):
            shown = hint or shown  # half a run may look like another problem
        problem = given or shown or hint
        if findings := self.obstacles(problem, stories) or self.misfits(
            problem, shown, script, probes
        ):
            return Marked(problem, Judgement(findings))
        assert problem
        judgement, runs = self.judge(problem, script, stories)
        if hint and hint != problem:
            note = f"Its name suggests problem {hint}, but it {DOINGS[problem]}: problem {problem}."
            judgement = judgement.joined(Judgement(notes=[note]))
        if judgement.verdict == "pass" and (query := left_to_a_person(problem, hint, script)):
            judgement = judgement.joined(Judgement([query]))
        return Marked(problem, judgement, runs)

    def probe(self, hint: str | None) -> tuple[Script, list[Run]]:
        """A few runs, given a number only if the program wants one."""
        script = Script(alone=hint is not None and hint < "7")
        bare = self.program.runs([script] * PROBES)
        if bare[0].ending in ("loop", "slow", "syntax"):
            return script, bare
        rolls = max(len(story.beats) for story in probe_stories(bare[:3]))
        is_game = bare[0].ending in WHOLE and rolls > LONG_TURN and hint not in ("2", "3")
        numbered = script._replace(number=PROBE_NUMBER)
        if re.search(TAKES_ARGUMENTS, self.program.source) and not is_game:
            runs = self.program.runs([numbered._replace(as_argument=True)] * PROBES)
            if runs[0].lines != bare[0].lines:
                return numbered._replace(as_argument=True), runs
        meanings = {answer.meaning for answer in bare[0].answers.values()}
        if "guess" in meanings and "choice" not in meanings and not is_game:
            return numbered, self.program.runs([numbered] * PROBES)
        return script, bare

    def obstacles(self, problem: str | None, probes: Sequence[Story]) -> list[Finding]:
        """Why there is no point in running it further."""
        runs = [story.run for story in probes]
        mishaps = list(filter(None, map(self.program.mishap, runs)))
        under_way = any(story.beats[1:] for story in probes) or (problem == "8" and runs[0].answers)
        if len(mishaps) == len(runs) and not (problem and under_way):
            return findings_of(mishaps, len(runs))
        if not any(line.strip() for run in runs for line in run.lines):
            certain = bool(problem) and not re.search(BYPASSES_PRINT, self.program.source)
            return [Finding("silent", "It printed nothing", certain=certain)]
        return [] if problem else [UNKNOWN_PROBLEM]

    def misfits(
        self, problem: str | None, shown: str | None, script: Script, probes: Sequence[Run]
    ) -> list[Finding]:
        """How it differs in kind from the problem."""
        assert problem
        if (
            shown
            and shown != problem
            and {shown, problem} not in NEIGHBOURS
            and judge_runs(probes, shown).verdict == "pass"
        ):
            return [
                Finding(
                    "other-problem", f"It {DOINGS[shown]}, but problem {problem} {DOINGS[problem]}"
                )
            ]
        if problem in "235" and not took_number(script, probes):
            wanted = "the current score" if problem == "5" else "the count from the command line"
            return [Finding("no-input", f"It never uses {wanted}", certain=bool(shown))]
        if problem == "8" and not any(run.answers for run in probes):
            message = "It never asks the player whether to roll or hold"
            return [Finding("not-asked", message, certain=bool(shown))]
        return []

    def judge(
        self, problem: str, script: Script, probes: list[Story]
    ) -> tuple[Judgement, list[Run]]:
        script, knows_keys = find_keys(self.program, probes) if problem == "8" else (script, True)
        numbers = {"2": COUNTS, "3": COUNTS, "5": SCORES}.get(problem, [script.number])
        scripts = [script._replace(number=number) for number in numbers]
        for count in (self.count, MORE_RUNS * self.count):
            runs = self.program.runs(islice(cycle(scripts), count))
            judgement = self.judge_with_mishaps(runs, problem)
            if judgement.findings or not judgement.wants_more_runs:
                break
        guesses = sum(answer.meaning == "guess" for run in runs for answer in run.answers.values())
        if not knows_keys or (judgement.findings and guesses > 3 * len(runs)):
            unclear = Judgement([doubt("unread", "It is unclear how to answer it")])
            judgement = unclear.joined(judgement.doubted())
        if len(runs) < count and runs[-1].ending in WHOLE:
            slow = f"It is slow, so it got only {len(runs)} runs."
            judgement = judgement.joined(Judgement(notes=[slow]))
        return judgement, runs

    def judge_with_mishaps(self, runs: list[Run], problem: str) -> Judgement:
        if problem in "23":
            runs = [run for run in runs if not refuses_tiny_count(run)]
        elif are_all_alike(runs):
            message = "Every run is the same, so the dice aren't random. Is the seed fixed?"
            certain = not re.search(CLOCK, self.program.source)
            return Judgement([Finding("same-dice", message, certain=certain)])
        mishaps = findings_of(filter(None, map(self.program.mishap, runs)), len(runs))
        judged = [run for run in runs if run.ending in WHOLE or problem not in "123"]
        judgement = judge_runs(judged, problem) if judged else Judgement()
        findings = [*mishaps, *judgement.findings]
        if re.search(SEEDED_BY_CLOCK, self.program.source):
            findings = [
                finding._replace(certain=finding.certain and bool(finding.excerpt))
                for finding in findings
            ]
        return judgement._replace(findings=findings)

    def judge_class(self) -> Judgement:
        reply = self.program.ask("try_dice_class", self.program.name)
        if not isinstance(reply, dict):
            return Judgement([self.program.explained(*reply[2:])])
        cause, doing = reply.get("error", ""), reply.get("doing")
        if cause and (not doing or "xrange" in cause):
            return Judgement([self.program.explained("crash", cause)])
        if cause:
            hides_dice = "attribute 'dice'" in cause and doing == "Dice()"
            return Judgement(
                [Finding("crash", f"{doing} crashed: {cause}", certain=not hides_dice)]
            )
        return judge_class(reply)


def left_to_a_person(problem: str, hint: str | None, script: Script) -> Finding | None:
    """For a program that would otherwise pass."""
    if problem in "23" and not script.as_argument:
        return doubt("count-asked", "The estimate is right, but the count should be an argument")
    if (hint, problem) in (("5", "4"), ("8", "7")):
        return doubt(
            "no-input", f"It is right for problem {problem}, but problem {hint} takes input"
        )
    return None


def took_number(script: Script, runs: Sequence[Run]) -> bool:
    answers = (answer for run in runs for answer in run.answers.values())
    return script.as_argument or any(answer.meaning == "number" for answer in answers)


def refuses_tiny_count(run: Run) -> bool:
    """It may ask for more, or stumble where no real use would."""
    answered = run.ending != "crash" and re.search(r"\d\.\d|\d\W*$", "\n".join(run.lines))
    return run.number == min(COUNTS) and not answered


def are_all_alike(runs: Sequence[Run]) -> bool:
    """Each that was given the same number is the same, and it does roll."""
    firsts = {run.number: run.lines for run in reversed(runs)}
    alike = all(run.lines == firsts[run.number] and run.ending in WHOLE for run in runs)
    return len(runs) >= 30 + len(firsts) and alike and bool(probe_stories(runs[:1])[0].beats[1:])
