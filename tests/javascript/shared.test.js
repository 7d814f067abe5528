// The acceptance cases, if they lie beside the checkout.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as sidestep from "sidestep";
import { checkout, functionName } from "./support.js";

const folder = join(checkout, "../shared/cases");
const files = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];

// The cases in state/ need items, levers and energy, which Sidestep does not have.
for (const file of files.filter((name) => name.endsWith(".jsonl") && !name.startsWith("state"))) {
  test(`the cases of ${file}`, async (context) => {
    const lines = readFileSync(join(folder, file), "utf8").trim().split("\n");
    for (const { name, question, scenario, expect } of lines.map((line) => JSON.parse(line))) {
      const result = await sidestep[functionName(question)](scenario, { on_warning() {} });
      const outcomes = [result, ...(result.agents ?? [])];
      assert.ok(!outcomes.some(({ verdict }) => verdict === "undecided"), name);
      const ticks = question === "meet" ? result.tick : result.agents?.map(({ tick }) => tick);
      assert.deepEqual(result.cells ?? ticks, expect, name);
    }
    context.diagnostic(`${lines.length} passed`);
  });
}
