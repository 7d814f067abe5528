"""What each command prints, for people and for programs."""

import json
from pathlib import Path

import pytest

FIRE = [{"type": "spread", "name": "fire", "sources": "F"}]


def test_solve_draws_the_route_and_lists_its_waits(sidestep, level):
    shut = {"type": "timed", "cells": "D", "during": [[0, 3]]}
    assert sidestep("solve", level(["SD.#", "##.G"], [shut])).stdout == (
        "ann reaches the goal at tick 7, in 4 steps.\n"
        "  waits on [0, 0] for 3 ticks, 1 to 3\n"
        "\n"
        "S > v ##\n"
        "####> G\n"
        "S start   G goal\n"
    )


def test_a_slow_agent_is_not_said_to_wait(sidestep, level):
    text = sidestep("solve", level(["S.G"], agents=[{"start": "S", "goal": "G", "speed": "1/3"}])).stdout
    assert "tick 6" in text
    assert "wait" not in text


def test_impossible_points_to_why(sidestep, level):
    agents = [{"name": "ann", "start": "S", "goal": "S"}, {"name": "o'neil", "start": "S", "goal": "G"}]
    text = sidestep("solve", level(["S#G"], agents=agents, name="my level"), status=1).stdout
    assert "It is impossible for o'neil to reach the goal." in text
    assert text.endswith("sidestep why 'my level' --agent 'o'\\''neil'\n")


def test_the_hint_towards_why_repeats_an_option_without_a_value(sidestep, level):
    assert sidestep("solve", level(["S#G"]), "--guess", status=1).stdout.endswith(" --guess\n")


def test_why_names_the_blockers_or_the_walls(sidestep, door, level):
    assert "door alone blocks it" in sidestep("why", door(None), status=1).stdout
    assert sidestep.json("why", door(None), status=1)["blocking"] == ["door"]
    assert "The walls alone block it" in sidestep("why", level(["S#G"]), status=1).stdout


def test_closest_is_marked_and_leaves_the_verdict(sidestep, door):
    assert "The closest it gets is [1, 0], at tick 1." in sidestep("solve", door(None), "--closest", status=1).stdout
    assert sidestep.json("solve", door(None), "--closest", status=1)["agents"][0]["closest"]["cell"] == [1, 0]


def test_meet(sidestep, level):
    name = level(["A...B"], agents=[{"name": "a", "start": "A"}, {"name": "b", "start": "B"}])
    assert sidestep("meet", name).stdout.startswith("a and b meet on [2, 0] at tick 2.\n")


def test_latest_and_survive(sidestep, level, door):
    name = level(["F...S.G"], FIRE)
    assert "can stand on the start through tick 3 " in sidestep("latest", name).stdout
    assert "can stay uncaught through tick 5," in sidestep("survive", name).stdout
    assert "forever" in sidestep("latest", door()).stdout


def test_a_map_as_json_csv_and_text(sidestep, level):
    name = level(["S.G#."])
    assert sidestep.json("map", name)["cells"] == [[0, 1, 2, None, None]]
    assert sidestep("map", name, "--csv").stdout == "0,1,2,,\n"
    assert "\n 0 1 2## .\n" in sidestep("map", name).stdout
    assert "\n + + +## .\n" in sidestep("map", name, "--kind", "Deadline").stdout


def test_a_large_map_is_sampled_or_left_out(sidestep, level):
    name = level(["S" + "." * 299, *["." * 300] * 98, "." * 299 + "G"])
    text = sidestep("map", name).stdout
    assert "the lowest of 5 by 5 cells" in text
    assert max(map(len, text.splitlines())) <= 120
    assert "too large to draw" in sidestep("solve", name).stdout


def test_many_agents_are_summed_up_with_failures_first(sidestep, level):
    agents = [{"start": "S", "goal": "A"}] * 29 + [{"name": "stuck", "start": "S", "goal": "G"}]
    text = sidestep("solve", level(["SA#G"], agents=agents), status=1).stdout
    assert text.startswith("It is impossible for stuck")
    assert "Of 30 agents: 1 impossible and 29 found." in text


def test_agent_keeps_one_agent(sidestep):
    assert [a["name"] for a in sidestep.json("solve", "examples/stealth.yaml", "--agent", "spy")["agents"]] == ["spy"]


@pytest.mark.parametrize(("chosen", "status"), [(["--agent", "spy"], 0), ([], 1)])
def test_check_takes_one_agent_of_any_result(sidestep, chosen, status):
    plans = sidestep("solve", "examples/stealth.yaml", "--json", *chosen, status=status).stdout
    assert sidestep.json("check", "examples/stealth.yaml", "-", "--agent", "spy", input=plans)["valid"]


@pytest.mark.parametrize("form", ["--json", "--format=eecbs", "--format=lns2", "--format=lacam", "--format=lmrp"])
def test_a_fleets_plans_pass_check_in_every_form(sidestep, form):
    plans = sidestep("fleet", "examples/warehouse.yaml", form).stdout
    assert sidestep("check", "examples/warehouse.yaml", "-", input=plans).stdout == (
        "All 4 plans are valid, and no two collide.\n"
    )


def test_check_shows_the_fault(sidestep, door):
    plan = sidestep("solve", door(0), "--json").stdout
    text = sidestep("check", door(), "-", input=plan, status=1).stdout
    assert text.startswith("The plan is invalid. At tick 2, ann ")
    assert "S > X . G" in text
    outcome = sidestep.json("check", door(), "-", "--stats", input=plan, status=1)
    assert outcome["fault"]["hazard"] == "door"
    assert outcome["seconds"]["load"] > 0


def test_stats_never_mix_with_text(sidestep, door):
    assert set(sidestep.json("solve", door(), "--stats")["seconds"]) == {"load", "prepare", "search"}
    run = sidestep("map", door(), "--csv", "--stats")
    assert run.stdout == "0,1,6,7,8\n"
    assert "search" in run.stderr


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_convert_keeps_the_answer(sidestep, form):
    text = sidestep("convert", "examples/building_fire.yaml", *form).stdout
    assert sidestep.json("latest", "-", input=text) == sidestep.json("latest", "examples/building_fire.yaml")


def test_a_scenario_without_agents_converts_but_answers_nothing(sidestep, level):
    name = level(["..."], agents=[])
    assert sidestep.json("convert", name)["map"] == ["..."]
    assert "no agent" in sidestep.refusal("solve", name)


def test_view_opens_the_page_that_it_made(sidestep, door, tmp_path):
    variables = {"BROWSER": "missing-browser:cp %s opened.html", "TMPDIR": str(tmp_path), "PATH": "/usr/bin:/bin"}
    page = Path(sidestep("view", door(), env=variables).stdout.strip())
    assert Path("opened.html").read_text() == page.read_text()
    assert "</html>" in page.read_text()


def test_view_without_a_browser_still_makes_the_page(sidestep, door):
    Path("plan.json").write_text(json.dumps(sidestep.json("solve", door(0))))
    run = sidestep("view", door(), "plan.json", "--html", "page.html", env={"BROWSER": "missing-browser"})
    assert "no browser" in run.stderr
    assert "</html>" in Path("page.html").read_text()
