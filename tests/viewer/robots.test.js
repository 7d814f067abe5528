// Robots at their true size, among the walls as they were scanned.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, openReplay, save, sidestep } from "./harness.js";

const yard = (agents, more) => ({ sidestep: 1, map: Array(7).fill(".".repeat(12)), agents, ...more });

const slow = yard([{ name: "ann", start: [3, 3], goal: [3, 4], radius: 1.5 }], {
  terrain: [{ cells: [3, 4], cost: 4 }],
});

test("a robot has its true size, faces its way, and spreads a slow step over its time", async (t) => {
  sidestep("solve", save("slow.json", slow), "--html", "slow.html");
  const replay = await openReplay(t, "slow.html");
  await replay.scrubTo(2);
  const ink = await replay.ink("agent0");
  for (const side of [-1, 1]) {
    assert.equal(await replay.colourAt([3 + 1.45 * side, 3.5]), ink);
    assert.notEqual(await replay.colourAt([3 + 1.55 * side, 3.5]), ink);
  }
  assert.equal(await replay.colourAt([3, 3.89]), await replay.ink("floor"), "the tip of its arrow");
  const { Here, Radius } = await replay.factsOf([4, 3]);
  assert.deepEqual([Here, Radius], ["ann", "1.5 cells"]);
});

test("so has a robot in the SVG", async (t) => {
  sidestep("solve", save("slow.json", slow), "--svg", "slow.svg");
  const page = await open(t, "slow.svg");
  const shown = await page.evaluate(() => {
    document.documentElement.pauseAnimations();
    document.documentElement.setCurrentTime(2 / 4);
    const disc = document.querySelector("circle");
    const { e, f } = disc.parentNode.transform.animVal[0].matrix;
    return [e - 0.5, f - 0.5, disc.r.baseVal.value, disc.nextElementSibling.transform.animVal[0].angle];
  });
  assert.deepEqual(
    shown.map((value) => value.toFixed(2)),
    ["3.00", "3.50", "1.50", "90.00"],
  );
});

test("the replay opens where two robots touch, and marks both", async (t) => {
  const agents = [
    { name: "ann", start: [1, 2], goal: [10, 2] },
    { name: "bob", start: [10, 4], goal: [1, 4] },
  ];
  const sized = (radius) => yard(agents.map((agent) => ({ ...agent, radius })));
  save("plans.json", sidestep("fleet", save("thin.json", sized(0.5))));
  sidestep("check", save("wide.json", sized(1.1)), "plans.json", "--html", "touch.html");
  const replay = await openReplay(t, "touch.html");
  assert.equal(await replay.tick(), "5");
  assert.ok("contact" in (await replay.labels()));
  // Their deepest overlap is at 4.5 ticks, when they are side by side.
  for (const side of [-1, 1]) {
    assert.equal(await replay.colourAt([5.5 + 1.1 * side, 2]), await replay.ink("fault"));
    assert.equal(await replay.colourAt([5.5 + 1.1 * side, 4]), await replay.ink("fault"));
  }
});

test("a coarse map shows its true walls, and a radius in metres", async (t) => {
  const rows = Array.from({ length: 16 }, (_, y) =>
    Array.from({ length: 24 }, (__, x) => (x === 12 && y < 4 ? 0 : 254)),
  );
  save("room.pgm", `P2 24 16 255\n${rows.map((row) => row.join(" ")).join("\n")}\n`);
  save(
    "room.yaml",
    "image: room.pgm\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n",
  );
  const map = { file: "room.yaml", cell_size: 0.4, robot_radius: 0.15 };
  const agents = [{ name: "ann", start: [0, 2], goal: [5, 2] }];
  sidestep("solve", save("room.json", { sidestep: 1, map, agents }), "--html", "room.html");
  const replay = await openReplay(t, "room.html");
  assert.equal(await replay.colourAt([2.625, 0]), await replay.ink("wall"));
  assert.notEqual(await replay.colourAt([3.2, 0]), await replay.ink("wall"));
  assert.equal((await replay.factsOf([0, 2])).Radius, "0.15 m");
});

test("a robot that does not fit is told so", async (t) => {
  const scenario = { sidestep: 1, map: ["#...."], agents: [{ name: "ann", start: [0, 0], goal: [4, 0], radius: 0.4 }] };
  sidestep("solve", save("stuck.json", scenario), "--html", "stuck.html");
  assert.match(await (await openReplay(t, "stuck.html")).text("#detail"), /^ann.* does not fit at its start[^.]*\.$/);
});
