"""The `>>>` examples in the source are true."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import dicegames

SOURCE = Path(dicegames.__file__).parent
WITH_EXAMPLES = [
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts)
    for path in sorted(SOURCE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_in_docstrings(name):
    failed, tried = doctest.testmod(import_module(name))
    assert tried and not failed
