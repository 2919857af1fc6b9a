// Gives each word's form to match on, as the editor does, on a page that has the server's tables.

import { serve } from "./python.js";

await serve(async ({ words, tables, form = "fold" }) => {
  globalThis.document = { getElementById: () => ({ textContent: JSON.stringify(tables) }) };
  const spelling = await import("../../static/js/editor/spelling.js");
  return words.map(spelling[form]);
});
