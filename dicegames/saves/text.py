"""Read a save's text, even if an editor changed its encoding. Reading never changes the file."""

import codecs
import re
from collections.abc import Iterator
from typing import BinaryIO

from dicegames.engine.errors import DiceGamesError
from dicegames.engine.text import encoding_of

MAX_FILE_MIB = 256
MAX_FILE_BYTES = MAX_FILE_MIB * 2**20
HEAD_BYTES = 8  # enough to tell a text's encoding
BYTE_ORDER_MARKS = codecs.BOM_UTF8 + codecs.BOM_UTF16
LINE = re.compile(r"[^\s\ufeff][^\r\n]*")
NEWLINE = re.compile(r"\r\n?|\n")


class UnusableSave(DiceGamesError):
    """A file can't be opened as a save. A command that reads several may go on to the next."""


def encoding_to_append(data: bytes) -> str:
    """Return the data's encoding, by a name such as "utf-16-le" that writes no byte-order mark."""
    return encoding_of(data[:HEAD_BYTES].lstrip(BYTE_ORDER_MARKS))


class SaveText:
    """The decoded text of a save, without a last line that was only half written."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.encoding = encoding_to_append(data)
        decoder = codecs.getincrementaldecoder(self.encoding)()
        try:
            self.text = decoder.decode(data)
        except UnicodeDecodeError as error:
            self.text = data[: error.start].decode(self.encoding, "replace")
            raise self.damage(len(self.text), "it is not UTF-8 or UTF-16 text") from None
        half_a_character, _ = decoder.getstate()
        self.torn = self._drop_torn_line() or bool(half_a_character)
        if not LINE.search(self.text):
            raise UnusableSave(f"{name} is empty, so it is not a saved game")

    def _drop_torn_line(self) -> bool:
        """Drop what a write that was cut short has left, and return whether there was any.

        That is half an event with no line end, or a run of NUL bytes.
        """
        start = max(self.text.rfind("\n"), self.text.rfind("\r", 0, -1)) + 1
        tail = self.text[start:].strip()
        torn = tail.startswith(("{", "\0")) and not tail.endswith("}")
        if torn and LINE.search(self.text, 0, start):
            self.text = self.text[:start]
            return True
        return False

    def lines(self) -> Iterator[re.Match[str]]:
        """Return a regex match for each line that isn't blank, so that its offset is known too."""
        return LINE.finditer(self.text)

    @property
    def last_line(self) -> str:
        return self.text.rstrip().rpartition(self.newline)[2]

    @property
    def newline(self) -> str:
        """The line end that the file uses."""
        found = NEWLINE.search(self.text)
        return found[0] if found else "\n"

    def damage(self, offset: int, cause: str) -> UnusableSave:
        """Return the error for a fault at this offset of the text, with its line's number."""
        before = self.text[:offset]
        number = before.count("\n") + before.count("\r") - before.count("\r\n") + 1
        return UnusableSave(f"{self.name}, line {number}: {cause}")


def read_text(name: str, file: BinaryIO) -> SaveText:
    """Read the whole of an open save, unless it is too big."""
    data = bytearray()
    while chunk := file.read(2**16):  # a pipe has no size, and may never end
        data += chunk
        if len(data) > MAX_FILE_BYTES:
            raise UnusableSave(f"{name} is over {MAX_FILE_MIB} MiB, too big to be a save")
    return SaveText(name, bytes(data))


def open_text(path: str) -> SaveText:
    """Read the save at a path, or raise `UnusableSave` with the cause."""
    try:
        with open(path, "rb", buffering=0) as file:
            return read_text(path, file)
    except OSError as error:
        raise UnusableSave(f"can't read {path}: {error.strerror}") from error
