"""Jobs, whole runs of `dispatch`, and the dispatcher that is called once a tick."""

import pickle

import numpy as np
import pytest

import sidestep
from sidestep import Agent, Dispatcher, InputError, Job, Scenario, Stop

DEPOT = Scenario(
    "a..A..b\n.##.##.\nc..B..d",
    agents=[Agent("A", name="ant"), Agent("B", name="bee")],
    jobs=[Job(["a", Stop("d", dwell=2)], name="crate"), Job(["b"], agent="bee"), Job(["c"], release=4)],
    open_jobs=2,
    park=["A", "B"],
)


def test_jobs_are_the_files():
    text = """
    sidestep: 1
    map: [a..A..b, .##.##., c..B..d]
    agents: [{start: A, name: ant}, {start: B, name: bee}]
    jobs: [{name: crate, via: [a, {at: d, dwell: 2}]}, {via: [b], agent: bee}, {via: [c], release: 4}]
    open_jobs: 2
    park: [A, B]
    """
    assert sidestep.parse(text) == pickle.loads(pickle.dumps(DEPOT)) == sidestep.World(DEPOT).scenario == DEPOT
    assert DEPOT.jobs[1] == Job([(6, 0)], name="job1", agent="bee")
    changed = DEPOT.replace(park="a", repeat_jobs=True, open_jobs=None)
    assert (changed.park, changed.repeat_jobs, changed.open_jobs) == ((0, 0), True, None)
    with pytest.raises(InputError, match="wasp"):
        DEPOT.replace(jobs=[Job(["a"], agent="wasp")])


def test_a_whole_run():
    result = sidestep.dispatch(DEPOT, ticks=60)
    assert (result.verdict, result.finished, result.stalled) == ("found", 3, ())
    assert {job.name: job.agent for job in result.jobs}["job1"] == "bee"
    assert all(job.released < job.finished <= 60 for job in result.jobs)
    assert (result.summary.ticks, result.summary.jobs_per_hour) == (60, 180)
    assert "3 jobs finished" in repr(result)
    assert sidestep.check(DEPOT, result).valid
    assert pickle.loads(pickle.dumps(result)) == result
    assert sidestep.fleet(DEPOT).summary is None


def test_a_run_is_a_loop_round_a_dispatcher():
    fleet = Dispatcher(DEPOT)
    ticks = [fleet.next() for _ in range(60)]
    assert (fleet.tick, fleet.finished) == (60, 3)
    assert sum(action.finishes for actions in ticks for action in actions) == 3
    result = fleet.result()
    assert result == sidestep.dispatch(DEPOT, ticks=60)
    steps = [[*ant.cell, tick] for tick, (ant, _) in enumerate(ticks, 1) if ant.step]
    assert result.agents[0].steps[1:].tolist() == steps


def test_news_is_dealt_with_in_the_next_tick():
    fleet = Dispatcher(Scenario("S.a.G\n.....", agents=[Agent("S")]))
    assert fleet.next()[0].job == ""
    assert fleet.next(jobs=[Job(["G"], name="late")])[0].cell == (1, 0)
    assert fleet.next(cells=np.array([[0, 0]]))[0].cell == (1, 0)
    closed = fleet.world.edit(fleet.tick, walls="a")
    route = [fleet.next(world=closed)[0].cell, *(fleet.next()[0].cell for _ in range(6))]
    assert (2, 0) not in route
    assert (fleet.finished, fleet.world.is_floor("a")) == (1, False)


@pytest.mark.parametrize(
    ("news", "error", "message"),
    [
        ({"jobs": [Job([(9, 9)])]}, InputError, "off the map"),
        ({"jobs": ["a"]}, InputError, "jobs: expected a sidestep.Job"),
        ({"cells": ["A"]}, InputError, "has 1 for 2 agents"),
        ({"cells": ["A", "B"], "headings": ["north", "up"]}, InputError, "headings: expected"),
        ({"world": DEPOT}, TypeError, "expected a World"),
    ],
)
def test_bad_news_is_named_and_ignored(news, error, message):
    fleet = Dispatcher(DEPOT)
    with pytest.raises(error, match=message):
        fleet.next(**news)
    assert (len(fleet.next()), fleet.tick) == (2, 1)
