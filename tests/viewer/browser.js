import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The program that the environment's `variable` names, or else the first of these that is on PATH. */
export function findProgram(variable, ...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const program = process.env[variable] ?? paths.find(existsSync);
  assert.ok(program, `put ${names[0]} on PATH, or name it in ${variable}`);
  return program;
}

export function launch() {
  const executablePath = findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}
