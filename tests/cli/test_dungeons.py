"""stuck, solve --any, and the words for items, levers and energy."""

import json
from pathlib import Path

import pytest

HERO = {"name": "hero", "start": "S", "goal": "G"}
DOORS = [{"name": "cellar", "cells": "c", "spends": "key"}, {"name": "vault", "cells": "v", "spends": "key"}]


@pytest.fixture
def dungeon(sidestep):
    def write(row, name="level.json", **parts):
        Path(name).write_text(json.dumps({"sidestep": 1, "map": [row], "agents": [HERO], **parts}))
        return name

    return write


@pytest.fixture
def locks(dungeon):
    """Keys on each k, for the doors c and v."""
    return lambda row, **parts: dungeon(row, items=[{"name": "key", "cells": "k"}], gates=DOORS, **parts)


def test_a_soft_lock_fails_the_level(sidestep, locks):
    level = locks("ckSvG")
    text = sidestep("stuck", level, status=1).stdout
    assert text.startswith("hero can be stuck at tick 2, having spent ")
    assert "  takes key on [1, 0] at tick 1\n  unlocks cellar on [0, 0] at tick 2\n" in text
    result = sidestep.json("stuck", level, status=1)
    [answer] = result["agents"]
    assert (result["verdict"], result["tick"], answer["holds"]) == ("found", 2, {})
    assert answer["state"] == {"rested_on": [[1, 0]], "unlocked": ["cellar"], "on": []}
    assert answer["events"] == [[1, "take", "key"], [2, "unlock", "cellar"]]
    assert sidestep("check", level, "-", input=json.dumps(result)).stdout == "The plan is valid.\n"


def test_several_files_fail_if_one_has_a_soft_lock(sidestep, locks):
    sound, broken = locks("ckkSvG", name="sound.json"), locks("ckSvG", name="broken.json")
    assert sidestep("stuck", sound).stdout.startswith("hero can never be stuck.\n")
    lines = sidestep("stuck", broken, sound, status=1).stdout.splitlines()
    assert lines[0].startswith("broken.json: hero can be stuck at tick 2")
    assert lines[1] == "sound.json: hero can never be stuck."


def test_one_stuck_agent_decides_the_whole(sidestep, locks):
    safe = [{"name": f"guest{i}", "start": "G", "goal": "G"} for i in range(30)]
    level = locks("ckS.vG", agents=[*safe, {**HERO, "name": "late", "start_tick": 5}, HERO])
    result = sidestep.json("stuck", level, status=1)
    assert (result["verdict"], result["tick"]) == ("found", 2)
    lines = sidestep("stuck", level, status=1).stdout.splitlines()
    assert lines[0].startswith("late can be stuck at tick 7")
    assert lines[-1].startswith("Of 32 agents: 2 can be stuck and 30 cannot be stuck.")


def test_stuck_says_what_is_held(sidestep, dungeon):
    level = dungeon(
        "wgSvG",
        items=[{"name": "gem\x1b", "cells": "g"}],
        levers=[{"name": "trap", "cells": "w", "once": True}],
        gates=[{"cells": "v", "while": "trap"}],
        agents=[{**HERO, "energy": 50}],
    )
    text = sidestep("stuck", level, status=1).stdout
    assert "  It then holds gem\\x1b (1), and has 50 energy left.\n" in text
    assert "  throws the lever trap on [0, 0] at tick 2\n" in text


def test_why_names_what_is_short(sidestep, locks, dungeon):
    assert sidestep.json("why", locks("kScvG"), status=1)["short_of"] == ["key"]
    assert "vault uses up one key." in sidestep("why", locks("kScvG"), status=1).stdout
    tired = dungeon("S...G", agents=[{**HERO, "energy": 3, "drain": 1}])
    assert sidestep.json("why", tired, status=1)["short_of"] == ["energy"]
    text = sidestep("why", tired, status=1).stdout
    assert "energy" in text
    assert "walls" not in text


def test_why_finds_a_gates_lever(sidestep, dungeon):
    level = dungeon("SvwG", levers=[{"name": "winch", "cells": "w"}], gates=[{"cells": "v", "unless": "winch"}])
    assert "gate0 stands open while the lever winch, on [2, 0], is on." in sidestep("why", level, status=1).stdout


def test_any_claims_no_more_than_it_knows(sidestep, dungeon):
    coins = [[x, 0] for x in range(0, 60, 2)]
    level = dungeon("." * 20 + "S" + "." * 39 + "G", agents=[{**HERO, "collect": coins}])
    result = sidestep.json("solve", level, "--any")
    is_earliest = result["agents"][0].get("earliest", True)
    assert result["tick"] == 80 if is_earliest else result["tick"] >= 80
    assert ("another may arrive sooner" in sidestep("solve", level, "--any").stdout) != is_earliest
    assert sidestep.json("check", level, "-", input=json.dumps(result))["valid"]
    assert "--any" in sidestep.refusal("latest", level, "--any")


def test_a_large_agent_is_on_what_it_covers(sidestep, dungeon):
    level = dungeon("S.kvG", gates=[{"cells": "v", "key": "k"}], agents=[{**HERO, "size": [2, 1]}])
    assert "takes the key to gate0 on [1, 0] at tick 1" in sidestep("solve", level).stdout
    trap = {"type": "timed", "cells": "G", "during": [[9, None]]}
    level = dungeon("S.G", hazards=[trap], agents=[{**HERO, "size": [2, 1], "at_goal": "stay"}])
    assert "It can be on the goal at tick 1, but cannot stay there." in sidestep("why", level, status=1).stdout
