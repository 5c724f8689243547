"""`practice`: a drill on the player's own mistakes."""

import time
from collections.abc import Sequence

from dicegames.analysis.career import Puzzle, grouped
from dicegames.analysis.practice import Attempt, lesson
from dicegames.cli import parsers
from dicegames.cli.careers import read_entries
from dicegames.cli.games.saved import NAMES
from dicegames.cli.games.studies import STUDIES
from dicegames.cli.options import Output, argument, option
from dicegames.cli.prompts import prompter_of
from dicegames.render.data import csv_rows, json_line
from dicegames.saves.folder import newest_first
from dicegames.saves.history import history_path, read_history, remember

COLUMNS = ("game", "where", "right", "cost")


def practice(
    *,
    game: str | None = argument(
        "GAME", "pig or poker. Default: those in which you made mistakes.", parsers.one_of(*NAMES)
    ),
    count: int = option("--count N", "How many questions.", parsers.whole(1, 200), 10),
    output: Output,
) -> None:
    """Drill your own mistakes, costliest first.

    Answer as in the game. What you miss comes back next time, and what you get right comes back
    after days. Other positions are mixed in, so that no one answer is always right.

    Examples:
        dicegames practice
        dicegames practice poker --count 5
    """
    puzzles = chosen_puzzles([game] if game else NAMES, count, output)
    drill = Drill(output)
    try:
        for number, puzzle in enumerate(puzzles, 1):
            drill.ask(puzzle, f"{number} of {len(puzzles)}.")
    finally:
        drill.conclude()


def chosen_puzzles(games: Sequence[str], count: int, output: Output) -> list[Puzzle]:
    entries = read_entries(newest_first(), games, None, output.screen)
    history = list(read_history())
    mistakes = {
        game: [
            slips[0].puzzle
            for slips in grouped((e.outing for e in entries if e.game == game), "puzzle")
        ]
        for game in games
    }
    drilled = [game for game in games if mistakes[game]]
    if not drilled:
        output.talk.say("You have no saved mistakes yet, so these are positions that often arise.")
    puzzles: list[Puzzle] = []
    for left, game in zip(range(len(drilled) or 1, 0, -1), drilled or games, strict=False):
        study, share = STUDIES[game], -(-(count - len(puzzles)) // left)
        past = [a for a in history if a.puzzle.game == game and study.is_sound(a.puzzle)]
        puzzles += lesson(mistakes[game], past, study.other_puzzles, share, time.time())[:share]
    return puzzles


class Drill:
    def __init__(self, output: Output) -> None:
        self.output, self.results, self.remembers = output, list[bool](), True

    def ask(self, puzzle: Puzzle, number: str) -> None:
        output, study = self.output, STUDIES[puzzle.game]
        fields, told = study.posed(puzzle)
        if output.format == "json":
            output.stream.write(json_line({"event": "question", "game": puzzle.game, **fields}))
        output.talk.say(f"\n{number} {told}", "bold")
        cost, best, reason = study.ask(prompter_of(output), puzzle)
        self.keep(Attempt(puzzle, right := not cost, time.time()))
        if output.format == "json":
            output.stream.write(
                json_line({"event": "answer", "right": right, "cost": cost, "best": best})
            )
        elif output.format == "csv":
            output.stream.write(
                csv_rows(COLUMNS, [(*puzzle[:2], right, cost)], header=not self.results)
            )
        self.results.append(right)
        verdict = "Right." if right else f"Better to {best}: that cost {study.wording.loss(cost)}."
        output.talk.say(f"{verdict} {reason}", "good" if right else "risk")

    def keep(self, attempt: Attempt) -> None:
        try:
            if self.remembers:
                remember(attempt)
        except OSError as error:
            self.remembers = False
            cause = f"can't write {history_path()} ({error.strerror})"
            self.output.screen.note(
                f"Warning: {cause}, so these answers won't be remembered.", "risk"
            )

    def conclude(self) -> None:
        self.output.screen.settle()
        if self.output.format == "quiet":
            self.output.stream.line(str(sum(self.results)))
        self.output.talk.say(f"\n{sum(self.results)} of {len(self.results)} right.")
