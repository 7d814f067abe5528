"""Reading, saving and drawing."""

import html
import json
import re
from pathlib import Path

import numpy as np
import pytest

import sidestep
from sidestep import Agent, InputError, Result, Scenario

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
CROSSING = Scenario("A.B\n...", agents=[Agent("A", "B", at_goal="stay"), Agent("B", "A", at_goal="stay")])


@pytest.fixture
def movingai(tmp_path):
    (tmp_path / "yard.map").write_text("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")
    rows = ["0\tyard.map\t3\t2\t0\t0\t2\t0\t4", "0\tyard.map\t3\t2\t0\t1\t1\t1\t1"]
    (tmp_path / "yard.scen").write_text("\n".join(["version 1", *rows]))
    return tmp_path


@pytest.mark.filterwarnings("ignore::sidestep.InputWarning")
@pytest.mark.parametrize(
    "file", sorted([*EXAMPLES.glob("*.yaml"), *EXAMPLES.glob("*/*.tmx"), *EXAMPLES.glob("ros/*.yaml")]), ids=str
)
def test_files_read_as_on_the_command_line(command, file):
    assert json.loads(sidestep.load(file, guess=True).to_json()) == json.loads(
        command("convert", file, "--json").stdout
    )


def test_a_file_in_doubt_gives_its_ambiguities():
    vault = EXAMPLES / "tiled/vault.tmx"
    with pytest.raises(sidestep.InDoubt) as caught:
        sidestep.load(vault)
    assert isinstance(caught.value, sidestep.InputError)
    assert caught.value.ambiguities[0].settings == (("--role", "Enemy=guard"),)
    assert sidestep.solve(sidestep.load(vault, **caught.value.suggested())).tick == 28
    assert sidestep.solve(sidestep.load(vault, options=EXAMPLES / "tiled/options.yaml")).tick == 28


def test_load_takes_the_formats_options(movingai):
    scenario = sidestep.load(movingai / "yard.map", scen=movingai / "yard.scen", agents=1)
    assert scenario.walls.tolist() == [[False, True, False], [False, False, False]]
    assert sidestep.solve(scenario).steps[-1].tolist() == [2, 0, 4]


@pytest.mark.parametrize("content", [None, "sidestep: 1\nmap: S.G\nagents:\n  - {strat: S}\n"])
def test_errors_have_the_command_lines_message(command, tmp_path, content):
    file = tmp_path / "le vél.yaml"
    if content:
        file.write_text(content)
    with pytest.raises(InputError, match="le vél") as error:
        sidestep.load(file)
    assert str(error.value) in command("solve", file).stderr


@pytest.mark.parametrize("name", ["level.yaml", "level.JSON"])
def test_a_saved_scenario_loads(tmp_path, name):
    CROSSING.save(tmp_path / name)
    assert sidestep.load(str(tmp_path / name)) == CROSSING


def test_saving_refuses_an_input_and_an_unknown_suffix(tmp_path):
    file = tmp_path / "level.json"
    CROSSING.save(file)
    result = sidestep.solve(sidestep.load(file))
    with pytest.raises(InputError, match=r"level\.json"):
        result.save(file)
    with pytest.raises(InputError, match=r"\.html"):
        result.save(tmp_path / "level.gif")
    assert sidestep.load(file) == CROSSING
    assert list(tmp_path.iterdir()) == [file]


def test_a_saved_result_can_be_checked(tmp_path):
    sidestep.fleet(CROSSING).save(tmp_path / "plans.json")
    assert sidestep.check(CROSSING, tmp_path / "plans.json").valid


@pytest.mark.parametrize("solver", ["eecbs", "lns2", "lacam", "lmrp"])
def test_mapf_plans_are_written_and_read(tmp_path, solver):
    planned = sidestep.fleet(CROSSING)
    (tmp_path / "plans").write_text(planned.to_plans(solver))
    bare = CROSSING.replace(agents=[])
    read = sidestep.load_result(tmp_path / "plans", bare)
    assert np.array_equal(read.agents[1].steps, planned.agents[1].steps)
    assert sidestep.check(bare, read)
    assert sidestep.check(CROSSING, tmp_path / "plans")


def test_check_judges_plans_from_arrays():
    plans = {"agent0": np.array([[0, 0, 0], [1, 0, 1], [2, 0, 2]]), "agent1": [(2, 0, 0), (1, 0, 1), (0, 0, 2)]}
    assert sidestep.check(CROSSING, Result.from_plans(CROSSING, plans, fleet=False))
    outcome = sidestep.check(CROSSING, Result.from_plans(CROSSING, plans, fleet=True))
    assert not outcome
    assert (outcome.fault.rule, outcome.fault.tick, outcome.fault.cell) == ("collision", 1, (1, 0))
    assert json.loads(outcome.to_json())["valid"] is False
    assert outcome.fault.message in repr(outcome)
    assert not sidestep.check(CROSSING, Result.from_plans(CROSSING, {**plans, "agent0": []}))


@pytest.mark.parametrize(("name", "mark"), [("a.html", b"<canvas"), ("a.svg", b"<svg"), ("a.png", b"\x89PNG")])
def test_pictures_are_saved(tmp_path, name, mark):
    result = sidestep.solve(CROSSING)
    for thing in (CROSSING, result, sidestep.check(CROSSING, result), sidestep.arrival_map(CROSSING)):
        thing.save(tmp_path / name)
        assert mark in (tmp_path / name).read_bytes()


def test_the_picture_of_a_check_says_valid():
    result = sidestep.solve(CROSSING)
    assert "valid" in sidestep.check(CROSSING, result).to_svg()
    assert "valid" not in result.to_svg()


def test_a_notebook_gets_the_replay_in_a_sandbox():
    result = sidestep.World(CROSSING).solve(Agent("A", "B", name='"></iframe><b>x'))
    frame = re.fullmatch(r'<iframe srcdoc="([^"<]*)" sandbox="allow-scripts"[^<]*></iframe>', result._repr_html_())
    assert html.unescape(frame[1]) == result.to_html()
