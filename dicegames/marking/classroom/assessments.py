"""Giving each file an *assessment*: the problem that it answers, and the verdict on it.

A *hand-in* is a file that a student handed in, and a *transcript* is a program's saved output. A
file's *hint* is the problem that its name suggests, such as problem 4 for `p4.py`.
"""

import io
import os
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import closing
from fnmatch import fnmatchcase
from functools import partial
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple, Protocol

from dicegames.engine.errors import DiceGamesError
from dicegames.marking.classroom.layouts import upload_named
from dicegames.marking.classroom.members import members_of_folder
from dicegames.marking.classroom.students import (
    HandIn,
    needed_files,
    own_name,
    readable_text,
    with_other_files,
)
from dicegames.marking.evidence import inconclusive
from dicegames.marking.examine.transcript import examine_transcript
from dicegames.marking.marker import ProblemAndVerdict, Request, mark_program
from dicegames.marking.problems import PROBLEMS, Course, Problem
from dicegames.marking.read.source import number_in_name
from dicegames.marking.run.program import Program, close_spare_hosts
from dicegames.marking.run.scratch import DISK_FULL_ERRORS, disk_full, scratch_folder
from dicegames.marking.verdicts import Judgement, decide
from dicegames.tasks.parallel import parallel_map
from dicegames.tasks.progress import report_progress

MAX_FILE_MIB = 4  # A larger file is not marked.
MAX_FILE_BYTES = MAX_FILE_MIB * 2**20
SKIP = "skip"  # A course file's `[files]` table may say this in place of a problem.


class Settings(NamedTuple):
    """How every file is to be marked."""

    given: Problem | None  # The teacher has named this problem with --problem.
    course: Course
    max_runs: int
    scratch: Path
    jobs: int | None = None  # This many files are marked at once. None means one for each core.


class Task(NamedTuple):
    """A program or a transcript to be marked."""

    hand_in: HandIn
    beside: Mapping[str, Path]  # The program may use these files. The keys are their names.


class Assessment(NamedTuple):
    """The verdict on one file."""

    hand_in: HandIn
    problem: Problem | None
    judgement: Judgement
    digest: str = ""  # This is a hash of what was read of the file, and of files that it mentions.
    other_work: str = ""  # If the file may hold other problems too, this says why.
    can_be_cached: bool = True  # False if the verdict may not last, as when a module is missing.

    @property
    def hint(self) -> Problem | None:
        return hint_of(self.hand_in)

    def with_note(self, note: str) -> "Assessment":
        return self._replace(judgement=self.judgement._replace(notes=[*self.judgement.notes, note]))


def hint_of(hand_in: HandIn) -> Problem | None:
    """Return the problem that a file's name suggests."""
    return PROBLEMS.get(number_in_name(hand_in.name.name) or "")


def course_says(hand_in: HandIn, course: Course) -> str | None:
    """Return what the course's `[files]` table says of a file: a problem's name, or "skip"."""
    for pattern, said in course.files.items():
        if fnmatchcase(hand_in.name.name.lower(), pattern.lower()):
            return said
    return None


class AssessmentCache(Protocol):
    """Remembers assessments from one run to the next. `cache.py` has the real class."""

    def assessment_for(self, task: Task) -> Assessment | None: ...

    def remember(self, task: Task, assessment: Assessment) -> None: ...


def assess_all(
    tasks: Sequence[Task], settings: Settings, cache: AssessmentCache | None
) -> list[Assessment]:
    """Return the assessment for each task, in order. A task that the cache knows isn't run."""
    remembered = [cache.assessment_for(task) if cache else None for task in tasks]
    assessments = {at: assessment for at, assessment in enumerate(remembered) if assessment}
    waiting = [at for at in range(len(tasks)) if at not in assessments]
    # Workers take tasks in turn, so sorting by problem shares the slow problems out evenly.
    waiting.sort(key=lambda at: number_in_name(tasks[at].hand_in.name.name) or "")
    try:
        to_mark = [tasks[at] for at in waiting]
        results = parallel_map(partial(assess_task, settings), to_mark, settings.jobs)
        with closing(results):
            for done, (at, assessment) in enumerate(zip(waiting, results, strict=True), 1):
                assessments[at] = assessment
                if cache:
                    cache.remember(tasks[at], assessment)
                report_progress("Marking", done / len(waiting))
    finally:
        close_spare_hosts()  # These child processes were waiting to run more students' programs.
    return [assessments[at] for at in range(len(tasks))]


def assess_task(settings: Settings, task: Task) -> Assessment:
    """Mark one file. An error that affects only this file gives `unsure`, and marking goes on."""
    hand_in = task.hand_in
    assert hand_in.path
    given = settings.given or PROBLEMS.get(course_says(hand_in, settings.course) or "")
    request = Request(given, hint_of(hand_in), settings.course, settings.max_runs)
    digest = ""
    try:
        if hand_in.path.stat().st_size > MAX_FILE_BYTES:
            return not_assessed(
                hand_in, "unread", f"It is over {MAX_FILE_MIB} MiB, and was not read"
            )
        files = needed_files(hand_in.name.name, hand_in.path, task.beside)
        digest = digest_of([path.read_bytes() for path in files.values()])
        found = mark_file(hand_in, with_other_files(files, task.beside), request, settings.scratch)
    except DiceGamesError:  # No program can be run, as when a setting is wrong.
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno in DISK_FULL_ERRORS:
            raise disk_full() from error
        if isinstance(error, OSError):
            message = f"It couldn't be read, copied or started: {error.strerror}"
        else:
            message = f"The checker failed on it, which is not the program's fault: {error!r}"
        judgement = decide(inconclusive("cannot-run", message))
        found = ProblemAndVerdict(given or request.hint, judgement, can_be_cached=False)
    return Assessment(
        hand_in, found.problem, found.judgement, digest, found.other_work, found.can_be_cached
    )


def mark_file(
    hand_in: HandIn, files: Mapping[str, Path], request: Request, scratch: Path
) -> ProblemAndVerdict:
    """Mark a program on a scratch copy of its files, or any other file as a transcript."""
    name = hand_in.name.name
    if not hand_in.is_program:
        data = files[name].read_bytes()
        problem, report = examine_transcript(data, request.given, request.hint, request.course)
        return ProblemAndVerdict(problem, decide(report))
    with scratch_folder(scratch) as folder, closing(Program(name, files, folder)) as program:
        return mark_program(program, request)


def not_assessed(hand_in: HandIn, kind: str, message: str) -> Assessment:
    """Return an `unsure` assessment for a file that can't be marked at all."""
    content = readable_bytes(hand_in.path) if hand_in.path else hand_in.trouble.encode()
    return Assessment(hand_in, None, decide(inconclusive(kind, message)), digest_of([content]))


def readable_bytes(path: Path) -> bytes:
    """Return the start of a file, or nothing if it can't be read."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES)
    except OSError:
        return b""


def digest_of(contents: Sequence[bytes]) -> str:
    """Return a short hash of these contents, which shows later whether they have changed."""
    return sha256(b"\0".join(contents)).hexdigest()[:10]


def task_of_file(typed: str, scratch: Path) -> Task:
    """Return the task for a file that is named on the command line, or for standard input."""
    if typed == "-":
        copy = copy_of(sys.stdin.buffer if sys.stdin else io.BytesIO(), scratch)
        return Task(HandIn(PurePosixPath("-"), typed, copy), {})
    path = Path(typed)
    if not path.is_file():  # It may be a pipe, which can be read only once.
        with open(typed, "rb") as stream:
            path = copy_of(stream, scratch)
    owner, name = owner_and_name(Path(typed).name)
    hand_in = HandIn(name, typed.replace(os.sep, "/"), path)
    return Task(hand_in, neighbours_of(path, owner) if hand_in.is_program else {})


def copy_of(stream: BinaryIO, scratch: Path) -> Path:
    """Copy a stream to a file. One byte over the limit is enough to show that it is too big."""
    copy = scratch / os.urandom(8).hex()
    copy.write_bytes(stream.read(MAX_FILE_BYTES + 1))
    return copy


def owner_and_name(entry: str) -> tuple[str | None, PurePosixPath]:
    """Split Canvas's "roe_4101_77001_p4.py", say, into the student's id "4101" and "p4.py"."""
    upload = upload_named(entry)
    if upload is None:
        return None, own_name([entry])
    return upload.id, own_name([upload.file or entry])


def neighbours_of(path: Path, owner: str | None) -> dict[str, Path]:
    """Return the owner's files beside a program, and those in any folder that the program names."""
    words = set(re.findall(r"\w+", readable_text(path)))
    neighbours = {}
    # Both "die.py" and "die (1).py" can stand for die.py. Reverse order lets "die.py" win.
    for entry in sorted(path.parent.iterdir(), reverse=True):
        entry_owner, name = owner_and_name(entry.name)
        if entry.name in words and entry.is_dir():
            for member in members_of_folder(entry, entry.name):
                neighbours[member.shown] = entry.joinpath(*member.parts)
        elif entry_owner == owner:
            neighbours.setdefault(str(name), entry)
    return neighbours
