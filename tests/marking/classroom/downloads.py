"""The names that learning systems give to uploads, and a quick stand-in for running programs."""

import time

from dicegames.marking.classroom import assessments as marks
from dicegames.marking.evidence import NOTHING_WRONG, Witnessed, fault, inconclusive
from dicegames.marking.marker import ProblemAndVerdict
from dicegames.marking.verdicts import decide

START = 1_727_697_600  # noon on 30 September 2024, so that uploads straddle 1 PM and October


def d2l(name, id, minutes, file):
    when = time.gmtime(START + 60 * minutes)
    hour = (when.tm_hour - 1) % 12 + 1
    date = f"{time.strftime('%B', when)} {when.tm_mday}, 2024 {hour}{time.strftime('%M %p', when)}"
    return f"{id}-80551 - {name} - {date} - {file}"


def canvas(name, id, minutes, file):
    first, last = name.lower().split()
    late = "LATE_" if minutes > 600 else ""
    stem, dot, ending = file.partition(".")
    again = "-1" if minutes and ending == "py" else ""
    return f"{last}{first}_{late}{id}_{77000 + minutes}_{stem}{again}{dot}{ending}"


def moodle(name, id, minutes, file):
    return f"{name}_{id}_assignsubmission_file{['_', '/', '_/'][int(id) % 3]}{file}"


def blackboard(name, id, minutes, file):
    when = time.strftime("%Y-%m-%d-%H-%M-%S", time.gmtime(START + 60 * minutes))
    return f"Pig_Game_{id}_attempt_{when}_{file}"


def folders(name, id, minutes, file):
    return f"section {id}/{name}/{file}"


def believe_files(monkeypatch):
    """Give each program the verdict that its text starts with, as the problem in its name.

    One that says "menu" may hold other problems too. Return the list of the files that are marked.
    """

    def mark_file(hand_in, files, request, scratch):
        verdict, *rest = hand_in.path.read_text().split()
        were_marked.append(hand_in.shown)
        reports = {
            "pass": NOTHING_WRONG,
            "fail": fault("rolled-on", "It rolled on", Witnessed()),
            "crash": fault("crash", "It crashed", Witnessed()),
            "unsure": inconclusive("unread", "It is unclear"),
        }
        other_work = "has a menu" if "menu" in rest else ""
        return ProblemAndVerdict(
            request.given or request.hint, decide(reports[verdict]), other_work
        )

    were_marked = []
    monkeypatch.setattr(marks, "mark_file", mark_file)
    return were_marked


# The folders in `fixtures/results-*` hold the results of this class.
CLASS = {
    d2l("Ann Roe", 11, 0, "p1.py"): "pass",
    d2l("Ann Roe", 11, 0, "p4.py"): "fail",
    d2l("=Bo Ng", 12, 0, "p4.py"): "unsure",
    d2l("Cy Oh", 13, 0, "p4.py"): "crash",
    d2l("Cy Oh", 13, 0, "p7.py"): "fail",
    d2l("Di Pé", 14, 0, "work.docx"): "",
}
