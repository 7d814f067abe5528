"""The installed package as a whole."""

import doctest
import importlib
import pkgutil
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

import sidestep
from sidestep import _native

ROOT = Path(__file__).resolve().parents[2]
MODULES = ["sidestep", *(module.name for module in pkgutil.walk_packages(sidestep.__path__, "sidestep."))]


@pytest.mark.parametrize("name", [name for name in MODULES if name != "sidestep._native"])
def test_docstring_examples(name):
    module = importlib.import_module(name)
    assert doctest.testmod(module, globs={**vars(module), **vars(sidestep)}).failed == 0


def test_public_names_have_docstrings():
    assert not [name for name in sidestep.__all__ if not getattr(sidestep, name).__doc__]


def test_stub_lists_what_the_module_defines():
    folder = Path(sidestep.__file__).parent
    assert (folder / "py.typed").exists()
    stubbed = set(re.findall(r"(?m)^ *(?:def |class )?(\w+)[:(]", (folder / "_native.pyi").read_text()))
    owners = [_native, _native.Scenario, _native.Outcome, _native.World, _native.Dispatcher]
    assert {name for owner in owners for name in vars(owner) if not name.startswith("_")} <= stubbed


def test_the_command_is_the_real_program(program, command):
    assert not program.read_bytes().startswith(b"#!")
    assert sidestep.__version__ in command("--version").stdout
    assert sidestep.__version__ == metadata.version("sidestep")


@pytest.mark.skipif("manylinux" not in metadata.distribution("sidestep").read_text("WHEEL"), reason="a source build")
def test_the_release_wheel_needs_only_the_runtimes(program):
    runtimes = re.compile(r"lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so")
    for binary in (_native.__file__, program):
        listing = subprocess.run(["ldd", binary], capture_output=True, text=True, check=False).stdout
        outside = [line for line in listing.splitlines() if "=>" in line and "sidestep.libs" not in line]
        assert not [line for line in outside if not runtimes.search(line)]


def test_the_dask_example(tmp_path):
    plot = tmp_path / "fires.png"
    printed = subprocess.check_output([sys.executable, ROOT / "examples/fire_sweep.py", plot], text=True, timeout=300)
    shares = {room: float(share) for room, share in re.findall(r"room (\w): ([\d.]+)%", printed)}
    assert list(shares) == list("abcdefghi")
    # A fire in d also shuts the only way out of e.
    assert 0 < shares["e"] < shares["d"] < 100
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_the_fleet_size_example(tmp_path):
    plot = tmp_path / "robots.png"
    command = [sys.executable, ROOT / "examples/fleet_size.py", ROOT / "examples/depot.yaml", plot, "80"]
    printed = subprocess.check_output(command, text=True, timeout=300)
    rates = {int(count): int(rate) for count, rate in re.findall(r"(\d+) robots: +(\d+) jobs", printed)}
    assert 0 < rates[1] < rates[4] < rates[16]
    # Robots get in one another's way.
    assert rates[48] < 48 * rates[1]
    enough = int(re.search(r"(\d+) robots are enough", printed)[1])
    assert enough == min(count for count, rate in rates.items() if rate >= 0.95 * max(rates.values()))
    assert plot.read_bytes().startswith(b"\x89PNG")
