"""Whose a folder is, when no learning system has named it, as with "emailed/Ann Roe".

Each of these folders starts out as a `Student` of its own. If it surely belongs to an *uploader*, a
student who handed in through the system, it joins their work. Otherwise it stays apart, and the
teacher is asked about it for each student who may own it. This is settled once, before any marking.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from dicegames.marking.classroom.folders import SECTION
from dicegames.marking.classroom.layouts import CANVAS, upload_named
from dicegames.marking.classroom.names import first_name_first, may_be_same_person, spellings_of
from dicegames.marking.classroom.students import Student, give_labels


def with_owners_settled(
    students: Sequence[Student], shared_names: Collection[str] = ()
) -> list[Student]:
    """Return the students, labelled and in order, without the folders that joined an uploader.

    Each of the `shared_names` fits several people in the gradebook, so its folder joins nobody.
    """
    by_spelling = students_by_spelling(students)
    joined = set()
    for folder in filter(is_hand_made_folder, students):
        owners = exact_owners(folder, by_spelling)
        if len(owners) == 1 and is_named_for(folder, owners[0]) and folder.name not in shared_names:
            owners[0].take_over(folder)
            joined.add(folder)
            continue
        for owner in owners or rough_owners(folder, students):
            owner.doubtful_folders.append(folder)
    settled = [student for student in students if student not in joined]
    settled.sort(key=lambda student: (student.name.casefold(), student.id or ""))
    give_labels(settled)
    return settled


def is_hand_made_folder(student: Student) -> bool:
    """Return whether a student is only a folder that no learning system has named."""
    return not student.system and not student.is_loose


def students_by_spelling(students: Sequence[Student]) -> dict[str, list[Student]]:
    """Return the students under each spelling of their names and ids, such as "roeann"."""
    by_spelling = defaultdict(list)
    for student in students:
        for spelling in spellings_of(student.name) | spellings_of(student.id or ""):
            by_spelling[spelling].append(student)
    return by_spelling


def exact_owners(folder: Student, by_spelling: dict[str, list[Student]]) -> list[Student]:
    """Return the students whose whole name or id matches a folder's name, such as "Roe, Ann"."""
    fitting = [each for name in sorted(spellings_of(folder.name)) for each in by_spelling[name]]
    return [each for each in dict.fromkeys(fitting) if may_own(each, folder)]


def may_own(namesake: Student, folder: Student) -> bool:
    """Return whether `namesake` may own a folder. "L01/Lee" and "L02/Lee" are different people."""
    are_in_sections = all(SECTION.fullmatch(each.place) for each in (namesake, folder))
    return namesake is not folder and not are_in_sections


def is_named_for(folder: Student, owner: Student) -> bool:
    """Return whether a folder's name is an uploader's id, or their name in the right word order.

    Li Yang and Yang Li may be two people. Canvas puts the surname first, so Yang Li is "liyang".
    """
    words = first_name_first(folder.name)
    if owner.system is None:
        return False
    if len(words) == 1 or folder.name == owner.id:
        return True
    if owner.system is CANVAS:
        return not owner.name.startswith(words[0])
    return words == first_name_first(owner.name)


def rough_owners(folder: Student, students: Sequence[Student]) -> list[Student]:
    """Return the uploaders whom a folder fits roughly, as "Al Po" fits Albert Po.

    A folder also fits an uploader if the name of one of its files holds their id.
    """
    ids = {upload.id for each in folder.hand_ins if (upload := upload_named(each.name.name))}
    uploaders = [student for student in students if student.system]
    return [
        each for each in uploaders if each.id in ids or may_be_same_person(each.name, folder.name)
    ]
