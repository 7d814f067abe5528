"""Runs the built program, which SIDESTEP names, in a scratch folder that has a copy of the examples."""

import fcntl
import json
import os
import pty
import shutil
import struct
import subprocess
import termios
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(os.environ.get("SIDESTEP", ROOT / "build/release/sidestep")).resolve())
PATIENCE = 60


class Terminal:
    """The program on a pseudo-terminal of its own, so that typing Ctrl-C signals it."""

    def __init__(self, words, columns, variables):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        self.child = subprocess.Popen(
            [PROGRAM, *words],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={"TERM": "xterm", "LANG": "C.UTF-8", "PATH": os.environ["PATH"], **variables},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        self.seen = b""

    def read_until(self, text=None):
        """Without a text, reads to the end."""
        while text is None or text.encode() not in self.seen:
            try:
                self.seen += os.read(self.master, 65536)
            except OSError:
                assert text is None, self.seen
                self.child.wait(PATIENCE)
                os.close(self.master)
                break
        return self.seen.decode(errors="replace").replace("\r\n", "\n")

    def press_ctrl_c(self):
        os.write(self.master, b"\x03")


class Sidestep:
    program = PROGRAM

    def __call__(self, *words, status=0, **options):
        options = {"stdout": subprocess.PIPE, "text": True, "input": None if "stdin" in options else "", **options}
        run = subprocess.run([PROGRAM, *words], stderr=subprocess.PIPE, timeout=PATIENCE, **options)
        assert run.returncode == status, run.stderr
        return run

    def json(self, *words, **options):
        return json.loads(self(*words, "--json", **options).stdout)

    def refusal(self, *words, **options):
        run = self(*words, status=2, **options)
        assert not run.stdout
        return run.stderr

    def on_terminal(self, *words, columns=100, **variables):
        return Terminal(words, columns, variables)


@pytest.fixture
def sidestep(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return Sidestep()


@pytest.fixture
def level(tmp_path):
    """Writes a scenario, by default of one agent from S to G, and returns its name."""

    def write(rows, hazards=(), agents=None, name="level.json"):
        agents = [{"name": "ann", "start": "S", "goal": "G"}] if agents is None else agents
        (tmp_path / name).write_text(json.dumps({"sidestep": 1, "map": rows, "agents": agents, "hazards": hazards}))
        return name

    return write


@pytest.fixture
def door(level):
    """A corridor whose door is shut through the given tick, or for ever."""

    def write(last=5, name="door", **keys):
        return level(["S.D.G"], [{"type": "timed", "name": name, "cells": "D", "during": [[0, last]]}], **keys)

    return write


@pytest.fixture
def endless(level):
    """A goal behind gates with prime periods, which are first all open at an astronomical tick."""
    primes = [101, 103, 107, 109, 113, 127, 131]
    gates = [{"type": "timed", "cells": "G", "during": [[0, prime - 2]], "every": prime} for prime in primes]
    rows = ["S" + "." * 39, *["." * 40] * 10, "." * 39 + "G"]
    return level(rows, gates, name="endless.json")
