// Folds each of the words as the editor does, on a page that has the server's tables.

import { serve } from "./python.js";

await serve(async ({ words, tables }) => {
  globalThis.document = { getElementById: () => ({ textContent: JSON.stringify(tables) }) };
  const { fold } = await import("../../static/js/editor/spelling.js");
  return words.map(fold);
});
