"""The shared library from ctypes: against the program, across threads, and in what it exports."""

import ctypes
import json
import os
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from ctypes import CFUNCTYPE, POINTER, byref, c_char_p, c_int, c_int32, c_int64, c_size_t, c_void_p
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
HEADER = (ROOT / "include/sidestep/sidestep.h").read_text()
DECLARATIONS = re.findall(r"(?m)^SIDESTEP_API ([^(]+) (sidestep_\w+)\(([^)]*)\);", HEADER)
CONSTANTS = {name.lower(): int(value) for name, value in re.findall(r"SIDESTEP_(\w+) = (\d+)", HEADER)}
QUESTIONS = list(CONSTANTS)[: CONSTANTS["travel_map"] + 1]


class Error(ctypes.Structure):
    _fields_ = [(name, c_char_p) for name in ("message", "limit", "reason", "file")] + [
        ("line", c_int32),
        ("column", c_int32),
        ("ambiguities", c_char_p),
    ]


OnProgress = CFUNCTYPE(c_int, c_void_p, POINTER(c_int64 * 5))
TYPES = {
    "void": None,
    "const char*": c_char_p,
    "const SidestepError*": POINTER(Error),
    "SidestepOnProgress": OnProgress,
    "size_t": c_size_t,
    "int64_t": c_int64,
    **dict.fromkeys(["int", "int32_t", "SidestepQuestion", "SidestepVerdict"], c_int32),
}

lib = ctypes.CDLL(os.environ["SIDESTEP_LIBRARY"])
for returned, name, parameters in DECLARATIONS:
    function = getattr(lib, name)
    function.restype = TYPES.get(returned, c_void_p)
    function.argtypes = [TYPES.get(kind, c_void_p) for kind in re.findall(r"(\w[^,]*) \w+", parameters)]


def run(*command, cwd=ROOT):
    environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, check=False)


@pytest.fixture
def planner():
    handle = lib.sidestep_planner_new()
    yield handle
    lib.sidestep_planner_free(handle)


def parse(planner, tree):
    text = json.dumps(tree).encode()
    return lib.sidestep_parse(planner, text, len(text), None, None)


@pytest.fixture
def endless(planner):
    """The goal's traps are first all open at an astronomical tick."""
    traps = [
        {"type": "timed", "cells": "G", "during": [[0, prime - 2]], "every": prime}
        for prime in (101, 103, 107, 109, 113, 127, 131)
    ]
    rows = ["S" + "." * 39, *["." * 40] * 10, "." * 39 + "G"]
    return parse(planner, {"sidestep": 1, "map": rows, "agents": [{"start": "S", "goal": "G"}], "hazards": traps})


def solved(planner, scenario):
    return json.loads(lib.sidestep_result_json(planner, lib.sidestep_ask(planner, scenario, CONSTANTS["solve"])))


def test_exactly_the_headers_functions_are_exported():
    listed = run("nm", "--dynamic", "--defined-only", os.environ["SIDESTEP_LIBRARY"]).stdout.decode()
    assert {line.split()[-1] for line in listed.splitlines()} == {name for _, name, _ in DECLARATIONS}


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("file", ["fire_escape.yaml", "dungeon.yaml", "ros/delivery.yaml"])
def test_results_and_errors_are_the_programs(planner, file, question):
    path = ROOT / "examples" / file
    words = ["map", "--kind", question.removesuffix("_map")] if question.endswith("_map") else [question]
    done = run(os.environ["SIDESTEP"], *words, path, "--json")
    result = lib.sidestep_ask(planner, lib.sidestep_load(planner, bytes(path), None), CONSTANTS[question])
    if done.returncode == 2:
        assert done.stderr.endswith(b"sidestep: " + lib.sidestep_error(planner).contents.message + b"\n")
    else:
        assert lib.sidestep_result_json(planner, result) == done.stdout


@pytest.mark.parametrize(
    ("content", "line", "column"),
    [
        (b"sidestep: 1\nmap: S#G\nagents:\n  - {start: [1, 0]}\n", 4, 13),
        (b'{"sidestep": 1,\r\n "map" ["S.G"]}', 2, 8),
        ("sidestep: 1\nmap: S.G\nhazards: [{type: fire}]".encode("utf-16"), 3, 18),
        (b"sidestep: 1\nmap: {file: missing.txt}", 2, 13),
        (b"", 0, 0),
    ],
)
def test_a_bad_file_gets_the_programs_message_and_its_place(planner, tmp_path, content, line, column):
    path = tmp_path / "niveau é.yaml"
    path.write_bytes(content)
    assert not lib.sidestep_load(planner, bytes(path), None)
    error = lib.sidestep_error(planner).contents
    assert run(os.environ["SIDESTEP"], "solve", path).stderr == b"sidestep: " + error.message + b"\n"
    assert (error.file, error.line, error.column) == (bytes(path), line, column)


def test_options_choose_what_is_read(planner):
    path = ROOT / "examples/ldtk/keep.ldtk"
    scenario = lib.sidestep_load(
        planner, bytes(path), b'{"level": "Yard", "roles": {"Player": "start"}, "guess": true}'
    )
    done = run(os.environ["SIDESTEP"], "convert", path, "--level", "Yard", "--role", "Player=start")
    assert b"start" in done.stdout
    assert lib.sidestep_scenario_yaml(planner, scenario) == done.stdout


def test_a_file_in_doubt_gives_its_ambiguities(planner):
    assert not lib.sidestep_load(planner, bytes(ROOT / "examples/tiled/vault.tmx"), None)
    enemy, _torch = json.loads(lib.sidestep_error(planner).contents.ambiguities)
    assert enemy["settings"] == [{"option": "--role", "value": "Enemy=guard"}]
    assert "'Enemy'" in enemy["message"]


def test_new_agents_in_the_world_of_a_ros_map_are_robots(planner):
    office = bytes(ROOT / "examples/ros/office.yaml")
    world = lib.sidestep_world_new(
        planner, lib.sidestep_load(planner, office, b'{"robot_radius": 0.1, "cell_size": 0.5}')
    )
    for agents in lib.sidestep_agents_new(planner, 1), lib.sidestep_agents_parse(planner, world, b'{"start": [0, 0]}'):
        lib.sidestep_set_start(planner, agents, 0, 2, 2, 0)
        lib.sidestep_set_goal(planner, agents, 0, 3, 2)
        result = lib.sidestep_world_ask(planner, world, agents, CONSTANTS["solve"])
        (answer,) = json.loads(lib.sidestep_result_json(planner, result))["agents"]
        assert (answer["radius"], answer["parked"], answer["yaw"]) == (0.2, True, [0, 0])
        scenario = json.loads(lib.sidestep_scenario_json(planner, lib.sidestep_world_scenario(planner, world, agents)))
        assert (scenario["agents"][0]["at_goal"], scenario["pixels"][0]["per_cell"]) == ("stay", 10)


def test_another_thread_cancels_a_search(planner, endless):
    searching = threading.Event()
    callback = OnProgress(lambda _user, _progress: searching.set() or 1)
    lib.sidestep_on_progress(planner, callback, None)
    with ThreadPoolExecutor() as pool:
        result = pool.submit(solved, planner, endless)
        assert searching.wait(timeout=60)
        lib.sidestep_cancel(planner)
        assert result.result()["limit"] == "cancelled"


def test_progress_is_reported_and_can_cancel(planner, endless):
    reports = []
    callback = OnProgress(lambda _user, progress: reports.append(list(progress.contents)) or len(reports) < 2)
    lib.sidestep_on_progress(planner, callback, None)
    assert lib.sidestep_set_options(planner, b'{"max_seconds": "inf"}')
    assert solved(planner, endless)["limit"] == "cancelled"
    assert [report[1:4] for report in reports] == [[0, 1, -1]] * 2


def test_time_runs_out(planner, endless):
    assert lib.sidestep_set_options(planner, b'{"max_seconds": 0.05}')
    assert solved(planner, endless)["limit"] == "seconds"


def test_threads_share_a_world(planner):
    world = lib.sidestep_world_new(planner, parse(planner, {"sidestep": 1, "map": ["S" + "." * 99]}))

    def plan_to(x):
        own = lib.sidestep_planner_new()
        agents = lib.sidestep_agents_parse(own, world, b'{"start": "S"}')
        lib.sidestep_set_goal(own, agents, 0, x, 0)
        result = lib.sidestep_world_ask(own, world, agents, CONSTANTS["solve"])
        count = c_size_t()
        steps = lib.sidestep_answer_steps(result, 0, byref(count))
        lib.sidestep_planner_free(own)
        return ctypes.cast(steps, POINTER(c_int64))[2 * count.value - 1]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(plan_to, range(100))) == list(range(100))


def test_hundreds_of_keys_and_stops(planner):
    gates = [{"cells": [x + 1, 0], "key": [x, 0]} for x in range(1, 600, 2)]
    agent = {"start": [0, 0], "goal": [601, 0], "collect": [[x, 0] for x in range(100)]}
    scenario = parse(planner, {"sidestep": 1, "map": ["." * 602], "gates": gates, "agents": [agent]})
    assert solved(planner, scenario)["tick"] == 601
