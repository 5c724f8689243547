"""Verdicts that are remembered from the last run, so that only changed programs are marked again.

The cache file is a line with a checksum, and then JSON. If the checksum is wrong, the cache counts
as empty. A *digest* is a hash: a short text that changes whenever its input does.
"""

import json
import sys
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

import dicegames
from dicegames.marking.classroom.assessments import Assessment, Settings, Task
from dicegames.marking.classroom.students import is_small_file
from dicegames.marking.problems import PROBLEMS
from dicegames.marking.verdicts import Finding, Judgement
from dicegames.usercode.child import memory_limit


class Cache:
    """The verdicts on files, each kept under a digest of all that the verdict depends on."""

    def __init__(self, data: bytes, settings: Settings) -> None:
        checksum, _, text = data.partition(b"\n")
        is_whole = checksum == sha256(text).hexdigest().encode()
        self.entries: dict[str, Any] = json.loads(text) if is_whole else {}
        self.programs_seen = {digest for _, _, digest, _ in self.entries.values()}
        self.used: set[str] = set()  # These keys have been looked up in this run.
        course = settings.course
        self.conditions = [
            (digest_of_our_code(), sys.version, memory_limit()),
            (settings.given, settings.max_runs),
            (course.goal, course.hold_at, sorted(course.toss), course.files),
        ]
        self.digest_of_path: dict[Path, str] = {}

    def assessment_for(self, task: Task) -> Assessment | None:
        """Return the assessment that a task's file got before, if nothing has changed since."""
        key = self.key_of(task)
        self.used.add(key)
        if key not in self.entries:
            return None
        problem, (verdict, finding, notes), digest, other_work = self.entries[key]
        judgement = Judgement(verdict, Finding(*finding) if finding else None, notes)
        return Assessment(task.hand_in, PROBLEMS.get(problem), judgement, digest, other_work)

    def remember(self, task: Task, assessment: Assessment) -> None:
        """Keep an assessment, unless it may not last, as when this machine lacks a module."""
        if assessment.can_be_cached:
            problem = assessment.problem.name if assessment.problem else ""
            self.entries[self.key_of(task)] = (
                problem,
                assessment.judgement,
                assessment.digest,
                assessment.other_work,
            )

    def forget_unused(self) -> None:
        self.entries = {key: entry for key, entry in self.entries.items() if key in self.used}

    def key_of(self, task: Task) -> str:
        """Return a digest of the conditions, the program, and the small files beside it."""
        hand_in = task.hand_in
        assert hand_in.path
        files = {name: path for name, path in task.beside.items() if is_small_file(path)}
        files[hand_in.name.name] = hand_in.path
        contents = sorted((name, self.digest_of_file(path)) for name, path in files.items())
        return sha256(ascii([self.conditions, hand_in.name.name, contents]).encode()).hexdigest()

    def digest_of_file(self, path: Path) -> str:
        if path not in self.digest_of_path:
            try:
                with path.open("rb") as file:
                    self.digest_of_path[path] = file_digest(file, sha256).hexdigest()
            except OSError:
                self.digest_of_path[path] = "unreadable"
        return self.digest_of_path[path]

    def to_bytes(self) -> bytes:
        text = json.dumps(self.entries).encode()
        return sha256(text).hexdigest().encode() + b"\n" + text


def digest_of_our_code() -> str:
    """Return a digest of dicegames's code, since the code can change without a new version."""
    files = sorted(Path(dicegames.__file__).parent.rglob("*.py"))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
