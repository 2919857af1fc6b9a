// Colours stretches of the text that are not mentions, without touching its elements.

import { debounced } from "./dom.js";

const PRIORITY = ["problem", "speech", "found", "asked", "selected"];
const MANY = 20;

/** Returns `highlight(name, spans)`. The names are styled as ::highlight(name). */
export function highlighter(view) {
  const wanted = new Map();

  function paint(name) {
    if (!wanted.get(name).length) return CSS.highlights.delete(name);
    const highlight = new Highlight(...wanted.get(name).map((span) => view.rangeOf(span)).filter(Boolean));
    highlight.priority = PRIORITY.indexOf(name);
    CSS.highlights.set(name, highlight);
  }

  // Long lists wait, so that they never delay an edit.
  const paintAll = (long) => wanted.forEach((spans, name) => spans.length > MANY === long && paint(name));
  const paintLong = debounced(() => paintAll(true), () => 120);
  view.addEventListener("drawn", () => {
    paintAll(false);
    if ([...wanted.values()].some(({ length }) => length > MANY)) paintLong();
  });

  return (name, spans) => {
    wanted.set(name, spans);
    if (spans.length > MANY) paintLong();
    else paint(name);
  };
}
