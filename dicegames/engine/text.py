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
    """UTF-8, or UTF-16 as PowerShell's `>` writes it, from a text's first bytes."""
    import json

    return json.detect_encoding(head)


def printable(text: str) -> str:
    """With escapes for whatever could send codes to a terminal, or disguise a line."""
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def is_label(text: str) -> bool:
    """Safe to show as it stands, with something in it to see."""
    return printable(text) == text and any(c.isprintable() and c != " " for c in text)


def quoted(value: object, most: int = 60) -> str:
    """A value as a message shows it: text in quotes, nothing unseen, and never too long."""
    text = value if isinstance(value, str) else repr(value)
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:most])
    shown += "..." * (len(text) > most)
    return f"'{shown}'" if isinstance(value, str) else shown


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence to add to a message, or nothing when no name is near."""
    typed, names = typed.lower().lstrip("-"), {name.lstrip("-"): name for name in known}
    near = [name for name in names if typed[1:] and re.search(rf"\b{re.escape(typed)}", name)]
    near = near or get_close_matches(typed, names, n=1, cutoff=0.7)
    return f". Did you mean {listed([names[name] for name in near], 'or')}?" if near else ""


def listed(items: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
