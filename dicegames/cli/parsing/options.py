"""Declaring and refusing options."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, NoReturn

import typer

from dicegames.engine.text import quoted
from dicegames.render.screen.streams import Screen

MORE = "More options"  # the help's heading for the options that few people need

Parser = Callable[[str], object]


class Invocation(NamedTuple):
    """What one run of the program shares with its command."""

    screen: Screen
    args: list[str]
    clean_up: ExitStack  # what must be undone, however the run ends


def refuse(name: str, cause: str) -> NoReturn:
    """End the run with a usage error about the named option or argument."""
    raise typer.BadParameter(cause, param_hint=f"'{name}'")


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """Report a `ValueError` in the `with` block as a usage error about the named option."""
    try:
        yield
    except ValueError as error:
        refuse(name, str(error))


def refuse_together(name: str, why: str, others: Mapping[str, object]) -> None:
    """Refuse `name` if any of the `others` was given too: if its value is not None or False."""
    for other, value in others.items():
        if value is not None and value is not False:
            shown = other if value is True else f"{other} {quoted(value)}"
            refuse(name, f"it can't be combined with {shown}: {why}")


def explained(parse: Parser) -> Callable[[object], object]:
    """Wrap a parser so that the user sees its `ValueError`'s message, which Typer would drop."""

    def parser(value: object) -> object:
        if not isinstance(value, str):  # Typer passes defaults through here too
            return value
        try:
            return parse(value)
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None

    return parser


def option(
    names: str,
    help: str,
    parse: Parser = str,
    default: object = None,
    group: str = "",
    offer: Iterable[str] | None = None,
    **settings: Any,
) -> Any:
    """Declare an option, to stand as the default of a command's parameter.

    `names` is as the help shows it: `--goal N` takes a value, and `-q --quiet` doesn't. `group` is
    its heading in the help, `offer` is what a shell may complete it to, and `settings` are Typer's.
    """
    flags = names.split()
    takes_value = not flags[-1].startswith("-")
    if takes_value:
        settings["metavar"] = flags.pop()
        settings["parser"] = explained(parse)
    else:
        default = False
    if offer:
        settings["autocompletion"] = lambda: list(offer)
    return typer.Option(default, *flags, help=help, rich_help_panel=group, **settings)


def argument(
    name: str,
    help: str,
    parse: Parser = str,
    default: object = None,
    offer: Iterable[str] | None = None,
) -> Any:
    """Declare a positional argument, like an `option`. A default of `...` makes it required."""
    complete = (lambda: list(offer)) if offer else None
    return typer.Argument(
        default, metavar=name, help=help, parser=explained(parse), autocompletion=complete
    )


class OptionGroup:
    """Options that a command takes as one parameter, as `option_groups.py` arranges.

    A subclass's `__init__` declares options and other groups as a command would, and checks them.
    """
