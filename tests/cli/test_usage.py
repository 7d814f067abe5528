"""Help, options and their errors."""

import re
import subprocess
from pathlib import Path

import pytest

COMMANDS = ["solve", "meet", "latest", "survive", "margin", "map", "why", "stuck", "fleet", "dispatch", "check"]
COMMANDS += ["view", "convert", "judge", "generate", "stress"]


def test_the_overview_lists_every_command(sidestep):
    overview = sidestep("--help").stdout
    assert re.findall(r"^  (\w+)  ", overview, re.M) == COMMANDS
    assert sidestep.refusal() == overview


def test_version(sidestep):
    assert re.fullmatch(r"sidestep \d+\.\d+\.\d+\n", sidestep("--version").stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_work(sidestep, command):
    text = sidestep(command, "--help").stdout
    assert text == sidestep("help", command).stdout
    examples = re.findall(r"^  (sidestep .*)", text, re.M)
    assert examples
    variables = {"PATH": f"{Path(sidestep.program).parent}:/usr/bin:/bin", "BROWSER": "true", "TMPDIR": "."}
    for example in examples:
        line = example.replace("./my_solution", "sidestep judge arcade").replace("--runs 200", "--runs 3")
        run = subprocess.run(line, shell=True, env=variables, capture_output=True, text=True)
        assert (run.returncode, run.stderr) == (int(command == "why"), ""), line


def test_the_manual_names_every_option(sidestep):
    docs = Path(__file__).resolve().parents[2] / "docs"
    manual = (docs / "cli.md").read_text()
    options = {name for command in COMMANDS for name in re.findall(r"--[a-z-]+", sidestep(command, "-h").stdout)}
    assert {name for name in options if f"`{name}" not in manual} == set()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("slove x", "the nearest is solve"),
        ("examples/heist.yaml", "one must come first"),
        ("solve", "solve needs a SCENARIO"),
        ("check x", "check needs a RESULT"),
        ("check - -", "cannot both be standard input"),
        ("meet x y", "'y' is one argument too many"),
        ("solve x --jsno", "the nearest is --json"),
        ("meet x --closest", "meet has no option '--closest'"),
        ("solve x --threads", "--threads needs a value"),
        ("solve x --threads 0", "--threads takes a whole number from 1"),
        ("solve x --max-ticks -1", "--max-ticks takes a whole number of at least 0, not '-1'"),
        ("solve x --max-seconds nan", "--max-seconds takes a number of seconds"),
        ("solve x --max-memory lots", "--max-memory takes a size such as 512M"),
        ("solve x --html --json", "--html takes the name of a file"),
        ("solve x --role guard", "--role takes CLASS=ROLE"),
        ("map x --kind heat", "--kind takes arrival, deadline, slack, danger or travel"),
        ("map x --csv --json", "give one"),
        ("fleet x --partial --format lacam", "use --json"),
        ("dispatch x", "dispatch needs --ticks N"),
        ("dispatch x --ticks 9 --format lacam", "--format takes lorr"),
        ("dispatch x --ticks 9 --rounds-per-tick 1 --seconds-per-tick 1", "give one"),
        ("dispatch x --ticks 9 --no-plans --svg x.svg", "need the plans"),
        ("convert x --resume y", "go together"),
        ("convert x --tick 3", "go together"),
        ("solve missing.yaml", "missing.yaml: cannot open"),
        ("why examples/stealth.yaml --agent portr", "the nearest name is 'porter'"),
        ("judge tetris", "nightmare or arcade"),
        ("generate arcade --size 501", "3 to 500"),
        ("stress arcade", "command after --"),
        ("stress arcade -- ./missing", "cannot run './missing'"),
    ],
)
def test_a_mistake_is_named(sidestep, words, cause):
    assert cause in sidestep.refusal(*words.split())


@pytest.mark.parametrize("size", ["1073741824", "900m", "1.5G", "1GB", "1 GiB"])
def test_sizes_in_every_spelling(sidestep, door, size):
    assert sidestep.json("solve", door(), "--max-memory", size)["tick"] == 8


def test_file_names_are_taken_as_they_are(sidestep, level):
    for name in ("[a,b]", "é t é.json", "-dash"):
        assert "tick 1" in sidestep("solve", "--", level(["SG"], name=name)).stdout
