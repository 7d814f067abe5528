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

export class InDoubt extends InputError {
  name = "InDoubt";

  /**
   * @param {string} message
   * @param {import("./index.js").Ambiguity[]} ambiguities
   */
  constructor(message, ambiguities) {
    super(message);
    this.ambiguities = ambiguities;
  }

  /** @param {import("./options.js").LoadOptions} [given] */
  suggested(given = {}) {
    /** @type {Record<string, any>} */
    const options = { ...given };
    for (const { settings } of this.ambiguities) {
      if (settings.length === 0) options.guess = true;
      for (const { option, value } of settings) {
        const sign = value.lastIndexOf("=");
        if (option === "--role") options.roles = { ...options.roles, [value.slice(0, sign)]: value.slice(sign + 1) };
        else if (option === "--accept") options.accept = [options.accept ?? [], value].flat();
        else options[option.slice(2).replaceAll("-", "_")] = value === "" ? true : value;
      }
    }
    return options;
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
