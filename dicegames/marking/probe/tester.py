"""Running a student's program, and learning how to answer its questions as they come up.

A *plan* is all that one run is given, and a *batch* is the runs of several plans. A *draw* is one
random number that the program takes. A *site* is the place in the code that draws or asks: the
line, then the lines that called it, as in "5|12|30".
"""

import re
import sys
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import NamedTuple

from dicegames.marking.probe.questions import QuestionStudy
from dicegames.marking.problems import Course
from dicegames.marking.read.prompts import prompt_in
from dicegames.marking.read.run_errors import missing_module
from dicegames.marking.read.screen import lines_before
from dicegames.marking.read.source import Source
from dicegames.marking.run.plan import AskedQuestion, PlainRun, Plan, Reply, Run, line_of
from dicegames.marking.run.program import Program, items_in

MAX_QUESTIONS_STUDIED = 40
MAX_MISSING_MODULES = 5
# The runs of one batch are all kept in memory, so these limit their size.
MAX_ITEMS_IN_BATCH = 300_000  # An item is a line or a number.
MAX_BYTES_IN_BATCH = 2**23
# After a run that ends in one of these ways, more runs would only waste time. See `Run.ending`.
ABANDONED_ENDINGS = ("syntax", "flood", "loop", "slow", "asking", "too-long", "many-files")


class Prompt(NamedTuple):
    """A question's line and words. Unlike a site, they don't depend on what called that line."""

    line: str  # This is the line of code that calls `input`.
    words: str  # "You have 12. Roll?" is kept as "You have #. Roll?", to match at any score.


class Tester:
    """Makes a program's runs, with the answers that have been learnt so far."""

    def __init__(self, program: Program, course: Course, max_runs: int) -> None:
        self.program = program
        self.source = Source(program.text, program.helper_texts)
        self.course = course
        self.max_runs = max_runs  # One batch has at most this many runs.
        self.as_argument = False  # True if the program takes its number from the command line.
        self.reply_of_site: dict[str, Reply] = {}
        self.reply_of_prompt: dict[Prompt, Reply] = {}
        self.studies: dict[Prompt, QuestionStudy] = {}
        self.lines_that_drew: set[str] = set()  # These lines drew, or called code that drew.

    @property
    def missing_modules(self) -> list[str]:
        """The modules that the program imports and this machine lacks, even if never used."""
        known = {*self.program.own_modules, *sys.modules}
        absent = {name for name in self.source.imported_modules() - known if not find_spec(name)}
        return sorted(absent | set(self.program.stubbed_modules))

    def answering(self, prompt: Prompt, reply: Reply) -> "Tester":
        """Return a new tester, which knows only that it must give this reply to this question."""
        tester = Tester(self.program, self.course, self.max_runs)
        tester.reply_of_prompt[prompt] = reply
        return tester

    def runs(self, plans: Iterable[Plan], earlier: Sequence[Run] = ()) -> list[Run]:
        """Return a batch: the `earlier` runs, then a run of each plan.

        The batch ends early at an abandoned run, at `max_runs`, or at too much output to keep.
        """
        runs = list(earlier)
        items = sum(items_in(run) for run in runs)
        size = sum(len(run.output) for run in runs)
        for plan in plans:
            is_too_large = items > MAX_ITEMS_IN_BATCH or size > MAX_BYTES_IN_BATCH
            if is_too_large or len(runs) >= self.max_runs or (runs and was_abandoned(runs[-1])):
                break
            runs.append(self.run(plan))
            items += items_in(runs[-1])
            size += len(runs[-1].output)
        return runs

    def run(self, plan: Plan) -> Run:
        """Make one run, starting again whenever it meets a new question or a missing module."""
        while True:
            plan = plan._replace(replies=dict(self.reply_of_site), as_argument=self.as_argument)
            run = self.program.run(plan)
            if not self.learn_from(run):
                for site in {draw.site for draw in run.draws}:
                    self.lines_that_drew.update(site.split("|"))
                return run

    def learn_from(self, run: Run) -> bool:
        """Find the reply to a run's first new question, or else note a module that the run lacked.

        Later runs get an empty stub for that module. Return whether anything was learnt.
        """
        new = [question for question in run.questions if question.meaning == "unknown"]
        if new and len(self.reply_of_site) < MAX_QUESTIONS_STUDIED:
            self.reply_of_site[new[0].site] = self.reply_to(run, new[0])
            return True
        module, missing = missing_module(error_of(run)), self.program.stubbed_modules
        if module and module not in missing and len(missing) < MAX_MISSING_MODULES:
            missing.append(module)
            return True
        return False

    def reply_to(self, run: Run, question: AskedQuestion) -> Reply:
        """Return the reply at a new site. Sites with the same `Prompt` get the same reply."""
        last_line = prompt_in(lines_before(run, question)).split("\n")[-1]
        prompt = Prompt(line_of(question.site), re.sub(r"\d+", "#", last_line))
        if prompt not in self.reply_of_prompt:
            self.studies[prompt] = QuestionStudy(self.program, self.source, run, question)
            self.reply_of_prompt[prompt] = self.studies[prompt].reply()
        return self.reply_of_prompt[prompt]

    def run_plainly(self, run: Run, on_same_dice: bool = True) -> Run:
        """Make a run again with the same answers, in a new Python with none of our code loaded."""
        answers = [question.typed for question in run.questions]
        draws = [draw.exact for draw in run.draws] if on_same_dice else []
        return self.program.run(run.plan._replace(plain=PlainRun(answers, draws)))

    def asks_for(self, kind: str) -> bool:
        """Return whether any of the questions met so far takes this kind of reply."""
        return any(reply.kind == kind for reply in self.reply_of_site.values())

    def takes_number(self) -> bool:
        """Return whether the program takes a score or a count, by a prompt or as an argument."""
        return self.as_argument or self.asks_for("number")

    def has_guessed(self) -> bool:
        """Return whether any question other than "Roll or hold?" gets a guessed answer."""
        return any(each.is_guess and each.kind != "choice" for each in self.reply_of_site.values())


def was_abandoned(run: Run) -> bool:
    """Return whether a run met a limit or a syntax error, so more runs would only waste time."""
    return run.ending in ABANDONED_ENDINGS or run.cause.startswith("MemoryError")


def error_of(run: Run) -> str:
    """Return the error that ended a run, or that its Dice class met."""
    return str(run.report.get("error", "")) if isinstance(run.report, dict) else run.cause
