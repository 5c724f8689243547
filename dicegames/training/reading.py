"""Reading many saves, and keeping only a summary of each."""

import os
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from dicegames.render.screen.streams import Screen
from dicegames.saves.reading import read_save, start_of
from dicegames.saves.text import UnusableSave, open_text
from dicegames.tasks.parallel import parallel_map
from dicegames.tasks.progress import report_progress, without_progress
from dicegames.training.pig import PigTrainer
from dicegames.training.poker import PokerTrainer
from dicegames.training.summary import GameSummary
from dicegames.training.trainer import Trainer

SAVES_PER_TASK = 25
MIN_SAVES_FOR_WORKERS = 300

TRAINERS: dict[str, Trainer[Any, Any]] = {"pig": PigTrainer(), "poker": PokerTrainer()}
TRAINER_OF_COMMAND = {
    command: trainer for trainer in TRAINERS.values() for command in trainer.commands
}


class PlayedGame(NamedTuple):
    file: str
    played: float  # when it was last written, in Unix seconds
    game: str  # pig or poker
    summary: GameSummary


def read_games(
    paths: Sequence[str], games: Collection[str], player: str | None, screen: Screen
) -> list[PlayedGame]:
    """Sum up the saves of these games, oldest first. A damaged save is named and skipped."""
    batches = [paths[at : at + SAVES_PER_TASK] for at in range(0, len(paths), SAVES_PER_TASK)]
    jobs = None if len(paths) >= MIN_SAVES_FOR_WORKERS else 1
    played = []
    for done, results in enumerate(parallel_map(partial(read_some, games, player), batches, jobs)):
        report_progress("Reading your games", done / len(batches))
        for result in results:
            if isinstance(result, UnusableSave):
                screen.note(f"Skipping {result}", "risk")
            elif result:
                played.append(result)
    return sorted(played, key=lambda game: game.played)


def read_some(
    games: Collection[str], player: str | None, paths: Sequence[str]
) -> list[PlayedGame | UnusableSave | None]:
    with without_progress():
        return [read_one(path, games, player) for path in paths]


def read_one(
    path: str, games: Collection[str], player: str | None
) -> PlayedGame | UnusableSave | None:
    """None for a save of another game, or without that player. An error is returned, not raised."""
    try:
        text = open_text(path)
        start = start_of(text, TRAINER_OF_COMMAND)
        trainer = TRAINER_OF_COMMAND[start["game"]]
        if trainer.name not in games:
            return None
        save = read_save(text, start, trainer.reader)
    except UnusableSave as error:
        return error
    summary = trainer.summarize(save.steps, player)
    return PlayedGame(path, os.path.getmtime(path), trainer.name, summary) if summary else None


def summaries_of(game: str, played: Sequence[PlayedGame]) -> list[GameSummary]:
    return [each.summary for each in played if each.game == game]
