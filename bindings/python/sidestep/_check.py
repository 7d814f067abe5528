"""Judging anyone's plans."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native
from ._output import Viewable
from ._records import Fault
from ._records.options import Limits, StrPath
from ._result import Result, load_result
from ._scenario import Scenario, unwrap

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False)
class Check(Viewable):
    """What `check` found. It is true if the plans are valid, and its replay opens at the fault."""

    scenario: Scenario
    result: Result
    fault: Fault | None

    @property
    def valid(self) -> bool:
        return self.fault is None

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        return f"<Check: invalid: {self.fault.message}>" if self.fault else "<Check: valid>"

    def to_json(self) -> str:
        """What the command line prints with --json."""
        return _native.check_json(self.fault, self.result._native.warnings(self.scenario._native))

    def _subject(self) -> tuple[_native.Scenario, _native.Outcome, Fault | None, bool]:
        return self.scenario._native, self.result._native, self.fault, True

    def _input_files(self) -> tuple[Path, ...]:
        return (*self.scenario._files, *self.result._input_files())


def check(scenario: Scenario, result: Result | StrPath, **limits: Unpack[Limits]) -> Check:
    """Replays a result, or a file that `load_result` reads, and finds the fault with the lowest tick.

    >>> level = Scenario("S#G\\n...", agents=[Agent("S", "G", name="cat")])
    >>> check(level, solve(level))
    <Check: valid>
    >>> fault = check(level, Result.from_plans(level, {"cat": [(0, 0, 0), (1, 0, 1), (2, 0, 2)]})).fault
    >>> fault.rule, fault.tick, fault.cell
    ('wall', 1, (1, 0))
    """
    if not isinstance(result, Result):
        result = load_result(result, scenario, **limits)
    if unwrap(scenario).counts()[2] == 0:
        scenario = scenario.replace(agents=result.scenario.agents)
    fault = result._native.check(scenario._native, limits.copy())
    return Check(scenario, result, fault)
