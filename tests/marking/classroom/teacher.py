"""What a teacher does: run `check` on `class/`, and edit and read the sheets in `out/`."""

import csv
from pathlib import Path

from helpers import cli

DECISIONS = Path("out/decisions.csv")


def run(more=""):
    return cli(f"check class --out out --jobs 1 {more}", status=None)


def rows_in(path, separator=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def save(rows, separator=",", encoding="utf-8"):
    """Save the list of decisions as a spreadsheet would."""
    header = DECISIONS.read_text(encoding="utf-8-sig").splitlines()[0].split(",")
    columns = list(dict.fromkeys([*header, *(column for row in rows for column in row)]))
    with DECISIONS.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, columns, delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)


def current_rows():
    """Return the rows of the list of decisions that aren't old."""
    return [row for row in rows_in(DECISIONS) if row["verdict"] != "old"]


def edit(student, problem, **cells):
    """Change the one row that stands for a student's problem, or with "" for their other file."""
    rows = rows_in(DECISIONS)
    [row] = [
        row
        for row in rows
        if (row["student"], row["problem"]) == (student, problem)
        and row["verdict"] not in ("old", "added")
    ]
    row.update(cells)
    save(rows)


def decide(cells_by_id, separator=",", encoding="utf-8"):
    """Save the list of decisions as a spreadsheet would, with some students' cells changed."""
    rows = [row | cells_by_id.get(row["id"], {}) for row in rows_in(DECISIONS)]
    save(rows[::-1], separator, encoding)


def add(**cells):
    save([*rows_in(DECISIONS), cells])


def totals(by="student", separator=","):
    return {row[by]: row["total"] for row in rows_in("out/marks.csv", separator)}


def totals_after_run(more=""):
    result = run(more)
    assert "Error" not in result.err, result.err
    return totals()


def feedback(student):
    return Path(f"out/feedback/{student}.txt").read_text(encoding="utf-8")
