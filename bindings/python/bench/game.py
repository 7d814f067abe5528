"""Measures, in CPU time, what a game costs from Python: an edit, and a turn at two ages of the world.

The game is like that of bindings/javascript/bench_game.js.
"""

import copy
import math
import resource
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sidestep import Agent, Hazard, Scenario, Spread, Terrain, Timed, World

SIDE, MONSTERS, ROUNDS, TIMED_TURNS, EDITS = 64, 20, 5, 500, 2_000
FLOOR, WALL, CRATE = range(3)
WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
MIDDLE = (SIDE // 2, SIDE // 2)

Cell = tuple[int, int]


class Game:
    def __init__(self, *, mud: bool, diagonals: bool) -> None:
        self.tick, self.seed, self.way = 0, 1, 0
        self.blown: dict[int, list[Cell]] = defaultdict(list)
        self.rebuilt: dict[int, list[Cell]] = defaultdict(list)
        #: Until when the player keeps off each cell.
        self.feared: dict[Cell, int] = {}
        self.tiles = {(x, y): {0: WALL, 1: CRATE}.get(self.below(10), FLOOR) for y in range(SIDE) for x in range(SIDE)}
        costs = np.ones((SIDE, SIDE))
        for _ in range(40):
            y, x = self.below(SIDE - 3), self.below(SIDE - 3)
            costs[y : y + 4, x : x + 4] = 3 if mud else 1
        walls = np.reshape([tile != FLOOR for tile in self.tiles.values()], (SIDE, SIDE))
        self.world = World(Scenario(walls=walls, terrain=costs))
        self.player = self.floor_near(MIDDLE, 2)
        self.travel = self.world.travel_map(Agent(goal=self.player)).cells
        self.breed = Agent(moves=8, diagonal_cost=math.sqrt(2)) if diagonals else Agent()
        newcomers = [self.new_monster() for _ in range(MONSTERS)]
        self.move_player()
        self.monsters = [replace(monster, goal=self.player) for monster in newcomers]

    def turn(self) -> float:
        """Each monster chases the player, or flees if it cannot. One that arrives or dies makes room for another.

        Returns the seconds that went into the edit, and into planning and moving the monsters.
        """
        floor, walls = self.change_crates()
        dangers = self.new_dangers() if self.tick % 4 == 0 else []

        began = time.thread_time()
        if floor or walls or dangers:
            self.world = self.world.edit(self.tick, floor=floor, walls=walls, add=dangers)
        chase = self.world.solve(self.monsters)
        ends = [plan.tick for plan in chase.agents]
        flights = {i: self.world.survive(self.monsters[i], ticks=8) for i, end in enumerate(ends) if end is None}
        ends = [flights[i].tick if end is None else end for i, end in enumerate(ends)]
        planning = time.thread_time() - began

        self.tick += 1
        newcomers = {i: self.new_monster() for i, end in enumerate(ends) if (end or 0) <= self.tick}
        self.move_player()

        began = time.thread_time()
        self.monsters = list(chase.resume(self.tick, goal=self.player))
        for i, flight in flights.items():
            [self.monsters[i]] = flight.resume(self.tick, goal=self.player)
        for i, monster in newcomers.items():
            self.monsters[i] = replace(monster, goal=self.player)
        return planning + time.thread_time() - began

    def turn_seconds(self) -> list[float]:
        """Of the next turns, which are played on a copy."""
        game = copy.deepcopy(self, {id(self.world): self.world})
        return [game.turn() for _ in range(TIMED_TURNS)]

    def below(self, bound: int) -> int:
        self.seed = self.seed * 48271 % 2147483647
        return self.seed % bound

    def floor_near(self, centre: Cell, reach: int) -> Cell:
        while True:
            x, y = (middle - reach + self.below(2 * reach + 1) for middle in centre)
            if self.tiles.get((x, y)) == FLOOR:
                return x, y

    def new_monster(self) -> Agent:
        assert self.travel is not None
        x, y = self.floor_near(MIDDLE, SIDE // 2)
        is_shut_in = math.isnan(self.travel[y, x])
        return self.new_monster() if is_shut_in else replace(self.breed, start=(x, y), start_tick=self.tick)

    def move_player(self) -> None:
        """It mostly keeps straight on, and walks into no danger."""
        for tries in range(8):
            if tries > 0 or self.below(8) == 0:
                self.way = self.below(4)
            ahead = self.player[0] + WAYS[self.way][0], self.player[1] + WAYS[self.way][1]
            if self.tiles.get(ahead) == FLOOR and self.feared.get(ahead, 0) <= self.tick:
                self.player = ahead
                return

    def change_crates(self) -> tuple[list[Cell], list[Cell]]:
        """Those that go, and those that come back, which they do only where nobody stands."""
        floor, due = self.blown.pop(self.tick, []), self.rebuilt.pop(self.tick, [])
        taken = [self.player, *(monster.start for monster in self.monsters)]
        self.rebuilt[self.tick + 1] += [cell for cell in due if cell in taken]
        walls = [cell for cell in due if cell not in taken]
        self.tiles |= dict.fromkeys(floor, FLOOR) | dict.fromkeys(walls, CRATE)
        return floor, walls

    def new_dangers(self) -> list[Hazard]:
        """A bomb's cross, and after every third a fire."""
        (x, y), blows, burns = self.floor_near(self.player, 16), self.tick + 6, self.tick % 12 == 0
        if abs(x - self.player[0]) + abs(y - self.player[1]) <= 4:
            return self.new_dangers()
        cross = [(x, y)]
        for dx, dy in WAYS:
            for cell in ((x + reach * dx, y + reach * dy) for reach in (1, 2, 3)):
                if self.tiles.get(cell) == CRATE:
                    self.blown[blows].append(cell)
                    self.rebuilt[blows + 50].append(cell)
                if self.tiles.get(cell) != FLOOR:
                    break
                cross.append(cell)
        for cell in ((x + dx, y + dy) for dy in range(-4, 5) for dx in range(abs(dy) - 4, 5 - abs(dy))):
            self.feared[cell] = max(self.feared.get(cell, 0), blows + (18 if burns else 2))
        fire = [Spread((x, y), start=blows + 2, speed=0.5, range=4, lasts=8)] if burns else []
        return [Timed(cross, [(blows, blows + 1)]), *fire]


def measure_turns(*, mud: bool, diagonals: bool) -> None:
    """The mean of each turn's least time in several rounds."""
    game = Game(mud=mud, diagonals=diagonals)
    for age in (100, 20_000):
        while game.tick < age:
            game.turn()
        spent = np.min([game.turn_seconds() for _ in range(ROUNDS)], axis=0).mean() * 1e6
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{mud=!s:5} {diagonals=!s:5} from turn {age:5}: {spent:4.0f} µs a turn, at most {megabytes:.1f} MB")


def edit_microseconds(side: int, change: Callable[[World, int, Cell], World]) -> float:
    """Each edit is made to the world that the last one gave. The median of the rounds."""
    world, rounds = World(Scenario(walls=np.zeros((side, side), dtype=bool))), []
    for first in range(0, ROUNDS * EDITS, EDITS):
        began = time.thread_time()
        for tick in range(first, first + EDITS):
            world = change(world, tick, (tick * 37 % side, (tick * 101 + tick // 64) % side))
        rounds.append(time.thread_time() - began)
    return statistics.median(rounds) / EDITS * 1e6


def main() -> None:
    measure_turns(mud=False, diagonals=False)
    measure_turns(mud=True, diagonals=True)
    changes: dict[str, Callable[[World, int, Cell], World]] = {
        "wall": lambda world, tick, cell: world.edit(tick, floor=cell) if tick % 3 else world.edit(tick, walls=cell),
        "cost": lambda world, tick, cell: world.edit(tick, terrain=Terrain(cell, cost=1 + tick % 3)),
    }
    for name, change in changes.items():
        for side in (64, 1024):
            print(f"one {name} on {side:4}²: {edit_microseconds(side, change):4.1f} µs")


if __name__ == "__main__":
    main()
