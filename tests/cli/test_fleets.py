"""Fleets as robots get them: trajectories, and improving that is cut short."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest


@pytest.fixture
def crowd(level):
    """Robots that cross a room and cannot all go straight, so that improving never reaches the bound."""
    agents = [{"start": [i % 8, i // 8], "goal": [7 - i * 3 % 8, 7 - i // 8], "at_goal": "stay"} for i in range(32)]
    return level(["." * 8] * 8, agents=agents)


def place_at(trajectory, seconds):
    (x, y, begins), (next_x, next_y, ends) = next(pair for pair in pairwise(trajectory) if pair[1][2] >= seconds)
    share = (seconds - begins) / (ends - begins)
    return [x + share * (next_x - x), y + share * (next_y - y)]


def test_a_trajectory_is_on_the_plans_cell_as_each_step_ends(sidestep):
    for agent in sidestep.json("fleet", "examples/ros/pickups.yaml")["agents"]:
        rows = agent["trajectory"]
        assert all(a[2] < b[2] for a, b in pairwise(rows))
        assert rows[-1][2] == agent["tick"] / 2
        for (x, y, _), (_, end) in zip(agent["steps"][1:], agent["step_times"][1:], strict=True):
            assert place_at(rows, end / 2) == pytest.approx([x / 2 - 1.75, 4.75 - y / 2])


def test_ctrl_c_ends_the_improving_with_the_best_plans(sidestep, crowd):
    terminal = sidestep.on_terminal("fleet", crowd, "--improve-seconds", "50", "--json", "--svg", "plans.svg")
    shown = re.search(r"\] cost (\d+), ", terminal.read_until("over the bound"))
    terminal.press_ctrl_c()
    text = terminal.read_until()
    result = json.loads(text[text.index("{") :])
    assert (terminal.child.returncode, result["verdict"]) == (0, "found")
    assert result["sum_of_costs"] <= int(shown[1])
    assert Path("plans.svg").exists()


def test_the_time_limit_ends_the_improving_with_valid_plans(sidestep, crowd):
    plans = sidestep("fleet", crowd, "--improve", "1000000000", "--max-seconds", "2", "--json").stdout
    assert sidestep.json("check", crowd, "-", input=plans)["valid"]


def test_an_idle_robot_is_told_apart(sidestep, level):
    agents = [{"name": "ann", "start": "S", "goal": "G"}, {"name": "bob", "start": "I"}, {"name": "cy", "start": "J"}]
    text = sidestep("fleet", level(["##.#J", "S.I.G"], agents=agents)).stdout
    assert "bob has no goal, and is back on its start at tick 3" in text
    assert "cy has no goal, and stays where it is." in text


@pytest.fixture
def lane(level):
    """Two agents that cannot pass, and one that is free to go."""
    ends = [("ann", "A", "B"), ("bob", "B", "A"), ("cy", "C", "D")]
    return level(["A.B#C.D"], agents=[{"name": n, "start": s, "goal": g, "at_goal": "stay"} for n, s, g in ends])


def test_the_culprits_are_named(sidestep, lane):
    text = sidestep("fleet", lane, status=1).stdout
    assert "\n  ann and bob " in text
    assert text.endswith("sidestep fleet level.json --partial\n")
    assert sidestep.json("fleet", lane, status=1)["culprits"] == ["ann", "bob"]


def test_partial_plans_the_rest(sidestep, lane):
    result = sidestep.json("fleet", lane, "--partial", status=1)
    assert sidestep.json("check", lane, "-", input=json.dumps(result))["valid"]
    text = sidestep("fleet", lane, "--partial", status=1).stdout
    assert f"{result['set_aside'][0]} is set aside, and stays where it is." in text
    assert "cy reaches the goal at tick 2" in text


def test_a_hazard_that_is_to_blame_is_named(sidestep, level):
    name = level(["S.G"], [{"type": "mover", "name": "person", "route": "G"}])
    assert "person" in sidestep("fleet", name, status=1).stdout
    assert sidestep.json("fleet", name, status=1)["blocking"] == ["person"]
