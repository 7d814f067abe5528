"""The command `dispatch`."""

import json
from pathlib import Path

import pytest


@pytest.fixture
def shuttle(tmp_path):
    """One robot that goes to and fro, and finishes a job every fourth tick."""

    def write(**keys):
        scenario = {"sidestep": 1, "map": ["a...b#c"], "agents": [{"start": "a"}], "repeat_jobs": True}
        jobs = [{"via": [stop], "agent": "agent0"} for stop in "ba"]
        (tmp_path / "shuttle.json").write_text(json.dumps({**scenario, "jobs": jobs, **keys}))
        return "shuttle.json"

    return write


def test_the_summary_gives_the_rate_the_waits_and_the_idle(sidestep, shuttle):
    text = sidestep("dispatch", shuttle(frame={"tick_seconds": 0.5}), "--ticks", "40").stdout
    assert text.startswith("1 agent finished 10 jobs in 40 ticks (20 s), which is 1800 an hour.\n")
    assert "a job took 4 ticks (2 s) on average" in text
    assert "idle agents was 0." in text


def test_a_job_out_of_reach_is_named(sidestep, shuttle):
    name = shuttle(jobs=[{"name": "island", "via": "c"}])
    assert "without progress: island." in sidestep("dispatch", name, "--ticks", "5").stdout


def test_the_result_passes_check_and_ignores_the_threads(sidestep, shuttle):
    words = ["dispatch", shuttle(), "--ticks", "20", "--rounds-per-tick", "3"]
    result = sidestep.json(*words, "--html", "run.html")
    assert (result["question"], result["finished"]) == ("dispatch", 5)
    assert result == sidestep.json(*words, "--threads", "2")
    assert sidestep.json("check", shuttle(), "-", input=json.dumps(result))["valid"]
    assert Path("run.html").exists()


def test_without_plans_it_only_counts(sidestep, shuttle):
    result = sidestep.json("dispatch", shuttle(), "--ticks", "20", "--seconds-per-tick", "0.001", "--no-plans")
    assert (result["finished"], result["agents"][0]["steps"]) == (5, [])


def test_the_leagues_output_needs_its_robots(sidestep, shuttle):
    words = ["--ticks", "4", "--format", "lorr"]
    assert "agent0" in sidestep.refusal("dispatch", shuttle(), *words)
    name = shuttle(agents=[{"start": "a", "turn_cost": 1, "heading": "right"}])
    assert json.loads(sidestep("dispatch", name, *words).stdout)["numTaskFinished"] == 1


def test_an_agent_that_cannot_be_kept_safe_ends_the_run(sidestep, shuttle):
    name = shuttle(hazards=[{"type": "timed", "cells": "edge", "during": [[6, None]]}])
    assert "could not be kept safe, so the run ends" in sidestep("dispatch", name, "--ticks", "20", status=3).stdout


def test_ctrl_c_ends_the_run_with_what_was_done(sidestep, shuttle):
    terminal = sidestep.on_terminal("dispatch", shuttle(), "--ticks", "1e12", "--no-plans", NO_COLOR="1")
    assert "/1000000000000 ticks, " in terminal.read_until(".3 s")
    terminal.press_ctrl_c()
    text = terminal.read_until()
    assert terminal.child.returncode == 3
    assert "the run was cancelled, so the run ends with tick" in text
    assert "1 agent finished" in text
