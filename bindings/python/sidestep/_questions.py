"""The questions, asked of a whole scenario.

Each takes the options `max_ticks`, `max_seconds`, `max_memory`, `threads`, `plans` and `on_progress`.
A limit never raises: it makes the verdict "undecided".
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from . import _native
from ._records.options import Options
from ._result import Result
from ._scenario import Scenario, unwrap

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """The earliest arrival of each agent by itself, with a plan. `closest=True` adds one where it cannot arrive.

    `any=True` takes the first plan that is found. An answer's `earliest` is then False unless none can be earlier.

    >>> solve(Scenario("S..G", agents=[Agent("S", "G", speed="1/2")])).tick
    6
    """
    return Result(_native.ask(unwrap(scenario), "solve", options), scenario)


def meet(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """The earliest tick that all agents end on one `cell`, with a plan each.

    >>> meet(Scenario("A...B", agents=[Agent("A"), Agent("B")]))
    <Result of meet: found, tick 2, at (2, 0), 2 agents>
    """
    return Result(_native.ask(unwrap(scenario), "meet", options), scenario)


def latest(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """The last tick through which each agent can stand on its start and still arrive.

    >>> latest(Scenario("F...S.G", agents=[Agent("S", "G")], hazards=[Spread("F")])).tick
    3
    """
    return Result(_native.ask(unwrap(scenario), "latest", options), scenario)


def survive(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """The last tick through which each agent can stay uncaught, or math.inf, with a plan.

    A plan that lasts for ever runs for `ticks` (100 unless given), to the answer's `through`.

    >>> survive(Scenario("F.S..", agents=[Agent("S")], hazards=[Spread("F")])).tick
    3
    """
    return Result(_native.ask(unwrap(scenario), "survive", options), scenario)


def margin(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """The most ticks by which each agent can be early or late and still arrive, and what blocks one tick more.

    >>> result = margin(Scenario("S.G", agents=[Agent("S", "G")], hazards=[Timed((1, 0), [(0, 4)], every=10)]))
    >>> result.tick, result.blocking
    (2, ('hazard0',))
    """
    return Result(_native.ask(unwrap(scenario), "margin", options), scenario)


def stuck(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """The earliest tick at which each agent can be alive for good with no way left to arrive; "impossible" if never.

    >>> doors = [Gate("c", name="cellar", spends="key"), Gate("v", name="vault", spends="key")]
    >>> result = stuck(Scenario("ckSvG", items=[Item("key", "k")], gates=doors, agents=[Agent("S", "G")]))
    >>> result.tick, result.agents[0].state.unlocked
    (2, ('cellar',))
    """
    return Result(_native.ask(unwrap(scenario), "stuck", options), scenario)


def arrival_map(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """For each cell, in `cells`, the earliest tick that the first agent, or the one named by `agent`, can end there.

    >>> arrival_map(Scenario("S.#.", agents=[Agent("S")])).cells.tolist()
    [[0.0, 1.0, nan, nan]]
    """
    return Result(_native.ask(unwrap(scenario), "arrival", options), scenario)


def deadline_map(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """For each cell, in `cells`, the last tick at which the agent can stand there and still arrive.

    >>> deadline_map(Scenario("F.SG", agents=[Agent("S", "G")], hazards=[Spread("F")])).cells.tolist()
    [[nan, 0.0, 1.0, 2.0]]
    """
    return Result(_native.ask(unwrap(scenario), "deadline", options), scenario)


def slack_map(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """For each cell, in `cells`, its deadline less its arrival. Only where danger only grows and the agent may wait.

    >>> slack_map(Scenario("F.SG", agents=[Agent("S", "G")], hazards=[Spread("F")])).cells[0, 2:].tolist()
    [1.0, 1.0]
    """
    return Result(_native.ask(unwrap(scenario), "slack", options), scenario)


def danger_map(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """For each cell, in `cells`, the first tick at which a hazard makes it deadly.

    >>> danger_map(Scenario("F.#.", hazards=[Spread("F", start=3)])).cells.tolist()
    [[3.0, 4.0, nan, nan]]
    """
    return Result(_native.ask(unwrap(scenario), "danger", options), scenario)


def travel_map(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """For each cell, in `cells`, the ticks that the agent takes from there to its goal, with no hazards or shut gates.

    >>> travel_map(Scenario("S.G", agents=[Agent("S", "G")])).cells.tolist()
    [[2.0, 1.0, 0.0]]
    """
    return Result(_native.ask(unwrap(scenario), "travel", options), scenario)


def why(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """`solve` for one agent and, if that is impossible, the hazards and gates that alone make it so.

    >>> why(Scenario("S.G", agents=[Agent("S", "G")], hazards=[Mover([(1, 0)], name="sentry")])).blocking
    ('sentry',)
    """
    return Result(_native.ask(unwrap(scenario), "why", options), scenario)


def fleet(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """Plans for all agents that avoid one another; not always the cheapest.

    `order="given"` gives priority as the agents are listed, and `retries` bounds the reorderings. `improve` rounds, or
    `improve_seconds`, go on lowering the sum of costs; a limit or Ctrl-C then ends that, and the best plans come back.
    If it is not found, `culprits` names who is in the way; `partial=True` then plans all but those in `set_aside`.

    >>> fleet(Scenario("A.B\\n...", agents=[Agent("A", "B"), Agent("B", "A")])).costs.sum_of_costs
    6
    """
    return Result(_native.ask(unwrap(scenario), "fleet", options), scenario)


def dispatch(scenario: Scenario, **options: Unpack[Options]) -> Result:
    """Runs the agents on the scenario's `jobs` for so many `ticks`. The plans are safe, but not optimal.

    `rounds_per_tick` or `seconds_per_tick` sets how much it plans. A `Dispatcher` does the same a tick at a time.
    Neither has a `max_seconds` unless it is given one.

    >>> dispatch(Scenario("A.S.B", agents=[Agent("S")], jobs=[Job(["A", "B"])]), ticks=10).finished
    1
    """
    options.setdefault("max_seconds", math.inf)
    return Result(_native.ask(unwrap(scenario), "dispatch", options), scenario)
