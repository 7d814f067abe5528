"""The classes and types that bindings/generate.py makes from the C++ headers."""

import dataclasses
import inspect
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sidestep

ROOT = Path(__file__).resolve().parents[2]

# A pickle holds a record's values in this order. `*` ends the positional arguments.
RELEASED = {
    "Agent": "start goal * name start_tick via at_goal speed wait moves corners collect diagonal_cost turn_cost "
    "heading margin clearance parked radius energy max_energy drain size",
    "Stop": "at dwell *",
    "Rules": "* order swaps",
    "Rect": "x y width height *",
    "Floor": "name area *",
    "Spread": "sources * name start speed moves through_walls blocked_by until while_ unless",
    "Waypoint": "at pause *",
    "Sight": "range angle facing * sweep",
    "Sweep": "from_ to ticks pause *",
    "Mover": "route * name ending speed start phase jumps moves radius sight until track path while_ unless size",
    "Timed": "cells during * name every until while_ unless",
    "Terrain": "cells * cost enter leave drain refill slide sight",
    "Link": "from_ to * cost both_ways sealed",
    "Gate": "cells * name key shut every opaque needs spends while_ unless",
    "Item": "name cells *",
    "Lever": "name cells * once",
}


@pytest.mark.parametrize("name", RELEASED)
def test_fields_keep_their_positions(name):
    kind = getattr(sidestep, name)
    positional, keywords = (part.split() for part in RELEASED[name].split("*"))
    released = positional + keywords
    assert [field.name for field in dataclasses.fields(kind)][: len(released)] == released
    parameters = inspect.signature(kind).parameters.values()
    assert [each.name for each in parameters if each.kind != each.KEYWORD_ONLY][: len(positional)] == positional
    assert all(each.kind == each.KEYWORD_ONLY for each in parameters if each.name in keywords)


def test_records_without_arrays_can_be_hashed():
    area = sidestep.Rect(0, 0, 1, 1)
    assert len({sidestep.Rules(), sidestep.Rules(), area, sidestep.Floor("loft", area), sidestep.Seconds()}) == 4


def test_a_key_in_the_headers_reaches_both_languages(tmp_path):
    for folder in ("include", "src/io/schema", "bindings"):
        shutil.copytree(ROOT / folder, tmp_path / folder)

    def insert(file, addition, before):
        text = (tmp_path / file).read_text("utf-8")
        (tmp_path / file).write_text(text.replace(before, addition + before), "utf-8")

    members = "  /// What it can lift.\n  Tick strength = 3;\n  std::optional<Heading> faces{};\n"
    insert("include/sidestep/scenario.hpp", members, "  friend bool operator==(const Agent&")
    insert("src/io/schema/keys.hpp", "KEY(faces), KEY(strength), ", "KEY(start_tick)")
    subprocess.run([sys.executable, tmp_path / "bindings/generate.py"], check=True)

    python = (tmp_path / "bindings/python/sidestep/_records/model.py").read_text("utf-8")
    faces = 'faces: Literal["any", "right", "down", "left", "up"] | None = None'
    assert f'    strength: int = 3\n    """What it can lift."""\n    {faces}\n\n' in python
    typescript = (tmp_path / "bindings/javascript/package/scenario.d.ts").read_text("utf-8")
    faces = 'faces?: "any" | "right" | "down" | "left" | "up";'
    assert f"  /** What it can lift.\n   * @default 3 */\n  strength?: number;\n  {faces}\n}}" in typescript
