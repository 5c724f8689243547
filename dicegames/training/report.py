"""`stats` in words, and as CSV."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from dicegames.engine.text import listed, printable
from dicegames.render.blocks import Block, Commands, Heading, Table
from dicegames.render.data import csv_rows
from dicegames.render.words import command_line, counted, when
from dicegames.training import summary
from dicegames.training.reading import PlayedGame
from dicegames.training.summary import LEVEL_NAMES, MIN_DECISIONS, MIN_GAMES, GameSummary
from dicegames.training.trainer import Trainer

HABITS_SHOWN = 3
RECENT_SHOWN = 5
SUMMARY_COLUMNS = ("opponent", "won", "rounds", "net", "decisions", "own_errors", "luck")

AnyTrainer = Trainer[Any, Any]


def games_csv(played: Sequence[PlayedGame]) -> str:
    rows = []
    for each in played:
        cells = [getattr(each.summary, column) for column in SUMMARY_COLUMNS]
        rows.append([printable(each.file), when(each.played), each.game, *cells])
    return csv_rows(("file", "played", "game", *SUMMARY_COLUMNS), rows)


def short_report(
    trainer: AnyTrainer, games: Sequence[GameSummary], program: str
) -> Iterator[Block]:
    """One screen: the record, the level, the costliest habits and what to do next."""
    yield Heading(trainer.title)
    yield trainer.record(games)
    yield level_sentences(trainer, games)
    usual = summary.in_usual_setting(games)
    yield from habits(trainer, usual, is_all=len(usual) == len(summary.reviewed(games)))
    yield Heading("What to do next")
    yield from rule_to_learn(trainer, usual)
    yield Commands(
        "", [("To drill your mistakes:", command_line([program, "practice", trainer.name]))]
    )


def level_sentences(trainer: AnyTrainer, games: Sequence[GameSummary]) -> str:
    decisions = sum(game.decisions for game in games)
    if decisions < MIN_DECISIONS:
        needed = f"It takes {MIN_DECISIONS} choices, and you have made {decisions}."
        return f"Level: not known yet. {needed}"
    level = summary.level_of(summary.loss_per_decision(games), trainer.levels())
    sentences = f"Level: {level}. The levels are {listed(list(reversed(LEVEL_NAMES)))}."
    trend = summary.trend_of(games)
    if not trend:
        return sentences
    if not trend.is_clear:
        return f"{sentences} You play about as well as you used to."
    change = "better" if trend.later < trend.earlier else "worse"
    return f"{sentences} You play {change} than you used to."


def habits(trainer: AnyTrainer, games: Sequence[GameSummary], is_all: bool) -> Iterator[Block]:
    """The costliest kinds of mistake in games of one setting, which is named unless it `is_all`."""
    groups = summary.grouped_mistakes(games, lambda mistake: mistake.habit)
    if not groups:
        if games:
            yield f"You have made no mistakes in {games[0].setting}."
        return
    yield Heading("Your costliest habits" + ("" if is_all else f", in {games[0].setting}"))
    for number, mistakes in enumerate(groups[:HABITS_SHOWN], 1):
        worst = max(mistakes, key=lambda mistake: mistake.cost)
        times = "once," if len(mistakes) == 1 else f"{len(mistakes):,} times, each"
        cost = trainer.habit_cost(summary.total_cost(mistakes) / len(mistakes))
        yield f"{number}. You {worst.habit}: {times} {cost}. {trainer.example(worst.puzzle)}"


def rule_to_learn(trainer: AnyTrainer, games: Sequence[GameSummary]) -> Iterator[str]:
    """The one rule that would have saved the player most, if any would have helped."""
    rule_for = cache(trainer.rule)
    groups = summary.grouped_mistakes(games, lambda mistake: rule_for(mistake.puzzle))
    total = sum(len(mistakes) for mistakes in groups)
    for mistakes in groups:
        if rule := rule_for(mistakes[0].puzzle):
            saved = (
                "your mistake" if total == 1 else f"{len(mistakes):,} of your {total:,} mistakes"
            )
            yield f"Remember: {rule}. That would have saved you from {saved}."
            return


def detailed_report(
    trainer: AnyTrainer, played: Sequence[PlayedGame], program: str
) -> Iterator[Block]:
    """What `--details` adds to the short report."""
    games = [each.summary for each in played]
    yield from trainer.details(games)
    rows = [
        (level.name, trainer.amount(level.most_lost), level.meaning) for level in trainer.levels()
    ]
    rows.append((LEVEL_NAMES[-1], "more", ""))
    header = "Level", "Loses up to", "Which is"
    yield Table("The levels, by what an average choice loses", header, rows, words=(0, 2))
    loss, choices = summary.loss_per_decision(games), sum(game.decisions for game in games)
    yield f"Your average choice loses {trainer.amount(loss)}, over {counted(choices, 'choice')}."
    if trend := summary.trend_of(games):
        earlier, later = trainer.amount(trend.earlier), trainer.amount(trend.later)
        yield f"It lost {earlier} in the earlier half of your games, and {later} in the later half."
    else:
        yield f"It takes {MIN_GAMES} games to tell whether you are getting better."
    newest_first = reversed(played[-RECENT_SHOWN:])
    yield Commands("Recent games", [recent_game(each, program) for each in newest_first])


def recent_game(played: PlayedGame, program: str) -> tuple[str, str]:
    """A line about a game, and the command that goes over it."""
    game = played.summary
    line = f"{when(played.played)}  {game.description}"
    if not game.decisions:
        return f"{line}:", command_line([program, "replay", played.file])
    seat = ["--seat", str(game.seat + 1)] if game.seat else []
    mistakes = counted(len(game.mistakes), "mistake")
    return f"{line}, with {mistakes}:", command_line([program, "review", played.file, *seat])
