"""Letting a command take a whole group of options as one parameter."""

from collections.abc import Callable
from functools import cache, wraps
from inspect import Parameter, Signature, signature

from dicegames.cli.options import OptionGroup


def is_group(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, OptionGroup)


def options_of(taker: Callable[..., object]) -> dict[str, Parameter]:
    options: dict[str, Parameter] = {}
    for name, taken in signature(taker).parameters.items():
        options |= options_of(taken.annotation) if is_group(taken.annotation) else {name: taken}
    return options


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each group's options in place of the group, and hand the command the group."""

    @wraps(command)
    def flattened(**values: object) -> None:
        @cache  # so that all who take a group share one
        def call(taker: Callable[..., object]) -> object:
            taken = signature(taker).parameters.values()
            groups = {p.name: call(p.annotation) for p in taken if is_group(p.annotation)}
            return taker(**{p.name: (values | groups)[p.name] for p in taken})

        call(command)

    by_name = [p.replace(kind=Parameter.KEYWORD_ONLY) for p in options_of(command).values()]
    flattened.__dict__["__signature__"] = Signature(by_name)
    flattened.__annotations__ = {}
    return flattened
