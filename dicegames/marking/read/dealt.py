"""Reading games whose rolls are known, because the marker *dealt* (chose) every random number.

A *draw* is one random number that the student's program took, for a roll or for a *toss* to settle
who starts. A game's *opening* is the output before its first roll. A *template* is a line without
its numbers, such as "rolled a #", and a *field* is the place of one number in a template.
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
from dicegames.marking.read.printed import follows_word_a, is_called_a_roll, is_counter, shows_rolls
from dicegames.marking.read.screen import RunScreen, screen_of
from dicegames.marking.run.plan import FRACTION, Die, Draw, Run

MIN_FACES_OF_A_ROLL_FIELD = 3  # A field with fewer different values isn't taken to show rolls.


class RollGroup(NamedTuple):
    """Rolls with no output between them, so the output after the last must show them all.

    Most programs print each roll at once. Some print a whole turn at its end.
    """

    game: GameRun
    rolls: Sequence[SeenRoll]
    text: str  # This is the output that follows, with "#" for each number.

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(roll.face for roll in self.rolls)

    @property
    def last(self) -> SeenRoll:
        return self.rolls[-1]


class DealtGames(NamedTuple):
    """A program's games, and how well their output shows the dice that were dealt."""

    games: list[GameRun]
    shows_digits: bool  # True if every face from 2 to 6 is printed as a number.
    hidden: list[SeenRoll]  # Nothing in the output tells of these rolls.
    # Each entry is a game, a roll that is printed again, and the line that repeats the roll.
    repeated: list[tuple[GameRun, SeenRoll, int]]
    strays: list[tuple[GameRun, int]]  # These lines look like rolls, but show none that was dealt.


def read_dealt(runs: Sequence[Run], die: Die) -> DealtGames:
    """Return the games of these runs, with a roll for each draw of the die."""
    screens = [screen_of(run, die) for run in runs]
    reader = reader_for(screens)
    games: list[GameRun] = []
    groups: list[RollGroup] = []
    for run, screen in zip(runs, screens, strict=True):
        rolls = rolls_on(screen, die, reader)
        add_tosses(rolls, run, die)
        game = game_of(run, screen, rolls)
        games.append(game._replace(may_have_tossed=drew_before_rolling(run, die)))
        groups += roll_groups_of(games[-1], screen)
    unprinted = []
    for group in groups:
        found_all = locate_faces(group)
        if not found_all:
            unprinted.append(group)
    shows_digits = all(shows_scoring_faces(group) for group in unprinted)
    hidden = hidden_rolls(unprinted, groups, shows_digits)
    strays = list(stray_rolls(games, groups))
    return DealtGames(games, shows_digits, hidden, list(repeated_rolls(groups)), strays)


def rolls_on(screen: RunScreen, die: Die, reader: LineReader) -> list[SeenRoll]:
    """Return a game's opening and then its rolls, from output that is split at each roll's draw."""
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
    """Record each draw that isn't a roll as a toss, 0 or 1, in the latest roll or the opening."""
    rolled = 0
    for draw in run.draws:
        if die.is_rolled_by(draw.site, draw.sides):
            rolled += 1
        else:
            # A draw from `random()` has `FRACTION` for its sides, and a value from 0 to 5.
            value_count = SIDES if draw.sides == FRACTION else draw.sides
            rolls[rolled].toss = 0 if draw.value < value_count / 2 else 1


def drew_before_rolling(run: Run, die: Die) -> bool:
    """Return whether a run may have tossed for who starts, because it didn't begin with a roll."""
    draws = [draw for draw in run.draws if draw.sides != 1]  # One value leaves nothing to chance.
    return not draws or not die.is_rolled_by(draws[0].site, draws[0].sides)


def roll_groups_of(game: GameRun, screen: RunScreen) -> Iterator[RollGroup]:
    """Yield a game's rolls in groups, leaving out the last group if an error cut the game short."""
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


def locate_faces(group: RollGroup) -> bool:
    """Give each roll of a group the line that shows its face. Return whether all were found.

    The faces are looked for in order, among the numbers that follow the group.
    """
    numbers = iter(group.last.numbers)
    for roll in group.rolls:
        number = next((each for each in numbers if each.value == roll.face), None)
        if number is None:
            return False
        roll.line, roll.template = number.line, number.field.template
    return True


def shows_scoring_faces(group: RollGroup) -> bool:
    """Return whether all of a group's faces were found as numbers, apart from any 1."""
    return all(roll.template for roll in group.rolls if roll.face != PIG_OUT)


def hidden_rolls(
    unprinted: Sequence[RollGroup], groups: Sequence[RollGroup], shows_digits: bool
) -> list[SeenRoll]:
    """Return the first roll of each `unprinted` group that the output doesn't show in any way.

    An `unprinted` group has a face that wasn't found as a number. The face may still be shown as a
    picture or a word. So a group counts as shown if it has a text of its own: "vier" shows a 4 if
    that text is printed after 4s and after no other face.
    """
    faces_by_text = defaultdict(set)
    for group in groups:
        faces_by_text[group.text].add(group.faces)
    lines_for_1s = templates_only_after_1s(groups)
    hidden = []
    for group in unprinted:
        has_own_text = len(faces_by_text[group.text]) == 1
        if shows_scoring_faces(group):  # Then only a 1 is missing.
            has_line_for_1 = any(remark.template in lines_for_1s for remark in group.last.remarks)
            # If 2 to 6 print "rolled #", even a silent 1 has its own text, so that proves nothing.
            is_shown = has_line_for_1 or (has_own_text and not shows_digits)
        else:
            is_shown = has_own_text
        if not is_shown:
            hidden.append(next(roll for roll in group.rolls if not roll.template))
    return hidden


def templates_only_after_1s(groups: Sequence[RollGroup]) -> set[Template]:
    """Return the lines, such as "Pigged out!", that follow a 1 and never any other face."""
    after_1s: set[Template] = set()
    after_others: set[Template] = set()
    for group in groups:
        found = after_1s if PIG_OUT in group.faces else after_others
        found.update(remark.template for remark in group.last.remarks)
    return after_1s - after_others


def repeated_rolls(groups: Sequence[RollGroup]) -> Iterator[tuple[GameRun, SeenRoll, int]]:
    """Yield the game, the roll and the line wherever more rolls are printed than were drawn."""
    fields = fields_of_rolls(groups)
    for group in groups:
        counts = Counter[Field]()
        for number in group.last.numbers:
            if number.field in fields:
                counts[number.field] += 1
                if counts[number.field] > len(group.rolls):
                    yield group.game, group.last, number.line
                    break


def fields_of_rolls(groups: Sequence[RollGroup]) -> set[Field]:
    """Return the fields that only ever show a face that was just rolled."""
    values = defaultdict(set)
    others = set()  # These fields have shown something else.
    for group in groups:
        faces = group.faces
        for number in group.last.numbers:
            values[number.field].add(number.value)
            if number.value not in faces:
                others.add(number.field)
    return {field for field in values if len(values[field]) >= MIN_FACES_OF_A_ROLL_FIELD} - others


def stray_rolls(
    games: Sequence[GameRun], groups: Sequence[RollGroup]
) -> Iterator[tuple[GameRun, int]]:
    """Yield the game and the line of each number that looks like a roll, but fits no draw.

    A number in the opening counts only if its line is worded like a real roll's, because a line
    such as "Ann throws a 4 to start" may be a toss.
    """
    lines_of_rolls = {roll.template for game in games for roll in game.rolls}
    fields = fields_like_rolls(games, lines_of_rolls)
    for group in groups:
        for number in group.last.numbers:
            if number.field in fields and number.value not in group.faces:
                yield group.game, number.line
    for game in games:
        for number in game.opening.numbers:
            if number.field in fields and number.field.template in lines_of_rolls:
                yield game, number.line


def fields_like_rolls(games: Sequence[GameRun], lines_of_rolls: set[Template | None]) -> set[Field]:
    """Return the fields worded like "rolled 4" or "a 4", or in a template that shows real rolls.

    A field is left out if it counts 1, 2, 3, or if `shows_rolls` finds that it is no roll, as in
    "Turn score: 4". With `counters` empty, the 5 in "Roll 3: 5" isn't assumed to be a roll.
    """
    values = defaultdict(list)
    for game in games:
        for roll in (game.opening, *game.rolls):
            for number in roll.numbers:
                values[number.field].append(number.value)
    return {
        field
        for field, shown in values.items()
        if field.template in lines_of_rolls or is_called_a_roll(field) or follows_word_a(field)
        if len(set(shown)) >= MIN_FACES_OF_A_ROLL_FIELD and not is_counter(shown)
        if shows_rolls(field, shown, counters=set())
    }


def numbers_after_draws(runs: Sequence[Run], die: Die) -> Iterator[tuple[Draw, set[int]]]:
    """Yield each roll's draw in the error-free runs, with the numbers printed before the next."""
    screens = [screen_of(run, die) for run in runs if run.ended_normally]
    reader = reader_for(screens)
    for screen in screens:
        for draw, pieces in zip(screen.draws, screen.parts[1:], strict=True):
            lines = [reader.read(piece.text) for piece in pieces]
            yield draw, {value for line in lines if line for value in line.values}
