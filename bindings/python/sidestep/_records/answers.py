"""The parts of a result. Attributes are named as in result files."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .base import Record
from .errors import InputError, Limit
from .hazards import Ending, Mover, Waypoint
from .model import Direction

Question: TypeAlias = Literal[
    "solve", "meet", "latest", "survive", "arrival", "deadline", "slack", "why", "fleet", "margin", "danger", "travel"
]
Verdict: TypeAlias = Literal["found", "impossible", "undecided"]
#: An int, or math.inf for ever.
Tick: TypeAlias = int | float
#: One row (x, y, tick) for each cell entered. The first is the start; waits are left out.
Steps: TypeAlias = NDArray[np.int64]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Closest(Record):
    """The reachable cell nearest to a goal that cannot be reached, and the earliest plan there."""

    cell: tuple[int, int]
    tick: int
    steps: Steps
    headings: tuple[tuple[Direction, int], ...] = field(default=(), compare=False)
    trajectory: NDArray[np.float64] | None = field(default=None, compare=False)
    yaw: NDArray[np.float64] | None = field(default=None, compare=False)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Answer(Record):
    """One agent's part of a result. `arrival` is where a plan of `latest` or `margin` ends.

    `blocking` and `minimal` belong to `margin`. `omitted` names the extras that were due but not settled.
    `reason` is a sentence, if a robot's body is why it is impossible.

    An agent that turns has `headings`: rows (direction, tick). With a frame, `trajectory` has rows of x and y in metres
    and seconds. A robot has a `yaw` for each of those, its `radius` in cells, `parked`, and `step_times`: when each
    step begins and ends, in ticks. These follow from the steps and the scenario, and are not compared.
    """

    name: str
    verdict: Verdict
    tick: Tick | None = None
    steps: Steps
    arrival: int | None = None
    closest: Closest | None = None
    limit: Limit | None = None
    searched_through: int = -1
    blocking: tuple[str, ...] = ()
    minimal: bool = True
    omitted: tuple[Literal["closest", "survives_through"], ...] = ()
    reason: str = ""
    headings: tuple[tuple[Direction, int], ...] = field(default=(), compare=False)
    trajectory: NDArray[np.float64] | None = field(default=None, compare=False)
    yaw: NDArray[np.float64] | None = field(default=None, compare=False)
    radius: float | None = field(default=None, compare=False)
    parked: bool = field(default=False, compare=False)
    step_times: NDArray[np.float64] | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        """True only if found."""
        return self.verdict == "found"

    def as_mover(self, ending: Ending = "stay") -> Mover:
        """The plan as a hazard of the same name, for others to avoid. It may take at most one step a tick.

        A robot's keeps its radius, waits on its start if it is parked, and may take any number of steps but no link.

        >>> Answer(name="cart", verdict="found", steps=np.array([[0, 0, 0], [1, 0, 3]])).as_mover()
        Mover(route=[Waypoint(at=(0, 0), pause=2), (1, 0)], name='cart')
        """
        if self.radius is not None and self.step_times is not None and len(self.steps) > 0:
            return self._robot_as_mover(ending, self.radius, self.step_times.tolist())
        steps = self.steps.tolist()
        if not steps or np.any(np.diff(self.steps[:, 2]) < 1):
            raise InputError(f"agent {self.name!r} needs a plan of at most one step a tick to become a mover")
        route = [
            (x, y) if later == tick + 1 else Waypoint((x, y), later - tick - 1)
            for (x, y, tick), (_, _, later) in pairwise(steps)
        ]
        return Mover([*route, tuple(steps[-1][:2])], name=self.name, start=steps[0][2], ending=ending)

    def _robot_as_mover(self, ending: Ending, radius: float, times: list[list[float]]) -> Mover:
        if np.any(np.abs(np.diff(self.steps[:, :2], axis=0)) > 1):
            raise InputError(f"robot {self.name!r} takes a link, so it is no one mover; load the result with paths=")
        cells = self.steps[:, :2].tolist()
        path = [(*cells[0], 0 if self.parked else times[0][0])]
        for (here, there), (begin, end) in zip(pairwise(cells), times[1:], strict=True):
            path += [(*there, end)] if begin == path[-1][2] else [(*here, begin), (*there, end)]
        return Mover(name=self.name, ending=ending, radius=radius, path=path)


@dataclass(frozen=True, kw_only=True)
class CutOff:
    """What the walls keep an agent from: its goal, or the stop at `index` of its `via` or `collect`.

    If the walls do leave a way there, `one_way` is a one-way cell on it that the agent can neither pass nor go round.
    """

    kind: Literal["goal", "via", "collect"]
    index: int
    one_way: tuple[int, int] | None = None


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """Why an agent cannot arrive: hazards and gates that alone block it, or what the walls cut off."""

    blocking: tuple[str, ...]
    minimal: bool
    survives_through: Tick | None
    cut_off: CutOff | None = None


@dataclass(frozen=True, kw_only=True)
class FleetCosts:
    """What a fleet's plans cost, with lower bounds that ignore the other agents."""

    sum_of_costs: int
    sum_of_costs_bound: int
    makespan: int
    makespan_bound: int
    retries: int


@dataclass(frozen=True, kw_only=True)
class Seconds:
    """Where a call's time went."""

    load: float = 0.0
    prepare: float = 0.0
    search: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Fault:
    """The first thing wrong with a plan. `hazard` names the hazard, gate or other agent at fault, or is empty."""

    agent: str
    tick: int
    cell: tuple[int, int]
    rule: Literal["start", "wall", "step", "speed", "wait", "hazard", "swap", "collision", "goal", "gate", "one_way"]
    hazard: str
    message: str


@dataclass(frozen=True, kw_only=True)
class Progress:
    """What `on_progress` receives. `sum_of_costs` is set, with its bound, while a fleet's plans are improved."""

    tick: int
    agents_done: int
    agents: int
    sum_of_costs: int | None = None
    sum_of_costs_bound: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Result:
    """The members of a native result; sidestep.Result presents them."""

    question: Question
    verdict: Verdict
    tick: Tick | None
    agents: tuple[Answer, ...]
    cell: tuple[int, int] | None = None
    cells: NDArray[np.int64] | None = None
    why: Explanation | None = None
    costs: FleetCosts | None = None
    limit: Limit | None = None
    searched_through: int = -1
    seconds: Seconds = Seconds()
    partial: NDArray[np.int64] | None = None
    warnings: tuple[str, ...] = ()
    waits_for: tuple[tuple[int, int, int, int], ...] | None = None
