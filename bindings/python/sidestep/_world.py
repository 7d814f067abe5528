"""A map and its hazards, prepared once for many questions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol, cast

from . import _native
from ._output import counted
from ._records import Agent, Hazard, Item, Lever
from ._records.answers import Question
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

    Each question takes one agent or a batch, which `threads` shares out.

    >>> world = World(Scenario("S...G"))
    >>> world.solve(Agent("S", "G")).tick
    4
    >>> batch = world.solve([Agent((x, 0), "G") for x in range(3)], threads=2)
    >>> [answer.tick for answer in batch.agents]
    [4, 3, 2]
    """

    def __init__(self, scenario: Scenario, **limits: Unpack[Limits]) -> None:
        self._native = _native.prepare(unwrap(scenario), limits)
        self._origin = scenario

    def with_hazard(self, hazard: Hazard, **limits: Unpack[Limits]) -> World:
        """This world and one more hazard, at a cost that follows the hazard's size.

        >>> shut = World(Scenario("S.G")).with_hazard(Timed((1, 0), [(0, 9)], name="door"))
        >>> shut.solve(Agent("S", "G")).tick, shut.without_hazard("door").solve(Agent("S", "G")).tick
        (11, 2)
        """
        return self._derive(self._native.with_hazard(self._origin._native, hazard, limits))

    def without_hazard(self, name: str, **limits: Unpack[Limits]) -> World:
        """This world less the hazard of that name, or with the gate of that name always open."""
        return self._derive(self._native.without_hazard(name, limits))

    @property
    def scenario(self) -> Scenario:
        """The scenario that the world came from, with the world's own hazards and gates."""
        return self._scenario_for(None)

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

    def _derive(self, native: _native.World) -> World:
        world = World.__new__(World)
        world._native = native
        world._origin = self._origin
        return world

    def _scenario_for(self, outcome: _native.Outcome | None) -> Scenario:
        return wrap(self._native.scenario(self._origin._native, outcome), self._origin._files)

    def __repr__(self) -> str:
        width, height, _, hazards = self.scenario._native.counts()
        return f"<World {width} wide, {height} high: {counted(hazards, 'hazard')}>"

    def __reduce__(self) -> tuple[type[World], tuple[Scenario]]:
        return World, (self.scenario,)
