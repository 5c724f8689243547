"""Figures for a lab report. Shape and shade carry the meaning, so they survive a grey printer."""

import io
import textwrap
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure

from dicegames import __version__

Drawer = Callable[[Figure], None]  # draws on an empty figure

DARK_BLUE = "#1f4e8c"
PALE_BLUE = "#b5cbe8"
CAPTION_CHARACTERS_PER_INCH = 14
SETTINGS: dict[Any, object] = {
    "text.parse_math": False,  # a `$` in a seed or a name is just a dollar sign
    "svg.hashsalt": "dicegames",  # or an SVG's ids would be random
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
# These kinds of file would otherwise record when they were made.
NO_DATES: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def picture(draw: Drawer, caption: str, kind: str) -> bytes:
    """Draw a figure above its caption, and return it as a file of this kind: png, svg or pdf.

    The bytes are the same every time, whatever the user's own matplotlib settings.
    """
    file = io.BytesIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(SETTINGS)
        figure = Figure(layout="constrained")
        draw(figure)
        add_caption(figure, f"{caption}   (dicegames {__version__})")
        metadata = {"Title": caption, **NO_DATES.get(kind, {})}
        figure.savefig(file, format=kind, dpi=150, metadata=metadata)
    return file.getvalue()


def add_caption(figure: Figure, caption: str) -> None:
    """Write small grey text along the bottom of the figure, wrapped to its width."""
    width = int(figure.get_figwidth() * CAPTION_CHARACTERS_PER_INCH)
    wrapped = textwrap.fill(legible(caption), width, break_on_hyphens=False)
    figure.supxlabel(wrapped, x=0.01, ha="left", size=8, family="monospace", color="0.3")


@cache
def in_font(character: str) -> bool:
    """Return whether the captions' font, which comes with matplotlib, has this character."""
    font = font_manager.get_font(font_manager.findfont("DejaVu Sans Mono"))
    return bool(font.get_char_index(ord(character)))


def legible(text: str) -> str:
    """Replace what the font lacks with Python's escape codes, rather than draw empty boxes."""
    return "".join(char if in_font(char) else ascii(char).strip("'") for char in text)
