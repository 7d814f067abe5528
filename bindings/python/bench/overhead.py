"""Measures what calling from Python adds to a query.

Each figure is a call's whole time, seen from Python, less the time that the library reports for its own search.
"""

import statistics
import time
from collections.abc import Callable

import numpy as np

import sidestep

CALLS = 100
ROUNDS = 50
SIDE = 64


def added_microseconds(call: Callable[[], sidestep.Result]) -> tuple[float, float]:
    """The medians, over all calls, of the time added and of the search."""
    added, searches = [], []
    for _ in range(ROUNDS):
        timed = [(time.perf_counter(), call(), time.perf_counter()) for _ in range(CALLS)]
        searches += [result.seconds.search for _, result, _ in timed]
        added += [ended - began - result.seconds.search for began, result, ended in timed]
    return statistics.median(added) * 1e6, statistics.median(searches) * 1e6


def main() -> None:
    guards = [sidestep.Mover([(x, 1), (x, SIDE - 1)], ending="bounce") for x in range(4, SIDE, 8)]
    world = sidestep.World(sidestep.Scenario(walls=np.zeros((SIDE, SIDE), dtype=bool), hazards=guards))
    agent = sidestep.Agent((0, 0), (20, 12))

    def with_plan() -> sidestep.Result:
        result = world.solve(agent)
        assert result.tick is not None
        assert result.steps.size > 0
        return result

    calls: dict[str, Callable[[], sidestep.Result]] = {
        "world.solve(agent)": lambda: world.solve(agent),
        "with a new Agent each time": lambda: world.solve(sidestep.Agent((0, 0), (20, 12))),
        "with .tick and .steps read": with_plan,
    }
    for name, call in calls.items():
        added, search = added_microseconds(call)
        print(f"{name:28} adds {added:5.2f} µs to a search of {search:5.2f} µs")


if __name__ == "__main__":
    main()
