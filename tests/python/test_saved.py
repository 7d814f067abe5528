"""Pickles, and those of earlier releases."""

import dataclasses
import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from dask.sizeof import sizeof

import sidestep
from sidestep import Agent, AgentState, Frame, InputError, Mover, Onset, Rules, Scenario, Sight, Spread, Timed, Waypoint

SMOKE = np.full((3, 6), np.inf)
SMOKE[2, 1] = 20
AGENT = Agent("S", "G", name="thief", via=["a"], speed="3/2", moves=8, corners="one")
HAZARDS = [
    Spread("F", name="fire", start=6, speed="1/2", blocked_by="G"),
    Mover([(4, 2), Waypoint((5, 2), 2)], name="guard", ending="bounce", sight=Sight(1, 90)),
    Timed((4, 0), [(0, 4)], name="door", every=9),
    Onset(SMOKE, name="smoke"),
]
LEVEL = Scenario(
    "S.a..G\n.####.\nF.....", agents=[AGENT], hazards=HAZARDS, rules=Rules(swaps="allowed"), frame=Frame(cell_size=0.5)
)


@pytest.fixture(params=[1, 2], ids=["as saved", "saved again"])
def saved(request):
    content = (Path(__file__).parent / "saved/0.1.0.pickle").read_bytes()
    return pickle.loads(content if request.param == 1 else pickle.dumps(pickle.loads(content)))


def test_records_gain_the_later_defaults(saved):
    assert (saved["agent"], saved["hazards"]) == (AGENT, HAZARDS)
    assert repr(saved["agent"]) == repr(AGENT)
    assert dataclasses.replace(saved["agent"], margin=2) == dataclasses.replace(AGENT, margin=2)
    assert LEVEL.replace(agents=[saved["agent"]], hazards=saved["hazards"]) == LEVEL
    assert not hasattr(saved["agent"], "colour")


def test_scenarios_and_worlds(saved):
    assert saved["level"] == saved["world"].scenario == saved["solve"].scenario == LEVEL
    assert saved["world"].solve(AGENT).tick == 6


def test_results(saved):
    assert saved["solve"].agents == (saved["answer"],)
    assert (saved["answer"].tick, saved["answer"].omitted) == (6, ())
    assert sidestep.check(LEVEL, saved["solve"]).valid
    assert saved["map"] == sidestep.arrival_map(LEVEL)
    assert saved["map"].partial is None
    assert saved["why"].why == saved["explanation"]
    assert dataclasses.astuple(saved["explanation"]) == (("door",), True, math.inf, None, ())
    assert (saved["check"].fault.hazard, saved["check"].fault.tick) == ("door", 6)


@pytest.mark.parametrize("name", ["dungeon", "packed"])
def test_a_dungeon_in_records_and_as_packed_bytes(name):
    saved = pickle.loads((Path(__file__).parent / f"saved/{name}.pickle").read_bytes())
    level = saved["level"]
    assert level == saved["world"].scenario == saved["stuck"].scenario == sidestep.parse(level.to_yaml())
    assert (level.agents, level.hazards) == ((saved["agent"],), saved["hazards"])
    assert (level.terrain[0].cost, level.links[0].cost, level.floors[1].name) == (2.5, 3, "loft")
    assert saved["map"] == sidestep.arrival_map(level)
    assert saved["stuck"].agents == (saved["answer"],)
    assert saved["answer"].state == AgentState(rested_on=[(1, 0)], unlocked=["cellar"])
    assert sidestep.check(level, saved["stuck"]).valid


def test_damaged_and_later_pickles_are_refused():
    state = LEVEL.__getstate__()
    blank = Scenario.__new__(Scenario)
    for size in range(len(state["packed"])):
        with pytest.raises(InputError, match="damaged"):
            blank.__setstate__({**state, "packed": state["packed"][:size]})
    with pytest.raises(InputError, match="'hazardz', so it needs a later release"):
        blank.__setstate__({**state, "packed": state["packed"].replace(b"hazards", b"hazardz")})


def test_dask_is_told_the_true_sizes():
    table = np.random.default_rng(1).integers(1, 1000, (256, 256))
    level = Scenario(walls=np.zeros(table.shape, dtype=bool), hazards=[Onset(table)])
    assert table.size * 8 < sizeof(level) < table.size * 9
    assert table.size * 16 < sizeof(sidestep.danger_map(level)) < table.size * 18
    assert sizeof(level) * 2 < sizeof(sidestep.World(level)) < sizeof(level) * 6
    assert sizeof(LEVEL) < 10_000
