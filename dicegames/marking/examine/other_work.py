"""Signs that a file may hold answers to more problems than the one that it was marked as.

The signs change no verdict. But a student with such a file can't be said to have left a problem
out. The *survey* is what the program's first few runs, the *probes*, showed.
"""

from dicegames.marking.examine.other_exercises import part_lengths
from dicegames.marking.probe.tester import Tester
from dicegames.marking.survey import Survey


def sign_of_other_work(survey: Survey, is_named: bool, tester: Tester) -> str:
    """Return why a program may hold other problems too, or "" if nothing suggests that.

    `is_named` says that the file's name suggests the problem that it was marked as.
    """
    unused = [
        line for line in tester.source.lines_that_roll() if line not in tester.lines_that_drew
    ]
    # A file that never rolled may be a helper module, so it is allowed one unused line that rolls.
    if len(unused) > (0 if tester.lines_that_drew else 1):
        return "seems to have code that rolls dice, and that was never run"
    if has_menu(tester):
        return "asks a question that may choose between problems"
    # A part is a stretch of a run that rolls with code of its own. In a file that is named for its
    # problem, two parts are likely to be just a first roll and then a loop.
    fewest_parts = min(len(part_lengths(run, survey.die)) for run in survey.probes)
    if fewest_parts > (2 if is_named else 1):
        return "seems to run several programs, one after another"
    return ""


def has_menu(tester: Tester) -> bool:
    """Return whether a question before the first roll is a menu, or had its answer guessed."""
    replies = [
        tester.reply_of_prompt[prompt]
        for prompt, study in tester.studies.items()
        if study.question.draws == 0
    ]
    return any(each.kind == "menu" or (each.kind == "text" and each.is_guess) for each in replies)
