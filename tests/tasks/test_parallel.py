"""`parallel_map`."""

import multiprocessing
import os

import pytest

from dicegames import DiceGamesError
from dicegames.tasks.parallel import parallel_map


def process_id(item):
    return os.getpid()


def refuse_three(number):
    if number == 3:
        raise DiceGamesError("three is refused")
    return number


@pytest.mark.parametrize("jobs", [None, 1, 2, 3])
def test_results_come_in_the_order_of_their_items(jobs):
    assert list(parallel_map(str, range(7), jobs)) == list("0123456")


def test_no_items_give_no_results():
    assert list(parallel_map(str, [], jobs=2)) == []


@pytest.mark.parametrize(("items", "jobs"), [(4, 1), (1, 4)])
def test_one_job_or_one_item_stays_in_this_process(items, jobs):
    assert set(parallel_map(process_id, range(items), jobs)) == {os.getpid()}


def test_each_job_is_a_process_of_its_own():
    workers = set(parallel_map(process_id, range(4), jobs=2))
    assert len(workers) == 2 and os.getpid() not in workers


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_is_raised_after_the_results_before_it(jobs):
    results = parallel_map(refuse_three, range(6), jobs)
    assert [next(results) for _ in range(3)] == [0, 1, 2]
    with pytest.raises(DiceGamesError, match="three is refused"):
        next(results)
    assert multiprocessing.active_children() == []


def test_a_worker_that_crashes_is_an_error():
    with pytest.raises(DiceGamesError, match="a worker process failed"):
        list(parallel_map(int, ["1", "two"], jobs=2))


def test_closing_the_results_stops_the_workers():
    results = parallel_map(str, range(10**9), jobs=2)
    assert next(results) == "0"
    results.close()
    assert multiprocessing.active_children() == []
