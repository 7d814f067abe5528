"""Terrain, links, gates, floors and margins, as a person reads them."""

import json
from pathlib import Path

import pytest

LASER = {"type": "timed", "name": "laser", "cells": "L", "during": [[0, 4]], "every": 12}


@pytest.fixture
def world(sidestep):
    def write(rows, agent=(), **parts):
        agents = [{"name": "ann", "start": "S", "goal": "G", **dict(agent)}]
        Path("world.json").write_text(json.dumps({"sidestep": 1, "map": rows, "agents": agents, **parts}))
        return "world.json"

    return write


def test_the_map_shows_what_the_agent_opens_and_switches_off(sidestep, world):
    gates = [{"name": "door", "cells": "D", "key": "k"}, {"name": "hatch", "cells": "H", "key": "j"}]
    name = world(["SkDw.G", "##H#Lj"], gates=gates, hazards=[{**LASER, "until": "w"}])
    assert sidestep("solve", name).stdout.splitlines()[1:6] == [
        "  takes the key to door on [1, 0] at tick 1",
        "  throws the switch for laser on [3, 0] at tick 3",
        "",
        "S k1_1!3> G",
        "####+2##x k2",
    ]


def test_a_link_gets_no_arrow_and_a_start_its_heading(sidestep, world):
    name = world(["S.a#b.G"], {"turn_cost": 1, "heading": "left"}, links=[{"from": "a", "to": "b", "both_ways": False}])
    text = sidestep("solve", name).stdout
    assert "\nS<> L1##l1> G\n" in text
    assert "wait" not in text


def test_a_large_map_still_tells_its_keys(sidestep, world):
    name = world(["Sw" + "." * 200 + "LG"], hazards=[{**LASER, "until": "w"}], terrain=[{"cells": "w", "cost": 4}])
    assert sidestep("solve", name).stdout.splitlines()[1] == "  throws the switch for laser on [1, 0] at tick 4"


def test_why_says_which_stop_is_cut_off(sidestep, world):
    text = sidestep("why", world(["S.aG#b"], {"via": ["a", "b"]}), status=1).stdout
    assert "  Stop 2, on [5, 0], is cut off.\n" in text
    assert "##?\n" in text


@pytest.mark.parametrize(
    ("parts", "rule"),
    [({"gates": [{"cells": "D"}]}, "gate"), ({"terrain": [{"cells": "D", "enter": ["left"]}]}, "one_way")],
)
def test_check_names_a_fault_by_its_floor(sidestep, world, parts, rule):
    floors = {"floors": {"cellar": ["."], "attic": ["SDG"]}}
    plan = sidestep("solve", world(floors), "--json").stdout
    fault = sidestep.json("check", world(floors, **parts), "-", input=plan, status=1)["fault"]
    assert (fault["rule"], fault["cell"]) == (rule, [3, 0])
    assert "attic [1, 0]" in sidestep("check", "world.json", "-", input=plan, status=1).stdout


def test_margin(sidestep, world):
    name = world(["S.L.G"], hazards=[LASER])
    answer = sidestep.json("margin", name)["agents"][0]
    assert (answer["tick"], answer["arrival"], answer["blocking"]) == (3, 10, ["laser"])
    assert "any number of ticks" in sidestep("margin", world(["S.G"])).stdout
    assert "sidestep why" in sidestep("margin", world(["S#G"]), status=1).stdout


def test_danger_needs_no_agent_and_travel_ignores_hazards(sidestep, world):
    name = world(["S.L.G"], hazards=[LASER], terrain=[{"cells": "L", "cost": 2}])
    assert sidestep("map", name, "--kind", "travel", "--csv").stdout == "5,4,2,1,0\n"
    name = world(["S.L.G"], hazards=[LASER], agents=[])
    text = sidestep("map", name, "--kind", "danger", "--html", "a.html", "--svg", "a.svg", "--png", "a.png").stdout
    assert text.startswith("The first tick at which each cell is deadly: 1 of 5 floor cells ever are.\n\n . . 0 . .\n")


def test_an_undecided_map_gives_its_settled_cells(sidestep, world):
    words = ("map", world(["S.L.G"], hazards=[LASER]), "--max-ticks", "3")
    assert sidestep(*words, "--csv", status=3).stdout == "0,1,?,?,?\n"
    text = sidestep(*words, status=3).stdout
    assert text.startswith("Undecided: the limit on ticks")
    assert "and 3 are not settled.\n\n 0 1 ? ? ?\n" in text


@pytest.mark.parametrize(
    ("second", "reason"),
    [
        ({"start": "S"}, "a and b are too near each other at their starts."),
        ({"at_goal": "stay"}, "a and b are too near each other at their goals."),
        ({"goal": "W"}, "b cannot arrive even by itself."),
    ],
)
def test_a_failed_fleet_gives_its_reason(sidestep, level, second, reason):
    agents = [{"name": "a", "start": "S", "goal": "G", "at_goal": "stay"}, {"name": "b", "start": "T", "goal": "G"}]
    agents[1].update(second)
    assert sidestep("fleet", level(["STG#W"], agents=agents), status=1).stdout.splitlines()[1] == f"  {reason}"


def test_the_names_of_floors_and_gates_carry_no_control_characters(sidestep, world):
    name = "x\x1b[2J\x07"
    file = world({"floors": {name: ["SkDG"]}}, gates=[{"name": name, "cells": "D", "key": "k"}])
    text = sidestep("solve", file).stdout
    assert text.count("x\\x1b[2J") == 4
    assert not set(text) & set("\x1b\x07")


def test_why_names_the_one_way_cell_that_is_in_the_way(sidestep, world):
    file = world(["S.o.G"], terrain=[{"cells": "o", "enter": ["left"]}])
    assert "The one-way cell [2, 0] is in the way" in sidestep("why", file, status=1).stdout
    assert sidestep.json("why", file, status=1)["cut_off"] == {"kind": "goal", "index": 0, "one_way": [2, 0]}


def test_a_search_past_the_last_tick_does_not_blame_an_option(sidestep, tmp_path):
    file = tmp_path / "glacier.yaml"
    file.write_text(
        "sidestep: 1\nmap: [S...........G]\nterrain: [{cells: edge, cost: 1000000000}]\n"
        "agents: [{start: S, goal: G, speed: 1/1000000000}]\n"
    )
    for question in (["solve"], ["margin"], ["fleet"], ["map", "--kind", "travel"], ["map", "--kind", "deadline"]):
        words = sidestep(*question, file, status=3).stdout
        assert "2^61 ticks" in words
        assert "--max-ticks" not in words
