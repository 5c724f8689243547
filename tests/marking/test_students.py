"""Each sample program gets its verdict, and for the cause that is recorded with it."""

import pytest
from helpers import cli, slow

from marking.student_samples import SAMPLES

CASES = [name if name.endswith("-plain") else slow(name) for name in SAMPLES]


@pytest.mark.parametrize("name", CASES)
def test_a_sample_gets_its_verdict_and_its_cause(name):
    sample = SAMPLES[name]
    record = cli(["check", str(sample.write("work")), "--json"], status=None).json
    kind = record["findings"][0]["kind"] if record["findings"] else "-"
    assert (record["verdict"], kind) == (sample.verdict, sample.kind), record
    if sample.verdict != "unsure":
        assert record["problem"] == sample.problem
        assert (record["verdict"] == "pass") == (sample.truth == "right")
