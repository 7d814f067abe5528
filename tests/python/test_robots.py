"""Robots: their defaults, their results, and their maps."""

import dataclasses
import json
import math
import pickle

import pytest

import sidestep
from sidestep import Agent, Frame, InputError, Metres, Mover, Scenario, Terrain, World


@pytest.fixture
def hall(tmp_path):
    """A ROS map of four cells by two, each of four pixels."""
    (tmp_path / "hall.pgm").write_text("P2 8 4 1 " + "1 " * 31 + "0")
    keys = "resolution: 0.25, origin: [0, 0, 0], occupied_thresh: 0.65, free_thresh: 0.196"
    (tmp_path / "hall.yaml").write_text(f"{{image: hall.pgm, {keys}}}")
    return sidestep.load(tmp_path / "hall.yaml", robot_radius=0.2, cell_size=0.5)


def as_built(agent, **parts):
    return Scenario("S.G", agents=[agent], **parts).agents[0]


def test_a_radius_brings_the_defaults_of_robots_unless_they_are_given():
    robot = as_built(Agent("S", "G", radius=0.4, moves=8))
    assert (robot.at_goal, robot.parked, robot.diagonal_cost) == ("stay", True, 1.5)
    guest = as_built(Agent("S", "G", radius=0.4, at_goal="touch", parked=False))
    assert (as_built(guest).at_goal, as_built(guest).parked) == ("touch", False)
    with pytest.raises(InputError, match="square root"):
        as_built(Agent("S", "G", radius=0.4, moves=8, diagonal_cost=1))


def test_other_agents_keep_their_defaults_until_they_get_a_radius():
    plain = pickle.loads(pickle.dumps(as_built(Agent("S", "G"))))
    assert (plain.at_goal, plain.parked, plain.diagonal_cost, plain.radius) == ("touch", False, 1, None)
    assert as_built(dataclasses.replace(plain, radius=0.4)).at_goal == "stay"


def test_distances_may_be_in_metres():
    level = Scenario(
        "S.G",
        frame=Frame(cell_size=0.5),
        agents=[Agent("S", radius=Metres(0.2), clearance={"metres": 1})],
        hazards=[Mover(["G"], radius=Metres(0.25))],
    )
    assert (level.agents[0].radius, level.agents[0].clearance, level.hazards[0].radius) == (0.4, 2, 0.5)
    with pytest.raises(InputError, match=r"radius: .*frame"):
        as_built(Agent("S", radius=Metres(0.2)))
    with pytest.raises(InputError, match="radius: expected a number"):
        as_built(Agent("S", radius=Metres(1, 2)))


def test_a_new_agent_in_the_world_of_a_ros_map_is_a_robot(hall):
    result = World(hall).solve(Agent((0, 0), (1, 0), speed="1/4"))
    robot, answer = result.scenario.agents[0], result.agents[0]
    assert (robot.radius, robot.at_goal, robot.parked) == (0.4, "stay", True)
    assert answer.trajectory.tolist() == hall.trajectory(answer).tolist() == [[0.25, 0.75, 0], [0.75, 0.75, 4]]
    with pytest.raises(InputError, match="answer's own"):
        hall.trajectory(answer.steps)


def test_pickles_keep_the_radius_the_pixels_and_the_paths(hall):
    busy = hall.replace(agents=[Agent((0, 0), at_goal="touch")], hazards=[Mover(track=[(1, 0.2, 0), (0.2, 0.2, 3)])])
    assert busy.robot_radius == 0.4
    assert "pixels" in busy.to_yaml()
    assert pickle.loads(pickle.dumps(busy)) == busy
    assert pickle.loads(pickle.dumps(World(busy))).scenario == busy


def test_an_answer_has_what_its_json_has():
    level = Scenario(
        "S.\n#G", frame=Frame(), terrain=[Terrain("G", cost=3)], agents=[Agent("S", "G", radius=0.3, turn_cost=1)]
    )
    result = sidestep.solve(level)
    answer, written = result.agents[0], json.loads(result.to_json())["agents"][0]
    assert answer.headings == (("right", 0), ("down", 2))
    assert answer.yaw.tolist() == written["yaw"] == [0, 0, -math.pi / 2, -math.pi / 2]
    assert answer.step_times.tolist() == written["step_times"] == [[0, 0], [0, 1], [2, 5]]
    assert answer.trajectory.tolist() == written["trajectory"] == level.trajectory(answer.steps).tolist()
    assert pickle.loads(pickle.dumps(result)).agents[0].yaw.tolist() == written["yaw"]


def test_a_robot_as_a_mover_keeps_its_body_and_waits_on_its_start():
    level = Scenario("S.G", agents=[Agent("S", "G", radius=0.4, start_tick=4, speed="1/2")])
    (mover,) = level.replace(hazards=[sidestep.solve(level).agents[0].as_mover()]).hazards
    assert (mover.radius, mover.path) == (0.4, ((0, 0, 0), (0, 0, 4), (1, 0, 6), (2, 0, 8)))
