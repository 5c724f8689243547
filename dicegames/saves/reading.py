"""Opening a save, however it was re-saved since. Reading never changes the file."""

import codecs
import os
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from dicegames.analysis.progress import report
from dicegames.engine.dice import Row
from dicegames.engine.errors import DiceGamesError
from dicegames.saves.checking import checked_event, opening, parse_record
from dicegames.saves.encodings import BYTE_ORDER_MARK, encoding_of
from dicegames.saves.records import MAX_FILE_BYTES, MAX_LINE_BYTES, Event, Game

LINE = re.compile(rf"[^\s{BYTE_ORDER_MARK}][^\r\n]*")
NEWLINE = re.compile(r"\r\n?|\n")


class Save:
    """A save that has passed every check. `first` and `last` are its game before and after."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.encoding = encoding_of(data)
        self.text, half_character = self._decode(data)
        self._check_lengths()
        self.torn = self._drop_torn_line() or half_character
        self.first = self.last = self._opening()
        self.row: Row | None = None  # the dice to come, if there is a seed
        for _, game in self.steps():
            self.last = game

    @property
    def newline(self) -> str:
        found = NEWLINE.search(self.text)
        return found[0] if found else "\n"

    def steps(self) -> Iterator[tuple[Event, Game]]:
        """Each event and the game after it, worked out afresh so that memory stays small."""
        game: Any = self.first
        self.row = row = Row(game.start.seed) if game.start.seed else None
        for count, line in enumerate(LINE.finditer(self.text)):
            try:
                game = game.reopened()
                event = checked_event(game, parse_record(line[0]), row)
            except (ValueError, DiceGamesError) as error:
                raise self._damage(line.start(), str(error)) from None
            game = game.after(event)
            yield event, game
            if count % 1000 == 999:
                report("Reading the save", line.end() / len(self.text))

    def _damage(self, offset: int, cause: str) -> DiceGamesError:
        return damaged(self.name, self.text[:offset], cause)

    def _decode(self, data: bytes) -> tuple[str, bool]:
        decoder = codecs.getincrementaldecoder(self.encoding)()
        try:
            return decoder.decode(data), bool(decoder.getstate()[0])
        except UnicodeDecodeError as error:
            before = data[: error.start].decode(self.encoding, "replace")
            raise damaged(self.name, before, "it is not UTF-8 or UTF-16 text") from None

    def _check_lengths(self) -> None:
        """At once, however many lines there are: any long one covers a whole stride."""
        text, stride = self.text, MAX_LINE_BYTES // 8
        for at in range(0, len(text), stride):
            if not NEWLINE.search(text, at, at + stride):
                before = NEWLINE.split(text[max(0, at - MAX_LINE_BYTES) : at])[-1]
                after = NEWLINE.split(text[at : at + MAX_LINE_BYTES + 1], maxsplit=1)[0]
                if len((before + after).encode()) > MAX_LINE_BYTES:
                    raise self._damage(at, f"it is over {MAX_LINE_BYTES >> 10} KiB long")

    def _drop_torn_line(self) -> bool:
        """A write that was cut short leaves half an event with no line end, or NULs."""
        start = max(self.text.rfind("\n"), self.text.rfind("\r", 0, -1)) + 1
        tail = self.text[start:].strip()
        if not tail.startswith(("{", "\0")) or not LINE.search(self.text, 0, start):
            return False
        if tail.endswith("}"):  # whole, so any fault in it is damage
            return False
        self.text = self.text[:start]
        return True

    def _opening(self) -> Game:
        line = LINE.search(self.text)
        if not line:
            raise DiceGamesError(f"{self.name} is empty, so it is not a saved game")
        try:
            return opening(parse_record(line[0]))
        except ValueError as error:
            raise self._damage(line.start(), f"not a save that can be opened: {error}") from None


def damaged(name: str, before: str, cause: str) -> DiceGamesError:
    number = before.count("\n") + before.count("\r") - before.count("\r\n") + 1
    return DiceGamesError(f"{name}, line {number}: {cause}")


def read_save(name: str, file: BinaryIO) -> Save:
    too_big = DiceGamesError(f"{name} is over {MAX_FILE_BYTES >> 20} MiB, too big to be a save")
    data = bytearray()
    try:
        if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
            raise too_big
        while chunk := file.read(2**20):  # a pipe has no size, and may never end
            data += chunk
            if len(data) > MAX_FILE_BYTES:
                raise too_big
    except OSError as error:
        raise unreadable(name, error) from error
    return Save(name, bytes(data))


def open_save(path: str) -> Save:
    try:
        with open(path, "rb") as file:
            return read_save(path, file)
    except OSError as error:
        raise unreadable(path, error) from error


def unreadable(name: str, error: OSError) -> DiceGamesError:
    return DiceGamesError(f"can't read {name}: {error.strerror}")
