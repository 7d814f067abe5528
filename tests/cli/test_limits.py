"""Limits, and outputs that cannot be written."""

import os
import resource
from pathlib import Path

import pytest


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_the_tick_limit_is_named_with_what_was_searched(sidestep, door):
    result = sidestep.json("solve", door(), "--max-ticks", "7", status=3)
    assert (result["verdict"], result["limit"], result["searched_through"]) == ("undecided", "ticks", 7)
    assert "no answer through tick 7" in sidestep("solve", door(), "--max-ticks", "7", status=3).stdout
    assert sidestep.json("solve", door(), "--max-ticks", "8")["tick"] == 8


def test_the_time_limit_stops_a_search(sidestep, endless):
    assert sidestep.json("solve", endless, "--max-seconds", "0.2", status=3)["limit"] == "seconds"


@pytest.mark.parametrize("words", [["solve", "-"], ["map", "-"], ["check", "examples/heist.yaml", "-"]])
def test_the_time_limit_stops_a_wait_for_input(sidestep, words):
    silent, writer = os.pipe()
    result = sidestep.json(*words, "--max-seconds", "0.1", stdin=silent, status=3)
    assert (result["question"], result["verdict"], result["limit"]) == (words[0], "undecided", "seconds")
    os.close(silent)
    os.close(writer)


def test_the_time_limit_stops_a_picture_that_nobody_reads(sidestep, door):
    os.mkfifo("unread")
    assert "not written" in sidestep("solve", door(), "--html", "unread", "--max-seconds", "0.5", status=3).stderr


def test_the_memory_limit(sidestep, level):
    name = level(["S" + "." * 1999, *["." * 2000] * 1999], agents=[{"start": "S"}])
    assert sidestep.json("map", name, "--max-memory", "24M", status=3)["limit"] == "memory"
    assert "--max-memory" in sidestep("convert", name, "--max-memory", "1M", status=3).stderr


def test_the_memory_limit_holds_while_the_output_is_made(sidestep, level):
    """The search takes some 40 MB, and its JSON three times as much, which no budget is charged for."""
    late = [{"start": "S", "start_tick": 10**14}]
    name = level(["S" + "." * 1999, *["." * 2000] * 1999], agents=late)
    assert sidestep.json("map", name, "--max-memory", "70M", status=3)["limit"] == "memory"


def test_a_closed_pipe_is_a_quiet_end(sidestep, door):
    reader, writer = os.pipe()
    os.close(reader)
    assert sidestep("solve", door(), "--png", "route.png", stdout=writer).stderr == ""
    assert Path("route.png").read_bytes().startswith(b"\x89PNG")
    os.close(writer)


def test_a_full_disk_is_an_error(sidestep, door):
    with open("/dev/full", "w") as full:
        for words in (["solve", door()], ["--help"], ["generate", "arcade"]):
            assert "No space left" in sidestep.refusal(*words, stdout=full)
    assert "No space left" in sidestep("solve", door(), "--html", "/dev/full", status=2).stderr


def test_no_file_is_left_half_written(sidestep, door):
    name = door()
    Path("page.html").write_text("old")
    before = set(os.listdir())
    sidestep("solve", name, "--html", "page.html", preexec_fn=limit_files_to(1000), status=2)
    assert (Path("page.html").read_text(), set(os.listdir())) == ("old", before)
    with open("page.html", "a") as file:
        sidestep("solve", name, "--json", stdout=file, preexec_fn=limit_files_to(20), status=2)
    assert Path("page.html").read_text() == "old"


@pytest.mark.parametrize("target", ["examples/building_fire.yaml", "examples/../examples/building_fire.csv", "link"])
def test_no_input_is_written_over(sidestep, target):
    os.symlink("examples/building_fire.yaml", "link")
    before = Path(target).read_bytes()
    assert "one of the inputs" in sidestep.refusal("solve", "examples/building_fire.yaml", "--svg", target)
    assert Path(target).read_bytes() == before


def test_standard_input_is_not_written_over(sidestep, door):
    with open(door()) as file:
        assert "one of the inputs" in sidestep.refusal("solve", "-", "--html", file.name, stdin=file)


def test_a_bad_output_fails_before_the_search(sidestep, endless):
    assert "missing/page.html" in sidestep.refusal("solve", endless, "--html", "missing/page.html")
    assert "two pictures" in sidestep.refusal("solve", endless, "--html", "out", "--png", "./out")
