"""Lights a fire in each room of a building, on a local Dask cluster, and plots the share of cells that cannot escape.

pip install "dask[distributed]" matplotlib
python examples/fire_sweep.py fires.png
"""

import sys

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


def burn(building: sidestep.Scenario, room: str) -> sidestep.Result:
    """The last tick at which someone can leave each cell and still get out."""
    return sidestep.deadline_map(building.replace(hazards=[sidestep.Spread(room, speed="1/2")]))


def trapped_share(result: sidestep.Result) -> float:
    assert result.cells is not None, "a limit was reached"
    escapes = result.cells[~result.scenario.walls] >= ALARM_TICK
    return float(np.mean(~escapes))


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
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster, Client(cluster) as client:
        results = client.gather([client.submit(burn, building, room) for room in rooms])
    shares = {room: trapped_share(result) for room, result in zip(rooms, results, strict=True)}
    for room, share in shares.items():
        print(f"fire in room {room}: {share:.1%} cannot escape")
    plot(shares, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
