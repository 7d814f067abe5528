"""Measures sending levels to other processes: a large pickle, and examples/fire_sweep.py's sweep on two workers.

Each figure is the least of several rounds.
"""

import pickle
import runpy
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from distributed import Client, LocalCluster

import sidestep

EXAMPLE = Path(__file__).resolve().parents[3] / "examples/fire_sweep.py"
LEVELS = 2_000
ROUNDS = 7


def milliseconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    began = clock()
    work()
    return (clock() - began) * 1e3


def out_and_back(value: object) -> object:
    return pickle.loads(pickle.dumps(value))


def measure_pickles() -> None:
    """In CPU time. No two neighbours are likely to share a cost, which is the worst case."""
    dice = np.random.default_rng(1)
    for name, costs in {
        "whole costs from 1 to 9": dice.integers(1, 10, (1024, 1024)),
        "the same to three decimals": dice.uniform(1, 9, (1024, 1024)).round(3),
    }.items():
        level = sidestep.Scenario(walls=np.zeros(costs.shape, dtype=bool), terrain=costs)
        for value in (level, sidestep.World(level)):
            spent = min(milliseconds(partial(out_and_back, value), time.process_time) for _ in range(ROUNDS))
            print(f"a 1024² {type(value).__name__:8} with {name:26} {spent:5.1f} ms")


def plain_loop(work: Callable[[Any], object], cases: list[Any]) -> list[object]:
    return [work(case) for case in cases]


def measure_sweeps() -> None:
    """By the clock, on a cluster that is already running. Each level is the building with a fire of its own."""
    example = runpy.run_path(str(EXAMPLE))
    building = sidestep.Scenario(example["BUILDING"], agents=[sidestep.Agent("a", "X")])
    cells = np.argwhere(~building.walls)[:, ::-1].tolist()
    fires = [(cells[i % len(cells)], f"1/{2 + i // len(cells)}") for i in range(LEVELS)]

    def new_levels() -> list[sidestep.Scenario]:
        """For each round, since a level keeps the attributes that have been read."""
        return [building.replace(hazards=[sidestep.Spread(cell, speed=speed)]) for cell, speed in fires]

    sweeps: dict[str, tuple[Callable[[Any], object], Callable[[], list[Any]]]] = {
        "made by the workers, as in the example": (partial(example["burn"], building), fires.copy),
        "sent to the workers": (example["trapped_share"], new_levels),
        "sent, and only solved, with results sent back": (sidestep.solve, new_levels),
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster, Client(cluster) as client:
        for name, (work, cases) in sweeps.items():
            ways = partial(plain_loop, work), partial(example["sweep"], client, work)
            assert ways[0](cases()) == ways[1](cases())
            rounds = [[milliseconds(partial(way, cases())) for way in ways] for _ in range(ROUNDS)]
            loop, dask = np.min(rounds, axis=0)
            print(f"{LEVELS} levels {name}: {loop:.0f} ms in a loop, {dask:.0f} ms on Dask")


if __name__ == "__main__":
    measure_pickles()
    measure_sweeps()
