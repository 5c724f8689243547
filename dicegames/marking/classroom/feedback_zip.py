"""The class's feedback as one zip, which the system that made the download can take back."""

import io
import zipfile
from collections.abc import Mapping

from dicegames.engine.text import printable
from dicegames.marking.classroom.students import Student

FILE_MODE = 0o644 << 16  # A zip keeps Unix's permissions in the high bits.


def return_address(student: Student) -> str:
    """Return how the name of a student's feedback must start, or "" if no upload can carry it."""
    uploads = sorted(student.uploads, key=lambda upload: upload.order or ())
    addresses = [upload.return_address for upload in uploads if upload.return_address]
    return printable(addresses[-1]) if addresses else ""


def feedback_zip(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of some files. It has no dates, so the same files give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = FILE_MODE
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
