"""The class's feedback as one zip, which the teacher can upload to Moodle, Canvas or D2L."""

import io
import zipfile
from collections.abc import Mapping

from dicegames.engine.text import printable
from dicegames.marking.classroom.students import Student

FILE_MODE = 0o644 << 16  # A zip keeps Unix's permissions in the high bits.


def name_in_zip(student: Student) -> str:
    """Return the file name that gets a student's feedback to them, or "" if there is none.

    The name starts like one of their uploads: "Ann Roe_5001_assignsubmission_file_feedback.txt".
    The last .py or .txt upload is preferred, since Canvas shows the feedback under that name.
    The last part is never the student's name, as Canvas drops the file if that part begins "link".
    """
    uploads = [upload for upload in student.uploads if upload.feedback_prefix]
    uploads.sort(key=lambda each: (each.file.lower().endswith((".py", ".txt")), each.order or ()))
    return printable(uploads[-1].feedback_prefix) + "feedback.txt" if uploads else ""


def feedback_zip(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of some files. Its dates are fixed, so the same files give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = FILE_MODE
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
