"""A line of output as a template and its numbers.

A *template* is a line's words, with "#" for each number and "." for the end of each clause. A
*field* is the place of one number in a template. A field's *label* is the meaning that the nearby
words give to the number. A *seat* is a player's place in the game, such as the 1 in "Player 1".

>>> reader = LineReader(sample=[])
>>> line = reader.read("Turn score: 12, new total: 40")
>>> line.template.words
('turn', 'score', '#', '.', 'new', 'total', '#')
>>> [field.label.name for field in line.template.fields], line.values
(['TURN_SCORE', 'TOTAL'], [12, 40])
>>> reader.read("Turn score: 0, new total: 28").template is line.template
True
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from dicegames.marking.observations import (
    ANY_PLAYER,
    COMPUTER,
    PERSON,
    SPEAKER,
    Field,
    Label,
    Names,
    ResultClause,
    Template,
)
from dicegames.marking.read import vocabulary

MAX_CHARACTERS_READ = 1000  # The rest of a longer line is ignored.
MAX_DIGITS = 9  # A longer number is taken for a word.
NEAR_WORDS = 3  # This many words after a number may help to label the number.
PICTURE = "[\u2600-\u27bf\U0001f300-\U0001faff]"
# This sign joins a word and a seat's number into one name, as in "player§1".
SEAT_SIGN = "§"
TOKEN = re.compile(rf"\d+\.\d+|\d+%|\d+|[^\W\d]+(?:{SEAT_SIGN}\d)?|[.!?,;|()]|{PICTURE}")
REPEATED_PICTURE = re.compile(rf"({PICTURE})\1+")
WHOLE_FLOAT = re.compile(r"(?<=\d)\.0\b")
CLAUSE_ENDS = re.compile(r"[.!?,;|()]( [.!?,;|()])*")
SPELT_FACE = re.compile(rf"\b(an?|rolled|rolls|threw)\W+({'|'.join(vocabulary.FACE_NAMES)})\b")
# A picture of a die, with any digit that says the same again, as in "⚃ (4)".
DIE_PICTURE = re.compile(r"([⚀-⚅])(?:\W{0,3}[1-6]\b)?")
# A capital A is a name, as in "Player A", unless a face follows, as in "A 4 was rolled".
PLAYER_A = re.compile(rf"\bA\b(?!\W{{1,3}}(?i:[1-6]|{'|'.join(vocabulary.FACE_NAMES)})\b)")
# A word and the number after it, as in "player 1", "player #1" or "p1".
NUMBERED_WORD = re.compile(r"(?<![^\W\d])([^\W\d]+)(?: #?|[.#-]?)(\d{1,9})(?!\d)")


class Line(NamedTuple):
    template: Template
    values: Sequence[int]  # There is one for each of the template's fields.


class LineReader:
    """Reads one program's lines. Lines that differ only in their numbers share one `Template`."""

    def __init__(self, sample: Iterable[str]) -> None:
        """The sample of lines shows which words, like `Player`, take a seat's number."""
        self.seat_words = seat_words_in(sample)
        self.templates: dict[tuple[str, ...], Template] = {}
        self.lines: dict[str, Line | None] = {}  # Most lines are printed many times.

    def read(self, text: str) -> Line | None:
        """Return a line's template and numbers, or None if it is blank."""
        if text not in self.lines:
            self.lines[text] = self.parse(text) if text.strip() else None
        return self.lines[text]

    def parse(self, text: str) -> Line:
        """Return the template and the numbers of a line that isn't blank."""
        text = NUMBERED_WORD.sub(self.joined_if_a_name, with_digits(text))
        tokens = TOKEN.findall(text)
        values = [int(token) for token in tokens if is_number(token)]
        masked = " ".join("#" if is_number(token) else token for token in tokens)
        words = CLAUSE_ENDS.sub(".", masked).strip(". ").split()
        if not re.search(r"\w", masked):  # A line with no words is known by its first symbol.
            symbol = re.search(r"[^\w\s#.,]", text)
            if symbol:
                words.insert(0, symbol[0])
        key = tuple(words)
        if key not in self.templates:
            self.templates[key] = template_of(key)
        return Line(self.templates[key], values)

    def joined_if_a_name(self, found: re.Match[str]) -> str:
        """Return "player 1" as the one word "player§1", and any other word and number unchanged."""
        word, number = found.groups()
        return f"{word}{SEAT_SIGN}{number}" if word in self.seat_words else found[0]


def with_digits(text: str) -> str:
    """Return a line in lower case, with "a four", "⚃" and "4.0" all written with the digit 4."""
    # The name "A" is written "a_", to tell it from the word "a" once the line is in lower case.
    text = PLAYER_A.sub("a_", text[:MAX_CHARACTERS_READ]).lower()
    text = text.replace("player number ", "player ")
    text = SPELT_FACE.sub(lambda found: f"{found[1]} {vocabulary.FACE_NAMES[found[2]]}", text)
    if not text.isascii():
        text = DIE_PICTURE.sub(lambda found: f" die {ord(found[1]) - ord('⚀') + 1} ", text)
        text = REPEATED_PICTURE.sub(r"\1", text.replace("🎲", " die "))
    return WHOLE_FLOAT.sub("", text)


def is_number(token: str) -> bool:
    return token.isdecimal() and len(token) <= MAX_DIGITS


def seat_words_in(lines: Iterable[str]) -> set[str]:
    """Return the words that, like `Player`, are only ever followed by the number of a seat."""
    following = defaultdict(set)
    for word, number in NUMBERED_WORD.findall("\n".join(lines).lower()):
        following[word].add(int(number))
    seat_words = {word for word, numbers in following.items() if numbers in ({1, 2}, {0, 1})}
    if following["player"] <= {1, 2}:
        seat_words.add("player")
    return seat_words - vocabulary.NEVER_BEFORE_A_SEAT


def template_of(words: tuple[str, ...]) -> Template:
    """Return the template with these words, in which "#" is a number and "." ends a clause."""
    text = " ".join(words)
    template = Template(words, names_in(words), results_in(text))
    parts = text.split("#")
    are_names_unclear = names_follow_numbers(parts)
    for index in range(len(parts) - 1):
        is_last = index == len(parts) - 2
        before = words_before(parts[index], follows_number=index > 0)
        after = words_after(parts[index + 1], leads_to_number=not is_last)
        label = label_in(template, before, after)
        names = frozenset() if are_names_unclear else names_in(before)
        template.fields.append(Field(template, before, after, label, names))
    return template


def names_follow_numbers(parts: Sequence[str]) -> bool:
    """Return whether a line seems to put each name after its number, as in "2 (you), 23 (Bob)".

    `parts` are the texts around the numbers. The clue is a new name just after the last number.
    """
    *earlier, last = parts
    following = last.replace(".", " ").split()[:NEAR_WORDS]
    new_names = names_in(following) - names_in(" ".join(earlier).split())
    return len(earlier) > 1 and bool(new_names)


def words_before(text: str, follows_number: bool) -> list[str]:
    """Return the words that lead up to a number, from the text since the number before it."""
    clauses = [clause.split() for clause in text.split(".")]
    words = clauses[-1]
    if len(clauses) > 1 and set(words) <= vocabulary.FILLERS:  # An example is "Rolling... a 4".
        return clauses[-2] + words
    shares_clause = follows_number and len(clauses) == 1
    if shares_clause and len(words) > 1 and words[0] in vocabulary.UNITS:
        return words[1:]  # In "12 points total 40", the word "points" belongs to the 12.
    return words


def words_after(text: str, leads_to_number: bool) -> list[str]:
    """Return the words that describe a number, from the text that follows it."""
    words = text.partition(".")[0].split()
    if leads_to_number and "." not in text:  # Then most words describe the next number.
        return [word for word in words[:2] if word in vocabulary.UNITS | vocabulary.NOT_A_SCORE]
    return words


def label_in(template: Template, before: list[str], after: list[str]) -> Label:
    """Return the label of a template's next field, which has these words on either side."""
    label = label_of(before, after)
    is_second_of_two = len(template.fields) == 1 and template.words.count("#") == 2
    if label is Label.NONE and is_second_of_two and before in ([], ["vs"], ["to"]):
        first = template.fields[0].label  # An example is "Final score: 102 vs 88".
        # The second number shares the first one's label, but a turn can't have two scores.
        return Label.PERHAPS_SCORE if first is Label.TURN_SCORE else first
    is_sum_or_row = "# # #" in " ".join(template.words)  # An example is "Score: 12 + 4 = 16".
    if is_sum_or_row and label in (Label.TURN_SCORE, Label.TOTAL, Label.SCORE):
        return Label.PERHAPS_SCORE
    return label


def label_of(before: list[str], after: list[str]) -> Label:
    """Return the meaning that the words on either side give to a number."""
    near = {*before, *after[:NEAR_WORDS]}
    if near & vocabulary.NOT_A_SCORE or re.match(vocabulary.COUNTED, " ".join(after)):
        return Label.NO_SCORE  # "You need 12 points", or "12 turns"
    if not near & vocabulary.SCORES:
        return Label.NONE  # "Ann has 12"
    if not is_plainly_a_score(before, near):
        return Label.PERHAPS_SCORE  # "12 points", or "Bonus score: 12"
    return label_of_score(" ".join(before), near)


def is_plainly_a_score(before: list[str], near: set[str]) -> bool:
    """Return whether a number is plainly a score, as in "Ann's score is 12".

    A word such as "score" must be among the words `before` the number. No word `near` the number
    may be unusual, as "bonus" is in "Bonus score: 12".
    """
    # The word before "'s" or after "player" is a name, so it doesn't count as unusual.
    names = {first for first, second in pairwise(before) if second == "s"}
    names |= {second for first, second in pairwise(before) if first == "player"}
    names |= {word for word in before if SEAT_SIGN in word}
    return bool(set(before) & vocabulary.SCORES) and near - names <= vocabulary.PLAIN_SCORE_WORDS


def label_of_score(leading: str, near: set[str]) -> Label:
    """Tell "Turn score: 12" from "New total: 40", and from "Score: 12", which may be either."""
    if re.search(r"\b(turn|round) (score|total|points)( is| now| so far)*$", leading):
        # "Ann's turn score" may be a heading, "Ann's turn", and then her total.
        return Label.SCORE if "s turn" in leading else Label.TURN_SCORE
    is_total = re.search(
        r"\b((new|overall|grand|game) (total|score)|total score)( is| now)*$", leading
    )
    return Label.TOTAL if is_total and not near & {"turn", "round"} else Label.SCORE


def names_in(words: Iterable[str]) -> Names:
    """Return the words that may name a player. "Player Ones", "Player 1" and "P1" all give "1"."""
    names = set()
    for word in set(words) - vocabulary.NOT_A_NAME:
        if not word[0].isalnum():
            continue
        # A final s is dropped, so that "Players" is the same as "Player".
        name = re.sub(r"(?<=\w{3})s$", "", word.rpartition(SEAT_SIGN)[2])
        if name in vocabulary.PERSON:
            names.add(PERSON)
        elif name in vocabulary.SPEAKER:
            names.add(SPEAKER)
        elif name == "player":
            names.add(ANY_PLAYER)
        elif name in vocabulary.COMPUTER:
            names.add(COMPUTER)
            names.add(name)  # The word is kept too, because "bot" may play against "cpu".
        else:
            names.add(vocabulary.SAME_NAME.get(name, name))
    return frozenset(names)


def results_in(text: str) -> list[ResultClause]:
    """Return each clause of a template that plainly says that someone has won or lost."""
    results = []
    for clause in text.split("."):
        words = set(clause.split())
        wins, loses = bool(words & vocabulary.WINNING), bool(words & vocabulary.LOSING)
        loses_points = loses and bool(words & vocabulary.SCORES) and "by" not in words
        says_just_one = wins != loses
        is_hedged = bool(words & vocabulary.HEDGING) or (wins and "sorry" in words)
        if not says_just_one or loses_points or is_hedged:
            continue
        results.append(ResultClause(winner_or_loser_in(clause, text), wins))
    return results


def winner_or_loser_in(clause: str, whole_line: str) -> Names:
    """Return the names of a clause's winner or loser. "Ann beats Bob" gives only Ann's."""
    if not names_in(clause.split()):  # An example is "The winner is... Ann".
        return names_in(whole_line.split())
    without_rival = re.split(vocabulary.BEFORE_THE_RIVAL, clause)[0]
    before_verb = re.split(r"\b(?:wins|won)\b", without_rival)[0]
    return names_in(before_verb.split()) or names_in(without_rival.split())
