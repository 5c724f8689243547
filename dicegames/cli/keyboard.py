"""Turning key presses into answers, so that a slip of a finger makes no move."""

import time
from collections.abc import Callable
from typing import NamedTuple

from dicegames.cli.raw_keys import END_OF_INPUT, ENTER, next_key

BACKSPACES = ("\b", "\x7f")
ERASE_ALL = "\x15"  # Ctrl-U
MAX_ANSWER_LENGTH = 60

NEXT_LETTER_SECONDS = 0.3  # The letters of a word that is typed briskly come within this time.
END_OF_WORD_SECONDS = 0.7  # After a pause of this length, a key begins a new answer.
LATE_ENTER_SECONDS = 2  # An Enter this soon after a word only finishes that word.
DOUBLE_ENTER_SECONDS = 0.5  # An Enter this soon after another, or after `?`, is a slip.

IDLE_KEY_NOTICE = "That key does nothing here."
SPARE_ENTER_NOTICE = "That Enter came too soon after your last answer to count."


def edited(typed: str, key: str) -> str:
    """Return the answer so far, after one more key."""
    if key == ERASE_ALL:
        return ""
    if key in BACKSPACES:
        return typed[:-1]
    is_control = key < " "
    return typed if is_control else (typed + key)[:MAX_ANSWER_LENGTH]


class Keys(NamedTuple):
    """How a question is answered on a terminal."""

    quick: tuple[str, ...] = ()  # These answers are given by pressing their first letter.
    # Returns the line after one more key. It is None if every answer is a quick one or Enter.
    edit: Callable[[str, str], str] | None = None

    def quick_answer(self, typed: str, key: str) -> str | None:
        """Return the answer that a key gives at once, if any. Only `?` does so in mid-line."""
        for word in self.quick:
            if key.lower() == word[0] and (typed == "" or word == "?"):
                return word
        return None


class Keyboard:
    """Reads answers key by key.

    A key such as `r` acts at once, but the person may go on to type "oll" and press Enter. Those
    leftover keys must not answer the next question, so they are passed over.
    """

    def __init__(self) -> None:
        self.waiting: str | None = None  # This key has been looked at, but not yet taken.
        self.is_in_word = False  # The last answer has not been ended with Enter.
        self.rest = ""  # These letters would finish the last answer, as "oll" does after `r`.
        self.last_letter_time = 0.0
        self.letter_deadline = 0.0  # Until then, any letter belongs to the last answer.
        self.enter_deadline = 0.0  # Until then, an Enter belongs to the last answer.

    def answer(self, keys: Keys, show: Callable[[str, str], None]) -> str | None:
        """Return the next answer, or None at the end of input.

        After each key that doesn't end the answer, `show` is given the text so far, and a notice
        if the key did nothing. Where only quick answers will do, a mistyped word ends at a pause.
        """
        typed = ""
        longest_pause = None if keys.edit else END_OF_WORD_SECONDS
        while True:
            key = self._take(longest_pause) if typed else self._first_key(show)
            if key == END_OF_INPUT:
                return None
            if key is None:
                self._expect_rest("", LATE_ENTER_SECONDS)
                return typed
            if key == ENTER:
                self.enter_deadline = time.monotonic() + DOUBLE_ENTER_SECONDS
                return typed
            word = keys.quick_answer(typed, key)
            if word and not self._may_be_help(word):
                seconds = DOUBLE_ENTER_SECONDS if word == "?" else LATE_ENTER_SECONDS
                self._expect_rest(word[1:], seconds)
                return word
            before = typed
            typed = (keys.edit or edited)(typed, key)
            show(typed, IDLE_KEY_NOTICE if typed == before else "")

    def drop_keys(self, seconds: float = 0) -> None:
        """Drop the keys that are waiting. Within a word, wait `seconds` for each next letter."""
        while key := self._take(seconds if self.is_in_word else 0):
            self._is_leftover(key)  # This keeps track of the word.

    def _first_key(self, show: Callable[[str, str], None]) -> str | None:
        """Return the next key that is not left over from the last answer."""
        if self.is_in_word and self._peek(0) == ENTER:
            self._take(0)  # That Enter was pressed before the question showed, however long ago.
            self._is_leftover(ENTER)  # This ends the word.
        while True:
            key = self._take(None)
            if not key or not self._is_leftover(key):
                return key
            is_after_a_pause = time.monotonic() - self.last_letter_time > NEXT_LETTER_SECONDS
            if key == ENTER and is_after_a_pause:  # Someone who types "roll" and Enter isn't told.
                show("", SPARE_ENTER_NOTICE)

    def _may_be_help(self, word: str) -> bool:
        """Return whether the `h` of "hold" is followed at once by the rest of "help" or "hint"."""
        return word == "hold" and self._peek(NEXT_LETTER_SECONDS) in ("e", "E", "i", "I")

    def _expect_rest(self, letters: str, enter_seconds: float) -> None:
        """Be ready to pass over these letters, and an Enter that comes within so many seconds."""
        self.is_in_word = True
        self.rest = letters
        self.last_letter_time = time.monotonic()
        self.enter_deadline = self.last_letter_time + enter_seconds

    def _is_leftover(self, key: str) -> bool:
        """Return whether a key only carries on with the last answer. Any other key ends that."""
        now = time.monotonic()
        if key != ENTER and (self.rest.startswith(key.lower()) or now < self.letter_deadline):
            self._expect_rest(self.rest[1:], LATE_ENTER_SECONDS)
            # A whole word is being typed, so a wrong letter in it, as in "rorl", is no new answer.
            self.letter_deadline = now + END_OF_WORD_SECONDS if self.rest else 0
            return True
        self.is_in_word = False
        self.rest = ""
        self.letter_deadline = 0
        if key == ENTER and now < self.enter_deadline:
            self.enter_deadline = min(self.enter_deadline, now + DOUBLE_ENTER_SECONDS)
            return True
        return False

    def _peek(self, seconds: float | None) -> str | None:
        """Return the next key without taking it, or None if none comes within so many seconds."""
        if self.waiting is None:
            self.waiting = next_key(seconds)
        return self.waiting

    def _take(self, seconds: float | None) -> str | None:
        """Take the next key, or return None if none comes within so many seconds."""
        key = self._peek(seconds)
        self.waiting = None
        return key
