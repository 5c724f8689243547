"""Lists of faces, such as "rolls: 3, 5, 1", in a transcript (the saved output of one run).

A *screen* is all that one run showed, and a *piece* is a line of a screen, or a part of a line.
"""

import re

from dicegames.marking.read.lines import with_digits
from dicegames.marking.read.screen import Piece, RunScreen

SOME_FACES = r"([1-6](?:(?:, ?| \+ | )[1-6])*)"
LIST_OF_FACES = re.compile(
    rf"\[{SOME_FACES}\]"  # The faces may be in brackets,
    rf"|\b(?:rolls|rolled|dice|throws)\b[^\w\[]*{SOME_FACES}\b"  # or after "rolls:",
    rf"|(?:\S  +|\| +){SOME_FACES}(?=  | \|)"  # or in a cell of a table.
)


def may_have_lists(screen: RunScreen) -> bool:
    """Return whether any line has two faces side by side."""
    return any(re.search(r"\b[1-6](, ?| \+ | )[1-6]\b", line) for line in screen.lines)


def with_lists_read(screen: RunScreen, are_rolls: bool) -> RunScreen:
    """Return a screen in which the longest list of faces in each piece is rewritten.

    If lists `are_rolls`, each face becomes a piece of its own, such as "rolled 4". Otherwise a
    list of several faces is replaced by the word "list", so that its faces aren't read as numbers.
    """
    pieces = []
    for piece in screen.pieces:
        text = with_digits(piece.text)
        before, faces, after = split_at_longest_list(text)
        if are_rolls and faces:
            pieces.append(Piece(before, piece.line))
            pieces += [Piece(f"rolled {face}", piece.line) for face in faces]
            text = after
        elif len(faces) > 1:
            text = f"{before} list {after}"
        pieces.append(piece._replace(text=text))
    return screen._replace(parts=[pieces])


def split_at_longest_list(text: str) -> tuple[str, list[str], str]:
    """Return the text before its longest list of faces, those faces, and the text after them."""
    spans = []
    for found in LIST_OF_FACES.finditer(text):
        # The pattern has a group for each form of list, and just one of them has matched.
        group = next(number for number, faces in enumerate(found.groups(), 1) if faces)
        spans.append(found.span(group))
    if not spans:
        return text, [], ""
    start, end = max(spans, key=lambda span: span[1] - span[0])
    return text[:start], re.findall(r"\d", text[start:end]), text[end:]
