"""An output replaces an older one of its kind, and nothing else."""

from pathlib import Path

import pytest

PICTURES = ["--html", "--svg", "--png"]


@pytest.mark.parametrize("option", PICTURES)
@pytest.mark.parametrize("command", [["solve"], ["map"], ["view", "--no-open"]])
def test_a_forgotten_name_costs_no_scenario(sidestep, level, command, option):
    first, second = level(["S.G"], name="a.yaml"), level(["SG"], name="b.yaml")
    before = Path(first).read_bytes()
    assert "a.yaml: cannot write the file: it holds a scenario" in sidestep.refusal(*command, option, first, second)
    assert Path(first).read_bytes() == before


@pytest.mark.parametrize("option", PICTURES)
def test_a_picture_replaces_only_its_own_kind_whatever_the_name(sidestep, level, option):
    sidestep("solve", level(["S.G"]), option, "out")
    before = Path("out").read_bytes()
    for other in set(PICTURES) - {option}:
        assert "does not replace" in sidestep.refusal("solve", "level.json", other, "out")
    sidestep("solve", level(["S..G"]), option, "out")
    assert Path("out").read_bytes() != before


@pytest.mark.parametrize(
    ("name", "content", "is_replaced"),
    [
        ("out", "", True),
        ("out.svg", "to do", True),
        ("out", '<?xml version="1.0"?>\n<!-- tidied -->\n<svg/>', True),
        ("notes.txt", "to do", False),
        ("level.svg", "sidestep: 1\nmap: S.G", False),
        ("level.svg", '<?xml version="1.0"?>\n<map/>', False),
    ],
)
def test_the_name_counts_only_where_the_content_does_not_tell(sidestep, level, name, content, is_replaced):
    Path(name).write_text(content)
    sidestep("solve", level(["S.G"]), "--svg", name, status=0 if is_replaced else 2)
    assert (Path(name).read_text() != content) == is_replaced


@pytest.mark.parametrize("problem", ["nightmare", "arcade"])
def test_stress_replaces_only_a_contest_input(sidestep, problem):
    for content in ["int main() {}", "3\n4\n", "1.5 2.5\n"]:
        Path("kept").write_text(content)
        assert "does not replace" in sidestep.refusal("stress", problem, "--out", "kept", "--", "true")
        assert Path("kept").read_text() == content
    older = sidestep("generate", problem, "--size", "9").stdout
    Path("failure").write_text(older)
    sidestep("stress", problem, "--out", "failure", "--", "true", status=1)
    assert Path("failure").read_text() != older
