"""Reading games whose rolls are known, because we dealt them.

A *draw* is one random number that the program took.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicegames.engine.dice import SIDES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.observations import NO_FACE, Field, GameRun, SeenRoll, Template
from dicegames.marking.read.games import add_piece, game_of, reader_for
from dicegames.marking.read.lines import LineReader
from dicegames.marking.read.printed import follows_a, is_called_a_roll, is_counter, shows_rolls
from dicegames.marking.read.screen import RunScreen, screen_of
from dicegames.marking.run.plan import FRACTION, Die, Draw, Run

MIN_FACES_OF_A_ROLL_FIELD = 3


class RollGroup(NamedTuple):
    """Rolls with no output between them, so that what follows the last must show them all.

    Most programs print each roll at once. Some print a whole turn at its end.
    """

    game: GameRun
    rolls: Sequence[SeenRoll]
    text: str  # This is the output that follows, with every number masked.

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(roll.face for roll in self.rolls)

    @property
    def last(self) -> SeenRoll:
        return self.rolls[-1]


class DealtGames(NamedTuple):
    """A program's games, and how well their output shows the dice that were dealt."""

    games: list[GameRun]
    shows_digits: bool  # Every face from 2 to 6 is printed as a number.
    hidden: list[SeenRoll]  # Nothing in the output tells of these rolls.
    # These rolls are printed again, at the line that is given.
    repeated: list[tuple[GameRun, SeenRoll, int]]
    strays: list[tuple[GameRun, int]]  # These lines look like rolls, but show none that was dealt.


def read_dealt(runs: Sequence[Run], die: Die) -> DealtGames:
    """Return the games of these runs, with a roll for each draw of the die."""
    screens = [screen_of(run, die) for run in runs]
    reader = reader_for(screens)
    games: list[GameRun] = []
    batches: list[RollGroup] = []
    for run, screen in zip(runs, screens, strict=True):
        rolls = rolls_on(screen, die, reader)
        add_tosses(rolls, run, die)
        game = game_of(run, screen, rolls)
        games.append(game._replace(has_tossed=drew_before_rolling(run, die)))
        batches += batches_of(games[-1], screen)
    unprinted = []
    for batch in batches:
        found_all = locate_faces(batch)
        if not found_all:
            unprinted.append(batch)
    shows_digits = all(shows_scoring_faces(batch) for batch in unprinted)
    hidden = hidden_rolls(unprinted, batches, shows_digits)
    strays = list(stray_rolls(games, batches))
    return DealtGames(games, shows_digits, hidden, list(repeated_rolls(batches)), strays)


def rolls_on(screen: RunScreen, die: Die, reader: LineReader) -> list[SeenRoll]:
    """Return the opening of a screen that is cut at its draws, and then each of its rolls."""
    rolls = [SeenRoll(face=NO_FACE, line=0)]
    for draw in screen.draws:
        face = die.faces[draw.sides][draw.value]
        rolls.append(SeenRoll(face, line=0, was_drawn=True))
    line = 0  # A roll with no output of its own is placed at the last line printed.
    for roll, pieces in zip(rolls, screen.parts, strict=True):
        roll.line = pieces[0].line if pieces else line
        for piece in pieces:
            add_piece(roll, piece, reader.read(piece.text))
            line = piece.line
    return rolls


def add_tosses(rolls: Sequence[SeenRoll], run: Run, die: Die) -> None:
    """Give the opening, and each roll, the last draw after it that was no roll, as a 0 or a 1."""
    rolled = 0
    for draw in run.draws:
        if die.is_rolled_by(draw.site, draw.sides):
            rolled += 1
        else:
            value_count = SIDES if draw.sides == FRACTION else draw.sides
            rolls[rolled].toss = 0 if draw.value < value_count / 2 else 1


def drew_before_rolling(run: Run, die: Die) -> bool:
    """Return whether a run's first real draw was anything but a roll, as a toss would be."""
    draws = [draw for draw in run.draws if draw.sides != 1]  # One value leaves nothing to chance.
    return not draws or not die.is_rolled_by(draws[0].site, draws[0].sides)


def batches_of(game: GameRun, screen: RunScreen) -> Iterator[RollGroup]:
    """Yield a game's rolls in batches. Those that an error left with no output are dropped."""
    waiting = []
    for roll, pieces in zip(game.rolls, screen.parts[1:], strict=True):
        waiting.append(roll)
        is_last = roll is game.rolls[-1]
        if is_last and game.ending == "cut":
            return
        if pieces or is_last:
            text = re.sub(r"\d+", "#", "\n".join(piece.text for piece in pieces))
            yield RollGroup(game, waiting, text)
            waiting = []


def locate_faces(batch: RollGroup) -> bool:
    """Give each roll of a batch the line that shows its face. Return whether all were found.

    The faces are looked for in order, among the numbers that follow the batch.
    """
    numbers = iter(batch.last.numbers)
    for roll in batch.rolls:
        number = next((each for each in numbers if each.value == roll.face), None)
        if number is None:
            return False
        roll.line, roll.template = number.line, number.field.template
    return True


def shows_scoring_faces(batch: RollGroup) -> bool:
    """Return whether all of a batch's faces were found as numbers, apart from any 1."""
    return all(roll.template for roll in batch.rolls if roll.face != PIG_OUT)


def hidden_rolls(
    unprinted: Sequence[RollGroup], batches: Sequence[RollGroup], shows_digits: bool
) -> list[SeenRoll]:
    """Return the first roll that nothing tells of, in each of the `unprinted` batches that has one.

    Those batches have a face that wasn't found as a number. But it may be shown as a picture, or
    in words of any language. Then the text that follows it never follows any other faces.
    """
    faces_by_text = defaultdict(set)
    for batch in batches:
        faces_by_text[batch.text].add(batch.faces)
    told_of_1s = templates_only_after_1s(batches)
    hidden = []
    for batch in unprinted:
        has_own_text = len(faces_by_text[batch.text]) == 1
        if shows_scoring_faces(batch):  # Then only a 1 is missing.
            has_line_for_1 = any(remark.template in told_of_1s for remark in batch.last.remarks)
            # Where other faces are digits, the text after a 1 differs just by lacking that line.
            is_told = has_line_for_1 or (has_own_text and not shows_digits)
        else:
            is_told = has_own_text
        if not is_told:
            hidden.append(next(roll for roll in batch.rolls if not roll.template))
    return hidden


def templates_only_after_1s(batches: Sequence[RollGroup]) -> set[Template]:
    """Return the lines, such as "Pigged out!", that follow a 1 and never any other face."""
    after_1s: set[Template] = set()
    after_others: set[Template] = set()
    for batch in batches:
        found = after_1s if PIG_OUT in batch.faces else after_others
        found.update(remark.template for remark in batch.last.remarks)
    return after_1s - after_others


def repeated_rolls(batches: Sequence[RollGroup]) -> Iterator[tuple[GameRun, SeenRoll, int]]:
    """Yield the game, the roll and the line wherever more rolls are printed than were drawn."""
    fields = fields_of_rolls(batches)
    for batch in batches:
        counts = Counter[Field]()
        for number in batch.last.numbers:
            if number.field in fields:
                counts[number.field] += 1
                if counts[number.field] > len(batch.rolls):
                    yield batch.game, batch.last, number.line
                    break


def fields_of_rolls(batches: Sequence[RollGroup]) -> set[Field]:
    """Return the fields that only ever show a face that was just rolled."""
    values = defaultdict(set)
    others = set()  # These fields have shown something else.
    for batch in batches:
        faces = batch.faces
        for number in batch.last.numbers:
            values[number.field].add(number.value)
            if number.value not in faces:
                others.add(number.field)
    return {field for field in values if len(values[field]) >= MIN_FACES_OF_A_ROLL_FIELD} - others


def stray_rolls(
    games: Sequence[GameRun], batches: Sequence[RollGroup]
) -> Iterator[tuple[GameRun, int]]:
    """Yield the game and the line of each number that looks like a roll, but wasn't just dealt.

    Dice that are shown before the first roll, in words of their own, may be a toss.
    """
    lines_of_rolls = {roll.template for game in games for roll in game.rolls}
    fields = fields_like_rolls(games, lines_of_rolls)
    for batch in batches:
        for number in batch.last.numbers:
            if number.field in fields and number.value not in batch.faces:
                yield batch.game, number.line
    for game in games:
        for number in game.opening.numbers:
            if number.field in fields and number.field.template in lines_of_rolls:
                yield game, number.line


def fields_like_rolls(games: Sequence[GameRun], lines_of_rolls: set[Template | None]) -> set[Field]:
    """Return the fields that look like rolls: by their words, or by showing the real rolls too."""
    values = defaultdict(list)
    for game in games:
        for roll in (game.opening, *game.rolls):
            for number in roll.numbers:
                values[number.field].append(number.value)
    return {
        field
        for field, shown in values.items()
        if field.template in lines_of_rolls or is_called_a_roll(field) or follows_a(field)
        if len(set(shown)) >= MIN_FACES_OF_A_ROLL_FIELD and not is_counter(shown)
        if shows_rolls(field, shown, counters=set())
    }


def numbers_after_draws(runs: Sequence[Run], die: Die) -> Iterator[tuple[Draw, set[int]]]:
    """Yield each draw of the die in whole runs, with the numbers printed before the next one."""
    screens = [screen_of(run, die) for run in runs if run.is_whole]
    reader = reader_for(screens)
    for screen in screens:
        for draw, pieces in zip(screen.draws, screen.parts[1:], strict=True):
            lines = [reader.read(piece.text) for piece in pieces]
            yield draw, {value for line in lines if line for value in line.values}
