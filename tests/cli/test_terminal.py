"""Colour, width, progress and Ctrl-C, on a pseudo-terminal."""

import json

import pytest

ESCAPE = "\x1b"


def test_colour_only_on_a_terminal_that_wants_it(sidestep, door):
    assert ESCAPE in sidestep.on_terminal("solve", door()).read_until()
    assert ESCAPE not in sidestep.on_terminal("solve", door(), NO_COLOR="1").read_until()
    assert ESCAPE not in sidestep.on_terminal("solve", door(), TERM="dumb").read_until()
    assert ESCAPE not in sidestep.on_terminal("solve", door(), "--json").read_until()
    assert ESCAPE not in sidestep("solve", door()).stdout


def test_arrows_follow_the_locale(sidestep, door):
    assert "→" in sidestep.on_terminal("solve", door()).read_until()
    assert sidestep.on_terminal("solve", door(), LANG="C").read_until().isascii()


@pytest.mark.parametrize(("columns", "shown"), [(100, "S > > > >"), (50, "S>>>>"), (30, "too large to draw")])
def test_the_map_fits_the_width(sidestep, level, columns, shown):
    name = level(["S" + "." * 38 + "G"])
    assert shown in sidestep.on_terminal("solve", name, columns=columns, NO_COLOR="1", LANG="C").read_until()


@pytest.mark.parametrize("command", ["solve", "why", "meet", "latest", "survive", "fleet"])
def test_names_carry_no_control_characters(sidestep, level, command):
    name = "x\x1b[2J\x07\x9b"
    agents = [{"name": name, "start": "S", "goal": "G"}, {"name": "b" + name, "start": "G", "goal": "G"}]
    shut = {"type": "timed", "name": name, "cells": "D", "during": [[0, None]]}
    text = sidestep.on_terminal(command, level(["SDG"], [shut], agents, name + ".json"), NO_COLOR="1").read_until()
    assert "x\\x1b[2J" in text
    assert not set(text) & set("\x1b\x07\x9b")


def test_errors_carry_no_control_characters(sidestep):
    for words in (["x\x1b"], ["solve", "x\x1b"], ["solve", "x", "--\x1b"], ["judge", "arcade", "x\x1b"]):
        assert ESCAPE not in sidestep.refusal(*words)


def test_a_long_search_shows_progress_and_stops_on_ctrl_c(sidestep, endless):
    terminal = sidestep.on_terminal("solve", endless, "--json")
    terminal.read_until("Searching")
    terminal.press_ctrl_c()
    text = terminal.read_until()
    result = json.loads(text[text.index("{") :])
    assert (terminal.child.returncode, result["verdict"], result["limit"]) == (3, "undecided", "cancelled")


def test_a_fleet_shows_a_bar_only_on_a_terminal(sidestep):
    assert "] 0/4 agents" in sidestep.on_terminal("fleet", "examples/warehouse.yaml").read_until()
    assert sidestep("fleet", "examples/warehouse.yaml").stderr == ""


def test_stress_shows_progress_and_stops_on_ctrl_c(sidestep):
    terminal = sidestep.on_terminal("stress", "arcade", "--time-limit", "50", "--", "sleep", "100")
    terminal.read_until("0/1000 runs")
    terminal.press_ctrl_c()
    assert "cancelled" in terminal.read_until()
    assert terminal.child.returncode == 3
