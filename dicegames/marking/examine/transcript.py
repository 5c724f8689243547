"""Examining a transcript: the saved output of one run, from a program in any language.

One run says little about its problem or its input, so it fails only if there is no innocent way to
read it. The *given* problem is the one that the teacher has named, if any, and the *hint* is the
problem that the file's name suggests.
"""

from collections.abc import Sequence

from dicegames.marking import problems
from dicegames.marking.evidence import Report, inconclusive
from dicegames.marking.identify import UNKNOWN_PROBLEM, estimate_problem, game_problem
from dicegames.marking.judge.estimates import check_estimates_by_chance
from dicegames.marking.judge.games import GameJudge
from dicegames.marking.judge.rolls import check_one_roll_each
from dicegames.marking.observations import GameRun, Label
from dicegames.marking.problems import Course, Problem
from dicegames.marking.read.estimates import counts_shown, prints_decimals, read_estimates
from dicegames.marking.read.printed import has_word_for_each_roll, may_ask_a_person, readings_of
from dicegames.marking.read.transcripts import TranscriptFile, read_transcript
from dicegames.marking.verdicts import verdict_of

ONE_RUN = "One run can't show a fair die, a real toss or a rare fault: check the program for those."
UNSEEN_PERSON = "A person may be playing, through unseen prompts"
MIN_TRIALS = 10  # A smaller number in the output is probably not the count of trials.
MAX_STARTING_SCORES = 8  # At most this many are tried if problem 5's starting score isn't shown.


def examine_transcript(
    data: bytes, given: Problem | None, hint: Problem | None, course: Course
) -> tuple[Problem | None, Report]:
    """Return the problem that a transcript answers, and the report on it."""
    transcript = read_transcript(data)
    lines = transcript.screen.lines
    games = games_in(transcript)
    problem = given or problem_of(transcript, games[0], hint, course)
    if problem is None:
        return None, UNKNOWN_PROBLEM
    if problem.judge == "class":
        return problem, inconclusive("unread", "A Dice class can't be judged from a transcript")
    if problem.judge == "estimate":
        report = judge_estimate(lines, problem)
    elif problem.judge == "roll":
        report = check_one_roll_each([games[0]])
    else:
        reports = [judge_game(transcript, game, problem, course) for game in games]
        # Prefer a reading that passes, then one that fails, as `unsure` suggests a misreading.
        report = min(reports, key=lambda each: ["pass", "fail", "unsure"].index(verdict_of(each)))
        if problem is problems.DUEL and hint is not problem and may_ask_a_person(lines):
            report = report.with_doubts([UNSEEN_PERSON])
    return problem, report.with_note(ONE_RUN)


def games_in(transcript: TranscriptFile) -> list[GameRun]:
    """Return a game for each way of reading a transcript, with the likeliest first."""
    games = []
    for opening, *rolls in readings_of(transcript.screen):
        games.append(GameRun(transcript.screen.lines, opening, rolls, score=None, ending="unknown"))
    return games


def problem_of(
    transcript: TranscriptFile, game: GameRun, hint: Problem | None, course: Course
) -> Problem | None:
    """Return the problem that a transcript shows."""
    fields = read_estimates([(game.lines, count_in(game.lines) or 1)])
    has_decimals = prints_decimals(fields)
    if has_decimals and (hint in problems.ESTIMATES or len(game.rolls) <= 1):
        return estimate_problem(fields, [], hint)
    shown = game_problem([game], hint, transcript.asks_for_number, course)
    if shown is not None and (shown.one_turn or shown.judge == "roll"):
        return problem_of_short_run(game, shown, hint)
    return shown


def problem_of_short_run(game: GameRun, shown: Problem, hint: Problem | None) -> Problem:
    """Return the problem of a transcript that looks like `shown`, which is one roll or one turn."""
    if hint is not None and hint.is_whole_game:
        return hint  # One turn in p7.txt may be only the start of a game.
    is_from_a_score = hint is problems.TURN_FROM_SCORE or (not hint and starts_from_a_score(game))
    return problems.TURN_FROM_SCORE if is_from_a_score else shown


def count_in(lines: Sequence[str]) -> int | None:
    """Return the number of trials that a transcript shows, or None if it shows none."""
    return next((count for count in counts_shown(lines) if count >= MIN_TRIALS), None)


def judge_estimate(lines: Sequence[str], problem: Problem) -> Report:
    count = count_in(lines)
    if count is None:
        return inconclusive("unread", "It doesn't show its number of trials")
    return check_estimates_by_chance(read_estimates([(lines, count)]), problem)


def judge_game(
    transcript: TranscriptFile, game: GameRun, problem: Problem, course: Course
) -> Report:
    """Judge one reading of a transcript of Pig, with doubts about all that it doesn't show."""
    if problem.has_person and not any(roll.choices for roll in game.rolls):
        return inconclusive("unread", "No question to the player was found")
    scores = possible_scores(transcript, game, course) if problem.takes == "score" else [0]
    if not scores:
        return inconclusive("unread", "It doesn't show its starting score")
    judges = [GameJudge([game._replace(score=score)], problem, course) for score in scores]
    reports = [judge.report() for judge in judges]
    kindest_first = ["pass", "unsure", "fail"]  # Any of those scores may be the true one.
    report = min(reports, key=lambda each: kindest_first.index(verdict_of(each)))
    return report.with_doubts(doubts_of_transcript(transcript, game, problem, report))


def doubts_of_transcript(
    transcript: TranscriptFile, game: GameRun, problem: Problem, report: Report
) -> list[str]:
    """Return each gap in a transcript that may explain a fault, such as an answer not shown."""
    choices = [choice for roll in game.rolls for choice in roll.choices]
    kinds = {evidence.kind for evidence in report.evidence}
    doubts = {
        "No word says which numbers are its rolls": not has_word_for_each_roll(game),
        "Its answers aren't shown": any(choice.meaning is None for choice in choices),
        "Its starting score isn't shown": problem.takes == "score" and transcript.number is None,
        "It may have been cut short": "stopped-early" in kinds and not names_a_winner(game),
        "A prompt may have been missed": "not-asked" in kinds,
    }
    return [doubt for doubt, applies in doubts.items() if applies]


def names_a_winner(game: GameRun) -> bool:
    return any(remark.template.results for remark in game.rolls[-1].remarks)


def closing_totals(game: GameRun) -> list[int]:
    """Return the numbers after the last roll that could be a total, last first."""
    numbers = game.closing_numbers
    not_totals = (Label.TURN_SCORE, Label.NO_SCORE)
    return [each.value for each in reversed(numbers) if each.field.label not in not_totals]


def starts_from_a_score(game: GameRun) -> bool:
    """Return whether a turn prints its score, and a total greater than the sum of its rolls."""
    values = [number.value for number in game.closing_numbers]
    rolled = sum(roll.face for roll in game.rolls)
    return game.points in values and max(closing_totals(game), default=0) > rolled


def possible_scores(transcript: TranscriptFile, game: GameRun, course: Course) -> list[int]:
    """Return the scores that a turn may have started from, since piped input isn't shown."""
    if transcript.number is not None:
        scores = [transcript.number]
    else:
        scores = [total - game.points for total in closing_totals(game)]
        scores += [number.value for number in game.opening.numbers]
    return [score for score in scores if 0 <= score < course.goal][:MAX_STARTING_SCORES]
