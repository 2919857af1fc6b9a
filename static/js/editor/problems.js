// What the guideline checks found, each with a fix and a way to dismiss it.

import { format } from "../i18n.js";
import { Parts } from "./api.js";
import { button, debounced, element, hint, row } from "./dom.js";
import { Questions, pauseFor } from "./questions.js";

// With its tab closed, only the count shows, and can wait.
const SLOWER_WHEN_HIDDEN = 4;

export function showProblems({ layer, selection, look, move, queue, highlight }, address) {
  const [panel, kind] = ["problems", "problem-kind"].map((id) => document.getElementById(id));
  const parts = new Parts(address);
  let [found, checked] = [[], null];

  const kinds = () => Map.groupBy(found, ({ title }) => title);
  const answered = new Set();
  const isOpen = ({ key, at, fix }) => !answered.has(key) && (fix.op !== "add_mention" || !layer.mentionAt(at));
  const arrange = () => questions.load(kind.value ? found.filter(({ title }) => title === kind.value) : found);

  const send = (problem, command) =>
    questions.answer(problem, () => {
      answered.add(problem.key);
      queue.send(command(problem));
    });
  const fix = (problem) => send(problem, () => problem.fix);
  const dismiss = (problem) => send(problem, ({ check, spans }) => ({ op: "dismiss", check, spans }));

  function card(problem) {
    const { title, message, remedy, spans } = problem;
    return [
      element("h3", {}, title),
      element("button", { onclick: () => move.to(spans) }, look.excerpt(spans, 5)),
      hint(message),
      row(
        button(remedy, "A", () => fix(problem), { className: "button accept" }),
        button(gettext("Dismiss"), "R", () => dismiss(problem)),
        button(gettext("Skip"), "K", () => questions.skip(problem), { className: "button quiet" }),
      ),
    ];
  }

  const questions = new Questions(panel, { layer, selection, move }, {
    isOpen,
    card,
    point: (problem) => highlight("asked", problem?.spans ?? []),
    underline: (open) => highlight("problem", panel.hidden ? [] : open.flatMap(({ spans }) => spans)),
    empty: () => gettext("The checks have found nothing to mend."),
  });

  async function check() {
    const version = queue.version;
    const fetched = queue.busy || version === checked ? null : await parts.fetch();
    if (!fetched || queue.busy || queue.version !== version) return; // it runs again when idle
    checked = version;
    found = fetched;
    for (const problem of found) problem.key ??= `${problem.check} ${problem.spans}`;
    answered.clear();
    const option = ([title, { length }]) => new Option(`${title} (${length})`, title, false, title === kind.value);
    kind.replaceChildren(new Option(gettext("All checks"), ""), ...Array.from(kinds(), option));
    arrange();
    summarise();
  }

  function summarise() {
    const totals = format(gettext("Mentions: %(mentions)s. Entities: %(entities)s."), { mentions: layer.mentions.size, entities: layer.entities.size });
    const items = Array.from(kinds(), ([title, { length }]) => element("li", {}, `${title}: ${length}`));
    const open = items.length ? gettext("The checks still have these open:") : gettext("The checks have nothing open.");
    document.getElementById("still-open")?.replaceChildren(element("p", {}, `${totals} ${open}`), element("ul", {}, ...items));
  }

  const soon = debounced(check, () => pauseFor(layer) * (panel.hidden && checked !== null ? SLOWER_WHEN_HIDDEN : 1));
  queue.addEventListener("idle", soon);
  kind.addEventListener("change", arrange);
  panel.addEventListener("toggled", () => !panel.hidden && check());
  document.getElementById("finish").addEventListener("toggle", () => {
    if (queue.busy || queue.version !== checked) document.getElementById("still-open")?.replaceChildren();
    check();
  });
  soon();

  return {
    jump: (step) => questions.jump(step),
    keys: {
      accept: (place) => !place && fix(questions.current),
      reject: () => dismiss(questions.current),
      skip: () => questions.skip(questions.current),
    },
  };
}
