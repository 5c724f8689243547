"""Letting a command take a whole group of options as one parameter.

Typer reads a command's options from its signature. So a command such as `roll(count, output:
Output)` is shown to Typer as if it had every parameter of `Output.__init__` in place of `output`.
When the command is run, an `Output` is built from their values and passed in.
"""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature

from dicegames.cli.parsing.options import OptionGroup


def is_group(annotation: object) -> bool:
    """Return whether a parameter with this annotation takes a group of options."""
    return isinstance(annotation, type) and issubclass(annotation, OptionGroup)


def options_of(function: Callable[..., object]) -> dict[str, Parameter]:
    """Return the parameters of a command or a group, with its groups' options spelled out."""
    options: dict[str, Parameter] = {}
    for name, parameter in signature(function).parameters.items():
        if is_group(parameter.annotation):
            options.update(options_of(parameter.annotation))
        else:
            options[name] = parameter
    return options


def call_with_groups(
    function: Callable[..., object], values: dict[str, object], built: dict[type, object]
) -> object:
    """Call a command, or build a group, from the `values` of the options.

    Each group is built once and kept in `built`, so every parameter of its type shares it.
    """
    arguments = {}
    for name, parameter in signature(function).parameters.items():
        if is_group(parameter.annotation):
            group = parameter.annotation
            if group not in built:
                built[group] = call_with_groups(group, values, built)
            arguments[name] = built[group]
        else:
            arguments[name] = values[name]
    return function(**arguments)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Return a function that takes all of a command's options singly, and runs the command."""

    @wraps(command)
    def flattened(**values: object) -> None:
        call_with_groups(command, values, built={})

    # Keyword-only parameters may come in any order, with or without defaults.
    parameters = [
        parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in options_of(command).values()
    ]
    flattened.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    flattened.__annotations__ = {}  # or Typer would read the command's own, which `wraps` copied
    return flattened
