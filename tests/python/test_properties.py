"""Random scenarios, which must mean the same in Python, in files and on the command line."""

import json
import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, strategies as st
from hypothesis.extra.numpy import arrays

import sidestep
from sidestep import Agent, Frame, Mover, Onset, Rect, Rules, Scenario, Sight, Spread, Timed, Waypoint, World

pytestmark = pytest.mark.filterwarnings("ignore::sidestep.InputWarning")

ticks = st.integers(0, 8)
speeds = st.sampled_from([1, 2, 0.5, "2/3", Fraction(3, 2)])
costs = st.sampled_from([1, 3, 1.4, "3/2"])
moves = st.sampled_from([4, 8])
masks = arrays(bool, st.tuples(st.integers(1, 10), st.integers(1, 18)), fill=st.just(False))


def one_of(*words):
    return st.sampled_from(words)


def onsets(shape):
    return st.builds(Onset, arrays(float, shape, elements=ticks.map(float), fill=st.just(np.inf)))


def hazards(shape):
    cell = st.tuples(st.integers(0, shape[1] - 1), st.integers(0, shape[0] - 1))
    cells = cell | st.lists(cell, min_size=1, max_size=3) | st.just(Rect(0, 0, 1, shape[0]))
    intervals = st.tuples(ticks, ticks).map(sorted) | st.tuples(ticks, st.none())
    mover = st.builds(
        Mover,
        st.lists(cell | st.builds(Waypoint, cell, ticks), min_size=1, max_size=3),
        ending=one_of("stay", "vanish", "bounce", "loop"),
        speed=speeds,
        start=ticks,
        phase=ticks,
        jumps=st.booleans(),
        moves=moves,
        radius=one_of(0, 1, 1.5),
        sight=st.none() | st.builds(Sight, one_of(2, 2.5), one_of(90, 360), one_of((), (0, 90.5))),
    )
    spread = st.builds(Spread, cells, start=ticks, speed=speeds, moves=moves, through_walls=st.booleans())
    timed = st.builds(Timed, cells, st.lists(intervals, min_size=1, max_size=2), every=one_of(None, 5, 12))
    return mover | spread | timed | onsets(shape)


@st.composite
def scenarios(draw):
    walls = draw(masks).copy()
    walls[0, 0] = False
    floor = st.sampled_from([(x, y) for y, x in np.argwhere(~walls).tolist()])
    agent = st.builds(
        Agent,
        floor,
        floor | st.lists(floor, min_size=1, max_size=2),
        start_tick=ticks,
        via=st.lists(floor | st.builds(sidestep.Stop, floor, ticks), max_size=1),
        collect=st.lists(floor, max_size=1),
        diagonal_cost=costs,
        margin=one_of(0, 1),
        at_goal=one_of("touch", "stay"),
        speed=speeds,
        wait=st.booleans(),
        moves=moves,
        corners=one_of("never", "one", "always"),
    )
    orders = one_of("together", "hazards_first", "agents_first")
    return Scenario(
        walls=walls,
        agents=draw(st.lists(agent, min_size=1, max_size=2)),
        hazards=draw(st.lists(hazards(walls.shape), max_size=3)),
        terrain=draw(st.lists(st.builds(sidestep.Terrain, floor, cost=costs, enter=one_of(None, "left")), max_size=2)),
        gates=draw(st.lists(st.builds(sidestep.Gate, floor, key=floor), max_size=1)),
        rules=draw(st.builds(Rules, order=orders, swaps=one_of("deadly", "allowed"))),
        frame=draw(one_of(None, Frame(origin=(1.5, -2.0, 0.3), cell_size=0.05, tick_seconds=0.5))),
    )


QUESTIONS = [
    (sidestep.solve, ["solve"]),
    (sidestep.meet, ["meet"]),
    (sidestep.latest, ["latest"]),
    (sidestep.survive, ["survive"]),
    (sidestep.why, ["why"]),
    (sidestep.arrival_map, ["map", "--kind", "arrival"]),
    (sidestep.deadline_map, ["map", "--kind", "deadline"]),
    (sidestep.margin, ["margin"]),
    (sidestep.danger_map, ["map", "--kind", "danger"]),
    (sidestep.travel_map, ["map", "--kind", "travel"]),
]


@given(scenarios())
def test_scenarios_survive_pickling_and_files(scenario):
    assert pickle.loads(pickle.dumps(scenario)) == scenario
    assert sidestep.parse(scenario.to_yaml()) == scenario
    assert sidestep.parse(scenario.to_json()) == scenario


@given(scenarios(), st.sampled_from(QUESTIONS))
def test_answers_are_the_command_lines(command, scenario, question):
    ask, words = question
    result = pickle.loads(pickle.dumps(ask(scenario)))
    printed = json.loads(command(*words, "-", "--json", text=scenario.to_json()).stdout)
    printed.pop("warnings", None)  # Those of a load.
    assert json.loads(result.to_json()) == printed


@given(scenarios())
def test_plans_pass_check(scenario):
    plans = {answer.name: answer.steps for answer in sidestep.solve(scenario).agents if answer.verdict == "found"}
    arriving = scenario.replace(agents=[agent for agent in scenario.agents if agent.name in plans])
    if plans:
        assert sidestep.check(arriving, sidestep.solve(arriving)).fault is None


@given(scenarios())
def test_a_world_grown_hazard_by_hazard_gives_the_same_ticks(scenario):
    world = World(scenario.replace(hazards=[]))
    for hazard in scenario.hazards:
        world = world.with_hazard(hazard)
    batch = world.solve(scenario.agents, threads=2)
    assert batch.scenario == scenario
    assert [answer.tick for answer in batch.agents] == [answer.tick for answer in sidestep.solve(scenario).agents]


@given(masks, one_of(1, -1, 2), one_of(1, -1, -3), st.booleans())
def test_walls_may_have_any_strides(walls, row_step, column_step, transposed):
    view = (walls.T if transposed else walls)[::row_step, ::column_step]
    assert np.array_equal(Scenario(walls=view).walls, view)


@given(masks.flatmap(lambda walls: st.tuples(st.just(walls.copy()), onsets(walls.shape))))
def test_arrival_is_a_flood_that_stops_at_the_onset(case):
    walls, onset = case
    walls[0, 0] = False
    expected = np.full(walls.shape, np.nan)
    front = np.zeros_like(walls)
    front[0, 0] = True
    for tick in range(walls.size):
        front &= ~walls & (onset.ticks > tick) & np.isnan(expected)
        expected[front] = tick
        padded = np.pad(front, 1)
        front = padded[2:, 1:-1] | padded[:-2, 1:-1] | padded[1:-1, 2:] | padded[1:-1, :-2]
    result = sidestep.arrival_map(Scenario(walls=walls, agents=[Agent((0, 0))], hazards=[onset]))
    np.testing.assert_array_equal(result.cells, expected)
