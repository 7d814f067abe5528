// What is drawn says what is so, and the page explains it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { checkout, hall, openReplay, save, sidestep } from "./harness.js";

const phone = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

/** The gate "door" has a key, and "portcullis" is shut for a time. The fire begins late, and takes the stairs. */
const cellar = {
  sidestep: 1,
  map: ["kS.D.P.G", "########", "F.a..b.."],
  agents: [{ name: "thief", start: "S", goal: "G" }],
  gates: [
    { name: "door", cells: "D", key: "k" },
    { name: "portcullis", cells: "P", shut: [[0, 12]] },
  ],
  links: [{ from: [1, 2], to: [7, 2] }],
  hazards: [
    { type: "mover", name: "sentry", route: ["a", "b"], ending: "bounce" },
    { type: "spread", name: "blaze", sources: "F", start: 5 },
  ],
};
const { steps } = sidestep("solve", save("cellar.json", cellar), "--html", "cellar.html").agents[0];

const legendOf = async (replay) => (await replay.drawn(), replay.page.locator("#key li").allTextContents());

function contrast(...colours) {
  const [dark, light] = colours
    .map((colour) => {
      const [red, green, blue] = colour.match(/\w\w/g).map((hex) => ((parseInt(hex, 16) / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    })
    .sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

test("the legend has the names of the tools, and lists only what is drawn", async (t) => {
  const replay = await openReplay(t, "cellar.html");
  assert.equal(await replay.text("#key h2"), "Legend");
  const plain = await legendOf(replay);
  for (const name of ["Guard", "Fire", "Key", "Goal", "Wall", "Wave", "Trail", "Way ahead"])
    assert.ok(plain.includes(name), name);
  assert.equal(plain.filter((name) => name === "Gate, shut").length, 2, "a padlock, and bars");
  await replay.page.click("[value=arrival]");
  const overHeat = await legendOf(replay);
  assert.deepEqual(
    plain.filter((name) => !overHeat.includes(name)),
    ["Trail", "Way ahead", "Wave", "Guard's route", "Fire"],
  );
  assert.ok(overHeat.includes("Deadly now"));
});

test("on a phone a tap explains a term, and the colour bar is in sight with the map", async (t) => {
  const replay = await openReplay(t, "cellar.html", phone);
  const { page } = replay;
  for (const [place, meaning] of [
    ["#headline", /^A tick is/],
    ["#key", /^The wave is/],
    ["#clock", /^A tick is/],
  ]) {
    await page.locator(`${place} .term`).scrollIntoViewIfNeeded();
    await replay.drawn();
    await page.tap(`${place} .term`);
    assert.match(await replay.text("#meaning"), meaning);
    const { x, y, width, height } = await page.locator("#meaning").boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 700, place);
  }
  await page.tap("[value=arrival]");
  assert.equal(await replay.text("#meaning"), "");
  assert.match(await replay.text("#legend"), /arrival is the earliest tick/);
  const [map, bar] = await Promise.all(["#map", "#legend .bar"].map((part) => page.locator(part).boundingBox()));
  assert.ok(bar.y + bar.height - map.y < 500);
});

test("a late fire shows its source, and a link in it is not drawn as safe", async (t) => {
  const replay = await openReplay(t, "cellar.html");
  await replay.page.uncheck("#wave");
  const { scale } = await replay.view();
  const edge = [];
  for (let step = 0; step < 8; step++) edge.push(await replay.colourAt([step / scale, 2.5 - 1.3 / scale]));
  const floor = await replay.ink("floor");
  assert.ok(
    edge.some((colour) => contrast(colour, floor) > 2),
    edge.join(),
  );
  await replay.page.keyboard.press("End");
  assert.match((await replay.factsOf([1, 2])).Danger, /^blaze/);
  assert.equal(await replay.colourAt([1.33, 2.33]), await replay.colourAt([0.3, 2.3]));
});

test("a key is held from the tick in which it is taken, and a deadline says that it assumes none", async (t) => {
  const replay = await openReplay(t, "cellar.html");
  const [, , taken] = steps.find(([x]) => x === 0);
  await replay.scrubTo(taken - 1);
  assert.equal(await replay.text("#agents .held"), "");
  await replay.scrubTo(taken);
  assert.equal(await replay.text("#agents .held"), "key to door");
  assert.equal((await replay.factsOf([0, 0])).Item, "key to door (held)");
  await replay.page.click("[value=deadline]");
  assert.match(await replay.text("#headline"), /for thief with no keys or items:/);
  assert.match((await replay.factsOf([2, 0])).Deadline, /, with no keys or items$/);
});

test("every shade of a heat map stands out from the walls, and links stay on it", async (t) => {
  sidestep("solve", join(checkout, "examples/three_storeys.yaml"), "--html", "storeys.html");
  const replay = await openReplay(t, "storeys.html");
  for (const kind of ["deadline", "slack"]) {
    await replay.page.click(`[value=${kind}]`);
    const wall = await replay.colourAt([0.2, 0.2]);
    const shades = await replay.page
      .locator("#legend .bar i")
      .evaluateAll((all) => all.map(({ style }) => style.background));
    const hex = (shade) =>
      shade
        .match(/\d+/g)
        .map((channel) => Number(channel).toString(16).padStart(2, "0"))
        .join("");
    assert.ok(Math.min(...shades.map((shade) => contrast(hex(shade), wall))) >= 3, kind);
  }
  assert.ok("1" in (await replay.labels()), "the number of the first link");
});

test("each failing agent has its own blame and closest cell, and no ring crosses a name", async (t) => {
  const scenario = {
    sidestep: 1,
    map: ["#######", "A..x..G", "#######", "#######", "B...y.H", "####y##", "#######"],
    agents: [
      { name: "ann", start: "A", goal: "G" },
      { name: "bob", start: "B", goal: "H" },
    ],
    hazards: [
      { type: "mover", name: "the first sentry", route: ["x"] },
      { type: "timed", name: "spikes", cells: "y", during: [[0, null]] },
    ],
  };
  sidestep("solve", save("both.json", scenario), "--html", "both.html");
  const replay = await openReplay(t, "both.html");
  assert.match(await replay.text("#detail"), /the first sentry alone blocks it/);
  assert.ok((await replay.labels()).closest[1] < 2.5);
  await replay.page.click("#agents button:has-text('bob')");
  assert.match(await replay.text("#detail"), /spikes alone blocks it.*The closest it gets is \[3, 4\]/);
  const { closest, spikes } = await replay.labels();
  assert.ok(closest[1] > 2.5);
  assert.ok(Math.abs(spikes[1] - 4.5) > 1.1 || Math.abs(spikes[0] - 4) > 0.7, "it is outside the frame round the trap");
});

test("a meeting shows the goals that it leaves aside, and a limit names no option", async (t) => {
  const scenario = hall();
  scenario.agents.push({ name: "friend", start: [2, 0], goal: [8, 1] });
  const file = save("friends.json", scenario);
  sidestep("meet", file, "--html", "friends.html");
  const replay = await openReplay(t, "friends.html");
  assert.equal((await replay.factsOf([8, 1]))["Goal of"], "friend");
  assert.ok((await legendOf(replay)).includes("Goal, not asked about"));
  sidestep("solve", file, "--max-ticks", "2", "--html", "early.html");
  assert.match(await (await openReplay(t, "early.html")).text("#headline"), /: the limit on ticks was reached/);
});
