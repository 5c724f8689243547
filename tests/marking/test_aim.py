"""The dice that are dealt: they fit the rules, and reach every edge of them for each player."""

from itertools import islice

import pytest

from dicegames.marking.judge.chance import chance_of_count
from dicegames.marking.judge.replay import computer_holds, end_turn, opening_state, play_roll
from dicegames.marking.probe.aim import aimed_plans, seeds_for_toss
from dicegames.marking.problems import PROBLEMS, Course
from dicegames.marking.run.dealer import Dealer
from dicegames.marking.run.plan import Plan

COURSES = [Course(), Course(goal=50, hold_at=25), Course(goal=60, hold_at=15)]


def scripted_plans(problem, course):
    return [plan for plan in aimed_plans(problem, course) if plan.script]


def edges_of(script, state, course, person):
    """Play a script through the engine, and return each player's edges that it reaches."""
    edges = set()
    for count, face in enumerate(script.faces, 1):
        assert state.phase == "turn"
        who = state.player
        if person is not None:
            who = "person" if state.player == person else "computer"
        for edge, short in distances(state, course).items():
            edges.add((who, edge, "1" if face == 1 else face - short, short == 1))
        state = play_roll(state, face)
        holds = count in script.holds if who == "person" else computer_holds(state, course)
        if state.pigged_out or holds:
            state = end_turn(state)
    assert state.phase == "end"
    return edges


def distances(state, course):
    to_goal = course.goal - state.scores[state.player] - state.turn_score
    return {"hold": course.hold_at - state.turn_score, "goal": to_goal}


@pytest.mark.parametrize("course", COURSES, ids=["100", "50", "60"])
@pytest.mark.parametrize("name", "45678")
@pytest.mark.parametrize("person", [0, 1])
def test_every_edge_is_reached(name, course, person):
    problem = PROBLEMS[name]
    reached = set()
    for plan in scripted_plans(problem, course):
        script = plan.script_if_person_starts if problem.has_person and person == 0 else plan.script
        start = opening_state(problem, course, plan.number)
        reached |= edges_of(script, start, course, person if problem.has_person else None)
    players = ["person", "computer"] if problem.has_person else range(problem.seats)
    for who in players:
        for edge in ["hold"] if name == "4" else ["goal"] if who == "person" else ["hold", "goal"]:
            landings = {
                (by, from_one_short)
                for w, e, by, from_one_short in reached
                if (w, e) == (who, edge)
            }
            assert {(0, False), (-1, False), ("1", True)} <= landings, (who, edge)
            assert any(by != "1" and by > 0 for by, _ in landings), (who, edge)


@pytest.mark.parametrize("hold_at", [7, 8, 19, 20, 21, 25, 33, 49])
def test_any_course_has_scripts_that_end_at_its_goal(hold_at):
    for goal in (hold_at + 1, hold_at + 2, hold_at + 6, 50, 51, 100, 500):
        course = Course(goal=goal, hold_at=hold_at)
        start = opening_state(PROBLEMS["8"], course, None)
        for plan in scripted_plans(PROBLEMS["8"], course):
            assert edges_of(plan.script_if_person_starts, start, course, person=0)
            assert edges_of(plan.script, start, course, person=1)


@pytest.mark.parametrize("toss", [0, 1])
def test_a_seed_gives_its_toss_both_as_a_coin_and_as_an_odd_or_even_die(toss):
    for seed in islice(seeds_for_toss(toss), 20):
        coin, die = (Dealer(Plan(seed), str, int, print) for _ in range(2))
        assert coin.whole_number(2) == die.whole_number(6) % 2 == toss


def test_the_bound_on_a_count_is_never_below_its_true_chance():
    assert (5 / 6) ** 300 <= chance_of_count(0, 300, 1 / 6) < 1e-23
    assert chance_of_count(50, 300, 1 / 6) == pytest.approx(1)
    assert chance_of_count(9, 10, 1 / 2) >= 11 / 1024
