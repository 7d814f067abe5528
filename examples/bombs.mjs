// Bombs: a game for a terminal, whose monsters plan anew every turn. Put it where the npm package is installed, and run
// `node bombs.mjs`. W, A, S and D move, B drops a bomb, Q quits, and any other key waits.
import { World } from "sidestep";

// @ is you, M a monster, # a wall, + a crate that a bomb can blow away, and ~ mud.
const level = [
  "#######################",
  "#@....+.....#....~~..M#",
  "#.#.#.#.#+#.#.#.#~#.#.#",
  "#.....+...~~~+........#",
  "#+#+#+#.#.#~#.#+#.###.#",
  "#.....+...~~..+...+.M.#",
  "#.#.#.#.#.#.#.#.#.###.#",
  "#..M..+.......+.......#",
  "#######################",
];
const [width, tiles] = [level[0].length, [...level.join("")]];
/** @typedef {[x: number, y: number]} Cell */
/** @type {(tile: string) => Cell[]} */
const cellsOf = (tile) => tiles.flatMap((own, i) => (own === tile ? [[i % width, Math.floor(i / width)]] : []));
/** @type {(cell: any) => number} */
const indexOf = ([x, y]) => y * width + x;
/** @type {Record<string, Cell>} */
const WAYS = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] };

const walls = Uint8Array.from(tiles, (tile) => Number("#+".includes(tile)));
const costs = Uint8Array.from(tiles, (tile) => (tile === "~" ? 3 : 1));
let world = new World({ sidestep: 1, map: { width, walls, costs } });
let [player] = cellsOf("@");
/** @type {import("sidestep").Agent[]} */
let monsters = cellsOf("M").map((start) => ({ start, speed: "1/2", moves: 8, diagonal_cost: Math.SQRT2 }));
/** @type {{cell: Cell, blows: number}[]} */
let bombs = [];
let tick = 0;

/** @param {import("sidestep").Edit} change */
function edit(change) {
  const old = world;
  world = old.edit(tick, change);
  old.free();
}

/** @param {string} key */
function play(key) {
  const [dx, dy] = WAYS[key] ?? [0, 0];
  if (!walls[indexOf([player[0] + dx, player[1] + dy])]) player = [player[0] + dx, player[1] + dy];
  if (key === "b") {
    bombs.push({ cell: player, blows: tick + 4 });
    edit({ add: { type: "spread", sources: player, start: tick + 4, speed: 3, range: 3, lasts: 3 } });
  }

  // Each monster takes the quickest safe way to you. If there is none, it comes as near as is safe.
  const chasing = monsters.map((monster) => ({ ...monster, goal: player }));
  monsters = world.resume(chasing, world.solve(chasing, { closest: true }), ++tick);

  const blown = bombs.filter(({ blows }) => blows === tick);
  bombs = bombs.filter(({ blows }) => blows > tick);
  const crates = cellsOf("+").filter(([x, y]) => blown.some(({ cell }) => Math.hypot(x - cell[0], y - cell[1]) <= 1));
  for (const index of crates.map(indexOf)) [tiles[index], walls[index]] = [".", 0];
  edit({ floor: crates });
}

/** Draws the game, and returns how it has ended, if it has. */
function settle() {
  const deadlyFrom = world.danger_map([], { typed: true }).cells ?? [];
  monsters = monsters.filter(({ start }) => deadlyFrom[indexOf(start)] !== tick);
  const screen = tiles.map((tile, i) =>
    deadlyFrom[i] === tick ? "*" : deadlyFrom[i] ? "!" : tile.replace(/[@M]/, "."),
  );
  for (const { cell } of bombs) screen[indexOf(cell)] = "o";
  screen[indexOf(player)] = "@";
  for (const { start } of monsters) screen[indexOf(start)] = "M";
  console.clear();
  console.log(level.map((_, y) => screen.slice(y * width, (y + 1) * width).join("")).join("\n"));
  console.log(`Turn ${tick}, monsters ${monsters.length}. WASD moves, B drops a bomb, Q quits.`);
  if (deadlyFrom[indexOf(player)] === tick) return "You were blown up.";
  if (screen[indexOf(player)] === "M") return "A monster caught you.";
  return monsters.length === 0 ? "You win!" : "";
}

settle();
process.stdin.setRawMode?.(true);
game: for await (const keys of process.stdin) {
  for (const key of String(keys).toLowerCase()) {
    if (key === "q" || key === "\x03") break game;
    play(key);
    const end = settle();
    if (!end) continue;
    console.log(end);
    break game;
  }
}
