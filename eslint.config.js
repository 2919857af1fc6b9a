import js from "@eslint/js";
import globals from "globals";

// These have no types, and are not linted. Every other file is both typed and linted.
const UNTYPED = {
  "static/js": `
    csrf preferences reference shortcuts site toast uploading`,
  "static/js/editor": `
    accepting api cards dom editing entities finder highlights inspector keymap keys later layer links looks
    main moving occurrences outbox panels place pointer predict problems proposals questions queue rows search
    selection sentence spelling suggestions text unsent verifying view`,
};

const requireTypeCheck = {
  create: (context) => ({
    Program(node) {
      if (!context.sourceCode.text.startsWith("// @ts-check\n")) context.report({ node, message: "Begin the file with // @ts-check." });
    },
  }),
};

export default [
  { ignores: [".venv/", "data/", "static/vendor/", ...Object.entries(UNTYPED).flatMap(([folder, names]) => names.match(/\S+/g).map((name) => `${folder}/${name}.js`))] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["static/js/**/*.js"],
    languageOptions: { globals: { ...globals.browser, gettext: "readonly", ngettext: "readonly", interpolate: "readonly", d3: "readonly" } },
    plugins: { paatra: { rules: { "type-check": requireTypeCheck } } },
    rules: { "paatra/type-check": "error" },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.nodeBuiltin } },
];
