// Levels for the tests, and links to them that are made without the page's code.
import { deflateSync } from "node:zlib";

export const linkOf = (value) => `#level=${deflateSync(JSON.stringify(value)).toString("base64url")}`;

export const room = `# A comment that must stay.
sidestep: 1
map: |
  S.......G
  .........
  .........
  .........
agents:
  - {name: hero, start: S, goal: G}  # and this one
`;

export const corridor = `sidestep: 1
map: [S.L.G]
agents:
  - {name: thief, start: S, goal: G}
hazards:
  - {type: timed, name: laser, cells: L, during: [[0, 4]], every: 12}
`;

/** Its two traps are first off together after some 10^14 ticks, and a guard keeps the search from skipping there. */
export const endless = `sidestep: 1
map: [S.AB.G, "#.####", "#.####"]
agents:
  - {name: hermit, start: S, goal: G, wait: false}
hazards:
  - {type: timed, cells: A, during: [[0, 9999989]], every: 9999991}
  - {type: timed, cells: B, during: [[0, 9999971]], every: 9999973}
  - {type: mover, route: [[1, 2], {at: [1, 1], pause: 5}], ending: bounce}
`;

/** 64 by 64 cells with pillars, 20 guards who see, and two stops among them. */
export function plaza() {
  let seed = 7;
  const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const rows = Array.from({ length: 64 }, (_, y) =>
    Array.from({ length: 64 }, (__, x) => (x % 3 && y % 3 && (x * 7 + y * 3 + random(9)) % 5 < 2 ? "#" : ".")).join(""),
  );
  const guards = Array.from({ length: 20 }, (_, i) => {
    const [lane, from] = [3 * (2 + random(18)), 4 + random(36)];
    const route = [from, from + 6 + random(16)].map((along) => (i % 2 ? `[${lane}, ${along}]` : `[${along}, ${lane}]`));
    return `  - {type: mover, route: [${route.join(", ")}], ending: bounce, sight: {range: 5, angle: 90}}`;
  });
  const agent = "  - {name: runner, start: [0, 0], via: [[15, 30], [45, 24]], goal: [30, 63]}";
  return ["sidestep: 1", "map: |", ...rows.map((row) => `  ${row}`), "agents:", agent, "hazards:", ...guards, ""].join(
    "\n",
  );
}
