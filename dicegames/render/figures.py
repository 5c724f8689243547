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

Drawer = Callable[[Figure], None]

INK, WASH = "#1f4e8c", "#b5cbe8"
SETTINGS: dict[Any, object] = {
    "text.parse_math": False,  # a `$` in a seed or a name is just a dollar sign
    "svg.hashsalt": "dicegames",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
NO_DATES: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def picture(draw: Drawer, caption: str, kind: str) -> bytes:
    """The same bytes every time, whatever the user's own matplotlib settings."""
    file = io.BytesIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(SETTINGS)
        sheet = Figure(layout="constrained")
        draw(sheet)
        line = legible(f"{caption}   (dicegames {__version__})")
        lines = textwrap.fill(line, int(sheet.get_figwidth() * 14), break_on_hyphens=False)
        sheet.supxlabel(lines, x=0.01, ha="left", size=8, family="monospace", color="0.3")
        metadata = {"Title": caption, **NO_DATES.get(kind, {})}
        sheet.savefig(file, format=kind, dpi=150, metadata=metadata)
    return file.getvalue()


@cache
def in_font(character: str) -> bool:
    font = font_manager.get_font(font_manager.findfont("DejaVu Sans Mono"))
    return bool(font.get_char_index(ord(character)))


def legible(text: str) -> str:
    """Spell out what the font lacks, rather than draw empty boxes."""
    return "".join(c if in_font(c) else ascii(c)[1:-1] for c in text)
