import subprocess
import sysconfig
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def program():
    """The command that the wheel installed."""
    return Path(sysconfig.get_path("scripts")) / "sidestep"


@pytest.fixture(scope="session")
def command(program):
    def run(*arguments, text=None):
        return subprocess.run([program, *arguments], input=text, capture_output=True, encoding="utf-8", check=False)

    return run
