"""Reading games from text alone: saved transcripts, and programs whose dice can't be followed.

A *screen* is all that one run showed, and a *piece* is a line, or a part of a line. A *template* is
a line without its numbers, such as "rolled a #", and a *field* is the place of one number in a
template. A field's *label* is the meaning that nearby words give to its number, such as a total.
A game's *opening* is a `SeenRoll` with no face, for the output before the first roll.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from dicegames.engine.dice import FACES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.observations import (
    NO_FACE,
    Field,
    GameRun,
    Label,
    Number,
    Remark,
    SeenRoll,
    Template,
)
from dicegames.marking.read import vocabulary
from dicegames.marking.read.games import add_piece, game_of, reader_for
from dicegames.marking.read.lines import Line
from dicegames.marking.read.lists import may_have_lists, with_lists_read
from dicegames.marking.read.screen import Piece, RunScreen, screen_of
from dicegames.marking.run.plan import MAX_TOSS_DRAWS, Run
from dicegames.marking.verdicts import MIN_RUNS_FOR_PROOF

MAX_FAULTY_FACE = 7  # Even a faulty die is unlikely to show more.
MIN_VALUES_OF_A_DIE = 30  # With no words to go by, a field needs this many values to seem a die.
# If over this share of the rolls have their own lines, a list like "3, 5, 1" only repeats them.
MAX_SHARE_SAID_SINGLY = 1 / 4
COMMON_SHARE = 1 / 20  # A face of a die makes up far more than this share of a field's values.
SEVERAL_LINES = 3  # Fewer lines that speak to "you" may be only a greeting and a farewell.
MAX_LINES_TO_A_REPEAT = 3  # A roll is repeated within this many lines, if at all.

Page = list[tuple[Piece, Line | None]]  # Each piece of a screen has its template and numbers.


class FieldValues(NamedTuple):
    """The numbers that were printed in one field."""

    values: list[int]
    lines: set[int]  # The values were shown in these lines.


def printed_games(runs: Sequence[Run]) -> list[GameRun]:
    """Return the games of some runs, with their rolls taken from what they print."""
    screens = [screen_of(run) for run in runs]
    reading = read_printed(screens)
    return [
        game_of(run, screen, rolls)
        for run, screen, rolls in zip(runs, screens, reading, strict=True)
    ]


def readings_of(transcript: RunScreen) -> list[list[SeenRoll]]:
    """Return one or two readings of a transcript. Each is its opening and then its rolls.

    The plain reading takes rolls from lines like "rolled a 3". If there are lists, such as "rolls:
    3, 5, 1", a reading from the lists comes first, unless the lists only repeat the plain lines.
    """
    [plain] = read_printed([with_lists_read(transcript, are_rolls=False)])
    if not may_have_lists(transcript):
        return [plain]
    [listed] = read_printed([with_lists_read(transcript, are_rolls=True)])
    said = [roll for roll in plain if has_own_line(roll)]
    lists_repeat = len(said) > len(listed) * MAX_SHARE_SAID_SINGLY
    return [plain, listed] if lists_repeat else [listed, plain]


def has_own_line(roll: SeenRoll) -> bool:
    """Return whether a roll was read from a line like "rolled a 3", with no other number in it."""
    fields = roll.template.fields if roll.template else []
    return len(fields) == 1 and is_called_a_roll(fields[0])


def read_printed(screens: Sequence[RunScreen]) -> list[list[SeenRoll]]:
    """Return each screen's opening, and then its rolls."""
    reader = reader_for(screens)
    pages = [[(piece, reader.read(piece.text)) for piece in each.pieces] for each in screens]
    shown = values_by_field(pages)
    fields = fields_of_rolls(pages, shown)
    prints_1s = any(PIG_OUT in shown[field].values for field in fields)
    games = [rolls_on(page, fields, prints_1s) for page in pages]
    move_tosses_to_openings(games)
    return games


def rolls_on(page: Page, fields: set[Field], prints_1s: bool) -> list[SeenRoll]:
    """Return a page's opening and rolls. If no 1 is ever printed, "Pigged out" counts as a 1."""
    rolls = [SeenRoll(face=NO_FACE, line=0)]
    for piece, line in page:
        if line and not prints_1s and tells_of_pig_out(line.template):
            rolls.append(SeenRoll(PIG_OUT, piece.line))
        if line is None or fields.isdisjoint(line.template.fields):
            add_piece(rolls[-1], piece, line)
            continue
        for field, value in zip(line.template.fields, line.values, strict=True):
            if field in fields:
                rolls.append(SeenRoll(value, piece.line, line.template))
                rolls[-1].remarks.append(Remark(line.template, piece.line))
            else:
                rolls[-1].numbers.append(Number(field, value, piece.line))
        add_piece(rolls[-1], piece, None)  # With no line, this records only a roll-or-hold answer.
    return rolls


def tells_of_pig_out(template: Template) -> bool:
    """Return whether a line says that a player has pigged out, and not just that one could."""
    is_supposing = not vocabulary.SUPPOSING.isdisjoint(template.words)
    return bool(re.search(vocabulary.PIGGED_OUT, " ".join(template.words))) and not is_supposing


def values_by_field(pages: Sequence[Page]) -> dict[Field, FieldValues]:
    """Return the numbers that were printed in each field on these pages."""
    found: dict[Field, FieldValues] = defaultdict(lambda: FieldValues([], set()))
    for page in pages:
        for piece, line in page:
            if line:
                for field, value in zip(line.template.fields, line.values, strict=True):
                    found[field].values.append(value)
                    found[field].lines.add(piece.line)
    return found


def fields_of_rolls(pages: Sequence[Page], shown: dict[Field, FieldValues]) -> set[Field]:
    """Return the fields that show rolls, going by their words or else by their values."""
    counters = {field for field in shown if is_counter(shown[field].values)}
    candidates = [
        field
        for field in shown
        if field not in counters and not explains_rules(field, shown[field], len(pages))
    ]
    fields = {field for field in candidates if shows_rolls(field, shown[field].values, counters)}
    if not fields:  # Then perhaps the faces are printed with no word beside them.
        bare = [field for field in candidates if is_bare_face(field, shown[field].values)]
        if bare:
            fields = {max(bare, key=lambda field: len(shown[field].values))}
    return fields - repeating_fields(pages, fields)


def is_counter(values: Sequence[int]) -> bool:
    """Return whether the values count up from 0 or 1, perhaps restarting, as in 1, 2, 3, 1, 2."""
    steps = [after - before for before, after in pairwise(values) if after != values[0]]
    return values[0] <= 1 and set(steps) == {1}


def explains_rules(field: Field, shown: FieldValues, runs: int) -> bool:
    """Return whether a number is only wording, as in "if you roll a 1" or "(1) roll (2) hold"."""
    if len(set(shown.values)) > 1:
        return False
    words = field.template.words
    is_supposing = not vocabulary.SUPPOSING.isdisjoint(words)
    is_key = bool(re.search(vocabulary.HOLDING, " ".join(words))) and not follows_word_a(field)
    is_advice = field.before[:2] in (["roll", "a"], ["rolling", "a"]) and bool(field.after)
    # A number that many runs each print once, at the same line, is part of a welcome message.
    is_once_in_each_run = len(shown.lines) == 1 and len(shown.values) == runs
    is_welcome = is_once_in_each_run and runs >= MIN_RUNS_FOR_PROOF
    return is_supposing or is_key or is_advice or (is_welcome and "rolled" not in words)


def shows_rolls(field: Field, values: Sequence[int], counters: set[Field]) -> bool:
    """Return whether a field with these values shows rolls. Fields in `counters` go 1, 2, 3."""
    if field.before[-2:] in (["rolled", "a"], ["rolls", "a"]):
        return True  # These words are so plain that even "rolled a 9" is a roll, of a faulty die.
    if max(values) > MAX_FAULTY_FACE or not any(values):
        return False
    if is_announced_face(field, values) or is_called_a_roll(field):
        return True
    if field.label not in (Label.NONE, Label.PERHAPS_SCORE):
        return False  # The words say that it is something else, as in "Turn score: 4".
    counts_rolls = "rolls" in field.before  # An example is "Number of rolls: 4".
    return follows_roll_number(field, counters) or (behaves_like_a_die(values) and not counts_rolls)


def is_announced_face(field: Field, values: Sequence[int]) -> bool:
    """Return whether a number is a face as in "It's a 4!", and not as in "A 1 ends your turn"."""
    explains_1 = set(values) == {PIG_OUT} and bool(field.after)
    return follows_word_a(field) and field.label is Label.NONE and not explains_1


def follows_roll_number(field: Field, counters: set[Field]) -> bool:
    """Return whether a number comes just after a count of rolls, as the 5 does in "Roll 3: 5"."""
    fields = field.template.fields
    earlier = fields[: fields.index(field)]
    return bool(earlier) and earlier[-1] in counters and is_called_a_roll(earlier[-1])


def follows_word_a(field: Field) -> bool:
    """Return whether the word before a number is "a", as in "a 4"."""
    return bool(field.before) and field.before[-1] == "a"


def is_called_a_roll(field: Field) -> bool:
    """Return whether a number is called a roll, as in "threw a 4" but not "rolled 4 times"."""
    leading = [word for word in field.before if word not in vocabulary.FILLERS]
    follows_rolled = bool(leading) and leading[-1] in vocabulary.ROLLED
    has_unit = bool(field.after) and field.after[0] in vocabulary.UNITS
    is_a_count = has_unit or re.match(vocabulary.COUNTED, " ".join(field.after))
    is_called = follows_rolled or "rolled" in field.after[:2]
    return is_called and not is_a_count


def behaves_like_a_die(values: Sequence[int]) -> bool:
    """Return whether there are many values, and at least five faces are common among them."""
    common = [count for count in Counter(values).values() if count > len(values) * COMMON_SHARE]
    return len(values) >= MIN_VALUES_OF_A_DIE and len(common) >= len(FACES) - 1


def is_bare_face(field: Field, values: Sequence[int]) -> bool:
    """Return whether a field only shows 1 to 6, with no label and no words after it."""
    return set(values) <= set(FACES) and field.label is Label.NONE and not field.after


def repeating_fields(pages: Sequence[Page], fields: set[Field]) -> set[Field]:
    """Return the fields that only repeat another's roll, as "Adding 4" does after "Rolled 4"."""
    fresh: set[Field] = set()  # These fields have shown a new roll at least once.
    for page in pages:
        numbers = [
            Number(field, value, piece.line)
            for piece, line in page
            if line
            for field, value in zip(line.template.fields, line.values, strict=True)
            if field in fields
        ]
        if numbers:
            fresh.add(numbers[0].field)
        for last, number in pairwise(numbers):
            is_near = number.line - last.line <= MAX_LINES_TO_A_REPEAT
            if number.field is last.field or number.value != last.value or not is_near:
                fresh.add(number.field)
    return fields - fresh


def move_tosses_to_openings(games: Sequence[list[SeenRoll]]) -> None:
    """Move each game's toss, the rolls that only settle who starts, into the game's opening."""
    # A toss takes at most `MAX_TOSS_DRAWS` rolls. A short game has too few others to compare with.
    long_games = [rolls for rolls in games if len(rolls) > 2 * MAX_TOSS_DRAWS]
    later = {
        remark.template
        for rolls in long_games
        for roll in rolls[MAX_TOSS_DRAWS:]
        for remark in roll.remarks
    }
    for rolls in long_games:
        tossed = length_of_toss(rolls, later, has_many_games=len(long_games) >= MIN_RUNS_FOR_PROOF)
        rolls[0].remarks += [remark for roll in rolls[1 : tossed + 1] for remark in roll.remarks]
        del rolls[1 : tossed + 1]


def length_of_toss(rolls: Sequence[SeenRoll], later: set[Template], has_many_games: bool) -> int:
    """Return how many rolls after the opening only settle who starts.

    `later` holds the templates that come up later in games. The toss lasts until a line like "Ann
    goes first" that isn't in `later`. Given many games, the toss also takes in each following roll
    whose own template isn't in `later`.
    """
    tossed = 0
    for count, roll in enumerate(rolls[1:MAX_TOSS_DRAWS], 1):
        only_here = {remark.template for remark in roll.remarks} - later
        says_who_starts = any(vocabulary.STARTING & set(each.words) for each in only_here)
        is_set_apart = has_many_games and roll.template in only_here
        if says_who_starts or (is_set_apart and count == tossed + 1):
            tossed = count
    return tossed


def has_word_for_each_roll(game: GameRun) -> bool:
    """Return whether every roll was read from a line with words, and not from a bare number."""
    templates = [roll.template for roll in game.rolls if roll.template]
    return all(any(word.isalpha() for word in template.words) for template in templates)


def may_ask_a_person(lines: Sequence[str]) -> bool:
    """Return whether several lines ask something, or speak to "you"."""
    addressing = [line for line in lines if re.search(r"(?i)\?|\byou", line)]
    return len(addressing) >= SEVERAL_LINES
