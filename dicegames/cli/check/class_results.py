"""`check` for a class: reading the teacher's files, marking, and writing the results."""

from collections.abc import Sequence
from contextlib import closing

from dicegames.cli.check.class_options import ClassOptions
from dicegames.cli.check.verdicts import show_verdicts
from dicegames.cli.output import Output
from dicegames.marking.classroom.added_rows import added_rows
from dicegames.marking.classroom.applying import scorecards_of
from dicegames.marking.classroom.assessments import Settings
from dicegames.marking.classroom.cache import Cache
from dicegames.marking.classroom.course_file import CourseFile
from dicegames.marking.classroom.decisions import Decisions
from dicegames.marking.classroom.feedback_zip import feedback_zip, name_in_zip
from dicegames.marking.classroom.gradebook import Gradebook
from dicegames.marking.classroom.grades import Grade, Work, grade_all
from dicegames.marking.classroom.last_marks import LastRun, read_last_marks
from dicegames.marking.classroom.lost_rows import rows_left_over, vanished_rows
from dicegames.marking.classroom.owners import with_owners_settled
from dicegames.marking.classroom.results_folder import (
    DECISIONS,
    FEEDBACK_ZIP,
    GRADEBOOK,
    MARKS,
    ResultsFolder,
    feedback_names,
)
from dicegames.marking.classroom.scorecards import Scorecard
from dicegames.marking.classroom.students import Student
from dicegames.marking.problems import Course
from dicegames.marking.reports import account
from dicegames.marking.reports.feedback import feedback_text
from dicegames.marking.reports.files import warnings_of
from dicegames.marking.reports.overview import overview
from dicegames.marking.reports.sheets import decisions_sheet, marks_sheet, verdicts_csv
from dicegames.render.blocks import Block
from dicegames.render.report import show_report
from dicegames.render.screen.streams import Screen


def check_class(
    work: Work, settings: Settings, options: ClassOptions, output: Output
) -> list[Grade]:
    """Mark a class as the teacher's options ask, print the results, and return the grades."""
    course_file = CourseFile.read(options.course) if options.course else None
    if course_file:
        settings = settings._replace(course=course_file.course())
    gradebook = None
    if options.gradebook and options.column:
        gradebook = Gradebook(options.gradebook, options.column, work.students)
    if options.out:
        with closing(ResultsFolder(options.out)) as folder:
            course = open_folder(folder, course_file, output.screen)
            scorecards, written = mark_into_folder(
                folder, work, settings._replace(course=course), gradebook
            )
    else:
        # Join each hand-made folder, such as "Ann Roe", to the uploads of the student it names.
        work = work._replace(students=with_owners_settled(work.students))
        scorecards = scorecards_of(
            grade_all(work, settings), settings.course, Decisions(), LastRun()
        )
        written = []
    show_class(scorecards, written, output)
    return [scorecard.grade for scorecard in scorecards]


def show_class(scorecards: Sequence[Scorecard], written: Sequence[Block], output: Output) -> None:
    """Print a class's results. In text, an account of what was `written` replaces the verdicts."""
    grades = [scorecard.grade for scorecard in scorecards]
    for warning in warnings_of(grades):
        output.screen.note(warning, "risk")
    if output.format == "text":
        is_class = len(scorecards) > 1
        show_report(output.stream, [*(overview(scorecards) if is_class else []), *written])
        if not written:
            show_verdicts(grades, output, after_overview=is_class)
        return
    if output.format == "csv":
        output.stream.write(verdicts_csv(scorecards))
    show_verdicts(grades, output)
    show_report(output.screen.err, written)


def open_folder(folder: ResultsFolder, course_file: CourseFile | None, screen: Screen) -> Course:
    """Open the results folder, and return the course: the one given, or else the folder's own."""
    folder.open()
    if course_file:
        folder.course_file = course_file
    elif folder.course_file:
        screen.note(account.course_remembered(folder.course_file))
    elif folder.format == 1:  # A folder in format 1 doesn't record its course.
        screen.note(account.COURSE_NOT_KNOWN)
    return folder.course_file.course() if folder.course_file else Course()


def mark_into_folder(
    folder: ResultsFolder, work: Work, settings: Settings, gradebook: Gradebook | None
) -> tuple[list[Scorecard], list[Block]]:
    """Mark the work and write the folder. Return the scorecards, and an account to print."""
    if gradebook:
        # A folder named "Sam Lee" is joined to nobody's uploads if the gradebook has two Sam Lees.
        folder.shared_names = gradebook.shared_names()
    work = work._replace(students=with_owners_settled(work.students, folder.shared_names))
    check_folder(folder, work.students, settings.course, gradebook)  # before any program runs
    cache = Cache(folder.read_cache(), settings)
    try:
        grades = grade_all(work, settings, cache)
        cache.forget_unused()
    finally:  # Even a run that is stopped has saved the next one some work.
        folder.write_cache(cache.to_bytes())
    last_marks = read_last_marks(str(folder.path / MARKS))
    # The decisions of a folder in format 2 have keys that must be brought up to date.
    last_run = LastRun(last_marks, cache.programs_seen, is_format_2=folder.format == 2)
    return write_folder(folder, grades, settings.course, gradebook, last_run)


def check_folder(
    folder: ResultsFolder, students: Sequence[Student], course: Course, gradebook: Gradebook | None
) -> None:
    """Raise an error if the teacher added a bad row of decisions, or another file is in the way."""
    # Loose files may turn out to be several students' work. Each is then named after its file.
    loose = [each for student in students if student.is_loose for each in student.hand_ins]
    by_file = [Student(each.file_name, label=each.file_name) for each in loose]
    # This call is made only for the error that it raises at a bad row.
    added_rows(folder.decisions(), [*students, *by_file], course)
    names = [MARKS, *feedback_names(student.label for student in students)]
    names += [GRADEBOOK] if gradebook else []
    names += [FEEDBACK_ZIP] if any(name_in_zip(student) for student in students) else []
    folder.check(names)


def write_folder(
    folder: ResultsFolder,
    grades: Sequence[Grade],
    course: Course,
    gradebook: Gradebook | None,
    last_run: LastRun,
) -> tuple[list[Scorecard], list[Block]]:
    """Add up the marks and write the folder. Return the scorecards, and an account to print."""
    decisions = folder.decisions()  # The teacher may have edited these while the programs ran.
    scorecards = scorecards_of(grades, course, decisions, last_run)
    # The teacher's rows have vanished if the sheet lost them, and are left over if they fit nobody.
    vanished = vanished_rows(folder.last_decisions(), decisions, scorecards)
    left_over = rows_left_over(decisions, scorecards)
    files = {
        DECISIONS: decisions_sheet(scorecards, left_over, decisions),
        MARKS: marks_sheet(scorecards, course, decisions.style),
        **feedback_files(scorecards),
    }
    filled = gradebook.filled(scorecards) if gradebook else None
    if filled:
        files[GRADEBOOK] = filled.data
    kept = folder.write(files, copies_last_decisions=bool(vanished))
    paragraphs = [
        account.what_was_written(folder.path, kept, folder.unread_copies()),
        account.what_was_undone(left_over, vanished),
        account.what_has_changed(scorecards, last_run),
        account.what_was_filled(folder.path, filled, course) if filled else [],
        account.what_goes_back(folder.path, scorecards) if FEEDBACK_ZIP in files else [],
        account.what_is_next(folder.path, scorecards),
    ]
    return scorecards, account.spaced_out(paragraphs)


def feedback_files(scorecards: Sequence[Scorecard]) -> dict[str, bytes]:
    """Return each student's feedback, and a zip of it if Moodle, Canvas or D2L can take one."""
    students = [scorecard.grade.student or Student("") for scorecard in scorecards]
    names = feedback_names(student.label for student in students)
    files, to_return = {}, {}
    for name, student, scorecard in zip(names, students, scorecards, strict=True):
        files[name] = feedback_text(scorecard).encode()
        if name_in_zip(student):
            to_return[name_in_zip(student)] = files[name]
    return files | {FEEDBACK_ZIP: feedback_zip(to_return)} if to_return else files
