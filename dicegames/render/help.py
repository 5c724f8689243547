"""Help pages: plain wrapped text that reads at any width, with a little colour on a terminal."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from dicegames.render.screen.streams import Stream

WIDEST = 100
NARROWEST_MEANING = 30


class Help(NamedTuple):
    usage: str
    paragraphs: Sequence[str]
    sections: Mapping[str, Sequence[tuple[str, str]]]  # terms and their meanings, by heading
    examples: Sequence[str]


def wrapped(text: str, width: int, first: str = "", rest: str = "") -> list[str]:
    return textwrap.wrap(
        text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def help_lines(page: Help, width: int) -> Iterator[str]:
    yield from wrapped(f"Usage: {page.usage}", width, rest="  ")
    for paragraph in page.paragraphs:
        yield from ["", *wrapped(paragraph, width)]
    indent = 4 + max(len(term) for terms in page.sections.values() for term, _ in terms)
    for heading, terms in page.sections.items():
        yield from ["", f"{heading}:"]
        for term, meaning in terms:
            if width - indent >= NARROWEST_MEANING:
                yield from wrapped(meaning, width, f"  {term}".ljust(indent), " " * indent)
            else:
                yield from [f"  {term}", *wrapped(meaning, width, "    ", "    ")]
    yield from ["", "Examples:", *(f"  {example}" for example in page.examples)]


def show_help(stream: Stream, page: Help) -> None:
    text = "\n".join(help_lines(page, max(10, min(stream.width, WIDEST))))
    if not stream.terminal:
        stream.line(text)
        return
    from rich.text import Text

    styled = Text(text)
    styled.highlight_regex(r"(?m)^Usage:|^\S.*:$", "bold")
    styled.highlight_regex(r"(?m)^  (-\w, )?\S+", "accent")
    stream.rich.console.print(styled, soft_wrap=True)
