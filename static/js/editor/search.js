// Finding words in this text, however they are spelled.

import { format } from "../i18n.js";
import { fold } from "./spelling.js";

const searched = (words) => fold(words.replaceAll("’", "'"));

export function offerSearch({ text, selection, view, move, highlight }) {
  const bar = document.getElementById("search");
  const [input, output] = ["input", "output"].map((name) => bar.querySelector(name));
  let [hits, index] = [[], null];

  /** The folded text, and the token at each of its places. Folding changes lengths. */
  function indexed() {
    const [parts, tokenAt] = [[], []];
    text.tokens.forEach(({ start, end }, token) => {
      parts.push((text.tokens[token - 1]?.end < start ? " " : "") + searched(text.slice(start, end)));
      tokenAt.push(...Array(parts.at(-1).length).fill(token));
    });
    return { folded: parts.join(""), tokenAt };
  }

  function search() {
    const { folded, tokenAt } = (index ??= indexed());
    const query = searched(input.value).trim().replace(/\s+/g, " ");
    const spans = new Map();
    for (let at = -1; query && (at = folded.indexOf(query, at + 1)) >= 0; ) {
      spans.set(tokenAt[at], text.spanOf(tokenAt[at], tokenAt[at + query.length - 1]));
    }
    hits = Array.from(spans.values(), (span) => ({ spans: [span] }));
    highlight("found", [...spans.values()]);
    output.value = query ? format(ngettext("%(count)s found", "%(count)s found", hits.length), { count: hits.length }) : "";
  }

  function go(step) {
    if (!step) {
      bar.hidden = true;
      highlight("found", []);
      return view.container.focus({ preventScroll: true });
    }
    const hit = move.nearest(hits, step) ?? hits.at(step > 0 ? 0 : -1);
    if (!hit) return;
    move.to(hit.spans);
    output.value = format(gettext("%(place)s of %(count)s"), { place: hits.indexOf(hit) + 1, count: hits.length });
  }

  input.addEventListener("input", search);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    go(event.key === "Escape" ? 0 : event.shiftKey ? -1 : 1);
  });
  bar.addEventListener("click", ({ target }) => target.dataset.step && go(Number(target.dataset.step)));

  return function find() {
    bar.hidden = false;
    if (selection.spans && !input.value) input.value = text.wording(selection.spans);
    input.focus();
    input.select();
    search();
  };
}
