"""Whose a folder is, when no system has named it. This is settled once, before any marking.

A folder that is surely a student's becomes part of their work. Any other stays a student of its
own, and the teacher is asked about it for each student whose it may be.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from dicegames.marking.classroom.folders import SECTION
from dicegames.marking.classroom.layouts import CANVAS, read_name
from dicegames.marking.classroom.names import first_name_first, may_be_same_person, spellings_of
from dicegames.marking.classroom.students import Student, give_labels


def with_owners_settled(
    students: Sequence[Student], shared_names: Collection[str] = ()
) -> list[Student]:
    """Return the students, labelled and in order, without the folders that have joined one.

    Each of the `shared_names` fits several people in the teacher's gradebook.
    """
    by_spelling = defaultdict(list)
    for student in students:
        for spelling in spellings_of(student.name) | spellings_of(student.id or ""):
            by_spelling[spelling].append(student)
    uploaders = [student for student in students if student.system]
    joined = set()
    for folder in (each for each in students if not each.system and not each.is_loose):
        fitting = [each for name in sorted(spellings_of(folder.name)) for each in by_spelling[name]]
        owners = [each for each in dict.fromkeys(fitting) if may_own(each, folder)]
        if len(owners) == 1 and is_named_for(folder, owners[0]) and folder.name not in shared_names:
            owners[0].take_over(folder)
            joined.add(folder)
            continue
        for owner in owners or rough_owners(folder, uploaders):
            owner.doubtful_folders.append(folder)
    settled = [student for student in students if student not in joined]
    settled.sort(key=lambda student: (student.name.casefold(), student.id or ""))
    give_labels(settled)
    return settled


def may_own(namesake: Student, folder: Student) -> bool:
    """Return whether a folder may be a namesake's. One in "L01" and one in "L02" are two people."""
    are_in_sections = all(SECTION.fullmatch(each.place) for each in (namesake, folder))
    return namesake is not folder and not are_in_sections


def is_named_for(folder: Student, owner: Student) -> bool:
    """Return whether a folder has an uploader's id, or their name with its words in their order.

    "Li Yang" may be someone else than Yang Li, whom Canvas calls "liyang".
    """
    words = first_name_first(folder.name)
    if owner.system is None:
        return False
    if len(words) == 1 or folder.name == owner.id:
        return True
    if owner.system is CANVAS:
        return not owner.name.startswith(words[0])
    return words == first_name_first(owner.name)


def rough_owners(folder: Student, uploaders: Sequence[Student]) -> list[Student]:
    """Return those whom a folder's name fits roughly, as "Al Po" does, or its files' names do."""
    ids = {upload.id for each in folder.hand_ins if (upload := read_name(each.name.name))}
    return [
        each for each in uploaders if each.id in ids or may_be_same_person(each.name, folder.name)
    ]
