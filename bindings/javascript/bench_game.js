// Times the package in a game of bombs and fire, and prints Markdown. docs/javascript.md has the figures.
// A fifth of the cells are walls or crates, and mud costs 3. A bomb falls at every fourth turn, and every third bomb
// leaves a fire. Blown crates come back later. A monster that gets near the player strikes, and starts again elsewhere.
import { fileURLToPath } from "node:url";

/** @typedef {import("./package/index.js").Agent} Agent */
/** @typedef {import("./package/index.js").Cell} Cell */
/** @typedef {{mud: boolean, diagonals: boolean, singly?: boolean}} Variant */

/** @type {import("./package/index.js")} */
const { World } = await import(new URL("../../build/web/package/node.js", import.meta.url).href);

const [SIDE, MONSTERS, ROUNDS, TIMED_TURNS] = [64, 20, 5, 1000];
/** In ticks. Monsters that had to touch the player would trail it in a pack, and have next to nothing to plan. */
const STRIKES_WITHIN = 8;
const [FLOOR, WALL, CRATE] = [0, 1, 2];
const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** @type {Record<string, Variant>} */
export const VARIANTS = {
  Plain: { mud: false, diagonals: false },
  Mud: { mud: true, diagonals: false },
  "True diagonals": { mud: false, diagonals: true },
  "Mud and true diagonals": { mud: true, diagonals: true },
};

/** In microseconds, with the garbage collector's threads. */
export function cpuTime() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/**
 * @param {number} seed
 * @returns {(bound: number) => number} a whole number below the bound
 */
function randomFrom(seed) {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

/** Every game of one variant is the same. */
export class Game {
  tick = 0;
  #below = randomFrom(1);
  /** The monsters have their own, so that the player and the bombs do the same in every variant. */
  #spawnBelow = randomFrom(2);
  #way = 0;
  /** @type {Map<number, {floor: Cell[], walls: Cell[]}>} by tick */
  #due = new Map();
  /** Until when the player keeps off each cell. */
  #feared = new Int32Array(SIDE * SIDE);

  /** @param {Variant} variant */
  constructor(variant) {
    this.variant = variant;
    this.walls = Uint8Array.from({ length: SIDE * SIDE }, () => [WALL, CRATE][this.#below(10)] ?? FLOOR);
    this.costs = new Uint8Array(SIDE * SIDE).fill(1);
    for (let patch = 0; patch < 40; patch++) {
      const corner = this.#below(SIDE - 3) * SIDE + this.#below(SIDE - 3);
      for (let row = 0; row < 4 && variant.mud; row++) this.costs.fill(3, corner + row * SIDE, corner + row * SIDE + 4);
    }
    this.world = new World({ sidestep: 1, map: { width: SIDE, walls: this.walls, costs: this.costs } });
    this.player = this.#floorNear([SIDE / 2, SIDE / 2], 2);
    this.open = this.world.travel_map({ goal: this.player }).cells ?? [];
    this.monsters = Array.from({ length: MONSTERS }, () => this.#newMonster());
  }

  /**
   * Plays a turn, and returns the time that Sidestep took.
   * @param {(game: Game) => void} [watch] sees the game as the monsters did
   */
  turn(watch) {
    this.#movePlayer();
    const change = this.#change();
    const began = cpuTime();
    if (change) {
      const old = this.world;
      this.world = old.edit(this.tick, change);
      old.free();
    }
    const groups = this.variant.singly ? this.monsters.map((monster) => [monster]) : [this.monsters];
    const moved = groups.flatMap((monsters) => this.#move(monsters));
    const taken = cpuTime() - began;
    watch?.(this);
    this.tick++;
    this.monsters = moved.map((monster) => monster ?? this.#newMonster());
    return taken;
  }

  /**
   * Each chases the player, or flees if it cannot. Null stands for one that strikes, or is about to die.
   * @param {Agent[]} monsters
   */
  #move(monsters) {
    for (const monster of monsters) monster.goal = this.player;
    /** @type {import("./package/index.js").Answer<number | "forever">[]} */
    const plans = this.world.solve(monsters).agents.map((plan, i) => {
      return plan.verdict === "found" ? plan : this.world.survive(monsters[i], { ticks: 8 }).agents[0];
    });
    return this.world.resume(monsters, plans, this.tick + 1).map((monster, i) => {
      const tick = plans[i].tick ?? 0;
      return tick === "forever" || tick > this.tick + STRIKES_WITHIN ? monster : null;
    });
  }

  /** @param {Cell} cell */
  #at([x, y]) {
    return x < 0 || y < 0 || x >= SIDE || y >= SIDE ? WALL : this.walls[y * SIDE + x];
  }

  /**
   * @param {Cell} centre
   * @param {number} reach
   */
  #floorNear(centre, reach, below = this.#below) {
    for (;;) {
      const cell = /** @type {Cell} */ (centre.map((middle) => middle - reach + below(2 * reach + 1)));
      if (this.#at(cell) === FLOOR) return cell;
    }
  }

  /** @returns {Agent} */
  #newMonster() {
    const start = this.#floorNear([SIDE / 2, SIDE / 2], SIDE / 2, this.#spawnBelow);
    if (this.open[start[1]][start[0]] === null) return this.#newMonster();
    return { start, start_tick: this.tick, ...(this.variant.diagonals && { moves: 8, diagonal_cost: Math.SQRT2 }) };
  }

  /** It mostly keeps straight on, and walks into no danger. */
  #movePlayer() {
    for (let tries = 0; tries < 8; tries++) {
      if (tries > 0 || this.#below(8) === 0) this.#way = this.#below(4);
      /** @type {Cell} */
      const next = [this.player[0] + WAYS[this.#way][0], this.player[1] + WAYS[this.#way][1]];
      if (this.#at(next) === FLOOR && this.#feared[next[1] * SIDE + next[0]] <= this.tick) {
        this.player = next;
        return;
      }
    }
  }

  /** @param {number} tick */
  #dueAt(tick) {
    const change = this.#due.get(tick) ?? { floor: [], walls: [] };
    this.#due.set(tick, change);
    return change;
  }

  /** Blown crates go, and come back after 50 ticks where nobody stands. A bomb falls at every fourth tick. */
  #change() {
    const { floor, walls } = this.#dueAt(this.tick);
    this.#due.delete(this.tick);
    const taken = new Set([this.player, ...this.monsters.map(({ start }) => start)].map(String));
    for (const cell of walls) if (taken.has(String(cell))) this.#dueAt(this.tick + 1).walls.push(cell);
    const change = { floor, walls: walls.filter((cell) => !taken.has(String(cell))), add: this.#newDangers() };
    for (const [x, y] of change.floor) this.walls[y * SIDE + x] = FLOOR;
    for (const [x, y] of change.walls) this.walls[y * SIDE + x] = CRATE;
    return Object.values(change).some((list) => list.length > 0) ? change : null;
  }

  /** @returns {import("./package/index.js").Hazard[]} a bomb's cross, and after every third a fire */
  #newDangers() {
    const [bomb, blows] = [this.#floorNear(this.player, 16), this.tick + 6];
    const distance = Math.abs(bomb[0] - this.player[0]) + Math.abs(bomb[1] - this.player[1]);
    if (this.tick % 4 !== 0) return [];
    if (distance <= 4) return this.#newDangers();
    const cells = [bomb];
    for (const [dx, dy] of WAYS) {
      for (let reach = 1, met = FLOOR; reach <= 3 && met === FLOOR; reach++) {
        /** @type {Cell} */
        const cell = [bomb[0] + reach * dx, bomb[1] + reach * dy];
        if ((met = this.#at(cell)) === FLOOR) cells.push(cell);
        if (met !== CRATE) continue;
        this.#dueAt(blows).floor.push(cell);
        this.#dueAt(blows + 50).walls.push(cell);
      }
    }
    const burns = this.tick % 12 === 0;
    for (let y = Math.max(bomb[1] - 4, 0); y <= bomb[1] + 4; y++) {
      const reach = 4 - Math.abs(y - bomb[1]);
      for (let x = Math.max(bomb[0] - reach, 0); x <= Math.min(bomb[0] + reach, SIDE - 1); x++) {
        this.#feared[y * SIDE + x] = Math.max(this.#feared[y * SIDE + x], blows + (burns ? 18 : 2));
      }
    }
    /** @type {import("./package/index.js").Hazard[]} */
    const dangers = [
      { type: "timed", cells, during: [[blows, blows + 1]] },
      { type: "spread", sources: bomb, start: blows + 2, speed: 0.5, range: 4, lasts: 8 },
    ];
    return burns ? dangers : dangers.slice(0, 1);
  }
}

/**
 * The mean time of a piece, in the best of several rounds.
 * @param {() => number[]} round gives the time of each
 */
export function bestOf(round, rounds = ROUNDS) {
  const mean = (/** @type {number[]} */ times) => times.reduce((sum, time) => sum + time) / times.length;
  return Math.min(...Array.from({ length: rounds }, () => mean(round())));
}

/**
 * @param {Variant} variant
 * @param {number} first turn
 */
export function timeTurns(variant, first, rounds = ROUNDS) {
  return bestOf(() => {
    const game = new Game(variant);
    const times = Array.from({ length: first + TIMED_TURNS }, () => game.turn());
    game.world.free();
    return times.slice(first);
  }, rounds);
}

/**
 * @param {() => void} call
 * @param {number} count in each round
 */
function timeCalls(call, count) {
  return bestOf(() => {
    const began = cpuTime();
    for (let i = 0; i < count; i++) call();
    return [(cpuTime() - began) / count];
  });
}

/**
 * @param {number} side
 * @param {(cell: Cell, tick: number) => import("./package/index.js").Edit} change
 */
function timeEdits(side, change) {
  let world = new World({ sidestep: 1, map: { width: side, walls: new Uint8Array(side * side) } });
  let tick = 0;
  const below = randomFrom(3);
  return timeCalls(() => {
    const old = world;
    world = old.edit(++tick, change([below(side), below(side)], tick));
    old.free();
  }, 20_000);
}

/** @param {boolean} typed */
function timeTravel(typed) {
  const { world, player } = new Game(VARIANTS.Plain);
  // The engine times its search by the clock, so these are medians by the clock.
  const [searches, wholes] = /** @type {number[][]} */ ([[], []]);
  for (let call = 0; call < 10_000; call++) {
    searches.push(1e6 * (world.travel_map({ goal: player }, { stats: true, typed }).seconds?.search ?? NaN));
    // A change of options takes time too.
    world.travel_map({ goal: player }, { typed });
    const began = performance.now();
    world.travel_map({ goal: player }, { typed });
    wholes.push(1000 * (performance.now() - began));
  }
  const [search, whole] = [searches, wholes].map((times) => times.sort((a, b) => a - b)[times.length / 2]);
  return `${whole.toFixed(0)} µs, ${(whole / search).toFixed(2)}× its search`;
}

function main() {
  /** @param {number} time */
  const spelled = (time) => `${Number(time.toPrecision(time < 100 ? 2 : 3))} µs`;
  console.log("| Call | 64² | 1024² |\n|---|--:|--:|");
  /** @type {Record<string, Parameters<typeof timeEdits>[1]>} */
  const changes = {
    wall: (cell, tick) => (tick % 3 === 0 ? { walls: cell } : { floor: cell }),
    cost: (cell, tick) => ({ terrain: [{ cells: cell, cost: 1 + (tick % 3) }] }),
  };
  for (const [name, change] of Object.entries(changes)) {
    console.log(
      `| \`edit\` of one ${name} | ${[64, 1024].map((side) => spelled(timeEdits(side, change))).join(" | ")} |`,
    );
  }
  console.log(`\ntravel_map: ${timeTravel(false)}; typed: ${timeTravel(true)}\n`);
  console.log("| Game | From turn 100 | From turn 20,000 | A call for each monster | Memory |\n|---|--:|--:|--:|--:|");
  for (const [name, variant] of Object.entries(VARIANTS)) {
    const times = [
      timeTurns(variant, 100),
      timeTurns(variant, 20_000, 2),
      timeTurns({ ...variant, singly: true }, 100),
    ];
    console.log(`| ${name} | ${times.map(spelled).join(" | ")} | ${(process.memoryUsage.rss() / 1e6).toFixed(0)} MB |`);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) main();
