"""Robots on ROS maps, with default options: their discs are followed along their trajectories."""

import json
import math
from itertools import pairwise
from pathlib import Path

import pytest

SHADES = {".": 254, "#": 0, "?": 205}


def ros_map(name, rows, resolution=1, shades=SHADES, **keys):
    pixels = " ".join(str(shades[pixel]) for row in rows for pixel in row)
    Path(f"{name}.pgm").write_text(f"P2 {len(rows[0])} {len(rows)} 255 {pixels}")
    usual = {"resolution": resolution, "origin": [0, 0, 0], "occupied_thresh": 0.65, "free_thresh": 0.25}
    Path(f"{name}.yaml").write_text(json.dumps({"image": f"{name}.pgm", **usual, **keys}))
    return f"{name}.yaml"


def scenario(map_file, agents, hazards=(), **options):
    tree = {"sidestep": 1, "map": {"file": map_file, **options}, "agents": agents, "hazards": hazards}
    Path("robots.json").write_text(json.dumps(tree))
    return "robots.json"


def trip(start, goal, **keys):
    return {"start": start, "goal": goal, **keys}


def place_at(rows, seconds):
    for (x, y, begins), (next_x, next_y, ends) in pairwise(rows):
        if seconds <= ends:
            share = max(seconds - begins, 0) / (ends - begins)
            return x + share * (next_x - x), y + share * (next_y - y)
    return rows[-1][:2]


def least_gap(first, second):
    end = max(first[-1][2], second[-1][2])
    return min(math.dist(place_at(first, end * i / 2000), place_at(second, end * i / 2000)) for i in range(2001))


@pytest.fixture
def ask(sidestep):
    def answer(question, file, *options, status=0):
        """The result, which the converted file must give too, and which `check` must accept if it is found."""
        text = sidestep(question, file, *options, "--json", status=status).stdout
        Path("converted.yaml").write_text(sidestep("convert", file, *options).stdout)
        assert sidestep(question, "converted.yaml", "--json", status=status).stdout == text
        result = json.loads(text)
        if result["verdict"] == "found":
            sidestep("check", file, "-", *options, input=text)
        return result

    return answer


@pytest.mark.parametrize(
    ("radius", "trips"),
    [
        (0.25, [trip([3, 2], [3, 1]), trip([4, 2], [3, 2])]),
        (0.7, [trip([1, 2], [8, 2]), trip([8, 4], [1, 4])]),
        (0.3, [trip([4, 4], [4, 3]), trip([5, 3], [5, 4])]),
    ],
    ids=["round a corner", "large and head on", "diagonal neighbours"],
)
def test_robots_keep_their_radii_apart(ask, radius, trips):
    result = ask("fleet", scenario(ros_map("hall", ["." * 20] * 16, 0.25), trips, robot_radius=radius, cell_size=0.5))
    assert result["verdict"] == "found"
    assert least_gap(*(agent["trajectory"] for agent in result["agents"])) >= 2 * radius - 1e-6


def test_a_robot_keeps_its_radius_from_a_person(ask):
    person = {"type": "mover", "track": [[2.1, 1.6, 0], [2.4, 1.9, 30]]}
    file = scenario(ros_map("hall", ["." * 9] * 8, 0.5), [trip([0, 4], [8, 4])], [person], robot_radius=0.7)
    (robot,) = ask("solve", file)["agents"]
    assert least_gap(robot["trajectory"], person["track"]) >= 0.7 - 1e-6


def test_a_slow_robot_and_a_slow_zone_give_a_steady_speed(ask):
    lane = ros_map("lane", ["..."])
    zone = ros_map("zone", ["sss"], shades={"s": 80}, mode="raw")
    steady = [[0.5, 0.5, 0], [1.5, 0.5, 5], [2.5, 0.5, 10]]
    assert ask("solve", scenario(lane, [trip([0, 0], [2, 0], speed=0.2)]))["agents"][0]["trajectory"] == steady
    assert ask("solve", scenario(lane, [trip([0, 0], [2, 0])], speed_mask=zone))["agents"][0]["trajectory"] == steady


@pytest.mark.parametrize("blocker", [trip([1, 0], [2, 0]), trip([3, 0], [2, 0], start_tick=20)], ids=["done", "late"])
def test_a_robot_blocks_a_lane_before_its_start_and_after_its_goal(ask, blocker):
    lane = ros_map("lane", ["....."])
    assert ask("fleet", scenario(lane, [blocker, trip([0, 0], [4, 0])]), status=1)["verdict"] == "impossible"
    Path("plan.json").write_text(json.dumps(ask("solve", scenario(lane, [blocker]))))
    assert (
        ask("solve", scenario(lane, [trip([0, 0], [4, 0])]), "--paths", "plan.json", status=1)["verdict"]
        == "impossible"
    )


@pytest.mark.parametrize(
    ("rows", "goal", "options"),
    [
        (["...#...", "...#...", "...#...", ".......", "...#...", "...#..."], [6, 0], {"robot_radius": 0.6}),
        (["....", "....", "....", "###.", "###.", "###.", "....", "....", "...."], [0, 2], {"cell_size": 3}),
        ([".?."], [2, 0], {}),
    ],
    ids=["a narrow gap", "beyond the edge", "unscanned"],
)
def test_there_is_no_way_through(ask, rows, goal, options):
    assert (
        ask("solve", scenario(ros_map("hall", rows), [trip([0, 0], goal)], **options), status=1)["verdict"]
        == "impossible"
    )


def test_a_yaw_is_asked_about(sidestep, ask):
    file = scenario(ros_map("hall", [".."], origin=[0, 0, 0.5]), [trip([0, 0], [1, 0])])
    assert sidestep.refusal("solve", file).split()[-2:] == ["--accept", "no-yaw"]
    assert ask("solve", file, "--accept", "no-yaw")["agents"][0]["yaw"] == [0, 0]
    assert ask("solve", file, "--accept", "yaw")["agents"][0]["yaw"] == [0.5, 0.5]
