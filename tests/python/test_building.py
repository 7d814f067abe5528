"""Scenarios built in code."""

import pickle
import re
from fractions import Fraction

import numpy as np
import pytest

import sidestep
from sidestep import Agent, Frame, InputError, Metres, Mover, Onset, Rect, Rules, Scenario, Spread, Timed

MAP = """
    S.#..
    ....G
"""
MASK = np.array([[0, 0, 0, 1, 1], [1, 0, 0, 0, 0]], dtype=bool)


def goal_of(goal):
    scenario = Scenario(MAP, agents=[Agent("S", goal)], places={"dock": (3, 1)}, frame=Frame(cell_size=0.5))
    return scenario.agents[0].goal


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ((4, 1), (4, 1)),
        ([4, 1], (4, 1)),
        (np.array([4, 1], dtype=np.uint8), (4, 1)),
        ((np.int32(4), 1.0), (4, 1)),
        ({(4, 1)}, (4, 1)),
        ("G", (4, 1)),
        (Metres(2.2, 0.1), (4, 1)),
        (["G", "dock"], ((4, 1), (3, 1))),
        (np.array([[4, 1], [3, 1]]), ((4, 1), (3, 1))),
        (Rect(3, 0, 2, 2), Rect(3, 0, 2, 2)),
        (MASK, (Rect(3, 0, 2, 1), (0, 1))),
        (np.asfortranarray(MASK), (Rect(3, 0, 2, 1), (0, 1))),
        (None, ()),
    ],
)
def test_ways_to_give_cells(given, read):
    assert goal_of(given) == read


@pytest.mark.parametrize(
    ("given", "read"), [(2, 2), (2.0, 2), (0.1, Fraction(1, 10)), ("2/6", Fraction(1, 3)), (np.float32(0.5), 0.5)]
)
def test_speeds_are_exact(given, read):
    assert Scenario(MAP, agents=[Agent("S", speed=given)]).agents[0].speed == read


def endless_list():
    cells = []
    cells.append(cells)
    return cells


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"agents": [Agent((2, 0), name="cat")]}, "agent 'cat': start [2, 0] is in a wall"),
        ({"agents": [Agent((1, 4))]}, "[4, 1] is floor"),
        ({"agents": [Agent("Q")]}, "start: neither the map nor 'places' defines the name 'Q'"),
        ({"agents": [Agent("edge")]}, "exactly one cell"),
        ({"agents": [Agent((0.5, 0))]}, "a whole number, not 0.5"),
        ({"agents": [Agent((2**40, 0))]}, "within 32 bits"),
        ({"agents": [Agent("S", start_tick=2**70)]}, "within 64 bits"),
        ({"agents": [Agent("S", start_tick=True)]}, "a whole number, not True"),
        ({"agents": [Agent("S", (1, 1, 1))]}, "goal: expected cells"),
        ({"agents": [Agent("S", iter([(1, 1)]))]}, "goal: expected cells"),
        ({"agents": [Agent("S", endless_list())]}, "goal: expected cells"),
        ({"agents": [Agent("S", MASK.T)]}, "arrays are indexed [y, x]"),
        ({"agents": [Agent(Metres(0, 0))]}, "frame"),
        ({"agents": [Agent("S", at_goal="park")]}, "at_goal: expected touch or stay, not 'park'"),
        ({"agents": [Agent("S", wait="no")]}, "True or False"),
        ({"agents": [Agent("S", speed=0)]}, "above 0"),
        ({"agents": [Agent("S", name="a"), Agent("G", name="a")]}, "two agents have the name 'a'"),
        ({"agents": [{"start": "S"}]}, "a sidestep.Agent"),
        ({"hazards": [Agent("S")]}, "a Spread, Mover, Timed or Onset"),
        ({"hazards": [Spread("S", name="fire", start=-1)]}, "hazard 'fire': start must not be negative"),
        ({"hazards": [Timed("S", [(5, 2)])]}, "ends before it begins"),
        ({"hazards": [Timed("S", (2, 5))]}, "(first, last)"),
        ({"hazards": [Mover([])]}, "at least one cell"),
        ({"hazards": [Onset(np.zeros((5, 2)))]}, "the map's is (2, 5)"),
        ({"hazards": [Onset(np.full((2, 5), 1.5))]}, "whole ticks"),
        ({"hazards": [Onset(np.full((2, 5), 0.5))]}, "inf for never"),
        ({"rules": Rules(order="first")}, "rules: order: expected together"),
        ({"places": {"far": (9, 9)}}, "'far' is not wholly on the map"),
        ({"frame": Frame(cell_size=0)}, "above 0"),
    ],
)
def test_bad_parts_are_named(parts, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Scenario(MAP, **parts)


@pytest.mark.parametrize("walls", [np.zeros((2, 2)), np.zeros(3, dtype=bool), np.zeros((0, 3), dtype=bool), "#."])
def test_bad_walls_are_refused(walls):
    with pytest.raises(InputError, match="walls: "):
        Scenario(walls=walls)


def test_a_ragged_map_names_its_row():
    with pytest.raises(InputError, match="<map>:3"):
        Scenario("...\n...\n..")


def test_misspelt_keywords_are_refused():
    with pytest.raises(TypeError, match="hazard"):
        Scenario(MAP, hazard=[])
    with pytest.raises(TypeError, match="max_second"):
        sidestep.solve(Scenario(MAP), max_second=1)


def test_a_route_through_a_wall_warns_at_the_callers_line():
    with pytest.warns(sidestep.InputWarning, match="wall") as warnings:
        Scenario(MAP, hazards=[Mover([(0, 0), (4, 0)])])
    assert warnings[0].filename == __file__


def test_a_scenario_cannot_be_changed_in_place():
    walls, ticks = MASK.copy(), np.ones((2, 5))
    scenario = Scenario(walls=walls, hazards=[Onset(ticks)])
    walls[:], ticks[:] = True, 7
    assert np.array_equal(scenario.walls, MASK)
    assert scenario.hazards == (Onset(np.ones((2, 5)), name="hazard0"),)
    with pytest.raises(ValueError, match="read-only"):
        scenario.walls[0, 0] = True
    with pytest.raises(AttributeError):
        scenario.agents = []


def test_records_and_errors_pickle():
    for record in (Agent("S", MASK), Onset(np.ones((2, 5)), name="smoke"), Rules(swaps="allowed")):
        assert pickle.loads(pickle.dumps(record)) == record
    error = pickle.loads(pickle.dumps(sidestep.LimitReached("out of time", "seconds")))
    assert (str(error), error.limit) == ("out of time", "seconds")
