from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def pytest_addoption(parser):
    parser.addoption("--build", default=ROOT / "build/release", help="the build tree whose program and libraries run")
    parser.addoption("--node-modules", help="a folder in which the npm package is installed")


@pytest.fixture(scope="session")
def build(request):
    return Path(request.config.getoption("--build")).resolve()
