// Danger that passes, resumed agents, flights, a fleet's culprits and a dispatch's jobs in the replay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hostile, openReplay, save, sidestep } from "./harness.js";

test("blasts come and go on one cell, and an agent flees them", async (t) => {
  const blast = { type: "spread", sources: "S", range: 1, lasts: 2 };
  const file = save("blasts.json", {
    sidestep: 1,
    map: ["..S...."],
    agents: [{ name: "imp", start: "S" }],
    hazards: [
      { ...blast, name: "first", start: 3 },
      { ...blast, name: "second", start: 9 },
    ],
  });
  sidestep("survive", file, "--ticks", "15", "--html", "blasts.html");
  const replay = await openReplay(t, "blasts.html");
  assert.equal(await replay.text("#last"), "of 15");
  await replay.page.uncheck("#wave");
  const burning = [];
  for (const tick of [3, 4, 5, 6, 9, 10, 12, 5]) {
    await replay.scrubTo(tick);
    burning.push((await replay.colourAt([3.3, 0.3])) !== (await replay.colourAt([6.3, 0.3])));
  }
  assert.deepEqual(burning, [false, true, true, false, false, true, false, true]);
  const { Danger, Later } = await replay.factsOf([3, 0]);
  assert.deepEqual([Danger, Later], ["first from tick 4 through 5", "second from tick 10 through 11"]);
});

test("a resumed agent has its holdings from the edit's tick", async (t) => {
  const file = save("resumed.json", {
    sidestep: 1,
    since: 5000,
    map: ["k.c.S.D.G"],
    items: [{ name: "coin", cells: "c" }],
    gates: [{ name: "door", cells: "D", key: "k" }],
    agents: [{ start: "S", start_tick: 5000, goal: "G", state: { rested_on: ["k", "c"], items: { coin: 2 } } }],
  });
  sidestep("solve", file, "--html", "resumed.html");
  const replay = await openReplay(t, "resumed.html");
  assert.deepEqual([await replay.tick(), await replay.page.getAttribute("#scrub", "max")], ["5000", "4"]);
  assert.match(await replay.text("#agents .held"), /coin: 3/);
  assert.equal((await replay.factsOf([2, 0])).Item, "coin (taken)");
  assert.equal((await replay.factsOf([6, 0])).Gate, "door, open");
});

test("a fleet that fails opens on its culprits and their hazard", async (t) => {
  const file = save("culprits.json", {
    sidestep: 1,
    map: Array(120).fill(".".repeat(160)),
    agents: Array.from({ length: 30 }, (_, i) => ({ name: `r${i}`, start: [5 * i, 100], goal: [5 * i, 110] })),
    hazards: [{ type: "timed", name: "spill", cells: [100, 110], during: [[0, null]] }],
  });
  assert.deepEqual(sidestep("fleet", file, "--html", "culprits.html").culprits, ["r20"]);
  const replay = await openReplay(t, "culprits.html");
  assert.ok((await replay.view()).scale >= 12);
  assert.deepEqual(Object.keys(await replay.labels()).slice(0, 2), ["r20", "spill"]);
  assert.equal(await replay.text("#agents li b"), "r20");
});

test("a dispatch shows its jobs, how many are finished, and where robots wait", async (t) => {
  const file = save("shift.json", {
    sidestep: 1,
    map: ["S..D..a", "######b"],
    agents: [{ name: "cart", start: "S" }],
    hazards: [{ type: "timed", cells: "D", during: [[0, 7]] }],
    jobs: [
      { name: hostile, via: ["a"] },
      { name: "late", via: ["b"], release: 15 },
    ],
  });
  const { jobs } = sidestep("dispatch", file, "--ticks", "20", "--html", "shift.html");
  const replay = await openReplay(t, "shift.html");
  assert.deepEqual([await replay.text("#finished"), await replay.text("#agents .faint")], ["0 of 2 finished", hostile]);
  assert.equal((await replay.factsOf([6, 0])).Job, `${hostile} (cart)`);
  assert.equal((await replay.factsOf([6, 1])).Job, undefined);
  const cursor = () => replay.page.getAttribute("#plot .now", "d");
  await replay.scrubTo(jobs[0].finished);
  assert.deepEqual(
    [await replay.text("#finished"), await replay.text("#agents .faint")],
    ["1 of 2 finished", "no job"],
  );
  assert.equal(await cursor(), `M${5 * jobs[0].finished} 100V50H0`);

  await replay.page.check("#heat [value=waiting]");
  const waits = [];
  for (const x of [0, 1, 2, 6]) waits.push(Number((await replay.factsOf([x, 0])).Waiting) || 0);
  assert.ok(waits[0] + waits[1] + waits[2] > 0, "it waits for the door");
  assert.equal(waits[3], 0, "standing idle is not waiting");
});
