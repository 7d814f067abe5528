"""Metres and seconds, in and out; pictures and masks."""

import dataclasses
import json
import pickle
from fractions import Fraction

import numpy as np
import pytest

import sidestep
from sidestep import Agent, Frame, InputError, Mover, OnFloor, Onset, Scenario, World, danger_map

FRAME = Frame(cell_size=0.5, tick_seconds=0.1)
TRACK = [(0.25, 0.25, 1), (1.25, 0.25, 1.6)]


def corridor(*hazards):
    return Scenario("...", frame=FRAME, hazards=hazards)


def test_an_onset_in_seconds_is_rounded_down():
    smoke = Onset(seconds=[[0.3, 0.299, None]], name="smoke")
    assert corridor(smoke).hazards == (Onset([[3, 2, None]], name="smoke"),)
    assert corridor(pickle.loads(pickle.dumps(dataclasses.replace(smoke, name="smoke")))) == corridor(smoke)


@pytest.mark.parametrize("track", [TRACK, np.array(TRACK)])
def test_a_track_is_the_same_as_in_a_file(track):
    frame, mover = {"cell_size": 0.5, "tick_seconds": 0.1}, {"type": "mover", "track": TRACK}
    text = json.dumps({"sidestep": 1, "map": "...", "frame": frame, "hazards": [mover]})
    assert corridor(Mover(track=track)) == sidestep.parse(text)
    assert World(corridor()).with_hazard(Mover(track=track)).danger_map(Agent((0, 0))).cells.tolist() == [[10, 11, 14]]


def test_a_trajectory_is_a_track_that_keeps_its_waits():
    frame = Frame(tick_seconds=2)
    level = Scenario("S.G", agents=[Agent("S", "G")], hazards=[sidestep.Timed((1, 0), [(0, 4)])], frame=frame)
    robot = Mover(track=level.trajectory(sidestep.solve(level).agents[0]))
    # It waits until tick 4, so it crosses the two borders at ticks 4.5 and 5.5.
    assert danger_map(Scenario("...", frame=frame, hazards=[robot])).cells.tolist() == [[0, 4, 5]]


def test_a_track_may_be_on_a_floor():
    house = Scenario({"low": ".", "high": ".."}, frame=Frame(), hazards=[Mover(track=OnFloor("high", [(1.5, 0.5, 4)]))])
    np.testing.assert_equal(danger_map(house).cells, [[np.nan, np.nan, np.nan, 4]])


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Scenario("...", hazards=[Mover(track=TRACK)]), "track: it needs the scenario to have a frame"),
        (
            lambda: Scenario(".", hazards=[Onset(seconds=[[1]])]),
            "seconds: the table needs the scenario to have a frame",
        ),
        (lambda: corridor(Mover(track=TRACK, speed=2)), "leave out 'route', 'speed'"),
        (lambda: corridor(Mover(track=[(0, 0)])), "a point"),
        (lambda: corridor(Mover(track=[(np.inf, 0, 0)])), "off the map"),
        (lambda: corridor(Mover()), "at least one cell"),
        (lambda: corridor(Onset(seconds=[[1, -1, 1]])), r"the cell \[1, 0\], is negative"),
        (lambda: corridor(Onset(seconds=[[1]])), "shape"),
        (lambda: Onset([[1]], seconds=[[1]]), "either ticks or seconds"),
        (lambda: danger_map(Scenario(".")).in_seconds(), "needs the scenario to have a frame"),
    ],
)
def test_what_cannot_be_meant_is_refused(build, cause):
    with pytest.raises(InputError, match=cause):
        build()


def test_a_float_speed_is_the_nearest_fraction():
    assert Scenario(".", agents=[Agent((0, 0), speed=0.7 / 1.2)]).agents[0].speed == Fraction(7, 12)


def test_a_map_in_seconds():
    in_ticks = danger_map(corridor(Onset([[3, 70, None]])))
    in_seconds = pickle.loads(pickle.dumps(in_ticks.in_seconds()))
    np.testing.assert_equal(in_seconds.cells, [[0.3, 7, np.nan]])
    assert "Deadly from (seconds)" in in_seconds.to_svg()
    assert "Deadly from (ticks)" in in_ticks.to_svg()
    assert in_seconds.to_json() == in_ticks.to_json()


def test_a_picture_with_masks(tmp_path):
    for name, pixels in {"plan": "0 2 2 2", "closed": "2 0 2 2", "slow": "2 2 1 2"}.items():
        (tmp_path / name).write_text(f"P2 4 1 2 {pixels}")
    plan = sidestep.load(tmp_path / "plan", resolution=0.5, keepout=tmp_path / "closed", speed_mask=tmp_path / "slow")
    assert plan.walls.tolist() == [[True, True, False, False]]
    assert plan.terrain == (sidestep.Terrain((2, 0), cost=2),)
