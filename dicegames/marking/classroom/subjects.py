"""The *subjects* that a teacher can give marks for in `decisions.csv`.

Each problem of a student's is a subject. So is each file that may hold more work, such as a .docx.
They come from the student's *grade*, which has an *assessment* (a verdict) for each file.
A *digest* is a short hash, which is stored to show later whether the work has changed.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dicegames.marking.classroom.assessments import Assessment
from dicegames.marking.classroom.grades import Grade
from dicegames.marking.classroom.keys import digest
from dicegames.marking.classroom.open_files import open_files
from dicegames.marking.classroom.problem_results import ProblemResult
from dicegames.marking.problems import PROBLEMS, Course, Problem
from dicegames.marking.verdicts import Judgement


class Subject(NamedTuple):
    """A problem of a student's, or a file of no known problem, as `check` found it."""

    name: str  # This is the problem's name, or the file's.
    problem: Problem | None
    result: ProblemResult | None  # A problem that is missing has none.
    out_of: float
    could_hold: Sequence[str] = ()  # A file may hold these problems.
    problem_verdicts: object = None  # For a file, this has the verdict on each answered problem.
    is_asked: bool = True  # If False, the file gets a row only if the teacher once decided on it.
    all_work: str = ""  # A subject with no file has this digest of the student's (or class's) work.

    @property
    def verdict(self) -> str:
        return self.result.judgement.verdict if self.result else "missing"

    @property
    def judgement(self) -> Judgement | None:
        return self.result.judgement if self.result else None

    @property
    def files(self) -> Sequence[Assessment]:
        return self.result.assessments if self.result else ()

    @property
    def is_in_doubt(self) -> bool:
        """Whether the subject is a folder that may be another student's."""
        finding = self.judgement.finding if self.judgement else None
        return finding is not None and finding.kind == "which-student"

    @property
    def shown(self) -> str:
        """The paths of its files in the download."""
        return " | ".join(assessment.hand_in.shown for assessment in self.files)

    @property
    def default_marks(self) -> float | None:
        """The marks that the verdict alone earns. None means that the teacher must decide."""
        return {"pass": self.out_of, "fail": 0, "missing": 0, "unsure": None}[self.verdict]

    @property
    def work(self) -> str:
        """A digest of all that the teacher's decision depends on, apart from the verdict."""
        contents = sorted(
            {(assessment.digest, assessment.hand_in.checksum) for assessment in self.files}
        )
        basis = [contents, float(self.out_of), self.problem_verdicts]
        return digest(*basis, self.all_work) if self.all_work else digest(*basis)


def digest_of_work(grades: Sequence[Grade]) -> str:
    """Return a digest of all the files behind some grades, and of when they were uploaded."""
    files = [
        each for grade in grades for each in (*grade.assessments, *grade.set_aside_assessments)
    ]
    versions = [(each.digest, each.hand_in.checksum, each.hand_in.order or ()) for each in files]
    return digest(sorted(versions))


def problem_subjects(grade: Grade, course: Course, all_work: str) -> list[Subject]:
    """Return a subject for each problem that the course sets."""
    subjects = [
        Subject(name, PROBLEMS[name], grade.result_for(name), marks)
        for name, marks in course.marks.items()
    ]
    return [each if each.result else each._replace(all_work=all_work) for each in subjects]


def file_subjects(grade: Grade, course: Course, all_work: str) -> list[Subject]:
    """Return a subject for each file that may be worth more marks.

    Files with the same name and contents share one subject, so the teacher is asked only once.
    """
    answered = [each for each in problem_subjects(grade, course, all_work) if each.result]
    verdicts = [(each.name, each.verdict, float(each.default_marks or 0)) for each in answered]
    subjects = {}
    for result, could_hold, is_asked in open_files(grade, course):
        name = str(result.assessments[0].hand_in.name)
        out_of = sum(course.marks[problem] for problem in could_hold)
        if out_of > 0:
            subject = Subject(name, None, result, out_of, sorted(could_hold), verdicts, is_asked)
            if grade.is_empty and not result.assessments[0].hand_in.path:
                subject = subject._replace(all_work=all_work)
            subjects[name, subject.work] = subject
    return list(subjects.values())
