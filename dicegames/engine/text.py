"""Users' text: reading it, showing it safely, and guessing what a typo meant."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

# Control codes, line breaks, marks that turn text around, and what isn't a character at all.
UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f"
    r"\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff]"
)


def encoding_of(head: bytes) -> str:
    """Return a text's encoding from its first bytes: UTF-8, or UTF-16 as PowerShell writes it."""
    import json

    return json.detect_encoding(head)


def escaped(character: str) -> str:
    """Return a character as Python would write it in a string, such as `\\x1b`."""
    return ascii(character).strip("'")


def printable(text: str) -> str:
    """Return the text with whatever could send codes to a terminal, or hide a line, escaped."""
    return UNSAFE.sub(lambda found: escaped(found[0]), text)


def is_label(text: str) -> bool:
    """Return whether a text is safe to show as it stands, and has something in it to see."""
    return printable(text) == text and any(c.isprintable() and c != " " for c in text)


def quoted(value: object, most: int = 60) -> str:
    """Return a value as a message shows it: text in quotes, nothing unseen, and never too long."""
    text = value if isinstance(value, str) else repr(value)
    shown = "".join(c if c.isprintable() else escaped(c) for c in text[:most])
    if len(text) > most:
        shown += "..."
    return f"'{shown}'" if isinstance(value, str) else shown


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """Return ". Did you mean X?" to end a message with, or "" if no known name is near.

    A name is near if one of its words starts with what was typed, or else if it is spelt alike.
    The dashes before an option's name are ignored.
    """
    typed = typed.lower().lstrip("-")
    names = {name.lstrip("-"): name for name in known}
    near = []
    if len(typed) > 1:
        near = [name for name in names if re.search(rf"\b{re.escape(typed)}", name)]
    if not near:
        near = get_close_matches(typed, names, n=1, cutoff=0.7)
    return f". Did you mean {listed([names[name] for name in near], 'or')}?" if near else ""


def listed(items: list[str], last: str = "and") -> str:
    """Return the items as a sentence lists them: "a, b and c"."""
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])} {last} {items[-1]}"
