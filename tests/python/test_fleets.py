"""Fleets: their options, their trajectories, and other planners' plans."""

import pickle
import signal

import pytest

import sidestep
from sidestep import Agent, Frame, InputError, Result, Scenario, Terrain, Timed

CROWD = Scenario(
    ["." * 8] * 8, agents=[Agent((i % 8, i // 8), (7 - i * 3 % 8, 7 - i // 8), at_goal="stay") for i in range(32)]
)


def test_a_trajectory_waits_for_a_door_and_pays_for_the_goal():
    level = Scenario(
        "S.G",
        agents=[Agent("S", "G")],
        hazards=[Timed((1, 0), [(0, 4)])],
        terrain=[Terrain((2, 0), cost=3)],
        frame=Frame(tick_seconds=2),
    )
    answer = sidestep.solve(level).agents[0]
    rows = [[0.5, 0.5, 0], [0.5, 0.5, 8], [1.5, 0.5, 10], [2.5, 0.5, 12], [2.5, 0.5, 16]]
    assert level.trajectory(answer).tolist() == rows
    assert level.trajectory(answer.steps).tolist() == rows[:-1]
    with pytest.raises(InputError, match="frame"):
        CROWD.trajectory(answer)


def test_plans_that_collide_never_pass_in_silence():
    lane = Scenario("A.B", agents=[Agent("A", "B", name="a"), Agent("B", "A", name="b")])
    plans = {"a": [(0, 0, 0), (1, 0, 1), (2, 0, 2)], "b": [(2, 0, 0), (1, 0, 1), (0, 0, 2)]}
    with pytest.raises(InputError, match=r"collides with a .*fleet=True"):
        Result.from_plans(lane, plans)
    assert sidestep.check(lane, Result.from_plans(lane, plans, fleet=True)).fault.rule == "collision"
    assert sidestep.check(lane, Result.from_plans(lane, plans, fleet=False))
    fast = lane.replace(agents=[Agent((0, 0), (2, 0), name="a", speed=2), lane.agents[1]])
    assert sidestep.check(fast, Result.from_plans(fast, plans))


def test_the_order_and_parking_reach_the_planner():
    bay = Scenario(["#.#", "A.B"], agents=[Agent("A", "B", at_goal="stay"), Agent("B", "A", at_goal="stay")])
    assert sidestep.fleet(bay).verdict == "found"
    assert sidestep.fleet(bay, order="given").limit == "retries"
    dock = Scenario(["#b#", "ABa"], agents=[Agent("A", "a"), Agent("B", "b", start_tick=7, parked=True)])
    assert [answer.tick for answer in sidestep.fleet(dock).agents] == [9, 8]


def test_ctrl_c_ends_the_improving_and_returns_the_plans():
    seen = []

    def interrupt(progress):
        if progress.sum_of_costs is not None:
            seen.append(progress)
            signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        result = sidestep.fleet(CROWD, improve_seconds=50, on_progress=interrupt)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert sidestep.check(CROWD, result)
    assert seen[0].sum_of_costs_bound == result.costs.sum_of_costs_bound
    assert result.costs.sum_of_costs <= seen[0].sum_of_costs


def test_culprits_are_named_and_the_rest_can_be_planned():
    agents = [Agent("A", "B", name="ant"), Agent("B", "A", name="bee"), Agent("C", "D", name="cat")]
    level = Scenario("A.B\n###\nC.D", agents=agents)
    whole, partial = sidestep.fleet(level), sidestep.fleet(level, partial=True)
    assert (whole.verdict, whole.culprits, whole.set_aside) == ("impossible", ("ant", "bee"), ())
    assert "culprits ['ant', 'bee']" in repr(whole)
    assert partial.verdict == "impossible"
    assert {*partial.set_aside} in ({"ant"}, {"bee"}, {"ant", "bee"})
    assert partial.agents[2].steps[-1].tolist() == [2, 2, 2]
    assert sidestep.check(level, partial).valid
    assert pickle.loads(pickle.dumps(partial)).set_aside == partial.set_aside


def test_a_fleet_is_resumed_half_way():
    level = Scenario("A.P.B\n##.##", agents=[Agent("A", "B"), Agent("P")])
    half_way = level.replace(agents=sidestep.fleet(level).resume(2))
    assert [(agent.start, agent.goal) for agent in half_way.agents] == [((2, 0), (4, 0)), ((2, 1), (2, 0))]
    assert sidestep.fleet(half_way).tick == 4
