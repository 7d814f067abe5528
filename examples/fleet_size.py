"""Runs a warehouse with more and more robots, and plots the jobs that it gets done in an hour.

pip install matplotlib
python examples/fleet_size.py examples/depot.yaml robots.png

A third argument is the length of each run, in ticks. A short run flatters a fleet, which takes the easy jobs first.
"""

import dataclasses
import sys

import matplotlib.pyplot as plt
import numpy as np

import sidestep

COUNTS = (1, 4, 8, 12, 16, 24, 32, 48)
# More robots are not worth having for the last few jobs.
ENOUGH = 0.95


def with_robots(depot: sidestep.Scenario, count: int) -> sidestep.Scenario:
    """Copies of the first robot, spread evenly over the floor."""
    floor = np.argwhere(~depot.walls)
    starts = floor[np.arange(count) * len(floor) // count]
    robots = [
        dataclasses.replace(depot.agents[0], name=f"robot{i}", start=(int(x), int(y)))
        for i, (y, x) in enumerate(starts)
    ]
    return depot.replace(agents=robots)


def jobs_per_hour(depot: sidestep.Scenario, ticks: int) -> float:
    result = sidestep.dispatch(depot, ticks=ticks, rounds_per_tick=4, plans=False)
    assert result.verdict == "found", result.reason
    assert result.summary is not None
    return result.summary.jobs_per_hour


def plot(rates: dict[int, float], best: int, file: str) -> None:
    figure, axes = plt.subplots(figsize=(7, 3.5), layout="constrained")
    axes.plot(list(rates), list(rates.values()), marker="o")
    axes.plot(best, rates[best], marker="o", markersize=14, fillstyle="none", color="black")
    axes.annotate(f"{best} robots", (best, rates[best]), xytext=(0, -26), textcoords="offset points", ha="center")
    axes.set(xlabel="Robots", ylabel="Jobs an hour", ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file)


def main(scenario: str = "examples/depot.yaml", file: str = "robots.png", ticks: str = "300") -> None:
    depot = sidestep.load(scenario)
    rates = {count: jobs_per_hour(with_robots(depot, count), int(ticks)) for count in COUNTS}
    for count, rate in rates.items():
        print(f"{count:3} robots: {rate:5.0f} jobs an hour")
    best = min(count for count, rate in rates.items() if rate >= ENOUGH * max(rates.values()))
    print(f"{best} robots are enough")
    plot(rates, best, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
