import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build", "dist", ".cache", ".venv"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  {
    files: ["viewer/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names from a scenario must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["javascript/package/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  {
    files: ["javascript/*.js", "tests/javascript/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ["tests/viewer/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
