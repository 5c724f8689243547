"""`stats` in words, and as CSV."""

from collections.abc import Iterator, Sequence
from functools import cache

from dicegames.engine.text import listed, printable
from dicegames.render.blocks import Block, Commands, Heading, Table
from dicegames.render.data import csv_rows
from dicegames.render.words import command_line, counted, when
from dicegames.training import summary
from dicegames.training.reading import TRAINERS, PlayedGame, summaries_of
from dicegames.training.summary import LEVEL_NAMES, MIN_DECISIONS, MIN_GAMES, GameSummary
from dicegames.training.trainer import AnyTrainer

HABITS_SHOWN = 3
RECENT_SHOWN = 5
SUMMARY_COLUMNS = ("opponent", "won", "rounds", "net", "decisions", "own_errors", "luck")


def games_csv(played: Sequence[PlayedGame]) -> str:
    """Return CSV with a row for each saved game."""
    rows = []
    for each in played:
        cells = [getattr(each.summary, column) for column in SUMMARY_COLUMNS]
        rows.append([printable(each.file), when(each.played), each.game, *cells])
    return csv_rows(("file", "played", "game", *SUMMARY_COLUMNS), rows)


def one_screen_report(played: Sequence[PlayedGame], program: str) -> Iterator[Block]:
    """Yield as much of `stats` as fits a terminal. Pig and poker share the room for habits."""
    trainers = [trainer for game, trainer in TRAINERS.items() if summaries_of(game, played)]
    for trainer in trainers:
        games = summaries_of(trainer.name, played)
        usual = summary.in_usual_setting(games)
        yield Heading(f"Your record in {trainer.title}")
        level = level_sentences(trainer, games, lists_levels=False)
        yield f"{trainer.describe_record(games)} {level}"
        yield from habits(trainer, usual, most=HABITS_SHOWN // len(trainers))
        yield from rule_to_learn(trainer, usual)
    commands = [("To see more:", command_line([program, "stats", "--details"]))]
    if any(each.summary.mistakes for each in played):
        commands.insert(0, ("To drill your mistakes:", command_line([program, "practice"])))
    yield Commands(title="", lines=commands)


def stats_report(
    played: Sequence[PlayedGame], program: str, details: bool, headlines_last: bool
) -> Iterator[Block]:
    """Yield the text of `stats`, with a part for each game that has been played.

    `program` is what the user types to start dicegames. `headlines_last` puts every game's record
    and level at the end, where they stay in view after a terminal has scrolled.
    """
    closing: list[Block] = []
    for game, trainer in TRAINERS.items():
        games = summaries_of(game, played)
        if not games:
            continue
        record = [trainer.describe_record(games), level_sentences(trainer, games)]
        if headlines_last:
            closing += [Heading(f"Your record in {trainer.title}"), *record]
            yield from advice(trainer, games, program, where=f" in {trainer.title}")
        else:
            yield Heading(trainer.title)
            yield from record
            yield from advice(trainer, games, program, where="")
        if details:
            of_game = [each for each in played if each.game == game]
            yield from detailed_report(trainer, of_game, program)
    if not details:
        yield "Add --details to see more."
    yield from closing


def advice(
    trainer: AnyTrainer, games: Sequence[GameSummary], program: str, where: str
) -> Iterator[Block]:
    """Yield the costliest habits and what to do next. `where`, such as " in Pig", ends headings."""
    usual = summary.in_usual_setting(games)  # the games with the rules or pays most played
    has_other_settings = len(usual) < len(summary.reviewed(games))
    setting = f", in {usual[0].setting}" if has_other_settings else ""
    if any(game.mistakes for game in usual):
        yield Heading(f"Your costliest habits{where}{setting}")
    yield from habits(trainer, usual, most=HABITS_SHOWN)
    if any(game.mistakes for game in games):
        yield Heading(f"What to do next{where}")
        yield from rule_to_learn(trainer, usual)
        practice = command_line([program, "practice", trainer.name])
        yield Commands(title="", lines=[("To drill your mistakes:", practice)])


def level_sentences(
    trainer: AnyTrainer, games: Sequence[GameSummary], lists_levels: bool = True
) -> str:
    """Return the player's level and, given enough games, whether they are getting better."""
    decisions = sum(game.decisions for game in games)
    if decisions < MIN_DECISIONS:
        needed = f"It takes {MIN_DECISIONS} choices, and you have made {decisions}."
        return f"Level: not known yet. {needed}"
    level = summary.level_of(summary.loss_per_decision(games), trainer.levels())
    sentences = f"Level: {level}."
    if lists_levels:
        sentences += f" The levels are {listed(list(reversed(LEVEL_NAMES)))}."
    trend = summary.trend_of(games)
    if not trend:
        return sentences
    if not trend.is_clear:
        return f"{sentences} You play about as well as you used to."
    change = "better" if trend.later < trend.earlier else "worse"
    return f"{sentences} You play {change} than you used to."


def habits(trainer: AnyTrainer, games: Sequence[GameSummary], most: int) -> Iterator[str]:
    """Yield the costliest kinds of mistake in these games, which share their rules or pays."""
    groups = summary.grouped_mistakes(games, key=lambda mistake: mistake.habit)
    if not groups:
        if games:
            yield f"You have made no mistakes in {games[0].setting}."
        return
    for number, mistakes in enumerate(groups[:most], 1):
        worst = max(mistakes, key=lambda mistake: mistake.cost)
        times = "once," if len(mistakes) == 1 else f"{len(mistakes):,} times, each"
        cost = trainer.describe_cost(summary.total_cost(mistakes) / len(mistakes))
        label = f"{number}. You" if most > 1 else "Your costliest habit is that you"
        yield f"{label} {worst.habit}: {times} {cost}. {trainer.example(worst.puzzle)}"


def rule_to_learn(trainer: AnyTrainer, games: Sequence[GameSummary]) -> Iterator[str]:
    """Yield the one rule that would have saved the player most, if any would have helped."""
    rule_for = cache(trainer.rule_for)
    groups = summary.grouped_mistakes(games, key=lambda mistake: rule_for(mistake.puzzle))
    total = sum(len(mistakes) for mistakes in groups)
    for mistakes in groups:
        rule = rule_for(mistakes[0].puzzle)
        if rule:  # one group may hold the mistakes that no rule covers
            if total == 1:
                saved = "your mistake"
            else:
                saved = f"{len(mistakes):,} of your {total:,} mistakes"
            yield f"Remember: {rule}. That would have saved you from {saved}."
            return


def detailed_report(
    trainer: AnyTrainer, played: Sequence[PlayedGame], program: str
) -> Iterator[Block]:
    """Yield what `--details` adds to the short report."""
    games = [each.summary for each in played]
    yield from trainer.details(games)
    yield levels_table(trainer)
    yield from loss_sentences(trainer, games)
    newest_first = reversed(played[-RECENT_SHOWN:])
    yield Commands("Recent games", [recent_game(each, program) for each in newest_first])


def levels_table(trainer: AnyTrainer) -> Table:
    """Return a table of the most that a player of each level loses per decision."""
    rows = []
    for level in trainer.levels():
        rows.append((level.name, trainer.format_loss(level.most_lost), level.meaning))
    rows.append((LEVEL_NAMES[-1], "more", ""))
    header = ("Level", "Loses up to", "Which is")
    # Columns 0 and 2 hold words and not numbers, so they are aligned left.
    return Table("The levels, by what an average choice loses", header, rows, words=(0, 2))


def loss_sentences(trainer: AnyTrainer, games: Sequence[GameSummary]) -> Iterator[str]:
    """Yield what the player loses per decision: in all, and in each half of their games."""
    loss = trainer.format_loss(summary.loss_per_decision(games))
    choices = counted(sum(game.decisions for game in games), "choice")
    yield f"Your average choice loses {loss}, over {choices}."
    trend = summary.trend_of(games)
    if trend:
        earlier = trainer.format_loss(trend.earlier)
        later = trainer.format_loss(trend.later)
        yield f"It lost {earlier} in the earlier half of your games, and {later} in the later half."
    else:
        yield f"It takes {MIN_GAMES} games to tell whether you are getting better."


def recent_game(played: PlayedGame, program: str) -> tuple[str, str]:
    """Return a line about a game, and its `review` command, or `replay` if no choice was judged."""
    game = played.summary
    line = f"{when(played.played)}  {game.description}"
    if not game.decisions:
        return f"{line}:", command_line([program, "replay", played.file])
    seat = ["--seat", str(game.seat + 1)] if game.seat else []
    mistakes = counted(len(game.mistakes), "mistake")
    return f"{line}, with {mistakes}:", command_line([program, "review", played.file, *seat])
