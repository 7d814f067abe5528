"""A fleet that keeps working, a tick at a time."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import NDArray

from . import _native
from ._output import counted
from ._records import Action, Job
from ._records.model import Cell, Direction
from ._records.options import Options
from ._result import Result
from ._scenario import Scenario, unwrap
from ._world import World, wrap_world

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Dispatcher:
    """Gives jobs to a scenario's agents, and tells each what to do in the next tick. It is safe, but not optimal.

    It takes the options of `dispatch`, but for `ticks`. With `plans=False` its memory does not grow with the ticks.

    >>> fleet = Dispatcher(Scenario("S.A", agents=[Agent("S")]))
    >>> fleet.next(jobs=[Job(["A"], name="pallet")])
    (Action(step=True, cell=(1, 0), heading='any', job='pallet', finishes=False),)
    >>> fleet.next()[0].finishes, fleet.tick, fleet.finished
    (True, 2, 1)
    """

    def __init__(self, scenario: Scenario, **options: Unpack[Options]) -> None:
        options.setdefault("max_seconds", math.inf)
        self._native = _native.dispatcher(unwrap(scenario), options)
        self._origin = scenario
        self._is_edited = False
        self._lock = Lock()

    def next(
        self,
        *,
        jobs: Iterable[Job] = (),
        cells: Sequence[Cell] | NDArray[Any] = (),
        headings: Sequence[Direction | Literal["any"]] = (),
        world: World | None = None,
    ) -> tuple[Action, ...]:
        """Plans one more tick, and gives each agent's action. Gives none if one cannot be kept safe; see `result`.

        `jobs` are new. `cells` and `headings` say where each robot really is, if some have not done as they were told.
        `world` is the world from now on, such as an edit of this one's that closes an aisle.
        """
        if not isinstance(world, World | None):
            raise TypeError(f"expected a World, not {type(world).__name__}")
        native = None if world is None else world._native
        with self._lock:
            actions = self._native.next(self._origin._native, tuple(jobs), cells, headings, native)
            self._is_edited |= world is not None
        return actions

    @property
    def tick(self) -> int:
        """The last tick that has been planned."""
        with self._lock:
            return self._native.tick()

    @property
    def finished(self) -> int:
        """How many jobs are finished by then, if the last actions are obeyed."""
        with self._lock:
            return self._native.finished()

    @property
    def world(self) -> World:
        with self._lock:
            return wrap_world(self._native.world(), self._origin, self._is_edited)

    def result(self) -> Result:
        """The run so far, as `dispatch` gives it."""
        with self._lock:
            return Result(self._native.outcome(), self._origin)

    def __repr__(self) -> str:
        return f"<Dispatcher at tick {self.tick}: {counted(self.finished, 'job')} finished>"
