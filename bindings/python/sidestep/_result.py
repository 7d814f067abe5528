"""What questions return."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _records
from ._output import Kept, Viewable, counted, part, warn
from ._records import Agent, Answer, DispatchSummary, Explanation, Fault, FleetCosts, InputError, JobRecord, Seconds
from ._records.answers import Question, Steps, Tick, Verdict
from ._records.errors import Limit
from ._records.model import Cells
from ._records.options import Limits, StrPath
from ._scenario import Scenario, unwrap, wrap

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._world import World

#: In a native map. The only entry below it is that of a cell with no tick.
_UNDECIDED = np.iinfo(np.int64).min + 1


def _claim(name: str, plan: ArrayLike) -> Answer:
    steps = np.asarray(plan)
    if steps.size > 0 and (steps.ndim != 2 or steps.shape[1] != 3):
        raise InputError(f"the plan of {name!r} must be rows of (x, y, tick)")
    return Answer(name=name, verdict="found", tick=steps[-1, 2] if steps.size > 0 else 0, steps=steps)


def _clash(apart: _native.Outcome, together: _native.Outcome, scenario: Scenario) -> Fault | None:
    """The fault of plans that are valid apart, but not together."""
    try:
        fault = together.check(scenario._native, {})
        return fault if fault and apart.check(scenario._native, {}) is None else None
    except InputError:  # These agents cannot be a fleet, or `check` will refuse the plans anyway.
        return None


def _as_floats(ticks: NDArray[np.int64]) -> NDArray[np.float64]:
    blank, forever = ticks <= _UNDECIDED, ticks == np.iinfo(np.int64).max
    if np.any((np.abs(ticks) > 2**53) & ~blank & ~forever):
        raise OverflowError("the map has ticks that a float cannot hold exactly; to_json() gives them")
    cells = ticks.astype(np.float64)
    cells[blank], cells[forever] = np.nan, np.inf
    return cells


class Result(Viewable):
    """The answer to a question. Attributes that the question does not set are None.

    >>> result = solve(Scenario("S.G", agents=[Agent("S", "G")], hazards=[Timed((1, 0), [(0, 4)])]))
    >>> result.verdict, result.tick
    ('found', 6)
    >>> result.steps.tolist()
    [[0, 0, 0], [1, 0, 5], [2, 0, 6]]
    """

    def __init__(self, native: _native.Outcome, source: Scenario | World) -> None:
        """Results come from questions, `load_result` and `from_plans`."""
        self._native = native
        self._source = source

    @staticmethod
    def from_plans(scenario: Scenario, plans: Mapping[str, ArrayLike], *, fleet: bool | None = None) -> Result:
        """Another planner's plans, by agent name, for `check` to judge. Each claims to arrive with its last step.

        With `fleet=True` they also claim to avoid one another, and with False they do not. If it is not given, plans
        that are valid one by one but collide raise InputError.
        """
        unwrap(scenario)
        answers = tuple(_claim(name, plan) for name, plan in plans.items())
        tick = max((answer.tick or 0 for answer in answers), default=0)

        def claim(question: Question) -> _native.Outcome:
            return _native.outcome_of_record(
                _records.Result(question=question, verdict="found", tick=tick, agents=answers)
            )

        if fleet is None and len(answers) > 1 and (clash := _clash(claim("solve"), claim("fleet"), scenario)):
            raise InputError(
                f"each plan is valid by itself, but not in a fleet. {clash.message} "
                "Give fleet=True if the agents must avoid one another, or fleet=False if they need not."
            )
        return Result(claim("fleet" if fleet else "solve"), scenario)

    @Kept
    def _record(self) -> _records.Result:
        return self._native.record()

    @Kept
    def scenario(self) -> Scenario:
        """What was asked about."""
        return self._source if isinstance(self._source, Scenario) else self._source._scenario_for(self._native)

    @property
    def _origin(self) -> Scenario:
        """The scenario that was asked, or that the world came from."""
        return self._source if isinstance(self._source, Scenario) else self._source._origin

    question: Kept[Question] = part("_record.question")
    cell: Kept[tuple[int, int] | None] = part("_record.cell", "Where the agents of `meet` meet.")
    why: Kept[Explanation | None] = part("_record.why")
    costs: Kept[FleetCosts | None] = part("_record.costs")
    limit: Kept[Limit | None] = part("_record.limit", "What left the result undecided.")
    seconds: Kept[Seconds] = part("_record.seconds")
    culprits: Kept[tuple[str, ...]] = part("_record.culprits", "The agents of a fleet that fail even by themselves.")
    set_aside: Kept[tuple[str, ...]] = part("_record.set_aside", "The agents that `partial=True` gave no goal.")
    reason: Kept[str] = part("_record.reason", "Why a result of `fleet` or `dispatch` is not found.")
    finished: Kept[int | None] = part("_record.finished", "How many jobs `dispatch` has finished.")
    jobs: Kept[tuple[JobRecord, ...]] = part("_record.jobs", "Each job that `dispatch` has begun.")
    stalled: Kept[tuple[str, ...]] = part("_record.stalled", "The jobs that are out of reach, or make no progress.")

    @property
    def verdict(self) -> Verdict:
        """One of "found", "impossible" (proved for all time) and "undecided" (see `limit`)."""
        return self._native.verdict()

    @property
    def tick(self) -> Tick | None:
        """The answer if found; math.inf for ever."""
        return self._native.tick()

    @Kept
    def agents(self) -> tuple[Answer, ...]:
        """Each agent's own verdict, tick and plan."""
        edited = self._source._native if not isinstance(self._source, Scenario) and self._source._is_edited else None
        motions = self._native.motions(self._origin._native, edited)
        if not motions:
            return self._record.agents
        return tuple(
            replace(answer, closest=answer.closest and replace(answer.closest, **closest), **own)
            for answer, (own, closest) in zip(self._record.agents, motions, strict=True)
        )

    def resume(self, tick: int, *, goal: Cells | None = None) -> tuple[Agent, ...]:
        """Each agent as its plan, or else its `closest`, leaves it at the end of `tick`. One with neither stands still.

        `goal` gives them all a new one, such as the cell of the player whom they chase.

        >>> level = Scenario("kS.DG", gates=[Gate("D", key="k")], agents=[Agent("S", "G")])
        >>> [hero] = solve(level).resume(2)
        >>> hero.start, hero.start_tick, hero.state.rested_on
        ((1, 0), 2, ((0, 0),))
        """
        if self.question == "fleet":  # Its agents make way and leave the map by rules of their own.
            agents = self._native.resumed(self.scenario._native, tick)
        else:
            origin = self._origin._native
            world = _native.prepare(origin, {})[0] if isinstance(self._source, Scenario) else self._source._native
            agents = world.resume_all(origin, self._native, tick)
        if goal is not None:
            for agent in agents:
                object.__setattr__(agent, "goal", goal)
        return agents

    @Kept
    def summary(self) -> DispatchSummary | None:
        """The jobs an hour, waiting times and idle robots of `dispatch`."""
        return self._native.summary(self._origin._native) if self.question == "dispatch" else None

    @property
    def waits_for(self) -> tuple[tuple[int, int, int, int], ...] | None:
        """A fleet's rows (agent, step, other, other_step), which are indices into `agents` and their `steps`.

        The agent may begin that step only once the other has finished its own.
        """
        return self._record.waits_for

    @property
    def steps(self) -> Steps:
        """The plan of the only agent: a row (x, y, tick) for each cell entered, and none unless found."""
        steps = self._native.only_plan()
        if steps is None:
            raise InputError(f"the result has {counted(len(self.agents), 'agent')}; use result.agents[i].steps")
        return steps

    @Kept
    def cells(self) -> NDArray[np.float64] | None:
        """A map's ticks as a [y, x] array: inf for ever, and nan for a wall or a cell that has no such tick."""
        ticks = self._record.cells
        return None if ticks is None else self._times(ticks)

    def _times(self, ticks: NDArray[np.int64]) -> NDArray[np.float64]:
        frame = self._origin.frame if self._in_seconds else None
        return _as_floats(ticks) if frame is None else np.round(_as_floats(ticks) * frame.tick_seconds, 9)

    def in_seconds(self) -> Result:
        """The same map with its `cells`, `partial` and pictures in seconds. Its JSON keeps ticks.

        >>> arrival_map(Scenario("S..", agents=[Agent("S")], frame=Frame(tick_seconds=0.4))).in_seconds().cells.tolist()
        [[0.0, 0.4, 0.8]]
        """
        if self._origin.frame is None:
            raise InputError("a map in seconds needs the scenario to have a frame")
        if self._record.cells is None and self._record.partial is None and self.verdict != "undecided":
            raise InputError(f"only a map can be given in seconds, not the result of {self.question}")
        result = Result(self._native, self._source)
        result._in_seconds = True
        return result

    @property
    def partial(self) -> np.ma.MaskedArray[Any, np.dtype[np.float64]] | None:
        """An undecided map, like `cells` but with the cells that are not settled masked."""
        ticks = self._record.partial
        return None if ticks is None else np.ma.MaskedArray(self._times(ticks), mask=ticks == _UNDECIDED)

    @property
    def blocking(self) -> tuple[str, ...] | None:
        """The names of the hazards and gates that `why` blames, or that `margin` does for its only agent."""
        if self.question == "margin" and len(self.agents) == 1:
            return self.agents[0].blocking
        return self.why.blocking if self.why else None

    @property
    def searched_through(self) -> int:
        """If undecided, the tick through which no answer exists; -1 if none was searched."""
        return self._record.searched_through

    @property
    def warnings(self) -> tuple[str, ...]:
        """What loading the scenario warned of."""
        return self._native.warnings(self._origin._native)

    def to_json(self, *, stats: bool = False) -> str:
        """What the command line prints with --json, and --stats."""
        return self._native.to_json(self.scenario._native, stats)

    def to_plans(self, format: Literal["eecbs", "lns2", "lacam", "lmrp"]) -> str:
        """A found fleet's plans as that MAPF solver writes them."""
        if (self.question, self.verdict) != ("fleet", "found"):
            raise InputError("only a found result of fleet can be written as a MAPF solver's plans")
        text, caveat = self._native.to_plans(self.scenario._native, format)
        warn([caveat] if caveat else [])
        return text

    def _subject(self) -> tuple[_native.Scenario, _native.Outcome, None, bool]:
        return self.scenario._native, self._native, None, False

    def _input_files(self) -> tuple[Path, ...]:
        return self._origin._files

    def __bool__(self) -> bool:
        """True only if found."""
        return self.verdict == "found"

    def __repr__(self) -> str:
        facts = [
            self.verdict,
            self.tick is not None and ("for ever" if self.tick == math.inf else f"tick {self.tick}"),
            self.limit and f"limit {self.limit} after tick {self.searched_through}",
            self.cell and f"at {self.cell}",
            self.blocking and f"blocked by {list(self.blocking)}",
            self.culprits and f"culprits {list(self.culprits)}",
            self.finished is not None and f"{counted(self.finished, 'job')} finished",
            self._record.cells is not None and f"cells of shape {self._record.cells.shape}",
            self.agents and counted(len(self.agents), "agent"),
        ]
        return f"<Result of {self.question}: {', '.join(str(fact) for fact in facts if fact)}>"

    def __eq__(self, other: object) -> bool:
        """Compares the answers, not their timings or scenarios."""
        return self._native.equals(other._native) if isinstance(other, Result) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.verdict, self.tick))

    def __sizeof__(self) -> int:
        """With the scenario or the world, which it keeps alive and takes along."""
        return super().__sizeof__() + self._native.bytes_held() + self._source.__sizeof__()

    def __getstate__(self) -> dict[str, Any]:
        return {"packed": self._native.packed(), "scenario": self.scenario, "in_seconds": self._in_seconds}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "packed" in state:
            self._native = _native.unpack_outcome(state["packed"])
        else:  # An earlier release's.
            self._native = _native.outcome_of_record(state["record"])
        self._source = state["scenario"]
        self._in_seconds = state.get("in_seconds", False)


def load_result(path: StrPath, scenario: Scenario, **limits: Unpack[Limits]) -> Result:
    """Reads a result file, or a MAPF solver's plans as a result of `fleet`.

    If the scenario has no agents, the result's `scenario` has one for each plan.
    """
    (outcome, subject), warnings, files = _native.load_result(path, unwrap(scenario), limits)
    warn(warnings)
    return Result(outcome, wrap(subject, (*scenario._files, *files)))
