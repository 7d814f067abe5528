import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build", "dist", ".cache", ".venv"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  {
    files: ["apps/viewer/*.js", "apps/playground/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names from a scenario must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["bindings/javascript/package/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  {
    files: ["bindings/javascript/*.js", "examples/*.mjs", "apps/playground/build.js", "tests/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
