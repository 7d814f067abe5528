"""Runs the examples in README.md and docs/*.md. docs/contributing.md gives the convention."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^(?P<indent> *)```(?P<language>\w*)(?P<rest>[^\n]*)\n(?P<text>.*?)^(?P=indent)```$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.M)
# Ends one command's output with its status, and leaves that in $? for the next command.
SEPARATOR = "\nstatus=$?; printf '\\0%s\\0' $status; (exit $status)\n"


@dataclass
class Block:
    place: str
    language: str
    title: str | None
    text: str


def blocks_of(page):
    content = page.read_text(encoding="utf-8")
    for match in FENCE.finditer(content):
        line = content.count("\n", 0, match.start()) + 1
        title = re.search(r'title="([^"]+)"', match["rest"])
        text = re.sub(f"(?m)^{match['indent']}", "", match["text"])
        yield Block(f"{page.name}:{line}", match["language"], title and title[1], text)


def matches(shown, printed):
    """Trailing spaces aside, the lines must be equal; a line `...` stands for any number of lines."""
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else re.escape(line.rstrip()) + r" *\n" for line in shown.rstrip().splitlines()
    )
    return re.fullmatch(pattern + r"\s*", printed + "\n") is not None


def run(command, folder, build):
    environment = {**os.environ, "PATH": f"{build}{os.pathsep}{os.environ['PATH']}", "MPLBACKEND": "agg"}
    environment["LD_LIBRARY_PATH"] = str(build)
    environment.pop("COLUMNS", None)
    return subprocess.run(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )


def console_faults(block, folder, build):
    before, *parts = COMMAND.split(block.text)
    if before.strip():
        yield "a console block must begin with `$ `"
    commands, outputs = parts[::2], parts[1::2]
    done = run(["bash", "-c", "".join(command + SEPARATOR for command in commands)], folder, build)
    fields = done.stdout.split("\0")
    if len(fields) != 2 * len(commands) + 1:
        yield f"the shell stopped early\n{done.stderr}"
    for command, shown, printed, status in zip(commands, outputs, fields[::2], fields[1::2], strict=False):
        # 1 and 3 are verdicts. An error must be one that the page shows.
        failed = int(status) > 3 or (int(status) == 2 and not printed)
        if failed or not matches(shown, printed):
            yield f"$ {command}\n-- shown:\n{shown}-- exit {status}, printed:\n{printed}-- errors:\n{done.stderr}"


def program_faults(commands, folder, build):
    for command in commands:
        done = run(command, folder, build)
        if done.returncode != 0:
            yield f"exit {done.returncode}\n{done.stdout}{done.stderr}"
            return


def python_faults(block, folder, build):
    (folder / "example.py").write_text(block.text, encoding="utf-8")
    return program_faults([[sys.executable, "example.py"]], folder, build)


def cpp_faults(block, folder, build):
    (folder / "example.cpp").write_text(block.text, encoding="utf-8")
    compiler, *flags = (build / "tests/docs/compile.txt").read_text().splitlines()
    return program_faults([[compiler, "example.cpp", "-o", "example", *flags], ["./example"]], folder, build)


def c_faults(block, folder, build):
    (folder / "example.c").write_text(block.text, encoding="utf-8")
    flags = ["-std=c99", "-Wall", "-Werror", f"-I{ROOT}/include", f"-L{build}", "-lsidestep"]
    return program_faults([["cc", "example.c", "-o", "example", *flags], ["./example"]], folder, build)


def js_faults(block, folder, build):
    (folder / "example.mjs").write_text(block.text, encoding="utf-8")
    return program_faults([["node", "example.mjs"]], folder, build)


RUNNERS = {"console": console_faults, "python": python_faults, "cpp": cpp_faults, "c": c_faults, "js": js_faults}


def cases():
    for page in PAGES:
        for language in sorted({block.language for block in blocks_of(page)} & RUNNERS.keys()):
            yield pytest.param(page, language, id=f"{page.name}-{language}")


@pytest.mark.parametrize(("page", "language"), list(cases()))
def test_examples_run(page, language, build, tmp_path, request):
    if language == "python" and not importlib.util.find_spec("sidestep"):
        pytest.skip("the Python package is not installed")
    if language == "js":
        modules = request.config.getoption("--node-modules") or pytest.skip("the npm package is not installed")
        (tmp_path / "node_modules").symlink_to(Path(modules).resolve())
    if (ROOT / "examples").exists():
        shutil.copytree(ROOT / "examples", tmp_path / "examples")
    faults = []
    for block in blocks_of(page):
        if block.title:
            (tmp_path / block.title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / block.title).write_text(block.text, encoding="utf-8")
        if block.language == language:
            faults += [f"{block.place}: {fault}" for fault in RUNNERS[language](block, tmp_path, build)]
    if faults:
        pytest.fail("\n\n".join(faults), pytrace=False)


def anchors_of(page):
    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w\- ]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", prose)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert not broken


@pytest.mark.parametrize(
    ("shown", "printed", "equal"),
    [
        ("a\nb\n", "a\nb\n", True),
        ("a\n", "a", True),
        ("a\n...\nd\n", "a\nb\nc\nd\n", True),
        ("...\n", "", True),
        ("", "", True),
        ("", "a\n", False),
        ("a\n", "a\nb\n", False),
        ("a.\n", "ab\n", False),
        ("a\n...\nd\n", "a\nb\n", False),
    ],
)
def test_output_is_compared_exactly(shown, printed, equal):
    assert matches(shown, printed) == equal
