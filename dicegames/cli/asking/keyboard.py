"""Turning key presses into answers, so that a slip of a finger makes no move."""

import time
from collections.abc import Callable
from typing import NamedTuple

from dicegames.cli.asking.raw_keys import END_OF_INPUT, ENTER, OTHER_KEY, next_key

BACKSPACES = ("\b", "\x7f")
ERASE_ALL = "\x15"  # Ctrl-U
MAX_ANSWER_LENGTH = 60

NEXT_LETTER_SECONDS = 0.3  # The letters of a word that is typed briskly come within this time.
END_OF_WORD_SECONDS = 0.7  # After a pause of this length, a key begins a new answer.
LATE_ENTER_SECONDS = 2  # An Enter this soon after a word only finishes that word.
DOUBLE_ENTER_SECONDS = 0.5  # An Enter this soon after another, or after `?`, is a slip.

IDLE_KEY_NOTICE = "That key does nothing here."
SPARE_ENTER_NOTICE = "That Enter came too soon after your last key to count."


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
    is_line: bool = False  # True if other answers are typed as a line, which ends at Enter.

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
        self.waiting: list[str] = []  # These keys have been looked at, but not yet taken.
        self.is_in_word = False  # True if the last answer has not been ended with Enter.
        self.rest = ""  # These letters would finish the last answer, as "oll" does after `r`.
        self.last_letter_time = 0.0
        self.letter_deadline = 0.0  # Until then, any letter belongs to the last answer.
        self.enter_deadline = 0.0  # Until then, an Enter belongs to the last answer.
        self.last_enter_time = 0.0

    def answer(self, keys: Keys, show: Callable[[str, str], None]) -> str | None:
        """Return the next answer, or None at the end of input.

        After each key that doesn't end the answer, `show` is given the text so far, and a notice
        if the key did nothing. Where only quick answers will do, a mistyped word ends at a pause.
        """
        typed = ""
        longest_pause = None if keys.is_line else END_OF_WORD_SECONDS
        while True:
            key = self._take(longest_pause) if typed else self._first_key(show)
            if key == END_OF_INPUT:
                return None
            if key is None:
                self._expect_rest("", LATE_ENTER_SECONDS)
                return typed
            if key == ENTER:
                if typed:  # An Enter by itself has been timed already.
                    self.last_enter_time = time.monotonic()
                    self.enter_deadline = self.last_enter_time + DOUBLE_ENTER_SECONDS
                return typed
            word = keys.quick_answer(typed, key)
            if word == "?":
                self._expect_rest("", DOUBLE_ENTER_SECONDS)
                return word
            if word and not self._is_another_word(word, keys):
                self._expect_rest(word[1:], LATE_ENTER_SECONDS)
                return word
            if key == OTHER_KEY and not typed:  # Up-arrow then Enter is a habit from the shell.
                self._expect_rest("", LATE_ENTER_SECONDS)
            before = typed
            typed = edited(typed, key)
            show(typed, IDLE_KEY_NOTICE if typed == before else "")

    def drop_keys(self, seconds: float = 0) -> None:
        """Drop the keys that are waiting. Within a word, wait `seconds` for each next letter."""
        while key := self._take(seconds if self.is_in_word else 0):
            self._is_leftover(key)  # This keeps track of the word, and of a held Enter.

    def distrust_early_enter(self) -> None:
        """Treat an Enter that is already waiting as a slip, since it came before the question."""
        if self._peek(0) == ENTER:
            self.enter_deadline = time.monotonic() + DOUBLE_ENTER_SECONDS

    def _first_key(self, show: Callable[[str, str], None]) -> str | None:
        """Return the next key that is not left over from the last answer."""
        while True:
            key = self._take(None)
            if not key or not self._is_leftover(key):
                return key
            is_after_a_pause = time.monotonic() - self.last_letter_time > NEXT_LETTER_SECONDS
            if key == ENTER and is_after_a_pause:  # Someone who types "roll" and Enter isn't told.
                show("", SPARE_ENTER_NOTICE)

    def _is_another_word(self, word: str, keys: Keys) -> bool:
        """Return whether the letters that follow a quick key at once make some other word.

        Typing "help" must not hold. A hold can't be undone, so only `h` waits for more letters.
        """
        seconds = NEXT_LETTER_SECONDS if word == "hold" else 0
        rest = self._letters_ahead(seconds, most=len(word) - 1)
        if not rest or keys.quick_answer("", rest[0]):  # That is a second answer, as in "rr".
            return False
        typed = word[0] + rest.lower()
        is_cut_short = typed != word and ENTER in self.waiting  # as in "ho" and Enter
        return is_cut_short or not word.startswith(typed)

    def _letters_ahead(self, seconds: float, most: int) -> str:
        """Return the next few letters without taking them, waiting so many seconds for each."""
        letters = ""
        while len(letters) < most:
            key = self._peek(seconds, ahead=len(letters))
            if not (key and key.isalpha()):
                break
            letters += key
        return letters

    def _expect_rest(self, letters: str, enter_seconds: float) -> None:
        """Be ready to pass over these letters, and an Enter that comes within so many seconds."""
        self.is_in_word = True
        self.rest = letters
        self.last_letter_time = time.monotonic()
        self.enter_deadline = self.last_letter_time + enter_seconds

    def _is_leftover(self, key: str) -> bool:
        """Return whether a key is left over from the last answer. Other keys end that answer."""
        now = time.monotonic()
        if key != ENTER and (self.rest.startswith(key.lower()) or now < self.letter_deadline):
            self._expect_rest(self.rest[1:], LATE_ENTER_SECONDS)
            # A whole word is being typed, so a wrong letter in it, as in "rorl", is no new answer.
            self.letter_deadline = now + END_OF_WORD_SECONDS if self.rest else 0
            return True
        self.is_in_word = False
        self.rest = ""
        self.letter_deadline = 0
        return key == ENTER and self._is_spare_enter(now)

    def _is_spare_enter(self, now: float) -> bool:
        """Return whether an Enter is a slip: it ends the last answer, or it is being held down."""
        is_soon_after_another = now - self.last_enter_time < END_OF_WORD_SECONDS
        self.last_enter_time = now
        is_spare = now < self.enter_deadline or (is_soon_after_another and self._is_repeating())
        # An Enter that is held down keeps moving the deadline later, until the key is let go.
        self.enter_deadline = now + (NEXT_LETTER_SECONDS if is_spare else DOUBLE_ENTER_SECONDS)
        return is_spare

    def _is_repeating(self) -> bool:
        """Return whether two more Enters follow at once, as they do when the key is held down."""
        return all(self._peek(NEXT_LETTER_SECONDS, ahead) == ENTER for ahead in (0, 1))

    def _peek(self, seconds: float | None, ahead: int = 0) -> str | None:
        """Return the next key without taking it, or None if none comes within so many seconds.

        `ahead` skips keys that are already in `waiting`: 1 gives the key after the next one.
        """
        if len(self.waiting) == ahead:
            key = next_key(seconds)
            if key is None:
                return None
            self.waiting.append(key)
        return self.waiting[ahead]

    def _take(self, seconds: float | None) -> str | None:
        """Take the next key, or return None if none comes within so many seconds."""
        return self.waiting.pop(0) if self.waiting else next_key(seconds)
