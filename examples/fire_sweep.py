"""Lights a fire in each room of a building, on a local Dask cluster, and plots the share of cells that cannot escape.

pip install "dask[distributed]" matplotlib
python examples/fire_sweep.py fires.png
"""

import pickle
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import matplotlib.pyplot as plt
import numpy as np
from distributed import Client, LocalCluster

import sidestep

# A small letter marks the middle of a room, and X an exit.
BUILDING = """
    ##############################################
    #........#..........#.......#........#.......#
    #...a....#....b.....#...c...#...d........e...#
    #........#..........#.......#........#.......#
    ####.#########.#########.#######.#############
    X............................................#
    #............................................#
    ######.########.###########.#############.####
    #.........#...........#..........#...........#
    #....f....#.....g............h...#.....i.....#
    #.........#...........#..........#...........#
    ##############################X###############
"""
# Nobody moves before the alarm sounds.
ALARM_TICK = 10

Case = TypeVar("Case")
Outcome = TypeVar("Outcome")


def trapped_share(level: sidestep.Scenario) -> float:
    """Of the floor cells, those that someone can no longer leave and get out from when the alarm sounds."""
    deadlines = sidestep.deadline_map(level).cells
    assert deadlines is not None, "a limit was reached"
    return float(np.mean(~(deadlines[~level.walls] >= ALARM_TICK)))


def burn(building: sidestep.Scenario, fire: tuple[str | tuple[int, int], str]) -> float:
    """The share that is trapped by a fire with this source and speed."""
    source, speed = fire
    return trapped_share(building.replace(hazards=[sidestep.Spread(source, speed=speed)]))


def sweep(client: Client, work: Callable[[Case], Outcome], cases: Sequence[Case]) -> list[Outcome]:
    """What `work` gives for each case, such as a level, in order.

    A task costs Dask more than a small level costs Sidestep, so each thread gets one, with every nth case. Those go as
    one pickle, since Dask would look into every item of a list.
    """

    def run(batch: bytes) -> bytes:
        return pickle.dumps([work(case) for case in pickle.loads(batch)])

    count = sum(client.nthreads().values())
    tasks = client.map(run, [pickle.dumps(cases[first::count]) for first in range(count)], pure=False)
    batches = [pickle.loads(batch) for batch in client.gather(tasks)]
    return [batches[i % count][i // count] for i in range(len(cases))]


def plot(shares: dict[str, float], file: str) -> None:
    figure, axes = plt.subplots(figsize=(7, 3.5), layout="constrained")
    bars = axes.bar(list(shares), [100 * share for share in shares.values()])
    axes.bar_label(bars, fmt="%.0f%%")
    axes.set(xlabel="Room in which the fire starts", ylabel="Floor cells that cannot escape (%)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file)


def main(file: str = "fires.png") -> None:
    building = sidestep.Scenario(BUILDING, agents=[sidestep.Agent("a", "X")])
    rooms = sorted(name for name in building.places if name.islower())
    fires = [(room, "1/2") for room in rooms]
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster, Client(cluster) as client:
        shares = dict(zip(rooms, sweep(client, partial(burn, building), fires), strict=True))
    for room, share in shares.items():
        print(f"fire in room {room}: {share:.1%} cannot escape")
    plot(shares, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
