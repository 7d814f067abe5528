"""Items, levers, energy, slides and sizes, and the question stuck."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import sidestep
from sidestep import Agent, AgentState, Gate, InputError, Item, Lever, Mover, Onset, Scenario, Terrain, World

DOORS = [Gate("c", name="cellar", spends="key"), Gate("v", name="vault", spends="key")]
HERO = Agent("S", "G", name="hero")
SOFT_LOCK = Scenario("ckSvG", items=[Item("key", "k")], gates=DOORS, agents=[HERO])


def test_every_key_survives_python():
    level = sidestep.load(Path(__file__).parents[1] / "fuzz/corpus/yaml/dungeon.yaml")
    assert level.items == (Item("key", (3, 1)), Item("gem", ((1, 3), (3, 3))))
    assert level.levers[1] == Lever("button", (3, 3), once=True)
    assert level.gates[1] == Gate((8, 2), name="vault", needs={"gem": 2, "key": 1}, while_="button", unless="winch")
    assert repr(level.gates[0]) == "Gate(cells=(8, 3), name='cellar', spends='key')"
    assert level.terrain[1] == Terrain((5, 3), slide="left", drain=2)
    assert level.agents[1] == Agent((1, 1), (5, 1), name="ogre", size=(2, 2))
    assert level.hazards[1].sight.sweep == sidestep.Sweep(135, 225.5, 6, 2)
    level = level.replace(hazards=[*level.hazards, Onset(np.full((5, 10), 99), while_="winch", unless="button")])
    assert (level.hazards[-1].while_, level.hazards[-1].unless) == ("winch", "button")
    assert level == pickle.loads(pickle.dumps(level)) == sidestep.parse(level.to_yaml()) == World(level).scenario


def test_a_record_from_before_a_key_takes_its_default():
    gate = Gate.__new__(Gate)
    gate.__setstate__(["D", "door", (), ((0, None),), None, True])
    assert gate == Gate("D", name="door")
    assert gate.needs == {}


def test_stuck(tmp_path):
    result = sidestep.stuck(SOFT_LOCK)
    [answer] = result.agents
    assert (result.verdict, result.tick, answer.holds) == ("found", 2, {})
    assert answer.state == AgentState(rested_on=((1, 0),), unlocked=("cellar",))
    assert answer.events == ((1, "take", "key"), (2, "unlock", "cellar"))
    result.save(tmp_path / "stuck.json")
    assert result == pickle.loads(pickle.dumps(result)) == sidestep.load_result(tmp_path / "stuck.json", SOFT_LOCK)

    world = World(SOFT_LOCK)
    assert (world.items, world.levers) == (SOFT_LOCK.items, ())
    assert world.stuck(HERO) == result
    assert world.without_hazard("cellar").stuck(HERO).verdict == "impossible"


def test_any_and_short_of():
    result = sidestep.solve(SOFT_LOCK, any=True)
    assert sidestep.check(SOFT_LOCK, result).valid
    assert result.tick == 4 or not result.agents[0].earliest
    assert sidestep.why(Scenario("S..G", agents=[Agent("S", "G", energy=2, drain=1)])).why.short_of == ("energy",)


def test_a_large_agent_becomes_a_large_mover():
    answer = World(Scenario("S..G")).solve(Agent("S", "G", size=(2, 1))).agents[0]
    assert (answer.tick, answer.as_mover().size) == (2, (2, 1))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"gates": [Gate("v", spends="kee")]}, "the nearest is 'key'"),
        ({"gates": [Gate("v", needs=["key"])]}, "needs: expected a dict"),
        ({"gates": [Gate("v", needs={"key": 1.5})]}, "'key': expected a whole number"),
        ({"items": []}, "the scenario has no items"),
        ({"levers": [Lever("key", "S")]}, "the name 'key' is repeated"),
        ({"hazards": [Mover(["G"], while_="winch")]}, "the scenario has no levers"),
        ({"agents": [Agent("S", size=2)]}, r"size: expected \(width, height\)"),
        ({"agents": [Agent("S", moves=8)], "terrain": [Terrain("k", slide="ahead")]}, "needs moves: 4"),
    ],
)
def test_errors(parts, message):
    with pytest.raises(InputError, match=message):
        SOFT_LOCK.replace(**parts)
