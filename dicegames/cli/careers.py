"""Reading many saves for `stats` and `practice`, keeping only what each adds to a career."""

import os
from collections.abc import Collection, Sequence
from functools import partial

from dicegames.analysis.lab.workers import in_order
from dicegames.analysis.progress import advance, unwatched
from dicegames.cli.games.saved import checked, game_of
from dicegames.cli.games.studies import STUDIES
from dicegames.render.career import Entry
from dicegames.render.screen.streams import Screen
from dicegames.saves.text import UnusableSave, open_text

SAVES_PER_TASK = 25
MIN_SAVES_FOR_WORKERS = 300


def read_entries(
    paths: Sequence[str], games: Collection[str], name: str | None, screen: Screen
) -> list[Entry]:
    """Oldest first. A damaged save is named and skipped."""
    tasks = -(-len(paths) // SAVES_PER_TASK)
    jobs = None if len(paths) >= MIN_SAVES_FOR_WORKERS else 1
    entries = []
    work = partial(read_some, paths, games, name)
    for done, found in enumerate(in_order(work, tasks, jobs) if paths else ()):
        advance("Reading your games", done / tasks)
        entries += [entry for entry in found if isinstance(entry, Entry)]
        for cause in (entry for entry in found if isinstance(entry, str)):
            screen.note(f"Skipping {cause}", "risk")
    return sorted(entries, key=lambda entry: entry.played)


def read_some(
    paths: Sequence[str], games: Collection[str], name: str | None, task: int
) -> list[Entry | str | None]:
    with unwatched():
        return [
            read_one(path, games, name) for path in paths[task * SAVES_PER_TASK :][:SAVES_PER_TASK]
        ]


def read_one(path: str, games: Collection[str], name: str | None) -> Entry | str | None:
    try:
        if game_of(text := open_text(path)).name not in games:
            return None
        game, save = checked(text)
    except UnusableSave as error:
        return str(error)
    outing = STUDIES[game.name].outing(save.steps, name, game.summary(save.state))
    return outing and Entry(path, os.path.getmtime(path), game.name, outing)
