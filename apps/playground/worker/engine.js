// How the worker's jobs call the engine, and report what it refuses.
import * as sidestep from "sidestep";

/** @import { Remark } from "../types.js" */

/** An edit that cannot be made; the message is for the user. */
export class Refusal extends Error {}

export const quiet = { max_memory: 1 << 29, on_warning() {} };

/** @type {(message: string) => Remark} takes the file and the line out of a message about the open level */
export function remarkIn(message) {
  const [, line, column, rest] = /^(?:(?:level|<input>):(?:(\d+):(?:(\d+):)?)? )?(.*)/s.exec(message) ?? [];
  return { message: rest, line: line ? Number(line) : undefined, column: column ? Number(column) : undefined };
}

/** @type {(error: unknown) => Remark} throws what is no fault of the user's */
export function remarkOf(error) {
  // The editor takes no options: the message says what to write.
  if (error instanceof sidestep.InDoubt) return remarkIn(error.ambiguities[0].message);
  if (error instanceof sidestep.InputError) return { message: error.reason, line: error.line, column: error.column };
  if (error instanceof Refusal || error instanceof sidestep.LimitReached) return { message: error.message };
  throw error;
}
