// Shortcuts go by `event.code`, the key's place, so that they work under any keyboard layout.

import { element, focusText } from "./dom.js";

const REPEATING = /Arrow|Bracket|Comma|Period|Ctrl.*KeyZ/;
const MAIN_KEYS = ["Enter", "J", "Shift A S", "W", "R", "E", "← →", "→ ←", "Ctrl Z"];
const CLOSING = { guidelines: "KeyG", keys: "Shift+Slash" };

function chord({ code, ctrlKey, metaKey, altKey, shiftKey }) {
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift", code.replace(/^Numpad(?=\d)/, "Digit").replace("NumpadEnter", "Enter")].filter(Boolean).join("+");
}

export function listenToKeys(sections) {
  const bindings = Object.assign({}, ...Object.values(sections).flat().map(([, , bound]) => bound));
  const entry = ([keys, meaning]) => [
    element("dt", {}, ...keys.split(" ").flatMap((key) => [element("kbd", {}, key), " "])),
    element("dd", {}, meaning),
  ];
  for (const [title, entries] of Object.entries(sections)) {
    const list = element("dl", { className: "keys" }, ...entries.flatMap(entry));
    document.getElementById("key-list").append(element("section", {}, element("h3", {}, title), list));
  }
  const byKeys = new Map(Object.values(sections).flat().map((one) => [one[0], one]));
  document.getElementById("main-keys").append(...MAIN_KEYS.filter((keys) => byKeys.has(keys)).flatMap((keys) => entry(byKeys.get(keys))));

  document.addEventListener("keydown", (event) => {
    const composing = event.isComposing || event.keyCode === 229;
    if (composing || event.target.closest("input:not([type=checkbox]), textarea, select")) return;
    const pressed = chord(event);
    if (pressed === "Enter" && event.target.closest("button, a, summary")) return;
    const open = document.querySelector("dialog[open]");
    if (open) {
      if (CLOSING[open.id] === pressed) open.close();
    } else if (pressed in bindings) {
      event.preventDefault();
      if (!event.repeat || REPEATING.test(pressed)) bindings[pressed]();
    }
  });
  // A button that was clicked would otherwise take the next Enter. A form's must keep the focus,
  // or htmx forgets its value.
  document.addEventListener("click", ({ target, detail }) => {
    if (detail && target.closest("button:not(dialog *, form *)") === document.activeElement) focusText();
  });
  // A list keeps the focus after a choice with the mouse, and would swallow the next shortcut.
  document.addEventListener("change", ({ target }) => {
    if (target.matches(":is(.side, .inspector) select:hover")) focusText();
  });
}
