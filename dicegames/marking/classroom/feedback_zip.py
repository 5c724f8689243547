"""The class's feedback as one zip, which the system that made the download can take back."""

import io
import zipfile
from collections.abc import Mapping

from dicegames.engine.text import printable
from dicegames.marking.classroom.students import Student

FILE_MODE = 0o644 << 16  # A zip keeps Unix's permissions in the high bits.


def name_in_zip(student: Student) -> str:
    """Return the name that takes a student's feedback to them, or "" if no upload can carry it.

    It answers their last upload of text, since Canvas shows it under that upload's name. It ends
    alike for all, since Canvas drops a file whose last part starts with "link", as a name may.
    """
    uploads = [upload for upload in student.uploads if upload.return_address]
    uploads.sort(key=lambda each: (each.file.lower().endswith((".py", ".txt")), each.order or ()))
    return printable(uploads[-1].return_address) + "feedback.txt" if uploads else ""


def feedback_zip(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of some files. It has no dates, so the same files give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = FILE_MODE
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
