"""The program as built for another system. scripts/platforms sets EMULATOR and the folders BUILD and NATIVE."""

import json
import os
import re
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BUILD"]).resolve()
SUFFIX = ".exe" if (BUILD / "sidestep.exe").exists() else ""
EMULATOR = shlex.split(os.environ["EMULATOR"])
PROGRAM = [*EMULATOR, str(BUILD / f"sidestep{SUFFIX}")]
NATIVE = [str(Path(os.environ["NATIVE"]).resolve() / "sidestep")]
MAPS = ("arrival", "deadline", "slack", "danger", "travel")
PATIENCE = 120

on_windows = pytest.mark.skipif(not SUFFIX, reason="only Windows does this itself")


def run(*words, status=0, program=PROGRAM, **options):
    options = {"stdout": subprocess.PIPE, "input": None if "stdin" in options else b"", **options}
    done = subprocess.run([*program, *words], stderr=subprocess.PIPE, timeout=PATIENCE, **options)
    assert status is None or done.returncode == status, done.stderr
    return done


def write_level(name, rows, **keys):
    level = {"sidestep": 1, "map": rows, "agents": [{"start": "S", "goal": "G"}], **keys}
    Path(name).write_text(json.dumps(level, ensure_ascii=False), encoding="utf-8")
    return name


def stress(*solution, name="bad_solution", seconds=60, status=1):
    # Wine's processes start each other; qemu-user's do not.
    command = [*([] if SUFFIX else EMULATOR), str(BUILD / f"{name}{SUFFIX}"), *solution]
    options = ["--runs", "3", "--size", "5", "--time-limit", str(seconds)]
    return run("stress", "nightmare", *options, "--", *command, status=status)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_random_scenarios_get_the_native_plans():
    def differs(case):
        words = ["map", "--kind", case["question"]] if case["question"] in MAPS else [case["question"]]
        done = run(*words, "-", "--json", input=json.dumps(case["scenario"]).encode(), status=None)
        return json.loads(done.stdout) != case["result"]

    lines = run(program=[NATIVE[0] + "_plans"]).stdout.splitlines()
    assert len(lines) == 1000
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = pool.map(differs, map(json.loads, lines))
    assert [number for number, wrong in enumerate(outcomes, 1) if wrong] == []


@pytest.mark.parametrize(
    "command",
    [
        "solve examples/heist.yaml",
        "solve examples/dungeon.yaml",
        "margin examples/heist.yaml",
        "meet examples/rendezvous.yaml",
        "latest examples/building_fire.yaml",
        "map examples/three_storeys.yaml --kind deadline",
        "fleet examples/warehouse.yaml --improve 50 --threads 2",
    ],
)
def test_examples_get_the_native_words_and_pictures(command):
    def outputs(program):
        pictures = [word for kind in ("html", "svg", "png") for word in (f"--{kind}", f"out.{kind}")]
        text = run(*command.split(), *pictures, program=program).stdout
        return [text, *(Path(name).read_bytes() for name in pictures[1::2])]

    assert outputs(PROGRAM) == outputs(NATIVE)


@pytest.mark.parametrize("pattern", ["tiled/*.tm[xj]", "ldtk/*.ldtk", "ros/*.yaml"])
def test_other_tools_files_are_read_as_natively(pattern):
    files = list(Path("examples").glob(pattern))
    assert files
    for file in files:
        assert run("convert", file).stdout == run("convert", file, program=NATIVE).stdout


def test_names_of_files_are_unicode():
    Path("関卡 é").mkdir()
    Path("関卡 é/карта.txt").write_text("S..G\n")
    level = write_level("関卡 é/🔥.json", {"file": "карта.txt"})
    assert b"tick 3" in run("solve", level, "--svg", "関卡 é/ü.svg").stdout
    assert sorted(os.listdir("関卡 é")) == ["ü.svg", "карта.txt", "🔥.json"]
    Path("план.json").write_bytes(run("solve", level, "--json").stdout)
    run("check", level, "план.json")
    assert "one of the inputs" in run("solve", level, "--svg", "関卡 é/карта.txt", status=2).stderr.decode()
    assert "нет.yaml: cannot open the file: No such file" in run("solve", "нет.yaml", status=2).stderr.decode()


@pytest.mark.parametrize("flag", ["--scen", "--paths"])
def test_options_name_files_in_unicode(flag):
    Path("a.map").write_text("type octile\nheight 1\nwidth 1\nmap\n.\n")
    Path("ü").write_text("nonsense")
    words = ["convert", "a.map", flag, "ü"]
    assert run(*words, status=2).stderr == run(*words, status=2, program=NATIVE).stderr


def test_bytes_pass_through_the_standard_streams_unchanged():
    # In UTF-16 these letters hold the bytes of Ctrl-Z and of CRLF, which Windows' text mode would take away.
    name = "\u011a\u0a0d"
    level = {"sidestep": 1, "map": ["S.G"], "agents": [{"name": name, "start": "S", "goal": "G"}]}
    output = run("solve", "-", "--json", input=json.dumps(level, ensure_ascii=False).encode("utf-16")).stdout
    assert json.loads(output)["agents"][0]["name"] == name
    assert b"\r" not in output


def test_a_contest_input_is_read_from_a_file_or_a_pipe():
    text = run("generate", "nightmare", "--size", "300", program=NATIVE).stdout
    Path("ввод.txt").write_bytes(text)
    expected = run("judge", "nightmare", "ввод.txt", program=NATIVE).stdout
    assert run("judge", "nightmare", "ввод.txt").stdout == run("judge", "nightmare", input=text).stdout == expected


def test_the_memory_limit_counts_the_whole_process():
    # The question needs far less than this, and the program itself more.
    done = run("solve", write_level("level.json", ["S.G"]), "--max-memory", "1M", "--json", status=3)
    assert json.loads(done.stdout)["limit"] == "memory"
    assert b"warning" not in done.stderr


def test_the_time_limit_stops_a_wait_for_input():
    silent, writer = os.pipe()
    done = run("solve", "-", "--json", "--max-seconds", "0.2", stdin=silent, status=3)
    assert json.loads(done.stdout)["limit"] == "seconds"
    os.close(silent)
    os.close(writer)


def test_a_closed_pipe_is_a_quiet_end():
    reader, writer = os.pipe()
    os.close(reader)
    assert run("solve", "examples/heist.yaml", stdout=writer).stderr == b""
    os.close(writer)


def test_a_picture_replaces_an_old_one_but_never_an_input_or_a_folder():
    level = write_level("level.json", ["S.G"])
    Path("old.svg").write_text("old")
    os.link(level, "twin")
    before = sorted(os.listdir())
    run("solve", level, "--svg", "old.svg")
    assert "<svg" in Path("old.svg").read_text()
    for name, cause in [("twin", "one of the inputs"), ("examples", "a folder"), ("no/out.svg", "No such file")]:
        assert cause in run("solve", level, "--svg", name, status=2).stderr.decode()
    assert sorted(os.listdir()) == before


def test_each_of_several_files_gets_a_line():
    files = [write_level("open.json", ["S.G"]), "missing.json", write_level("shut é.json", ["S#G"])]
    assert run("solve", *files, status=2).stdout == run("solve", *files, status=2, program=NATIVE).stdout


@on_windows
def test_the_library_exports_the_headers_functions_and_needs_only_the_system():
    tables = run("-p", BUILD / "libsidestep.dll", program=["x86_64-w64-mingw32-objdump"]).stdout.decode()
    declared = re.findall(r"^SIDESTEP_API [^(]*?(\w+)\(", (ROOT / "include/sidestep/sidestep.h").read_text(), re.M)
    assert re.findall(r"^\t\[ *\d+\] (\w\S*)$", tables, re.M) == sorted(declared)
    assert re.findall(r"DLL Name: (\S+)", tables) == ["KERNEL32.dll", "msvcrt.dll"]


@on_windows
def test_wildcards_are_expanded():
    files = [write_level("a.json", ["S.G"]), write_level("b.json", ["S..G"])]
    assert run("solve", "*.json").stdout == run("solve", *files).stdout


def test_stress_passes_a_right_solution():
    assert stress("judge", "nightmare", name="sidestep", status=0).stdout == b"No failure in 3 runs with seed 1.\n"


def test_stress_passes_on_the_solutions_words():
    words = ["two words", "", 'a"b', "end\\", "sp ace\\", '\\\\"', "é"]
    assert "".join(f"<{word}>" for word in words) in stress(*words).stdout.decode()


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ("exit", r"Crash \(exit status 7\).*giving up"),
        ("crash", r"Crash \((signal \d+|exception 0xC000001D, Illegal instruction)"),
        ("flood", "far too much output"),
    ],
)
def test_stress_tells_how_a_solution_failed(fault, report):
    assert re.search(report, stress(fault).stdout.decode(), re.DOTALL)


def test_stress_ends_a_slow_solution():
    assert stress("sleep", seconds=0.1).stdout.startswith(b"Time-out")


def test_view_says_whether_a_browser_started():
    def complaint(browser):
        return run("view", "examples/heist.yaml", "--html", "page.html", env={**os.environ, "BROWSER": browser}).stderr

    assert b"no browser could be started" in complaint("no_such_browser")
    assert complaint(str(BUILD / "bad_solution.exe") if SUFFIX else "true") == b""
