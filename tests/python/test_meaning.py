"""Values mean in Python what they mean in a file, and what they seem to."""

import json
import math
import pickle

import numpy as np
import pytest

import sidestep
from sidestep import (
    Agent,
    Frame,
    InputError,
    InputWarning,
    Mover,
    Onset,
    Scenario,
    Spread,
    Terrain,
    Timed,
    World,
    solve,
)

WALKER = [Agent("S", "G")]


def test_only_what_is_found_is_true():
    results = [solve(Scenario(row, agents=WALKER), max_ticks=9) for row in ["S.G", "S#G", "S" + "." * 20 + "G"]]
    assert [result.verdict for result in results] == ["found", "impossible", "undecided"]
    assert (
        [bool(result) for result in results] == [bool(result.agents[0]) for result in results] == [True, False, False]
    )


def test_a_danger_map_serves_as_an_onset():
    danger = sidestep.danger_map(Scenario("F.#.", hazards=[Spread("F")])).cells
    assert Scenario("..#.", hazards=[Onset(danger)]).hazards[0].ticks.tolist() == [[0, 1, math.inf, math.inf]]


def test_narrow_floats_mean_what_they_print_as():
    def hazards(dtype):
        parts = [Onset(seconds=np.array([[0.7, 0.69]], dtype)), Mover(track=np.array([[0.5, 0.5, 0.7]], dtype))]
        return Scenario("..", frame=Frame(tick_seconds=dtype(0.1)), hazards=parts).hazards

    assert hazards(np.float32)[0].ticks.tolist() == [[7, 6]]
    assert hazards(np.float32) == hazards(np.float16) == hazards(np.float64)


def test_names_and_words_are_read_as_in_files():
    text = "{sidestep: 1, map: S.G, hazards: [{type: timed, cells: Edge, during: [[0, Forever]]}]}"
    assert Scenario("S.G", hazards=[Timed("Edge", [(0, "Forever")])]) == sidestep.parse(text)
    with pytest.raises(InputError, match="did you mean 'G'"):
        Scenario("S.G", agents=[Agent("S", "g")])


def test_a_table_may_begin_at_the_bottom_and_have_its_own_cells():
    smoke = Onset([[9, 8], [7, None]], first_row="bottom", cell_size=0.3)
    room = Scenario(["...", "..."], frame=Frame(cell_size=0.2), hazards=[smoke])
    assert room.hazards[0].ticks.tolist() == [[7, 7, 8], [9, 8, 8]]


@pytest.mark.parametrize(
    ("terrain", "tick"),
    [
        ([Terrain("b", cost=math.inf)], 4),
        (np.array([[1, np.inf, 1], [1, 1, 1]]), 4),
        (np.array([[1, math.sqrt(2), math.e], [9, 9, 9]]), 5),
    ],
)
def test_costs_may_be_infinite_or_too_fine(terrain, tick):
    assert solve(Scenario(["SbG", "..."], terrain=terrain, agents=WALKER)).tick == tick


def test_a_map_in_doubt_is_refused():
    with pytest.raises(InputError, match="marked 'X'"):
        Scenario("SXXG", agents=WALKER)
    with pytest.raises(InputError, match=r"sidestep\.load"):
        Scenario("hall.map")
    assert solve(Scenario("SXXG", agents=WALKER, terrain=[Terrain("X", cost=2)])).tick == 5


def test_every_result_lists_the_warnings_of_the_load(tmp_path):
    with pytest.warns(InputWarning) as given:
        level = sidestep.parse("{sidestep: 1, map: SXXG, agents: [{start: S, goal: G}]}", guess=True)
    warnings = [str(warning.message) for warning in given]
    result = solve(level)
    result.save(tmp_path / "result.json")
    opened = sidestep.load_result(tmp_path / "result.json", Scenario("S..G", agents=WALKER))
    for each in [result, opened, World(level).solve(WALKER), solve(pickle.loads(pickle.dumps(level)))]:
        assert list(each.warnings) == json.loads(each.to_json())["warnings"] == warnings
    assert json.loads(sidestep.check(level, result).to_json())["warnings"] == warnings


def test_saving_replaces_only_a_file_of_the_same_kind(tmp_path):
    level, path = Scenario("S.G", agents=WALKER), tmp_path / "saved.json"
    kinds = [level, solve(level), sidestep.check(level, solve(level))]
    for first in kinds:
        path.unlink(missing_ok=True)
        first.save(path)
        first.save(path)
        for second in (kind for kind in kinds if kind is not first):
            with pytest.raises(InputError, match="does not replace"):
                second.save(path)
        assert path.read_text() == first.to_json()
    (tmp_path / "map.yaml").write_text("image: map.pgm")
    with pytest.raises(InputError, match="does not replace"):
        level.save(tmp_path / "map.yaml")
