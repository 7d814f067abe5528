"""A world that is being played: resuming, editing, passing danger, fleeing and batches."""

import dataclasses
import math
import pickle

import numpy as np
import pytest

import sidestep
from sidestep import (
    Agent,
    AgentState,
    Frame,
    Gate,
    InputError,
    Item,
    Lever,
    Link,
    Mover,
    Onset,
    Rect,
    Scenario,
    Spread,
    Stop,
    Terrain,
    Timed,
    World,
)

JOURNEYS = {
    "key": Scenario("kS..DG", gates=[Gate("D", key="k")], agents=[Agent("S", "G")]),
    "mud": Scenario("SmmmmG", terrain=[Terrain("m", cost=2.5)], agents=[Agent("S", "G")]),
    "item": Scenario("kSD.G", items=[Item("key", "k")], gates=[Gate("D", spends="key")], agents=[Agent("S", "G")]),
    "lever": Scenario("wS.DG", levers=[Lever("w", "w")], gates=[Gate("D", unless="w")], agents=[Agent("S", "G")]),
    "stops": Scenario("aSb.G", agents=[Agent("S", "G", via=[Stop("b", 3)], collect=["a"])]),
    "turns": Scenario("S.\n.G", agents=[Agent("S", "G", turn_cost=3, heading="left")]),
    "robot": Scenario("S..G", agents=[Agent("S", "G", radius=0.4, speed="1/2", parked=False)]),
}


@pytest.mark.parametrize("name", JOURNEYS)
def test_an_agent_that_plans_again_each_tick_arrives_as_first_planned(name):
    level = JOURNEYS[name]
    world, [agent], first = World(level), level.agents, sidestep.solve(level)
    for tick in range(first.tick):
        agent = pickle.loads(pickle.dumps(world.resume(agent, world.solve(agent), tick)))
        assert (agent.start_tick, world.solve(agent).tick) == (tick, first.tick)
        saved = level.replace(agents=first.resume(tick)).to_yaml()
        assert sidestep.solve(sidestep.parse(saved)).tick == first.tick


def test_a_plan_may_be_given_in_any_form():
    world, [agent] = World(JOURNEYS["key"]), JOURNEYS["key"].agents
    result = world.solve(agent)
    [expected] = result.resume(2)
    assert (expected.start, expected.state.rested_on) == ((1, 0), ((0, 0),))
    for plan in (result, result.agents[0], result.steps, result.steps.tolist(), result.steps.astype(np.int32)):
        assert world.resume(agent, plan, 2) == expected
    assert world.resume(agent, [], 5).start == agent.start
    assert result.resume(2, goal="k") == (dataclasses.replace(expected, goal="k"),)


def test_resuming_needs_a_plan():
    world, agent = World(Scenario("S.#G")), Agent("S", (1, 0))
    for result in (world.solve(agent, plans=False), world.arrival_map(agent)):
        with pytest.raises(InputError, match="no plan for agent 'agent0'"):
            result.resume(1)
    with pytest.raises(InputError, match="no plan"):
        world.resume(agent, world.solve(agent, plans=False), 1)
    with pytest.raises(InputError, match="2 agents"):
        world.resume(agent, world.solve([agent, agent]), 1)
    with pytest.raises(InputError, match="plan: expected a step"):
        world.resume(agent, [(0, 0)], 1)


def test_a_batch_is_resumed_whatever_its_verdicts():
    world = World(Scenario("S..#G"))
    batch = [Agent("S", (2, 0)), Agent("S", "G"), Agent((3, 0), "G"), Agent("S", "G", start_tick=9)]
    places = [(agent.start, agent.start_tick) for agent in world.solve(batch).resume(1)]
    assert places == [((1, 0), 1), ((0, 0), 1), ((3, 0), 1), ((0, 0), 9)]
    assert world.solve(batch[1], closest=True).resume(1)[0].start == (1, 0)


def test_a_state_may_be_written_by_hand():
    level = JOURNEYS["item"].replace(agents=[Agent("S", "G", state=AgentState(items={"key": 1}))])
    assert sidestep.solve(level).tick == 3
    assert sidestep.parse(level.to_json()) == level
    assert World(JOURNEYS["key"]).solve(Agent("S", "G", state=AgentState(rested_on="k"))).tick == 4
    with pytest.raises(InputError, match="the nearest is 'key'"):
        level.replace(agents=[Agent("S", "G", state=AgentState(items={"kee": 1}))])


HALL = Scenario("S.a.G\n..#..", agents=[Agent("S", "G")], hazards=[Timed((4, 1), [(0, 99)], name="trap")])


@pytest.mark.parametrize(
    ("change", "arrival"),
    [
        ({}, 14),
        ({"walls": "a"}, None),
        ({"walls": "a", "floor": np.array([[False] * 5, [False, False, True, False, False]])}, 16),
        ({"terrain": Terrain("a", cost=4)}, 17),
        ({"terrain": [Terrain("a", cost=math.inf)]}, None),
        ({"floor": (2, 1), "walls": "a", "terrain": np.array([[1, 1, np.nan, 1, 1], [1, 1, 3, 1, 1]])}, 18),
        ({"add": Timed("a", [(0, 19)])}, 22),
        ({"add": [Gate("a", key=(0, 1))]}, 16),
        ({"add": (link for link in [Link("S", "G")])}, 11),
        ({"add": Link("S", (4, 1)), "remove": "trap"}, 12),
    ],
)
def test_an_edit_changes_the_future_and_can_be_saved(change, arrival):
    old, agent = World(HALL), Agent("S", "G", start_tick=10)
    world = old.edit(10, **change)
    assert (old.since, world.since, old.solve(agent).tick) == (0, 10, 14)
    for copy in (world, pickle.loads(pickle.dumps(world)), World(sidestep.parse(world.scenario.to_yaml()))):
        assert (copy.since, copy.solve(agent).tick) == (10, arrival)
    assert (old.scenario.agents, world.scenario.agents) == (HALL.agents, ())
    result = pickle.loads(pickle.dumps(world.solve(agent)))
    assert arrival is None or sidestep.check(result.scenario, result).valid


def test_an_array_of_costs_replaces_all_the_old_ones():
    world = World(JOURNEYS["mud"]).edit(0, terrain=np.ones((1, 6)))
    assert world.solve(Agent("S", "G")).tick == 5


def test_a_world_shows_its_edits():
    world = World(HALL).edit(3, walls="a", floor=(2, 1))
    assert [world.is_floor(cell) for cell in ("a", (2, 1), (9, 9))] == [False, True, False]
    assert world.scenario.walls[:, 2].tolist() == [True, False]
    assert repr(world) == "<World 5 wide, 2 high: 1 hazard, since tick 3>"
    assert world.without_hazard("trap").scenario.agents == world.edit(100).scenario.hazards == ()


def test_a_robots_times_follow_the_edited_costs():
    world = World(Scenario("S.G", frame=Frame())).edit(0, terrain=Terrain("G", cost=4))
    result = world.solve(Agent("S", "G", radius=0.3))
    expected = sidestep.solve(result.scenario).agents[0]
    assert result.agents[0].step_times.tolist() == expected.step_times.tolist()
    assert result.agents[0].step_times[-1].tolist() == [1, 5]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tick": 4}, "must be from 5"),
        ({"tick": None}, "tick: expected a whole number"),
        ({"walls": (7, 0)}, "off the map"),
        ({"floor": "nowhere"}, "floor: .*nowhere"),
        ({"walls": (7, 0), "terrain": np.ones((2, 5))}, "off the map"),
        ({"terrain": np.ones((5, 2))}, r"indexed \[y, x\]"),
        ({"terrain": Terrain("a", cost=0)}, "at least 1"),
        ({"add": Agent("S")}, "add: expected a Spread"),
        ({"remove": ["trip"]}, "trip"),
        ({"remove": 3}, "remove: expected a string"),
    ],
)
def test_a_bad_edit_is_named(change, message):
    with pytest.raises(InputError, match=message):
        World(HALL).edit(5).edit(**{"tick": 5, **change})


def test_no_agent_appears_before_an_edit():
    with pytest.raises(InputError, match="start_tick"):
        World(HALL).edit(5).solve(Agent("S", "G"))


def test_a_fire_keeps_its_past_in_a_pickle():
    world = World(Scenario("F.#....", hazards=[Spread("F", speed="1/4")])).edit(50, floor=(2, 0))
    deadly = world.danger_map().cells
    assert deadly[0, 1] <= 50 < deadly[0, 2] < deadly[0, 3]
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(world)).danger_map().cells, deadly)
    assert world.scenario.replace(hazards=world.scenario.hazards) == world.scenario


def test_a_blast_has_a_range_and_passes():
    level = Scenario("S.B..G", agents=[Agent("S", "G")], hazards=[Spread("B", range=1, lasts=3)])
    np.testing.assert_array_equal(sidestep.danger_map(level).cells, [[np.nan, 1, 0, 1, np.nan, np.nan]])
    assert sidestep.solve(level).tick == 8


@pytest.mark.parametrize(
    ("tide", "arrival"),
    [
        (Onset(clears=[[None, 6, np.nan]]), 7),
        (Onset([[None, 1, None]], clears=np.array([[0, 6, 0]])), 7),
        (Onset([[None, 2, None]], clears=[[None, 6, None]]), 2),
        (Onset([[None, 1, None]], clears=np.full((1, 3), np.inf)), None),
        (Onset(seconds=[[None, 0.5, None]], clears_seconds=[[None, 2.4, None]]), 7),
    ],
)
def test_an_onset_clears(tide, arrival):
    level = Scenario("S.G", agents=[Agent("S", "G")], hazards=[tide], frame=Frame(tick_seconds=0.5))
    assert sidestep.solve(level).tick == arrival
    assert level.replace(hazards=[dataclasses.replace(level.hazards[0])]) == sidestep.parse(level.to_yaml()) == level


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({}, "needs a table"),
        ({"clears": [[1]], "clears_seconds": [[1]]}, "needs a table"),
        ({"clears": [[1, 2]]}, r"clears: the array's shape is \(1, 2\)"),
        ({"clears": [[1.5]]}, "not whole"),
        ({"seconds": [[1]], "clears": [[9]]}, "give clears_seconds"),
    ],
)
def test_a_bad_table_of_clears_is_named(tables, message):
    with pytest.raises(InputError, match=message):
        Scenario(".", hazards=[Onset(**tables)], frame=Frame(tick_seconds=0.5))


def test_survive_says_where_to_run():
    level = Scenario("..S.#.", agents=[Agent("S")], hazards=[Timed(Rect(1, 0, 3, 1), [(4, 5)])], frame=Frame())
    result = sidestep.survive(level, ticks=4)
    [answer] = result.agents
    assert (answer.tick, answer.through, answer.steps[-1, :2].tolist()) == (math.inf, 4, [0, 0])
    assert level.trajectory(answer)[-1, 2] == answer.trajectory[-1, 2] == 4
    assert sidestep.check(level, result).valid
    assert sidestep.survive(level).agents[0].through == 100


def test_closest_accepts_a_wall():
    agent = Agent("S", (3, 0))
    with pytest.warns(sidestep.InputWarning, match="no floor cell"):
        level = Scenario("S..#", agents=[agent], for_closest=True)
    for result in (sidestep.solve(level, closest=True), World(level).solve(agent, closest=True)):
        assert (result.verdict, result.agents[0].closest.cell) == ("impossible", (2, 0))


def test_a_travel_map_needs_no_start():
    world, walker = World(Scenario("#..G")), Agent(goal="G")
    expected = [[np.nan, 2, 1, 0]]
    np.testing.assert_array_equal(world.travel_map(walker).cells, expected)
    np.testing.assert_array_equal(
        sidestep.travel_map(Scenario("#..G", agents=[walker], for_travel=True)).cells, expected
    )
    with pytest.raises(InputError, match="needs a start"):
        world.solve(walker)
    with pytest.raises(InputError, match="needs a start"):
        Scenario("#..G", agents=[walker])


@pytest.mark.parametrize("question", ["solve", "survive", "latest", "stuck"])
def test_an_empty_batch_is_an_empty_result(question):
    result = getattr(World(HALL), question)([])
    assert result.agents == result.resume(1) == result.scenario.agents == ()
    assert pickle.loads(pickle.dumps(result)) == result


def test_an_agent_on_a_wall_does_not_stop_its_batch():
    result = World(HALL.replace(hazards=[Mover([(0, 1)])])).solve([Agent((2, 1), "G"), Agent("S", "G")])
    assert [answer.verdict for answer in result.agents] == ["impossible", "found"]
    assert "wall" in result.agents[0].reason
    with pytest.raises(InputError, match=r"start \[2, 1\] is in a wall"):
        World(HALL).solve(Agent((2, 1), "G"))
    assert pickle.loads(pickle.dumps(result)).agents == result.agents
