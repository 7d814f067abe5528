"""A world that is being played: resuming, fleeing, and the questions that need less of an agent."""

import json
from pathlib import Path

import pytest

BLAST = [{"type": "spread", "name": "blast", "sources": "B", "start": 4, "speed": 9, "range": 2, "lasts": 2}]


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_resumed_agent_arrives_as_planned(sidestep, form):
    result = sidestep.json("solve", "examples/dungeon.yaml")
    Path("plan.json").write_text(json.dumps(result))
    for tick in range(0, result["tick"], 5):
        text = sidestep("convert", "examples/dungeon.yaml", "--resume", "plan.json", "--tick", str(tick), *form).stdout
        again = sidestep.json("solve", "-", input=text)
        assert (again["tick"], again["agents"][0]["steps"][0][2]) == (result["tick"], tick)


def test_a_key_that_is_held_is_not_told_again(sidestep):
    keys = {"gates": [{"cells": "D", "key": "k"}], "agents": [{"start": "k", "goal": "G", "state": {"rested_on": "k"}}]}
    assert "takes" not in sidestep("solve", "-", input=json.dumps({"sidestep": 1, "map": ["kDG"], **keys})).stdout


def test_resume_says_what_it_cannot_do(sidestep, level):
    agents = [{"name": "ann", "start": "S", "goal": "A"}, {"name": "bob", "start": "S", "goal": "G"}]
    name = level(["S.A#G"], agents=agents)
    words = ["convert", name, "--resume", "-", "--tick", "1"]
    plans = sidestep("solve", name, "--json", status=1).stdout
    assert "left as they are: bob" in sidestep(*words, input=plans).stderr
    assert "<stdin>: there is no plan" in sidestep.refusal(*words, input=sidestep("map", name, "--json").stdout)
    level(["S#A#G"], agents=agents)
    assert "<stdin>: " in sidestep.refusal(*words, input=plans)


def test_survive_says_where_to_run(sidestep, level):
    name = level(["BS...G"], BLAST)
    text = sidestep("survive", name, "--ticks", "7").stdout
    assert "ann can stay uncaught forever.\n  Its plan runs through tick 7 and ends on [3, 0]" in text
    result = sidestep.json("survive", name)
    assert (result["tick"], result["agents"][0]["through"]) == ("forever", 100)
    assert sidestep.json("check", name, "-", input=json.dumps(result))["valid"]


def test_closest_accepts_a_goal_that_is_a_wall(sidestep, level):
    name = level(["S..#"], agents=[{"start": "S", "goal": [3, 0]}])
    assert "is a wall" in sidestep.refusal("solve", name)
    text = sidestep("solve", name, "--closest", "--svg", "near.svg", status=1).stdout
    assert "The closest it gets is [2, 0], at tick 2." in text
    assert "sidestep why" not in text
    plans = sidestep("solve", name, "--closest", "--json", status=1).stdout
    assert sidestep.json("check", name, "-", "--closest", input=plans)["valid"]


def test_a_travel_map_needs_no_start(sidestep, level):
    name = level(["#..G"], agents=[{"goal": "G"}])
    assert sidestep("map", name, "--kind", "travel", "--csv", "--png", "travel.png").stdout == ",2,1,0\n"
    assert "'start' is missing" in sidestep.refusal("map", name)
