"""Terrain, links, gates, keys and floors, built in code."""

import pickle
from fractions import Fraction

import numpy as np
import pytest

import sidestep
from sidestep import (
    Agent,
    Floor,
    Gate,
    InputError,
    Link,
    Mover,
    OnFloor,
    Onset,
    Rect,
    Scenario,
    Spread,
    Stop,
    Terrain,
    Timed,
)

FLOORS = {"cellar": "S.ms\nk#..", "loft": ["s.DG"]}
HOUSE = """
sidestep: 1
map: {floors: {cellar: [S.ms, "k#.."], loft: s.DG}}
terrain: [{cells: m, cost: 1.5, enter: right, leave: [right, down]}]
links: [{from: {floor: cellar, at: s}, to: {floor: loft, at: [0, 0]}, cost: 4, both_ways: false, sealed: true}]
gates: [{cells: D, key: k, shut: [[0, 50]], every: 99, opaque: false}]
agents:
  - {start: S, goal: G, via: [{at: m, dwell: 2}, S], collect: [k], diagonal_cost: 7/5, turn_cost: 2, heading: up,
     margin: 1, clearance: 0.5}
hazards:
  - {type: spread, sources: {floor: loft, at: edge}, until: k}
  - {type: mover, route: [G], until: k}
  - {type: timed, cells: {floor: loft, at: {rect: [1, 0, 2, 1]}}, during: [], until: k}
  - {type: onset, until: k, ticks: [[9, 9, 9, 9, 9, 9, 9, 9, 9], [9, 9, 9, 9, 9, 9, 9, 9, 9]]}
"""


def test_every_key_is_the_files():
    house = Scenario(
        FLOORS,
        terrain=[Terrain("m", cost=1.5, enter="right", leave={"down", "right"})],
        links=[Link(OnFloor("cellar", "s"), OnFloor("loft", (0, 0)), cost=4, both_ways=False, sealed=True)],
        gates=[Gate("D", key="k", shut=[(0, 50)], every=99, opaque=False)],
        agents=[
            Agent(
                "S",
                "G",
                via=[Stop("m", 2), "S"],
                collect=["k"],
                diagonal_cost=Fraction(7, 5),
                turn_cost=2,
                heading="up",
                margin=1,
                clearance=0.5,
            )
        ],
        hazards=[
            Spread(OnFloor("loft", "edge"), until="k"),
            Mover(["G"], until="k"),
            Timed(OnFloor("loft", np.array([[False, True, True, False]])), [], until="k"),
            Onset(np.full((2, 9), 9), until="k"),
        ],
    )
    assert house == sidestep.parse(HOUSE) == sidestep.parse(house.to_yaml()) == pickle.loads(pickle.dumps(house))
    assert house.floors == (Floor("cellar", Rect(0, 0, 4, 2)), Floor("loft", Rect(5, 0, 4, 1)))
    assert house.terrain == (Terrain((2, 0), cost=Fraction(3, 2), enter=("right",), leave=("right", "down")),)
    assert house.links[0].from_ == (3, 0)
    assert house.gates[0].name == "gate0"
    assert house.agents[0].via == (Stop((2, 0), 2), (0, 0))
    assert sidestep.World(house).scenario == house


def test_a_floor_may_be_an_array():
    joined = Scenario({"a": np.eye(2, dtype=bool), "b": "."})
    assert joined.walls.tolist() == [[True, False, True, False], [False, True, True, True]]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_an_array_of_costs_means_the_decimals_that_it_prints(dtype):
    costs = np.array([[1, 1.4, 1.4], [np.nan, 3, 1]], dtype=dtype)
    slow = (Terrain(Rect(1, 0, 2, 1), cost=Fraction(7, 5)), Terrain((1, 1), cost=3))
    assert Scenario("...\n#..", terrain=costs).terrain == slow


def test_an_array_of_costs_overrides_earlier_entries():
    level = Scenario("..", terrain=[Terrain("edge", cost=5), np.array([[1, 2]])])
    assert level.terrain[1:] == (Terrain((0, 0), cost=1), Terrain((1, 0), cost=2))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"terrain": np.ones((9, 2))}, r"indexed \[y, x\]"),
        ({"terrain": np.zeros((2, 9))}, r"the cell \[0, 0\].* at least 1"),
        ({"terrain": np.full((2, 9), np.nan)}, r"the cell \[0, 0\].*nan"),
        ({"terrain": np.full((2, 9), 1e10)}, r"the cell \[0, 0\].*limit"),
        ({"terrain": np.ones((2, 9), dtype=bool)}, "an array of costs"),
        ({"terrain": np.ma.masked_all((2, 9))}, "no masked entry"),
        ({"terrain": [Terrain("m", enter=["north"])]}, "terrain: enter: expected right, down, left or up"),
        ({"links": [Link("S", "k")]}, "a link joins cells that lie apart"),
        ({"links": [Link("S", "G"), Link("G", "S")]}, "two links give the step"),
        ({"gates": [Gate("D", name="x")], "hazards": [Spread("k", name="x")]}, "a gate and a hazard"),
        ({"agents": [Agent("S", via=[Stop("m", -1)])]}, "dwell must not be negative"),
        ({"agents": [Agent(OnFloor("roof", "s"))]}, "no floor has the name 'roof'"),
        ({"agents": [Agent(OnFloor("loft", "S"))]}, "floor 'loft': no cell of the floor 'loft' has the name 'S'"),
        ({"agents": [Agent(OnFloor("cellar", (5, 0)))]}, "not wholly on the floor"),
        ({"floors": [Floor("all", Rect(0, 0, 3, 2))]}, "floors must fill the map"),
    ],
)
def test_mistakes_are_named(parts, message):
    with pytest.raises(InputError, match=message):
        Scenario(FLOORS, **parts)


def test_warnings():
    with pytest.warns(sidestep.InputWarning, match="no floor cell"):
        Scenario("###\n#S#\n###", agents=[Agent("S", "edge")])


def test_a_partial_map_masks_what_is_not_settled(tmp_path):
    file = tmp_path / "map.json"
    file.write_text(
        '{"question": "map", "kind": "danger", "verdict": "undecided", "partial": [[4, "undecided", null, "forever"]]}'
    )
    result = pickle.loads(pickle.dumps(sidestep.load_result(file, Scenario("...."))))
    assert result.cells is None
    assert result.partial.mask.tolist() == [[False, True, False, False]]
    np.testing.assert_array_equal(result.partial.compressed(), [4, np.nan, np.inf])


DUNGEON = Scenario(
    "kS.D.G",
    terrain=[Terrain((4, 0), cost=3)],
    links=[Link("k", (2, 0))],
    gates=[Gate("D", key="k", name="door")],
    agents=[Agent("S", "G")],
)


def test_a_world_keeps_terrain_links_and_gates():
    world = pickle.loads(pickle.dumps(sidestep.World(DUNGEON)))
    result = world.solve(DUNGEON.agents)
    assert result.steps.tolist() == [[1, 0, 0], [0, 0, 1], [2, 0, 2], [3, 0, 3], [4, 0, 4], [5, 0, 7]]
    assert sidestep.check(DUNGEON, result).valid
    opened = world.without_hazard("door")
    assert opened.solve(DUNGEON.agents).tick == sidestep.solve(opened.scenario).tick == 6
    assert world.solve(Agent("S", "G", via=[Stop("k", dwell=10**9)])).tick == 10**9 + 7


def test_why_names_gates_and_stops():
    assert sidestep.why(DUNGEON.replace(gates=[Gate("D", key="G", name="door")])).blocking == ("door",)
    walled = Scenario("SaG#b", agents=[Agent("S", "G", collect=["a", "b"])])
    assert sidestep.why(walled).why.cut_off == sidestep.CutOff(kind="collect", index=1)


def test_a_search_that_is_cut_short_gives_a_partial_map():
    level = Scenario("S.......", agents=[Agent("S")], hazards=[Timed((4, 0), [(0, 50)])])
    partial = sidestep.arrival_map(level, max_ticks=10).partial
    assert partial.tolist() == [[0, 1, 2, 3, None, None, None, None]]


def doors_and_coins(keys):
    """A corridor in which each door follows its key, with 100 coins along it."""
    return Scenario(
        "S" + "." * (2 * keys) + "G",
        gates=[Gate((2 * i + 2, 0), key=(2 * i + 1, 0), name=f"door{i}") for i in range(keys)],
        agents=[Agent("S", "G", collect=[(x, 0) for x in range(1, 101)])],
    )


@pytest.mark.parametrize("keys", [70, 300])
def test_many_keys_and_stops_are_saved_solved_checked_and_drawn(keys, tmp_path):
    level = doors_and_coins(keys)
    assert sidestep.parse(level.to_yaml()) == sidestep.parse(level.to_json()) == level
    result = sidestep.solve(level)
    assert result.tick == 2 * keys + 1
    result.save(tmp_path / "plan.json")
    assert sidestep.check(level, tmp_path / "plan.json").valid
    assert result.to_html().startswith("<!doctype html>")
    assert result.to_svg().startswith("<svg")
    assert result.to_png().startswith(b"\x89PNG")

    locked = level.replace(gates=[*level.gates[:-1], Gate((2 * keys, 0), key="G", name="last")])
    fault = sidestep.check(locked, result).fault
    assert (fault.rule, fault.cell) == ("gate", (2 * keys, 0))
    assert sidestep.why(locked).blocking == ("last",)
