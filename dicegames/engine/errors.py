"""What can go wrong, and how to quote the cause safely. A wrong argument is a `ValueError`."""


class DiceGamesError(Exception):
    """The work couldn't be finished. The message tells a user why."""


class StrategyError(DiceGamesError):
    """A user's strategy didn't load or didn't answer."""


class Stopped(BaseException):
    """A signal or a closed pipe ended the run. That is nobody's fault, and no error to report."""


def printable(text: str) -> str:
    """Spell out control characters, so that no text can send codes to a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(value: object, most: int = 60) -> str:
    """A value as a message shows it: text in quotes, and never too long to read."""
    text = value if isinstance(value, str) else repr(value)
    shown = printable(text if len(text) <= most else text[:most] + "...")
    return f"'{shown}'" if isinstance(value, str) else shown


def check_whole(name: str, value: object, low: int, high: int) -> int:
    """NumPy's integers will do, but `True` and `2.0` won't."""
    if hasattr(value, "__index__") and not isinstance(value, bool):
        number: int = value.__index__()
        if low <= number <= high:
            return number
    raise ValueError(f"{name} is {quoted(value)}, not a whole number from {low:,} to {high:,}")
