import gc
import os
import re
import signal
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from dicegames.__main__ import OBJECTS_PER_COLLECTION
from dicegames.cli import process

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("helpers")

# As the command does for itself, before NumPy is imported. Idle threads would take a core.
for library in ("OPENBLAS", "MKL", "OMP"):
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")
# Or each of the hundreds of processes that the tests start would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Under `nohup` or `&` these are ignored, and children would inherit that. A handler they don't.
for name in ("SIGINT", "SIGHUP", "SIGQUIT"):
    if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


# These released commands judge a strategy file or a whole tournament afresh in each of five forms.
COSTLY_COMMAND = re.compile(r"\.py:|^pig-tournament( -|$)")
COSTLY_PAGES = ("lab.md", "strategies.md")


def is_slow_case(test):
    """Whether this is a long case of a test whose cases come from a release or from the docs."""
    if test.originalname == "test_a_command_prints_what_it_did":
        command = test.callspec.params["case"]
        return bool(COSTLY_COMMAND.search(command)) and "--json" not in command
    if test.originalname == "test_commands_print_what_the_docs_show":
        return test.callspec.params["page"].name in COSTLY_PAGES
    return False


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for test in items:
        if is_slow_case(test):
            test.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True, scope="session")
def quick_commands():
    """Thousands of commands run in this process, so build the app once and seldom seek garbage."""
    gc.freeze()
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process, "build_app", cache(process.build_app))
        yield


@pytest.fixture(autouse=True)
def sandbox(tmp_path, monkeypatch):
    """An empty folder to work in, a save folder of its own, and none of the caller's settings."""
    hiding_faults = ("PYTHONUNBUFFERED", "PYTHONIOENCODING", "COLUMNS", "LINES", "NO_COLOR")
    for name in [*hiding_faults, *(name for name in os.environ if name.startswith("DICEGAMES"))]:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DICEGAMES_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.chdir(tmp_path)
