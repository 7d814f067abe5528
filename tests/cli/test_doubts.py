"""A level in doubt is refused, with options that settle it when they are pasted."""

import json
import shlex
from pathlib import Path

import pytest

VAULT = "examples/tiled/vault.tmx"
KEEP = "examples/ldtk/keep.ldtk"


@pytest.mark.parametrize("level", [VAULT, KEEP])
def test_the_last_line_settles_the_level(sidestep, level):
    refusal = sidestep("solve", level, status=2)
    *lines, options = refusal.stderr.splitlines()
    assert not refusal.stdout
    assert len(lines) > 2
    assert all(line.startswith("sidestep: ") for line in lines)
    assert "reaches the goal" in sidestep("solve", level, *shlex.split(options)).stdout


def test_convert_always_guesses(sidestep):
    converted = sidestep("convert", VAULT)
    assert converted.stderr == sidestep("solve", VAULT, "--guess").stderr
    assert "warning" in converted.stderr


def test_one_set_of_options_serves_different_levels(sidestep):
    roles = ["Enemy=guard", "Player=start", "Exit=goal", "Item=key", "Button=switch", "Teleporter=link", "*=ignore"]
    Path("levels.json").write_text(json.dumps({"role": roles, "walls": ["Walls", "Ground"], "level": "all"}))
    files = [VAULT, KEEP, "examples/heist.yaml"]
    from_file = sidestep("solve", *files, "--options", "levels.json")
    words = [word for role in roles for word in ("--role", role)]
    assert sidestep("solve", *files, *words, "--walls", "Walls,Ground", "--level", "all").stdout == from_file.stdout
    assert "tick 28" in from_file.stdout
    assert not from_file.stderr
