"""solve, why and margin on several files."""

import json
import resource
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def levels(sidestep):
    for name, row in {"open.json": "S.G", "shut.json": "S#G"}.items():
        Path(name).write_text(json.dumps({"sidestep": 1, "map": [row], "agents": [{"start": "S", "goal": "G"}]}))


@pytest.mark.parametrize("question", ["solve", "why", "margin"])
def test_each_file_gets_the_object_that_it_would_get_alone(sidestep, question):
    lines = sidestep(question, "shut.json", "--json", "open.json", status=1).stdout.splitlines()
    assert [json.loads(line) for line in lines] == [
        {"file": "shut.json", **json.loads(sidestep(question, "shut.json", "--json", status=1).stdout)},
        {"file": "open.json", **json.loads(sidestep(question, "open.json", "--json").stdout)},
    ]


def test_a_bad_file_does_not_stop_the_rest(sidestep):
    run = sidestep("solve", "no\nsuch", "shut.json", "open.json", status=2)
    assert run.stdout.splitlines() == [
        "no\\x0asuch: Bad input.",
        "shut.json: It is impossible for agent0 to reach the goal.",
        "open.json: agent0 reaches the goal at tick 2, in 2 steps.",
    ]
    assert "cannot open the file" in run.stderr
    bad = json.loads(sidestep("why", 'a"b', "open.json", "--json", status=2).stdout.splitlines()[0])
    assert bad["file"] == 'a"b'
    assert "cannot open the file" in bad["error"]


def test_names_are_taken_as_they_are(sidestep):
    lines = sidestep("solve", "open.json", "[a,b]", "--", "-c", status=2).stdout.splitlines()
    assert [line.split(":")[0] for line in lines] == ["open.json", "[a,b]", "-c"]


def test_a_limit_ends_one_file_and_not_the_run(sidestep):
    lines = sidestep("solve", "open.json", "shut.json", "--json", "--max-memory", "1K", status=3).stdout.splitlines()
    assert [(entry["file"], entry["limit"]) for entry in map(json.loads, lines)] == [
        ("open.json", "memory"),
        ("shut.json", "memory"),
    ]


def test_a_picture_is_of_one_file(sidestep):
    assert "give one file" in sidestep("solve", "open.json", "shut.json", "--svg", "a.svg", status=2).stderr


@pytest.mark.parametrize("limits", [[], ["--max-memory", "1K"]])
def test_a_full_disk_ends_the_run_and_blames_no_file(sidestep, limits):
    Path("long.json").write_text(Path("open.json").read_text().replace("S.G", "S" + "." * 99 + "G"))
    first = sidestep("solve", "open.json", "open.json", "--json", *limits, status=3 if limits else 0)
    line = first.stdout.splitlines(keepends=True)[0]
    room = len(line) + (50 if limits else 400)  # Without limits, a line about an error or `open.json` would fit.
    with Path("out").open("w") as out:
        words = ["solve", "open.json", "long.json", "open.json", "--json", *limits]
        run = sidestep(
            *words, stdout=out, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        )
    assert Path("out").read_text() == line
    assert run.stderr.count("cannot write to standard output") == 1
