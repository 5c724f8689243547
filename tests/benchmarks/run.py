"""Time whole processes beside their baselines: `python tests/benchmarks/run.py [WORD...]`.

With no words, it prints the table of docs/performance.md, and each row's target. A word picks the
rows whose command has it, from those and from some more.
It needs Linux or macOS, and nothing else running.
"""

import compileall
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
from math import inf
from pathlib import Path
from statistics import median
from typing import NamedTuple

import dicegames
from dicegames.saves.records import json_of_event

HERE = Path(__file__).parent
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("PYTHON", "OPENBLAS", "DICEGAMES"))
} | {"DICEGAMES_SEED": "42"}
SCRATCH = tempfile.TemporaryDirectory()
MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024  # in the units of ru_maxrss


class Case(NamedTuple):
    run: str
    baseline: str
    at_least: float | None = None  # times as fast
    at_most: float | None = None  # times as long
    work: int = 1  # how many times the baseline's work the run does
    megabytes: int | None = None
    rounds: int = 9


CVC = "pig-cvc --trials 1e6 --jobs 1"
VARIANTS = ["two-dice", "big-pig", "piglet", "equal-turns"]
HOUSES = [*(f"--rules {name}" for name in VARIANTS), "--against hold-at-20"]
# These are the rows of docs/performance.md.
CASES = [
    Case("roll", "empty_app.py", at_most=1.25, rounds=100),
    Case("expect 100000", "empty_app.py", at_most=1.25, rounds=100),
    Case("expect 1e9 --jobs 1", "baselines.py numpy_expect 1e9", 1.5, megabytes=100),
    Case("expect-rolls 5e7 --jobs 1", "baselines.py expect_rolls 1e6", 50, work=50),
    Case(CVC, "baselines.py pig_cvc 1e5", at_least=12, work=10, megabytes=200),
    Case("pig-cvc --trials 1e6 --jobs 2", CVC, at_least=1.7),
    Case("pig-odds", "baselines.py solve 100", at_least=25),
    Case("pig-tournament", "pig-odds", at_most=3, rounds=15),
    Case("stats @1000-games", "pig-odds", at_most=12),
    Case("check p7.py", "empty_app.py", at_most=5, rounds=30),
    Case("check $6-students --jobs 1", "empty_app.py", at_most=2, work=6 * 8, rounds=15),
    Case("check $60-students --out $edited", "check $60-students --out $new", 20, rounds=5),
]
# These run only when they are asked for, to check a change to the code that they time.
MORE_CASES = [
    Case("pig-cvc", "empty_app.py", at_most=1.25, rounds=100),
    Case("roll 1e7", "baselines.py roll 1e7", at_least=10),
    Case("expect 1e9 --jobs 2 --json", "baselines.py numpy_expect 1e9", 2.5),
    Case("pig-odds --goal 300", "pig-odds", at_most=10, megabytes=150),
    Case(f"{CVC} --opponent optimal", CVC, at_most=1.5),
    Case(f"{CVC} --strategy bold.py:bold", CVC, at_most=1.5),
    *(Case(f"pig-odds {house}", "pig-odds", at_most=6, megabytes=150) for house in HOUSES),
    *(
        Case(f"{CVC} --rules {name}", f"baselines.py pig_house 5e4 {name}", 8, work=20)
        for name in VARIANTS
    ),
    Case("pig-turn --trials 2e6 --jobs 1", "baselines.py pig_turn 2e6"),
    Case("poker --strategy optimal --trials 1e6 --jobs 1", "baselines.py poker 5e4", 8, work=20),
    Case("pig-tournament hold-at-5..104", "pig-tournament", at_most=12, megabytes=400),
    Case("pig-tournament $entries/*.py:bold -q", "pig-tournament", at_most=inf, megabytes=1000),
    Case("check $loud/p7.py -q", "check p7.py", at_most=inf, megabytes=200),
    Case("check $60-students --jobs 2", "check $60-students --jobs 1", at_least=1.7),
    Case("check $240-students --out $edited", "check $60-students --out $edited", at_most=4),
    Case("stats @10000-games", "stats @1000-games", at_most=10, megabytes=200),
    Case("practice @1000-games", "stats @1000-games", at_most=1),
]


def lay_out_classes():
    """What the `$` names stand for: 300 different entries, and classes of 8 right programs each."""
    for number in range(300):
        target = f"{15 + number % 20} + (p.opponent - p.score) // {5 + number // 20}"
        write(
            f"entries/{number}.py",
            f"def bold(p): return 'hold' if p.turn_score >= {target} else 'roll'",
        )
    # In every run, this prints nearly as much as a run may, in lines with numbers in them.
    noise = (
        "for number in range(24_000):\n    print(number, 'and then 1 and 2, and so on and on')\n"
    )
    write("loud/p7.py", noise + (HERE / "p7.py").read_text())
    samples = runpy.run_path(HERE.parent / "marking/student_samples.py")["SAMPLES"]
    for problem in "12345678":
        sample = samples[f"{problem}-plain"]
        for size in (6, 60, 240):
            for student in range(size):
                source = f"{sample.sources[sample.file]}# by student {student}\n"
                write(f"{size}-students/{student}/p{problem}.py", source)


def lay_out_saves():
    """What the `@` names stand for: save folders of games with a mistake or two in each."""
    for seed in range(10_000):
        save = "".join(f"{json_of_event(event)}\n" for event in dicegames.play_pig(seed=seed))
        for size in (size for size in (1000, 10_000) if seed < size):
            write(f"{size}-games/{seed}.jsonl", save)


def write(name, source):
    path = Path(SCRATCH.name, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source, encoding="utf-8")


def prepare_results(command):
    """Remove `--out $new`. Mark `--out $edited` if need be, and then change one cell in it."""
    if "$new" in command:
        shutil.rmtree(Path(SCRATCH.name, "new"), ignore_errors=True)
    if "$edited" not in command:
        return command
    folder = f"results-of-{command.split()[1].removeprefix('$')}"
    command = command.replace("$edited", f"${folder}")
    if not Path(SCRATCH.name, folder).exists():
        measure(command)
    comment = f"Read at {time.time()}"
    write(
        f"{folder}/decisions.csv", f"student,problem,verdict,marks,comment,key\n1,4,,2,{comment},"
    )
    return command


def measure(command):
    """Seconds and peak megabytes, with the output piped to a reader that drops it."""
    command, _, home = prepare_results(command).partition(" @")
    words = [word.replace("$", f"{SCRATCH.name}/") for word in command.split()]
    program = (
        sys.executable if words[0].endswith(".py") else Path(sys.executable).parent / "dicegames"
    )
    started = time.perf_counter()
    process = subprocess.Popen(
        [program, *words],
        stdout=subprocess.PIPE,
        stdin=subprocess.PIPE,
        cwd=HERE,
        env=ENVIRONMENT | {"DICEGAMES_HOME": f"{SCRATCH.name}/{home}"},
    )
    process.stdin.write(b"q\n")
    process.stdin.close()
    while os.read(process.stdout.fileno(), 2**16):
        pass
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status and "$loud" not in command:  # which is `unsure`
        sys.exit(f"{command} failed")
    return seconds, usage.ru_maxrss / MEGABYTE


def row(case):
    # Turn about, so that a slow spell of the machine falls on both alike.
    pairs = [(measure(case.run), measure(case.baseline)) for _ in range(case.rounds)]
    own, base = (median(pair[side][0] for pair in pairs) for side in (0, 1))
    megabytes = max(run[1] for run, _ in pairs)
    ratios = [run[0] / baseline[0] / case.work for run, baseline in pairs]
    if case.at_most:
        sense, target, met = "as long", f"≤ {case.at_most}", median(ratios) <= case.at_most
    else:
        ratios = [1 / ratio for ratio in ratios]
        sense, met = "as fast", median(ratios) >= (case.at_least or 0)
        target = f"≥ {case.at_least}" if case.at_least else "none"
    if case.megabytes:
        target, met = f"{target}, < {case.megabytes} MB", met and megabytes < case.megabytes
    cells = [
        f"`{case.run.replace('$', '')}`",
        f"{own:.2f} s, {megabytes:.0f} MB",
        f"`{case.baseline.removeprefix('baselines.py ').replace('$', '')}`, {base:.2f} s",
        f"**{median(ratios):.2f}×** {sense} ({min(ratios):.2f}–{max(ratios):.2f})",
        target + ("" if met else ": **missed**"),
    ]
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    compileall.compile_dir(Path(dicegames.__file__).parent, quiet=1)  # as an install does
    print("| Run | Time, memory | Baseline | Ratio (range) | Target |\n" + "|---" * 5 + "|")
    chosen = [case for case in CASES + MORE_CASES if any(word in case.run for word in sys.argv[1:])]
    cases = chosen if sys.argv[1:] else CASES
    lay_out_classes()
    if any("@" in case.run for case in cases):
        lay_out_saves()
    for case in cases:
        print(row(case), flush=True)
