// The errors that calls throw.

export class InputError extends Error {
  name = "InputError";

  /**
   * @param {string} message
   * @param {{reason?: string, file?: string, line?: number, column?: number}} [parts]
   */
  constructor(message, parts = {}) {
    super(message);
    this.reason = parts.reason ?? message;
    this.file = parts.file;
    this.line = parts.line;
    this.column = parts.column;
  }
}

export class LimitReached extends Error {
  name = "LimitReached";

  /**
   * @param {string} message
   * @param {import("./result.js").Limit} limit
   */
  constructor(message, limit) {
    super(message);
    this.limit = limit;
  }
}
