"""A map and its hazards, prepared once for many questions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol, cast

from numpy.typing import ArrayLike, NDArray

from . import _native
from ._output import counted
from ._records import Agent, Answer, Closest, Gate, Hazard, InputError, Item, Lever, Link, Terrain
from ._records.answers import Question
from ._records.model import Cell, Cells
from ._records.options import Limits, Options
from ._result import Result
from ._scenario import Scenario, unwrap, wrap

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Method(Protocol):
    def __call__(self, agents: Agent | Iterable[Agent], **options: Unpack[Options]) -> Result: ...


def _method(question: Question, suffix: str = "") -> _Method:
    def ask(self: World, agents: Agent | Iterable[Agent], **options: Unpack[Options]) -> Result:
        return Result(self._native.ask(self._origin._native, question, agents, options), self)

    name = question + suffix
    ask.__name__, ask.__qualname__, ask.__doc__ = name, f"World.{name}", f"As `sidestep.{name}`."
    return cast(_Method, ask)


class World:
    """A scenario's map, terrain, links, gates, items, levers, hazards and rules, prepared. Threads may share it.

    Each question takes one agent or a batch, which `threads` shares out. In a batch, one on a wall is "impossible".

    >>> world = World(Scenario("S...G"))
    >>> world.solve(Agent("S", "G")).tick
    4
    >>> batch = world.solve([Agent((x, 0), "G") for x in range(3)], threads=2)
    >>> [answer.tick for answer in batch.agents]
    [4, 3, 2]
    """

    def __init__(self, scenario: Scenario, **limits: Unpack[Limits]) -> None:
        self._native, self._prepared_bytes = _native.prepare(unwrap(scenario), limits)
        self._origin = scenario
        self._is_edited = False
        self._is_derived = False

    def edit(
        self,
        tick: int,
        *,
        walls: Cells | None = None,
        floor: Cells | None = None,
        terrain: Terrain | NDArray[Any] | Iterable[Terrain | NDArray[Any]] | None = None,
        add: Hazard | Gate | Link | Iterable[Hazard | Gate | Link] | None = None,
        remove: str | Iterable[str] | None = None,
        **limits: Unpack[Limits],
    ) -> World:
        """The world from `tick` on, at a cost that follows the change. This one stays as it is.

        `remove` names hazards and gates. Spreads keep their past, hazards that are over are dropped, and no agent may
        appear before `tick`.

        >>> World(Scenario("S#G")).edit(7, floor=(1, 0)).solve(Agent("S", "G", start_tick=7)).tick
        9
        """
        parts = (walls, floor, terrain, add, remove)
        return self._derive(self._native.edit(self._origin._native, tick, parts, limits), True)

    def resume(self, agent: Agent, plan: Result | Answer | Closest | ArrayLike, tick: int) -> Agent:
        """The agent as its plan leaves it at the end of `tick`, with its keys, stops and debts.

        The plan may be from before this world's edits. Without steps, the agent stands still.

        >>> world, wader = World(Scenario("SmG", terrain=[Terrain("m", cost=5)])), Agent("S", "G")
        >>> plan = world.solve(wader)
        >>> plan.tick, world.solve(world.resume(wader, plan, 3)).tick
        (6, 6)
        """
        if isinstance(plan, Result):
            if len(plan.agents) != 1:
                raise InputError(f"the result has {counted(len(plan.agents), 'agent')}; give one, or use its resume()")
            plan = plan.agents[0]
        if isinstance(plan, Answer):
            if plan and len(plan.steps) == 0:
                raise InputError(f"the result has no plan for agent {plan.name!r}")
            plan = plan.closest or plan
        steps = plan.steps if isinstance(plan, Answer | Closest) else plan
        return self._native.resume(self._origin._native, agent, steps, tick)

    @property
    def since(self) -> int:
        """The tick of the last edit, or 0."""
        return self._native.since()

    def is_floor(self, cell: Cell) -> bool:
        """False for a wall, and off the map."""
        return self._native.is_floor(self._origin._native, cell)

    def with_hazard(self, hazard: Hazard, **limits: Unpack[Limits]) -> World:
        """This world and one more hazard, at a cost that follows the hazard's size.

        >>> shut = World(Scenario("S.G")).with_hazard(Timed((1, 0), [(0, 9)], name="door"))
        >>> shut.solve(Agent("S", "G")).tick, shut.without_hazard("door").solve(Agent("S", "G")).tick
        (11, 2)
        """
        return self._derive(self._native.with_hazard(self._origin._native, hazard, limits), self._is_edited)

    def without_hazard(self, name: str, **limits: Unpack[Limits]) -> World:
        """This world less the hazard of that name, or with the gate of that name always open."""
        return self._derive(self._native.without_hazard(name, limits), self._is_edited)

    @property
    def scenario(self) -> Scenario:
        """The world as it now is. It has the agents and jobs of the scenario that it came from, unless it is edited."""
        return self._scenario_for(None) if self._is_derived else self._origin

    @property
    def items(self) -> tuple[Item, ...]:
        return self._origin.items

    @property
    def levers(self) -> tuple[Lever, ...]:
        return self._origin.levers

    solve = _method("solve")
    meet = _method("meet")
    latest = _method("latest")
    survive = _method("survive")
    margin = _method("margin")
    stuck = _method("stuck")
    why = _method("why")
    fleet = _method("fleet")
    arrival_map = _method("arrival", "_map")
    deadline_map = _method("deadline", "_map")
    slack_map = _method("slack", "_map")
    travel_map = _method("travel", "_map")

    def danger_map(self, agents: Agent | Iterable[Agent] = (), **options: Unpack[Options]) -> Result:
        """As `sidestep.danger_map`."""
        return Result(self._native.ask(self._origin._native, "danger", agents, options), self)

    def _derive(self, native: _native.World, is_edited: bool) -> World:
        return wrap_world(native, self._origin, is_edited, self._prepared_bytes)

    def _scenario_for(self, outcome: _native.Outcome | None) -> Scenario:
        return wrap(self._native.scenario(self._origin._native, self._is_edited, outcome), self._origin._files)

    def __repr__(self) -> str:
        since = f", since tick {self.since}" if self.since > 0 else ""
        hazards = counted(self._native.hazard_count(), "hazard")
        return f"<World {self._origin.width} wide, {self._origin.height} high: {hazards}{since}>"

    def __sizeof__(self) -> int:
        """The scenario that it came from, its own records, and what preparing them took."""
        return super().__sizeof__() + self._origin.__sizeof__() + self.scenario.__sizeof__() + self._prepared_bytes

    def __reduce__(self) -> tuple[type[World], tuple[Scenario]]:
        return World, (self.scenario,)


def wrap_world(native: _native.World, origin: Scenario, is_edited: bool, prepared_bytes: int = 0) -> World:
    world = World.__new__(World)
    world._native = native
    world._prepared_bytes = prepared_bytes
    world._origin = origin
    world._is_edited = is_edited
    world._is_derived = True
    return world
