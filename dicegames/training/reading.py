"""Reading many saves, and keeping only a summary of each."""

import os
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from dicegames.render.screen.streams import Screen
from dicegames.saves.reading import read_save, start_of
from dicegames.saves.text import UnusableSave, open_text
from dicegames.tasks.parallel import parallel_map
from dicegames.tasks.progress import report_progress, without_progress
from dicegames.training.pig import PigTrainer
from dicegames.training.poker import PokerTrainer
from dicegames.training.summary import GameSummary
from dicegames.training.trainer import AnyTrainer

SAVES_PER_BATCH = 25
MIN_SAVES_FOR_WORKERS = 300  # fewer aren't worth starting other processes for

TRAINERS: dict[str, AnyTrainer] = {"pig": PigTrainer(), "poker": PokerTrainer()}
TRAINER_OF_COMMAND = {
    command: trainer for trainer in TRAINERS.values() for command in trainer.commands
}


class PlayedGame(NamedTuple):
    """The summary of one save, with where and when it was saved."""

    file: str
    played: float  # when it was last written, in Unix seconds
    game: str  # pig or poker
    summary: GameSummary
    has_chosen_dice: bool  # True if it was played with --dice.


def read_games(
    paths: Sequence[str], games: Collection[str], player: str | None, screen: Screen
) -> list[PlayedGame]:
    """Sum up the saves of `games`, such as "pig", oldest first. Name and skip a damaged save."""
    starts = range(0, len(paths), SAVES_PER_BATCH)
    batches = [paths[start : start + SAVES_PER_BATCH] for start in starts]
    jobs = None if len(paths) >= MIN_SAVES_FOR_WORKERS else 1  # None means one for each core
    read = partial(read_batch, games, player)
    played = []
    for done, results in enumerate(parallel_map(read, batches, jobs)):
        report_progress("Reading your games", done / len(batches))
        for result in results:
            if isinstance(result, UnusableSave):
                screen.note(f"Skipping {result}", "risk")  # "risk" is the style of a warning
            elif result:
                played.append(result)
    return sorted(played, key=lambda game: game.played)


def read_batch(
    games: Collection[str], player: str | None, paths: Sequence[str]
) -> list[PlayedGame | UnusableSave | None]:
    """Read several saves, without the progress bars that reviewing each might show."""
    with without_progress():
        return [read_one(path, games, player) for path in paths]


def read_one(
    path: str, games: Collection[str], player: str | None
) -> PlayedGame | UnusableSave | None:
    """Sum up one save, or return None if it is of another game or lacks that player.

    An unusable save's error is returned and not raised, so that the rest of its batch is read.
    """
    try:
        text = open_text(path)
        # A save's first record names the command that made it, which must have a trainer.
        start = start_of(text, TRAINER_OF_COMMAND)
        trainer = TRAINER_OF_COMMAND[start["game"]]
        if trainer.name not in games:
            return None
        save = read_save(text, start, trainer.reader)
    except UnusableSave as error:
        return error
    summary = trainer.summarize(save.steps, player)
    if summary is None:
        return None
    # `save.dice` is the stream of the game's seed, and a game played with --dice has no seed.
    return PlayedGame(
        path, os.path.getmtime(path), trainer.name, summary, has_chosen_dice=save.dice is None
    )


def summaries_of(game: str, played: Sequence[PlayedGame]) -> list[GameSummary]:
    """Return the summaries of just one game's saves: "pig" or "poker"."""
    return [each.summary for each in played if each.game == game]
