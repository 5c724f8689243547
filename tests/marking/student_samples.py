"""Programs of many styles, right and wrong, by models that had not seen the marker.

`python tests/marking/student_samples.py NAME` writes one out in a folder of that name, to be run.

In the files of `students/`, a program starts at a line like this:

    #### NAME/FILE | PROBLEM | VERDICT | KIND | WHAT IS TRUE OF IT

A file that it needs starts at a line with just `NAME/FILE`. The verdict and the kind of finding
are what `check` must give. The truth is model-labelled, and the problem is `none` for an answer to
another exercise. A sample earns its place by taking a path through the marker that no other takes.
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple


class Sample(NamedTuple):
    file: str
    problem: str
    verdict: str
    kind: str
    truth: str
    sources: dict

    def write(self, folder):
        """Write its files in a folder, and return the path of the program."""
        for file, source in self.sources.items():
            path = Path(folder, file)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(source, encoding="utf-8")
        return Path(folder, self.file)


def read_samples():
    sources, labels = {}, {}
    for path in sorted((Path(__file__).parent / "students").glob("*.txt")):
        _, *parts = re.split(r"(?m)^#### (.*)\n", path.read_text(encoding="utf-8"))
        for heading, source in zip(parts[::2], parts[1::2], strict=True):
            place, *label = heading.split(" | ")
            name, file = place.split("/", 1)
            sources.setdefault(name, {})[file] = source
            if label:
                labels[name] = file, *label
    return {name: Sample(*label, sources[name]) for name, label in labels.items()}


SAMPLES = read_samples()

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in SAMPLES:
        sys.exit(f"Name one of these: {' '.join(SAMPLES)}")
    print(SAMPLES[sys.argv[1]].write(sys.argv[1]))
